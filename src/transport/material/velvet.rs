//! A pile of upright fibres over a matte base.
//!
//! With the light at the eye, and x = e^(−β·h/cosθ) the share of rays that reach the base,
//! sheen = KS·ρ·(1 − x)·F(cos = sinθ)·sin^(p+2)θ and base = albedo·x·cosθ. For other lights, θ in
//! the sheen is that of the half vector. KS is an artistic gain that can reflect more than
//! arrives, so the default divides by the lobe's own albedo wherever that passes 1.

use std::f32::consts::{FRAC_1_PI, PI, TAU};

use glam::Vec3;

use super::{Bsdf, fresnel};
use crate::math::{Bits, Float, Mask, Portable, Rgb, Simd, Vector, lanes, portable};
use crate::transport::sampling::warp::uniform_cone;

pub const HEAD_ON: f32 = 0.04;
const GAIN: f32 = 1.0 / HEAD_ON;
const FIBRE_ALBEDO: f32 = 0.8;
/// β, per millimetre.
const FIBRE_DENSITY: f32 = 0.7;
const ANGLES: usize = 33;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pile {
    pub base: Vec3,
    /// In millimetres.
    pub height: f32,
    pub conserves_energy: bool,
}

/// The way through the pile, in heights of the pile. Unlike a plate's, it has no bound.
#[inline(always)]
pub fn pile_path<S: Simd>(cos: Float<S>) -> Float<S> {
    1.0 / cos.max(1e-6)
}

/// The sheen, and x, the share of light that the pile of `height` lets through to the base.
#[inline(always)]
pub fn sheen<S: Simd>(
    height: f32,
    cos_view: Float<S>,
    cos_light: Float<S>,
    sin_half: Float<S>,
) -> (Float<S>, Float<S>) {
    let path = 0.5 * (pile_path(cos_view) + pile_path(cos_light));
    let through = (-FIBRE_DENSITY * height * path).exp();
    // A fibre stands along the normal, so it meets the light at the complementary angle.
    let reflected = fresnel::schlick(sin_half, HEAD_ON);
    let lobe = sin_half.squared().squared() * sin_half;
    (GAIN * FIBRE_ALBEDO * (1.0 - through) * reflected * lobe, through)
}

pub struct Velvet {
    pub pile: Pile,
    /// What the lobe is divided by, at each √cosθ.
    excess: [f32; ANGLES],
}

impl Velvet {
    pub fn new(pile: Pile) -> Self {
        let raw = Self { pile, excess: [1.0; ANGLES] };
        // The hundredth more covers the error of the quadrature and the interpolation.
        let excess = |index| (1.01 * raw.albedo((index as f32 / (ANGLES - 1) as f32).powi(2)).max_element()).max(1.0);
        if pile.conserves_energy { Self { pile, excess: std::array::from_fn(excess) } } else { raw }
    }

    /// The share of light from this cosine that is reflected, by quadrature.
    pub fn albedo(&self, cos: f32) -> Vec3 {
        const STEPS: u32 = 24;
        let bsdf = self.bsdf(lanes(Vec3::Z), lanes(Vec3::new((1.0 - cos * cos).sqrt(), 0.0, cos)));
        let mut sum = lanes(Vec3::ZERO);
        for first in (0..STEPS * STEPS).step_by(Mask::<Portable>::LANES) {
            let root = ((first / STEPS) as f32 + 0.5) / STEPS as f32;
            let turn = ((Bits::lane_numbers(portable()) + first % STEPS).to_float() + 0.5) / (2 * STEPS) as f32;
            let up = Float::splat(portable(), root * root);
            sum += bsdf.scattered(lanes(Vec3::Z).tilted(up.complement(), up, turn)) * (2.0 * root);
        }
        Vec3::from_array(sum.components().map(Float::sum)) * TAU / (STEPS * STEPS) as f32
    }

    #[inline(always)]
    pub fn bsdf<S: Simd>(&self, normal: Vector<S>, view: Vector<S>) -> VelvetBsdf<'_, S> {
        VelvetBsdf { velvet: self, normal, view }
    }

    #[inline(always)]
    fn excess<S: Simd>(&self, cos: Float<S>) -> Float<S> {
        let place = cos.clamp(0.0, 1.0).sqrt() * (ANGLES - 1) as f32;
        let (low, high) = (place.to_integer(), place.to_integer() + 1);
        let low = Float::gather(&self.excess, low);
        low + (Float::gather(&self.excess, high) - low) * (place - place.floor())
    }
}

pub struct VelvetBsdf<'a, S: Simd> {
    velvet: &'a Velvet,
    normal: Vector<S>,
    view: Vector<S>,
}

impl<S: Simd> Bsdf<S> for VelvetBsdf<'_, S> {
    #[inline(always)]
    fn scattered(&self, to: Vector<S>) -> Rgb<S> {
        let Pile { base, height, .. } = self.velvet.pile;
        let (cos_view, cos_light) = (self.view.dot(self.normal).max(1e-6), to.dot(self.normal).max(0.0));
        let half = self.view + to;
        let sin_half = (half.dot(self.normal) / half.length().max(1e-6)).complement();
        let (sheen, through) = sheen(height, cos_view, cos_light, sin_half);
        let raw = Rgb::splat(to.simd(), base).mul_add(through, 2.0 * sheen / (cos_view + cos_light));
        // Dividing by the excess at the lower of the two directions keeps the lobe reciprocal.
        raw * (cos_light * FRAC_1_PI / self.velvet.excess(cos_view.min(cos_light)))
    }

    #[inline(always)]
    fn density(&self, to: Vector<S>) -> Float<S> {
        to.dot(self.normal).gt(0.0).select(0.5 / PI, 0.0)
    }

    #[inline(always)]
    fn sample(&self, random: [Float<S>; 2], _: Float<S>) -> Vector<S> {
        uniform_cone(self.normal, 1.0, random)
    }
}
