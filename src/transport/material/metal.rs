//! A conductor of complex refractive index η + i·k: GGX facets with the exact Fresnel reflectance.
//!
//! Of the light that the facets reflect, a share 1 − E meets another facet. Each such meeting keeps
//! about F₀ of it, so the series sums to a gain of 1/(1 − F₀·(1 − E)) on the first reflection. With
//! F = 1 nothing is lost; for coloured metals the gain is an estimate.

use glam::{DVec3, dvec3};

use super::microfacet::{Ggx, halfway, is_mirror};
use super::{MaterialKind, Record, Site, fresnel};
use crate::math::{Float, Mask, Rgb, Simd, Vector, padded};
use crate::parameters::{Preset, Spec, Style, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::sampling::DELTA;

/// Measured spectra of the indices, as Mitsuba 3.9.1 gives them in linear RGB.
const PRESETS: &[Preset] = &[
    ("aluminium", &["eta=[1.658, 0.88, 0.521]", "k=[9.224, 6.27, 4.837]"]),
    ("chromium", &["eta=[4.37, 2.917, 1.655]", "k=[5.207, 4.231, 3.755]"]),
    ("copper", &["eta=[0.201, 0.924, 1.102]", "k=[3.913, 2.453, 2.142]"]),
    ("gold", &["eta=[0.143, 0.375, 1.442]", "k=[3.983, 2.386, 1.603]"]),
    ("nickel", &["eta=[2.367, 1.663, 1.467]", "k=[4.499, 3.05, 2.345]"]),
    ("silver", &["eta=[0.155, 0.117, 0.138]", "k=[4.828, 3.122, 2.147]"]),
    ("tungsten", &["eta=[4.371, 3.3, 2.998]", "k=[3.501, 2.605, 2.273]"]),
];

const INDEX: Spec = Spec::within(0.0, 1e6).slider(0.0, 10.0).style(Style::Channels);

parameters! {
    pub struct Metal in "metal" presets PRESETS {
        eta: DVec3 = dvec3(1.658, 0.88, 0.521), INDEX;
        k: DVec3 = dvec3(9.224, 6.27, 4.837), INDEX;
        roughness: f64 = 0.0, Spec::SHARE;
        conserve_energy: bool = true, Spec::ANY;
    }
}

impl MaterialKind for Metal {
    const MAY_BE_SMOOTH: bool = true;

    fn is_smooth(&self) -> bool {
        is_mirror(self.roughness)
    }

    fn record(&self, _: &Site) -> [f32; 12] {
        let (eta, k, conserves) = (self.eta.as_vec3(), self.k.as_vec3(), self.conserve_energy.into());
        padded(&[eta.x, eta.y, eta.z, k.x, k.y, k.z, self.roughness as f32, conserves])
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [eta_r, eta_g, eta_b, k_r, k_g, k_b, roughness, conserves] = record.read();
        let (eta, k, ggx) = (Rgb::new(eta_r, eta_g, eta_b), Rgb::new(k_r, k_g, k_b), Ggx::of_roughness(roughness));
        let f0 = 1.0 - 4.0 * eta / ((eta + 1.0) * (eta + 1.0) + k * k);
        let (mut gain, compensated) = (Rgb::splat(eta.simd(), 1.0), conserves.gt(0.0) & !ggx.is_smooth());
        if compensated.any() {
            gain = 1.0 / (1.0 - f0 * (1.0 - ggx.directional_albedo(at.wo)).only(compensated));
        }
        Conductor { wo: at.wo, eta, k, ggx, f0, gain }
    }
}

struct Conductor<S: Simd> {
    wo: Vector<S>,
    eta: Rgb<S>,
    k: Rgb<S>,
    ggx: Ggx<S>,
    /// The reflectance head on.
    f0: Rgb<S>,
    gain: Rgb<S>,
}

impl<S: Simd> Conductor<S> {
    #[inline(always)]
    fn reflectance(&self, h: Vector<S>) -> Rgb<S> {
        fresnel::conductor(self.wo.dot(h), self.eta, self.k) * self.gain
    }
}

impl<S: Simd> Bsdf<S> for Conductor<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        self.reflectance(halfway(self.wo, wi)) * (self.pdf(wi) * self.ggx.masking(wi))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        let smooth = self.ggx.is_smooth();
        let h = self.ggx.sample_visible_normal(self.wo, u).replace(smooth, glam::Vec3::Z);
        let wi = fresnel::reflect(-self.wo, h);
        // D and G₁(wo) are in the density too, and cancel.
        let unmasked = smooth.select(1.0, self.ggx.masking(wi).only(wi.z.gt(0.0)));
        let pdf = smooth.select(DELTA, self.ggx.reflection_pdf(self.wo, h).only(wi.z.gt(0.0)));
        BsdfSample::reflected(wi, self.reflectance(h) * unmasked, pdf)
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.ggx.reflection_pdf(self.wo, halfway(self.wo, wi)).only(wi.z.gt(0.0) & !self.ggx.is_smooth())
    }

    #[inline(always)]
    fn color(&self, _: S) -> Rgb<S> {
        self.f0
    }

    #[inline(always)]
    fn gloss(&self) -> Option<[Float<S>; 2]> {
        Some([self.ggx.alpha, Float::splat(self.wo.simd(), 1.0)])
    }

    #[inline(always)]
    fn is_delta(&self, _: S) -> Mask<S> {
        self.ggx.is_smooth()
    }
}
