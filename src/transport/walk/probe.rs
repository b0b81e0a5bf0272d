//! Notes on what the paths of one pixel did, taken while the tracer walks them.

use std::cell::RefCell;

use glam::Vec3;

use super::TILE_AREA;
use super::path::Path;
use crate::math::{Bits, Float, Mask, Rgb, Simd, set_bits};
use crate::transport::geometry::{Geometry, Hit, Ray};

/// What a flight ended at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// The normal faces the arriving ray.
    Surface {
        object: u32,
        normal: Vec3,
    },
    Scattering,
    Escape,
    Roulette,
}

/// Points are given from the camera. `light` is what the step added to the path's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Flight { from: Vec3, direction: Vec3, distance: f32, ending: Ending, throughput: Vec3, light: Vec3 },
    ShadowRay { from: Vec3, direction: Vec3, distance: f32, light: Vec3 },
}

/// Each note with the number of its sample in the batch.
#[derive(Default)]
pub struct Probe(pub RefCell<Vec<(usize, Note)>>);

impl Probe {
    #[cold]
    #[inline(never)]
    pub(super) fn flights<S: Simd>(
        &self,
        path: &Path<S>,
        before: Rgb<S>,
        hit: &Hit<S>,
        [lanes, alive, scattered]: [Mask<S>; 3],
    ) {
        for lane in set_bits(lanes.bits()) {
            let has = |mask: Mask<S>| mask.bits() >> lane & 1 == 1;
            let ending = match () {
                () if !has(alive) => Ending::Roulette,
                () if has(scattered) => Ending::Scattering,
                () if has(hit.found) => {
                    Ending::Surface { object: hit.object.lane(lane), normal: hit.normal.lane(lane) }
                }
                () => Ending::Escape,
            };
            let note = Note::Flight {
                from: path.ray.origin.lane(lane),
                direction: path.ray.direction.lane(lane),
                distance: hit.distance.lane(lane),
                ending,
                throughput: if has(alive) { path.throughput.lane(lane) } else { Vec3::ZERO },
                light: path.radiance.lane(lane) - before.lane(lane),
            };
            self.0.borrow_mut().push((path.slot.lane(lane) as usize / TILE_AREA, note));
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn shadow_rays<S: Simd>(
        &self,
        geometry: &Geometry,
        slot: Bits<S>,
        ray: &Ray<S>,
        reach: Float<S>,
        light: Rgb<S>,
    ) {
        for lane in set_bits(reach.gt(0.0).bits()) {
            let (from, direction, light) = (ray.origin.lane(lane), ray.direction.lane(lane), light.lane(lane));
            let stopped = geometry.first_hit(from, direction).filter(|_| light == Vec3::ZERO);
            let distance = stopped.map_or(reach.lane(lane), |hit| hit.distance.first());
            self.0
                .borrow_mut()
                .push((slot.lane(lane) as usize / TILE_AREA, Note::ShadowRay { from, direction, distance, light }));
        }
    }
}
