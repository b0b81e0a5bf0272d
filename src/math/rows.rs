//! Records of several numbers, of which each lane reads its own.

use fearless_simd::prelude::{SimdBase, SimdCombine};
use fearless_simd::{Simd as Native, f32x4};

use super::packs::each;
use super::{Bits, Float, Mask, Simd, Vector};

impl<S: Simd> Float<S> {
    /// Transposes four numbers for each lane into four packs. It is several times faster than four gathers.
    #[inline(always)]
    pub fn from_quads(simd: S, quad: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        let (native, width) = (simd.native(), Mask::<S>::REGISTER);
        let load = {
            #[inline(always)]
            |lane: usize| f32x4::from_slice(native, &quad(lane))
        };
        let register = {
            #[inline(always)]
            |first: usize| -> <S::Native as Native>::f32s {
                match width {
                    4 => SimdBase::from_slice(native, load(first).as_slice()),
                    8 => SimdBase::from_slice(native, load(first).combine(load(first + 1)).as_slice()),
                    _ => {
                        let low = load(first).combine(load(first + 1));
                        SimdBase::from_slice(native, low.combine(load(first + 2).combine(load(first + 3))).as_slice())
                    }
                }
            }
        };
        let parts = each!(part => {
            let (first, step) = (part * width, width / 4);
            let (low_xz, low_yw) = register(first).deinterleave(register(first + step));
            let (high_xz, high_yw) = register(first + 2 * step).deinterleave(register(first + 3 * step));
            let ((x, z), (y, w)) = (low_xz.deinterleave(high_xz), low_yw.deinterleave(high_yw));
            [x, y, z, w]
        });
        [
            Self(each!(part => parts[part][0])),
            Self(each!(part => parts[part][1])),
            Self(each!(part => parts[part][2])),
            Self(each!(part => parts[part][3])),
        ]
    }
}

impl<S: Simd> Vector<S> {
    /// The first three of each lane's numbers, and the fourth.
    #[inline(always)]
    pub fn from_quads(simd: S, quad: impl Fn(usize) -> [f32; 4]) -> (Self, Float<S>) {
        let [x, y, z, w] = Float::from_quads(simd, quad);
        (Self::new(x, y, z), w)
    }
}

/// So many rows are also kept by column, where permutations read them faster still.
const SHORT: usize = 32;

/// `N` is a multiple of 4.
#[derive(Clone)]
pub struct Rows<const N: usize> {
    rows: Vec<[f32; N]>,
    columns: Box<[[u32; SHORT]; N]>,
}

impl<const N: usize> Default for Rows<N> {
    fn default() -> Self {
        Self { rows: Vec::new(), columns: Box::new([[0; SHORT]; N]) }
    }
}

impl<const N: usize> FromIterator<[f32; N]> for Rows<N> {
    fn from_iter<I: IntoIterator<Item = [f32; N]>>(rows: I) -> Self {
        let mut table = Self { rows: rows.into_iter().collect(), ..Self::default() };
        for (index, row) in table.rows.iter().enumerate().take(SHORT) {
            table.columns.iter_mut().zip(row).for_each(|(column, value)| column[index] = value.to_bits());
        }
        table
    }
}

impl<const N: usize> Rows<N> {
    /// The first `M` numbers of row `index`. Idle lanes may hold any index.
    #[inline(always)]
    pub fn gather<S: Simd, const M: usize>(&self, index: Bits<S>) -> [Float<S>; M] {
        const { assert!(M <= N && N.is_multiple_of(4)) };
        let (rows, mut values) = (self.rows.as_slice(), [Float::splat(index.simd(), 0.0); M]);
        if Mask::<S>::REGISTER >= 8 && rows.len() <= 2 * Mask::<S>::REGISTER {
            for (value, column) in values.iter_mut().zip(self.columns.iter()) {
                *value = index.pick_from(column, rows.len()).as_float();
            }
            return values;
        }
        let (last, index) = (rows.len().checked_sub(1).expect("a table has entries"), index.array());
        for first in (0..M).step_by(4) {
            let quad = Float::from_quads(
                values[0].simd(),
                #[inline(always)]
                |lane| rows[last.min(index[lane] as usize)].as_chunks().0[first / 4],
            );
            let count = (M - first).min(4);
            values[first..first + count].copy_from_slice(&quad[..count]);
        }
        values
    }
}

impl<const N: usize> std::ops::Deref for Rows<N> {
    type Target = [[f32; N]];
    fn deref(&self) -> &Self::Target {
        &self.rows
    }
}

/// `values`, and zeros after them.
pub fn padded<const N: usize>(values: &[f32]) -> [f32; N] {
    let mut row = [0.0; N];
    row[..values.len()].copy_from_slice(values);
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{InstructionSet, dispatch};

    #[test]
    fn each_lane_reads_its_own_row_of_short_and_long_tables() {
        fn check<S: Simd>(simd: S, len: u32) {
            let number = |row: u32, column: usize| (100 * row + column as u32) as f32;
            let rows: Rows<8> = (0..len).map(|row| std::array::from_fn(|column| number(row, column))).collect();
            let index: Vec<u32> = (0..32).map(|lane| (7 * lane + 3) % len).collect();
            for (column, values) in rows.gather::<S, 7>(Bits::load(simd, &index)).iter().enumerate() {
                (0..Mask::<S>::LANES).for_each(|lane| assert_eq!(values.lane(lane), number(index[lane], column)));
            }
        }
        for set in InstructionSet::available() {
            [1, 8, 9, 16, 17, 32, 33, 500].into_iter().for_each(|len| dispatch!(set, simd => check(simd, len)));
        }
    }
}
