//! A picture laid on a box or a sphere.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DAffine3, Vec2, Vec3, Vec3A, vec2};

use super::bitmap::{Bitmap, SRGB, Sampler};

#[derive(Clone)]
pub struct Covering {
    pub bitmap: Arc<Bitmap>,
    pub sampler: Sampler,
    /// The width of one copy, in metres. At 0 one copy covers a face, or a whole sphere.
    pub size: f32,
}

pub struct Covered {
    covering: Covering,
    is_sphere: bool,
    to_local: glam::Affine3A,
    half_size: Vec3,
}

impl Covered {
    /// `to_world` places a cube or a sphere that runs from −1 to 1.
    pub fn new(covering: Covering, is_sphere: bool, to_world: DAffine3) -> Self {
        let (inverse, half_size) = (to_world.inverse(), to_world.to_scale_rotation_translation().0.abs().as_vec3());
        let to_local = glam::Affine3A::from_mat3_translation(inverse.matrix3.as_mat3(), inverse.translation.as_vec3());
        Self { covering, is_sphere, to_local, half_size }
    }

    /// The picture stands upright on each side, and on the top and the bottom as one who is in front sees them. On a sphere
    /// its middle faces +Z.
    pub fn color(&self, point: Vec3A) -> Vec3 {
        let (Covering { bitmap, sampler, size }, half) = (&self.covering, self.half_size);
        let local = self.to_local.transform_point3a(point);
        let (side, [x, y, z]) = (local.signum(), local.to_array());
        // From the middle, as shares of the face's width and height, and those two in metres.
        let (place, face) = match local.abs().max_position() {
            _ if self.is_sphere => {
                (vec2(x.atan2(z) / TAU, -y.atan2(x.hypot(z)) / PI), PI * vec2(half.x + half.z, half.y))
            }
            0 => (0.5 * vec2(-z * side.x, -y), 2.0 * vec2(half.z, half.y)),
            1 => (0.5 * vec2(x, z * side.y), 2.0 * vec2(half.x, half.z)),
            _ => (0.5 * vec2(x * side.z, -y), 2.0 * vec2(half.x, half.y)),
        };
        let mut copies = if *size > 0.0 { face / (size * vec2(1.0, bitmap.height_over_width())) } else { Vec2::ONE };
        if self.is_sphere {
            // A whole number of them goes round, or there would be a seam.
            copies *= copies.x.round().max(1.0) / copies.x;
        }
        bitmap.at(place * copies + 0.5, *sampler, &SRGB).truncate()
    }
}
