//! A walk that has become very long takes longer steps, so that it ends however dense the medium is.
//!
//! The longer steps belong to a thinner medium in which light diffuses just as far before it is absorbed:
//! one with the same σa·σs·(1 − g) (the similarity relations of Wyman, Patterson and Wilson 1989). They
//! stay a small part of the way that the walk has already come. The bias is in docs/physics.md.

use crate::math::{Float, Simd};

/// After so many turns that each forget the direction, steps begin to stretch.
const STRETCHED_AFTER: f32 = 4096.0;

#[derive(Clone, Copy)]
pub struct Stride<S: Simd> {
    /// So many slight turns become one wider turn.
    merged: Float<S>,
    /// A step so many times longer diffuses as far as the square of that many.
    pub stretch: Float<S>,
}

impl<S: Simd> Stride<S> {
    /// Up to this many scatterings in a row, a walk is exact.
    pub const EXACT: f32 = 1024.0;

    #[inline(always)]
    pub fn after(scatterings: Float<S>, g: Float<S>) -> Self {
        let turn = (1.0 - g).max(1e-20);
        Self {
            merged: (scatterings * (1.0 / Self::EXACT)).min(1.0 / turn).max(1.0),
            stretch: (scatterings * turn.min(1.0) * (1.0 / STRETCHED_AFTER)).max(1.0).sqrt(),
        }
    }

    /// Those that one step stands for.
    #[inline(always)]
    pub fn scatterings(self) -> Float<S> {
        self.merged * self.stretch.squared()
    }

    /// Its length over a true step's.
    #[inline(always)]
    pub fn length(self) -> Float<S> {
        self.merged * self.stretch
    }

    #[inline(always)]
    pub fn mean_cosine(self, g: Float<S>) -> Float<S> {
        g - (self.merged - 1.0) * (1.0 - g)
    }
}
