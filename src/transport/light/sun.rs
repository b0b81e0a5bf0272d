//! A disc of uniform radiance L and angular radius r, infinitely far away.
//!
//! A surface that faces it receives the irradiance E = L·π·sin²r. With r = 0 the light is
//! parallel: shadow rays find it, but no camera or bounce ray can.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{Light, LightHit, LightSample, Receiver};
use crate::math::{Float, Frame, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::FAR;
use crate::transport::sampling::{DELTA, warp};

#[derive(Clone, Copy, Debug)]
pub struct Sun {
    pub direction: Vec3,
    pub irradiance: Vec3,
    /// 1 − cos r.
    versine: f32,
    /// Uniform over the disc's solid angle, 2π(1 − cos r).
    pub pdf: f32,
    /// L ÷ pdf = E·2/(1 + cos r).
    radiance_over_pdf: Vec3,
}

impl Sun {
    pub fn new(direction: Vec3, irradiance: Vec3, angular_radius: f32) -> Self {
        // A disc below the resolution of a direction is parallel light.
        let versine = if angular_radius < 1e-6 { 0.0 } else { 2.0 * (0.5 * angular_radius).sin().powi(2) };
        let pdf = if versine > 0.0 { 1.0 / (TAU * versine) } else { DELTA };
        Self { direction, irradiance, versine, pdf, radiance_over_pdf: irradiance * (2.0 / (2.0 - versine)) }
    }

    #[inline(always)]
    pub fn has_disc(&self) -> bool {
        self.versine > 0.0
    }

    #[inline(always)]
    fn covers<S: Simd>(&self, wi: Vector<S>) -> Mask<S> {
        // The squared chord is 2(1 − cos), without the cancellation.
        (wi - self.direction).length_squared().lt(2.0 * self.versine)
    }
}

impl Light for Sun {
    #[inline(always)]
    fn sample<S: Simd>(&self, _: &Receiver<S>, u: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S> {
        let (simd, centre) = (lanes.simd(), Vector::splat(lanes.simd(), self.direction));
        LightSample {
            valid: lanes,
            wi: if self.has_disc() {
                Frame::about(centre).to_world(warp::uniform_cone(self.versine, u))
            } else {
                centre
            },
            distance: Float::splat(simd, FAR),
            radiance_over_pdf: Rgb::splat(simd, self.radiance_over_pdf),
            pdf: Float::splat(simd, self.pdf),
            ..LightSample::none(simd)
        }
    }

    #[inline(always)]
    fn pdf<S: Simd>(&self, _: &Receiver<S>, hit: &LightHit<S>) -> Float<S> {
        self.covers(*hit.wi).select(self.pdf, 0.0)
    }

    #[inline(always)]
    fn radiance<S: Simd>(&self, hit: &LightHit<S>) -> Rgb<S> {
        Rgb::splat(hit.lanes.simd(), self.radiance_over_pdf * self.pdf).only(self.covers(*hit.wi))
    }
}
