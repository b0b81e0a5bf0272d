//! From two uniform numbers to a direction. Densities are per solid angle.

use crate::math::{Float, Simd, Vector};

/// Density cosθ/π about `normal`: a uniform point on the disc, lifted to the hemisphere.
#[inline(always)]
pub fn cosine_hemisphere<S: Simd>(normal: Vector<S>, [u, v]: [Float<S>; 2]) -> Vector<S> {
    normal.tilted(u.sqrt(), (1.0 - u).sqrt(), v)
}

/// Uniform over the cone about `axis` whose 1 − cosθ is `depth`; 1 gives the hemisphere.
#[inline(always)]
pub fn uniform_cone<S: Simd>(axis: Vector<S>, depth: f32, [u, v]: [Float<S>; 2]) -> Vector<S> {
    // Working with 1 − cosθ keeps the digits of a cone as narrow as the sun.
    let drop = u * depth;
    axis.tilted((drop * (2.0 - drop)).sqrt(), 1.0 - drop, v)
}
