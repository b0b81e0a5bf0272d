//! The state of a pack of paths.

use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::Ray;
use crate::transport::material::Bounce;
use crate::transport::medium::Nesting;

/// No shadow ray has accounted for the sun along this ray, so finding its disc counts.
pub const SEES_SUN: u32 = 1;
/// The last diffusing event was a scattering behind a refracting boundary.
pub const BURIED: u32 = 2;
/// The path has arrived at a surface from the inside of its shape.
pub const FROM_INSIDE: u32 = 4;
/// A surface or the fog has diffused the path, so sharp lights may be spread out for it.
pub const INDIRECT: u32 = 8;

#[derive(Clone, Copy)]
pub struct Path<S: Simd> {
    pub ray: Ray<S>,
    /// The share of light arriving along `ray` that reaches the camera.
    pub throughput: Rgb<S>,
    /// The light gathered so far.
    pub radiance: Rgb<S>,
    pub slot: Bits<S>,
    /// Scattering events so far, the one being handled included.
    pub events: Bits<S>,
    pub flags: Bits<S>,
    pub media: Nesting<S>,
}

/// A path at an event. Its ray starts there and still points the way that it came.
#[derive(Clone, Copy)]
pub struct Arrival<S: Simd> {
    pub path: Path<S>,
    pub object: Bits<S>,
    /// Both normals face the arriving ray.
    pub normal: Vector<S>,
    pub shading_normal: Vector<S>,
    pub coordinates: [Float<S>; 2],
    /// Zero at a scattering, where there is no surface.
    pub margin: Float<S>,
}

impl<S: Simd> Arrival<S> {
    /// A ray from just off the surface: behind it where `through`, else on the side of the arrival.
    #[inline(always)]
    pub fn departure(&self, direction: Vector<S>, through: Mask<S>) -> Ray<S> {
        let origin = self.normal.mul_add(through.select(-self.margin, self.margin), self.path.ray.origin);
        Ray { origin, direction, leaves: self.object.replace(self.margin.equals(0.0), Ray::<S>::NO_OBJECT) }
    }

    /// Sends the path on, to the far side of the surface where `through`.
    #[inline(always)]
    pub fn leave(&mut self, bounce: Bounce<S>, through: Mask<S>) {
        self.path.ray = self.departure(kept_to_its_side(bounce.direction, self.normal, through), through);
        self.path.throughput *= bounce.weight;
    }
}

/// A shading normal can send a ray to the wrong side of the true one. Mirroring it back keeps its energy.
#[inline(always)]
pub fn kept_to_its_side<S: Simd>(direction: Vector<S>, normal: Vector<S>, through: Mask<S>) -> Vector<S> {
    let rise = direction.dot(normal);
    normal.mul_add(-2.0 * through.select(rise.max(0.0), rise.min(0.0)), direction)
}
