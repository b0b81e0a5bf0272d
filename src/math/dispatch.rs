//! Chooses the instruction set at run time.

use std::sync::LazyLock;

use fearless_simd::Level;
use glam::Vec3;

use super::{Double, Float, Rgb, Single, Vector};

/// The instruction set that every CPU of this architecture has.
#[cfg(target_arch = "x86_64")]
pub type Portable = Single<fearless_simd::Sse2>;
#[cfg(target_arch = "aarch64")]
pub type Portable = Single<fearless_simd::Neon>;

#[inline(always)]
pub fn portable() -> Portable {
    #[cfg(target_arch = "x86_64")]
    let token = Level::baseline().as_sse2();
    #[cfg(target_arch = "aarch64")]
    let token = Level::baseline().as_neon();
    Single(token.expect("the architecture guarantees its baseline"))
}

/// One number in every lane, so that tables can call the tracer's own functions.
#[inline(always)]
pub fn lane(value: f64) -> Float<Portable> {
    Float::splat(portable(), value as f32)
}

/// One colour in every lane.
#[inline(always)]
pub fn rgb(value: Vec3) -> Rgb<Portable> {
    Rgb::splat(portable(), value)
}

/// One vector in every lane.
#[inline(always)]
pub fn lanes(value: Vec3) -> Vector<Portable> {
    Vector::splat(portable(), value)
}

#[derive(Clone, Copy, Debug)]
pub enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512(Double<fearless_simd::Avx512>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Double<fearless_simd::Avx2>),
    Portable,
}

impl InstructionSet {
    /// Every set that this CPU runs, widest first.
    pub fn available() -> Vec<Self> {
        let mut sets = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            sets.extend(Level::new().as_avx512().map(Double).map(Self::Avx512));
            sets.extend(Level::new().as_avx2().map(Double).map(Self::Avx2));
        }
        sets.push(Self::Portable);
        sets
    }

    pub fn widest() -> Self {
        static WIDEST: LazyLock<InstructionSet> = LazyLock::new(|| InstructionSet::available()[0]);
        *WIDEST
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Portable if cfg!(target_arch = "aarch64") => "neon",
            Self::Portable => "sse2",
        }
    }
}

/// Compiles `$body` for each instruction set and runs it with `$set`, or else the widest.
///
/// All that it calls must be `#[inline(always)]` or go through [`outlined`]; other code is
/// compiled without the set's instructions.
macro_rules! dispatch {
    ($simd:ident => $body:expr) => {
        $crate::math::dispatch!($crate::math::InstructionSet::widest(), $simd => $body)
    };
    ($set:expr, $simd:ident => $body:expr) => {
        match $set {
            #[cfg(target_arch = "x86_64")]
            $crate::math::InstructionSet::Avx512($simd) => $crate::math::outlined!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::math::InstructionSet::Avx2($simd) => $crate::math::outlined!($simd, $body),
            $crate::math::InstructionSet::Portable => {
                let $simd = $crate::math::portable();
                $body
            }
        }
    };
}

/// Compiles `$body` as a function of its own, with the instructions of `$simd` enabled.
macro_rules! outlined {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $crate::math::Simd::native($simd),
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use {dispatch, outlined};
