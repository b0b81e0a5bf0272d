//! A matte surface: f = ρ/π in every direction, on both sides (Lambert). ρ is the albedo, 0 to 1.

use std::f32::consts::FRAC_1_PI;

use super::Bounce;
use crate::math::{Float, Rgb, Simd, Vector};
use crate::transport::sampling::warp::{cosine_hemisphere, uniform_cone};

/// How a path chooses its next direction. Both ways give the same mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turning {
    Cosine,
    Uniform,
}

/// f·cosθ for light from a direction at this cosine to the normal.
#[inline(always)]
pub fn reflected<S: Simd>(albedo: Rgb<S>, cos: Float<S>) -> Rgb<S> {
    albedo * (cos.max(0.0) * FRAC_1_PI)
}

#[inline(always)]
pub fn turn<S: Simd>(albedo: Rgb<S>, normal: Vector<S>, random: [Float<S>; 2], turning: Turning) -> Bounce<S> {
    match turning {
        // Density cosθ/π: the cosine and π cancel.
        Turning::Cosine => Bounce { direction: cosine_hemisphere(normal, random), weight: albedo },
        // Density 1/2π: the cosine stays.
        Turning::Uniform => {
            let direction = uniform_cone(normal, 1.0, random);
            let cos = direction.dot(normal);
            Bounce { direction, weight: albedo * (2.0 * cos) }
        }
    }
}
