//! Axis-aligned bounding boxes.

use glam::{Affine3A, Vec3, Vec3A};

use crate::math::{Float, Mask, Simd, Vector};

/// Rounding may put a box's exit this factor too near, which would open cracks (Ize 2013).
pub(super) const EXIT_SLACK: f32 = 1.0 + 4.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3A>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn centre(self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(self) -> Vec3A {
        self.max - self.min
    }

    #[inline]
    pub fn half_area(self) -> f32 {
        let size = self.size();
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    pub fn nearest_to(self, point: Vec3A) -> Vec3A {
        point.max(self.min).min(self.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Which rays enter it within a positive `t_max`.
    #[inline(always)]
    pub fn is_met<S: Simd>(&self, origin: Vector<S>, inv_direction: Vector<S>, t_max: Float<S>) -> Mask<S> {
        let (a, b) =
            ((origin - Vec3::from(self.min)) * -inv_direction, (origin - Vec3::from(self.max)) * -inv_direction);
        let enter = a.x.min(b.x).max(a.y.min(b.y)).max(a.z.min(b.z));
        let leave = a.x.max(b.x).min(a.y.max(b.y)).min(a.z.max(b.z));
        enter.max(f32::MIN_POSITIVE).le(leave.min(t_max) * EXIT_SLACK)
    }

    /// Holds this box after `transform`, with room for rounding.
    pub fn transformed(self, transform: &Affine3A) -> Self {
        let centre = transform.transform_point3a(self.centre());
        let half = transform.matrix3.abs() * (self.size() * 0.5);
        let half = half + (half + centre.abs()) * (8.0 * f32::EPSILON);
        Self { min: centre - half, max: centre + half }
    }
}
