//! An edge-avoiding à-trous filter, guided by variance (SVGF, Schied et al. 2017).

use super::planes::Planes;
use crate::math::{Float, Simd};

/// Brightnesses that differ by more than about this many standard errors are kept apart.
const TOLERANCE: f32 = 3.3;
const NORMAL_SHARPNESS: f32 = 50.0;
/// The share by which depths may differ for each pixel between them.
const DEPTH_SLOPE: f32 = 0.02;

/// Each pixel's normal and depth.
pub struct Surfaces {
    pub planes: Planes,
    /// Scales how much their differences keep pixels apart.
    pub trust: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// From how much a pixel's neighbours differ.
    EstimateVariance,
    SmoothVariance,
    /// With taps this far apart.
    Filter(usize),
}

impl Pass {
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S, light: &Planes, surfaces: &Surfaces, y: usize, out: &mut [f32]) {
        let Surfaces { planes: surface, trust } = surfaces;
        let step = if let Self::Filter(step) = self { step } else { 1 };
        for at in light.packs::<S>() {
            let ((color, variance), (normal, depth)) = (light.pack(simd, at, y), surface.pack(simd, at, y));
            let (zero, per_depth) = (Float::splat(simd, 0.0), *trust / (DEPTH_SLOPE * step as f32 * depth + 1e-9));
            let (mut sum, mut weights, mut variances, mut squares) = (color * 0.0, zero, zero, zero);
            for tap in 0..9 {
                let Some(row) = (y + tap / 3 * step).checked_sub(step).filter(|&row| row < light.size.y as usize)
                else {
                    continue;
                };
                let column = at + tap % 3 * step - step;
                let ((other, other_variance), (other_normal, other_depth)) =
                    (light.pack(simd, column, row), surface.pack(simd, column, row));
                let (bend, contrast) = (normal - other_normal, (color - other).abs().total() * (1.0 / 3.0));
                let mut apart =
                    0.5 * NORMAL_SHARPNESS * trust * bend.dot(bend) + (depth - other_depth).abs() * per_depth;
                if matches!(self, Self::Filter(_)) {
                    // With the variance of both, a firefly gives as much as it takes, and no light is lost.
                    apart += contrast / (TOLERANCE * (0.5 * (variance + other_variance)).sqrt() + 1e-6);
                }
                // Close to e^(−apart), for a tenth of the work.
                let weight = (1.0 - 0.125 * apart).max(0.0).squared().squared().squared();
                let weight = weight.only(weight.gt(1e-6)) * [0.5, 1.0, 0.5][tap % 3] * [0.5, 1.0, 0.5][tap / 3];
                (sum, weights) = (other.mul_add(weight, sum), weights + weight);
                variances += other_variance * if matches!(self, Self::Filter(_)) { weight * weight } else { weight };
                squares += contrast * contrast * weight;
            }
            let (color, variance) = match self {
                Self::EstimateVariance => (color, 0.5 * squares / (weights - 1.0).max(0.1)),
                Self::SmoothVariance => (color, variances / weights),
                Self::Filter(_) => (sum / weights, variances / weights.squared()),
            };
            light.put(out, at, color, variance);
        }
    }
}
