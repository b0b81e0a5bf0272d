//! The albedo, normal and depth of what a camera ray first meets.

use super::{Plane, Walk};
use crate::math::{Float, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Hit, Ray};
use crate::transport::world::Stage;

impl<S: Simd, const PLAIN: bool> Walk<'_, S, PLAIN> {
    /// For the pack at `slot`. Without `known`, which a scattering may have cut short, it looks again.
    #[inline(always)]
    pub(super) fn record_guides(&mut self, ray: &Ray<S>, known: Option<&Hit<S>>, slot: usize) {
        let (ray, known) = (*ray, known.copied());
        outlined!(self.simd, {
            let hit = match known {
                Some(hit) => hit,
                None => self.world.geometry.nearest(&ray, Float::splat(self.simd, FAR)),
            };
            let (mut albedo, mut normal, mut pending) = (hit.normal, hit.shading_normal, hit.found);
            if hit.found.any() {
                albedo = self.world.objects.albedo(hit.object);
                let stages = self.world.objects.stage.words(hit.object);
                while let Some((stage, group)) = stages.next_group(&mut pending) {
                    match (&self.world.stages[stage], &self.world.sea) {
                        (Stage::Sheet(sheet), _) => {
                            albedo = albedo.replace(group, sheet.transmittance(sheet.thickness_at(hit.coordinates)));
                        }
                        (Stage::Paving(paving), _) => {
                            albedo = albedo.replace(group, paving.albedo(ray.at(hit.distance)))
                        }
                        (Stage::Velvet(velvet), _) => albedo = albedo.replace(group, velvet.pile.base),
                        (Stage::Sea, Some(sea)) => {
                            let patch = self.sea_patch(sea, ray.at(hit.distance), ray.direction, hit.coordinates);
                            normal =
                                normal.replace(group, patch.normal.times_sign_of(-patch.normal.dot(ray.direction)));
                        }
                        _ => {}
                    }
                }
            }
            let depth = Vector::new(hit.distance, Float::splat(self.simd, 1.0), hit.object.to_float());
            for (plane, values) in [(Plane::Albedo, albedo), (Plane::Normal, normal), (Plane::Depth, depth)] {
                for (channel, value) in self.work.samples.0[plane as usize].iter_mut().zip(values.components()) {
                    value.only(hit.found).store(&mut channel[slot..]);
                }
            }
        })
    }
}
