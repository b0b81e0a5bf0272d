//! Quadrature over the unit square, for tables.

use crate::math::{Bits, Float, Mask, Simd};

/// The mean of `function` over `count` points of the golden lattice. `count` is a multiple of 32.
#[inline(always)]
pub fn lattice_mean<S: Simd>(simd: S, count: u32, function: impl Fn([Float<S>; 2]) -> Float<S>) -> f32 {
    /// 2³² divided by the golden ratio.
    const GOLDEN: u32 = 0x9e37_79b9;
    let mut sum = Float::splat(simd, 0.0);
    for first in (0..count).step_by(Mask::<S>::LANES) {
        let index = Bits::lane_numbers(simd) + first;
        sum += function([(index.to_float() + 0.5) / count as f32, (index * GOLDEN).to_fraction()]);
    }
    sum.sum() / count as f32
}
