//! One value of a readout or a table, and how many of its digits mean something.

use glam::{DVec3, Vec3};

use super::Estimate;
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Number(Estimate),
    Channels([Estimate; 3]),
    /// A linear colour, shown as a patch.
    Swatch(DVec3),
    Count(u64),
    /// The message `label-KEY`.
    Label(&'static str),
    /// Something that cannot be estimated or does not apply.
    Missing,
}

macro_rules! figures {
    ($($type:ty => |$value:ident| $figure:expr),*) => {$(
        impl From<$type> for Figure {
            fn from($value: $type) -> Self {
                $figure
            }
        }
    )*};
}

figures!(
    Estimate => |value| if value.value.is_finite() { Self::Number(value) } else { Self::Missing },
    f64 => |value| Estimate::from(value).into(),
    f32 => |value| Estimate::from(value).into(),
    [Estimate; 3] => |value| Self::Channels(value),
    DVec3 => |value| Self::Channels(value.to_array().map(Estimate::from)),
    Vec3 => |value| value.as_dvec3().into(),
    u32 => |value| Self::Count(value.into()),
    usize => |value| Self::Count(value as u64)
);

impl<T: Into<Figure>> From<Option<T>> for Figure {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

/// Shares are kept as fractions of 1, and shown as percentages under this unit.
const PERCENT: &str = "%";

impl Figure {
    /// The numbers with `significant` digits, or with as many as their errors support.
    pub fn digits(&self, significant: i32) -> String {
        self.scaled(1.0, significant)
    }

    pub fn show(&self, unit: &str, text: &Text) -> String {
        match self {
            Self::Label(key) => text.of("label", key),
            _ => self.scaled(if unit == PERCENT { 100.0 } else { 1.0 }, 4),
        }
    }

    fn scaled(&self, factor: f64, significant: i32) -> String {
        let show = |estimate: &Estimate| show(estimate.times(factor), significant);
        match self {
            Self::Number(estimate) => show(estimate),
            Self::Channels([red, green, blue]) if red == green && green == blue => show(red),
            Self::Channels(channels) => channels.each_ref().map(show).join(",  "),
            Self::Swatch(color) => {
                let [red, green, blue, _] = crate::film::display::swatch(color.as_vec3());
                format!("#{red:02x}{green:02x}{blue:02x}")
            }
            Self::Count(count) => count.to_string(),
            Self::Label(key) => (*key).into(),
            Self::Missing => "—".into(),
        }
    }

    /// The unrounded values, each with its standard error.
    pub fn estimates(&self) -> Vec<Estimate> {
        match self {
            Self::Number(estimate) => vec![*estimate],
            Self::Channels(channels) => channels.to_vec(),
            Self::Swatch(color) => color.to_array().map(Estimate::from).to_vec(),
            Self::Count(count) => vec![(*count as f64).into()],
            Self::Label(_) | Self::Missing => Vec::new(),
        }
    }
}

fn show(Estimate { value, error }: Estimate, significant: i32) -> String {
    let decimals = |number: f64, digits: i32| (digits - 1 - number.abs().log10().floor() as i32).max(0) as usize;
    let shown = if !value.is_finite() {
        return "—".into();
    } else if error > 1e-7 * value.abs() && error > 1e-9 && error.is_finite() {
        // One digit of the error, or two if the first is a 1.
        let places = decimals(error / 2.0, 1);
        format!("{value:.places$} ± {error:.places$}")
    } else if value == 0.0 {
        "0".into()
    } else if !(1e-4..1e7).contains(&value.abs()) {
        format!("{value:.*e}", (significant - 1).clamp(0, 2) as usize)
    } else {
        let fixed = format!("{value:.*}", decimals(value, significant));
        if fixed.contains('.') { fixed.trim_end_matches('0').trim_end_matches('.').into() } else { fixed }
    };
    shown.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_supported_digits_are_shown() {
        let shown = |value, error| Figure::from(Estimate { value, error }).digits(4);
        assert_eq!(shown(0.557_312, 0.000_42), "0.5573 ± 0.0004");
        assert_eq!(shown(0.557_312, 0.013), "0.557 ± 0.013");
        assert_eq!(shown(1876.04, 31.0), "1876 ± 31");
        assert_eq!(shown(-0.496_585, 0.0), "−0.4966");
        assert_eq!(shown(400.0, 0.0), "400");
        assert_eq!(shown(f64::NAN, 0.0), "—");
    }
}
