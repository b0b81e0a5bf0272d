//! How many of an instruction set's registers make one pack of lanes.
//!
//! Most of the physics is a long chain in which each step waits for the one before. Two registers
//! a value give the processor two chains to work on.

use std::ops::Index;

use fearless_simd::Simd as Native;

pub trait Simd: Copy + std::fmt::Debug + Send + Sync + 'static {
    type Native: Native;
    /// One `T` for each register of a pack.
    type Parts<T: Copy>: Copy + Index<usize, Output = T>;
    const PARTS: usize;

    fn native(self) -> Self::Native;
    fn of(native: Self::Native) -> Self;
    fn parts<T: Copy>(part: impl FnMut(usize) -> T) -> Self::Parts<T>;

    #[inline(always)]
    fn narrow(self) -> Single<Self::Native> {
        Single(self.native())
    }
}

/// One register of a pack of `S`.
pub type Narrow<S> = Single<<S as Simd>::Native>;

macro_rules! pack {
    ($name:ident, $parts:literal, $($index:literal)+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name<N>(pub N);

        impl<N: Native> Simd for $name<N> {
            type Native = N;
            type Parts<T: Copy> = [T; $parts];
            const PARTS: usize = $parts;

            #[inline(always)]
            fn native(self) -> N {
                self.0
            }
            #[inline(always)]
            fn of(native: N) -> Self {
                Self(native)
            }
            #[inline(always)]
            fn parts<T: Copy>(mut part: impl FnMut(usize) -> T) -> [T; $parts] {
                [$(part($index)),+]
            }
        }
    };
}

pack!(Single, 1, 0);
pack!(Double, 2, 0 1);

/// `$value` for each `$part` of a pack of `S`.
macro_rules! each {
    ($part:pat => $value:expr) => {
        S::parts(
            #[inline(always)]
            |$part| $value,
        )
    };
}

pub(super) use each;
