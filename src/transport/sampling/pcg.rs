//! Independent random numbers from counters, so that no lane carries a generator's state.

use crate::math::{Bits, Float, Simd};

/// Four fractions in [0, 1) from four counters: the PCG4D hash of Jarzynski and Olano 2020.
#[inline(always)]
pub fn pcg4d<S: Simd>(mut v: [Bits<S>; 4]) -> [Float<S>; 4] {
    for word in &mut v {
        *word = *word * 1_664_525 + 1_013_904_223;
    }
    mix(&mut v);
    for word in &mut v {
        *word ^= *word >> 16;
    }
    mix(&mut v);
    [v[0].to_fraction(), v[1].to_fraction(), v[2].to_fraction(), v[3].to_fraction()]
}

#[inline(always)]
fn mix<S: Simd>([x, y, z, w]: &mut [Bits<S>; 4]) {
    *x += *y * *w;
    *y += *z * *x;
    *z += *x * *y;
    *w += *y * *z;
}

/// A well-mixed permutation of the 32-bit integers, with the constants of Wellons's `lowbias32`.
#[inline(always)]
pub fn hash<S: Simd>(mut x: Bits<S>) -> Bits<S> {
    x = (x ^ (x >> 16)) * 0x7feb_352d;
    x = (x ^ (x >> 15)) * 0x846c_a68b;
    x ^ (x >> 16)
}
