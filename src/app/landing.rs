//! Where a new thing comes to rest: on the surface along a line of sight, and clear of what stands there.

use std::sync::Arc;

use glam::{DVec3, dvec3};

use crate::preview::Frame;
use crate::scene::Camera;
use crate::transport::World;

/// A scene as it was traced, to cast single rays in.
#[derive(Clone)]
pub struct Ground {
    world: Arc<World>,
    eye: DVec3,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub point: DVec3,
    /// It faces the ray.
    pub normal: DVec3,
    pub distance: f64,
    /// Its number in the scene.
    pub object: usize,
}

impl Ground {
    pub fn of(frame: &Frame) -> Self {
        Self { world: frame.world.clone(), eye: frame.request.scene.camera.position }
    }

    pub fn touch(&self, from: DVec3, direction: DVec3) -> Option<Touch> {
        let hit = self.world.geometry.first_hit((from - self.eye).as_vec3(), direction.as_vec3())?;
        let (distance, normal) = (f64::from(hit.distance.first()), hit.normal.first().as_dvec3());
        Some(Touch {
            point: from + direction * distance,
            normal,
            distance,
            object: self.world.owner(hit.object.first()) as usize,
        })
    }

    fn is_blocked(&self, from: DVec3, to: DVec3) -> bool {
        self.touch(from, (to - from).normalize_or(DVec3::Y)).is_some_and(|touch| touch.distance < from.distance(to))
    }

    /// Whether a box is in the open, as far as a few dozen rays can tell.
    fn is_free(&self, centre: DVec3, half: DVec3) -> bool {
        let winding = |point: DVec3| self.world.geometry.winding_number((point - self.eye).as_vec3());
        let at = |x: i32, y: i32, z: i32| centre + 0.48 * half * dvec3(x.into(), y.into(), z.into());
        let outward = (0..27).map(|ray| [centre, at(ray % 3 * 2 - 2, ray / 3 % 3 * 2 - 2, ray / 9 * 2 - 2)]);
        let downward = (0..25).map(|ray| [2, -2].map(|y| at(ray % 5 - 2, y, ray / 5 - 2)));
        !outward.chain(downward).any(|[from, to]| self.is_blocked(from, to)) && winding(centre) <= winding(self.eye)
    }

    /// Whether a box has a flat surface behind it: a level one under its middle, or a slanted one behind all of it.
    fn is_supported(&self, centre: DVec3, half: DVec3, normal: DVec3) -> bool {
        let (across, along) = normal.any_orthonormal_pair();
        let behind = |aside: DVec3| {
            let touch = self.touch(centre + 0.9 * aside * half.dot(aside.abs()), -normal);
            touch.is_some_and(|touch| touch.distance < 1.2 * half.dot(normal.abs()) && touch.normal.dot(normal) > 0.95)
        };
        behind(DVec3::ZERO) && (normal.y > 0.99 || [across, -across, along, -along].into_iter().all(behind))
    }

    /// The nearest place along the surface where the box is free and still has that surface behind it.
    fn make_room(&self, centre: DVec3, half: DVec3, normal: DVec3) -> DVec3 {
        const GOLDEN_ANGLE: f64 = 2.399_963;
        let (across, along) = normal.any_orthonormal_pair();
        let mut spiral = (0..150).map(f64::from).map(|step| {
            let (sin, cos) = (step * GOLDEN_ANGLE).sin_cos();
            centre + (across * cos + along * sin) * 0.4 * half.length() * step.sqrt()
        });
        spiral.find(|&at| self.is_supported(at, half, normal) && self.is_free(at, half)).unwrap_or(centre)
    }
}

/// A little below the middle of the picture.
pub fn ahead(camera: &Camera) -> DVec3 {
    (camera.forward() - 0.3 * f64::from(camera.pinhole().half_height) * DVec3::Y).normalize()
}

/// The centre of a box of `size` that is put down along `sight` from `eye`. One that `hangs` is above that place.
pub fn land(ground: Option<&Ground>, [eye, sight]: [DVec3; 2], size: DVec3, hangs: bool) -> DVec3 {
    let (half, across) = (0.5 * size, if hangs { size.length().max(1.0) } else { size.length() });
    let touch = ground.and_then(|ground| ground.touch(eye, sight)).filter(|touch| touch.distance < 100.0 * across);
    let (Some(ground), Some(Touch { point, normal, distance, .. })) = (ground, touch) else {
        let to_level = Some(-eye.y / sight.y).filter(|distance| (0.0..15.0 * across).contains(distance));
        return eye + sight * to_level.unwrap_or(4.0 * across) + DVec3::Y * if hangs { across } else { half.y };
    };
    let centre = point + normal * half.dot(normal.abs());
    if !hangs {
        // What cannot rest on the side of a ball, say, comes down beside it.
        let beside = point + normal.with_y(0.0).normalize_or(-sight.with_y(0.0).normalize_or_zero()) * across;
        return match ground.touch(beside, DVec3::NEG_Y).filter(|_| !ground.is_supported(centre, half, normal)) {
            Some(below) => ground.make_room(below.point + half.y * DVec3::Y, half, DVec3::Y),
            None => ground.make_room(centre, half, normal),
        };
    }
    let centre = centre + normal.with_y(normal.y.min(0.0)) * 0.15 * distance;
    let headroom = ground.touch(centre, DVec3::Y).map_or(f64::MAX, |touch| touch.distance);
    centre + DVec3::Y * (0.6 * headroom).min(0.28 * distance) * normal.y.max(0.0)
}

/// To the millimetre, so that a file is pleasant to read.
pub fn rounded(position: DVec3) -> DVec3 {
    ((position * 1e3).round() / 1e3).clamp(DVec3::splat(-1e9), DVec3::splat(1e9))
}
