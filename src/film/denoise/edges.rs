//! Smooths outlines and thin lines along their length, where the guides are as ragged as the light.

use super::planes::Planes;
use crate::math::{Float, Simd, Vector};

const DIRECTIONS: [[isize; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];
/// What a direction along which nothing changes counts for, beside 1 for the pixel itself.
const GREATEST_WEIGHT: f32 = 4.0;
/// With one sample a pixel, this much of the mean roughness is put down to noise.
const NOISE: f32 = 1.6;
/// The roughness that comes with each unit of the variance that the filter before has left in a pixel.
const PER_VARIANCE: f32 = 120.0;

/// The mean of a pack's two neighbours in each direction.
#[inline(always)]
fn between<S: Simd>(simd: S, picture: &Planes, at: usize, y: usize) -> [Vector<S>; 4] {
    let mut means = [Vector::splat(simd, 0.0); 4];
    for (mean, [dx, dy]) in means.iter_mut().zip(DIRECTIONS) {
        *mean = (picture.beside(simd, at, y, [dx, dy]).0 + picture.beside(simd, at, y, [-dx, -dy]).0) * 0.5;
    }
    means
}

/// For each direction, the square of how far a pixel is from the mean of its neighbours.
#[inline(always)]
pub fn roughness<S: Simd>(simd: S, picture: &Planes, y: usize, out: &mut [f32]) {
    for at in picture.packs::<S>() {
        let (color, mut rough) = (picture.pack(simd, at, y).0, [Float::splat(simd, 0.0); 4]);
        for (rough, mean) in rough.iter_mut().zip(between(simd, picture, at, y)) {
            *rough = (mean - color).abs().total().squared();
        }
        picture.put(out, at, Vector::new(rough[0], rough[1], rough[2]), rough[3]);
    }
}

#[inline(always)]
pub fn smooth<S: Simd>(simd: S, [picture, roughness]: [&Planes; 2], samples: u32, y: usize, out: &mut [f32]) {
    for at in picture.packs::<S>() {
        let zero = Float::splat(simd, 0.0);
        let (mut three, mut last) = (Vector::splat(simd, 0.0), zero);
        for tap in 0..9 {
            let near = roughness.beside(simd, at, y, [tap % 3 - 1, tap / 3 - 1]);
            (three, last) = (three + near.0, last + near.1);
        }
        let ((mut sum, variance), mut weights) = (picture.pack(simd, at, y), zero + 1.0);
        let noise = (three.total() + last) * (0.25 * NOISE / samples as f32) + variance.mul_add(PER_VARIANCE, 1e-20);
        for (rough, mean) in [three.x, three.y, three.z, last].into_iter().zip(between(simd, picture, at, y)) {
            let weight = GREATEST_WEIGHT * (noise / (noise + rough)).squared().squared();
            (sum, weights) = (mean.mul_add(weight, sum), weights + weight);
        }
        picture.put(out, at, sum / weights, zero);
    }
}
