//! Which media a path is inside.
//!
//! Media are numbered from 1, the largest body first, and where bodies overlap the smallest
//! counts: a glass ball in the sea is glass throughout (after Schmidt and Budge 2002).

use crate::math::{Bits, IntoLanes, Mask, Simd};

pub const MAX_MEDIA: usize = 0xffff;

/// Up to four 16-bit medium numbers, highest first, and 0 for air. A fifth drops the outermost.
#[derive(Clone, Copy)]
pub struct Nesting<S: Simd>(pub [Bits<S>; 2]);

impl<S: Simd> Nesting<S> {
    #[inline(always)]
    pub fn splat(simd: S, words: [u32; 2]) -> Self {
        Self([Bits::splat(simd, words[0]), Bits::splat(simd, words[1])])
    }

    #[inline(always)]
    pub fn innermost(self) -> Bits<S> {
        self.0[0] & 0xffff
    }

    #[inline(always)]
    pub fn holds(self, medium: impl IntoLanes<S, Bits<S>>) -> Mask<S> {
        let [low, high] = self.0;
        (low & 0xffff).equals(medium)
            | (low >> 16).equals(medium)
            | (high & 0xffff).equals(medium)
            | (high >> 16).equals(medium)
    }

    /// After crossing the boundary of `medium`. Leaving what was never entered changes nothing. Nor
    /// does entering twice, so a hit lost to rounding does no lasting harm, unless entries are `counted`.
    #[inline(always)]
    pub fn crossed(self, medium: Bits<S>, leaving: Mask<S>, counted: Mask<S>) -> Self {
        let [low, high] = self.0;
        let mut levels = [low & 0xffff, low >> 16, high & 0xffff, high >> 16, Bits::splat(medium.simd(), 0)];
        let mut removed = Mask::splat(medium.simd(), false);
        for level in 0..4 {
            removed |= levels[level].equals(medium) & (leaving | !counted);
            levels[level] = levels[level].replace(removed, levels[level + 1]);
        }
        let mut inserted = medium.replace(leaving, 0);
        for level in &mut levels[..4] {
            (*level, inserted) = (level.max(inserted), level.min(inserted));
        }
        Self([levels[0] | (levels[1] << 16), levels[2] | (levels[3] << 16)])
    }

    #[inline(always)]
    pub fn replace(self, mask: Mask<S>, other: Self) -> Self {
        Self([self.0[0].replace(mask, other.0[0]), self.0[1].replace(mask, other.0[1])])
    }
}
