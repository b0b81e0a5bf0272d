//! exp, ln, sincos and atan2 over lanes, each good to a few units in the last place.

use std::f32::consts::{LN_2, LOG2_E, SQRT_2, TAU};

use super::{Float, IntoLanes, Simd};

impl<S: Simd> Float<S> {
    /// The polynomial with these coefficients, highest power first.
    #[inline(always)]
    pub(super) fn polynomial<const N: usize>(self, coefficients: [f32; N]) -> Self {
        let mut sum = Self::splat(self.simd(), coefficients[0]);
        for &coefficient in &coefficients[1..] {
            sum = sum.mul_add(self, coefficient);
        }
        sum
    }

    /// (eˣ − 1)/x by its Taylor series, for |x| ≤ ½·ln 2.
    #[inline(always)]
    fn exp_slope_near_zero(self) -> Self {
        self.polynomial([1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0])
    }

    /// eˣ: exactly 1 at 0, exactly 0 below −60 (which keeps products clear of slow subnormal
    /// numbers), and held at e⁸⁰ above 80.
    #[inline(always)]
    pub fn exp(self) -> Self {
        // ln 2 in two parts, so that n·high is exact.
        const LN_2_HIGH: f32 = 355.0 / 512.0;
        const LN_2_LOW: f32 = -2.121_944_4e-4;
        let x = self.clamp(-60.0, 80.0);
        let n = (x * LOG2_E).round();
        let rest = n.mul_add(-LN_2_LOW, n.mul_add(-LN_2_HIGH, x));
        let two_to_n = ((n.to_integer() + 127) << 23).as_float();
        (rest.exp_slope_near_zero().mul_add(rest, 1.0) * two_to_n).only(self.gt(-60.0))
    }

    /// (eˣ − 1)/x, which is 1 at 0 and loses no digits near it.
    #[inline(always)]
    pub fn exp_slope(self) -> Self {
        self.abs().lt(0.5 * LN_2).select(self.exp_slope_near_zero(), (self.exp() - 1.0) / self)
    }

    /// ln(1 + x)/x from the series of atanh, for 1 + x within a factor √2 of 1.
    #[inline(always)]
    fn ln_slope_near_zero(self) -> Self {
        let scale = 1.0 / (2.0 + self);
        (self * scale).squared().polynomial([2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0]) * scale
    }

    /// The natural logarithm of a positive number. Zero gives −88, not −∞.
    #[inline(always)]
    pub fn ln(self) -> Self {
        let low = (0.5 * SQRT_2).to_bits();
        let shifted = self.to_bits() + (1f32.to_bits() - low);
        let exponent = ((shifted >> 23) - 127).to_float();
        let rest = ((shifted & 0x007f_ffff) + low).as_float() - 1.0;
        exponent.mul_add(LN_2, rest * rest.ln_slope_near_zero())
    }

    /// ln(1 + x)/x, which is 1 at 0 and loses no digits near it.
    #[inline(always)]
    pub fn ln_slope(self) -> Self {
        self.abs().lt(0.29).select(self.ln_slope_near_zero(), (1.0 + self).ln() / self)
    }

    #[inline(always)]
    pub fn pow(self, exponent: impl IntoLanes<S, Self>) -> Self {
        (self.ln() * exponent).exp()
    }

    /// Sine and cosine of an angle given in whole turns.
    #[inline(always)]
    pub fn sin_cos_turns(self) -> (Self, Self) {
        let quarters = (self * 4.0).round();
        let x = quarters.mul_add(-0.25, self) * TAU;
        let x2 = x.squared();
        let sin = x2.polynomial([1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0]) * x;
        let cos = x2.polynomial([1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0]);
        let quadrant = quarters.to_integer();
        let swapped = quadrant.has(1);
        (
            swapped.select(cos, sin).times_sign_of((quadrant << 30).as_float()),
            swapped.select(sin, cos).times_sign_of(((quadrant + 1) << 30).as_float()),
        )
    }

    /// The angle from +X to the point (`x`, this), in whole turns from −½ to ½.
    #[inline(always)]
    pub fn atan2_turns(self, x: Self) -> Self {
        let (short, long) = (self.abs().min(x.abs()), self.abs().max(x.abs()).max(1e-30));
        // Past a sixteenth of a turn it measures from the diagonal, which keeps the series short.
        let near_diagonal = short.gt(long * (SQRT_2 - 1.0));
        let tan = near_diagonal.select(short - long, short) / near_diagonal.select(short + long, long);
        let series = [1.0 / 13.0, -1.0 / 11.0, 1.0 / 9.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0, 1.0];
        let in_octant = (tan.squared().polynomial(series) * tan).mul_add(1.0 / TAU, near_diagonal.select(0.125, 0.0));
        let in_quadrant = self.abs().gt(x.abs()).select(0.25 - in_octant, in_octant);
        x.lt(0.0).select(0.5 - in_quadrant, in_quadrant).times_sign_of(self)
    }

    /// The value a share `t` of the way to `other`.
    #[inline(always)]
    pub fn lerp(self, other: impl IntoLanes<S, Self>, t: impl IntoLanes<S, Self>) -> Self {
        (other.into_lanes(self.simd()) - self).mul_add(t, self)
    }

    /// 0 up to `low`, 1 from `high`, and an S-curve between.
    #[inline(always)]
    pub fn smoothstep(self, low: f32, high: f32) -> Self {
        let t = ((self - low) * (1.0 / (high - low))).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }

    /// The other side of a unit right triangle: a cosine's sine, or a sine's cosine.
    #[inline(always)]
    pub fn complement(self) -> Self {
        (1.0 - self * self).max(0.0).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use crate::math::lane;

    fn worst(range: (f64, f64), error: impl Fn(f64) -> f64) -> f64 {
        let at = |step| f64::from((range.0 + (range.1 - range.0) * f64::from(step) / 9999.0) as f32);
        (0..10_000).map(|step| error(at(step)).abs()).max_by(f64::total_cmp).unwrap()
    }

    #[test]
    fn exp_and_ln_match_the_standard_library() {
        assert!(worst((-59.0, 80.0), |x| f64::from(lane(x).exp().first()) / x.exp() - 1.0) < 3e-7);
        for range in [(1e-6, 0.999), (1.001, 1e6)] {
            assert!(worst(range, |x| f64::from(lane(x).ln().first()) / x.ln() - 1.0) < 3e-7);
        }
        assert_eq!(lane(0.0).exp().first(), 1.0);
        assert_eq!(lane(f64::NEG_INFINITY).exp().first(), 0.0);
        assert!(lane(0.0).ln().first().is_finite());
    }

    #[test]
    fn slopes_keep_their_digits_near_zero() {
        for range in [(-1e-7, 1e-7), (-0.9, 3.0)] {
            assert!(worst(range, |x| f64::from(lane(x).exp_slope().first()) * x / x.exp_m1() - 1.0) < 1e-6);
            assert!(worst(range, |x| f64::from(lane(x).ln_slope().first()) * x / x.ln_1p() - 1.0) < 1e-6);
        }
    }

    #[test]
    fn atan2_undoes_sine_and_cosine_in_every_quadrant() {
        let angle = |turns: f64| {
            let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
            f64::from(lane(3.0 * sin).atan2_turns(lane(3.0 * cos)).first())
        };
        assert!(worst((-0.499, 0.499), |turns| angle(turns) - turns) < 1e-7);
    }

    #[test]
    fn sine_and_cosine_match_in_every_quadrant() {
        let radians = |turns: f64| turns * std::f64::consts::TAU;
        assert!(worst((-3.0, 3.0), |x| f64::from(lane(x).sin_cos_turns().0.first()) - radians(x).sin()) < 2e-7);
        assert!(worst((-3.0, 3.0), |x| f64::from(lane(x).sin_cos_turns().1.first()) - radians(x).cos()) < 2e-7);
    }
}
