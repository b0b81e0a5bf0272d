//! Flagstones: a matte surface whose albedo varies from stone to stone and darkens at the joints.

use glam::{DVec2, Vec2, Vec3};

use crate::math::{Rgb, Simd, Vector};
use crate::transport::sampling::hash;

/// The pattern repeats after this many stones, so that it can be placed anywhere without rounding.
const PERIOD: u32 = 64;
const JOINT: f32 = 0.012;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paving {
    albedo: Vec3,
    stones_per_metre: Vec2,
    /// Where the camera is in the pattern.
    offset: Vec2,
}

impl Paving {
    /// Stones are `size` wide along z, and half as long again along x.
    pub fn new(albedo: Vec3, size: f64, eye: DVec2) -> Self {
        let stones_per_metre = 1.0 / (size * DVec2::new(1.5, 1.0));
        let offset = (eye * stones_per_metre).rem_euclid(DVec2::splat(PERIOD.into()));
        Self { albedo, stones_per_metre: stones_per_metre.as_vec2(), offset: offset.as_vec2() }
    }

    #[inline(always)]
    pub fn albedo<S: Simd>(&self, point: Vector<S>) -> Rgb<S> {
        let across = point.z.mul_add(self.stones_per_metre.y, self.offset.y);
        let row = across.floor().to_integer() & (PERIOD - 1);
        let along = point.x.mul_add(self.stones_per_metre.x, self.offset.x) + hash(row).to_fraction();
        let tone = hash((along.floor().to_integer() & (PERIOD - 1)) + row * PERIOD);
        let to_joint = (1.5 * (along - along.round()).abs()).min((across - across.round()).abs());
        let shade = (0.8 + 0.2 * tone.to_fraction()) * (0.45 + 0.55 * to_joint.smoothstep(0.5 * JOINT, JOINT));
        let warmth = 0.08 * (tone << 16).to_fraction();
        Rgb::new(shade, shade * (1.0 - 0.5 * warmth), shade * (1.0 - warmth)) * self.albedo
    }
}
