//! Pictures laid out for filters that work on a pack of neighbouring pixels.

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use crate::math::{Float, MAX_LANES, Mask, Simd, Vector};

const BORDER: usize = 16;

/// Four numbers a pixel, by row and then by number. Rows repeat their end pixels into a border.
pub struct Planes {
    pub size: UVec2,
    stride: usize,
    values: Vec<f32>,
}

impl Planes {
    pub fn new(size: UVec2, pixel: impl Fn(UVec2) -> [f32; 4] + Sync) -> Self {
        let stride = (size.x as usize).next_multiple_of(MAX_LANES) + 2 * BORDER;
        let mut planes = Self { size, stride, values: vec![0.0; 4 * stride * size.y as usize] };
        planes.set(pixel);
        planes
    }

    pub fn set(&mut self, pixel: impl Fn(UVec2) -> [f32; 4] + Sync) {
        let (width, stride) = (self.size.x, self.stride);
        self.fill(|y, row| {
            for (x, at) in (0..width).zip(BORDER..) {
                [row[at], row[stride + at], row[2 * stride + at], row[3 * stride + at]] =
                    pixel(UVec2::new(x, y as u32));
            }
        });
    }

    pub fn blank(&self) -> Self {
        Self { values: vec![0.0; self.values.len()], ..*self }
    }

    pub fn fill(&mut self, row: impl Fn(usize, &mut [f32]) + Sync) {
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

    #[inline]
    pub fn at(&self, pixel: UVec2) -> (Vec3, f32) {
        let row = &self.values[4 * self.stride * pixel.y as usize + BORDER + pixel.x as usize..];
        (Vec3::new(row[0], row[self.stride], row[2 * self.stride]), row[3 * self.stride])
    }

    /// `at` counts from the start of the border.
    #[inline(always)]
    pub fn pack<S: Simd>(&self, simd: S, at: usize, y: usize) -> (Vector<S>, Float<S>) {
        let (row, stride) = (&self.values[4 * self.stride * y + at..], self.stride);
        let first_three = Vector::new(
            Float::load(simd, row),
            Float::load(simd, &row[stride..]),
            Float::load(simd, &row[2 * stride..]),
        );
        (first_three, Float::load(simd, &row[3 * stride..]))
    }

    /// Past the top or the bottom, the row at that edge.
    #[inline(always)]
    pub fn beside<S: Simd>(&self, simd: S, at: usize, y: usize, [dx, dy]: [isize; 2]) -> (Vector<S>, Float<S>) {
        self.pack(simd, at.wrapping_add_signed(dx), y.saturating_add_signed(dy).min(self.size.y as usize - 1))
    }

    /// Where each pack of a row starts.
    #[inline(always)]
    pub fn packs<S: Simd>(&self) -> impl Iterator<Item = usize> + use<S> {
        (BORDER..BORDER + self.size.x as usize).step_by(Mask::<S>::LANES)
    }

    /// Into a `row` that [`Self::fill`] handed out.
    #[inline(always)]
    pub fn put<S: Simd>(&self, row: &mut [f32], at: usize, first_three: Vector<S>, last: Float<S>) {
        for (plane, values) in [first_three.x, first_three.y, first_three.z, last].into_iter().enumerate() {
            values.store(&mut row[plane * self.stride + at..]);
        }
    }
}
