//! What happens at each kind of event: gather the sun, choose a new direction, fly on.

use std::f32::consts::FRAC_1_PI;

use glam::Vec3;

use super::Walk;
use super::path::{Arrival, BURIED, FROM_INSIDE, SEES_SUN};
use super::queue::Queue;
use crate::math::{Bits, Float, Mask, Rgb, Simd, outlined};
use crate::transport::geometry::Bounds;
use crate::transport::material::{Bounce, diffuse, fresnel};
use crate::transport::medium::phase;
use crate::transport::world::Stage;

impl<S: Simd> Walk<'_, S> {
    #[inline(always)]
    pub(super) fn handle(&mut self, stage: &Stage, queue: &Queue) {
        // Each stage is compiled as a loop of its own.
        macro_rules! each_pack {
            ($event:ident($($argument:expr),*), $geometry:expr) => {
                outlined!(self.simd, {
                    for at in (0..queue.len()).step_by(Mask::<S>::LANES) {
                        let (mut arrival, lanes) = queue.pack(self.simd, at, self.world.plain);
                        self.$event(&mut arrival, lanes, $($argument),*);
                        self.fly(&arrival.path, lanes, $geometry);
                    }
                })
            };
        }
        let everything = &self.world.geometry;
        match stage {
            Stage::Diffuse => each_pack!(diffuse(), everything),
            Stage::Boundary => each_pack!(boundary(), everything),
            Stage::Scatter { medium, nearby, bounds } => each_pack!(scatter(*medium, bounds), nearby),
        }
    }

    /// The flags of a path whose event has dealt with the sun by a shadow ray.
    #[inline(always)]
    pub(super) fn diffused(&self) -> Bits<S> {
        Bits::splat(self.simd, if self.settings.shadow_rays { 0 } else { SEES_SUN })
    }

    #[inline(always)]
    fn diffuse(&self, at: &mut Arrival<S>, lanes: Mask<S>) {
        let albedo = Rgb::gather(&self.world.objects.albedo, at.object);
        let front = Mask::splat(self.simd, false);
        if let Some(to_sun) = self.toward_sun(&at.path) {
            let facing = lanes & to_sun.dot(at.normal).gt(0.0);
            let sunlight = self.sunlight(at.departure(front), to_sun, at.path.media, facing);
            at.path.radiance +=
                at.path.throughput * diffuse::reflected(albedo, to_sun.dot(at.shading_normal)) * sunlight;
        }
        let random = self.sampler.turn(self.sample_id(at.path.slot), at.path.events);
        at.leave(diffuse::turn(albedo, at.shading_normal, random, self.settings.turning), front);
        at.path.flags = self.diffused();
    }

    #[inline(always)]
    fn boundary(&self, at: &mut Arrival<S>, lanes: Mask<S>) {
        let (media, here) = (&self.world.media, at.path.media);
        let beyond = here.crossed(Bits::gather(&self.world.objects.medium, at.object), at.path.flags.has(FROM_INSIDE));
        let eta_here = Float::gather(&media.eta, here.innermost());
        let eta = Float::gather(&media.eta, beyond.innermost()) / eta_here;
        let normal = at.shading_normal;
        let [random, _] = self.sampler.turn(self.sample_id(at.path.slot), at.path.events);
        let (direction, through) = fresnel::cross(at.path.ray.direction, normal, eta, random);

        // No shadow ray can aim through a refracting boundary, so light that scatters under one
        // meets the sun on its way out, as if it had forgotten its direction: a lobe (1 − F)·cosθ
        // that integrates to 1. The bias is in docs/physics.md.
        let surfacing = lanes & through & at.path.flags.has(BURIED) & !beyond.innermost().equals(here.innermost());
        if surfacing.any()
            && let Some(to_sun) = self.toward_sun(&at.path)
        {
            let cos = (-to_sun.dot(normal)).max(0.0);
            let lobe = (1.0 - fresnel::exact(cos, eta_here)) * cos * FRAC_1_PI
                / Float::gather(&media.admitted, here.innermost());
            let sunlight =
                self.sunlight(at.departure(through), to_sun, beyond, surfacing & to_sun.dot(at.normal).lt(0.0));
            at.path.radiance += at.path.throughput * sunlight * lobe;
        }

        at.leave(Bounce { direction, weight: Rgb::splat(self.simd, 1.0) }, through);
        at.path.media = here.replace(through, beyond);
        at.path.flags = at.path.flags.replace(surfacing, at.path.flags & !BURIED);
    }

    #[inline(always)]
    fn scatter(&self, at: &mut Arrival<S>, lanes: Mask<S>, number: u32, bounds: &Bounds) {
        let (medium, path) = (&self.world.media.all[number as usize], &mut at.path);
        path.flags = self.diffused();
        if medium.eta != 1.0 {
            path.flags |= BURIED;
        } else if let Some(to_sun) = self.toward_sun(path) {
            let sunlight = self.sunlight(path.ray.origin, to_sun, path.media, lanes);
            path.radiance +=
                path.throughput * sunlight * phase::henyey_greenstein(to_sun.dot(path.ray.direction), medium.g);
        }
        let [u, v, ..] = self.sampler.chance(self.sample_id(path.slot), path.events);
        path.ray.direction = phase::scatter(path.ray.direction, medium.g, [u, v]);

        // Rounding, or a hole in a mesh, can let a path out unnoticed. It must not walk for ever.
        let outside = (path.ray.origin - Vec3::from(bounds.centre())).abs() - Vec3::from(bounds.size() * 0.5);
        let strayed = lanes & outside.largest().gt(0.0);
        if strayed.any() {
            path.media = path.media.replace(strayed, path.media.crossed(Bits::splat(self.simd, number), strayed));
        }
    }
}
