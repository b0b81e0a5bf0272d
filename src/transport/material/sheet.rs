//! A thin absorbing sheet of index 1.5, such as a leaf: T = (1 − F)²·e^(−τ) / (1 − F²·e^(−2τ)).
//!
//! The formula gives how much light gets through. It leaves diffusely, as from a real leaf. The
//! first surface reflects as a rough mirror, and a little of the light that the formula absorbs
//! comes back out of the lit side, or a leaf would be black from there.

use std::f32::consts::FRAC_1_PI;

use glam::{DVec3, dvec3};

use super::microfacet::{Ggx, halfway};
use super::{MaterialKind, Record, Site, fresnel, veins};
use crate::math::watch::watch;
use crate::math::{Float, Mask, Portable, Rgb, Simd, Vector, padded, portable, rgb};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::medium::homogeneous;
use crate::transport::sampling::warp::cosine_hemisphere;

pub const ETA: f32 = 1.5;
/// Of the first surface's GGX lobe.
const ALPHA: f32 = 0.22;
/// Times T², the share that scattering inside returns to the lit side.
const BACKSCATTER: f32 = 0.3;

parameters! {
    /// On the built-in leaf, its thickness follows the veins.
    pub struct Leaf in "leaf" {
        thickness: f64 = 0.2, Spec::within(0.0, 1e3).slider(0.05, 0.6).unit("mm");
        chlorophyll: f64 = 1.0, Spec::within(0.0, 1e3).slider(0.0, 3.0);
        all_passes: bool = true, Spec::ANY;
        exit_surface: bool = true, Spec::ANY;
    }
}

impl Leaf {
    /// Per millimetre.
    pub fn sigma(&self) -> DVec3 {
        dvec3(4.1, 1.65, 7.4) * self.chlorophyll
    }

    pub fn sheet(&self) -> Sheet<Portable> {
        let [all_passes, exit_surface] = [self.all_passes, self.exit_surface].map(|on| Mask::splat(portable(), on));
        Sheet { sigma: rgb(self.sigma().as_vec3()), all_passes, exit_surface }
    }
}

impl MaterialKind for Leaf {
    const READS_UV: bool = true;
    const TRANSMITS: bool = true;

    fn record(&self, site: &Site) -> [f32; 12] {
        let [all_passes, exit_surface, veined] = [self.all_passes, self.exit_surface, site.veined].map(f32::from);
        let sigma = self.sigma().as_vec3();
        padded(&[sigma.x, sigma.y, sigma.z, self.thickness as f32, all_passes, exit_surface, veined])
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [red, green, blue, mut thickness, all_passes, exit_surface, veined] = record.read();
        if veined.gt(0.0).any() {
            thickness *= veined.gt(0.0).select(veins::thickness(at.uv[0], at.uv[1]), 1.0);
        }
        let sigma = Rgb::new(red, green, blue);
        let transmittance = Sheet { sigma, all_passes: all_passes.gt(0.0), exit_surface: exit_surface.gt(0.0) }
            .transmittance(thickness);

        let one = Float::splat(red.simd(), 1.0);
        let gloss = fresnel::dielectric(at.wo.z, one * ETA);
        // As shares of the light that enters.
        let through = transmittance / (1.0 - fresnel::dielectric(one, one * ETA));
        let back = through * through * BACKSCATTER;
        let back = back - (back + through - 1.0).max(0.0);
        let (through, back) = (through * (1.0 - gloss), back * (1.0 - gloss));
        let total = gloss + through.g + back.g + 0.03;
        let (gloss_probability, through_probability) = ((gloss + 0.01) / total, (through.g + 0.01) / total);
        SheetBsdf {
            wo: at.wo,
            ggx: Ggx { alpha: one * ALPHA },
            transmittance,
            gloss,
            through,
            back,
            gloss_probability,
            through_probability,
        }
    }
}

pub struct Sheet<S: Simd> {
    /// Per millimetre.
    sigma: Rgb<S>,
    all_passes: Mask<S>,
    exit_surface: Mask<S>,
}

/// g, the gain from light that goes to and fro between two surfaces before it leaves.
#[inline(always)]
pub fn passes_gain<S: Simd>(reflected: Float<S>, one_pass: Rgb<S>) -> Rgb<S> {
    let round_trip = one_pass * one_pass * reflected.squared();
    let all_trips = 1.0 / (1.0 - round_trip);
    watch!(S; round_trip, all_trips);
    all_trips
}

impl<S: Simd> Sheet<S> {
    /// The share of light at normal incidence that gets through `thickness` millimetres.
    #[inline(always)]
    pub fn transmittance(&self, thickness: Float<S>) -> Rgb<S> {
        let [head_on, eta] = [Float::splat(thickness.simd(), 1.0), Float::splat(thickness.simd(), ETA)];
        let reflected = fresnel::dielectric(head_on, eta);
        let entered = 1.0 - reflected;
        let one_pass = homogeneous::transmittance(self.sigma, thickness);
        let left = self.exit_surface.select(1.0 - reflected, 0.0);
        let first_pass = one_pass * entered * left;
        let gain = passes_gain(reflected, one_pass);
        let through = first_pass.replace(self.all_passes, first_pass * gain);
        watch!(S; thickness, self.sigma, head_on, eta, reflected, entered, one_pass, left, first_pass, gain, through);
        through
    }
}

struct SheetBsdf<S: Simd> {
    wo: Vector<S>,
    ggx: Ggx<S>,
    transmittance: Rgb<S>,
    /// The shares of the light that the first surface reflects, that pass, and that come back from inside.
    gloss: Float<S>,
    through: Rgb<S>,
    back: Rgb<S>,
    /// The probabilities of sampling the first two.
    gloss_probability: Float<S>,
    through_probability: Float<S>,
}

impl<S: Simd> SheetBsdf<S> {
    #[inline(always)]
    fn gloss_pdf(&self, wi: Vector<S>) -> Float<S> {
        self.ggx.reflection_pdf(self.wo, halfway(self.wo, wi))
    }
}

impl<S: Simd> Bsdf<S> for SheetBsdf<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let diffuse = self.back.replace(wi.z.lt(0.0), self.through) * (wi.z.abs() * FRAC_1_PI);
        diffuse + (self.gloss * self.gloss_pdf(wi)).only(wi.z.gt(0.0))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let mirrored = fresnel::reflect(-self.wo, self.ggx.sample_visible_normal(self.wo, u));
        let mut diffused = cosine_hemisphere(u);
        diffused.z = u_lobe.ge(1.0 - self.through_probability).select(-diffused.z, diffused.z);
        BsdfSample::of(self, diffused.replace(u_lobe.lt(self.gloss_probability), mirrored))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let diffuse_probability =
            wi.z.lt(0.0).select(self.through_probability, 1.0 - self.gloss_probability - self.through_probability);
        diffuse_probability * wi.z.abs() * FRAC_1_PI + self.gloss_probability * self.gloss_pdf(wi)
    }

    #[inline(always)]
    fn color(&self, _: S) -> Rgb<S> {
        self.transmittance
    }
}
