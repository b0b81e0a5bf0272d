//! A thin absorbing sheet of index 1.5, such as a leaf: T = (1 − F)²·e^(−τ) / (1 − F²·e^(−2τ)).
//!
//! The formula gives how much light gets through. It leaves diffusely, as from a real leaf. The
//! first surface reflects as a rough mirror, and a little of the light that the formula absorbs
//! comes back out of the lit side, or a leaf would be black from there.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3;

use super::{Bsdf, fresnel, microfacet, veins};
use crate::math::{Float, Rgb, Simd, Vector};
use crate::transport::medium::homogeneous;
use crate::transport::sampling::warp::cosine_hemisphere;

pub const ETA: f32 = 1.5;
const ROUGHNESS: f32 = 0.22;
/// Times T², the share that scattering inside returns to the lit side.
const BACKSCATTER: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    /// Per millimetre.
    pub sigma: Vec3,
    /// In millimetres.
    pub thickness: f32,
    pub all_passes: bool,
    pub exit_surface: bool,
    /// Whether the thickness follows the veins of the built-in leaf.
    pub veined: bool,
}

/// g, the gain from light that goes to and fro between two surfaces before it leaves.
#[inline(always)]
pub fn passes_gain<S: Simd>(reflected: Float<S>, one_pass: Rgb<S>) -> Rgb<S> {
    1.0 / (1.0 - one_pass * one_pass * reflected.squared())
}

impl Sheet {
    #[inline(always)]
    pub fn thickness_at<S: Simd>(&self, [x, y]: [Float<S>; 2]) -> Float<S> {
        if self.veined { self.thickness * veins::thickness(x, y) } else { Float::splat(x.simd(), self.thickness) }
    }

    /// The share of light at normal incidence that gets through `thickness` millimetres.
    #[inline(always)]
    pub fn transmittance<S: Simd>(&self, thickness: Float<S>) -> Rgb<S> {
        let one = Float::splat(thickness.simd(), 1.0);
        let reflected = fresnel::exact(one, one * ETA);
        let one_pass = homogeneous::transmittance(Rgb::splat(one.simd(), self.sigma), thickness);
        let entered = 1.0 - reflected;
        let left = if self.exit_surface { 1.0 - reflected } else { one * 0.0 };
        let through = one_pass * entered * left;
        if self.all_passes { through * passes_gain(reflected, one_pass) } else { through }
    }

    #[inline(always)]
    pub fn bsdf<S: Simd>(&self, thickness: Float<S>, normal: Vector<S>, view: Vector<S>) -> SheetBsdf<S> {
        let eta = Float::splat(normal.simd(), ETA);
        let gloss = fresnel::exact(view.dot(normal), eta);
        // As shares of the light that enters.
        let through = self.transmittance(thickness) / (1.0 - fresnel::exact(eta / ETA, eta));
        let back = through * through * BACKSCATTER;
        let back = back - (back + through - 1.0).max(0.0);
        let (through, back) = (through * (1.0 - gloss), back * (1.0 - gloss));
        let total = gloss + through.y + back.y + 0.03;
        let odds = [(gloss + 0.01) / total, (through.y + 0.01) / total];
        SheetBsdf { normal, view, gloss, through, back, odds }
    }
}

pub struct SheetBsdf<S: Simd> {
    normal: Vector<S>,
    view: Vector<S>,
    gloss: Float<S>,
    through: Rgb<S>,
    back: Rgb<S>,
    /// Of drawing the gloss, and of going through.
    odds: [Float<S>; 2],
}

impl<S: Simd> SheetBsdf<S> {
    #[inline(always)]
    fn mirrored(&self, to: Vector<S>) -> Float<S> {
        microfacet::reflection_density(self.normal, self.view, to, Float::splat(to.simd(), ROUGHNESS))
    }
}

impl<S: Simd> Bsdf<S> for SheetBsdf<S> {
    #[inline(always)]
    fn scattered(&self, to: Vector<S>) -> Rgb<S> {
        let cos = to.dot(self.normal);
        let diffuse = self.back.replace(cos.lt(0.0), self.through) * (cos.abs() * FRAC_1_PI);
        diffuse + (self.gloss * self.mirrored(to)).only(cos.gt(0.0))
    }

    #[inline(always)]
    fn density(&self, to: Vector<S>) -> Float<S> {
        let (cos, [gloss, through]) = (to.dot(self.normal), self.odds);
        cos.lt(0.0).select(through, 1.0 - gloss - through) * cos.abs() * FRAC_1_PI + gloss * self.mirrored(to)
    }

    #[inline(always)]
    fn sample(&self, random: [Float<S>; 2], pick: Float<S>) -> Vector<S> {
        let facet = microfacet::visible_normal(self.normal, self.view, Float::splat(pick.simd(), ROUGHNESS), random);
        let side = self.normal.replace(pick.ge(1.0 - self.odds[1]), -self.normal);
        cosine_hemisphere(side, random).replace(pick.lt(self.odds[0]), fresnel::reflect(-self.view, facet))
    }
}
