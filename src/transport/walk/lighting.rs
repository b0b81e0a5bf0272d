//! Shadow rays: how much of the sun, or of a beam, reaches a point.
//!
//! Opaque objects stop a shadow ray. Media bend it and take their share, and if it still gets away
//! it counts as having found the light. So glass throws a tinted shadow of about the right total
//! brightness, with no focus and no fireflies. Under the sea it follows the refraction of the mean
//! surface. A medium that rests on something leaves the ray straight: the light that bending would
//! lose is trapped in it, and lands on its support. The biases are in docs/physics.md.

use super::Walk;
use super::path::{Arrival, INDIRECT, kept_to_its_side};
use crate::math::{Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Geometry, Ray};
use crate::transport::material::fresnel;
use crate::transport::medium::Nesting;
use crate::transport::sea::Sea;
use crate::transport::world::SEA;

const INDIRECT_BEAM_WIDTH: f32 = 6.0;

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    /// Adds the light of the sun and the beam. `response` is BSDF × cosθ toward a direction.
    #[inline(always)]
    pub(super) fn gather_lights(&self, at: &mut Arrival<S>, lanes: Mask<S>, response: impl Fn(Vector<S>) -> Rgb<S>) {
        self.gather_sun(at, at.path.media, lanes, &response);
        self.gather_beam(at, lanes, &response);
    }

    /// `media` are those that the shadow ray starts in.
    #[inline(always)]
    pub(super) fn gather_sun(
        &self,
        at: &mut Arrival<S>,
        media: Nesting<S>,
        lanes: Mask<S>,
        response: &impl Fn(Vector<S>) -> Rgb<S>,
    ) {
        let Some(sun) = self.world.lights.sun.as_ref().filter(|_| self.settings.shadow_rays) else { return };
        let to_sun = match sun.has_disc() {
            true => sun.sample(self.sampler.sun(self.sample_id(at.path.slot), at.path.events)),
            false => Vector::splat(self.simd, sun.direction),
        };
        let sea = if !PLAIN && (lanes & self.submerged(media)).any() { self.world.sea.as_ref() } else { None };
        let mut direction = to_sun;
        if let Some(sea) = sea {
            let (up, eta) = (Vector::splat(self.simd, glam::Vec3::Y), Float::splat(self.simd, sea.water.eta));
            direction = to_sun.replace(media.holds(SEA), -fresnel::refract(-to_sun, up, eta));
        }
        let response = at.path.throughput * response(direction);
        let lanes = lanes & response.largest().gt(0.0);
        let ray = at.departure(direction, direction.dot(at.normal).lt(0.0));
        let passed = match sea {
            None => self.passed(&ray, media, lanes.select(FAR, 0.0)),
            Some(sea) => outlined!(self.simd, self.passed_by_sea(sea, &ray, to_sun, media, lanes)),
        };
        self.add_light(at, &ray, lanes.select(FAR, 0.0), response * passed * sun.sample_weight());
    }

    #[inline(always)]
    pub(super) fn gather_beam(&self, at: &mut Arrival<S>, lanes: Mask<S>, response: &impl Fn(Vector<S>) -> Rgb<S>) {
        let Some(beam) = self.world.lights.beam.as_ref().filter(|_| !PLAIN) else { return };
        // The same power over a wider spot, where that spot only lights other things.
        let width = at.path.flags.has(INDIRECT).select(INDIRECT_BEAM_WIDTH, 1.0);
        let reach = beam.distance_to(at.path.ray.origin, width).only(lanes);
        if reach.gt(0.0).any() {
            let direction = Vector::splat(self.simd, -beam.direction);
            let ray = at.departure(direction, direction.dot(at.normal).lt(0.0));
            let light = at.path.throughput * response(direction) * self.passed(&ray, at.path.media, reach);
            self.add_light(at, &ray, reach, light * beam.irradiance / width.squared());
        }
    }

    #[inline(always)]
    fn add_light(&self, at: &mut Arrival<S>, ray: &Ray<S>, reach: Float<S>, light: Rgb<S>) {
        at.path.radiance += light.only(reach.gt(0.0));
        if let (false, Some(probe)) = (PLAIN, self.probe) {
            probe.shadow_rays(&self.world.geometry, at.path.slot, ray, reach, light);
        }
    }

    /// The share of light ÷ η² that comes along `ray` from `reach`; zero where that is not positive.
    #[inline(always)]
    fn passed(&self, ray: &Ray<S>, media: Nesting<S>, reach: Float<S>) -> Rgb<S> {
        let opaque = self.world.opaque_and_clear.as_ref().map_or(&self.world.geometry, |(opaque, _)| opaque);
        if PLAIN {
            return Rgb::splat(self.simd, 1.0).only(reach.gt(0.0) & !opaque.blocks(ray, reach));
        }
        let lit = reach.gt(0.0) & !self.blocked(opaque, ray, reach);
        if !lit.any() {
            return Rgb::splat(self.simd, 1.0).only(lit);
        }
        outlined!(self.simd, {
            let mut passed = Rgb::splat(self.simd, 1.0);
            if let Some((_, clear)) = &self.world.opaque_and_clear {
                passed = self.passed_by_media([opaque, clear], *ray, media, reach.only(lit));
            }
            if let Some(fog) = &self.world.fog {
                passed *= (-fog.optical_depth(ray, reach).only(!self.submerged(media))).exp();
            }
            passed.only(lit)
        })
    }

    #[inline(always)]
    pub(super) fn submerged(&self, media: Nesting<S>) -> Mask<S> {
        media.holds(SEA) & self.world.sea.is_some()
    }

    /// Lanes under water go up to the height of the swell first, and on to the sun from there.
    #[inline(always)]
    fn passed_by_sea(&self, sea: &Sea, ray: &Ray<S>, to_sun: Vector<S>, media: Nesting<S>, lanes: Mask<S>) -> Rgb<S> {
        let under = lanes & media.holds(SEA) & to_sun.y.gt(0.0);
        let to_level = (sea.origin.y - ray.origin.y) / ray.direction.y;
        let level = ray.at(to_level.only(under)) - sea.origin;
        let swell = sea.surface.waves.position([level.x, level.z], Float::splat(self.simd, sea.surface.waves.scale)).y;
        let distance = (to_level + swell / ray.direction.y).max(1e-6).only(under);
        let in_water = self.passed(ray, media, distance);
        let lit = under & in_water.largest().gt(0.0);

        let entry = Ray::new(ray.at(distance), to_sun);
        // The same power crosses a beam that refraction has widened.
        let admitted =
            (1.0 - sea.reflectance(to_sun.y, Float::splat(self.simd, sea.water.eta))) * to_sun.y / ray.direction.y;
        let caustics =
            sea.surface.caustics.at([entry.origin.x - sea.origin.x, entry.origin.z - sea.origin.z], distance, lit);
        let reach = (lit | (lanes & !media.holds(SEA))).select(FAR, 0.0);
        let in_air = self.passed(&entry, media.replace(under, Nesting::splat(self.simd, [0; 2])), reach);
        in_air.replace(under, in_air * in_water * caustics * admitted)
    }

    #[inline(always)]
    fn passed_by_media(
        &self,
        [opaque, clear]: [&Geometry; 2],
        mut ray: Ray<S>,
        mut media: Nesting<S>,
        mut reach: Float<S>,
    ) -> Rgb<S> {
        const MOST_REFLECTIONS: f32 = 6.0;
        let (indices, zero, straight) = (&self.world.media.eta, Float::splat(self.simd, 0.0), ray.direction);
        let mut passed = Rgb::splat(self.simd, 1.0 / indices.floats(media.innermost()).squared());
        let (mut entered, mut reflections, mut last_reach) = (zero, zero, zero);
        ray = Ray::new(ray.origin, straight);
        loop {
            let (hit, lanes) = (clear.nearest(&ray, reach), reach.gt(0.0));
            if let Some(around) = self.surroundings(media.innermost(), lanes) {
                passed =
                    passed.replace(lanes, passed * around.transmittance(around.sigma_a + around.sigma_s, hit.distance));
            }
            last_reach = last_reach.replace(lanes & !hit.found, reach);
            if !hit.found.any() {
                break;
            }
            let beyond = media.crossed(self.world.objects.medium.words(hit.object), hit.from_inside);
            let eta = indices.floats(beyond.innermost()) / indices.floats(media.innermost());
            // In the medium that it starts in, the ray already has the direction that it will have outside.
            let free = self.world.objects.stands_free.words(hit.object).equals(1);
            let bends = hit.found & free & !eta.equals(1.0) & (!hit.from_inside | entered.gt(0.0));
            let reflected =
                fresnel::exact(-hit.shading_normal.dot(ray.direction), bends.select(eta, eta.max(1.0 / eta)));
            let through = hit.found & !(bends & reflected.ge(1.0));
            passed = passed.replace(through, passed * (1.0 - reflected.only(free | hit.from_inside)));
            entered = (entered + hit.from_inside.select(-1.0, 1.0).only(through)).max(0.0);
            reflections += (zero + 1.0).only(hit.found & !through);
            passed = passed.only(reflections.le(MOST_REFLECTIONS));

            let point = ray.at(hit.distance);
            let turned =
                kept_to_its_side(fresnel::turn(ray.direction, hit.shading_normal, eta, through), hit.normal, through);
            ray.origin =
                ray.origin.replace(hit.found, hit.normal.mul_add(hit.margin(point) * through.select(-1.0, 1.0), point));
            (ray.direction, media) = (ray.direction.replace(bends, turned), media.replace(through, beyond));
            reach = (reach - hit.distance).only(hit.found & passed.largest().gt(0.0));
        }
        // The straight line has been found free already.
        let strayed = last_reach.only(ray.direction.dot(straight).lt(0.9999));
        if strayed.gt(0.0).any() { passed.only(!self.blocked(opaque, &ray, strayed)) } else { passed }
    }

    #[inline(always)]
    fn blocked(&self, geometry: &Geometry, ray: &Ray<S>, reach: Float<S>) -> Mask<S> {
        outlined!(self.simd, geometry.blocks(ray, reach))
    }
}
