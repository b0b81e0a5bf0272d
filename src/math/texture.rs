//! A table of colours over the unit square, read with bilinear interpolation.

use glam::{UVec2, Vec2, Vec3A};
use rayon::prelude::*;

use super::{Float, MAX_LANES, Mask, Rgb, Simd, set_bits};

/// Its outermost entries lie on the square's edges.
pub struct Texture {
    size: UVec2,
    texels: Vec<Vec3A>,
}

impl Texture {
    pub fn from_fn(size: UVec2, texel: impl Fn(Vec2) -> Vec3A + Sync) -> Self {
        let at = |index: u32| texel(UVec2::new(index % size.x, index / size.x).as_vec2() / (size - 1).as_vec2());
        Self { size, texels: (0..size.x * size.y).into_par_iter().with_min_len(32).map(at).collect() }
    }

    pub fn at(&self, point: Vec2) -> Vec3A {
        let place = point.clamp(Vec2::ZERO, Vec2::splat(0.999_99)) * (self.size - 1).as_vec2();
        let cell = place.as_uvec2();
        self.blend(cell.y * self.size.x + cell.x, place.x - cell.x as f32, place.y - cell.y as f32)
    }

    /// Zero outside `lanes`.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, u: Float<S>, v: Float<S>, lanes: Mask<S>) -> Rgb<S> {
        let x = u.clamp(0.0, 0.999_99) * (self.size.x - 1) as f32;
        let y = v.clamp(0.0, 0.999_99) * (self.size.y - 1) as f32;
        let (cell, across, up) = (y.to_integer() * self.size.x + x.to_integer(), x - x.floor(), y - y.floor());
        let [mut red, mut green, mut blue] = [[0.0; MAX_LANES]; 3];
        for lane in set_bits(lanes.bits()) {
            let lane = lane % MAX_LANES;
            [red[lane], green[lane], blue[lane]] = self.blend(cell.lane(lane), across.lane(lane), up.lane(lane)).into();
        }
        Rgb::new(Float::load(u.simd(), &red), Float::load(u.simd(), &green), Float::load(u.simd(), &blue))
    }

    #[inline(always)]
    fn blend(&self, cell: u32, across: f32, up: f32) -> Vec3A {
        let width = self.size.x as usize;
        let cell = (cell as usize).min(self.texels.len() - width - 2);
        let [low, high] = [&self.texels[cell..cell + 2], &self.texels[cell + width..cell + width + 2]];
        let (low, high) = (low[0] + (low[1] - low[0]) * across, high[0] + (high[1] - high[0]) * across);
        low + (high - low) * up
    }
}
