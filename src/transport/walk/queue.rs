//! Paths in waiting, stored by column without gaps.

use super::batch::{Plane, Samples};
use super::path::{Arrival, Path};
use crate::math::{Bits, Compaction, Float, MAX_LANES, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::Ray;
use crate::transport::medium::Nesting;

/// The most paths under way at once: enough to fill packs, few enough to stay in the cache.
pub const CAPACITY: usize = 384;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u32; CAPACITY + MAX_LANES]);

const EMPTY: Column = Column([0; CAPACITY + MAX_LANES]);
/// Diffuse surfaces need only the first columns.
const PLAIN_COLUMNS: usize = 16;
const COLUMNS: usize = 26;

#[derive(Default)]
pub struct Queue {
    /// Allocated on first use, since a tile meets few of a large scene's stages.
    columns: Option<Box<[Column; COLUMNS]>>,
    len: usize,
}

#[inline(always)]
fn words<S: Simd>(vector: Vector<S>) -> [Bits<S>; 3] {
    [vector.x.to_bits(), vector.y.to_bits(), vector.z.to_bits()]
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push<S: Simd>(&mut self, arrival: &Arrival<S>, lanes: Compaction<S>, plain: bool) {
        let columns = self.columns.get_or_insert_with(|| Box::new([EMPTY; COLUMNS]));
        let (path, at) = (&arrival.path, self.len);
        assert!(at <= CAPACITY);
        let mut put = {
            #[inline(always)]
            |first: usize, values: &[Bits<S>]| {
                for (offset, &value) in values.iter().enumerate() {
                    lanes.store(value, &mut columns[first + offset].0[at..]);
                }
            }
        };
        put(0, &words(path.ray.origin));
        put(3, &words(path.throughput));
        put(6, &words(path.radiance));
        put(9, &words(arrival.normal));
        put(12, &[path.slot | (path.flags << 16), path.events, arrival.object, arrival.margin.to_bits()]);
        if !plain {
            put(PLAIN_COLUMNS, &words(path.ray.direction));
            put(19, &words(arrival.shading_normal));
            put(22, &path.media.0);
            put(24, &[arrival.coordinates[0].to_bits(), arrival.coordinates[1].to_bits()]);
        }
        self.len += lanes.count();
    }

    /// Removes the last pack, and says which of its lanes hold a path.
    #[inline(always)]
    pub fn pop<S: Simd>(&mut self, simd: S, plain: bool) -> (Arrival<S>, Mask<S>) {
        let count = self.len.min(Mask::<S>::LANES);
        self.len -= count;
        let at = self.len;
        let columns = self.columns.as_ref().expect("only queues with paths are handled");
        assert!(at <= CAPACITY);
        let word = {
            #[inline(always)]
            |column: usize| Bits::load(simd, &columns[column].0[at..])
        };
        let vector = {
            #[inline(always)]
            |first: usize| Vector::new(word(first).as_float(), word(first + 1).as_float(), word(first + 2).as_float())
        };
        let normal = vector(9);
        let mut arrival = Arrival {
            path: Path {
                ray: Ray::new(vector(0), normal),
                throughput: vector(3),
                radiance: vector(6),
                slot: word(12) & 0xffff,
                flags: word(12) >> 16,
                events: word(13),
                media: Nesting::splat(simd, [0; 2]),
            },
            object: word(14),
            normal,
            shading_normal: normal,
            coordinates: [Float::splat(simd, 0.0); 2],
            margin: word(15).as_float(),
        };
        if !plain {
            arrival.path.ray.direction = vector(PLAIN_COLUMNS);
            arrival.shading_normal = vector(19);
            arrival.path.media = Nesting([word(22), word(23)]);
            arrival.coordinates = [word(24).as_float(), word(25).as_float()];
        }
        (arrival, Mask::first(simd, count))
    }
}

/// Results on their way to their slots. Collecting them first keeps branches out of the walk.
pub struct Outbox {
    columns: [Column; 4],
    len: usize,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { columns: [EMPTY; 4], len: 0 }
    }
}

impl Outbox {
    #[inline(always)]
    pub fn post<S: Simd>(&mut self, slot: Bits<S>, light: Rgb<S>, lanes: Mask<S>, samples: &mut Samples, plane: Plane) {
        if self.len > CAPACITY {
            self.deliver(samples, plane);
        }
        let (lanes, at) = (Compaction::keeping(lanes), self.len);
        let [red, green, blue] = words(light);
        for (column, value) in self.columns.iter_mut().zip([slot, red, green, blue]) {
            lanes.store(value, &mut column.0[at..]);
        }
        self.len += lanes.count();
    }

    #[inline(never)]
    pub fn deliver(&mut self, samples: &mut Samples, plane: Plane) {
        let [slots, red, green, blue] = self.columns.each_ref().map(|column| &column.0[..self.len]);
        let [to_red, to_green, to_blue] = &mut samples.0[plane as usize];
        let (to_green, to_blue) = (&mut to_green[..to_red.len()], &mut to_blue[..to_red.len()]);
        for index in 0..self.len {
            let slot = slots[index] as usize;
            to_red[slot] = f32::from_bits(red[index]);
            to_green[slot] = f32::from_bits(green[index]);
            to_blue[slot] = f32::from_bits(blue[index]);
        }
        self.len = 0;
    }
}
