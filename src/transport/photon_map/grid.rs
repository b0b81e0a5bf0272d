//! A hashed grid whose cells, like pixels, grow with the distance from the camera.
//!
//! Each doubling of the squared distance is a level, with one radius. A photon is entered in every cell
//! from which it can be reached, so that a vertex looks into one cell only.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{IVec3, Vec3, Vec3A};

use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, Vector, set_bits};
use crate::transport::geometry::Bounds;

/// The side of a cell, in radii.
const CELL: f32 = 5.0;
/// What a step along x, y and z, and to the next level, adds to a cell's hash.
const STRIDES: [u32; 4] = [1, 0x2c1b_3c6d, 0x2972_5a3d, 0x68e3_1da5];

#[derive(Clone, Copy, Default)]
pub struct Kernel {
    /// The radius over the distance from the camera.
    pub angle: f32,
    /// The radius stops shrinking at this distance.
    pub near: f32,
    /// The radius is at most this many times a medium's grain.
    pub per_grain: f32,
    pub is_ball: bool,
}

impl Kernel {
    /// On a surface it is a disc, which reaches this share of its radius to either side.
    pub const THICKNESS: f32 = 0.25;

    /// Its value in the middle, which makes it integrate to 1.
    #[inline(always)]
    pub(super) fn peak<S: Simd>(&self, radius: Float<S>) -> Float<S> {
        if self.is_ball { 15.0 / (8.0 * PI) / (radius.squared() * radius) } else { 2.0 / PI / radius.squared() }
    }

    /// The bits of the power of 2 below the squared distance that sets the radius.
    #[inline(always)]
    fn level<S: Simd>(&self, distance: Float<S>, grain: Float<S>) -> Bits<S> {
        let limit = (grain * (self.per_grain / self.angle)).max(1e-3 * distance);
        distance.max(self.near).min(limit).squared().to_bits() & 0x7f80_0000
    }

    #[inline(always)]
    fn radius<S: Simd>(&self, level: Bits<S>) -> Float<S> {
        (level.as_float() * std::f32::consts::SQRT_2).sqrt() * self.angle
    }
}

#[inline(always)]
fn cell_of<S: Simd>(point: Vector<S>, radius: Float<S>) -> [Bits<S>; 3] {
    let place = point * (1.0 / (CELL * radius));
    [place.x.floor().to_integer(), place.y.floor().to_integer(), place.z.floor().to_integer()]
}

#[inline(always)]
fn hash_of<S: Simd>([x, y, z]: [Bits<S>; 3], level: Bits<S>) -> Bits<S> {
    x * STRIDES[0] + y * STRIDES[1] + z * STRIDES[2] + (level >> 23) * STRIDES[3]
}

/// Some photons, on their way into a grid.
#[derive(Default)]
pub struct Entries {
    /// Each photon's point and the bits of its number.
    places: Vec<[f32; 4]>,
    /// A cell's hash, and which of `places` can be reached from it.
    cells: Vec<[u32; 2]>,
    bounds: Option<Bounds>,
}

impl Entries {
    /// `photons` gives each one's number, point, normal and the grain round it.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, kernel: &Kernel, photons: impl Iterator<Item = (u32, Vec3, Vec3, f32)>) -> Self {
        let (mut all, mut shapes) = (Self::default(), Vec::new());
        for (number, point, normal, grain) in photons {
            all.places.push(point.extend(f32::from_bits(number)).to_array());
            shapes.push(normal.extend(grain).to_array());
        }
        let Some(last) = all.places.len().checked_sub(1) else { return all };
        all.cells.reserve(3 * all.places.len());
        for first in (0..=last).step_by(Mask::<S>::LANES) {
            let [x, y, z, _] = Float::from_quads(
                simd,
                #[inline(always)]
                |lane| all.places[last.min(first + lane)],
            );
            let [nx, ny, nz, grain] = Float::from_quads(
                simd,
                #[inline(always)]
                |lane| shapes[last.min(first + lane)],
            );
            let (point, mut extent) = (Vector::new(x, y, z), Vector::splat(simd, 1.0));
            if !kernel.is_ball {
                extent = (Vector::new(nx.complement(), ny.complement(), nz.complement()) + Kernel::THICKNESS).min(1.0);
            }
            let (distance, reach) = (point.length(), 1.0 + 1.5 * kernel.angle);
            let [inner, outer] = [kernel.level(distance * (1.0 / reach), grain), kernel.level(distance * reach, grain)];
            let lanes = Mask::first(simd, last + 1 - first);
            for (level, lanes) in [(inner, lanes), (outer, lanes & !outer.equals(inner))] {
                if lanes.any() {
                    all.enter(first, point, extent, level, kernel.radius(level), lanes);
                }
            }
        }
        let points = Bounds::around(all.places.iter().map(|place| Vec3A::from_slice(place)));
        let reach = 1.5 * kernel.angle * points.min.abs().max(points.max.abs()).length().max(kernel.near);
        all.bounds = Some(Bounds { min: points.min - reach, max: points.max + reach });
        all
    }

    #[inline(always)]
    fn enter<S: Simd>(
        &mut self,
        first: usize,
        point: Vector<S>,
        extent: Vector<S>,
        level: Bits<S>,
        radius: Float<S>,
        lanes: Mask<S>,
    ) {
        let (low, high) = (cell_of(point - extent * radius, radius), cell_of(point + extent * radius, radius));
        let straddles = [0, 1, 2].map(
            #[inline(always)]
            |axis| !low[axis].equals(high[axis]),
        );
        let hashes = hash_of(low, level).array();
        for corner in 0..8 {
            let step = IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2).as_uvec3().to_array();
            let (mut lanes, mut offset) = (lanes, 0u32);
            for axis in (0..3).filter(|&axis| step[axis] == 1) {
                (lanes, offset) = (lanes & straddles[axis], offset.wrapping_add(STRIDES[axis]));
            }
            let entry = |lane: usize| [hashes[lane].wrapping_add(offset), (first + lane) as u32];
            self.cells.extend(set_bits(lanes.bits()).map(entry));
        }
    }
}

#[derive(Default)]
pub struct Grid {
    pub(super) kernel: Kernel,
    /// Where each bucket's entries start, and at the end how many there are.
    starts: Vec<u32>,
    entries: Vec<[f32; 4]>,
    /// A word for each bucket, with a bit set for each cell in it. It spares most vertices a look at other cells' entries.
    cells: Vec<u32>,
    bounds: Option<Bounds>,
}

/// The entries that each lane must look at.
pub(super) struct Cells<S: Simd> {
    pub bucket: Bits<S>,
    /// A bit for each lane whose bucket has any.
    pub occupied: u32,
    pub radius: Float<S>,
}

impl Grid {
    /// A counting sort, so a bucket's order is that of `parts`, whichever threads have made them.
    pub fn new(kernel: Kernel, parts: &[&Entries]) -> Self {
        let count: usize = parts.iter().map(|part| part.cells.len()).sum();
        let Some(bounds) = parts.iter().filter_map(|part| part.bounds).reduce(Bounds::union) else {
            return Self::default();
        };
        let buckets = (count / 2).next_power_of_two().max(1 << 12);
        let bucket = |hash: u32| hash as usize & (buckets - 1);
        let mut starts = vec![0u32; buckets + 2];
        let mut cells = vec![0; buckets];
        for &[hash, _] in parts.iter().flat_map(|part| &part.cells) {
            starts[bucket(hash) + 2] += 1;
            cells[bucket(hash)] |= 1 << (hash >> 27);
        }
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut entries = vec![[0.0; 4]; count + MAX_LANES];
        for part in parts {
            for &[hash, place] in &part.cells {
                let next = &mut starts[bucket(hash) + 1];
                (entries[*next as usize], *next) = (part.places[place as usize], *next + 1);
            }
        }
        starts.pop();
        Self { kernel, starts, entries, cells, bounds: Some(bounds) }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.bounds.is_none()
    }

    #[inline(always)]
    pub(super) fn may_reach<S: Simd>(&self, point: Vector<S>) -> Mask<S> {
        let Some(Bounds { min, max }) = self.bounds else { return Mask::splat(point.simd(), false) };
        (point - Vec3::from(min)).smallest().ge(0.0) & (point - Vec3::from(max)).largest().le(0.0)
    }

    #[inline(always)]
    pub(super) fn cells<S: Simd>(&self, point: Vector<S>, grain: Float<S>, lanes: Mask<S>) -> Cells<S> {
        let level = self.kernel.level(point.length(), grain);
        let radius = self.kernel.radius(level);
        let hash = hash_of(cell_of(point, radius), level);
        let bucket = hash & (self.cells.len() as u32 - 1);
        let (buckets, bits, mut occupied) = (bucket.array(), (hash >> 27).array(), 0);
        for lane in set_bits(lanes.bits()) {
            occupied |= (self.cells[buckets[lane % MAX_LANES] as usize] >> bits[lane % MAX_LANES] & 1) << lane;
        }
        Cells { bucket, occupied, radius }
    }

    #[inline(always)]
    pub(super) fn entries_of(&self, bucket: u32) -> Range<usize> {
        self.starts[bucket as usize] as usize..self.starts[bucket as usize + 1] as usize
    }

    /// The points and the numbers of a pack of entries.
    #[inline(always)]
    pub(super) fn entries<S: Simd>(&self, simd: S, first: usize) -> (Vector<S>, Bits<S>) {
        let entries = &self.entries[first..][..Mask::<S>::LANES];
        let [x, y, z, number] = Float::from_quads(
            simd,
            #[inline(always)]
            |lane| entries[lane],
        );
        (Vector::new(x, y, z), number.to_bits())
    }
}
