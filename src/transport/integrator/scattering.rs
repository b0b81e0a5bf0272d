//! Step 2 of a bounce: sending the path on in the direction that the BSDF has chosen.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer, kept_to_its_side};
use crate::math::{Float, Mask, Simd, Vector, outlined};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::sampling::{DELTA, Dimension};

/// A lobe counts as diffuse where its density is below this, per steradian.
const DIFFUSE_PDF: f32 = 2.0;

/// Each is uniform in [0, 1).
pub struct RandomNumbers<S: Simd> {
    pub direction: [Float<S>; 2],
    pub lobe: Float<S>,
}

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn random_numbers<S: Simd, B>(&self, path: &Path<S>, bsdf: &Scatterer<S, B>) -> RandomNumbers<S> {
        if let Place::Medium = bsdf.place {
            let [u, v, lobe, _] = self.sampler.independent(path.id, path.vertices, Dimension::Direction);
            return RandomNumbers { direction: [u, v], lobe };
        }
        let [lobe, _] = self.sampler.pair(path.id, path.vertices, Dimension::Lobe);
        RandomNumbers { direction: self.sampler.direction(path.id, path.vertices), lobe }
    }

    #[inline(always)]
    pub(super) fn sample_bsdf<S: Simd>(
        &self,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
        u: RandomNumbers<S>,
        path: &Path<S>,
    ) -> BsdfSample<S> {
        let aureole = if let Place::Surface | Place::Medium = bsdf.place { self.aureole(path) } else { None };
        let Some(aureole) = aureole else { return bsdf.sample(u.direction, u.lobe) };
        let lobe = match bsdf.place {
            Place::Medium => u.lobe,
            // Drawn again here, so that a matte surface in clear air need not draw it at all.
            _ => outlined!(path.active.simd(), self.sampler.pair(path.id, path.vertices, Dimension::Lobe)[0]),
        };
        aureole.mixed_with(bsdf, u.direction, lobe)
    }

    /// Starts the next ray, in the next medium, and remembers this vertex for the MIS weight of any light that it meets.
    #[inline(always)]
    pub(super) fn spawn_ray<S: Simd>(
        &self,
        path: &mut Path<S>,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
        sample: &BsdfSample<S>,
    ) {
        let wi = match bsdf.place {
            Place::Medium => sample.wi,
            Place::Surface if !self.world.has_smooth_meshes => sample.wi,
            _ => kept_to_its_side(sample.wi, bsdf.normal, sample.transmitted),
        };
        if let Some(probe) = self.probe {
            probe.note_scattering(self, path, bsdf.place, bsdf.frame.z, BsdfSample { wi, ..*sample });
        }
        self.remember(path, bsdf, sample);
        if let Place::Boundary { beyond, .. } | Place::Sea { beyond, .. } = bsdf.place {
            path.media = path.media.replace(sample.transmitted, beyond);
        }
        path.leave_vertex(wi, sample.transmitted, matches!(bsdf.place, Place::Boundary { .. }));
    }

    #[inline(always)]
    fn remember<S: Simd>(&self, path: &mut Path<S>, bsdf: &Scatterer<S, impl Bsdf<S>>, sample: &BsdfSample<S>) {
        let (smooth, receiver, history) = (sample.is_delta(), bsdf.receiver(path), &mut path.history);
        let (turned, stays) = match bsdf.place {
            // A path that goes straight on, between equal indices, is as it was.
            Place::Boundary { beyond, eta } | Place::Sea { beyond, eta } => {
                (smooth & !eta.equals(1.0), !sample.transmitted | beyond.innermost().equals(path.media.innermost()))
            }
            Place::Surface | Place::Medium => (smooth, path.active),
        };
        // Dense wax gathers no photons, so what reflects in it is left to BSDF sampling.
        let earlier_pdf = path.previous.bsdf_pdf.replace(turned & history.diffused, DELTA);
        path.previous.bsdf_pdf = smooth.select(earlier_pdf, sample.pdf);
        if !self.world.lights.lamps.is_empty() {
            // A blend in place becomes masked stores, which are very slow on AMD's processors before Zen 4.
            let all_rough = !(smooth & path.active).any();
            path.previous.receiver =
                if all_rough { receiver } else { path.previous.receiver.replace(!smooth, &receiver) };
        }
        history.caustic = turned | (smooth & history.caustic);
        if let Place::Medium = bsdf.place {
            history.indirect = path.active;
        } else {
            history.diffused &= smooth & stays;
            history.indirect |= sample.pdf.lt(DIFFUSE_PDF);
        }
    }
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    pub(super) fn leave_vertex(&mut self, wi: Vector<S>, transmitted: Mask<S>, on_boundary: bool) {
        let arriving = self.ray.direction;
        (self.ray, self.head_start) = (self.vertex.spawn_ray(wi, transmitted), Float::splat(wi.simd(), 0.0));
        if on_boundary {
            // Next to an edge, rounding can put the point past the neighbouring face, and let a trapped ray out.
            self.ray.origin = arriving.mul_add(-self.vertex.margin.only(!transmitted), self.ray.origin);
            self.head_start = self.ray.head_start(self.vertex.point, self.vertex.normal);
        }
    }
}
