//! A matte surface: f = ρ/π in every direction, on both sides (Lambert). ρ is the albedo, 0 to 1.

use std::f32::consts::FRAC_1_PI;

use glam::DVec3;

use super::{MaterialKind, Record, Site};
use crate::math::{Float, Rgb, Simd, Vector, padded};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, HemisphereSampling, ShadingPoint};
use crate::transport::sampling::warp::{cosine_hemisphere, uniform_cone};

parameters! {
    pub struct Diffuse in "diffuse" {
        albedo: DVec3 = DVec3::splat(0.7), Spec::ALBEDO;
    }
}

impl MaterialKind for Diffuse {
    const READS_WO: bool = false;

    fn record(&self, _: &Site) -> [f32; 12] {
        padded(&self.albedo.as_vec3().to_array())
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [red, green, blue] = record.read();
        Lambert { albedo: Rgb::new(red, green, blue), hemisphere: at.hemisphere }
    }
}

pub struct Lambert<S: Simd> {
    pub albedo: Rgb<S>,
    pub hemisphere: HemisphereSampling,
}

impl<S: Simd> Bsdf<S> for Lambert<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        self.albedo * (wi.z.max(0.0) * FRAC_1_PI)
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        let (wi, weight) = match self.hemisphere {
            // Density cosθ/π: the cosine and π cancel.
            HemisphereSampling::Cosine => (cosine_hemisphere(u), self.albedo),
            // Density 1/2π: the cosine stays.
            HemisphereSampling::Uniform => {
                let wi = uniform_cone(1.0, u);
                (wi, self.albedo * (2.0 * wi.z))
            }
        };
        BsdfSample::reflected(wi, weight, self.pdf(wi))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        match self.hemisphere {
            HemisphereSampling::Cosine => wi.z.max(0.0) * FRAC_1_PI,
            HemisphereSampling::Uniform => wi.z.gt(0.0).select(0.5 * FRAC_1_PI, 0.0),
        }
    }

    #[inline(always)]
    fn color(&self, _: S) -> Rgb<S> {
        self.albedo
    }
}
