//! A latitude–longitude picture of the sky: the top row is +Y, and azimuth grows to the right.
//!
//! It is sampled in proportion to its brightness less its mean, which leaves the even part to BSDF
//! sampling (Karlík et al. 2019). For that it is cut into cells that are all equally probable, small
//! where it is bright. One number then picks a cell with no search, and stratified numbers stay so.
//! The density is interpolated between texels just as the radiance is, so even a sun of one texel is
//! sampled in proportion to its light.

use std::f64::consts::{PI, TAU};

use glam::{UVec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::math::{Float, Rgb, Rows, Simd, Vector, padded};

const CELLS: usize = 1 << 14;

pub struct Panorama {
    size: UVec2,
    /// Red, green and blue, and the density of [`Panorama::sample`] per unit of the picture's area.
    texels: Vec<Vec4>,
    /// A cell is a strip of a block of texels: the block's left, top, width and height, and where in
    /// that width the strip starts and how wide it is.
    cells: Rows<8>,
    pub mean_above_horizon: Vec3,
}

/// The texels from `low` up to, but not including, `high`.
#[derive(Clone, Copy)]
struct Block {
    low: UVec2,
    high: UVec2,
}

impl Panorama {
    /// `texels` has the top row first, and its fourth numbers are overwritten. Negative values and NaN
    /// become 0. An infinite one, as where a sun has overflowed a 16-bit float, becomes the brightest other.
    pub fn new(size: UVec2, mut texels: Vec<Vec4>) -> Self {
        const BRIGHTEST: f32 = 1e12;
        let finite = |texel: Vec4| Vec4::select(texel.is_finite_mask(), texel, Vec4::ZERO).truncate().max_element();
        let ceiling = texels.par_iter().map(|&texel| finite(texel)).reduce(|| 0.0, f32::max).min(BRIGHTEST);
        texels.par_iter_mut().for_each(|texel| {
            *texel = Vec4::select(texel.cmpgt(Vec4::ZERO), texel.min(Vec4::splat(ceiling)), Vec4::ZERO).with_w(0.0);
        });
        let mut panorama = Self { size, texels, cells: Rows::default(), mean_above_horizon: Vec3::ZERO };
        let row_power = |(y, row): (usize, &[Vec4])| {
            row.iter().map(|texel| texel.truncate().as_dvec3()).sum::<glam::DVec3>() * panorama.texel_solid_angle(y)
        };
        let powers: Vec<_> = panorama.texels.par_chunks(size.x as usize).enumerate().map(row_power).collect();
        let upper = &powers[..powers.len().div_ceil(2)];
        let upper_solid_angle = TAU * panorama.versine(upper.len() as u32);
        panorama.mean_above_horizon = (upper.iter().sum::<glam::DVec3>() / upper_solid_angle).as_vec3();
        panorama.cut_into_cells(powers.iter().map(|power| power.element_sum()).sum::<f64>() / (4.0 * PI));
        panorama
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn texel(&self, at: UVec2) -> Vec3 {
        self.texels[(at.y * self.size.x + at.x) as usize].truncate()
    }

    /// Whether any part is brighter than the mean, and so worth sampling.
    pub fn has_highlights(&self) -> bool {
        !self.cells.is_empty()
    }

    /// 1 − y at the top edge of `row`.
    fn versine(&self, row: u32) -> f64 {
        1.0 - (PI * f64::from(row) / f64::from(self.size.y)).cos()
    }

    fn texel_solid_angle(&self, row: usize) -> f64 {
        (self.versine(row as u32 + 1) - self.versine(row as u32)) * TAU / f64::from(self.size.x)
    }

    /// Each texel's brightness above `mean`, times its solid angle.
    fn excess_power(&self, mean: f64) -> Vec<f32> {
        let row = |(y, row): (usize, &[Vec4])| {
            // The margin keeps rounding from making highlights of an even sky.
            let (floor, solid_angle) = (1.001 * mean as f32, self.texel_solid_angle(y) as f32);
            row.iter().map(|texel| (texel.element_sum() - floor).max(0.0) * solid_angle).collect::<Vec<_>>()
        };
        self.texels.par_chunks(self.size.x as usize).enumerate().flat_map_iter(row).collect()
    }

    fn cut_into_cells(&mut self, mean: f64) {
        let (powers, whole) = (self.excess_power(mean), Block { low: UVec2::ZERO, high: self.size });
        if !powers.iter().any(|&power| power > 0.0) {
            return;
        }
        let mut cells = Vec::with_capacity(CELLS);
        for (Block { low, high }, count) in whole.share_out(CELLS, &powers, self.size.x) {
            let (corner, extent) = (low.as_vec2(), (high - low).as_vec2());
            let strip = extent.x / count as f32;
            cells.extend(
                (0..count).map(|index| padded(&[corner.x, corner.y, extent.x, extent.y, index as f32 * strip, strip])),
            );
            let pdf = count as f32 / CELLS as f32 * (self.size.as_vec2() / extent).element_product();
            for row in (low.y..high.y).map(|y| (y * self.size.x) as usize) {
                self.texels[row + low.x as usize..row + high.x as usize].iter_mut().for_each(|texel| texel.w = pdf);
            }
        }
        self.cells = cells.into_iter().collect();
    }

    /// A direction with the density that [`Panorama::look_up`] gives. `rotation` is the azimuth of the
    /// middle column, in whole turns.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, [u, v]: [Float<S>; 2], rotation: f32) -> Vector<S> {
        let (place, size) = (u * CELLS as f32, self.size.as_vec2());
        let [left, top, width, height, strip_start, strip_width] = self.cells.gather(place.to_integer());
        let x = left + with_soft_edges(strip_width.mul_add(place - place.floor(), strip_start), width);
        let y = (top + with_soft_edges(v * height, height)).abs();
        // What would pass a pole is folded back.
        let (sin, cos) = (y.min(2.0 * size.y - y) * (0.5 / size.y)).sin_cos_turns();
        let around_y = Vector::spherical(sin, cos, x.mul_add(1.0 / size.x, rotation - 0.5));
        Vector::new(around_y.y, around_y.z, -around_y.x)
    }

    /// The radiance from `wi`, and the density of sampling it, per steradian. Both are interpolated
    /// between the texels' centres, and across the seam.
    #[inline(always)]
    pub fn look_up<S: Simd>(&self, wi: Vector<S>, rotation: f32) -> (Rgb<S>, Float<S>) {
        let (sin, size, last) = ((wi.x.squared() + wi.z.squared()).sqrt(), self.size.as_vec2(), self.size - 1);
        let turns = wi.x.atan2_turns(-wi.z) + (0.5 - rotation);
        let x = (turns - turns.floor()).mul_add(size.x, 0.5);
        let y = sin.atan2_turns(wi.y).mul_add(2.0 * size.y, -0.5).max(0.0);
        let (right, top) = (x.to_integer(), y.to_integer().min(last.y));
        let (left, right) = ((right - 1).min(last.x), right.replace(right.gt(last.x), 0));
        let (top, bottom) = (top * self.size.x, (top + 1).min(last.y) * self.size.x);
        let corners = [(top + left).array(), (top + right).array(), (bottom + left).array(), (bottom + right).array()];
        let (across, down) = ((x - x.floor()).array(), (y - y.floor()).array());
        let blend = {
            #[inline(always)]
            |lane: usize| {
                let [a, b] = [self.texels[corners[0][lane] as usize], self.texels[corners[1][lane] as usize]];
                let [c, d] = [self.texels[corners[2][lane] as usize], self.texels[corners[3][lane] as usize]];
                let (upper, lower) = (a + (b - a) * across[lane], c + (d - c) * across[lane]);
                (upper + (lower - upper) * down[lane]).to_array()
            }
        };
        let [red, green, blue, pdf] = Float::from_quads(wi.simd(), blend);
        // The picture spans 2π by π, and a patch of it covers sinθ times as many steradians.
        (Rgb::new(red, green, blue), pdf / (sin.max(1e-9) * (TAU * PI) as f32))
    }
}

/// Takes a place that is uniform over `length` texels to one whose density has ramps a texel wide at
/// both ends, as interpolation gives it.
#[inline(always)]
fn with_soft_edges<S: Simd>(place: Float<S>, length: Float<S>) -> Float<S> {
    let from_edge = place.min(length - place).max(0.0);
    let outward = (from_edge + 0.5 - (2.0 * from_edge).sqrt()).only(from_edge.lt(0.5));
    place + outward.times_sign_of(2.0 * place - length)
}

impl Block {
    fn power(self, powers: &[f32], stride: u32) -> f64 {
        let row = |y: u32| &powers[(y * stride) as usize..][self.low.x as usize..self.high.x as usize];
        (self.low.y..self.high.y).map(|y| f64::from(row(y).iter().sum::<f32>())).sum()
    }

    /// Halves the block again and again, sharing `cells` by power. Every part that has any keeps a cell.
    fn share_out(self, cells: usize, powers: &[f32], stride: u32) -> Vec<(Self, usize)> {
        let (extent, middle) = (self.high - self.low, (self.low + self.high) / 2);
        if extent == UVec2::ONE {
            return vec![(self, cells)];
        }
        let halves = match extent.x > extent.y {
            true => {
                [Self { high: self.high.with_x(middle.x), ..self }, Self { low: self.low.with_x(middle.x), ..self }]
            }
            false => {
                [Self { high: self.high.with_y(middle.y), ..self }, Self { low: self.low.with_y(middle.y), ..self }]
            }
        };
        match rayon::join(|| halves[0].power(powers, stride), || halves[1].power(powers, stride)) {
            (0.0, _) => halves[1].share_out(cells, powers, stride),
            (_, 0.0) => halves[0].share_out(cells, powers, stride),
            _ if cells == 1 => vec![(self, 1)],
            (first, second) => {
                let of_first = ((cells as f64 * first / (first + second)).round() as usize).clamp(1, cells - 1);
                let parts = rayon::join(
                    || halves[0].share_out(of_first, powers, stride),
                    || halves[1].share_out(cells - of_first, powers, stride),
                );
                [parts.0, parts.1].concat()
            }
        }
    }
}
