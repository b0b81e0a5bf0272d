//! Caustics: light that reaches a vertex by way of mirrors and smooth boundaries.
//!
//! A shadow ray brings it through flat faces (`bent_shadow.rs`) and through the sea (`under_sea.rs`).
//! All other ways are followed from the light, by photons, which a vertex then gathers. Each way has
//! just one of the three. BSDF sampling can find the same light, and MIS weighs it against them.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::bsdf::Bsdf;
use crate::transport::light::SceneLight;
use crate::transport::photon_map::{Gathered, Query};
use crate::transport::sampling::Dimension;

/// A photon is noisier than a shadow ray, so it counts as a light sample of this share of the density.
const TRUST: f32 = 0.25;

impl Integrator<'_> {
    /// The density that stands for a caustic in the MIS weights. The true one is unknown, but any on which
    /// both sides agree gives weights that sum to 1. `light_pdf` is read only for a light that is far away.
    #[inline(always)]
    pub(super) fn caustic_pdf<S: Simd>(
        &self,
        light: SceneLight,
        light_pdf: Float<S>,
        lamp: Bits<S>,
        receiver: Vector<S>,
    ) -> Float<S> {
        let SceneLight::Lamps(lamps) = light else { return TRUST * light_pdf };
        let (centre, area) = lamps.outline(lamp);
        TRUST / self.photons.overspill * (centre - receiver).length_squared().max(1e-20) / area
    }

    /// Adds Σ f·Φ·kernel over the photons near the vertex.
    #[inline(always)]
    pub(super) fn add_caustics<S: Simd>(&self, path: &mut Path<S>, bsdf: &Scatterer<S, impl Bsdf<S>>) {
        let (simd, in_medium) = (path.active.simd(), matches!(bsdf.place, Place::Medium));
        if !self.photons.has_any(in_medium) {
            return;
        }
        let mut found = None;
        self.gather(path, path.active & !bsdf.local.is_delta(simd), in_medium, &mut found);
        let Some(found) = &found else { return };
        // Each channel has chosen one photon to stand for all, and mostly they have chosen the same.
        for channel in 0..if found.channels_differ { 3 } else { 1 } {
            let (mut sample, mut channels) = (found.sample(channel, simd), glam::Vec3::ONE);
            if found.channels_differ {
                channels = glam::Vec3::AXES[channel];
            }
            let (f_cos, bsdf_pdf) = (bsdf.evaluate(sample.wi), bsdf.pdf(sample.wi));
            // The photons' density on a surface holds the cosine already.
            let scale = if in_medium { path.vertex.share } else { 1.0 / sample.wi.dot(bsdf.frame.z).abs().max(1e-6) };
            let weight = self.strategy.light_weight(sample.pdf, bsdf_pdf) * scale;
            let light: Rgb<S> =
                (path.throughput * f_cos * sample.radiance_over_pdf * channels * weight).only(sample.valid);
            (path.radiance, path.detoured) = (path.radiance + light, path.detoured + light);
            if let Some(probe) = self.probe {
                sample.valid &= light.is_positive();
                probe.note_photons(self, path, (found, channel), &{ sample }, (f_cos, bsdf_pdf), light);
            }
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, path: &Path<S>, lanes: Mask<S>, in_medium: bool, found: &mut Option<Gathered>) {
        if !lanes.any() {
            return;
        }
        outlined!(lanes.simd(), {
            let (vertex, medium) = (&path.vertex, path.media.innermost());
            let [_, _, u, _] = self.sampler.independent(path.id, path.vertices, Dimension::Detour);
            let most_events = Bits::splat(lanes.simd(), self.settings.bounces.unwrap_or(u32::MAX)) - path.bounces();
            let mut query = Query { point: vertex.point, most_events, u, gain: Float::splat(lanes.simd(), 1.0) };
            if !in_medium {
                let outward = vertex.normal.replace(vertex.from_inside, -vertex.normal);
                return self.photons.on_surface(&query, outward, lanes, path.history.indirect, found);
            }
            if let Some(stride) = self.stride(path) {
                query.gain = stride.length();
            }
            self.photons.in_medium(&query, medium, self.world.media.grain.floats(medium), lanes, found)
        })
    }
}
