//! A float, an integer and a truth value per lane, with operators that accept plain numbers on
//! either side, so that lane code reads like its formula.

use std::ops::*;

use fearless_simd::prelude::{Bytes, Select, SimdBase, SimdFloat, SimdInt, SimdMask};
use fearless_simd::{ExtractToken, Simd as Native};

use super::Simd;
use super::packs::each;

/// The lane count of the widest pack.
pub const MAX_LANES: usize = 32;

#[derive(Clone, Copy)]
pub struct Float<S: Simd>(pub(super) S::Parts<<S::Native as Native>::f32s>);

/// Unsigned integers whose arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Bits<S: Simd>(pub(super) S::Parts<<S::Native as Native>::u32s>);

#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(pub(super) S::Parts<<S::Native as Native>::mask32s>);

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
                let rhs = rhs.into_lanes(self.simd());
                Self(each!(part => $op::$method(self.0[part], rhs.0[part])))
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
                Self(each!(_ => <S::Native as Native>::$raw::splat(simd.native(), value)))
            }
            #[inline(always)]
            pub fn simd(self) -> S {
                S::of(self.0[0].token())
            }
            /// This value, with `other` in the lanes of `mask`.
            #[inline(always)]
            pub fn replace(self, mask: Mask<S>, other: impl IntoLanes<S, Self>) -> Self {
                let other = other.into_lanes(self.simd());
                Self(each!(part => mask.0[part].select(other.0[part], self.0[part])))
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
                let (values, width) = (&values[..Mask::<S>::LANES], Mask::<S>::REGISTER);
                Self(each!(part => SimdBase::from_slice(simd.native(), &values[part * width..][..width])))
            }
            #[inline(always)]
            pub fn store(self, values: &mut [$element]) {
                let (values, width) = (&mut values[..Mask::<S>::LANES], Mask::<S>::REGISTER);
                each!(part => self.0[part].store_slice(&mut values[part * width..][..width]));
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
                self.0[lane / Mask::<S>::REGISTER % S::PARTS][lane % Mask::<S>::REGISTER]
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
            let rhs = rhs.into_lanes(self.simd());
            Self(each!(part => self.0[part].$raw(rhs.0[part])))
        }
    )*};
    (@binary Mask: $($name:ident $raw:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, rhs: impl IntoLanes<S, Self>) -> Mask<S> {
            let rhs = rhs.into_lanes(self.simd());
            Mask(each!(part => self.0[part].$raw(rhs.0[part])))
        }
    )*};
}

number_type!(Float, f32s, f32);
number_type!(Bits, u32s, u32);

impl<S: Simd> Float<S> {
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(each!(part => self.0[part].sqrt()))
    }
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(each!(part => self.0[part].abs()))
    }
    #[inline(always)]
    pub fn floor(self) -> Self {
        Self(each!(part => self.0[part].floor()))
    }
    #[inline(always)]
    pub fn round(self) -> Self {
        Self(each!(part => self.0[part].round_ties_even()))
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
        let (a, b) = (a.into_lanes(self.simd()), b.into_lanes(self.simd()));
        Self(each!(part => self.0[part].mul_add(a.0[part], b.0[part])))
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
        self.array().iter().sum()
    }
    #[inline(always)]
    pub fn least(self) -> f32 {
        self.0[0].min(self.0[S::PARTS - 1]).reduce_min()
    }
    #[inline(always)]
    pub fn to_bits(self) -> Bits<S> {
        Bits(each!(part => self.0[part].bitcast()))
    }
    /// The whole part, in two's complement if negative.
    #[inline(always)]
    pub fn to_integer(self) -> Bits<S> {
        Bits(each!(part => self.0[part].to_int::<<S::Native as Native>::i32s>().bitcast()))
    }
}

impl<S: Simd> Bits<S> {
    /// 0, 1, 2, …
    #[inline(always)]
    pub fn lane_numbers(simd: S) -> Self {
        Self::load(simd, &std::array::from_fn::<_, MAX_LANES, _>(|lane| lane as u32))
    }
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(each!(part => self.0[part].reverse_bits()))
    }
    #[inline(always)]
    pub fn has(self, flag: u32) -> Mask<S> {
        (self & flag).equals(flag)
    }
    /// The same bits, read as a float.
    #[inline(always)]
    pub fn as_float(self) -> Float<S> {
        Float(each!(part => self.0[part].bitcast()))
    }
    /// The same number, read as two's complement.
    #[inline(always)]
    pub fn to_float(self) -> Float<S> {
        Float(each!(part => self.0[part].bitcast::<<S::Native as Native>::i32s>().to_float()))
    }
    /// The top 24 bits as a fraction in [0, 1).
    #[inline(always)]
    pub fn to_fraction(self) -> Float<S> {
        (self >> 8).to_float() * (1.0 / 16_777_216.0)
    }
}

impl<S: Simd> Mask<S> {
    /// The lanes of one register.
    pub(super) const REGISTER: usize = <<S::Native as Native>::f32s as SimdBase<S::Native>>::LEN;
    pub const LANES: usize = Self::REGISTER * S::PARTS;

    /// True in the first `count` lanes.
    #[inline(always)]
    pub fn first(simd: S, count: usize) -> Self {
        Bits::lane_numbers(simd).to_float().lt(count.min(MAX_LANES) as f32)
    }
    #[inline(always)]
    pub fn from_bits(simd: S, bits: u32) -> Self {
        Self(each!(part => SimdMask::from_bitmask(simd.native(), (bits >> (part * Self::REGISTER)).into())))
    }
    #[inline(always)]
    pub fn bits(self) -> u32 {
        let bits = each!(part => (self.0[part].to_bitmask() as u32) << (part * Self::REGISTER));
        bits[0] | bits[S::PARTS - 1]
    }
    #[inline(always)]
    pub fn any(self) -> bool {
        (self.0[0] | self.0[S::PARTS - 1]).any_true()
    }
    #[inline(always)]
    pub fn all(self) -> bool {
        (self.0[0] & self.0[S::PARTS - 1]).all_true()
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
        Self(each!(part => -self.0[part]))
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(part => !self.0[part]))
    }
}

impl<S: Simd> Shl<u32> for Bits<S> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(each!(part => self.0[part] << count))
    }
}

impl<S: Simd> Shr<u32> for Bits<S> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(each!(part => self.0[part] >> count))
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
