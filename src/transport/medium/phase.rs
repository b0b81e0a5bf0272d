//! How a scattering turns light. Densities are per solid angle; θ is the change of direction.

use std::f32::consts::PI;

use crate::math::{Float, Simd, Vector};

/// At |g| = 1 the lobe is a spike with no density, so g stays just inside.
#[inline(always)]
fn usable(g: f32) -> f32 {
    g.clamp(-0.9999, 0.9999)
}

/// Henyey and Greenstein 1941: (1 − g²) / 4π(1 + g² − 2g·cosθ)^(3/2), whose mean cosine is g.
#[inline(always)]
pub fn henyey_greenstein<S: Simd>(cos: Float<S>, g: f32) -> Float<S> {
    let g = usable(g);
    // The same as 1 + g² − 2g·cosθ, but it keeps its digits at the peak.
    let spread = (1.0 - g.abs()).powi(2) + 2.0 * g.abs() * (1.0 - cos * g.signum()).max(0.0);
    (1.0 - g * g) / (4.0 * PI) / (spread * spread.sqrt())
}

/// 3(1 + cos²θ)/16π, for particles much smaller than the wavelength.
#[inline(always)]
pub fn rayleigh<S: Simd>(cos: Float<S>) -> Float<S> {
    (1.0 + cos * cos) * (3.0 / (16.0 * PI))
}

/// The cosine of a turn drawn from [`henyey_greenstein`].
#[inline(always)]
pub fn henyey_greenstein_cos<S: Simd>(g: f32, random: Float<S>) -> Float<S> {
    // The inverse of the distribution, arranged so that g = 0 needs no special case.
    let g = usable(g);
    let even = 2.0 * random - 1.0;
    let scale = 1.0 / (1.0 + g * even);
    (even + g) * scale + 0.5 * g * (1.0 - g * g) * (1.0 - even * even) * scale * scale
}

/// The cosine of a turn drawn from [`rayleigh`], by Cardano's formula.
#[inline(always)]
pub fn rayleigh_cos<S: Simd>(random: Float<S>) -> Float<S> {
    let half = 4.0 * random - 2.0;
    let root = (half + (half * half + 1.0).sqrt()).pow(1.0 / 3.0);
    root - 1.0 / root
}

#[inline(always)]
pub fn turn<S: Simd>(direction: Vector<S>, cos: Float<S>, azimuth: Float<S>) -> Vector<S> {
    let turned = direction.tilted(cos.complement(), cos, azimuth);
    // One Newton step keeps rounding from adding up in the length over a long walk.
    turned * turned.dot(turned).mul_add(-0.5, 1.5)
}

/// Turns `direction` with the density of [`henyey_greenstein`], so the weight is 1.
#[inline(always)]
pub fn scatter<S: Simd>(direction: Vector<S>, g: f32, [u, v]: [Float<S>; 2]) -> Vector<S> {
    turn(direction, henyey_greenstein_cos(g, u), v)
}
