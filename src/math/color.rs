//! Linear RGB with the primaries of sRGB.

use super::{Float, Simd, Vector};

/// Red, green and blue are `x`, `y` and `z`.
pub type Rgb<S> = Vector<S>;

/// The sRGB transfer curve (IEC 61966-2-1), clipped to [0, 1].
#[inline(always)]
pub fn linear_to_srgb<S: Simd>(linear: Float<S>) -> Float<S> {
    let linear = linear.clamp(0.0, 1.0);
    linear.le(0.003_130_8).select(linear * 12.92, linear.pow(1.0 / 2.4) * 1.055 - 0.055)
}
