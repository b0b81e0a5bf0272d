//! A pinhole at the origin: worlds are built around their camera.

use glam::{UVec2, Vec2, Vec3};

use crate::math::{Float, Simd, Vector, lane};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinhole {
    pub forward: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// tan(fov/2), for the vertical field of view.
    pub half_height: f32,
}

impl Pinhole {
    /// The direction through a point given in pixels from the top left corner.
    #[inline(always)]
    pub fn direction<S: Simd>(&self, size: UVec2, x: Float<S>, y: Float<S>) -> Vector<S> {
        let (centre, pixel) = (size.as_vec2() * 0.5, self.pixel_size(size));
        let across = Vector::splat(x.simd(), self.right * pixel).mul_add(x - centre.x, self.forward);
        Vector::splat(x.simd(), self.up * pixel).mul_add(centre.y - y, across).normalized()
    }

    /// The inverse of [`Pinhole::project`].
    #[inline]
    pub fn through(&self, size: UVec2, point: Vec2) -> Vec3 {
        self.direction(size, lane(point.x.into()), lane(point.y.into())).first()
    }

    /// The side of a pixel at distance 1.
    #[inline(always)]
    pub fn pixel_size(&self, size: UVec2) -> f32 {
        2.0 * self.half_height / size.y as f32
    }

    /// Where a point, given from the camera, shows in the picture; nothing if it is behind.
    #[inline]
    pub fn project(&self, size: UVec2, point: Vec3) -> Option<Vec2> {
        let depth = point.dot(self.forward);
        let on_plane = Vec2::new(point.dot(self.right), -point.dot(self.up)) / depth;
        (depth > 0.0).then(|| size.as_vec2() * 0.5 + on_plane / self.pixel_size(size))
    }
}
