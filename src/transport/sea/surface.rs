//! The sea's BSDF: GGX facets that reflect by Fresnel and refract the rest, and matte foam where it folds.
//!
//! The facets hide no light from each other, so every sample weighs 1. Only reflection from above is
//! asked by light sampling. Every other direction counts as a delta, as at a smooth boundary.

use super::Sea;
use super::waves::Patch;
use crate::math::{Float, Mask, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample, HemisphereSampling};
use crate::transport::material::diffuse::Lambert;
use crate::transport::material::fresnel;
use crate::transport::material::microfacet::{Ggx, halfway};
use crate::transport::sampling::DELTA;

const FOAM_ALBEDO: f32 = 0.85;
/// The least α of glitter that lights other things, which would else be fireflies.
const WIDENED_ALPHA: f32 = 0.35;

pub struct SeaBsdf<'a, S: Simd> {
    sea: &'a Sea,
    wo: Vector<S>,
    /// The far side's index over the near side's.
    eta: Float<S>,
    ggx: Ggx<S>,
    foam: Mask<S>,
    from_below: Mask<S>,
    /// Where [`Bsdf::evaluate`] gives a wider lobe than [`Bsdf::sample`] follows.
    pub widened: Mask<S>,
}

impl<'a, S: Simd> SeaBsdf<'a, S> {
    #[inline(always)]
    pub fn new(
        sea: &'a Sea,
        patch: &Patch<S>,
        wo: Vector<S>,
        eta: Float<S>,
        from_below: Mask<S>,
        widen: Mask<S>,
    ) -> Self {
        let foam = patch.jacobian.le(0.0) & sea.foam & !eta.equals(1.0);
        Self {
            sea,
            wo,
            eta,
            ggx: Ggx { alpha: patch.roughness },
            foam,
            from_below,
            widened: widen & !foam & !from_below,
        }
    }

    #[inline(always)]
    fn foam(&self) -> Lambert<S> {
        Lambert { albedo: Rgb::splat(self.eta.simd(), FOAM_ALBEDO), hemisphere: HemisphereSampling::Cosine }
    }

    /// The density of reflecting toward `wi`, which is also f·cosθ.
    #[inline(always)]
    fn glitter(&self, ggx: Ggx<S>, wi: Vector<S>) -> Float<S> {
        let h = halfway(self.wo, wi);
        self.sea.reflectance(self.wo.dot(h), self.eta) * ggx.reflection_pdf(self.wo, h)
    }
}

impl<S: Simd> Bsdf<S> for SeaBsdf<'_, S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let ggx = Ggx { alpha: self.ggx.alpha.max(self.widened.select(WIDENED_ALPHA, 0.0)) };
        Rgb::splat(wi.simd(), self.glitter(ggx, wi)).replace(self.foam, self.foam().evaluate(wi))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let h = self.ggx.sample_visible_normal(self.wo, u);
        let reflectance = self.sea.reflectance(self.wo.dot(h), self.eta);
        let transmitted = !self.foam & u_lobe.ge(reflectance);
        let mut wi = fresnel::reflect_or_refract(-self.wo, h, self.eta, transmitted);
        let mut pdf = reflectance * self.ggx.reflection_pdf(self.wo, h);
        if self.foam.any() {
            let on_foam = self.foam().sample(u, u_lobe);
            (wi, pdf) = (wi.replace(self.foam, on_foam.wi), pdf.replace(self.foam, on_foam.pdf));
        }
        let weight = Rgb::splat(wi.simd(), self.foam.select(FOAM_ALBEDO, 1.0));
        BsdfSample { wi, weight, pdf: pdf.replace(transmitted | self.from_below | self.widened, DELTA), transmitted }
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.foam.select(self.foam().pdf(wi), self.glitter(self.ggx, wi))
    }

    #[inline(always)]
    fn is_delta(&self, _: S) -> Mask<S> {
        self.from_below
    }
}
