//! What values a parameter takes, and how it is shown.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// Three numbers that are x, y and z; one number does not stand for all.
    Point,
    /// A reflectance, which a colour picker can hold.
    Color,
    /// Red, green and blue of any size.
    Channels,
    /// The same, with a colour picker and one slider for the brightness.
    Lamp,
    /// Red, green and blue under one slider while they are equal.
    Grey,
    /// Factors that may be negative, but not zero.
    Scale,
    /// Text of many lines, which has an editor of its own.
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    pub unit: &'static str,
    /// All that is physically valid and within the program's limits.
    pub valid: [f64; 2],
    /// The part of that which a slider covers.
    pub slider: [f64; 2],
    pub logarithmic: bool,
    pub style: Style,
    /// Another spelling of its key.
    pub alias: Option<&'static str>,
    /// The value that takes the place of `"none"` when that is switched off; else the slider's end.
    pub first: Option<f64>,
    /// It runs on by itself while its lesson plays, and that is no edit.
    pub is_clock: bool,
    /// It is a student's work, which no step and no reset touches.
    pub is_answer: bool,
}

impl Spec {
    /// For switches, choices and text.
    pub const ANY: Self = Self::within(0.0, 0.0);
    pub const SOURCE: Self = Self::ANY.style(Style::Source);
    pub const SHARE: Self = Self::within(0.0, 1.0);
    pub const ALBEDO: Self = Self::SHARE.style(Style::Color);
    pub const LIGHT: Self = Self::within(0.0, 1e9).slider(0.0, 10.0).style(Style::Lamp);
    pub const LAMP: Self = Self::LIGHT.slider(0.0, 1000.0).logarithmic();
    pub const POINT: Self = Self::within(-1e9, 1e9).unit("m").style(Style::Point);
    pub const LENGTH: Self = Self::within(1e-9, 1e9).slider(0.01, 10.0).logarithmic().unit("m");
    pub const AZIMUTH: Self = Self::within(-3600.0, 3600.0).slider(-180.0, 180.0).unit("°");

    pub const fn within(low: f64, high: f64) -> Self {
        let (valid, slider) = ([low, high], [low, high]);
        Self {
            unit: "",
            valid,
            slider,
            logarithmic: false,
            style: Style::Plain,
            alias: None,
            first: None,
            is_clock: false,
            is_answer: false,
        }
    }

    pub const fn slider(self, low: f64, high: f64) -> Self {
        Self { slider: [low, high], ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub const fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    pub const fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub const fn or_named(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    pub const fn first(self, value: f64) -> Self {
        Self { first: Some(value), ..self }
    }

    pub const fn clock(self) -> Self {
        Self { is_clock: true, ..self }
    }

    pub const fn answer(self) -> Self {
        Self { is_answer: true, ..self }
    }

    pub fn accepts(&self, number: f64) -> bool {
        let number = if self.style == Style::Scale { number.abs() } else { number };
        (self.valid[0]..=self.valid[1]).contains(&number)
    }

    pub fn describe_range(&self) -> String {
        let short = |number: f64| match number != 0.0 && !(1e-3..1e7).contains(&number.abs()) {
            true => format!("{number:e}"),
            false => format!("{number}"),
        };
        let sign = if self.style == Style::Scale { ", of either sign" } else { "" };
        let unit = if self.unit.is_empty() { String::new() } else { format!(" ({})", self.unit) };
        format!("from {} to {}{unit}{sign}", short(self.valid[0]), short(self.valid[1]))
    }
}
