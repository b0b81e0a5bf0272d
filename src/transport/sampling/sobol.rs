//! Shuffled, Owen-scrambled Sobol points in two dimensions (Burley 2020).
//!
//! Every aligned run of 2ᵏ points has one point in each of the 2ᵏ cells of any grid of powers of
//! two, so the sequence needs no planned count and keeps converging up to 2³² points.

use crate::math::{Bits, Float, Simd};

/// Flips each bit by a hash of the bits below it. On reversed bits that is Owen's scramble.
/// The constants are Vegdahl's, for the hash of Laine and Karras.
#[inline(always)]
fn scramble_upward<S: Simd>(mut x: Bits<S>, key: Bits<S>) -> Bits<S> {
    x ^= x * 0x3d20_adea;
    x = (x + key) * ((key >> 16) | 1);
    x ^= x * 0x0552_6c56;
    x ^ (x * 0x53a2_2864)
}

/// Multiplies by Pascal's triangle modulo 2, which generates Sobol's second dimension.
#[inline(always)]
fn pascal<S: Simd>(mut x: Bits<S>) -> Bits<S> {
    x ^= x >> 16;
    x ^= (x >> 8) & 0x00ff_00ff;
    x ^= (x >> 4) & 0x0f0f_0f0f;
    x ^= (x >> 2) & 0x3333_3333;
    x ^ ((x >> 1) & 0x5555_5555)
}

/// Point number `index` of the sequence that the well-mixed `key` selects.
#[inline(always)]
pub fn point<S: Simd>(index: Bits<S>, key: Bits<S>) -> [Float<S>; 2] {
    in_order(scramble_upward(index.reversed(), key).reversed(), key)
}

/// The same points, without the shuffle that keeps two sequences from following each other.
#[inline(always)]
pub fn in_order<S: Simd>(index: Bits<S>, key: Bits<S>) -> [Float<S>; 2] {
    [permute_digits(index, key * 0x9e37_79b1), permute_digits(pascal(index), key * 0x85eb_ca6b)]
}

/// A shorter scramble for the coordinates. The random offset alone makes each point uniform.
#[inline(always)]
fn permute_digits<S: Simd>(x: Bits<S>, key: Bits<S>) -> Float<S> {
    let x = x + key.reversed();
    (x ^ (x * 0x6c50_b47c)).reversed().to_fraction()
}
