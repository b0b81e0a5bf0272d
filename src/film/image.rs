//! A grid of pixels, top row first.

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Image<T = Vec3> {
    pub size: UVec2,
    pub pixels: Vec<T>,
}

impl<T: Copy + Send + Sync> Image<T> {
    pub fn filled(size: UVec2, value: T) -> Self {
        Self { size, pixels: vec![value; size.x as usize * size.y as usize] }
    }

    pub fn from_fn(size: UVec2, pixel: impl Fn(UVec2) -> T + Sync) -> Self
    where
        T: Default,
    {
        let mut image = Self::filled(size, T::default());
        image.pixels.par_chunks_mut(size.x as usize).enumerate().with_min_len(4).for_each(|(y, row)| {
            row.iter_mut().zip(0..).for_each(|(value, x)| *value = pixel(UVec2::new(x, y as u32)));
        });
        image
    }

    #[inline]
    pub fn at(&self, pixel: UVec2) -> T {
        self.pixels[pixel.y as usize * self.size.x as usize + pixel.x as usize]
    }

    /// Past an edge, the pixel at that edge.
    #[inline]
    pub fn clamped(&self, pixel: IVec2) -> T {
        self.at(pixel.max(IVec2::ZERO).as_uvec2().min(self.size - 1))
    }

    /// Images of one height, from left to right.
    pub fn side_by_side(images: &[&Self]) -> Self {
        let size = UVec2::new(images.iter().map(|image| image.size.x).sum(), images[0].size.y);
        let row = |y| images.iter().flat_map(move |image| (0..image.size.x).map(move |x| image.at(UVec2::new(x, y))));
        Self { size, pixels: (0..size.y).flat_map(row).collect() }
    }

    pub fn map<U: Send>(&self, convert: impl Fn(T) -> U + Sync) -> Image<U> {
        Image {
            size: self.size,
            pixels: self.pixels.par_iter().with_min_len(1 << 14).map(|&pixel| convert(pixel)).collect(),
        }
    }

    pub fn zip<U: Copy + Sync, V: Send>(&self, other: &Image<U>, combine: impl Fn(T, U) -> V + Sync) -> Image<V> {
        assert_eq!(self.size, other.size);
        let pairs = self.pixels.par_iter().zip(&other.pixels).with_min_len(1 << 14);
        Image { size: self.size, pixels: pairs.map(|(&a, &b)| combine(a, b)).collect() }
    }
}

impl Image {
    /// Interpolates at a point given in pixels; pixel centres are at the halves.
    #[inline(always)]
    pub fn bilinear(&self, point: Vec2) -> Vec3 {
        // Truncation is a floor for positive numbers, and much faster on a baseline CPU.
        let low = (point + 1.5).as_ivec2() - 2;
        let share = point - 0.5 - low.as_vec2();
        let row = |dy| self.clamped(low + IVec2::new(0, dy)).lerp(self.clamped(low + IVec2::new(1, dy)), share.x);
        row(0).lerp(row(1), share.y)
    }

    pub fn mean(&self) -> glam::DVec3 {
        self.pixels.iter().map(|pixel| pixel.as_dvec3()).sum::<glam::DVec3>() / self.pixels.len() as f64
    }

    /// The root of the mean squared difference, over pixels and channels.
    pub fn rms_difference(&self, other: &Self) -> f64 {
        (self.zip(other, |a, b| (a - b) * (a - b)).mean().element_sum() / 3.0).sqrt()
    }
}
