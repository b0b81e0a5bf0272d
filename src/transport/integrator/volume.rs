//! The medium on a ray's way: how far it lets the ray go (step 4), and what it absorbs (step 5).

use super::Integrator;
use super::path::Path;
use crate::math::{Bits, Float, Simd, outlined};
use crate::transport::geometry::FAR;
use crate::transport::medium::Stride;
use crate::transport::medium::fog::{Fog, FogMethod};
use crate::transport::medium::homogeneous::{choose_channel, free_path, free_path_weight};
use crate::transport::sampling::Dimension;
use crate::transport::world::Coefficients;

impl Integrator<'_> {
    /// The distance at which each path scatters, unless a surface comes first. [`FAR`] in clear media.
    #[inline(always)]
    pub(super) fn sample_free_path<S: Simd>(&self, path: &Path<S>) -> Float<S> {
        let (media, medium) = (&self.world.media, path.media.innermost());
        let (far, fog) = (Float::splat(medium.simd(), FAR), self.fog_by(FogMethod::Traced));
        let in_medium = media.any_scatters && (path.active & medium.gt(0)).any();
        if !in_medium && fog.is_none() {
            return far;
        }
        outlined!(medium.simd(), {
            let [u_distance, u_channel, ..] = self.sampler.independent(path.id, path.vertices, Dimension::FreePath);
            let mut distance = far;
            if in_medium {
                let sigma_s =
                    choose_channel(self.coefficients(medium, self.stride(path)).sigma_s, path.throughput, u_channel);
                distance = (free_path(sigma_s, u_distance) - path.head_start).max(1e-20);
            }
            if let Some(fog) = fog {
                distance = distance.replace(medium.equals(0), fog.free_path(&path.ray, u_distance));
            }
            distance
        })
    }

    /// Weighs the path by what the medium absorbs on the way to the vertex, and adds closed-form fog's own light.
    #[inline(always)]
    pub(super) fn cross_medium<S: Simd>(&self, path: &mut Path<S>) {
        if !self.world.media.exist() && self.world.fog.is_none() && self.probe.is_none() {
            return;
        }
        outlined!(path.active.simd(), {
            path.vertex.share = self.sample_lights_along_ray(path, path.vertex.distance, false);
            let (before, medium, distance) =
                (path.radiance, path.media.innermost(), path.vertex.distance + path.head_start);
            if (path.active & medium.gt(0)).any() {
                let medium = self.coefficients(medium, self.stride(path));
                // Where σs is grey, its transmittance and the free path's density cancel.
                let coloured = path.active & medium.sigma_s.largest().gt(medium.sigma_s.smallest());
                if coloured.any() {
                    let weight = free_path_weight(medium.sigma_s, path.throughput, distance, path.vertex.in_medium);
                    path.throughput = path.throughput.replace(coloured, path.throughput * weight);
                }
                path.throughput *= medium.transmittance(medium.sigma_a, distance);
            }
            path.walk = path.walk.only(path.vertex.in_medium);
            self.cross_fog(path);
            if let Some(probe) = self.probe {
                probe.note_rays(path, path.radiance - before);
            }
        })
    }

    #[inline(always)]
    fn cross_fog<S: Simd>(&self, path: &mut Path<S>) {
        let (Some(fog), Some(airlight)) = (&self.world.fog, &self.world.airlight) else { return };
        let in_air = path.active & path.media.innermost().equals(0);
        if self.fog_by(FogMethod::ClosedForm).is_some() && in_air.any() {
            let optical_depth = fog.optical_depth(&path.ray, path.vertex.distance).only(in_air);
            path.radiance += (path.throughput * airlight.along(&path.ray, optical_depth)).only(in_air);
            path.throughput *= (-optical_depth).exp();
        }
        if fog.airlight_only {
            path.throughput = path.throughput.only(path.vertices.gt(0) | (in_air & path.vertex.in_medium));
        }
    }

    /// Nothing while every walk in the pack is exact.
    #[inline(always)]
    pub(super) fn stride<S: Simd>(&self, path: &Path<S>) -> Option<Stride<S>> {
        if self.world.reference || !(path.active & path.walk.gt(Stride::<S>::EXACT)).any() {
            return None;
        }
        Some(Stride::after(path.walk, self.world.media.g.floats(path.media.innermost())))
    }

    #[inline(always)]
    pub(super) fn coefficients<S: Simd>(&self, medium: Bits<S>, stride: Option<Stride<S>>) -> Coefficients<S> {
        let coefficients = self.world.media.coefficients(medium);
        if let Some(stride) = stride { coefficients.with(stride) } else { coefficients }
    }

    /// The fog, if it is drawn by `method`.
    #[inline(always)]
    pub fn fog_by(&self, method: FogMethod) -> Option<&Fog> {
        let overruled = self.settings.fog.or(self.world.reference.then_some(FogMethod::Traced));
        self.world.fog.as_ref().filter(|fog| overruled.unwrap_or(fog.method) == method)
    }
}
