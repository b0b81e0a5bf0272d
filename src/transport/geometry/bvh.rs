//! A bounding volume hierarchy with sixteen children a node, and its traversal.
//!
//! The unit of work is a *visit*: one ray against all the boxes of one node, or against one leaf.
//! A pack's visits share a stack, and are done a few hundred at a time in loops with no branch that
//! depends on a ray. The processor so overlaps them, and rays that diverge cost no more than
//! others. Visits are not sorted; those beyond a ray's nearest hit so far are dropped.

use std::cell::Cell;

use glam::Vec3A;

use super::bounds::EXIT_SLACK;
use super::bvh_descent::{Descent, Group};
use super::{Bounds, Ray};
use crate::math::{Bits, Compaction, Float, MAX_LANES, Mask, Narrow, Simd, Vector};

pub const WIDTH: usize = 16;
/// A visit is `child | lane`. Above the lane, a child is the number of a node or a leaf.
pub const LEAF: u32 = 1 << 31;
pub const CHILD_SHIFT: u32 = MAX_LANES.ilog2();
/// The most visits that are taken from the stack at once.
pub const ROUND: usize = 256;
/// A box that starts this factor past the nearest hit is still entered. Rounding may put a surface in it before that
/// hit, and what a ray finds must not depend on the order of its visits.
pub const TIE_SLACK: f32 = 1.0 + 1e-5;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Node {
    /// The least and the greatest x, then y, then z.
    pub(super) planes: [[[f32; WIDTH]; 2]; 3],
    pub children: [u32; WIDTH],
}

impl Node {
    /// Unused places hold a box turned inside out, which no ray enters.
    pub const EMPTY: Self =
        Self { planes: [[[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]]; 3], children: [0; WIDTH] };

    pub fn set(&mut self, place: usize, bounds: Bounds, child: u32) {
        for (axis, [low, high]) in self.planes.iter_mut().enumerate() {
            (low[place], high[place]) = (bounds.min[axis], bounds.max[axis]);
        }
        self.children[place] = child;
    }

    fn bounds(&self, place: usize) -> Bounds {
        let [min, max] = [0, 1].map(|side| self.planes.each_ref().map(|axis| axis[side][place]).into());
        Bounds { min, max }
    }
}

/// The node or leaf, and the lane, of a visit.
#[inline(always)]
pub fn unpack(visit: u32) -> (usize, usize) {
    (((visit & !LEAF) >> CHILD_SHIFT) as usize, visit as usize % MAX_LANES)
}

#[derive(Clone)]
pub struct Bvh {
    /// The root comes first.
    pub nodes: Vec<Node>,
    /// Of all the nodes together. The time that a ray takes grows with it.
    pub node_area: f32,
}

/// What the leaves hold, and the state of one search through them.
pub trait Leaves<S: Simd> {
    /// Searches that run inside one another need different levels, 0 and 1.
    const LEVEL: usize;
    /// Whether a hit shortens its ray, and does not simply end it.
    const SHORTENS: bool;
    /// The rays as `test` needs them. Many searches end before they get so far.
    type Prepared;
    /// How far each ray still searches; zero once it has finished.
    fn t_max(&self) -> Float<S>;
    fn prepare(ray: &Ray<S>) -> Self::Prepared;
    /// Takes the first `count` of `visits`, after which there is room to load a whole register.
    fn test(&mut self, rays: &Self::Prepared, visits: &[u32], count: usize);
    /// Takes all of one leaf's visits at once, if that is quicker.
    fn takes_whole(&mut self, _leaf: usize, _lanes: u32) -> bool {
        false
    }
}

/// Kept from search to search, because clearing it would cost as much as a search.
pub(super) struct Stack {
    visits: Vec<u32>,
    /// The bits of the distance at which each visit's ray enters its box.
    entries: Vec<u32>,
    pub height: usize,
    /// What the descent has yet to open, with the nearest on top.
    pub groups: Vec<Group>,
    to_nodes: [u32; ROUND + MAX_LANES],
    to_leaves: [u32; ROUND + MAX_LANES],
}

impl Stack {
    fn new() -> Box<Self> {
        let (visits, entries, groups) = Default::default();
        Box::new(Self { visits, entries, height: 0, groups, to_nodes: [0; _], to_leaves: [0; _] })
    }

    /// For the children of a whole round, above `height`.
    #[inline(always)]
    fn make_room(&mut self, height: usize) {
        if self.visits.len() < height + (ROUND + 1) * WIDTH {
            self.visits.resize(2 * (height + (ROUND + 1) * WIDTH), 0);
            self.entries.resize(self.visits.len(), 0);
        }
    }

    /// A visit to `child` for each of `lanes`.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, child: u32, lanes: Mask<S>, enter: f32) {
        self.make_room(self.height);
        let kept = Compaction::keeping(lanes);
        kept.store(Bits::lane_numbers(lanes.simd()) | child, &mut self.visits[self.height..]);
        Bits::splat(lanes.simd(), enter.to_bits()).store(&mut self.entries[self.height..]);
        self.height += kept.count();
    }
}

thread_local! {
    static STACKS: [Cell<Option<Box<Stack>>>; 2] = const { [Cell::new(None), Cell::new(None)] };
}

impl Bvh {
    /// A point of a leaf's box that is near `point`, though not always the nearest.
    pub fn near(&self, point: Vec3A) -> Vec3A {
        let mut node = &self.nodes[0];
        loop {
            let used = (0..WIDTH).filter(|&place| node.children[place] != 0);
            let (near, child) = used
                .map(|place| (node.bounds(place).nearest_to(point), node.children[place]))
                .min_by_key(|(near, _)| near.distance_squared(point).to_bits())
                .expect("a node has children");
            if child & LEAF != 0 {
                return near;
            }
            node = &self.nodes[unpack(child).0];
        }
    }

    /// Offers `leaves` every leaf that a ray enters before its `t_max`.
    #[inline(always)]
    pub fn traverse<S: Simd, L: Leaves<S>>(&self, ray: &Ray<S>, leaves: &mut L) {
        let mut stack = STACKS.with(|stacks| stacks[L::LEVEL].take()).unwrap_or_else(Stack::new);
        let (planes, mut by_lane) = (PlaneTest::new(ray), None);
        let descent = Descent::start(ray, leaves.t_max(), &mut stack);
        loop {
            if let Some(descent) = &descent {
                descent.go_on(self, &planes, leaves, &mut stack);
            }
            if stack.height == 0 {
                break;
            }
            let (rays, prepared) = by_lane.get_or_insert_with(
                #[inline(always)]
                || (Rays::new(&planes), L::prepare(ray)),
            );
            self.visit_all(ray.origin.simd().narrow(), (rays, prepared), leaves, &mut stack);
        }
        STACKS.with(|stacks| stacks[L::LEVEL].set(Some(stack)));
    }

    #[inline(always)]
    fn visit_all<S: Simd, L: Leaves<S>>(
        &self,
        simd: Narrow<S>,
        (rays, prepared): (&Rays, &L::Prepared),
        leaves: &mut L,
        stack: &mut Stack,
    ) {
        let (width, mut nodes, mut height) = (Mask::<Narrow<S>>::LANES, 0, std::mem::take(&mut stack.height));
        while height + nodes > 0 {
            stack.make_room(height);
            let Stack { visits, entries, to_nodes, to_leaves, .. } = &mut *stack;
            let (visits, all_nodes, t_max) = (visits.as_mut_slice(), self.nodes.as_slice(), leaves.t_max() * TIE_SLACK);
            let entries = &mut entries[..visits.len()];
            let (t_maxes, last) =
                (t_max.to_bits().array(), visits.len().checked_sub(width).expect("the stack has room"));
            for &visit in &to_nodes[..nodes] {
                let (node, lane) = unpack(visit);
                let node = &all_nodes[node];
                for first in (0..WIDTH).step_by(width) {
                    assert!(height <= last);
                    let (enter, leave) = rays.span(simd, node, lane, first);
                    let entered = Compaction::keeping(enter.max(0.0).le(leave.min(f32::from_bits(t_maxes[lane]))));
                    entered.store(Bits::load(simd, &node.children[first..]) | lane as u32, &mut visits[height..]);
                    if L::SHORTENS {
                        entered.store(enter.to_bits(), &mut entries[height..]);
                    }
                    height += entered.count();
                }
            }

            let (bottom, mut found) = (height.saturating_sub(ROUND), 0);
            nodes = 0;
            for at in (bottom..height).step_by(width) {
                let visit = Bits::load(simd, &visits[at..]);
                let t_max = (visit & (MAX_LANES as u32 - 1)).pick_from(&t_maxes, Mask::<S>::LANES).as_float();
                let wanted = Mask::first(simd, height - at)
                    & t_max.gt(0.0)
                    & (t_max.ge(Bits::load(simd, &entries[at..]).as_float()) | !L::SHORTENS);
                let (inner, outer) =
                    (Compaction::keeping(wanted & !visit.has(LEAF)), Compaction::keeping(wanted & visit.has(LEAF)));
                inner.store(visit, &mut to_nodes[nodes..]);
                outer.store(visit, &mut to_leaves[found..]);
                (nodes, found) = (nodes + inner.count(), found + outer.count());
            }
            height = bottom;
            if found > 0 {
                leaves.test(prepared, to_leaves, found);
            }
        }
    }
}

/// A ray crosses a plane across an axis at plane × slope + offset, which is one fused step. The first of each pair is for
/// the near plane of a box and the second for the far one, and they err toward a larger box.
pub(super) struct PlaneTest<S: Simd> {
    pub slope: [Vector<S>; 2],
    pub offset: [Vector<S>; 2],
}

impl<S: Simd> PlaneTest<S> {
    #[inline(always)]
    fn new(ray: &Ray<S>) -> Self {
        let slope = [ray.inv_direction(), ray.inv_direction() * EXIT_SLACK];
        let [near, far] = [-ray.origin * slope[0], -ray.origin * slope[1]];
        let rounding = near.abs() * (2.0 * f32::EPSILON);
        Self { slope, offset: [near - rounding, far + rounding] }
    }
}

/// A [`PlaneTest`], by axis and lane.
struct Rays {
    slope: [[[f32; MAX_LANES]; 3]; 2],
    offset: [[[f32; MAX_LANES]; 3]; 2],
    /// Where the near planes start among an axis's.
    near: [[u32; MAX_LANES]; 3],
}

impl Rays {
    #[inline(always)]
    fn new<S: Simd>(PlaneTest { slope, offset }: &PlaneTest<S>) -> Self {
        let mut near = [[0; MAX_LANES]; 3];
        for (near, slope) in near.iter_mut().zip(slope[0].components()) {
            ((slope.to_bits() >> 31) * WIDTH as u32).store(near);
        }
        Self { slope: [slope[0].arrays(), slope[1].arrays()], offset: [offset[0].arrays(), offset[1].arrays()], near }
    }

    /// Where the line of one ray enters and leaves the boxes from place `first` on.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, node: &Node, lane: usize, first: usize) -> (Float<S>, Float<S>) {
        let [mut enter, mut leave] = [[Float::splat(simd, 0.0); 3]; 2];
        for axis in 0..3 {
            let (planes, near) = (node.planes[axis].as_flattened(), self.near[axis][lane] as usize & WIDTH);
            let (near, far) =
                (Float::load(simd, &planes[near + first..]), Float::load(simd, &planes[(near ^ WIDTH) + first..]));
            enter[axis] = near.mul_add(self.slope[0][axis][lane], self.offset[0][axis][lane]);
            leave[axis] = far.mul_add(self.slope[1][axis][lane], self.offset[1][axis][lane]);
        }
        (enter[0].max(enter[1]).max(enter[2]), leave[0].min(leave[1]).min(leave[2]))
    }
}
