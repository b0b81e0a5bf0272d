//! The cube and the sphere of radius 1, which an instance's transform makes any box or ellipsoid.

use super::Ray;
use crate::math::{Float, Simd, Vector};

/// Where a line enters and leaves a convex shape. It misses unless `enter ≤ leave`.
pub struct Span<S: Simd> {
    pub enter: Float<S>,
    pub leave: Float<S>,
}

/// The distances to the near and the far face of the cube along each axis.
#[inline(always)]
pub fn cube_faces<S: Simd>(ray: &Ray<S>) -> (Vector<S>, Vector<S>) {
    // The addend keeps a ray along a face from dividing by zero.
    let slowness = 1.0 / (ray.direction + 1e-30);
    let (from_middle, backward) = (slowness.abs(), -slowness);
    (ray.origin.mul_add(backward, -from_middle), ray.origin.mul_add(backward, from_middle))
}

/// Measures from the line's closest approach, which keeps its digits for a distant sphere.
#[inline(always)]
pub fn sphere_span<S: Simd>(ray: &Ray<S>) -> Span<S> {
    let slowness_squared = 1.0 / ray.direction.dot(ray.direction);
    let middle = -ray.origin.dot(ray.direction) * slowness_squared;
    let closest = ray.at(middle);
    // A miss takes the root of a negative number, and NaN fails every later comparison.
    let half_chord = ((1.0 - closest.dot(closest)) * slowness_squared).sqrt();
    Span { enter: middle - half_chord, leave: middle + half_chord }
}
