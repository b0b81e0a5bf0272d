//! The radiance that a path finds when it leaves the scene, apart from the sun's disc.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::math::{Mask, Rgb, Simd, Texture, Vector, lanes, portable};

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
}

impl Sky {
    /// Only `lanes` need be right.
    #[inline(always)]
    pub fn radiance<S: Simd>(&self, direction: Vector<S>, lanes: Mask<S>) -> Rgb<S> {
        match self {
            Self::Uniform(radiance) => Rgb::splat(direction.simd(), *radiance),
            Self::Atmosphere { view, sunward, irradiance } => {
                let Vector { x, y, z } = direction;
                let cos = (x * sunward.x + z * sunward.y) / (x * x + z * z).max(1e-12).sqrt();
                view.sample((0.5 - 0.5 * cos).max(0.0).sqrt(), y.max(0.0).sqrt(), lanes) * *irradiance
            }
        }
    }

    /// Over all directions above the horizon.
    pub fn mean(&self) -> Vec3 {
        const COUNT: u32 = 128;
        let toward = |index: u32| {
            let up = (index as f32 + 0.5) / COUNT as f32;
            Vec3::new((1.0 - up * up).sqrt(), up, 0.0).rotate_y(2.399_963 * index as f32)
        };
        let radiance = |index| self.radiance(lanes(toward(index)), Mask::first(portable(), 1)).first();
        (0..COUNT).map(radiance).sum::<Vec3>() / COUNT as f32
    }
}
