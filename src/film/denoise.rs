//! An edge-avoiding à-trous filter, guided by variance (SVGF, Schied et al. 2017).
//!
//! It is for the eye alone: nothing that it makes goes back into a film or into a figure.

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use super::{Film, Image};
use crate::math::{Float, MAX_LANES, Mask, Simd, Vector, dispatch};
use crate::transport::walk::Plane;

const STEPS: [usize; 4] = [1, 2, 4, 8];
const BORDER: usize = 16;
/// Brightnesses that differ by more than about this many standard errors are kept apart.
const TOLERANCE: f32 = 3.0;
const NORMAL_SHARPNESS: f32 = 24.0;
/// The share by which depths may differ for each pixel between them.
const DEPTH_SLOPE: f32 = 0.025;

/// A noisy picture with its surfaces' colours divided out, and what tells its surfaces apart.
#[derive(Clone)]
pub struct Guided {
    pub light: Image,
    albedo: Image,
    pub normal: Image,
    /// As [`Plane::Depth`].
    pub depth: Image,
    /// Of the light's mean; nothing if the pixels' own samples cannot tell.
    pub variance: Option<Image<f32>>,
}

impl Guided {
    /// From a film that keeps guides and variance.
    pub fn of(film: &Film) -> Self {
        let depth = film.plane(Plane::Depth);
        // The sky counts as white, and the floor keeps black surfaces from dividing by zero.
        let albedo = film.plane(Plane::Albedo).zip(&depth, |albedo, depth| albedo + (1.0 - depth.y) + 0.03);
        let variance = film
            .standard_error()
            .map(|error| error.zip(&albedo, |error, albedo| ((error / albedo).element_sum() / 3.0).powi(2)));
        Self {
            light: film.mean().zip(&albedo, |mean, albedo| mean / albedo),
            albedo,
            normal: film.plane(Plane::Normal),
            depth,
            variance,
        }
    }

    pub fn denoised(&self) -> Image {
        let size = self.light.size;
        let surface = Planes::new(size, |pixel| self.normal.at(pixel).extend(self.depth.at(pixel).x).into());
        let variance = |pixel| self.variance.as_ref().map_or(0.0, |variance| variance.at(pixel));
        let mut light = Planes::new(size, |pixel| self.light.at(pixel).extend(variance(pixel)).into());
        let mut spare = light.clone();
        let first = if self.variance.is_some() { Pass::SmoothVariance } else { Pass::EstimateVariance };
        for pass in [first].into_iter().chain(STEPS.map(Pass::Filter)) {
            let rows = spare.values.par_chunks_mut(4 * light.stride).enumerate().with_min_len(8);
            rows.for_each(|(y, row)| dispatch!(simd => pass.run(simd, &light, &surface, y, row)));
            std::mem::swap(&mut light, &mut spare);
        }
        Image::from_fn(size, |pixel| light.color(pixel) * self.albedo.at(pixel))
    }
}

/// Four numbers a pixel, by row and then by number. Rows repeat their end pixels into a border.
#[derive(Clone)]
struct Planes {
    size: UVec2,
    stride: usize,
    values: Vec<f32>,
}

impl Planes {
    fn new(size: UVec2, pixel: impl Fn(UVec2) -> [f32; 4] + Sync) -> Self {
        let stride = (size.x as usize).next_multiple_of(MAX_LANES) + 2 * BORDER;
        let mut values = vec![0.0; 4 * stride * size.y as usize];
        values.par_chunks_mut(4 * stride).enumerate().with_min_len(8).for_each(|(y, row)| {
            for at in 0..stride {
                let numbers = pixel(UVec2::new((at.saturating_sub(BORDER) as u32).min(size.x - 1), y as u32));
                [row[at], row[stride + at], row[2 * stride + at], row[3 * stride + at]] = numbers;
            }
        });
        Self { size, stride, values }
    }

    fn color(&self, pixel: UVec2) -> Vec3 {
        let row = &self.values[4 * self.stride * pixel.y as usize + BORDER + pixel.x as usize..];
        Vec3::new(row[0], row[self.stride], row[2 * self.stride])
    }

    /// `at` counts from the start of the border.
    #[inline(always)]
    fn pack<S: Simd>(&self, simd: S, at: usize, y: usize) -> (Vector<S>, Float<S>) {
        let (row, stride) = (&self.values[4 * self.stride * y + at..], self.stride);
        let first_three = Vector::new(
            Float::load(simd, row),
            Float::load(simd, &row[stride..]),
            Float::load(simd, &row[2 * stride..]),
        );
        (first_three, Float::load(simd, &row[3 * stride..]))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// From how much a pixel's neighbours differ.
    EstimateVariance,
    SmoothVariance,
    /// With taps this far apart.
    Filter(usize),
}

impl Pass {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, light: &Planes, surface: &Planes, y: usize, out: &mut [f32]) {
        let step = if let Self::Filter(step) = self { step } else { 1 };
        for at in (BORDER..BORDER + light.size.x as usize).step_by(Mask::<S>::LANES) {
            let ((color, variance), (normal, depth)) = (light.pack(simd, at, y), surface.pack(simd, at, y));
            let zero = Float::splat(simd, 0.0);
            let (mut sum, mut weights, mut variances, mut squares) = (color * 0.0, zero, zero, zero);
            for tap in 0..9 {
                let Some(row) = (y + tap / 3 * step).checked_sub(step).filter(|&row| row < light.size.y as usize)
                else {
                    continue;
                };
                let column = at + tap % 3 * step - step;
                let ((other, other_variance), (other_normal, other_depth)) =
                    (light.pack(simd, column, row), surface.pack(simd, column, row));
                let (bend, contrast) = (normal - other_normal, (color - other).abs().total() * (1.0 / 3.0));
                let mut apart = 0.5 * NORMAL_SHARPNESS * bend.dot(bend)
                    + (depth - other_depth).abs() / (DEPTH_SLOPE * step as f32 * depth + 1e-9);
                if matches!(self, Self::Filter(_)) {
                    // With the variance of both, a firefly gives as much as it takes, and no light is lost.
                    apart += contrast / (TOLERANCE * (0.5 * (variance + other_variance)).sqrt() + 1e-6);
                }
                let weight = (-apart).exp() * [0.5, 1.0, 0.5][tap % 3] * [0.5, 1.0, 0.5][tap / 3];
                (sum, weights) = (other.mul_add(weight, sum), weights + weight);
                variances += other_variance * if matches!(self, Self::Filter(_)) { weight * weight } else { weight };
                squares += contrast * contrast * weight;
            }
            let (color, variance) = match self {
                Self::EstimateVariance => (color, 0.5 * squares / (weights - 1.0).max(0.1)),
                Self::SmoothVariance => (color, variances / weights),
                Self::Filter(_) => (sum / weights, variances / weights.squared()),
            };
            for (plane, values) in [color.x, color.y, color.z, variance].into_iter().enumerate() {
                values.store(&mut out[plane * light.stride + at..]);
            }
        }
    }
}
