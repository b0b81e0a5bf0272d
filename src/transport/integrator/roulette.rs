//! Steps 3 and 7 of a bounce, Russian roulette and the bounce limit: the two ways in which a path is ended.

use super::Integrator;
use super::path::Path;
use crate::math::{Mask, Simd};
use crate::transport::geometry::Ray;
use crate::transport::sampling::Dimension;
use crate::transport::world::Trait;

/// Roulette spares paths whose throughput is above this, and lifts the survivors back to it.
const SPARED: f32 = 0.25;
/// Under the sea, rays cost more and find less, so a harsher roulette gives less noise for the time.
const SPARED_UNDER_THE_SEA: f32 = 1.0;
/// Past this many vertices even bright paths face roulette, or one in a closed white room, or trapped in
/// glass by total reflection, would never end.
const LONG_PATH: f32 = 256.0;
/// Dense smoke between white walls meets a wall so seldom that past this many, each wall must count for more.
const ENDLESS_PATH: f32 = 8192.0;

impl Integrator<'_> {
    /// A path survives with some probability and is divided by it, which changes no mean.
    #[inline(always)]
    pub(super) fn russian_roulette<S: Simd>(&self, path: &mut Path<S>) {
        let (brightness, vertices) = (path.throughput.largest(), path.vertices.to_float());
        if self.settings.bounces.is_some() && !self.settings.roulette {
            return path.active &= brightness.gt(0.0);
        }
        let mut endless = path.active & vertices.gt(LONG_PATH);
        if endless.any() {
            // A walk in a dense medium is long but ends by itself, unless white walls or total reflection close it in.
            let (media, medium) = (&self.world.media, path.media.innermost());
            let on_surface = !path.ray.start_object.equals(Ray::<S>::NO_OBJECT);
            let on_wall = media.inside.words(path.ray.start_object).equals(0);
            endless &= medium.equals(0) | (on_surface & (on_wall | media.have(medium, Trait::Traps)));
        }
        let mut survival = brightness * (1.0 / SPARED);
        if self.world.sea.is_some() {
            survival = survival.replace(self.submerged(path.media), brightness * (1.0 / SPARED_UNDER_THE_SEA));
        }
        // A probability that approaches 1 ends every path without letting weights grow exponentially.
        survival = survival.min(1.0);
        if endless.any() {
            survival = survival.min(endless.select(vertices.gt(ENDLESS_PATH).select(0.99, 1.0 - 2.0 / vertices), 1.0));
        }
        if (path.active & !survival.ge(1.0)).any() {
            let [_, u] = self.sampler.pair(path.id, path.vertices, Dimension::Lobe);
            path.active &= u.lt(survival) & brightness.gt(0.0);
            path.throughput *= 1.0 / survival.max(1e-20);
        }
    }

    /// Ends the paths that have left the scene, and those whose next bounce would pass the limit.
    #[inline(always)]
    pub(super) fn apply_bounce_limit<S: Simd>(&self, path: &mut Path<S>) {
        path.vertices += 1;
        path.active &= path.vertex.on_surface | path.vertex.in_medium;
        if self.world.media.exist() {
            let on_boundary =
                path.active & path.vertex.on_surface & self.world.media.inside.words(path.vertex.object).gt(0);
            if on_boundary.any() {
                path.vertex.is_null = on_boundary & self.beyond_boundary(path).1.equals(1.0);
                path.null_crossings = path.null_crossings.replace(path.vertex.is_null, path.null_crossings + 1);
            }
        }
        if let Some(limit) = self.settings.bounces {
            path.active &= path.bounces().le(limit);
        }
    }
}

impl<S: Simd> Path<S> {
    /// Between surfaces that give back more than they get, light has no finite mean, and one path would whiten the whole
    /// picture. So such a mistake shows for the first bounces, and later ones on it are left to roulette.
    #[inline(always)]
    pub(super) fn curb_gain(&mut self, lanes: Mask<S>) {
        let most = self.vertices.le(2).select(10.0, 0.25 * SPARED);
        self.throughput *= lanes.select((most / self.throughput.largest()).min(1.0), 1.0);
    }
}
