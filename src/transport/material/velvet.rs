//! A pile of upright fibres over a matte base.
//!
//! With the light at the eye, and x = e^(−β·h/cosθ) the share of rays that reach the base,
//! sheen = KS·ρ·(1 − x)·F(cos = sinθ)·sin^(p+2)θ and base = albedo·x·cosθ. For other lights, θ in
//! the sheen is that of the half vector. KS is an artistic gain that can reflect more than
//! arrives, so the default divides by the lobe's own albedo wherever that passes 1.

use std::f32::consts::{FRAC_1_PI, TAU};
use std::sync::LazyLock;

use glam::{DVec3, Vec3, dvec3};

use super::{MaterialKind, Record, Site, fresnel};
use crate::math::watch::watch;
use crate::math::{Float, Lookup, Rgb, Simd, Vector, dispatch, lane, padded, portable, rgb};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::sampling::lattice_mean;
use crate::transport::sampling::warp::uniform_cone;

pub const HEAD_ON: f32 = 0.04;
const GAIN: f32 = 1.0 / HEAD_ON;
const FIBRE_ALBEDO: f32 = 0.8;
/// β, per millimetre.
const FIBRE_DENSITY: f32 = 0.7;

parameters! {
    pub struct Velvet in "velvet" {
        /// Of the cloth under the pile.
        albedo: DVec3 = dvec3(0.35, 0.004, 0.022), Spec::ALBEDO;
        /// It tints the sheen.
        fibre_colour: DVec3 = DVec3::ONE, Spec::ALBEDO;
        pile_height: f64 = 1.0, Spec::within(0.0, 1e3).slider(0.1, 3.0).unit("mm");
        conserve_energy: bool = true, Spec::ANY;
    }
}

impl MaterialKind for Velvet {
    const READS_TEXEL: bool = true;

    fn record(&self, _: &Site) -> [f32; 12] {
        let (base, dye) = (self.albedo.as_vec3(), self.fibre_colour.as_vec3());
        padded(&[base.x, base.y, base.z, dye.x, dye.y, dye.z, self.pile_height as f32, self.conserve_energy.into()])
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [red, green, blue, dye_red, dye_green, dye_blue, height, conserves] = record.read();
        let (base, dye) = (Rgb::new(red, green, blue) * at.texel.color, Rgb::new(dye_red, dye_green, dye_blue));
        Pile { wo: at.wo, base, dye: dye * at.texel.sheen, height, conserves }
    }
}

impl Velvet {
    /// The share of light from this cosine that is reflected, by quadrature.
    pub fn directional_albedo(&self, cos: f32) -> Vec3 {
        let (wo, conserves) = (at_cosine(lane(cos.into())), lane(self.conserve_energy.into()));
        let [base, dye] = [self.albedo, self.fibre_colour].map(|colour| rgb(colour.as_vec3()));
        let pile = Pile { wo, base, dye, height: lane(self.pile_height), conserves };
        [0, 1, 2].map(|channel| over_hemisphere(portable(), |wi| pile.evaluate(wi).components()[channel])).into()
    }
}

/// The way through the pile, in heights of the pile. Unlike a plate's, it has no bound.
#[inline(always)]
pub fn pile_path<S: Simd>(cos: Float<S>) -> Float<S> {
    1.0 / cos.max(1e-6)
}

/// The sheen, and x, the share of light that the pile of `height` lets through to the base.
#[inline(always)]
pub fn sheen<S: Simd>(
    height: Float<S>,
    cos_view: Float<S>,
    cos_light: Float<S>,
    sin_half: Float<S>,
) -> (Float<S>, Float<S>) {
    let path = 0.5 * (pile_path(cos_view) + pile_path(cos_light));
    let through = (-FIBRE_DENSITY * height * path).exp();
    // A fibre stands along the normal, so it meets the light at the complementary angle.
    let reflected = fresnel::schlick(sin_half, HEAD_ON);
    let lobe = sin_half.squared().squared() * sin_half;
    let sheen = GAIN * FIBRE_ALBEDO * (1.0 - through) * reflected * lobe;
    watch!(S; height, cos_view, cos_light, sin_half, path, through, reflected, lobe, sheen);
    (sheen, through)
}

/// f·cosθ of the raw lobe: the sheen's, and that of a white base.
#[inline(always)]
fn raw_lobes<S: Simd>(height: Float<S>, wo: Vector<S>, wi: Vector<S>) -> [Float<S>; 2] {
    let (cos_view, cos_light, half) = (wo.z.max(1e-6), wi.z.max(0.0), wo + wi);
    let sin_half = (half.z / half.length().max(1e-6)).complement();
    let (sheen, through) = sheen(height, cos_view, cos_light, sin_half);
    [2.0 * sheen / (cos_view + cos_light) * cos_light * FRAC_1_PI, through * cos_light * FRAC_1_PI]
}

#[inline(always)]
fn at_cosine<S: Simd>(cos: Float<S>) -> Vector<S> {
    Vector::new(cos.complement(), cos * 0.0, cos)
}

/// ∫ function dω, with the points crowded toward the horizon, where the sheen is.
#[inline(always)]
fn over_hemisphere<S: Simd>(simd: S, function: impl Fn(Vector<S>) -> Float<S>) -> f32 {
    TAU * lattice_mean(
        simd,
        512,
        #[inline(always)]
        |[root, azimuth]| {
            function(Vector::spherical(root.squared().complement(), root.squared(), azimuth)) * 2.0 * root
        },
    )
}

/// The albedos of the two [`raw_lobes`], by √cosθ and ⁴√(h/(h + 1)).
static RAW_ALBEDO: LazyLock<Lookup> = LazyLock::new(|| {
    Lookup::new([32, 48], 2, |root_cos, root_height, lobe| {
        let height = root_height.powi(4) / (1.0 - root_height.powi(4)).max(1e-3);
        dispatch!(simd => {
            let (height, wo) = (Float::splat(simd, height), at_cosine(Float::splat(simd, root_cos.powi(2))));
            over_hemisphere(simd, #[inline(always)] |wi| raw_lobes(height, wo, wi)[lobe as usize])
        })
    })
});

struct Pile<S: Simd> {
    wo: Vector<S>,
    base: Rgb<S>,
    dye: Rgb<S>,
    /// In millimetres.
    height: Float<S>,
    /// 1 or 0.
    conserves: Float<S>,
}

impl<S: Simd> Pile<S> {
    /// What the raw lobe is divided by, for light from this cosine.
    #[inline(always)]
    fn excess(&self, cos: Float<S>) -> Float<S> {
        let (root_cos, root_height) = (cos.max(0.0).sqrt(), (self.height / (self.height + 1.0)).sqrt().sqrt());
        let (sheen, base) = (RAW_ALBEDO.at(root_cos, root_height, 0), RAW_ALBEDO.at(root_cos, root_height, 1));
        // The hundredth more covers the error of the quadrature and the interpolation.
        (1.01 * base.mul_add(self.base.largest(), sheen * self.dye.largest()) * self.conserves).max(1.0)
    }
}

impl<S: Simd> Bsdf<S> for Pile<S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let [sheen, base] = raw_lobes(self.height, self.wo, wi);
        // Dividing by the excess at the lower of the two directions keeps the lobe reciprocal.
        (self.base * base + self.dye * sheen) * (1.0 / self.excess(self.wo.z.min(wi.z)))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        BsdfSample::of(self, uniform_cone(1.0, u))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        wi.z.gt(0.0).select(1.0 / TAU, 0.0)
    }

    #[inline(always)]
    fn color(&self, _: S) -> Rgb<S> {
        self.base
    }
}
