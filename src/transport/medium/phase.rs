//! Phase functions: where a scattering sends light. Densities are per solid angle; θ is the change of direction.

use std::f32::consts::PI;

use crate::math::{Float, Frame, IntoLanes, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};

/// At |g| = 1 the lobe is a spike with no density, so g stays just inside.
#[inline(always)]
fn usable<S: Simd>(simd: S, g: impl IntoLanes<S, Float<S>>) -> Float<S> {
    g.into_lanes(simd).clamp(-0.9999, 0.9999)
}

/// Henyey and Greenstein 1941: (1 − g²) / 4π(1 + g² − 2g·cosθ)^(3/2), whose mean cosine is g.
#[inline(always)]
pub fn henyey_greenstein<S: Simd>(cos: Float<S>, g: impl IntoLanes<S, Float<S>>) -> Float<S> {
    let g = usable(cos.simd(), g);
    // The same as 1 + g² − 2g·cosθ, but it keeps its digits at the peak.
    let spread = (1.0 - g.abs()).squared() + 2.0 * g.abs() * (1.0 - cos.times_sign_of(g)).max(0.0);
    (1.0 - g * g) * (0.25 / PI) / (spread * spread.sqrt())
}

/// 3(1 + cos²θ)/16π, for particles much smaller than the wavelength.
#[inline(always)]
pub fn rayleigh<S: Simd>(cos: Float<S>) -> Float<S> {
    (1.0 + cos * cos) * (3.0 / (16.0 * PI))
}

/// A cosθ drawn from [`henyey_greenstein`].
#[inline(always)]
pub fn sample_henyey_greenstein<S: Simd>(g: impl IntoLanes<S, Float<S>>, u: Float<S>) -> Float<S> {
    // The inverse of the distribution, arranged so that g = 0 needs no special case.
    let g = usable(u.simd(), g);
    let even = 2.0 * u - 1.0;
    let scale = 1.0 / (1.0 + g * even);
    (even + g) * scale + 0.5 * g * (1.0 - g * g) * (1.0 - even * even) * scale * scale
}

/// A cosθ drawn from [`rayleigh`], by Cardano's formula.
#[inline(always)]
pub fn sample_rayleigh<S: Simd>(u: Float<S>) -> Float<S> {
    let half = 4.0 * u - 2.0;
    let root = (half + (half * half + 1.0).sqrt()).pow(1.0 / 3.0);
    root - 1.0 / root
}

/// `direction` after a scattering drawn from [`henyey_greenstein`].
#[inline(always)]
pub fn scatter<S: Simd>(direction: Vector<S>, g: f32, u: [Float<S>; 2]) -> Vector<S> {
    let sample = HenyeyGreenstein { g: Float::splat(direction.simd(), g) }.sample(u, u[0]);
    Frame::about(direction).to_world(sample.wi).renormalized()
}

/// The phase function in the place of a BSDF. Its frame has the path's direction of travel as +Z.
pub struct HenyeyGreenstein<S: Simd> {
    pub g: Float<S>,
}

impl<S: Simd> Bsdf<S> for HenyeyGreenstein<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        Rgb::splat(wi.simd(), self.pdf(wi))
    }

    #[inline(always)]
    fn sample(&self, [u, v]: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        let cos = sample_henyey_greenstein(self.g, u);
        let wi = Vector::spherical(cos.complement(), cos, v);
        // The density is the phase function itself, so the weight is 1.
        BsdfSample::reflected(wi, Rgb::splat(u.simd(), 1.0), self.pdf(wi))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        henyey_greenstein(wi.z, self.g)
    }
}
