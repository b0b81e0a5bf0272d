//! A surface whose BRDF is written in WGSL, on both sides. It reflects and never transmits.
//!
//! The source gives f(wi, wo) without the cosine, per steradian. It may give a sampler with its density, also per
//! steradian; else directions are drawn by the cosine. A result that is negative or no number counts as 0. The picture
//! is unbiased only if the density is the sampler's, which `lessons/exercise` tests.

use std::f32::consts::{FRAC_1_PI, PI};
use std::sync::Arc;

use super::{MaterialKind, Record, Site};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, lane, padded, portable};
use crate::parameters::{Spec, parameters};
use crate::transport::bsdf::{Bsdf, BsdfSample, ShadingPoint};
use crate::transport::sampling::lattice_mean;
use crate::transport::sampling::warp::cosine_hemisphere;
use crate::wgsl::{Fault, Shader};

/// Files leave out a source that is this one, so it must not change.
const MATTE: &str = "const PI = 3.14159265;
const albedo = vec3f(0.8, 0.35, 0.1); // colour

// The normal is +Z. Light comes from wi and leaves along wo.
fn brdf(wi: vec3f, wo: vec3f) -> vec3f {
    return albedo / PI;
}
";

parameters! {
    pub struct Code in "code" {
        /// What runs.
        source: String = MATTE.into(), Spec::SOURCE;
        /// What the editor holds while that has an error, so that it is saved too.
        draft: String = String::new(), Spec::SOURCE;
    }
}

impl Code {
    pub fn running(source: &str) -> Self {
        Self { source: source.into(), draft: String::new() }
    }

    pub fn shader(&self) -> Result<Arc<Shader>, Fault> {
        Shader::of(&self.source)
    }

    /// The place of its shader, which is the last of `shaders`, and 1 if that plainly gives back more than it gets.
    pub(super) fn row(shaders: &[Option<Arc<Shader>>]) -> [f32; 12] {
        let last = shaders.len() as u32 - 1;
        let albedo = |cos: f64| {
            let wo = Vector::spherical(lane(cos).complement(), lane(cos), lane(0.0));
            let bsdf = Written { shaders, place: Bits::splat(portable(), last), wo };
            // With large weights cut short, no lucky sample of a narrow lobe passes for a gain.
            lattice_mean(portable(), 256, |u| bsdf.sample(u, u[0]).weight.largest().min(4.0))
        };
        padded(&[last as f32, f32::from([1.0, 0.3].into_iter().any(|cos| albedo(cos) > 1.05))])
    }

    /// What the editor shows.
    pub fn typed(&self) -> &str {
        if self.draft.is_empty() { &self.source } else { &self.draft }
    }

    /// With an error in `typed`, the last good version keeps running.
    pub fn edit(&mut self, typed: &str) {
        match Shader::of(typed) {
            Ok(_) => *self = Self::running(typed),
            // An empty draft is none.
            Err(_) => self.draft = if typed.is_empty() { "\n" } else { typed }.into(),
        }
    }
}

impl MaterialKind for Code {
    /// The table of records gives it the numbers of [`Code::row`].
    fn record(&self, _: &Site) -> [f32; 12] {
        [0.0; 12]
    }

    #[inline(always)]
    fn bsdf<S: Simd>(record: Record<S>, at: ShadingPoint<S>) -> impl Bsdf<S> {
        let [place] = record.read();
        Written { shaders: &record.records.shaders, place: place.to_integer(), wo: at.wo }
    }

    #[inline(always)]
    fn gains_light<S: Simd>(record: Record<S>) -> Option<Mask<S>> {
        let [_, gains] = record.read();
        Some(gains.gt(0.0))
    }
}

struct Written<'a, S: Simd> {
    /// One that could not be compiled is missing, and black.
    shaders: &'a [Option<Arc<Shader>>],
    place: Bits<S>,
    wo: Vector<S>,
}

/// The two arguments of a function, as its program takes them.
#[inline(always)]
pub fn arguments<S: Simd>(first: Vector<S>, second: Vector<S>) -> [Float<S>; 6] {
    [first.x, first.y, first.z, second.x, second.y, second.z]
}

/// Also keeps a density from passing for a delta's.
#[inline(always)]
fn sound<S: Simd>(value: Float<S>) -> Float<S> {
    value.only(value.gt(0.0) & value.is_finite())
}

impl<S: Simd> Written<'_, S> {
    /// What `run` gives in each lane, for that lane's own shader.
    #[inline(always)]
    fn by_shader(&self, run: impl Fn(&Shader) -> [Float<S>; 3]) -> Vector<S> {
        let simd = self.wo.simd();
        let (mut all, mut pending) = (Vector::splat(simd, 0.0), Mask::splat(simd, true));
        while let Some((place, group)) = self.place.next_group(&mut pending) {
            if let Some(Some(shader)) = self.shaders.get(place) {
                let [x, y, z] = run(shader);
                all = all.replace(group, Vector::new(x, y, z));
            }
        }
        all
    }

    #[inline(always)]
    fn brdf(&self, wi: Vector<S>) -> Rgb<S> {
        let f = self.by_shader(
            #[inline(always)]
            |shader| shader.brdf.run(&arguments(wi, self.wo)),
        );
        Rgb::new(sound(f.x), sound(f.y), sound(f.z))
    }
}

impl<S: Simd> Bsdf<S> for Written<'_, S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        (self.brdf(wi) * wi.z).only(wi.z.gt(0.0))
    }

    #[inline(always)]
    fn sample(&self, u: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        let drawn = self.by_shader(
            #[inline(always)]
            |shader| match &shader.sampler {
                Some([sample, _]) => sample.run(&arguments(self.wo, Vector::new(u[0], u[1], u[1]))),
                None => cosine_hemisphere(u).components(),
            },
        );
        let length_squared = drawn.length_squared();
        let is_above = drawn.z.gt(0.0) & length_squared.gt(1e-20) & length_squared.lt(1e20);
        let wi = self.wo.replace(is_above, drawn.normalized());
        let BsdfSample { weight, pdf, .. } = BsdfSample::of(self, wi);
        BsdfSample::reflected(wi, weight.only(is_above), pdf.only(is_above))
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let density = self.by_shader(
            #[inline(always)]
            |shader| match &shader.sampler {
                Some([_, pdf]) => pdf.run(&arguments(wi, self.wo)),
                None => [wi.z * FRAC_1_PI; 3],
            },
        );
        sound(density.x).only(wi.z.gt(0.0))
    }

    /// That of light from across the plane of reflection, where a highlight seldom is. A floor keeps a black base from
    /// swelling the denoiser's picture.
    #[inline(always)]
    fn color(&self, simd: S) -> Rgb<S> {
        let across = Vector::new(-self.wo.y, self.wo.x, Float::splat(simd, 0.0)) + glam::Vec3::new(0.3, 0.0, 0.7);
        (self.brdf(across.normalized()) * PI).max(0.02).min(1.0)
    }
}
