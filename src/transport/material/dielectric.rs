//! The boundary of glass, a liquid or wax: each facet reflects the Fresnel share F and refracts the rest.
//!
//! A rough one has GGX facets (Walter et al. 2007). Light that would meet a second facet is put back
//! by dividing by the share E that does not (Turquin 2019). Paths carry radiance ÷ η², which
//! refraction leaves unchanged, so f has no factor η².

use std::sync::LazyLock;

use glam::{DVec3, Vec3};

use super::microfacet::{Ggx, is_mirror, table_entry};
use super::{MaterialKind, Record, Site, fresnel};
use crate::math::{Float, Lookup, Mask, Rgb, Simd, Vector, dispatch, padded};
use crate::parameters::{Spec, Style, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::medium::Homogeneous;
use crate::transport::sampling::{DELTA, lattice_mean};

const COEFFICIENT: Spec = Spec::within(0.0, 1e9).slider(0.0, 50.0).unit("/m").style(Style::Channels);

parameters! {
    /// A boundary round a homogeneous Henyey–Greenstein medium.
    pub struct Medium in "medium" {
        eta: f64 = 1.5, Spec::within(0.1, 10.0).slider(1.0, 2.5);
        /// The Abbe number: the lower, the more dispersion. 0 is none.
        abbe: f64 = 0.0, Spec::within(0.0, 1e6).slider(0.0, 80.0);
        roughness: f64 = 0.0, Spec::SHARE;
        sigma_a: DVec3 = DVec3::ZERO, COEFFICIENT;
        sigma_s: DVec3 = DVec3::ZERO, COEFFICIENT;
        g: f64 = 0.0, Spec::within(-1.0, 1.0);
        linear: bool = false, Spec::ANY;
        conserve_energy: bool = true, Spec::ANY;
    }
}

impl MaterialKind for Medium {
    const TRANSMITS: bool = true;
    const ENCLOSES: bool = true;
    const MAY_BE_SMOOTH: bool = true;

    fn is_smooth(&self) -> bool {
        is_mirror(self.roughness)
    }

    fn record(&self, _: &Site) -> [f32; 12] {
        padded(&[self.roughness as f32, self.conserve_energy.into()])
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [roughness, conserves] = record.read();
        // Facets between equal indices turn nothing.
        let ggx = Ggx::of_roughness(roughness.only(!at.eta.equals(1.0)));
        let (mut gain, compensated) = (Float::splat(at.eta.simd(), 1.0), conserves.gt(0.0) & !ggx.is_smooth());
        if compensated.any() {
            gain = gain.replace(compensated, 1.0 / albedo(ggx, at.wo, at.eta));
        }
        Dielectric { wo: at.wo, eta: at.eta, ggx, gain }
    }

    fn interior(&self) -> Option<Homogeneous> {
        Some(Homogeneous {
            eta: self.eta as f32,
            dispersion: if self.abbe > 0.0 { ((self.eta - 1.0) / self.abbe.max(1e-3)) as f32 } else { 0.0 },
            sigma_a: self.sigma_a.as_vec3(),
            sigma_s: self.sigma_s.as_vec3(),
            g: self.g as f32,
            linear: self.linear,
            rough: !self.is_smooth(),
        })
    }
}

struct Dielectric<S: Simd> {
    wo: Vector<S>,
    eta: Float<S>,
    ggx: Ggx<S>,
    gain: Float<S>,
}

impl<S: Simd> Bsdf<S> for Dielectric<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        Rgb::splat(wi.simd(), self.pdf(wi) * self.ggx.masking(wi) * self.gain)
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let (simd, rough) = (u_lobe.simd(), !self.ggx.is_smooth());
        let mut h = Vector::splat(simd, Vec3::Z);
        if rough.any() {
            h = h.replace(rough, self.ggx.sample_visible_normal(self.wo, u));
        }
        // Reflecting with probability F makes F cancel from the weight.
        let transmitted = u_lobe.ge(fresnel::dielectric(self.wo.dot(h), self.eta));
        let wi = fresnel::reflect_or_refract(-self.wo, h, self.eta, transmitted);
        let (mut weight, mut pdf) = (Float::splat(simd, 1.0), Float::splat(simd, DELTA));
        if rough.any() {
            let leaves_facets = !(transmitted ^ wi.z.lt(0.0));
            weight = weight.replace(rough, (self.ggx.masking(wi) * self.gain).only(leaves_facets));
            pdf = pdf.replace(rough, self.pdf(wi).only(leaves_facets));
        }
        BsdfSample { wi, weight: Rgb::splat(simd, weight), pdf, transmitted }
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let pdf = self.ggx.boundary_pdf(
            self.wo,
            wi,
            self.eta,
            #[inline(always)]
            |cos| fresnel::dielectric(cos, self.eta),
        );
        pdf.only(!self.ggx.is_smooth())
    }

    #[inline(always)]
    fn is_delta(&self, _: S) -> Mask<S> {
        self.ggx.is_smooth()
    }
}

/// The table's layers are even in ±√|(η − 1)/(η + 1)|, which is finest near η = 1, up to η = 10 either way.
const LAYERS: u32 = 41;
const WIDEST_CONTRAST: f32 = 0.905;

/// E: the share of light from `wo` that leaves, on either side, after meeting one facet.
#[inline(always)]
fn albedo<S: Simd>(ggx: Ggx<S>, wo: Vector<S>, eta: Float<S>) -> Float<S> {
    let contrast = ((eta - 1.0) / (eta + 1.0)).abs().sqrt().times_sign_of(eta - 1.0);
    let layer = contrast.mul_add(0.5 / WIDEST_CONTRAST, 0.5).clamp(0.0, 0.999_99) * (LAYERS - 1) as f32;
    let (root_cos, roughness, below) = (wo.z.sqrt(), ggx.alpha.sqrt(), layer.to_integer());
    ALBEDO.at(root_cos, roughness, below).lerp(ALBEDO.at(root_cos, roughness, below + 1), layer - layer.floor())
}

static ALBEDO: LazyLock<Lookup> = LazyLock::new(|| {
    Lookup::new([32, 16], LAYERS, |root_cos, roughness, layer| {
        let contrast = WIDEST_CONTRAST * (2.0 * layer as f32 / (LAYERS - 1) as f32 - 1.0);
        let eta = (1.0 + contrast * contrast.abs()) / (1.0 - contrast * contrast.abs());
        dispatch!(simd => {
            let ((wo, ggx), eta) = (table_entry(simd, root_cos, roughness), Float::splat(simd, eta));
            lattice_mean(simd, 512, #[inline(always)] |u| {
                let h = ggx.sample_visible_normal(wo, u);
                let (reflected, refracted) = (fresnel::reflect(-wo, h), fresnel::refract(-wo, h, eta));
                let by_reflection = ggx.masking(reflected).only(reflected.z.gt(0.0));
                let by_refraction = ggx.masking(refracted).only(refracted.z.lt(0.0));
                by_refraction.lerp(by_reflection, fresnel::dielectric(wo.dot(h), eta))
            })
        })
    })
});
