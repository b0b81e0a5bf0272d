//! The three questions that every material answers.
//!
//! Directions are unit vectors that point away from the surface, in a frame whose normal is +Z, so
//! a direction's `z` is its cosθ. `wo` leads toward the camera and always has `z` > 0. Light arrives
//! from `wi`, which has `z` < 0 if it comes through the surface. Densities are per steradian.

use crate::math::{Float, Mask, Rgb, Simd, Vector};
use crate::transport::sampling::DELTA;

/// How a matte surface chooses its next direction. Both ways give the same mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HemisphereSampling {
    Cosine,
    Uniform,
}

/// The factors that a mesh's textures put on its material at one point.
#[derive(Clone, Copy)]
pub struct Texel<S: Simd> {
    pub color: Rgb<S>,
    pub metallic: Float<S>,
    pub roughness: Float<S>,
    pub specular: Float<S>,
    pub clearcoat: Float<S>,
    pub coat_roughness: Float<S>,
    pub sheen: Rgb<S>,
}

impl<S: Simd> Texel<S> {
    #[inline(always)]
    pub fn plain(simd: S) -> Self {
        let (white, one) = (Rgb::splat(simd, 1.0), Float::splat(simd, 1.0));
        Self {
            color: white,
            metallic: one,
            roughness: one,
            specular: one,
            clearcoat: one,
            coat_roughness: one,
            sheen: white,
        }
    }
}

/// Where a path has met a material.
#[derive(Clone, Copy)]
pub struct ShadingPoint<S: Simd> {
    pub wo: Vector<S>,
    /// From the camera, along the world's axes.
    pub point: Vector<S>,
    pub uv: [Float<S>; 2],
    pub texel: Texel<S>,
    /// At the boundary of a medium, the refractive index beyond it over that on this side.
    pub eta: Float<S>,
    pub hemisphere: HemisphereSampling,
}

impl<S: Simd> ShadingPoint<S> {
    /// For looking at a material outside any scene.
    pub fn facing(wo: Vector<S>, eta: f32) -> Self {
        let (point, hemisphere) = (Vector::splat(wo.simd(), 0.3), HemisphereSampling::Cosine);
        Self {
            wo,
            point,
            uv: [point.x; 2],
            texel: Texel::plain(wo.simd()),
            eta: Float::splat(wo.simd(), eta),
            hemisphere,
        }
    }
}

#[derive(Clone, Copy)]
pub struct BsdfSample<S: Simd> {
    pub wi: Vector<S>,
    /// f·|cosθ|/pdf, by which the path's throughput is multiplied.
    pub weight: Rgb<S>,
    /// [`DELTA`] for a mirror direction, and 0 where the sample has failed and weighs nothing.
    pub pdf: Float<S>,
    /// The path goes on through the surface.
    pub transmitted: Mask<S>,
}

/// The bidirectional scattering distribution function f at one point, for one `wo`.
pub trait Bsdf<S: Simd> {
    /// f(wo, wi)·|cosθi|. A delta lobe counts as 0, since no given direction is exactly its own.
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S>;

    /// Chooses a direction by `u`, and by `u_lobe` among several lobes. All are uniform in [0, 1).
    fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S>;

    /// The density with which [`Bsdf::sample`] chooses `wi`, without the delta lobes.
    fn pdf(&self, wi: Vector<S>) -> Float<S>;

    /// The colour that the surface seems to have, which guides the denoiser.
    #[inline(always)]
    fn color(&self, simd: S) -> Rgb<S> {
        Rgb::splat(simd, 1.0)
    }

    /// The GGX α of its glossy reflection, and the share of its light that this has. Light sampling
    /// then prefers the lamps in that lobe, which lowers the noise and changes no mean.
    #[inline(always)]
    fn gloss(&self) -> Option<[Float<S>; 2]> {
        None
    }

    /// Where every lobe is a delta, so that no light is worth sampling.
    #[inline(always)]
    fn is_delta(&self, simd: S) -> Mask<S> {
        Mask::splat(simd, false)
    }
}

impl<S: Simd> BsdfSample<S> {
    /// For a direction that was drawn with the density of `bsdf`.
    #[inline(always)]
    pub fn of(bsdf: &impl Bsdf<S>, wi: Vector<S>) -> Self {
        let pdf = bsdf.pdf(wi);
        Self { wi, weight: (bsdf.evaluate(wi) * (1.0 / pdf)).only(pdf.gt(1e-20)), pdf, transmitted: wi.z.lt(0.0) }
    }

    #[inline(always)]
    pub fn reflected(wi: Vector<S>, weight: Rgb<S>, pdf: Float<S>) -> Self {
        Self { wi, weight, pdf, transmitted: Mask::splat(wi.simd(), false) }
    }

    #[inline(always)]
    pub fn is_delta(&self) -> Mask<S> {
        self.pdf.equals(DELTA)
    }
}
