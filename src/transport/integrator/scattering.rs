//! Step 2 of a bounce: sending the path on in the direction that the BSDF has chosen.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer, kept_to_its_side};
use crate::math::{Float, Mask, Simd};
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

    /// Starts the next ray, in the next medium, and remembers this vertex for the MIS weight of any light that it meets.
    #[inline(always)]
    pub(super) fn spawn_ray<S: Simd>(
        &self,
        path: &mut Path<S>,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
        sample: &BsdfSample<S>,
    ) {
        let no = Mask::splat(path.active.simd(), false);
        let (wi, mirrored) = match bsdf.place {
            Place::Medium => (sample.wi, no),
            Place::Surface if !self.world.has_smooth_meshes => (sample.wi, no),
            _ => kept_to_its_side(sample.wi, bsdf.normal, sample.transmitted),
        };
        let (receiver, arriving) = (bsdf.receiver(path), path.ray.direction);
        path.ray = path.vertex.spawn_ray(wi, sample.transmitted);
        path.head_start = Float::splat(no.simd(), 0.0);
        if let Place::Boundary { .. } = bsdf.place {
            // Next to an edge, rounding can put the point past the neighbouring face, and let a trapped ray out.
            path.ray.origin = arriving.mul_add(-path.vertex.margin.only(!sample.transmitted), path.ray.origin);
            path.head_start = path.ray.head_start(path.vertex.point, bsdf.normal);
        }
        self.update_history(path, bsdf, sample, mirrored);

        // A path that goes straight on, between equal indices, still has its last real scattering behind it.
        let scattered = match bsdf.place {
            Place::Boundary { eta, .. } | Place::Sea { eta, .. } => !eta.equals(1.0),
            _ => !no,
        };
        // No light sample has the mirrored directions, or reaches out of a medium that has no lamp of its own.
        let unsampled = if let Place::Medium = bsdf.place {
            !self.can_reach_lamps(path, path.history.behind_boundary)
        } else {
            mirrored
        };
        path.previous.bsdf_pdf = path.previous.bsdf_pdf.replace(scattered, unsampled.select(DELTA, sample.pdf));
        if !self.world.lights.lamps.is_empty() {
            path.previous.receiver = path.previous.receiver.replace(scattered, &receiver);
        }
        if let Place::Boundary { beyond, .. } | Place::Sea { beyond, .. } = bsdf.place {
            path.media = path.media.replace(sample.transmitted, beyond);
        }
    }

    #[inline(always)]
    fn update_history<S: Simd, B>(
        &self,
        path: &mut Path<S>,
        bsdf: &Scatterer<S, B>,
        sample: &BsdfSample<S>,
        mirrored: Mask<S>,
    ) {
        let (history, smooth) = (&mut path.history, sample.is_delta());
        // After a light sample, the sun beyond a smooth boundary is that sample's to count.
        let after_light_sample = !path.previous.bsdf_pdf.equals(DELTA);
        let (counted_earlier, still_behind) = match bsdf.place {
            Place::Medium => return history.sun_counted &= false,
            Place::Surface => (smooth & false, smooth & false),
            Place::Sea { .. } => (smooth & (history.sun_counted | after_light_sample), smooth & false),
            Place::Boundary { beyond, eta } => {
                let stays = !sample.transmitted | beyond.innermost().equals(path.media.innermost());
                let refracts = after_light_sample & !eta.equals(1.0);
                (smooth & (history.sun_counted | history.behind_boundary | refracts), smooth & stays)
            }
        };
        // A mirrored direction would find the sun only as a firefly.
        history.sun_counted = (counted_earlier | (mirrored & !smooth)) & self.settings.shortcuts;
        history.behind_boundary &= still_behind;
        history.indirect |= sample.pdf.lt(DIFFUSE_PDF);
    }
}
