//! Step 1 of a bounce, next-event estimation: choosing a direction toward a light, and adding what comes from it.

use super::Integrator;
use super::path::Path;
use super::scatterer::Scatterer;
use crate::math::{Float, Mask, Rgb, Simd, outlined};
use crate::transport::bsdf::Bsdf;
use crate::transport::light::{Light, LightSample, Receiver, SceneLight};
use crate::transport::sampling::Dimension;

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn sample_light<S: Simd>(
        &self,
        light: SceneLight,
        path: &Path<S>,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
    ) -> LightSample<S> {
        let simd = path.active.simd();
        let mut lanes = path.active & (!bsdf.local.is_delta(simd) | bsdf.stand_in);
        if self.world.media.exist() {
            lanes &= self.can_reach(light, path, bsdf.place, bsdf.stand_in);
        }
        if !lanes.any() {
            return LightSample::none(simd);
        }
        self.sample_light_from(light, &bsdf.receiver(path), path, lanes, bsdf.stand_in)
    }

    #[inline(always)]
    fn sample_light_from<S: Simd>(
        &self,
        light: SceneLight,
        at: &Receiver<S>,
        path: &Path<S>,
        lanes: Mask<S>,
        stand_in: Mask<S>,
    ) -> LightSample<S> {
        let u = {
            #[inline(always)]
            |dimension| self.sampler.pair(path.id, path.vertices, dimension)
        };
        let mut sample = match light {
            SceneLight::Sun(sun) if !sun.has_disc() => sun.sample(at, [at.point.x; 2], lanes),
            SceneLight::Sun(sun) => sun.sample(at, u(Dimension::Sun), lanes),
            SceneLight::Beam(beam) => beam.sample(at, [at.point.x; 2], lanes),
            SceneLight::Sky(sky) => outlined!(lanes.simd(), sky.sample(at, u(Dimension::Sky), lanes)),
            SceneLight::Lamps(lamps) => outlined!(lanes.simd(), lamps.sample(at, u(Dimension::Lamps), lanes)),
        };
        if self.world.media.exist() {
            self.adapt_to_shortcuts(light, &mut sample, path, stand_in);
        }
        sample
    }

    /// `direct` is f·|cosθ| × transmittance × radiance ÷ pdf × MIS weight.
    #[inline(always)]
    pub(super) fn add_light<S: Simd>(
        &self,
        direct: Rgb<S>,
        light: SceneLight,
        sample: &LightSample<S>,
        bsdf_pdf: Float<S>,
        path: &mut Path<S>,
    ) {
        let contribution = (path.throughput * direct).only(sample.valid);
        path.radiance += contribution;
        if let Some(probe) = self.probe {
            probe.note_shadow_rays(self, path, light, &{ *sample }, bsdf_pdf, contribution);
        }
    }
}
