//! Plastic, paint and coated metal: the metallic-roughness material of glTF 2.0.
//!
//! From the top it has a clear coat, a gloss, and a matte base. Coat and gloss are GGX lobes with
//! exact Fresnel and height-correlated masking. `metallic` blends toward a gloss with no base under it,
//! whose reflectance runs from the base's colour to white by Schlick's curve.
//! Each layer gets what the one above does not reflect toward `wo`, and the metal's lost light is
//! put back as in `metal.rs`, so a white one reflects exactly all. Neither step is reciprocal.

use std::f32::consts::FRAC_1_PI;

use glam::DVec3;

use super::microfacet::{Ggx, LEAST_ROUGHNESS, halfway, is_mirror};
use super::{MaterialKind, Record, Site, fresnel};
use crate::math::{Float, Mask, Rgb, Simd, Vector, padded};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::sampling::DELTA;
use crate::transport::sampling::warp::cosine_hemisphere;

const COAT_IOR: f32 = 1.5;

parameters! {
    pub struct Standard in "standard" {
        base_color: DVec3 = DVec3::splat(0.8), Spec::ALBEDO.or_named("base_color_factor");
        metallic: f64 = 0.0, Spec::SHARE.or_named("metallic_factor");
        roughness: f64 = 0.5, Spec::SHARE.or_named("roughness_factor");
        ior: f64 = 1.5, Spec::within(1.0, 10.0).slider(1.0, 2.5);
        specular: f64 = 1.0, Spec::SHARE.or_named("specular_factor");
        clearcoat: f64 = 0.0, Spec::SHARE.or_named("clearcoat_factor");
        clearcoat_roughness: f64 = 0.0, Spec::SHARE.or_named("clearcoat_roughness_factor");
    }
}

impl MaterialKind for Standard {
    const READS_TEXEL: bool = true;
    const MAY_BE_SMOOTH: bool = true;

    fn is_smooth(&self) -> bool {
        is_mirror(self.roughness) || (self.clearcoat > 0.0 && is_mirror(self.clearcoat_roughness))
    }

    fn record(&self, _: &Site) -> [f32; 12] {
        let Self { base_color: DVec3 { x: red, y: green, z: blue }, metallic, roughness, ior, specular, .. } = *self;
        let record = [red, green, blue, metallic, roughness, ior, specular, self.clearcoat, self.clearcoat_roughness];
        padded(&record.map(|number| number as f32))
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [red, green, blue, metallic, roughness, ior, specular, clearcoat, coat_roughness] = record.read();
        let (wo, base_color, black) = (at.wo, Rgb::new(red, green, blue) * at.texel.color, Rgb::splat(red.simd(), 0.0));
        // Photons start only on the objects that are mirrors all over, so a texture must make none.
        let roughness = (roughness * at.texel.roughness).max(roughness.min(LEAST_ROUGHNESS));
        let coat_roughness = (coat_roughness * at.texel.coat_roughness).max(coat_roughness.min(LEAST_ROUGHNESS));
        let (metallic, specular) = (metallic * at.texel.metallic, specular * at.texel.specular);
        let clearcoat = clearcoat * at.texel.clearcoat;

        let (ggx, coat_ior) = (Ggx::of_roughness(coat_roughness), Float::splat(red.simd(), COAT_IOR));
        let coat = Gloss { ggx, clear: clearcoat, eta: coat_ior, f0: black, f90: black };
        let has_coat = clearcoat.gt(0.0).any();
        let coat_albedo = if has_coat { clearcoat * ggx.fresnel_albedo(wo, coat_ior) } else { clearcoat };

        let ggx = Ggx::of_roughness(roughness);
        let (as_metal, as_plastic) = ((1.0 - coat_albedo) * metallic, (1.0 - coat_albedo) * (1.0 - metallic));
        let mut gloss = Gloss { ggx, clear: specular * as_plastic, eta: ior, f0: black, f90: black };
        let plastic_albedo =
            if gloss.clear.gt(0.0).any() { gloss.clear * ggx.fresnel_albedo(wo, ior) } else { gloss.clear };
        let (diffuse, mut gloss_albedo) = (base_color * (as_plastic - plastic_albedo), black + plastic_albedo);
        if metallic.gt(0.0).any() {
            let [white, grazing] = ggx.schlick_albedos(wo);
            gloss.f90 = (black + as_metal) / (1.0 - base_color * (1.0 - white));
            gloss.f0 = base_color * gloss.f90;
            gloss_albedo += gloss.f0.mul_add(white - grazing, gloss.f90 * grazing);
        }

        // Each lobe is chosen in proportion to the light that it reflects.
        let scale = 1.0 / (coat_albedo + gloss_albedo.average() + diffuse.average()).max(1e-12);
        let (coat_probability, gloss_probability) = (coat_albedo * scale, gloss_albedo.average() * scale);
        Layers {
            wo,
            base_color,
            coat,
            gloss,
            diffuse,
            has_coat,
            coat_albedo,
            gloss_albedo,
            coat_probability,
            gloss_probability,
        }
    }
}

/// GGX facets that reflect partly as a clear medium of the index `eta` does, and partly as a metal.
#[derive(Clone, Copy)]
struct Gloss<S: Simd> {
    ggx: Ggx<S>,
    /// The factor on the medium's Fresnel term.
    clear: Float<S>,
    eta: Float<S>,
    /// The metal's part, head on and at a grazing angle.
    f0: Rgb<S>,
    f90: Rgb<S>,
}

impl<S: Simd> Gloss<S> {
    #[inline(always)]
    fn reflectance(&self, cos: Float<S>) -> Rgb<S> {
        self.f0.lerp(self.f90, fresnel::schlick(cos, 0.0)) + self.clear * fresnel::dielectric(cos, self.eta)
    }

    #[inline(always)]
    fn pdf(&self, wo: Vector<S>, h: Vector<S>) -> Float<S> {
        self.ggx.reflection_pdf(wo, h).only(!self.ggx.is_smooth())
    }

    #[inline(always)]
    fn evaluate(&self, wo: Vector<S>, h: Vector<S>, wi: Vector<S>) -> Rgb<S> {
        self.reflectance(wo.dot(h)) * (self.pdf(wo, h) * self.ggx.correlated_masking(wo, wi))
    }
}

struct Layers<S: Simd> {
    wo: Vector<S>,
    base_color: Rgb<S>,
    coat: Gloss<S>,
    gloss: Gloss<S>,
    /// The albedo that is left to the base.
    diffuse: Rgb<S>,
    /// In some lane.
    has_coat: bool,
    /// What these lobes reflect in all. For a mirror that is its reflectance.
    coat_albedo: Float<S>,
    gloss_albedo: Rgb<S>,
    /// The probabilities of sampling these lobes. The base has the rest.
    coat_probability: Float<S>,
    gloss_probability: Float<S>,
}

impl<S: Simd> Bsdf<S> for Layers<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let h = halfway(self.wo, wi);
        let mut sum = self.diffuse.mul_add(wi.z * FRAC_1_PI, self.gloss.evaluate(self.wo, h, wi));
        if self.has_coat {
            sum += self.coat.evaluate(self.wo, h, wi);
        }
        sum.only(wi.z.gt(0.0))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let (on_coat, glossy) =
            (u_lobe.lt(self.coat_probability), u_lobe.lt(self.coat_probability + self.gloss_probability));
        let ggx = Ggx { alpha: on_coat.select(self.coat.ggx.alpha, self.gloss.ggx.alpha) };
        let mirrored: Mask<S> = glossy & ggx.is_smooth();
        let h = ggx.sample_visible_normal(self.wo, u).replace(mirrored, glam::Vec3::Z);
        let wi = cosine_hemisphere(u).replace(glossy, fresnel::reflect(-self.wo, h));
        let sample = BsdfSample::of(self, wi);
        let reflectance = self.gloss_albedo.replace(on_coat, self.coat_albedo);
        let mirror_weight = reflectance * (1.0 / on_coat.select(self.coat_probability, self.gloss_probability));
        BsdfSample::reflected(wi, sample.weight.replace(mirrored, mirror_weight), mirrored.select(DELTA, sample.pdf))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let (h, base_probability) =
            (halfway(self.wo, wi), (1.0 - self.coat_probability - self.gloss_probability).max(0.0));
        let mut sum = base_probability * wi.z * FRAC_1_PI + self.gloss_probability * self.gloss.pdf(self.wo, h);
        if self.has_coat {
            sum += self.coat_probability * self.coat.pdf(self.wo, h);
        }
        sum.only(wi.z.gt(0.0))
    }

    #[inline(always)]
    fn color(&self, _: S) -> Rgb<S> {
        self.base_color
    }

    #[inline(always)]
    fn gloss(&self) -> Option<[Float<S>; 2]> {
        let coat = self.coat_probability.only(!self.coat.ggx.is_smooth());
        let gloss = self.gloss_probability.only(!self.gloss.ggx.is_smooth());
        Some([coat.gt(gloss).select(self.coat.ggx.alpha, self.gloss.ggx.alpha), coat.max(gloss)])
    }
}
