//! A cone round one straight part of the beam, which tells a ray where in haze to look for it.

use glam::Vec3;

use crate::math::{Float, Mask, Simd, Vector};
use crate::transport::geometry::Ray;

/// Only the brightest are kept. Free paths find the light of the others.
pub const MOST_LEGS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Vec3,
    pub direction: Vec3,
    pub length: f32,
    /// At its start, and what each metre adds to that.
    pub radius: f32,
    pub widening: f32,
    pub power: f32,
}

impl Leg {
    /// About where `ray` enters it, how far it goes in it, and the brightness there. The cone is taken
    /// for a cylinder of its width where the ray passes, since missing a little of it only adds noise.
    #[inline(always)]
    pub fn crossed_by<S: Simd>(&self, ray: &Ray<S>, lanes: Mask<S>) -> [Float<S>; 3] {
        let (axis, origin) = (Vector::splat(lanes.simd(), self.direction), ray.origin - self.from);
        let (along, slope) = (origin.dot(axis), ray.direction.dot(axis) + Ray::<S>::LEAN);
        let (aside, across) = (axis.mul_add(-along, origin), axis.mul_add(-slope, ray.direction));
        let inv_sine_squared = 1.0 / across.length_squared().max(1e-12);
        let nearest = -aside.dot(across) * inv_sine_squared;
        let radius = slope.mul_add(nearest, along).clamp(0.0, self.length).mul_add(self.widening, self.radius);
        let half =
            ((radius.squared() - across.mul_add(nearest, aside).length_squared()).max(0.0) * inv_sine_squared).sqrt();
        let ends = [-along / slope, (self.length - along) / slope];
        let enter = (nearest - half).max(ends[0].min(ends[1])).max(0.0);
        let leave = (nearest + half).min(ends[0].max(ends[1]));
        [enter, (leave - enter).max(0.0).only(lanes), self.power / radius.squared()]
    }
}
