//! An edge-avoiding à-trous filter, guided by variance (SVGF, Schied et al. 2017).

use std::f32::consts::SQRT_2;

use super::planes::Planes;
use crate::math::{Float, Simd};

/// Brightnesses that differ by more than about this many standard errors are kept apart.
const TOLERANCE: f32 = 3.3;
const NORMAL_SHARPNESS: f32 = 50.0;
/// The share by which depths may differ for each pixel between them.
const DEPTH_SLOPE: f32 = 0.02;
/// Offsets and weights, round a centre that weighs 1.
const TAPS: [([isize; 2], f32); 8] = [
    ([-1, -1], 0.25),
    ([0, -1], 0.5),
    ([1, -1], 0.25),
    ([-1, 0], 0.5),
    ([1, 0], 0.5),
    ([-1, 1], 0.25),
    ([0, 1], 0.5),
    ([1, 1], 0.25),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// From how much a pixel's neighbours differ.
    EstimateVariance,
    SmoothVariance,
    /// With taps this far apart.
    Filter(isize),
}

impl Pass {
    /// `surface` has each pixel's normal and depth.
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S, light: &Planes, surface: &Planes, y: usize, out: &mut [f32]) {
        let (filters, step) = if let Self::Filter(step) = self { (true, step) } else { (false, 1) };
        for at in light.packs::<S>() {
            let ((color, variance), (normal, depth)) = (light.pack(simd, at, y), surface.pack(simd, at, y));
            let per_depth = 1.0 / (8.0 * DEPTH_SLOPE * step as f32) / (depth + 1e-7);
            let (mut sum, mut variances) = (color, variance);
            let [mut weights, mut squares] = [Float::splat(simd, 1.0), Float::splat(simd, 0.0)];
            for (offset, share) in TAPS {
                let offset = [offset[0] * step, offset[1] * step];
                if y.wrapping_add_signed(offset[1]) >= light.size.y as usize {
                    continue;
                }
                let ((other, other_variance), (other_normal, other_depth)) =
                    (light.beside(simd, at, y, offset), surface.beside(simd, at, y, offset));
                let (bend, contrast) = (normal - other_normal, (color - other).abs().total());
                // A slanted plane's depth changes fast, but evenly.
                let opposite_depth = surface.beside(simd, at, y, [-offset[0], -offset[1]]).1;
                let step_in_depth = (depth - other_depth).abs().min((other_depth + opposite_depth - 2.0 * depth).abs());
                // 1 − x/8 for a distance x. Its eighth power is close to e^(−x), for a tenth of the work.
                let mut near = bend.dot(bend).mul_add(-NORMAL_SHARPNESS / 16.0, 1.0 - step_in_depth * per_depth);
                if filters {
                    // With the variance of both, a firefly gives as much as it takes, and no light is lost.
                    let error = (variance + 1e-12 + other_variance).sqrt();
                    near -= contrast * (SQRT_2 / (3.0 * 8.0 * TOLERANCE)) / error;
                }
                let fourth = near.only(near.gt(0.18)).squared().squared();
                let weight = fourth * (fourth * share);
                (sum, weights) = (other.mul_add(weight, sum), weights + weight);
                variances = other_variance.mul_add(if filters { weight * weight } else { weight }, variances);
                squares += (contrast * (1.0 / 3.0)).squared() * weight;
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
