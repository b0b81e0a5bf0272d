//! The light of the fog in front of the surfaces, cleaned apart from theirs.
//!
//! It is far noisier than they are, but its ratio to the closed form varies slowly. So that ratio is
//! filtered at a fraction of the size, and the closed form gives the outlines back.

use glam::{IVec2, UVec2, Vec3, Vec3A};

use super::Guided;
use crate::film::{Film, Image};
use crate::transport::{Cancelled, Plane};

/// The side of a block of pixels that becomes one.
const BLOCK: u32 = 4;

pub struct Airlight {
    /// The closed form, at full size.
    veil: Image,
    /// The ratio, by block.
    pub ratio: Guided,
}

impl Airlight {
    /// `unveiled` and `depth` are those planes of `film`.
    pub(super) fn of(film: &Film, unveiled: &Image, depth: &Image) -> Self {
        let (veil, all) = (film.plane(Plane::Veil), film.mean());
        let size = UVec2::new(all.size.x.div_ceil(BLOCK), all.size.y.div_ceil(BLOCK));
        let blocks = Image::from_fn(size, |block| {
            let pixels =
                (0..BLOCK * BLOCK).map(|at| (block * BLOCK + UVec2::new(at % BLOCK, at / BLOCK)).min(all.size - 1));
            let (mut found, mut guessed, mut moments) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
            for pixel in pixels {
                let (light, guess) = ((all.at(pixel) - unveiled.at(pixel)).max(Vec3::ZERO), veil.at(pixel));
                let (a, g) = (light.element_sum(), guess.element_sum());
                (found, guessed, moments) = (found + light, guessed + guess, moments + Vec3::new(a * a, a * g, g * g));
            }
            let ratio = found.element_sum() / guessed.element_sum();
            let variance =
                moments.dot(Vec3::new(1.0, -2.0 * ratio, ratio * ratio)).max(0.0) / guessed.element_sum().powi(2);
            (found / guessed, guessed / (BLOCK * BLOCK) as f32, variance)
        });
        let ratio = Guided {
            light: blocks.map(|block| block.0),
            albedo: blocks.map(|block| block.1),
            // In the place of a normal, it keeps fog of very different depths apart.
            normal: blocks.map(|block| Vec3::X * (0.08 * block.1.element_sum().ln())),
            depth: Image::from_fn(size, |block| depth.clamped((block * BLOCK + BLOCK / 2).as_ivec2()).with_z(0.0)),
            depth_divides: false,
            variance: Some(blocks.map(|block| block.2)),
            samples: film.samples(),
            airlight: None,
        };
        Self { veil, ratio }
    }

    pub(super) fn denoised(&self, gain: f32, cancelled: Cancelled) -> Option<Image> {
        let clean = self.ratio.denoised(gain, cancelled)?;
        let blocks = clean.zip(&self.ratio.albedo, |light, veil| (Vec3A::from(light / veil), veil.element_sum()));
        Some(Image::from_fn(self.veil.size, |pixel| {
            let (veil, place) = (self.veil.at(pixel), (pixel.as_vec2() + 0.5) / BLOCK as f32 + 0.5);
            let (corner, depth, mut sum, mut weights) = (place.as_ivec2(), veil.element_sum(), Vec3A::ZERO, 0.0);
            let share = place - corner.as_vec2();
            for (step, nearness) in [
                (IVec2::ONE, (1.0 - share.x) * (1.0 - share.y)),
                (IVec2::Y, share.x * (1.0 - share.y)),
                (IVec2::X, (1.0 - share.x) * share.y),
                (IVec2::ZERO, share.x * share.y),
            ] {
                let (ratio, other) = blocks.clamped(corner - step);
                let likeness = depth * other / (depth * depth + other * other);
                let weight = nearness * (likeness.powi(4) + 1e-12);
                (sum, weights) = (sum + ratio * weight, weights + weight);
            }
            veil * Vec3::from(sum / weights)
        }))
    }
}
