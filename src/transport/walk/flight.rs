//! From one event to the next: roulette, the nearest surface, the medium on the way, the sky.

use super::path::{Arrival, FROM_INSIDE, Path, SEES_SUN};
use super::{Plane, Walk};
use crate::math::{Bits, Compaction, Float, Mask, Rgb, Simd, outlined};
use crate::transport::geometry::{FAR, Geometry, Ray};
use crate::transport::medium::fog::FogMethod;
use crate::transport::medium::homogeneous::{choose_channel, flight_weight, free_path, linear_falloff, transmittance};

/// Roulette spares paths brighter than this, and lifts the survivors back to it.
const SPARED: f32 = 0.25;
/// There rays cost more and find less, and this gives the least noise for the time.
const SPARED_UNDER_THE_SEA: f32 = 1.0;
/// Past this many events even bright paths face roulette, or one in a closed white room, or trapped in
/// glass by total reflection, would never end.
const LONG_PATH: f32 = 256.0;

/// The coefficients of the medium that each lane is in.
pub(super) struct Surroundings<S: Simd> {
    pub sigma_a: Rgb<S>,
    pub sigma_s: Rgb<S>,
    linear: Mask<S>,
    scatters: bool,
    coloured: bool,
}

impl<S: Simd> Surroundings<S> {
    #[inline(always)]
    pub fn transmittance(&self, sigma: Rgb<S>, distance: Float<S>) -> Rgb<S> {
        let left = transmittance(sigma, distance);
        if self.linear.any() { left.replace(self.linear, linear_falloff(sigma, distance)) } else { left }
    }
}

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    /// Moves the paths in `lanes` to their next event and queues them there, or ends them.
    /// What they first meet is written to the guides of the pack at `guided`.
    #[inline(always)]
    pub(super) fn fly(&mut self, path: &Path<S>, lanes: Mask<S>, geometry: &Geometry, guided: Option<usize>) {
        match PLAIN {
            true => self.fly_in(*path, lanes, geometry, guided),
            false => outlined!(self.simd, self.fly_in(*path, lanes, geometry, guided)),
        }
    }

    #[inline(always)]
    fn fly_in(&mut self, mut path: Path<S>, lanes: Mask<S>, geometry: &Geometry, guided: Option<usize>) {
        let (alive, gathered) = (self.roulette(&mut path, lanes), path.radiance);
        let around = if PLAIN { None } else { self.surroundings(path.media.innermost(), alive) };
        let reach = if PLAIN { Float::splat(self.simd, FAR) } else { self.free_path(&path, around.as_ref()) };
        let hit = geometry.nearest(&path.ray, reach.only(alive));
        let scattered = alive & !hit.found & reach.lt(FAR);
        if let Some(slot) = guided {
            self.record_guides(&path.ray, (!scattered.any()).then_some(&hit), slot);
        }

        if let Some(around) = &around {
            if around.coloured {
                let coloured = around.sigma_s.largest().gt(around.sigma_s.smallest());
                let weight = flight_weight(around.sigma_s, path.throughput, hit.distance, scattered);
                path.throughput = path.throughput.replace(coloured, path.throughput * weight);
            }
            path.throughput *= around.transmittance(around.sigma_a, hit.distance);
        }
        if !PLAIN {
            self.cross_fog(&mut path, hit.distance, alive, scattered);
        }
        self.gather_sky(&mut path, alive & !hit.found & !scattered);
        if let (false, Some(probe)) = (PLAIN, self.probe) {
            probe.flights(&{ path }, gathered, &{ hit }, [lanes, alive, scattered]);
        }

        let limit = self.settings.bounces.unwrap_or(u32::MAX);
        let continuing = (hit.found | scattered) & path.events.lt(limit);
        self.report(&path, lanes, continuing);

        path.ray.origin = path.ray.at(hit.distance);
        path.events += 1;
        path.flags = (path.flags & !FROM_INSIDE).replace(hit.from_inside, path.flags | FROM_INSIDE);
        let arrival = Arrival {
            path,
            object: hit.object,
            normal: hit.normal,
            shading_normal: hit.shading_normal,
            coordinates: hit.coordinates,
            margin: hit.margin(path.ray.origin).only(hit.found),
        };
        if PLAIN {
            return self.enqueue(&arrival, 0, continuing, true);
        }
        let mut stage = Bits::splat(self.simd, 0);
        if hit.found.any() {
            stage = self.world.objects.stage.words(hit.object);
        }
        if scattered.any() {
            stage = stage.replace(scattered, self.world.media.scatter_stage.words(path.media.innermost()));
        }
        let mut pending = continuing;
        while let Some((stage, group)) = stage.next_group(&mut pending) {
            self.enqueue(&arrival, stage, group, false);
        }
    }

    #[inline(always)]
    fn fog_is(&self, method: FogMethod) -> bool {
        self.world.fog.as_ref().is_some_and(|fog| self.settings.fog.unwrap_or(fog.method) == method)
    }

    /// How far each path flies if it meets no surface.
    #[inline(always)]
    fn free_path(&self, path: &Path<S>, around: Option<&Surroundings<S>>) -> Float<S> {
        let mut reach = Float::splat(self.simd, FAR);
        let around = around.filter(|around| around.scatters);
        let fog = self.world.fog.as_ref().filter(|_| self.fog_is(FogMethod::Traced));
        if around.is_some() || fog.is_some() {
            let [for_distance, for_channel, ..] = self.sampler.flight(self.sample_id(path.slot), path.events);
            if let Some(around) = around {
                reach = free_path(choose_channel(around.sigma_s, path.throughput, for_channel), for_distance);
            }
            if let Some(fog) = fog {
                reach = reach.replace(path.media.innermost().equals(0), fog.free_path(&path.ray, for_distance));
            }
        }
        reach
    }

    #[inline(always)]
    fn cross_fog(&self, path: &mut Path<S>, distance: Float<S>, lanes: Mask<S>, scattered: Mask<S>) {
        let (Some(fog), Some(airlight)) = (&self.world.fog, &self.world.airlight) else { return };
        let in_air = lanes & path.media.innermost().equals(0);
        if self.fog_is(FogMethod::ClosedForm) && in_air.any() {
            let depth = fog.optical_depth(&path.ray, distance).only(in_air);
            path.radiance += (path.throughput * airlight.along(&path.ray, depth)).only(in_air);
            path.throughput *= (-depth).exp();
        }
        if fog.airlight_only {
            path.throughput = path.throughput.only(path.events.gt(0) | (in_air & scattered));
        }
    }

    /// Ends dim paths by chance and brightens the rest to match, which changes no mean.
    #[inline(always)]
    fn roulette(&self, path: &mut Path<S>, lanes: Mask<S>) -> Mask<S> {
        let brightness = path.throughput.largest();
        if self.settings.bounces.is_some() && !self.settings.roulette {
            return lanes & brightness.gt(0.0);
        }
        let events = path.events.to_float();
        // Odds that approach 1 end every path without letting weights grow exponentially.
        let mut endless = events.gt(LONG_PATH);
        if !PLAIN && (lanes & endless).any() {
            let (medium, reflected) = (path.media.innermost(), !path.ray.leaves.equals(Ray::<S>::NO_OBJECT));
            endless &= medium.equals(0) | (reflected & self.world.media.traps.words(medium).equals(1));
        }
        let share = match PLAIN {
            true => brightness * (1.0 / SPARED),
            false => brightness * self.submerged(path.media).select(1.0 / SPARED_UNDER_THE_SEA, 1.0 / SPARED),
        };
        if !(lanes & (share.lt(1.0) | endless)).any() {
            return lanes;
        }
        let odds = share.min(endless.select(1.0 - 2.0 / events, 1.0));
        let [.., random] = self.sampler.flight(self.sample_id(path.slot), path.events);
        path.throughput *= 1.0 / odds.max(1e-20);
        lanes & random.lt(odds)
    }

    /// Nothing if all of `lanes` are in air.
    #[inline(always)]
    pub(super) fn surroundings(&self, medium: Bits<S>, lanes: Mask<S>) -> Option<Surroundings<S>> {
        let mut pending = lanes & medium.gt(0);
        if !pending.any() {
            return None;
        }
        let zero = Rgb::splat(self.simd, 0.0);
        let mut around =
            Surroundings { sigma_a: zero, sigma_s: zero, linear: pending & false, scatters: false, coloured: false };
        while let Some((number, group)) = medium.next_group(&mut pending) {
            let medium = &self.world.media.all[number];
            around.sigma_a = around.sigma_a.replace(group, medium.sigma_a);
            around.sigma_s = around.sigma_s.replace(group, medium.sigma_s);
            around.linear |= group & medium.linear;
            around.scatters |= medium.scatters();
            around.coloured |= medium.sigma_s.min_element() < medium.sigma_s.max_element();
        }
        Some(around)
    }

    #[inline(always)]
    fn gather_sky(&self, path: &mut Path<S>, escaped: Mask<S>) {
        if !PLAIN && !escaped.any() {
            return;
        }
        let mut light = self.world.lights.sky.radiance(path.ray.direction, escaped);
        if let Some(sun) = &self.world.lights.sun
            && sun.has_disc()
        {
            light += sun.radiance(path.ray.direction).only(path.flags.has(SEES_SUN));
        }
        path.radiance += (path.throughput * light).only(escaped);
    }

    #[inline(always)]
    fn report(&mut self, path: &Path<S>, lanes: Mask<S>, continuing: Mask<S>) {
        let work = &mut *self.work;
        work.finished.post(path.slot, path.radiance, lanes & !continuing, &mut work.samples, Plane::Radiance);
        if self.batch.direct {
            // All that a path has gathered before its second event is direct light.
            work.direct.post(path.slot, path.radiance, lanes & path.events.le(1), &mut work.samples, Plane::Direct);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, arrival: &Arrival<S>, stage: usize, lanes: Mask<S>, plain: bool) {
        let (queue, lanes) = (&mut self.work.queues[stage], Compaction::keeping(lanes));
        if queue.len() == 0 && lanes.count() > 0 {
            self.work.waiting.push(stage);
        }
        queue.push(arrival, lanes, plain);
        self.queued += lanes.count();
    }
}
