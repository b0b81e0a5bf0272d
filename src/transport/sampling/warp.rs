//! From two uniform numbers to a direction about +Z, or to a point.

use crate::math::{Float, IntoLanes, Simd, Vector};

/// Density cosθ/π per steradian: a uniform point on the disc, lifted to the hemisphere.
#[inline(always)]
pub fn cosine_hemisphere<S: Simd>([u, v]: [Float<S>; 2]) -> Vector<S> {
    Vector::spherical(u.sqrt(), (1.0 - u).sqrt(), v)
}

/// Density 1/(2π·`versine`) per steradian, over the cone whose 1 − cosθ is `versine`; 1 gives the hemisphere.
#[inline(always)]
pub fn uniform_cone<S: Simd>(versine: impl IntoLanes<S, Float<S>>, [u, v]: [Float<S>; 2]) -> Vector<S> {
    // Working with 1 − cosθ keeps the digits of a cone as narrow as the sun.
    let drop = u * versine;
    Vector::spherical((drop * (2.0 - drop)).sqrt(), 1.0 - drop, v)
}

/// Uniform over the unit disc in the plane z = 0.
#[inline(always)]
pub fn uniform_disc<S: Simd>([u, v]: [Float<S>; 2]) -> Vector<S> {
    Vector::spherical(u.sqrt(), Float::splat(u.simd(), 0.0), v)
}

/// The weights of a triangle's second and third corner, for a point that is uniform over its area.
#[inline(always)]
pub fn uniform_triangle<S: Simd>([u, v]: [Float<S>; 2]) -> [Float<S>; 2] {
    let from_first = u.sqrt();
    [from_first * (1.0 - v), from_first * v]
}
