//! A cylinder of parallel light, as from a laser. Only shadow rays find it.

use glam::Vec3;

use crate::math::{Float, Simd, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub source: Vec3,
    /// The way that the light travels.
    pub direction: Vec3,
    pub radius: f32,
    pub irradiance: Vec3,
}

impl Beam {
    /// How far the light has come to `point`; not positive further out than `width` radii.
    #[inline(always)]
    pub fn distance_to<S: Simd>(&self, point: Vector<S>, width: Float<S>) -> Float<S> {
        let along = (point - self.source).dot(self.direction);
        let aside = point - self.source - Vector::splat(point.simd(), self.direction) * along;
        along.only(aside.dot(aside).lt((self.radius * width).squared()))
    }
}
