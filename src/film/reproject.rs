//! Carries the light of earlier frames over to where their surfaces are now seen.

use glam::{DVec3, IVec2, UVec2, Vec4};

use super::{Guided, Image};
use crate::transport::Pinhole;

/// The most samples that the past may count for. More would make reflections lag.
const LONGEST: f32 = 10.0;

pub struct Past {
    eye: DVec3,
    camera: Pinhole,
    /// The light, and the number of samples that it is worth.
    light: Image<Vec4>,
    /// Of surfaces; 0 for the sky.
    depth: Image<f32>,
}

impl Past {
    /// Mixes what `past` saw of the same surfaces into `now`, and returns the next frame's past.
    /// `trust` is from 0 to 1, by the number of the object that a pixel shows.
    pub fn carry_over(
        past: Option<&Self>,
        now: &mut Guided,
        samples: u32,
        (eye, camera): (DVec3, Pinhole),
        trust: impl Fn(f32) -> f32 + Sync,
    ) -> Self {
        let (size, samples) = (now.light.size, samples as f32);
        let depth = now.depth.map(|depth| depth.x / depth.y.max(1e-6));
        let light = Image::from_fn(size, |pixel| {
            let earlier =
                past.and_then(|past| past.seen(pixel, size, depth.at(pixel), eye, &camera)).unwrap_or(Vec4::ZERO);
            let count = earlier.w.min(LONGEST) * trust(now.depth.at(pixel).z);
            now.light.at(pixel).lerp(earlier.truncate(), count / (count + samples)).extend(count + samples)
        });
        now.light = light.map(Vec4::truncate);
        now.variance =
            now.variance.as_ref().map(|variance| variance.zip(&light, |variance, light| variance * samples / light.w));
        Self { eye, camera, light, depth }
    }

    fn seen(&self, pixel: UVec2, size: UVec2, depth: f32, eye: DVec3, camera: &Pinhole) -> Option<Vec4> {
        let direction = camera.through(size, pixel.as_vec2() + 0.5);
        let point = if depth > 0.0 { direction * depth + (eye - self.eye).as_vec3() } else { direction };
        let expected = if depth > 0.0 { point.length() } else { 0.0 };
        let at = self.camera.project(self.light.size, point)? - 0.5;
        let (low, mut sum, mut weights) = ((at + 2.0).as_ivec2() - 2, Vec4::ZERO, 0.0);
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let tap = low.saturating_add(corner).as_uvec2();
            if tap.cmplt(self.light.size).all() && (self.depth.at(tap) - expected).abs() <= 0.04 * expected {
                let weight = (1.0 - (at - tap.as_vec2()).abs()).element_product();
                (sum, weights) = (sum + self.light.at(tap) * weight, weights + weight);
            }
        }
        (weights > 0.05).then(|| sum / weights)
    }
}
