//! A small drawing of a lesson as it now is, on a canvas 100 wide and 46 high with y upward.

use glam::Vec2;

use super::Figure;

/// A colour by its role, which each theme draws in its own way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Strong,
    Faint,
    Sun,
    Red,
    Green,
    Blue,
}

impl Ink {
    pub const CHANNELS: [(&str, Self); 3] = [("red", Self::Red), ("green", Self::Green), ("blue", Self::Blue)];
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line(Vec<Vec2>),
    Dashed(Vec<Vec2>),
    /// A line with a head at its end.
    Arrow(Vec<Vec2>),
    /// A convex polygon, tinted and outlined.
    Area(Vec<Vec2>),
    /// A convex polygon of this opacity.
    Shade(Vec<Vec2>, f32),
    Dot(Vec2, f32),
    /// TeX, centred on the point. Formulas need no translation.
    Formula(Vec2, &'static str),
    /// Symbols and live numbers, centred on the point.
    Label(Vec2, String),
}

/// A point that the student drags along its track, which sets one parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Grip {
    pub key: &'static str,
    pub at: Vec2,
    /// Values, each with the place that it gives the grip.
    pub track: Vec<(f64, Vec2)>,
}

impl Grip {
    /// The value that brings it nearest to `point`.
    pub fn value_near(&self, point: Vec2) -> f64 {
        let nearest = self.track.iter().min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
        nearest.expect("a track has points").0
    }
}

/// A range of values along a diagram's axis.
#[derive(Clone, Copy)]
pub enum Span {
    Even(f64, f64),
    Logarithmic(f64, f64),
}

impl Span {
    /// From 0 to 1. A value outside the range is drawn at its end.
    pub fn share(self, value: f64) -> f32 {
        let share = match self {
            Self::Even(low, high) => (value - low) / (high - low),
            Self::Logarithmic(low, high) => (value / low).max(1e-30).ln() / (high / low).ln(),
        };
        share.clamp(0.0, 1.0) as f32
    }

    pub fn value(self, share: f32) -> f64 {
        match self {
            Self::Even(low, high) => low + (high - low) * f64::from(share),
            Self::Logarithmic(low, high) => low * (high / low).powf(share.into()),
        }
    }
}

/// The caption is the lesson's message `diagram`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    pub marks: Vec<(Ink, Mark)>,
    pub grips: Vec<Grip>,
}

/// A live number with its unit, as a diagram or a picture labels it.
pub fn amount(value: impl Into<f64>, unit: &str) -> String {
    let gap = if ["", "°", "%"].contains(&unit) { "" } else { " " };
    format!("{}{gap}{unit}", Figure::from(value.into()).digits(3))
}

pub fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

fn points(points: impl IntoIterator<Item = [f32; 2]>) -> Vec<Vec2> {
    points.into_iter().map(Vec2::from).collect()
}

impl Diagram {
    pub const SIZE: Vec2 = Vec2::new(100.0, 46.0);

    fn with(mut self, ink: Ink, mark: Mark) -> Self {
        self.marks.push((ink, mark));
        self
    }

    pub fn line(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Line(points(through)))
    }

    pub fn dashed(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Dashed(points(through)))
    }

    pub fn arrow(self, ink: Ink, through: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Arrow(points(through)))
    }

    pub fn area(self, ink: Ink, corners: impl IntoIterator<Item = [f32; 2]>) -> Self {
        self.with(ink, Mark::Area(points(corners)))
    }

    pub fn block(self, ink: Ink, [left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Self {
        self.area(ink, [[left, bottom], [right, bottom], [right, top], [left, top]])
    }

    pub fn dot(self, ink: Ink, at: [f32; 2], radius: f32) -> Self {
        self.with(ink, Mark::Dot(at.into(), radius))
    }

    pub fn formula(self, ink: Ink, at: [f32; 2], tex: &'static str) -> Self {
        self.with(ink, Mark::Formula(at.into(), tex))
    }

    pub fn label(self, ink: Ink, at: [f32; 2], words: String) -> Self {
        self.with(ink, Mark::Label(at.into(), words))
    }

    pub fn shade(self, ink: Ink, corners: impl IntoIterator<Item = [f32; 2]>, opacity: f32) -> Self {
        self.with(ink, Mark::Shade(points(corners), opacity))
    }

    /// What `draw` adds for each of `items`.
    pub fn each<T>(self, items: impl IntoIterator<Item = T>, draw: impl FnMut(Self, T) -> Self) -> Self {
        items.into_iter().fold(self, draw)
    }

    /// Lets the parameter `key`, which now has `value`, be dragged. `place` takes a share of `span`.
    pub fn grip(mut self, (key, value): (&'static str, f64), span: Span, place: impl Fn(f32) -> [f32; 2]) -> Self {
        const STEPS: u16 = 180;
        let stop = |share: f32| {
            let rounded = format!("{:.2e}", span.value(share)).parse().expect("it is a number");
            (rounded, place(share).into())
        };
        let track = (0..=STEPS).map(|step| stop(f32::from(step) / f32::from(STEPS))).collect();
        self.grips.push(Grip { key, at: place(span.share(value)).into(), track });
        self
    }

    /// A line through `point(t)` for t from 0 to 1.
    pub fn curve(self, ink: Ink, point: impl Fn(f32) -> [f32; 2]) -> Self {
        self.line(ink, (0..=96).map(|step| point(step as f32 / 96.0)))
    }

    pub fn circle(self, ink: Ink, centre: [f32; 2], radius: f32) -> Self {
        self.curve(ink, |t| (Vec2::from(centre) + radius * Vec2::from_angle(t * std::f32::consts::TAU)).into())
    }

    /// An eye that looks to the right.
    pub fn eye(self, [x, y]: [f32; 2]) -> Self {
        self.line(Ink::Strong, [[x + 0.6, y + 2.2], [x - 4.0, y], [x + 0.6, y - 2.2]]).dot(
            Ink::Strong,
            [x - 0.5, y],
            1.0,
        )
    }
}
