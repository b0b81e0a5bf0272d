//! Moves chosen lanes to the front, so that queues hold no gaps.

use fearless_simd::prelude::SimdBase;

use super::{Bits, Mask, Simd, set_bits};

/// For each 8-bit mask, the lanes that it keeps.
static KEPT_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 8 {
            if mask >> lane & 1 == 1 {
                table[mask][kept] = lane;
                kept += 1;
            }
            lane += 1;
        }
        mask += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Compaction<S: Simd> {
    mask: Mask<S>,
    bits: u32,
}

impl<S: Simd> Compaction<S> {
    #[inline(always)]
    pub fn keeping(mask: Mask<S>) -> Self {
        Self { mask, bits: mask.bits() }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// Writes the kept lanes to the start of `out`, which needs room for all lanes.
    #[inline(always)]
    pub fn store(self, values: Bits<S>, out: &mut [u32]) {
        let (out, width) = (&mut out[..Mask::<S>::LANES], Mask::<S>::REGISTER);
        let mut at = 0;
        for part in 0..S::PARTS {
            let (register, out) = (values.part(part), &mut out[at..][..width]);
            let bits = self.bits >> (part * width) & ((1 << width) - 1);
            if width > 8 {
                register.0[0].compress(self.mask.0[part]).store_slice(out);
            } else {
                // Narrower sets have no compress instruction, but one permutation from a table does the same.
                register.permuted(Bits::load(register.simd(), &KEPT_LANES[bits as usize % 256])).store(out);
            }
            at += bits.count_ones() as usize;
        }
    }
}

impl<S: Simd> Bits<S> {
    /// Takes the next distinct value among the lanes of `pending`, and the lanes that hold it.
    #[inline(always)]
    pub fn next_group(self, pending: &mut Mask<S>) -> Option<(usize, Mask<S>)> {
        let value = self.lane(set_bits(pending.bits()).next()?);
        let group = self.equals(value) & *pending;
        *pending &= !group;
        Some((value as usize, group))
    }
}
