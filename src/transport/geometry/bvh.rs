//! A bounding volume hierarchy with eight children a node, and its traversal.
//!
//! A pack of rays walks the tree together, but each ray is tested on its own against all eight
//! boxes at once. Coherent rays so share the stack and the branches, and divergent rays cost
//! only the nodes that each really enters.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::{Bounds, Ray};
use crate::math::{Float, Vector, set_bits};

pub const WIDTH: usize = 8;
/// Set in a child that is a leaf; the other bits number the leaf.
pub const LEAF: u32 = 1 << 31;
/// The builder keeps trees shallow enough for the traversal's stack.
pub const MAX_DEPTH: usize = 36;
const STACK: usize = 256;
const _: () = assert!(MAX_DEPTH * (WIDTH - 1) < STACK);

#[derive(Clone)]
#[repr(C, align(32))]
pub struct Node {
    min: [[f32; WIDTH]; 3],
    max: [[f32; WIDTH]; 3],
    pub children: [u32; WIDTH],
}

impl Node {
    /// Unused places hold a point at infinity, which no ray reaches.
    pub const EMPTY: Self =
        Self { min: [[f32::INFINITY; WIDTH]; 3], max: [[f32::INFINITY; WIDTH]; 3], children: [0; WIDTH] };

    pub fn set(&mut self, place: usize, bounds: Bounds, child: u32) {
        for axis in 0..3 {
            self.min[axis][place] = bounds.min[axis];
            self.max[axis][place] = bounds.max[axis];
        }
        self.children[place] = child;
    }
}

pub struct Bvh {
    /// The root comes first.
    pub nodes: Vec<Node>,
    pub bounds: Bounds,
}

/// What the leaves hold, and the state of one search through them.
pub trait Leaves<S: Simd> {
    /// How far each ray still searches; zero once it has finished.
    fn reach(&self) -> &Float<S>;
    fn test(&mut self, leaf: usize, lanes: u32);
}

#[derive(Clone, Copy, Default)]
struct Visit {
    child: u32,
    lanes: u32,
    /// The least distance at which any of the lanes enters the child.
    entry: f32,
}

/// Rounding may put a box's exit this factor too near, which would open cracks (Ize 2013).
const EXIT_SLACK: f32 = 1.0 + 4.0 * f32::EPSILON;

/// 1/direction, kept finite so that a ray along a box's face gives no NaN.
#[inline(always)]
pub fn slowness<S: Simd>(ray: &Ray<S>) -> Vector<S> {
    let Vector { x, y, z } = 1.0 / ray.direction;
    Vector::new(x.clamp(-1e30, 1e30), y.clamp(-1e30, 1e30), z.clamp(-1e30, 1e30))
}

impl Bvh {
    /// `reach`, or zero for the rays that pass the whole tree by.
    #[inline(always)]
    pub fn reach_within<S: Simd>(&self, ray: &Ray<S>, reach: Float<S>) -> Float<S> {
        let slowness = slowness(ray);
        let a = (-ray.origin + glam::Vec3::from(self.bounds.min)) * slowness;
        let b = (-ray.origin + glam::Vec3::from(self.bounds.max)) * slowness;
        let enter = a.x.min(b.x).max(a.y.min(b.y)).max(a.z.min(b.z));
        let leave = a.x.max(b.x).min(a.y.max(b.y)).min(a.z.max(b.z));
        reach.only(enter.max(0.0).le((leave * EXIT_SLACK).min(reach)))
    }

    /// Offers `leaves` every leaf that a ray enters within its reach, nearest first unless `ANY`.
    #[inline(always)]
    pub fn traverse<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, leaves: &mut impl Leaves<S>) {
        let simd = ray.origin.simd();
        let (origin, slowness) = (ray.origin.components(), slowness(ray).components());
        let mut stack = [Visit::default(); STACK];
        stack[0].lanes = u32::MAX;
        let mut depth = 1;
        while depth > 0 {
            depth -= 1;
            let visit = stack[depth % STACK];
            let lanes = visit.lanes & leaves.reach().gt(visit.entry).bits();
            if lanes == 0 {
                continue;
            }
            if visit.child & LEAF != 0 {
                leaves.test((visit.child & !LEAF) as usize, lanes);
                continue;
            }

            let node = &self.nodes[visit.child as usize];
            let mut entered_by = u32x8::splat(simd, 0);
            let mut entry = f32x8::splat(simd, f32::INFINITY);
            for lane in set_bits(lanes) {
                let mut enter = f32x8::splat(simd, 0.0);
                let mut leave = f32x8::splat(simd, leaves.reach().lane(lane));
                for axis in 0..3 {
                    let (origin, slowness) = (origin[axis].lane(lane), slowness[axis].lane(lane));
                    let a = (f32x8::from_slice(simd, &node.min[axis]) - origin) * slowness;
                    let b = (f32x8::from_slice(simd, &node.max[axis]) - origin) * slowness;
                    enter = enter.max(a.min(b));
                    leave = leave.min(a.max(b));
                }
                let enters = enter.simd_le(leave * EXIT_SLACK);
                entered_by |= enters.select(u32x8::splat(simd, 1 << lane), u32x8::splat(simd, 0));
                entry = enters.select(entry.min(enter), entry);
            }

            let bottom = depth;
            let entry = entry * (1.0 / EXIT_SLACK);
            for place in set_bits(entry.simd_lt(f32::INFINITY).to_bitmask() as u32) {
                let place = place % WIDTH;
                let visit = Visit { child: node.children[place], lanes: entered_by[place], entry: entry[place] };
                let mut at = depth;
                while !ANY && at > bottom && stack[(at - 1) % STACK].entry < visit.entry {
                    stack[at % STACK] = stack[(at - 1) % STACK];
                    at -= 1;
                }
                stack[at % STACK] = visit;
                depth += 1;
            }
        }
    }
}
