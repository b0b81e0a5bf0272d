//! Step 1 of a bounce, next-event estimation: choosing a direction toward a light, and adding what comes from it.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use crate::math::{Float, Mask, Rgb, Simd, outlined};
use crate::transport::bsdf::Bsdf;
use crate::transport::light::{Light, LightSample, Receiver, SceneLight};
use crate::transport::sampling::Dimension;
use crate::transport::world::Trait;

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn sample_light<S: Simd>(
        &self,
        light: SceneLight,
        path: &Path<S>,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
    ) -> LightSample<S> {
        let simd = path.active.simd();
        let mut lanes = path.active & !bsdf.local.is_delta(simd);
        if self.world.media.exist() {
            lanes &= self.can_reach(light, path, bsdf.place);
        }
        if !lanes.any() {
            return LightSample::none(simd);
        }
        let mut sample = self.sample_straight(light, &bsdf.receiver(path), path, lanes);
        let may_bend = match light {
            SceneLight::Sun(_) | SceneLight::Sky(_) => self.world.media.panes.is_some() || self.world.sea.is_some(),
            SceneLight::Beam(_) => self.world.media.beam_meets_pane,
            SceneLight::Lamps(_) => false,
        };
        if may_bend {
            sample = self.bent(light, sample, path, lanes, matches!(bsdf.place, Place::Sea { .. }));
        }
        if let (Place::Medium, SceneLight::Beam(_) | SceneLight::Lamps(_)) = (bsdf.place, light) {
            sample.radiance_over_pdf *= path.vertex.share;
        }
        sample
    }

    /// Where `light` is worth sampling. Dense wax meets the lights outside it by its exit lobe instead.
    #[inline(always)]
    fn can_reach<S: Simd>(&self, light: SceneLight, path: &Path<S>, place: Place<S>) -> Mask<S> {
        let (media, medium, diffused) = (&self.world.media, path.media.innermost(), path.history.diffused);
        let walled = {
            #[inline(always)]
            || diffused | media.have(medium, Trait::Walled)
        };
        match (place, light) {
            (Place::Medium, SceneLight::Beam(_)) => !media.have(medium, Trait::DiffusesBeam),
            (Place::Medium, SceneLight::Lamps(_)) => !walled() | media.have(medium, Trait::HoldsLamp),
            (Place::Medium, _) => !walled(),
            (Place::Boundary { .. }, SceneLight::Beam(_)) => !diffused | media.have(medium, Trait::DiffusesBeam),
            _ => path.active,
        }
    }

    /// `sample`, with the true way to the light where that leads through flat glass or the sea.
    #[inline(always)]
    fn bent<S: Simd>(
        &self,
        light: SceneLight,
        mut sample: LightSample<S>,
        path: &Path<S>,
        lanes: Mask<S>,
        on_sea: bool,
    ) -> LightSample<S> {
        outlined!(lanes.simd(), {
            let under_sea = self.looks_through_sea(light, path.media) & lanes & !on_sea;
            let candidates = if let SceneLight::Beam(_) = light { lanes } else { sample.valid };
            self.sample_through_panes(light, &mut sample, path, candidates & !under_sea);
            self.sample_through_sea(&mut sample, path, under_sea & candidates);
            sample.pdf =
                sample.pdf.replace(sample.traced, self.caustic_pdf(light, sample.pdf, sample.lamp, path.vertex.point));
            sample
        })
    }

    #[inline(always)]
    pub(super) fn sample_straight<S: Simd>(
        &self,
        light: SceneLight,
        at: &Receiver<S>,
        path: &Path<S>,
        lanes: Mask<S>,
    ) -> LightSample<S> {
        let u = {
            #[inline(always)]
            |dimension| self.sampler.pair(path.id, path.vertices, dimension)
        };
        match light {
            SceneLight::Sun(sun) if !sun.has_disc() => sun.sample(at, [at.point.x; 2], lanes),
            SceneLight::Sun(sun) => sun.sample(at, u(Dimension::Sun), lanes),
            SceneLight::Beam(beam) => beam.sample(at, [at.point.x; 2], lanes),
            SceneLight::Sky(sky) => outlined!(lanes.simd(), sky.sample(at, u(Dimension::Sky), lanes)),
            SceneLight::Lamps(lamps) => outlined!(lanes.simd(), lamps.sample(at, u(Dimension::Lamps), lanes)),
        }
    }

    /// `direct` is f·|cosθ| × transmittance × radiance ÷ pdf × MIS weight.
    #[inline(always)]
    pub(super) fn add_light<S: Simd>(
        &self,
        direct: Rgb<S>,
        light: SceneLight,
        sample: &LightSample<S>,
        (f_cos, bsdf_pdf): (Rgb<S>, Float<S>),
        path: &mut Path<S>,
    ) {
        let contribution = (path.throughput * direct).only(sample.valid);
        path.radiance += contribution;
        if sample.traced.any() {
            path.detoured += contribution.only(sample.traced);
        }
        if let Some(probe) = self.probe {
            probe.note_shadow_rays(self, path, light, &{ *sample }, (f_cos, bsdf_pdf), contribution);
        }
    }
}
