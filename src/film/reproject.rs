//! Carries the light of earlier frames over to where their surfaces are now seen.

use glam::{DVec3, UVec2, Vec3, Vec4};
use rayon::prelude::*;

use super::{Guided, Image};
use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, dispatch};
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
    albedo: Image,
    airlight: Option<Box<Past>>,
}

impl Past {
    /// Mixes what `past` saw of the same surfaces into `now`, and returns the next frame's past.
    /// `trust` is from 0 to 1, by the number of the object that a pixel shows.
    pub fn carry_over(
        past: Option<&Self>,
        now: &mut Guided,
        (eye, camera): (DVec3, Pinhole),
        trust: &(dyn Fn(f32) -> f32 + Sync),
    ) -> Self {
        let (size, samples) = (now.light.size, now.samples as f32);
        let depth = now.depth.map(|depth| depth.x / depth.y.max(1e-6));
        let mut light = Image::filled(size, Vec4::ZERO);
        light.pixels.par_chunks_mut(size.x as usize).enumerate().with_min_len(4).for_each(|(y, row)| {
            let first = y * row.len();
            if let Some(past) = past {
                dispatch!(simd => past.seen_in_row(simd, (eye, &camera), (&depth, &now.albedo), y, row));
            }
            for ((mixed, light), hit) in row.iter_mut().zip(&now.light.pixels[first..]).zip(&now.depth.pixels[first..])
            {
                let count = mixed.w.min(LONGEST) * trust(hit.z);
                *mixed = light.lerp(mixed.truncate(), count / (count + samples)).extend(count + samples);
            }
        });
        now.light = light.map(Vec4::truncate);
        now.variance =
            now.variance.as_ref().map(|variance| variance.zip(&light, |variance, light| variance * samples / light.w));
        let (earlier, airlight) = (past.and_then(|past| past.airlight.as_deref()), now.airlight.as_mut());
        let airlight = airlight.map(|now| Box::new(Self::carry_over(earlier, &mut now.ratio, (eye, camera), trust)));
        Self { eye, camera, light, depth, albedo: now.albedo.clone(), airlight }
    }

    /// Fills `row` with what it saw of the surfaces in row `y` of `depth`.
    #[inline(always)]
    fn seen_in_row<S: Simd>(
        &self,
        simd: S,
        (eye, camera): (DVec3, &Pinhole),
        (depth, albedo): (&Image<f32>, &Image),
        y: usize,
        row: &mut [Vec4],
    ) {
        let y_of_row = y as u32;
        let (depths, moved) = (&depth.pixels[y * row.len()..], (eye - self.eye).as_vec3());
        for (pack, first) in row.chunks_mut(Mask::<S>::LANES).zip((0..).step_by(Mask::<S>::LANES)) {
            let columns = Bits::lane_numbers(simd) + first;
            let direction = camera.direction(depth.size, columns.to_float() + 0.5, Float::splat(simd, y as f32 + 0.5));
            let depth = Float::gather(depths, columns);
            let point = direction.replace(depth.gt(0.0), direction * depth + moved);
            let ([x, y], in_front) = self.camera.places(self.light.size, point);
            let (x, y) = (in_front.select(x - 0.5, -2.0).clamp(-2.0, 1e6), (y - 0.5).clamp(-2.0, 1e6));
            let (low, share) = (
                [x.floor().to_integer().array(), y.floor().to_integer().array()],
                [(x - x.floor()).array(), (y - y.floor()).array()],
            );
            let expected = point.length().only(depth.gt(0.0)).array();
            for (lane, seen) in pack.iter_mut().enumerate().take(MAX_LANES) {
                *seen = self.between(
                    UVec2::new(low[0][lane], low[1][lane]),
                    [share[0][lane], share[1][lane]],
                    expected[lane],
                    albedo.at(UVec2::new(first + lane as u32, y_of_row)),
                );
            }
        }
    }

    /// Interpolates among those of four pixels that are at the depth `expected`, and about of this `albedo`. Zero if none is.
    /// Haze and sheen are no multiples of the albedo, so carried over to another they would be outlines and blotches.
    #[inline(always)]
    fn between(&self, low: UVec2, [across, down]: [f32; 2], expected: f32, albedo: Vec3) -> Vec4 {
        let (mut sum, mut weights) = (Vec4::ZERO, 0.0);
        for corner in 0..4 {
            let tap = low.wrapping_add(UVec2::new(corner % 2, corner / 2));
            let is_alike = |other: Vec3| other.max(albedo).cmple(2.0 * other.min(albedo)).all();
            if tap.cmplt(self.light.size).all()
                && (self.depth.at(tap) - expected).abs() <= 0.04 * expected
                && is_alike(self.albedo.at(tap))
            {
                let weight = [1.0 - across, across][corner as usize % 2] * [1.0 - down, down][corner as usize / 2];
                (sum, weights) = (sum + self.light.at(tap) * weight, weights + weight);
            }
        }
        if weights > 0.05 { sum / weights } else { Vec4::ZERO }
    }
}
