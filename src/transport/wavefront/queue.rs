//! Paths in waiting, stored by column without gaps. Only what their next bounce reads is kept.

use super::batch::{Batch, MAX_BATCH, TILE_AREA};
use crate::math::{Bits, Compaction, Float, MAX_LANES, Mask, Simd};
use crate::transport::integrator::{FLAGS, Path, Reads};
use crate::transport::light::Receiver;

/// The most paths under way at once: enough to fill packs, few enough to stay in the cache.
pub const CAPACITY: usize = 384;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column(pub [u32; CAPACITY + MAX_LANES]);

pub const EMPTY: Column = Column([0; CAPACITY + MAX_LANES]);
const COLUMNS: usize = 43;

/// The first column holds the slot, above that the truth values, and above those the null crossings.
const FLAGS_SHIFT: u32 = (MAX_BATCH as usize * TILE_AREA).ilog2();
const CROSSINGS_SHIFT: u32 = FLAGS_SHIFT + FLAGS as u32;

/// Does `$each` for every other column that `$reads` asks for, with its number and its field of `$path`.
macro_rules! for_each_column {
    ([$($borrow:tt)+] $path:ident, $reads:ident, $each:ident) => {
        $each!(1 => $path.vertices);
        $each!(2 => $path.vertex.point.x, $path.vertex.point.y, $path.vertex.point.z);
        $each!(5 => $path.throughput.r, $path.throughput.g, $path.throughput.b);
        $each!(8 => $path.radiance.r, $path.radiance.g, $path.radiance.b);
        if $reads.surface {
            $each!(11 => $path.vertex.normal.x, $path.vertex.normal.y, $path.vertex.normal.z);
            $each!(14 => $path.vertex.object, $path.vertex.margin);
        }
        if $reads.direction {
            $each!(16 => $path.ray.direction.x, $path.ray.direction.y, $path.ray.direction.z);
        }
        if $reads.shading_normal {
            $each!(19 => $path.vertex.shading_normal.x, $path.vertex.shading_normal.y, $path.vertex.shading_normal.z);
            $each!(38 => $path.vertex.bulge[0], $path.vertex.bulge[1]);
        }
        if $reads.media {
            $each!(22 => $path.media.0[0], $path.media.0[1]);
        }
        if $reads.uv {
            $each!(24 => $path.vertex.uv[0], $path.vertex.uv[1]);
        }
        if $reads.triangle {
            $each!(42 => $path.vertex.triangle);
        }
        if $reads.share {
            $each!(40 => $path.vertex.share);
        }
        if $reads.walk {
            $each!(41 => $path.walk);
        }
        if $reads.previous_pdf {
            $each!(26 => $path.previous.bsdf_pdf);
        }
        if $reads.previous_receiver {
            let Receiver { point, normal, highlight } = $($borrow)+ $path.previous.receiver;
            $each!(27 => point.x, point.y, point.z, normal.x, normal.y, normal.z, highlight.width, highlight.share);
            $each!(35 => highlight.direction.x, highlight.direction.y, highlight.direction.z);
        }
    };
}

/// What fits in a column.
trait Word<S: Simd>: Copy {
    fn bits(self) -> Bits<S>;
    fn of(bits: Bits<S>) -> Self;
}

impl<S: Simd> Word<S> for Bits<S> {
    #[inline(always)]
    fn bits(self) -> Self {
        self
    }
    #[inline(always)]
    fn of(bits: Self) -> Self {
        bits
    }
}

impl<S: Simd> Word<S> for Float<S> {
    #[inline(always)]
    fn bits(self) -> Bits<S> {
        self.to_bits()
    }
    #[inline(always)]
    fn of(bits: Bits<S>) -> Self {
        bits.as_float()
    }
}

#[derive(Default)]
pub struct Queue {
    /// Allocated on first use, since a tile meets few of a large scene's stages.
    columns: Option<Box<[Column; COLUMNS]>>,
    len: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, path: &Path<S>, lanes: Compaction<S>, reads: Reads, batch: &Batch) {
        let (columns, at) = (self.columns.get_or_insert_with(|| Box::new([EMPTY; COLUMNS])), self.len);
        assert!(at <= CAPACITY);
        macro_rules! store {
            ($first:literal => $($field:expr),+) => {
                let mut column = columns[$first..].iter_mut();
                $(lanes.store($field.bits(), &mut column.next().expect("there are so many columns").0[at..]);)+
            };
        }
        // Any more null crossings than fit count as bounces.
        let mut word = batch.slot(path.id) | (path.null_crossings.min(u32::MAX >> CROSSINGS_SHIFT) << CROSSINGS_SHIFT);
        for (flag, shift) in path.flags().into_iter().zip(FLAGS_SHIFT..) {
            word = word.replace(flag, word | (1 << shift));
        }
        store!(0 => word);
        for_each_column!([&] path, reads, store);
        self.len += lanes.count();
    }

    /// Moves the last pack into `path`, and returns how many paths that is.
    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, path: &mut Path<S>, reads: Reads, batch: &Batch) -> usize {
        let (simd, count) = (path.active.simd(), self.len.min(Mask::<S>::LANES));
        self.len -= count;
        let (columns, at) = (self.columns.as_ref().expect("only queues with paths are taken from"), self.len);
        assert!(at <= CAPACITY);
        macro_rules! load {
            ($first:literal => $($field:expr),+) => {
                let mut column = columns[$first..].iter();
                $($field = Word::of(Bits::load(simd, &column.next().expect("there are so many columns").0[at..]));)+
            };
        }
        let word = Bits::load(simd, &columns[0].0[at..]);
        (path.id, path.null_crossings) = (batch.sample_id(word & ((1 << FLAGS_SHIFT) - 1)), word >> CROSSINGS_SHIFT);
        for_each_column!([&mut] path, reads, load);
        let flags = word >> FLAGS_SHIFT;
        path.restore([flags.has(1), flags.has(2), flags.has(4), flags.has(8), flags.has(16), flags.has(32)], reads);
        path.active = Mask::first(simd, count);
        count
    }
}
