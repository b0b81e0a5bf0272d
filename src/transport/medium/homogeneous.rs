//! A medium that absorbs σa and scatters σs of the light per metre, the same everywhere.
//!
//! The distance to the next scattering is drawn from σs alone, and absorption weights the path
//! by its length (Beer–Lambert). Nothing here is approximate, and a walk has no step limit.

use glam::Vec3;

use crate::math::watch::watch;
use crate::math::{Float, Mask, Rgb, Simd};
use crate::transport::geometry::FAR;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homogeneous {
    pub eta: f32,
    /// η_F − η_C: how much higher the index is for blue light than for red.
    pub dispersion: f32,
    pub sigma_a: Vec3,
    pub sigma_s: Vec3,
    /// The mean cosine of a scattering.
    pub g: f32,
    /// Follows [`linear_falloff`], to show what is wrong with it.
    pub linear: bool,
    /// Of its boundary.
    pub rough: bool,
}

impl Homogeneous {
    pub const AIR: Self = Self {
        eta: 1.0,
        dispersion: 0.0,
        sigma_a: Vec3::ZERO,
        sigma_s: Vec3::ZERO,
        g: 0.0,
        linear: false,
        rough: false,
    };

    pub fn scatters(&self) -> bool {
        self.sigma_s != Vec3::ZERO
    }
}

/// The share of light left after `distance`.
#[inline(always)]
pub fn transmittance<S: Simd>(sigma: Rgb<S>, distance: Float<S>) -> Rgb<S> {
    let optical_depth = sigma * distance;
    let left = (-optical_depth).exp();
    watch!(S; sigma, distance, optical_depth, left);
    left
}

/// What [`transmittance`] would be if each metre took the same amount, and not the same share.
#[inline(always)]
pub fn linear_falloff<S: Simd>(sigma: Rgb<S>, distance: Float<S>) -> Rgb<S> {
    let remainder = (1.0 - sigma * distance).max(0.0);
    watch!(S; remainder);
    remainder
}

/// A distance with density σ·e^(−σd).
#[inline(always)]
pub fn free_path<S: Simd>(sigma: Float<S>, random: Float<S>) -> Float<S> {
    let optical_depth = -(1.0 - random).ln();
    sigma.gt(0.0).select((optical_depth / sigma).clamp(1e-20, FAR), FAR)
}

/// The σs of one channel, chosen in proportion to `throughput`.
///
/// With [`free_path_weight`] this equals multiple importance sampling of whole paths over the three
/// channels, so no channel's weight can grow past their sum.
#[inline(always)]
pub fn choose_channel<S: Simd>(sigma_s: Rgb<S>, throughput: Rgb<S>, random: Float<S>) -> Float<S> {
    let pick = random * throughput.total();
    sigma_s.b.replace(pick.lt(throughput.r + throughput.g), sigma_s.g).replace(pick.lt(throughput.r), sigma_s.r)
}

/// Each channel's density of a free path over the mixture that [`choose_channel`] drew it from.
/// The free path ended in a scattering where `scattered`, and at a surface elsewhere. The densities are
/// per metre at a scattering, and plain probabilities at a surface.
#[inline(always)]
pub fn free_path_weight<S: Simd>(
    sigma_s: Rgb<S>,
    throughput: Rgb<S>,
    distance: Float<S>,
    scattered: Mask<S>,
) -> Rgb<S> {
    let survival = transmittance(sigma_s, distance);
    let density = survival.replace(scattered, survival * sigma_s);
    density * (throughput.total() / throughput.dot(density).max(1e-30))
}
