//! The sea's BSDF: GGX facets that reflect by Fresnel and refract the rest, and matte foam where it folds.
//!
//! The facets hide no light from each other, so every sample weighs 1.

use super::Sea;
use super::waves::Patch;
use crate::math::{Float, Mask, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample, HemisphereSampling};
use crate::transport::material::diffuse::Lambert;
use crate::transport::material::fresnel;
use crate::transport::material::microfacet::Ggx;
use crate::transport::sampling::DELTA;

const FOAM_ALBEDO: f32 = 0.85;

pub struct SeaBsdf<'a, S: Simd> {
    sea: &'a Sea,
    wo: Vector<S>,
    /// The far side's index over the near side's.
    eta: Float<S>,
    ggx: Ggx<S>,
    foam: Mask<S>,
    /// Where its refraction, and where its reflection, counts as a delta: the light is a caustic's to bring.
    refracts_sharply: Mask<S>,
    reflects_sharply: Mask<S>,
}

impl Sea {
    #[inline(always)]
    pub fn is_foam<S: Simd>(&self, patch: &Patch<S>) -> Mask<S> {
        patch.breaks(self.breaking) & self.foam
    }
}

impl<'a, S: Simd> SeaBsdf<'a, S> {
    /// In the lanes of `sharp`, only reflection from above and foam are left to light sampling.
    #[inline(always)]
    pub fn new(
        sea: &'a Sea,
        patch: &Patch<S>,
        wo: Vector<S>,
        eta: Float<S>,
        from_below: Mask<S>,
        sharp: Mask<S>,
    ) -> Self {
        let (is_null, ggx) = (eta.equals(1.0), Ggx { alpha: patch.roughness });
        let foam = sea.is_foam(patch) & !is_null;
        let (refracts_sharply, reflects_sharply) = ((sharp & !foam) | is_null, (sharp & from_below & !foam) | is_null);
        Self { sea, wo, eta, ggx, foam, refracts_sharply, reflects_sharply }
    }

    #[inline(always)]
    fn foam(&self) -> Lambert<S> {
        Lambert { albedo: Rgb::splat(self.eta.simd(), FOAM_ALBEDO), hemisphere: HemisphereSampling::Cosine }
    }

    #[inline(always)]
    fn is_sharp(&self, transmitted: Mask<S>) -> Mask<S> {
        self.reflects_sharply.replace(transmitted, self.refracts_sharply)
    }
}

impl<S: Simd> Bsdf<S> for SeaBsdf<'_, S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        Rgb::splat(wi.simd(), self.pdf(wi) * self.foam.select(FOAM_ALBEDO, 1.0))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let h = self.ggx.sample_visible_normal(self.wo, u);
        let transmitted = !self.foam & u_lobe.ge(self.sea.reflectance(self.wo.dot(h), self.eta));
        let mut wi = fresnel::reflect_or_refract(-self.wo, h, self.eta, transmitted);
        if self.foam.any() {
            wi = wi.replace(self.foam, self.foam().sample(u, u_lobe).wi);
        }
        // A steep facet can send a ray to the wrong side, from which it is mirrored back.
        let pdf = self.pdf(Vector { z: transmitted.select(-wi.z.abs(), wi.z.abs()), ..wi }).max(1e-6);
        let weight = Rgb::splat(wi.simd(), self.foam.select(FOAM_ALBEDO, 1.0));
        BsdfSample { wi, weight, pdf: pdf.replace(self.is_sharp(transmitted), DELTA), transmitted }
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let of_facets = self.ggx.boundary_pdf(
            self.wo,
            wi,
            self.eta,
            #[inline(always)]
            |cos| self.sea.reflectance(cos, self.eta),
        );
        self.foam.select(self.foam().pdf(wi), of_facets.only(!self.is_sharp(wi.z.lt(0.0))))
    }

    #[inline(always)]
    fn is_delta(&self, _: S) -> Mask<S> {
        self.reflects_sharply
    }
}
