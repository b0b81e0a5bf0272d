//! The corners of a mesh's triangles, laid out so that a leaf is one short run of memory.

use glam::Vec3A;
use rayon::prelude::*;

use super::{Bounds, MeshData};

const CACHE_LINE: usize = 64;

/// The marks of a leaf: it has a large triangle that lies across an axis, such as a ground plane, or one with holes.
pub const PLANE: u8 = 1;
pub const HOLES: u8 = 2;

pub struct TriangleLeaves {
    size: usize,
    /// From `start` on, where a cache line does: by leaf, axis, corner and place in the leaf.
    coordinates: Vec<f32>,
    start: usize,
    /// By place. A leaf's places follow those of the one before.
    pub triangles: Vec<u32>,
    /// By leaf.
    marks: Vec<u8>,
}

impl TriangleLeaves {
    /// Each `size` of `triangles` are a leaf, which has the `marks` of them all.
    pub fn new(data: &MeshData, triangles: Vec<u32>, size: usize, marks: impl Fn(u32) -> u8 + Sync) -> Self {
        let mut coordinates = vec![0.0f32; 9 * triangles.len() + CACHE_LINE];
        let start = coordinates.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        let leaves = coordinates[start..].par_chunks_mut(9 * size).zip(triangles.par_chunks(size));
        leaves.with_min_len(512).for_each(|(leaf, triangles)| {
            for (place, &triangle) in triangles.iter().enumerate() {
                for (corner, position) in data.corners(data.triangles[triangle as usize]).into_iter().enumerate() {
                    (0..3).for_each(|axis| leaf[(3 * axis + corner) * size + place] = position[axis]);
                }
            }
        });
        let of_leaf = |leaf: &[u32]| leaf.iter().fold(0, |all, &triangle| all | marks(triangle));
        let marks = triangles.par_chunks(size).with_min_len(512).map(of_leaf).collect();
        Self { size, coordinates, start, triangles, marks }
    }

    /// The places in a leaf.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size
    }

    /// By axis, corner and place.
    #[inline(always)]
    pub fn corners(&self, leaf: usize) -> &[f32] {
        &self.coordinates[self.start + leaf * 9 * self.size..][..9 * self.size]
    }

    #[inline(always)]
    pub fn has(&self, leaf: usize, mark: u8) -> bool {
        self.marks[leaf] & mark != 0
    }

    /// The leaf of a place, and the place in that leaf.
    #[inline(always)]
    pub fn split(&self, place: usize) -> (usize, usize) {
        (place >> self.size.trailing_zeros(), place & (self.size - 1))
    }

    pub fn bounds(&self, leaf: usize) -> Bounds {
        let (x, rest) = self.corners(leaf).split_at(3 * self.size);
        let (y, z) = rest.split_at(3 * self.size);
        Bounds::around(x.iter().zip(y).zip(z).map(|((&x, &y), &z)| Vec3A::new(x, y, z)))
    }
}
