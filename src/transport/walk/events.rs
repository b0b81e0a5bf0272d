//! What happens at each kind of event: gather the sun, choose a new direction, fly on.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3;

use super::Walk;
use super::path::{Arrival, BURIED, FROM_INSIDE, INDIRECT, SEES_SUN};
use crate::math::{Bits, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::material::paving::Paving;
use crate::transport::material::sheet::Sheet;
use crate::transport::material::velvet::Velvet;
use crate::transport::material::{Bounce, Bsdf, diffuse, fresnel};
use crate::transport::medium::fog::Fog;
use crate::transport::medium::phase;
use crate::transport::world::{Scattering, Stage};

const SUNWARD_SHARE: f32 = 0.2;

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    #[inline(always)]
    pub(super) fn handle(&mut self, stage: usize) {
        // Each stage is compiled as a function of its own.
        macro_rules! one_pack {
            ($event:ident($($argument:expr),*), $geometry:expr) => {
                outlined!(self.simd, {
                    let (mut arrival, lanes) = self.work.queues[stage].pop(self.simd, PLAIN);
                    self.$event(&mut arrival, lanes, $($argument),*);
                    self.fly(&arrival.path, lanes, $geometry, None);
                })
            };
        }
        let (world, everything) = (self.world, &self.world.geometry);
        match if PLAIN { &Stage::Diffuse } else { &world.stages[stage] } {
            Stage::Diffuse => one_pack!(diffuse(), everything),
            _ if PLAIN => {}
            Stage::Boundary => one_pack!(boundary(), everything),
            Stage::Sea => one_pack!(sea(world.sea.as_ref().expect("only a sea has its stage")), everything),
            Stage::Fog => one_pack!(fog(world.fog.as_ref().expect("only fog scatters in air")), everything),
            Stage::Paving(paving) => one_pack!(paving(paving), everything),
            Stage::Sheet(sheet) => one_pack!(sheet(sheet), everything),
            Stage::Velvet(velvet) => one_pack!(velvet(velvet), everything),
            Stage::Scatter(medium) => one_pack!(scatter(medium), medium.nearby.as_ref().unwrap_or(everything)),
        }
    }

    /// The flags of a path whose event has dealt with the sun by a shadow ray.
    #[inline(always)]
    pub(super) fn diffused(&self) -> Bits<S> {
        Bits::splat(self.simd, if self.settings.shadow_rays { INDIRECT } else { SEES_SUN })
    }

    #[inline(always)]
    fn diffuse(&self, at: &mut Arrival<S>, lanes: Mask<S>) {
        self.matte(at, lanes, self.world.objects.albedo(at.object));
    }

    #[inline(always)]
    fn paving(&self, at: &mut Arrival<S>, lanes: Mask<S>, paving: &Paving) {
        self.matte(at, lanes, paving.albedo(at.path.ray.origin));
    }

    #[inline(always)]
    fn matte(&self, at: &mut Arrival<S>, lanes: Mask<S>, albedo: Rgb<S>) {
        let (normal, shading_normal) = (at.normal, at.shading_normal);
        self.gather_lights(
            at,
            lanes,
            #[inline(always)]
            |to: Vector<S>| diffuse::reflected(albedo, to.dot(shading_normal).only(to.dot(normal).gt(0.0))),
        );
        let random = self.sampler.turn(self.sample_id(at.path.slot), at.path.events);
        at.leave(diffuse::turn(albedo, shading_normal, random, self.settings.turning), Mask::splat(self.simd, false));
        at.path.flags = self.diffused();
    }

    #[inline(always)]
    fn sheet(&self, at: &mut Arrival<S>, lanes: Mask<S>, sheet: &Sheet) {
        let bsdf = sheet.bsdf(sheet.thickness_at(at.coordinates), at.shading_normal, -at.path.ray.direction);
        self.shade(at, lanes, &bsdf);
    }

    #[inline(always)]
    fn velvet(&self, at: &mut Arrival<S>, lanes: Mask<S>, velvet: &Velvet) {
        self.shade(at, lanes, &velvet.bsdf(at.shading_normal, -at.path.ray.direction));
    }

    #[inline(always)]
    fn shade(&self, at: &mut Arrival<S>, lanes: Mask<S>, bsdf: &impl Bsdf<S>) {
        let (normal, shading_normal, id) = (at.normal, at.shading_normal, self.sample_id(at.path.slot));
        // Light that the two normals put on different sides would leak through the surface.
        self.gather_lights(
            at,
            lanes,
            #[inline(always)]
            |to: Vector<S>| bsdf.scattered(to).only((to.dot(normal) * to.dot(shading_normal)).gt(0.0)),
        );
        let bounce = bsdf.bounce(self.sampler.turn(id, at.path.events), self.sampler.pick(id, at.path.events));
        let through = bounce.direction.dot(shading_normal).lt(0.0);
        at.leave(bounce, through);
        at.path.flags = self.diffused();
    }

    #[inline(always)]
    fn boundary(&self, at: &mut Arrival<S>, lanes: Mask<S>) {
        let (media, here) = (&self.world.media, at.path.media);
        let beyond = here.crossed(self.world.objects.medium.words(at.object), at.path.flags.has(FROM_INSIDE));
        let eta_here = media.eta.floats(here.innermost());
        let eta = media.eta.floats(beyond.innermost()) / eta_here;
        let normal = at.shading_normal;
        let random = self.sampler.pick(self.sample_id(at.path.slot), at.path.events);
        let (direction, through) = fresnel::cross(at.path.ray.direction, normal, eta, random);

        // No shadow ray can aim through a refracting boundary, so light that scatters under one
        // meets the sun on its way out, as if it had forgotten its direction: a lobe (1 − F)·cosθ
        // that integrates to 1. The bias is in docs/physics.md.
        let surfacing = lanes & through & at.path.flags.has(BURIED) & !beyond.innermost().equals(here.innermost());
        if surfacing.any() {
            let (true_normal, admitted) = (at.normal, media.admitted.floats(here.innermost()));
            self.gather_sun(at, beyond, surfacing, &{
                #[inline(always)]
                |to: Vector<S>| {
                    let cos = (-to.dot(normal)).max(0.0).only(to.dot(true_normal).lt(0.0));
                    Rgb::splat(self.simd, (1.0 - fresnel::exact(cos, eta_here)) * cos * FRAC_1_PI / admitted)
                }
            });
        }

        at.leave(Bounce { direction, weight: Rgb::splat(self.simd, 1.0) }, through);
        at.path.media = here.replace(through, beyond);
        at.path.flags = at.path.flags.replace(surfacing, at.path.flags & !BURIED);
    }

    #[inline(always)]
    fn fog(&self, at: &mut Arrival<S>, lanes: Mask<S>, fog: &Fog) {
        let (arriving, id) = (at.path.ray.direction, self.sample_id(at.path.slot));
        at.path.throughput *= fog.albedo;
        self.gather_lights(
            at,
            lanes,
            #[inline(always)]
            |to: Vector<S>| Rgb::splat(self.simd, fog.phase(to.dot(arriving))),
        );
        // A path that happens to point at the sun gets its next shadow ray's whole peak. Sending a
        // share of all paths that way makes those fireflies common and dim.
        let ([u, v, pick, aim], sun) = (self.sampler.chance(id, at.path.events), self.world.lights.sun.as_ref());
        let (share, sunward) = sun.map_or((0.0, Vec3::Y), |sun| (SUNWARD_SHARE, sun.direction));
        let direction = fog.scatter(arriving.replace(aim.lt(share), sunward), [u, v], pick);
        let density = fog.phase(direction.dot(arriving));
        at.path.throughput *= density / (density * (1.0 - share) + fog.phase(direction.dot(sunward)) * share);
        at.path.ray.direction = direction;
        at.path.flags = self.diffused();
    }

    #[inline(always)]
    fn scatter(&self, at: &mut Arrival<S>, lanes: Mask<S>, medium: &Scattering) {
        let arriving = at.path.ray.direction;
        let response = {
            #[inline(always)]
            |to: Vector<S>| Rgb::splat(self.simd, phase::henyey_greenstein(to.dot(arriving), medium.g))
        };
        at.path.flags = self.diffused() & (at.path.flags | !INDIRECT);
        if !medium.buried {
            self.gather_sun(at, at.path.media, lanes, &response);
        } else {
            at.path.flags |= BURIED;
        }
        self.gather_beam(at, lanes, &response);
        let path = &mut at.path;
        let [u, v, ..] = self.sampler.chance(self.sample_id(path.slot), path.events);
        path.ray.direction = phase::scatter(arriving, medium.g, [u, v]);

        // Rounding, or a hole in a mesh, can let a path out unnoticed. It must not walk for ever.
        let (inside, mut pending) = (path.media.innermost(), lanes);
        while let Some((number, group)) = inside.next_group(&mut pending) {
            let (bounds, point) = (&self.world.media.bounds[number], path.ray.origin);
            let strayed = group
                & (point - Vec3::from(bounds.max)).largest().max((-point + Vec3::from(bounds.min)).largest()).gt(0.0);
            if strayed.any() {
                path.media = path.media.replace(strayed, path.media.crossed(inside, strayed));
            }
        }
    }
}
