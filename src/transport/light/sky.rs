//! The radiance that a path finds when it leaves the scene, apart from the sun's disc.

use glam::Vec3;

use crate::math::{Rgb, Simd, Vector};

#[derive(Clone)]
pub enum Sky {
    Uniform(Vec3),
}

impl Sky {
    #[inline(always)]
    pub fn radiance<S: Simd>(&self, direction: Vector<S>) -> Rgb<S> {
        match self {
            Self::Uniform(radiance) => Rgb::splat(direction.simd(), *radiance),
        }
    }
}
