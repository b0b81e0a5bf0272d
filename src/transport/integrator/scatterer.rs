//! A BSDF or a phase function, set up at a vertex and asked in the world's directions.
//!
//! It is pbrt's `BSDF`, where a material's own [`Bsdf`] is the `BxDF`.

use super::path::Path;
use crate::math::{Float, Frame, Mask, Rgb, Simd, Vector};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::light::{Highlight, Receiver};
use crate::transport::material::fresnel;
use crate::transport::medium::Nesting;

#[derive(Clone, Copy)]
pub enum Place<S: Simd> {
    Surface,
    /// Between two media. `eta` is the index beyond it over that on this side.
    Boundary {
        beyond: Nesting<S>,
        eta: Float<S>,
    },
    /// A boundary too, but one whose true normals are the waves', not those of its coarse mesh.
    Sea {
        beyond: Nesting<S>,
        eta: Float<S>,
    },
    Medium,
}

pub struct Scatterer<S: Simd, B> {
    pub local: B,
    /// Its +Z is the shading normal, or in a medium the way that the path was going.
    pub frame: Frame<S>,
    /// The geometric normal.
    pub normal: Vector<S>,
    pub place: Place<S>,
    /// Light can come from behind the shading normal too.
    pub two_sided: bool,
    /// As the vertex has it.
    pub bulge: Option<[Float<S>; 2]>,
}

impl<S: Simd, B: Bsdf<S>> Scatterer<S, B> {
    /// The path's vertex, as the lights see it.
    #[inline(always)]
    pub fn receiver(&self, path: &Path<S>) -> Receiver<S> {
        /// The rest of the samples go by the cosine alone, in case the highlight misleads.
        const TRUST: f32 = 0.9;
        let simd = path.active.simd();
        let highlight = match self.local.gloss() {
            // A facet that tilts by α turns the reflection by 2α.
            Some([alpha, share]) => Highlight {
                direction: fresnel::reflect(path.ray.direction, self.frame.z),
                width: 2.0 * alpha,
                share: TRUST * share,
            },
            None => Highlight::none(simd),
        };
        let normal = if self.two_sided { Vector::splat(simd, 0.0) } else { self.frame.z };
        Receiver { point: path.vertex.point, normal, highlight }
    }

    /// f·|cosθ| for light from `wi`.
    #[inline(always)]
    pub fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let local = self.frame.to_local(wi);
        match self.place {
            Place::Medium => self.local.evaluate(local),
            // Light that the two normals put on different sides would leak through the surface, unless it
            // is the smooth surface that stands out into that light.
            _ => self.local.evaluate(local).only((local.z * wi.dot(self.normal)).gt(0.0) | self.lift(wi).gt(0.0)),
        }
    }

    /// How far off its flat triangle a shadow ray toward `wi` starts, so that a smooth mesh's shadow has a
    /// smooth edge (Hanika 2021). Only grazing light needs it, and steep light keeps its contact shadows.
    #[inline(always)]
    pub fn lift(&self, wi: Vector<S>) -> Float<S> {
        let Some([in_front, behind]) = self.bulge else { return Float::splat(wi.simd(), 0.0) };
        let cos = wi.dot(self.frame.z);
        cos.gt(0.0).select(in_front, behind) * (1.0 - cos.abs().smoothstep(0.2, 0.4))
    }

    #[inline(always)]
    pub fn pdf(&self, wi: Vector<S>) -> Float<S> {
        self.local.pdf(self.frame.to_local(wi))
    }

    #[inline(always)]
    pub fn sample(&self, u: [Float<S>; 2], u_lobe: Float<S>) -> BsdfSample<S> {
        let sample = self.local.sample(u, u_lobe);
        BsdfSample { wi: self.frame.to_world(sample.wi).renormalized(), ..sample }
    }
}

/// A shading normal can send a ray to the wrong side of the true one. Mirroring it back keeps its
/// energy.
#[inline(always)]
pub fn kept_to_its_side<S: Simd>(wi: Vector<S>, normal: Vector<S>, transmitted: Mask<S>) -> Vector<S> {
    let rise = wi.dot(normal);
    normal.mul_add(-2.0 * transmitted.select(rise.max(0.0), rise.min(0.0)), wi)
}

/// A phase function in the place of a BSDF.
#[inline(always)]
pub fn in_volume<S: Simd, B>(phase: B, frame: Frame<S>) -> Scatterer<S, B> {
    Scatterer { local: phase, frame, normal: frame.z, place: Place::Medium, two_sided: true, bulge: None }
}
