//! A pinhole, or a thin lens, at the origin: worlds are built around their camera.

use glam::{UVec2, Vec2, Vec3};

use super::geometry::Ray;
use super::sampling::warp::uniform_disc;
use crate::math::{Float, Mask, Simd, Vector, lane, lanes};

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

    /// Where points, given from the camera, show in the picture, and which of them are in front.
    #[inline(always)]
    pub fn places<S: Simd>(&self, size: UVec2, point: Vector<S>) -> ([Float<S>; 2], Mask<S>) {
        let (centre, depth) = (size.as_vec2() * 0.5, point.dot(self.forward));
        let scale = 1.0 / (depth * self.pixel_size(size));
        ([centre.x + point.dot(self.right) * scale, centre.y - point.dot(self.up) * scale], depth.gt(0.0))
    }

    /// Nothing if it is behind.
    pub fn project(&self, size: UVec2, point: Vec3) -> Option<Vec2> {
        let ([x, y], in_front) = self.places(size, lanes(point));
        in_front.any().then(|| Vec2::new(x.first(), y.first()))
    }
}

/// Rays from all over its disc meet again on the plane that is in focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThinLens {
    pub radius: f32,
    /// Along the camera's axis.
    pub focus_distance: f32,
}

impl ThinLens {
    /// The ray from the point of the lens that `u` chooses, to where the pinhole's `direction` is in focus.
    #[inline(always)]
    pub fn ray<S: Simd>(&self, camera: &Pinhole, direction: Vector<S>, u: [Float<S>; 2]) -> Ray<S> {
        let (on_disc, simd) = (uniform_disc(u) * self.radius, direction.simd());
        let origin = Vector::splat(simd, camera.right).mul_add(on_disc.x, Vector::splat(simd, camera.up) * on_disc.y);
        let in_focus = direction * (self.focus_distance / direction.dot(camera.forward));
        Ray::new(origin, (in_focus - origin).normalized())
    }
}
