//! A rough surface as many small mirrors, whose normals h follow GGX (Walter et al. 2007).
//!
//! One reflection gives f = F·D(h)·G₁(wo)·G₁(wi) / (4·cosθo·cosθi), where h lies halfway between wo
//! and wi. That leaves out light which meets a second facet. [`Ggx::directional_albedo`] says how much is left,
//! so that a material can put the rest back (Turquin 2019); its lobe is then not quite reciprocal.

use std::f32::consts::PI;
use std::sync::LazyLock;

use super::fresnel;
use crate::math::{Float, Lookup, Mask, Simd, Vector, dispatch, lane};
use crate::transport::sampling::lattice_mean;

/// A lobe narrower than this is a mirror.
const SMOOTH: f32 = 2.5e-4;

/// Just rough enough to be no mirror.
pub const LEAST_ROUGHNESS: f32 = 0.02;

pub fn is_mirror(roughness: f64) -> bool {
    Ggx::of_roughness(lane(roughness)).is_smooth().any()
}

#[derive(Clone, Copy)]
pub struct Ggx<S: Simd> {
    /// The width of the lobe: about the facets' typical slope.
    pub alpha: Float<S>,
}

impl<S: Simd> Ggx<S> {
    /// α = roughness², which looks about even from 0 to 1.
    #[inline(always)]
    pub fn of_roughness(roughness: Float<S>) -> Self {
        Self { alpha: roughness.squared().max(SMOOTH) }
    }

    #[inline(always)]
    pub fn is_smooth(self) -> Mask<S> {
        self.alpha.le(SMOOTH)
    }

    /// D: the facets' area per steradian of their normal, per unit of the surface's area.
    #[inline(always)]
    pub fn distribution(self, h: Vector<S>) -> Float<S> {
        // The sine comes from x and y, because 1 − z² would lose the digits of a narrow lobe.
        let spread = h.x.squared() + h.y.squared() + (self.alpha * h.z).squared();
        (self.alpha.squared() / (PI * spread.squared())).only(h.z.gt(0.0))
    }

    /// G₁: the share of the facets facing `w` that others do not hide from it (Smith).
    #[inline(always)]
    pub fn masking(self, w: Vector<S>) -> Float<S> {
        w.z.abs() * self.masking_over_cos(w)
    }

    /// G₂ ÷ G₁(wo): of the facets that `wo` sees, the share that `wi` does too. High ones are likelier to be seen from
    /// both (Heitz 2014), so it is more than G₁(wi).
    #[inline(always)]
    pub fn correlated_masking(self, wo: Vector<S>, wi: Vector<S>) -> Float<S> {
        let (from_wo, from_wi) = (self.masking(wo), self.masking(wi));
        from_wi / (from_wi + from_wo * (1.0 - from_wi)).max(1e-20)
    }

    #[inline(always)]
    fn masking_over_cos(self, w: Vector<S>) -> Float<S> {
        2.0 / (w.z.abs() + self.alpha.squared().lerp(1.0, w.z.squared()).sqrt())
    }

    /// The normal of the facet that a ray from `wo` meets (Dupuy and Benyoub 2023).
    #[inline(always)]
    pub fn sample_visible_normal(self, wo: Vector<S>, [u, v]: [Float<S>; 2]) -> Vector<S> {
        let stretched = Vector::new(self.alpha * wo.x, self.alpha * wo.y, wo.z).normalized();
        let height = 1.0 - u * (1.0 + stretched.z);
        let h = Vector::spherical(height.complement(), height, v) + stretched;
        Vector::new(self.alpha * h.x, self.alpha * h.y, h.z.max(1e-9)).normalized()
    }

    /// The density of [`Ggx::sample_visible_normal`], per steradian of `h`.
    #[inline(always)]
    pub fn visible_normal_pdf(self, wo: Vector<S>, h: Vector<S>) -> Float<S> {
        self.distribution(h) * self.masking_over_cos(wo) * wo.dot(h).max(0.0)
    }

    /// The density of the mirror image of `wo` in a visible normal `h`, per steradian of that image.
    /// Times F·G₁(wi), it is f·cosθi.
    #[inline(always)]
    pub fn reflection_pdf(self, wo: Vector<S>, h: Vector<S>) -> Float<S> {
        0.25 * self.distribution(h) * self.masking_over_cos(wo)
    }

    /// The density of `wi`, if each visible facet reflects the share `reflectance` of its cosine and refracts the rest.
    #[inline(always)]
    pub fn boundary_pdf(
        self,
        wo: Vector<S>,
        wi: Vector<S>,
        eta: Float<S>,
        reflectance: impl FnOnce(Float<S>) -> Float<S>,
    ) -> Float<S> {
        let transmitted = wi.z.lt(0.0);
        // The one facet that turns wo into wi.
        let h = halfway(wo, wi * transmitted.select(eta, 1.0));
        let h = h.times_sign_of(h.z);
        let (cos_o, cos_i) = (wo.dot(h), wi.dot(h));
        let reflectance = reflectance(cos_o);
        // Steradians of h per steradian of a refracted wi.
        let jacobian = eta.squared() * -cos_i / (cos_o + eta * cos_i).squared().max(1e-14);
        let pdf = transmitted.select(
            (1.0 - reflectance) * self.visible_normal_pdf(wo, h) * jacobian,
            reflectance * self.reflection_pdf(wo, h),
        );
        pdf.only(pdf.gt(0.0))
    }

    /// E: the share of light from `wo` that leaves after one reflection, if F = 1.
    #[inline(always)]
    pub fn directional_albedo(self, wo: Vector<S>) -> Float<S> {
        ALBEDO.at(wo.z.sqrt(), self.alpha.sqrt(), 0)
    }

    /// The same with [`Ggx::correlated_masking`], and that if F = (1 − wo·h)⁵. They give E for any of Schlick's curves.
    #[inline(always)]
    pub fn schlick_albedos(self, wo: Vector<S>) -> [Float<S>; 2] {
        let (root_cos, roughness, smooth) = (wo.z.sqrt(), self.alpha.sqrt(), self.is_smooth());
        [
            smooth.select(1.0, ALBEDO.at(root_cos, roughness, 1)),
            smooth.select(fresnel::schlick(wo.z, 0.0), ALBEDO.at(root_cos, roughness, 2)),
        ]
    }

    /// E with that masking, and with the Fresnel term of a clear medium whose index `eta` is from 1 to 10.
    #[inline(always)]
    pub fn fresnel_albedo(self, wo: Vector<S>, eta: Float<S>) -> Float<S> {
        let (root_cos, roughness) = (wo.z.sqrt(), self.alpha.sqrt());
        // Idle lanes may hold any index.
        let place = (INDEX_SCALE * (eta - 1.0) / (eta + 1.0)).max(0.0).sqrt().min(INDICES as f32 - 1.01);
        let (layer, beyond) = (place.to_integer(), place - place.floor());
        let mut albedo = FRESNEL_ALBEDO.at(root_cos, roughness, layer);
        if beyond.gt(0.0).any() {
            albedo = albedo.lerp(FRESNEL_ALBEDO.at(root_cos, roughness, layer + 1), beyond);
        }
        self.is_smooth().select(fresnel::dielectric(wo.z, eta), albedo)
    }
}

/// The unit vector halfway between two.
#[inline(always)]
pub fn halfway<S: Simd>(wo: Vector<S>, wi: Vector<S>) -> Vector<S> {
    let sum = wo + wi;
    sum * (1.0 / sum.length().max(1e-12))
}

/// The direction and the lobe that an entry of an albedo table stands for.
#[inline(always)]
pub(super) fn table_entry<S: Simd>(simd: S, root_cos: f32, roughness: f32) -> (Vector<S>, Ggx<S>) {
    let cos = Float::splat(simd, root_cos.powi(2).max(1e-5));
    (Vector::new(cos.complement(), Float::splat(simd, 0.0), cos), Ggx::of_roughness(Float::splat(simd, roughness)))
}

/// The mean of `weight(ggx, wo, wi, wo·h)` over so many reflections off visible facets, for an entry of a table.
#[inline(always)]
fn mean_reflected<S: Simd>(
    simd: S,
    [root_cos, roughness]: [f32; 2],
    points: u32,
    weight: impl Fn(Ggx<S>, Vector<S>, Vector<S>, Float<S>) -> Float<S>,
) -> f32 {
    let (wo, ggx) = table_entry(simd, root_cos, roughness);
    lattice_mean(
        simd,
        points,
        #[inline(always)]
        |u| {
            let h = ggx.sample_visible_normal(wo, u);
            let wi = fresnel::reflect(-wo, h);
            weight(ggx, wo, wi, wo.dot(h)).only(wi.z.gt(0.0))
        },
    )
}

static ALBEDO: LazyLock<Lookup> = LazyLock::new(|| {
    Lookup::new([48, 32], 3, |root_cos, roughness, layer| {
        dispatch!(simd => mean_reflected(simd, [root_cos, roughness], 1024, #[inline(always)] |ggx, wo, wi, cos| {
            let masking = if layer == 0 { ggx.masking(wi) } else { ggx.correlated_masking(wo, wi) };
            fresnel::schlick(cos, if layer < 2 { 1.0 } else { 0.0 }) * masking
        }))
    })
});

/// Layer n is for the index with (η − 1)/(η + 1) = n²/320. So they are closest near 1, and 1.5 has one of its own.
const INDICES: u32 = 18;
const INDEX_SCALE: f32 = 320.0;

static FRESNEL_ALBEDO: LazyLock<Lookup> = LazyLock::new(|| {
    Lookup::new([32, 16], INDICES, |root_cos, roughness, layer| {
        let eta = (INDEX_SCALE + layer.pow(2) as f32) / (INDEX_SCALE - layer.pow(2) as f32);
        dispatch!(simd => mean_reflected(simd, [root_cos, roughness], 512, #[inline(always)] |ggx, wo, wi, cos| {
            fresnel::dielectric(cos, Float::splat(simd, eta)) * ggx.correlated_masking(wo, wi)
        }))
    })
});
