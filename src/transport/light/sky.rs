//! The radiance that a path finds when it leaves the scene, apart from the sun's disc.
//!
//! Only an image is sampled as a light. The other skies are so even that BSDF sampling does better alone.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Light, LightHit, LightSample, Panorama, Receiver};
use crate::math::{Float, Mask, Rgb, Simd, Texture, Vector, lanes, portable};
use crate::transport::geometry::FAR;

#[derive(Clone)]
pub enum Sky {
    Uniform(Vec3),
    /// A table from [`super::atmosphere::sky_view`]. Below the horizon it keeps the horizon's colour.
    Atmosphere {
        view: Arc<Texture>,
        /// The level unit vector toward the sun, as x and z.
        sunward: Vec2,
        irradiance: Vec3,
    },
    Image {
        panorama: Arc<Panorama>,
        /// The azimuth of its middle column, in whole turns.
        rotation: f32,
        strength: f32,
    },
}

impl Sky {
    #[inline(always)]
    pub fn is_sampled(&self) -> bool {
        matches!(self, Self::Image { panorama, strength, .. } if panorama.has_highlights() && *strength > 0.0)
    }

    /// Only `lanes` need be right.
    #[inline(always)]
    pub fn toward<S: Simd>(&self, wi: Vector<S>, lanes: Mask<S>) -> Rgb<S> {
        match self {
            Self::Uniform(radiance) => Rgb::splat(wi.simd(), *radiance),
            Self::Atmosphere { view, sunward, irradiance } => {
                let Vector { x, y, z } = wi;
                let cos = (x * sunward.x + z * sunward.y) / (x * x + z * z).max(1e-12).sqrt();
                view.sample((0.5 - 0.5 * cos).max(0.0).sqrt(), y.max(0.0).sqrt(), lanes) * *irradiance
            }
            Self::Image { panorama, rotation, strength } => panorama.look_up(wi, *rotation).0 * *strength,
        }
    }

    /// Over all directions above the horizon.
    pub fn mean(&self) -> Vec3 {
        const COUNT: u32 = 128;
        if let Self::Image { panorama, strength, .. } = self {
            return panorama.mean_above_horizon * *strength;
        }
        let toward = |index: u32| {
            let up = (index as f32 + 0.5) / COUNT as f32;
            Vec3::new((1.0 - up * up).sqrt(), up, 0.0).rotate_y(2.399_963 * index as f32)
        };
        let radiance = |index| self.toward(lanes(toward(index)), Mask::first(portable(), 1)).first();
        (0..COUNT).map(radiance).sum::<Vec3>() / COUNT as f32
    }
}

impl Light for Sky {
    #[inline(always)]
    fn sample<S: Simd>(&self, _: &Receiver<S>, u: [Float<S>; 2], lanes: Mask<S>) -> LightSample<S> {
        let simd = lanes.simd();
        let (Self::Image { panorama, rotation, strength }, true) = (self, self.is_sampled()) else {
            return LightSample::none(simd);
        };
        let wi = panorama.sample(u, *rotation);
        let (radiance, pdf) = panorama.look_up(wi, *rotation);
        let (valid, radiance_over_pdf) = (lanes & pdf.gt(1e-12), radiance * (*strength / pdf));
        LightSample { valid, wi, distance: Float::splat(simd, FAR), radiance_over_pdf, pdf, ..LightSample::none(simd) }
    }

    #[inline(always)]
    fn pdf<S: Simd>(&self, _: &Receiver<S>, hit: &LightHit<S>) -> Float<S> {
        match self {
            Self::Image { panorama, rotation, .. } => panorama.look_up(*hit.wi, *rotation).1,
            _ => Float::splat(hit.lanes.simd(), 0.0),
        }
    }

    #[inline(always)]
    fn radiance<S: Simd>(&self, hit: &LightHit<S>) -> Rgb<S> {
        self.toward(*hit.wi, hit.lanes)
    }
}
