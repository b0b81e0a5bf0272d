//! Values looked up by lane.

use fearless_simd::prelude::SimdBase;

use super::packs::each;
use super::{Bits, Float, MAX_LANES, Mask, Simd, Single};

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm512_permutexvar_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{u32x8, u32x16};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute_8(avx2: Avx2, values: &[u32], order: &[u32], out: &mut [u32]) {
            let (values, order) = (u32x8::from_slice(avx2, values), u32x8::from_slice(avx2, order));
            u32x8::simd_from(avx2, _mm256_permutevar8x32_epi32(values.into(), order.into())).store_slice(out);
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute_16(avx512: Avx512, values: &[u32], order: &[u32], out: &mut [u32]) {
            let (values, order) = (u32x16::from_slice(avx512, values), u32x16::from_slice(avx512, order));
            u32x16::simd_from(avx512, _mm512_permutexvar_epi32(order.into(), values.into())).store_slice(out);
        }
    );
}

impl<S: Simd> Bits<S> {
    /// One register of the pack.
    #[inline(always)]
    pub(super) fn part(self, part: usize) -> Bits<Single<S::Native>> {
        Bits([self.0[part]])
    }
}

impl<N: fearless_simd::Simd> Bits<Single<N>> {
    /// Each lane takes the lane that its `order` names, modulo the lane count.
    #[inline(always)]
    pub(super) fn permuted(self, order: Self) -> Self {
        let (mut all, count) = ([0; MAX_LANES], Mask::<Single<N>>::LANES);
        let (values, order, out) = (self.0[0].as_slice(), order.0[0].as_slice(), &mut all[..count]);
        match (count, self.simd().native().level()) {
            #[cfg(target_arch = "x86_64")]
            (16, level) if let Some(avx512) = level.as_avx512() => x86::permute_16(avx512, values, order, out),
            #[cfg(target_arch = "x86_64")]
            (8, level) if let Some(avx2) = level.as_avx2() => x86::permute_8(avx2, values, order, out),
            _ => out.iter_mut().zip(order).for_each(|(out, &lane)| *out = values[lane as usize % count]),
        }
        Self::load(self.simd(), &all)
    }
}

impl<S: Simd> Bits<S> {
    /// `words[self]` by permutations, for an index below `len`. `words` is padded to whole registers.
    #[inline(always)]
    pub fn pick_from(self, words: &[u32], len: usize) -> Self {
        let from = {
            #[inline(always)]
            |first: usize| {
                let register = Bits::load(self.simd().narrow(), &words[first..]);
                Bits::<S>(each!(part => register.permuted(self.part(part)).0[0]))
            }
        };
        let (mut found, mut first) = (from(0), Mask::<S>::REGISTER);
        while first < len {
            found = found.replace(self.ge(first as u32), from(first));
            first += Mask::<S>::REGISTER;
        }
        found
    }
}

/// A list of integers or floats. A short one is read by permutations, which beat a gather.
#[derive(Default)]
pub struct Table {
    /// Padded to whole packs.
    words: Vec<u32>,
    len: usize,
}

impl Table {
    pub fn push(&mut self, word: u32) {
        self.words.resize((self.len + 1).next_multiple_of(MAX_LANES), 0);
        self.words[self.len] = word;
        self.len += 1;
    }

    /// Idle lanes may hold any index.
    #[inline(always)]
    pub fn words<S: Simd>(&self, index: Bits<S>) -> Bits<S> {
        match self.len > Mask::<S>::REGISTER.pow(2) / 2 {
            true => Bits::gather(&self.words, index),
            false => index.pick_from(&self.words, self.len),
        }
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, index: Bits<S>) -> Float<S> {
        self.words(index).as_float()
    }
}

impl std::ops::Deref for Table {
    type Target = [u32];
    fn deref(&self) -> &[u32] {
        &self.words[..self.len]
    }
}

impl std::ops::DerefMut for Table {
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.words[..self.len]
    }
}
