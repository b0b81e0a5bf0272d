//! Linear RGB with the primaries of sRGB.

use std::ops::*;

use glam::{Mat3, Vec3};

use super::triple::triple;
use super::{Bits, Float, IntoLanes, MAX_LANES, Mask, Simd};

/// The share of each primary in the luminance Y (ITU-R BT.709).
pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

#[derive(Clone, Copy)]
pub struct Rgb<S: Simd> {
    pub r: Float<S>,
    pub g: Float<S>,
    pub b: Float<S>,
}

triple!(Rgb { r, g, b });

impl<S: Simd> Rgb<S> {
    /// `table[index]` per lane. An index past the end, as idle lanes may hold, reads the last entry.
    #[inline(always)]
    pub fn gather(table: &[Vec3], index: Bits<S>) -> Self {
        let last = table.len().checked_sub(1).expect("a table has entries");
        let [mut r, mut g, mut b] = [[0.0; MAX_LANES]; 3];
        for lane in 0..Mask::<S>::LANES {
            [r[lane], g[lane], b[lane]] = table[last.min(index.lane(lane) as usize)].to_array();
        }
        let simd = index.simd();
        Self::new(Float::load(simd, &r), Float::load(simd, &g), Float::load(simd, &b))
    }
    #[inline(always)]
    pub fn exp(self) -> Self {
        Self::new(self.r.exp(), self.g.exp(), self.b.exp())
    }
    #[inline(always)]
    pub fn average(self) -> Float<S> {
        self.total() * (1.0 / 3.0)
    }
    /// Where some channel is above zero.
    #[inline(always)]
    pub fn is_positive(self) -> Mask<S> {
        self.largest().gt(0.0)
    }
}

/// The sRGB transfer curve (IEC 61966-2-1), clipped to [0, 1].
#[inline(always)]
pub fn linear_to_srgb<S: Simd>(linear: Float<S>) -> Float<S> {
    let linear = linear.clamp(0.0, 1.0);
    linear.le(0.003_130_8).select(linear * 12.92, linear.pow(1.0 / 2.4) * 1.055 - 0.055)
}

/// Its inverse, for one number.
pub fn srgb_to_linear(encoded: f32) -> f32 {
    if encoded <= 0.040_45 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

impl<S: Simd> Float<S> {
    /// The same over lanes, by a polynomial that is within 0.1% of it from 0 to 1.
    #[inline(always)]
    pub fn decoded_from_srgb(self) -> Self {
        const CURVE: [f32; 7] =
            [-0.083_964_42, 0.312_551_92, -0.528_869_8, 0.765_248_95, 0.499_843_78, 0.034_311_324, 8.782_266e-4];
        self.le(0.040_45).select(self * (1.0 / 12.92), self.polynomial(CURVE))
    }
}
