//! How the ripples gather sunlight on the bed: a factor whose mean is 1.
//!
//! It is found for one depth, by refracting a grid of upright rays and counting where they land.
//! At other depths the same pattern is shown with less contrast.

use glam::{UVec2, Vec2, Vec3A};

use super::{ETA, Waves};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Texture, dispatch};

const TEXELS: usize = 128;
const RAYS: usize = 256;
/// At the default wind, about where the ripples come to a focus.
const DEPTH: f32 = 5.0;

pub struct Caustics {
    map: Texture,
    tile: (f32, Vec2),
    depth: f32,
}

impl Caustics {
    pub fn new(waves: &Waves) -> Self {
        let mut landed = vec![0.0; TEXELS * TEXELS];
        dispatch!(simd => land_rays(simd, waves, &mut landed));
        let texel = |at: Vec2| {
            let cell = (at * TEXELS as f32 + 0.5).as_uvec2() % TEXELS as u32;
            Vec3A::splat(landed[cell.y as usize * TEXELS + cell.x as usize] * (TEXELS as f32 / RAYS as f32).powi(2))
        };
        Self {
            map: Texture::from_fn(UVec2::splat(TEXELS as u32 + 1), texel),
            tile: waves.tile,
            depth: DEPTH * waves.scale,
        }
    }

    /// For light that entered the sea at `x`, `z` from the waves' origin, and has come `distance`.
    #[inline(always)]
    pub fn at<S: Simd>(&self, [x, z]: [Float<S>; 2], distance: Float<S>, lanes: Mask<S>) -> Rgb<S> {
        let (side, origin) = self.tile;
        let (u, v, focus) = ((x + origin.x) / side, (z + origin.y) / side, distance / self.depth);
        let contrast = (2.0 * focus).min(1.0 / focus.max(1.0).squared());
        (self.map.sample(u - u.floor(), v - v.floor(), lanes) - 1.0).mul_add(contrast, 1.0)
    }
}

#[inline(always)]
fn land_rays<S: Simd>(simd: S, waves: &Waves, landed: &mut [f32]) {
    let (side, origin) = waves.tile;
    let bend = DEPTH * waves.scale * (1.0 - 1.0 / ETA);
    for first in (0..RAYS * RAYS).step_by(Mask::<S>::LANES) {
        let column = (Bits::lane_numbers(simd) + (first % RAYS) as u32).to_float();
        let start = [column * (side / RAYS as f32), Float::splat(simd, (first / RAYS) as f32 * side / RAYS as f32)];
        let [mut x, mut z] = start;
        for wave in &waves.ripples {
            let shift = wave.sin_cos([start[0] - origin.x, start[1] - origin.y]).0 * (wave.steepness * bend);
            (x, z) = (x - shift * wave.heading.x, z - shift * wave.heading.y);
        }
        let (x, z) = (x * (TEXELS as f32 / side), z * (TEXELS as f32 / side));
        let (across, down) = (x - x.floor(), z - z.floor());
        for (right, lower) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let wrap = TEXELS as u32 - 1;
            let texel =
                ((z.floor().to_integer() + lower) & wrap) * TEXELS as u32 + ((x.floor().to_integer() + right) & wrap);
            let share = (1.0 - right as f32 - across).abs() * (1.0 - lower as f32 - down).abs();
            for lane in 0..Mask::<S>::LANES {
                landed[texel.lane(lane) as usize] += share.lane(lane);
            }
        }
    }
}
