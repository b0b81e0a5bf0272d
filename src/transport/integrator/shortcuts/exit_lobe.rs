//! Light that has scattered in wax meets the lights on its way out, as if it had forgotten its
//! direction: by a lobe (1 − F)·cosθ that integrates to the share that leaves.

use std::f32::consts::FRAC_1_PI;

use crate::math::{Float, Mask, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::material::fresnel;

pub struct ExitLobe<S: Simd, B> {
    /// The boundary's own BSDF, which still chooses the path's way.
    pub boundary: B,
    pub lanes: Mask<S>,
    /// The wax's index.
    pub eta: Float<S>,
    /// The share of the path that leaves, over the mean of 1 − F from outside.
    pub scale: Float<S>,
}

impl<S: Simd, B: Bsdf<S>> Bsdf<S> for ExitLobe<S, B> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let cos = (-wi.z).max(0.0);
        let lobe = (1.0 - fresnel::dielectric(cos, self.eta)) * cos * FRAC_1_PI * self.scale;
        self.boundary.evaluate(wi).replace(self.lanes, lobe)
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        self.boundary.sample(u, u_lobe)
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.boundary.pdf(wi)
    }

    #[inline(always)]
    fn is_delta(&self, simd: S) -> Mask<S> {
        self.boundary.is_delta(simd)
    }
}
