//! A cylinder of parallel light, as from a laser. No ray meets it by chance: shadow rays and photons carry its light.

use glam::Vec3;

use super::{Light, LightHit, LightSample, Receiver};
use crate::math::{Float, Frame, Mask, Rgb, Simd, Vector, lane, lanes};
use crate::transport::geometry::{Bounds, FAR, Ray};
use crate::transport::sampling::{DELTA, warp};

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub source: Vec3,
    /// The way that the light travels.
    pub direction: Vec3,
    pub radius: f32,
    pub irradiance: Vec3,
}

impl Beam {
    /// How far `point` is in front of the source, and how far from the axis.
    #[inline(always)]
    pub fn place_of<S: Simd>(&self, point: Vector<S>) -> [Float<S>; 2] {
        let along = (point - self.source).dot(self.direction);
        [along, Vector::splat(point.simd(), -self.direction).mul_add(along, point - self.source).length()]
    }

    /// A point that is uniform over the disc from which it sets out.
    #[inline(always)]
    pub fn point_at<S: Simd>(&self, u: [Float<S>; 2]) -> Vector<S> {
        let frame = Frame::about(Vector::splat(u[0].simd(), self.direction));
        frame.to_world(warp::uniform_disc(u) * self.radius) + self.source
    }

    /// False only if it passes by, or points away.
    pub fn may_meet(&self, bounds: Bounds) -> bool {
        let widened = Bounds { min: bounds.min - self.radius, max: bounds.max + self.radius };
        let axis = Ray::new(lanes(self.source), lanes(self.direction));
        widened.is_met(axis.origin, axis.inv_direction(), lane(FAR.into())).any()
    }

    pub fn power(&self) -> Vec3 {
        self.irradiance * (std::f32::consts::PI * self.radius.powi(2))
    }
}

impl Light for Beam {
    #[inline(always)]
    fn sample<S: Simd>(&self, at: &Receiver<S>, _: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S> {
        let (simd, [distance, from_axis]) = (lanes.simd(), self.place_of(at.point));
        LightSample {
            valid: lanes & distance.gt(0.0) & from_axis.lt(self.radius),
            wi: Vector::splat(simd, -self.direction),
            distance,
            radiance_over_pdf: Rgb::splat(simd, self.irradiance),
            pdf: Float::splat(simd, DELTA),
            ..LightSample::none(simd)
        }
    }

    #[inline(always)]
    fn pdf<S: Simd>(&self, _: &Receiver<S>, hit: &LightHit<S>) -> Float<S> {
        Float::splat(hit.lanes.simd(), 0.0)
    }

    #[inline(always)]
    fn radiance<S: Simd>(&self, hit: &LightHit<S>) -> Rgb<S> {
        Rgb::splat(hit.lanes.simd(), 0.0)
    }
}
