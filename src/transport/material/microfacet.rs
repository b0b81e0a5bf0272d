//! A rough mirror: GGX facets of roughness α, drawn as the viewer sees them (Dupuy and Benyoub 2023).
//!
//! `view` points away from the surface. Densities are per solid angle.

use std::f32::consts::PI;

use crate::math::{Float, Simd, Vector};

/// Scales the part of `vector` that lies along the surface.
#[inline(always)]
fn stretched<S: Simd>(vector: Vector<S>, normal: Vector<S>, alpha: Float<S>) -> Vector<S> {
    (normal * vector.dot(normal)).lerp(vector, alpha).normalized()
}

/// The normal of the facet that a ray from `view` meets.
#[inline(always)]
pub fn visible_normal<S: Simd>(
    normal: Vector<S>,
    view: Vector<S>,
    alpha: Float<S>,
    [u, v]: [Float<S>; 2],
) -> Vector<S> {
    let view = stretched(view, normal, alpha);
    let height = 1.0 - u * (1.0 + view.dot(normal));
    stretched(normal.tilted(height.complement(), height, v) + view, normal, alpha)
}

/// The density of `to`, when `view` is mirrored in a [`visible_normal`].
#[inline(always)]
pub fn reflection_density<S: Simd>(normal: Vector<S>, view: Vector<S>, to: Vector<S>, alpha: Float<S>) -> Float<S> {
    let (half, cos, alpha2) = (view + to, view.dot(normal), alpha.squared());
    let half_cos2 = half.dot(normal).squared() / half.dot(half).max(1e-12);
    let facets = alpha2 / (PI * (half_cos2 * alpha2 + (1.0 - half_cos2).max(0.0)).squared());
    // Smith's G₁ over 4·cosθ.
    let visible = 0.5 / (cos + (alpha2 + (1.0 - alpha2) * cos * cos).sqrt());
    (facets * visible).only(half.dot(normal).gt(0.0))
}
