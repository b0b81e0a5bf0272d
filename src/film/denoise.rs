//! An edge-avoiding à-trous filter, guided by variance (SVGF, Schied et al. 2017).
//!
//! It is for the eye alone: nothing that it makes goes back into a film or into a figure.

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use super::{Film, Image};
use crate::math::{Float, MAX_LANES, Mask, Simd, Vector, dispatch};
use crate::transport::walk::{Cancelled, Plane};

const STEPS: [usize; 4] = [1, 2, 4, 8];
const BORDER: usize = 16;
/// Brightnesses that differ by more than about this many standard errors are kept apart.
const TOLERANCE: f32 = 3.0;
const NORMAL_SHARPNESS: f32 = 50.0;
/// The share by which depths may differ for each pixel between them.
const DEPTH_SLOPE: f32 = 0.02;

/// A noisy picture with its surfaces' colours divided out, and what tells its surfaces apart.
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

    /// Nothing if cancelled.
    pub fn denoised(&self, cancelled: Cancelled) -> Option<Image> {
        let size = self.light.size;
        let surface = Planes::new(size, |pixel| self.normal.at(pixel).extend(self.depth.at(pixel).x).into());
        let variance = |pixel| self.variance.as_ref().map_or(0.0, |variance| variance.at(pixel));
        let noisy = Planes::new(size, |pixel| self.light.at(pixel).extend(variance(pixel)).into());
        let (mut light, mut spare) = (noisy.blank(), noisy.blank());
        let first = if self.variance.is_some() { Pass::SmoothVariance } else { Pass::EstimateVariance };
        light.fill(|y, row| dispatch!(simd => first.run(simd, &noisy, &surface, y, row)));
        for step in STEPS {
            if cancelled() {
                return None;
            }
            spare.fill(|y, row| dispatch!(simd => Pass::Filter(step).run(simd, &light, &surface, y, row)));
            std::mem::swap(&mut light, &mut spare);
        }
        if self.variance.is_some() {
            spare.fill(|y, row| dispatch!(simd => restore_detail(simd, &noisy, &light, y, row)));
            light = spare;
        }
        (!cancelled()).then(|| Image::from_fn(size, |pixel| light.color(pixel) * self.albedo.at(pixel)))
    }
}

/// Four numbers a pixel, by row and then by number. Rows repeat their end pixels into a border.
struct Planes {
    size: UVec2,
    stride: usize,
    values: Vec<f32>,
}

impl Planes {
    fn new(size: UVec2, pixel: impl Fn(UVec2) -> [f32; 4] + Sync) -> Self {
        let stride = (size.x as usize).next_multiple_of(MAX_LANES) + 2 * BORDER;
        let mut planes = Self { size, stride, values: vec![0.0; 4 * stride * size.y as usize] };
        planes.fill(|y, row| {
            for (x, at) in (0..size.x).zip(BORDER..) {
                [row[at], row[stride + at], row[2 * stride + at], row[3 * stride + at]] =
                    pixel(UVec2::new(x, y as u32));
            }
        });
        planes
    }

    fn blank(&self) -> Self {
        Self { values: vec![0.0; self.values.len()], ..*self }
    }

    fn fill(&mut self, row: impl Fn(usize, &mut [f32]) + Sync) {
        let end = BORDER + self.size.x as usize;
        self.values.par_chunks_mut(4 * self.stride).enumerate().with_min_len(8).for_each(|(y, values)| {
            row(y, values);
            for plane in values.chunks_exact_mut(self.stride) {
                let (first, last) = (plane[BORDER], plane[end - 1]);
                plane[..BORDER].fill(first);
                plane[end..].fill(last);
            }
        });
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
            let (zero, per_depth) = (Float::splat(simd, 0.0), 1.0 / (DEPTH_SLOPE * step as f32 * depth + 1e-9));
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
                let mut apart = 0.5 * NORMAL_SHARPNESS * bend.dot(bend) + (depth - other_depth).abs() * per_depth;
                if matches!(self, Self::Filter(_)) {
                    // With the variance of both, a firefly gives as much as it takes, and no light is lost.
                    apart += contrast / (TOLERANCE * (0.5 * (variance + other_variance)).sqrt() + 1e-6);
                }
                // Close to e^(−apart), for a tenth of the work.
                let weight = (1.0 - 0.125 * apart).max(0.0).squared().squared().squared();
                let weight = weight.only(weight.gt(1e-6)) * [0.5, 1.0, 0.5][tap % 3] * [0.5, 1.0, 0.5][tap / 3];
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

/// Where filtering has changed more than noise can explain, it has taken detail, and that share is given back.
#[inline(always)]
fn restore_detail<S: Simd>(simd: S, noisy: &Planes, smooth: &Planes, y: usize, out: &mut [f32]) {
    for at in (BORDER..BORDER + noisy.size.x as usize).step_by(Mask::<S>::LANES) {
        let [mut changed, mut noise] = [Float::splat(simd, 1e-12); 2];
        for row in y.saturating_sub(2)..(y + 3).min(noisy.size.y as usize) {
            for column in at - 2..=at + 2 {
                let (before, variance) = noisy.pack(simd, column, row);
                changed += ((before - smooth.pack(simd, column, row).0).abs().total() * (1.0 / 3.0)).squared();
                noise += variance;
            }
        }
        let color = noisy.pack(simd, at, y).0.lerp(smooth.pack(simd, at, y).0, (noise / changed).min(1.0));
        for (plane, values) in color.components().into_iter().enumerate() {
            values.store(&mut out[plane * noisy.stride + at..]);
        }
    }
}
