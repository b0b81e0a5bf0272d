//! A point or a direction per lane, and the frames that directions are measured in.

use std::ops::*;

use glam::{Mat3, Vec3};

use super::triple::triple;
use super::{Float, IntoLanes, MAX_LANES, Mask, Simd};

#[derive(Clone, Copy)]
pub struct Vector<S: Simd> {
    pub x: Float<S>,
    pub y: Float<S>,
    pub z: Float<S>,
}

triple!(Vector { x, y, z });

impl<S: Simd> Vector<S> {
    /// The unit vector at an angle of this `sin` and `cos` from +Z, and `azimuth` whole turns from +X.
    #[inline(always)]
    pub fn spherical(sin: Float<S>, cos: Float<S>, azimuth: Float<S>) -> Self {
        let (across, along) = azimuth.sin_cos_turns();
        Self::new(sin * along, sin * across, cos)
    }
    #[inline(always)]
    pub fn arrays(self) -> [[f32; MAX_LANES]; 3] {
        [self.x.array(), self.y.array(), self.z.array()]
    }
    #[inline(always)]
    pub fn cross(self, rhs: Self) -> Self {
        Self::new(self.y * rhs.z - self.z * rhs.y, self.z * rhs.x - self.x * rhs.z, self.x * rhs.y - self.y * rhs.x)
    }
    #[inline(always)]
    pub fn length_squared(self) -> Float<S> {
        self.dot(self)
    }
    #[inline(always)]
    pub fn length(self) -> Float<S> {
        self.dot(self).sqrt()
    }
    #[inline(always)]
    pub fn normalized(self) -> Self {
        self * (1.0 / self.length())
    }
    /// For a length that is nearly 1. One Newton step keeps rounding from adding up over a long walk.
    #[inline(always)]
    pub fn renormalized(self) -> Self {
        self * self.dot(self).mul_add(-0.5, 1.5)
    }
    #[inline(always)]
    pub fn times_sign_of(self, sign: Float<S>) -> Self {
        Self::new(self.x.times_sign_of(sign), self.y.times_sign_of(sign), self.z.times_sign_of(sign))
    }
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }
}

/// Three unit axes at right angles.
#[derive(Clone, Copy)]
pub struct Frame<S: Simd> {
    pub x: Vector<S>,
    pub y: Vector<S>,
    pub z: Vector<S>,
}

impl<S: Simd> Frame<S> {
    /// Completes the unit vector `z` (Duff et al. 2017).
    #[inline(always)]
    pub fn about(z: Vector<S>) -> Self {
        let sign = z.z.sign();
        let a = -1.0 / (sign + z.z);
        let b = z.x * z.y * a;
        let x = Vector::new((z.x * z.x * a).mul_add(sign, 1.0), b * sign, -z.x * sign);
        Self { x, y: Vector::new(b, (z.y * z.y).mul_add(a, sign), -z.y), z }
    }
    #[inline(always)]
    pub fn to_local(&self, world: Vector<S>) -> Vector<S> {
        Vector::new(world.dot(self.x), world.dot(self.y), world.dot(self.z))
    }
    #[inline(always)]
    pub fn to_world(&self, local: Vector<S>) -> Vector<S> {
        self.x.mul_add(local.x, self.y.mul_add(local.y, self.z * local.z))
    }
}
