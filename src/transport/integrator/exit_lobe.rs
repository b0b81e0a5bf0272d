//! How light that has scattered in dense wax meets the lights on its way out.
//!
//! Only one direction inside refracts toward a given light, and no walk arrives in just that one. But after
//! many scatterings the radiance L inside changes slowly with direction, so the walks that arrive near it
//! stand in: L(c) ≈ ∫ L(u)·K(u − c) du, where u and c are the directions' parts along the boundary. The
//! kernel K is even, so only the curvature of L gives a bias; docs/physics.md has its size.

use std::f32::consts::{FRAC_1_PI, FRAC_2_PI};

use crate::math::{Float, Mask, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::material::fresnel;

/// Diffusion has L ∝ this + cosθ under a boundary whose index is about 1.4.
const EXTRAPOLATION: f32 = 2.3;
/// The kernel's radius toward a grazing light, where there is little room for it.
const NARROWEST: f32 = 0.2;

pub struct ExitLobe<S: Simd, B> {
    /// The boundary's own BSDF, which still chooses the path's way.
    boundary: B,
    lanes: Mask<S>,
    wo: Vector<S>,
    /// The index outside over the wax's.
    eta: Float<S>,
    /// The kernel's largest radius.
    widest: Float<S>,
}

impl<S: Simd, B> ExitLobe<S, B> {
    #[inline(always)]
    pub fn new(boundary: B, lanes: Mask<S>, wo: Vector<S>, eta: Float<S>, widest: Float<S>) -> Self {
        Self { boundary, lanes, wo, eta, widest }
    }
}

impl<S: Simd, B: Bsdf<S>> Bsdf<S> for ExitLobe<S, B> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        if !self.lanes.any() {
            return self.boundary.evaluate(wi);
        }
        let (cos, sin_inside) = ((-wi.z).max(0.0), wi.z.complement() * self.eta);
        // The kernel must fit among the directions that there are.
        let radius = (1.0 - sin_inside).max(NARROWEST).min(self.widest);
        let to_centre = self.eta * ((1.0 - radius) / sin_inside.max(1e-6)).min(1.0);
        let apart = wi.x.mul_add(to_centre, self.wo.x).squared() + wi.y.mul_add(to_centre, self.wo.y).squared();
        let kernel = FRAC_2_PI / radius.squared() * (1.0 - apart / radius.squared()).max(0.0);
        let brightening = (EXTRAPOLATION + sin_inside.complement()) / (EXTRAPOLATION + self.wo.z);
        let entered = (1.0 - fresnel::dielectric(cos, 1.0 / self.eta)) * cos * self.eta.squared();
        self.boundary.evaluate(wi).replace(self.lanes, entered * kernel * brightening)
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let sample = self.boundary.sample(u, u_lobe);
        BsdfSample { pdf: sample.pdf.replace(self.lanes & sample.transmitted, sample.wi.z.abs() * FRAC_1_PI), ..sample }
    }

    /// The true density is unknown. Any that both ways of sampling agree on gives weights that sum to 1.
    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.boundary.pdf(wi).replace(self.lanes, (-wi.z).max(0.0) * FRAC_1_PI)
    }

    #[inline(always)]
    fn is_delta(&self, simd: S) -> Mask<S> {
        self.boundary.is_delta(simd) & !self.lanes
    }
}
