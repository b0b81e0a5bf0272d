//! A float, an integer and a truth value per lane, with operators that accept plain numbers on
//! either side, so that lane code reads like its formula.

use std::ops::*;

use fearless_simd::prelude::*;

/// The lane count of the widest instruction set.
pub const MAX_LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Float<S: Simd>(pub S::f32s);

/// Unsigned integers whose arithmetic wraps.
#[derive(Clone, Copy, Debug)]
pub struct Bits<S: Simd>(pub S::u32s);

#[derive(Clone, Copy, Debug)]
pub struct Mask<S: Simd>(pub S::mask32s);

/// Lanes, or a plain value that stands for itself in every lane.
pub trait IntoLanes<S: Simd, Lanes>: Copy {
    fn into_lanes(self, simd: S) -> Lanes;
}

macro_rules! operators {
    ($lanes:ident, $element:ty: $($op:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $op<Rhs> for $lanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: Rhs) -> Self {
                Self($op::$method(self.0, rhs.into_lanes(self.simd()).0))
            }
        }
        impl<S: Simd> $op<$lanes<S>> for $element {
            type Output = $lanes<S>;
            #[inline(always)]
            fn $method(self, rhs: $lanes<S>) -> $lanes<S> {
                $op::$method($lanes::splat(rhs.simd(), self), rhs)
            }
        }
        impl<S: Simd, Rhs: IntoLanes<S, Self>> $assign<Rhs> for $lanes<S> {
            #[inline(always)]
            fn $assign_method(&mut self, rhs: Rhs) {
                *self = $op::$method(*self, rhs);
            }
        }
    )*};
}

operators!(Float, f32: Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign, Div div DivAssign div_assign);
operators!(Bits, u32: Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign, BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);
operators!(Mask, bool: BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

macro_rules! lane_type {
    ($lanes:ident, $raw:ident, $element:ty) => {
        impl<S: Simd> $lanes<S> {
            #[inline(always)]
            pub fn splat(simd: S, value: $element) -> Self {
                Self(S::$raw::splat(simd, value))
            }
            #[inline(always)]
            pub fn simd(self) -> S {
                self.0.token()
            }
            /// This value, with `other` in the lanes of `mask`.
            #[inline(always)]
            pub fn replace(self, mask: Mask<S>, other: impl IntoLanes<S, Self>) -> Self {
                Self(mask.0.select(other.into_lanes(self.simd()).0, self.0))
            }
        }
        impl<S: Simd> IntoLanes<S, Self> for $lanes<S> {
            #[inline(always)]
            fn into_lanes(self, _: S) -> Self {
                self
            }
        }
        impl<S: Simd> IntoLanes<S, $lanes<S>> for $element {
            #[inline(always)]
            fn into_lanes(self, simd: S) -> $lanes<S> {
                $lanes::splat(simd, self)
            }
        }
    };
}

lane_type!(Float, f32s, f32);
lane_type!(Bits, u32s, u32);
lane_type!(Mask, mask32s, bool);

macro_rules! number_type {
    ($lanes:ident, $raw:ident, $element:ty) => {
        impl<S: Simd> $lanes<S> {
            number_type!(@binary Self: min min, max max);
            number_type!(@binary Mask: lt simd_lt, le simd_le, gt simd_gt, ge simd_ge, equals simd_eq);
            /// Reads the first lanes' worth of `values`.
            #[inline(always)]
            pub fn load(simd: S, values: &[$element]) -> Self {
                Self(S::$raw::from_slice(simd, &values[..Mask::<S>::LANES]))
            }
            #[inline(always)]
            pub fn store(self, values: &mut [$element]) {
                self.0.store_slice(&mut values[..Mask::<S>::LANES]);
            }
            /// `table[index]` per lane. An index past the end, as idle lanes may hold, reads the last entry.
            #[inline(always)]
            pub fn gather(table: &[$element], index: Bits<S>) -> Self {
                let last = table.len().checked_sub(1).expect("a table has entries");
                let mut values = [<$element>::default(); MAX_LANES];
                for lane in 0..Mask::<S>::LANES {
                    values[lane] = table[last.min(index.lane(lane) as usize)];
                }
                Self::load(index.simd(), &values)
            }
            #[inline(always)]
            pub fn array(self) -> [$element; MAX_LANES] {
                let mut values = [<$element>::default(); MAX_LANES];
                self.store(&mut values);
                values
            }
            #[inline(always)]
            pub fn lane(&self, lane: usize) -> $element {
                self.0[lane % Mask::<S>::LANES]
            }
            #[inline(always)]
            pub fn first(self) -> $element {
                self.lane(0)
            }
        }
    };
    (@binary Self: $($name:ident $raw:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, rhs: impl IntoLanes<S, Self>) -> Self {
            Self(self.0.$raw(rhs.into_lanes(self.simd()).0))
        }
    )*};
    (@binary Mask: $($name:ident $raw:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, rhs: impl IntoLanes<S, Self>) -> Mask<S> {
            Mask(self.0.$raw(rhs.into_lanes(self.simd()).0))
        }
    )*};
}

number_type!(Float, f32s, f32);
number_type!(Bits, u32s, u32);

impl<S: Simd> Float<S> {
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(self.0.floor())
    }
    #[inline(always)]
    pub fn round(self) -> Self {
        Self(self.0.round_ties_even())
    }
    #[inline(always)]
    pub fn squared(self) -> Self {
        self * self
    }
    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.max(low).min(high)
    }
    /// `self·a + b`.
    #[inline(always)]
    pub fn mul_add(self, a: impl IntoLanes<S, Self>, b: impl IntoLanes<S, Self>) -> Self {
        Self(self.0.mul_add(a.into_lanes(self.simd()).0, b.into_lanes(self.simd()).0))
    }
    /// ±1, by the sign bit.
    #[inline(always)]
    pub fn sign(self) -> Self {
        Self::splat(self.simd(), 1.0).times_sign_of(self)
    }
    #[inline(always)]
    pub fn times_sign_of(self, other: Self) -> Self {
        (self.to_bits() ^ (other.to_bits() & 0x8000_0000)).as_float()
    }
    #[inline(always)]
    pub fn is_finite(self) -> Mask<S> {
        self.abs().le(f32::MAX)
    }
    /// This value in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        Self::splat(self.simd(), 0.0).replace(mask, self)
    }
    #[inline(always)]
    pub fn sum(self) -> f32 {
        self.0.reduce_sum()
    }
    #[inline(always)]
    pub fn least(self) -> f32 {
        self.0.reduce_min()
    }
    #[inline(always)]
    pub fn to_bits(self) -> Bits<S> {
        Bits(self.0.bitcast())
    }
    /// The whole part, in two's complement if negative.
    #[inline(always)]
    pub fn to_integer(self) -> Bits<S> {
        Bits(self.0.to_int::<S::i32s>().bitcast())
    }
}

impl<S: Simd> Bits<S> {
    /// 0, 1, 2, …
    #[inline(always)]
    pub fn lane_numbers(simd: S) -> Self {
        Self::load(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(self.0.reverse_bits())
    }
    #[inline(always)]
    pub fn has(self, flag: u32) -> Mask<S> {
        (self & flag).equals(flag)
    }
    /// The same bits, read as a float.
    #[inline(always)]
    pub fn as_float(self) -> Float<S> {
        Float(self.0.bitcast())
    }
    /// The same number, read as two's complement.
    #[inline(always)]
    pub fn to_float(self) -> Float<S> {
        Float(S::f32s::float_from(self.0.bitcast::<S::i32s>()))
    }
    /// The top 24 bits as a fraction in [0, 1).
    #[inline(always)]
    pub fn to_fraction(self) -> Float<S> {
        (self >> 8).to_float() * (1.0 / 16_777_216.0)
    }
}

impl<S: Simd> Mask<S> {
    pub const LANES: usize = <S::f32s as SimdBase<S>>::LEN;

    /// True in the first `count` lanes.
    #[inline(always)]
    pub fn first(simd: S, count: usize) -> Self {
        Bits::lane_numbers(simd).to_float().lt(count.min(MAX_LANES) as f32)
    }
    #[inline(always)]
    pub fn from_bits(simd: S, bits: u32) -> Self {
        Self(S::mask32s::from_bitmask(simd, bits.into()))
    }
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask() as u32
    }
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }
    #[inline(always)]
    pub fn all(self) -> bool {
        self.0.all_true()
    }
    #[inline(always)]
    pub fn select(self, yes: impl IntoLanes<S, Float<S>>, no: impl IntoLanes<S, Float<S>>) -> Float<S> {
        no.into_lanes(self.simd()).replace(self, yes)
    }
}

impl<S: Simd> Neg for Float<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Shl<u32> for Bits<S> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(self.0 << count)
    }
}

impl<S: Simd> Shr<u32> for Bits<S> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(self.0 >> count)
    }
}

/// The positions of the ones in `bits`, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
