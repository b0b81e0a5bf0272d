//! Means with their standard errors.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The standard error; 0 for a figure that no random number went into.
    pub error: f64,
}

impl From<f64> for Estimate {
    fn from(value: f64) -> Self {
        Self { value, error: 0.0 }
    }
}

impl From<f32> for Estimate {
    fn from(value: f32) -> Self {
        f64::from(value).into()
    }
}

impl Estimate {
    /// The mean of two or more independent measurements.
    pub fn of(measurements: impl IntoIterator<Item = f64>) -> Self {
        let all: Vec<f64> = measurements.into_iter().collect();
        let count = all.len() as f64;
        let value = all.iter().sum::<f64>() / count;
        let variance = all.iter().map(|each| (each - value).powi(2)).sum::<f64>() / (count - 1.0);
        Self { value, error: (variance / count).sqrt() }
    }

    /// The root of the mean of squares.
    pub fn rms(measurements: impl IntoIterator<Item = f64>) -> Self {
        let squares = Self::of(measurements.into_iter().map(|each| each * each));
        let value = squares.value.sqrt();
        Self { value, error: if value > 0.0 { 0.5 * squares.error / value } else { 0.0 } }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, error: self.error * factor.abs() }
    }

    /// For independent estimates.
    pub fn minus(self, other: Self) -> Self {
        Self { value: self.value - other.value, error: self.error.hypot(other.error) }
    }

    /// For independent estimates.
    pub fn over(self, other: Self) -> Self {
        let value = self.value / other.value;
        Self { value, error: self.error.hypot(value * other.error) / other.value.abs() }
    }
}

/// The slope of the least-squares line through the points' logarithms.
pub fn fitted_slope(points: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let logs: Vec<(f64, f64)> = points.into_iter().map(|(x, y)| (x.ln(), y.ln())).collect();
    let centre = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    logs.iter().map(|(x, y)| (x - centre) * y).sum::<f64>()
        / logs.iter().map(|(x, _)| (x - centre).powi(2)).sum::<f64>()
}

/// Endless independent seeds. Each `purpose` has a stream of its own, so that a reference never
/// shares samples with the picture that it judges.
pub fn seeds(seed: u64, purpose: &str) -> impl Iterator<Item = u64> + use<> {
    let stream = purpose.bytes().fold(seed, |state, byte| Pcg64::seed_from_u64(state ^ u64::from(byte)).next_u64());
    let mut random = Pcg64::seed_from_u64(stream);
    std::iter::repeat_with(move || random.next_u64())
}
