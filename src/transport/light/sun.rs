//! A disc of uniform radiance L and angular radius r, infinitely far away.
//!
//! A surface that faces it receives the irradiance E = L·π·sin²r. With r = 0 the light is
//! parallel: shadow rays find it, but no camera or bounce ray can.

use std::f32::consts::PI;

use glam::Vec3;

use crate::math::{Float, Rgb, Simd, Vector};
use crate::transport::sampling::warp;

#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub direction: Vec3,
    pub irradiance: Vec3,
    /// 1 − cos r.
    depth: f32,
}

impl Sun {
    pub fn new(direction: Vec3, irradiance: Vec3, angular_radius: f32) -> Self {
        // A disc below the resolution of a direction is parallel light.
        let depth = if angular_radius < 1e-6 { 0.0 } else { 2.0 * (0.5 * angular_radius).sin().powi(2) };
        Self { direction, irradiance, depth }
    }

    #[inline(always)]
    pub fn has_disc(&self) -> bool {
        self.depth > 0.0
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, random: [Float<S>; 2]) -> Vector<S> {
        warp::uniform_cone(Vector::splat(random[0].simd(), self.direction), self.depth, random)
    }

    /// Radiance over the density of [`Sun::sample`]: L·2π(1 − cos r) = E·2/(1 + cos r).
    #[inline(always)]
    pub fn sample_weight(&self) -> Vec3 {
        self.irradiance * (2.0 / (2.0 - self.depth))
    }

    /// For a sun that has a disc.
    #[inline(always)]
    pub fn radiance<S: Simd>(&self, direction: Vector<S>) -> Rgb<S> {
        // The squared chord is 2(1 − cos), without the cancellation.
        let chord = direction - self.direction;
        let radiance = self.sample_weight() / (2.0 * PI * self.depth);
        Rgb::splat(direction.simd(), radiance).only(chord.dot(chord).le(2.0 * self.depth))
    }
}
