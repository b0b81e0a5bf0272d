//! A cylinder of parallel light, as from a laser. Only shadow rays find it.

use glam::Vec3;

use super::{Light, LightHit, LightSample, Receiver};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::sampling::DELTA;

/// Where its spot only lights other things, the same power is spread over so many times the radius.
const INDIRECT_WIDTH: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub source: Vec3,
    /// The way that the light travels.
    pub direction: Vec3,
    pub radius: f32,
    pub irradiance: Vec3,
}

impl Light for Beam {
    #[inline(always)]
    fn sample<S: Simd>(&self, at: &Receiver<S>, _: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S> {
        let (simd, width) = (lanes.simd(), at.indirect.select(INDIRECT_WIDTH, 1.0));
        let (wi, distance) = (Vector::splat(simd, -self.direction), (at.point - self.source).dot(self.direction));
        let from_axis = wi.mul_add(distance, at.point - self.source);
        LightSample {
            valid: lanes & distance.gt(0.0) & from_axis.length_squared().lt((self.radius * width).squared()),
            wi,
            distance,
            radiance_over_pdf: Rgb::splat(simd, self.irradiance) * (1.0 / width.squared()),
            pdf: Float::splat(simd, DELTA),
            lamp: Bits::splat(simd, 0),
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
