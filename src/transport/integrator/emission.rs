//! Step 6 of a bounce: the light that a ray meets by itself, on a lamp or in the sky.

use super::Integrator;
use super::path::{Path, Vertex};
use crate::math::{Bits, Float, Mask, Simd, outlined};
use crate::transport::light::{Light, LightHit, SceneLight};
use crate::transport::sampling::DELTA;
use crate::transport::world::Objects;

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn add_emission<S: Simd>(&self, path: &mut Path<S>) {
        let (simd, lights) = (path.active.simd(), &self.world.lights);
        outlined!(simd, {
            let (escaped, no_lamp) =
                (path.active & !path.vertex.on_surface & !path.vertex.in_medium, Bits::splat(simd, 0));
            if escaped.any() {
                self.add_emitted(&lights.sky, SceneLight::Sky(&lights.sky), path, escaped, no_lamp);
                if let Some(sun) = lights.sun.as_ref().filter(|sun| sun.has_disc()) {
                    self.add_emitted(sun, SceneLight::Sun(sun), path, escaped, no_lamp);
                }
            }
            if !lights.lamps.is_empty() {
                let lamp = self.world.objects.lamp.words(path.vertex.object);
                let on_lamp = path.vertex.on_surface & !lamp.equals(Objects::NO_LAMP);
                if on_lamp.any() {
                    self.add_emitted(&lights.lamps, SceneLight::Lamps(&lights.lamps), path, on_lamp, lamp);
                }
            }
        })
    }

    /// Adds throughput × Le × the MIS weight against having sampled this light at the previous vertex.
    #[inline(always)]
    fn add_emitted<S: Simd>(
        &self,
        light: &impl Light,
        which: SceneLight,
        path: &mut Path<S>,
        lanes: Mask<S>,
        lamp: Bits<S>,
    ) {
        let (hit, bsdf_pdf) = (path.light_hit(lanes, lamp), path.previous.bsdf_pdf);
        let mut emitted = light.radiance(&hit);
        if matches!(which, SceneLight::Lamps(_)) && self.world.media.exist() {
            emitted *= 1.0 / self.world.media.eta_of(path.media).squared();
        }
        let (lanes, mut light_pdf) = (lanes & emitted.is_positive(), Float::splat(lanes.simd(), 0.0));
        let needs_mis = lanes & !bsdf_pdf.equals(DELTA) & which.is_sampled();
        if needs_mis.any() {
            let (receiver, caustic) = (&path.previous.receiver, needs_mis & path.history.caustic);
            let is_lamp = matches!(which, SceneLight::Lamps(_));
            let asked = needs_mis & !(caustic & is_lamp);
            if asked.any() {
                light_pdf = light.pdf(receiver, &LightHit { lanes: asked, ..hit }).only(asked);
            }
            if caustic.any() {
                light_pdf = light_pdf.replace(caustic, self.caustic_pdf(which, light_pdf, lamp, receiver.point));
            }
            emitted *= self.strategy.bsdf_weight(light_pdf, bsdf_pdf);
        }
        let contribution = (path.throughput * emitted).only(lanes);
        path.radiance += contribution;
        if let Some(probe) = self.probe {
            probe.note_emission(self, path, which, (lanes, lamp), light_pdf, contribution);
        }
    }
}

impl<S: Simd> Path<S> {
    #[inline(always)]
    pub(super) fn light_hit(&self, lanes: Mask<S>, lamp: Bits<S>) -> LightHit<'_, S> {
        let (wi, Vertex { point, normal, triangle, uv, from_inside, .. }) = (&self.ray.direction, &self.vertex);
        LightHit { lanes, wi, point, normal, lamp, triangle: *triangle, uv, from_inside: *from_inside }
    }
}
