//! Multiple importance sampling (Veach and Guibas 1995).
//!
//! A light can be found in two ways: by sampling the light, or by sampling the BSDF and meeting it.
//! Each way's find is multiplied by a weight, and the two weights of any one direction sum to 1. So
//! the choice of weights changes the noise and never the mean. Both densities are per steradian.

use crate::math::{Float, Simd};
use crate::parameters::choice;

/// The density of a direction that is the only one possible, such as a mirror's or a point lamp's.
/// The other way of sampling never finds that direction.
pub const DELTA: f32 = f32::INFINITY;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Strategy {
    /// Both, weighted by the power heuristic.
    #[default]
    Mis,
    /// Light sampling, wherever it can find the light at all.
    Light,
    /// BSDF sampling, wherever it can find the light at all.
    Bsdf,
}

choice!(Strategy { Mis = "mis", Light = "light", Bsdf = "bsdf" });

impl Strategy {
    /// The weight of a light sample.
    #[inline(always)]
    pub fn light_weight<S: Simd>(self, light_pdf: Float<S>, bsdf_pdf: Float<S>) -> Float<S> {
        match self {
            // light_pdf² / (light_pdf² + bsdf_pdf²), in a form that a delta does not overflow.
            Self::Mis => 1.0 / (1.0 + (bsdf_pdf / light_pdf).squared()),
            Self::Light => light_pdf.gt(0.0).select(1.0, 0.0),
            Self::Bsdf => light_pdf.equals(DELTA).select(1.0, 0.0),
        }
    }

    /// The weight of a BSDF sample that has met a light.
    #[inline(always)]
    pub fn bsdf_weight<S: Simd>(self, light_pdf: Float<S>, bsdf_pdf: Float<S>) -> Float<S> {
        let unrivalled = bsdf_pdf.equals(DELTA) | !light_pdf.gt(0.0);
        unrivalled.select(1.0, 1.0 - self.light_weight(light_pdf, bsdf_pdf))
    }
}
