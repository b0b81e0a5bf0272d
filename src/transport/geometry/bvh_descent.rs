//! The top of a traversal, where a pack's rays still keep together.
//!
//! One test of the hull round all the rays rules out most of a node's children, and each of the
//! rest is tested against the whole pack. Where the rays part, they go on as visits of their own.
//! Near nodes are opened first and their visits made soon, so that hits rule out what is behind them.

use super::Ray;
use super::bounds::EXIT_SLACK;
use super::bvh::{Bvh, LEAF, Leaves, Node, PlaneTest, Stack, TIE_SLACK, WIDTH, unpack};
use crate::math::{Float, Mask, Narrow, Simd, set_bits};

/// A node that several rays enter, and a distance before which none of them does.
#[derive(Clone, Copy, Default)]
pub struct Group {
    child: u32,
    lanes: u32,
    enter: f32,
}

pub(super) struct Descent<S: Simd> {
    hull: Hull<S>,
}

impl<S: Simd> Descent<S> {
    /// Fewer rays than this are quicker one by one.
    const FEWEST: u32 = if Mask::<S>::LANES > 8 { Mask::<S>::LANES as u32 / 4 } else { 2 };
    /// So many visits to leaves are worth making before the descent goes on.
    const ENOUGH: u32 = 3 * Mask::<S>::LANES as u32 / 4;

    /// Puts the root on `stack`. Nothing if the rays are too few to descend together.
    #[inline(always)]
    pub fn start(ray: &Ray<S>, t_max: Float<S>, stack: &mut Stack) -> Option<Self> {
        let searching = t_max.gt(0.0);
        if searching.bits().count_ones() < Self::FEWEST {
            stack.push(0, searching, 0.0);
            return None;
        }
        stack.groups.push(Group { child: 0, lanes: searching.bits(), enter: 0.0 });
        Some(Self { hull: Hull::new(ray, t_max * TIE_SLACK, searching) })
    }

    /// Opens nodes until there are enough visits on `stack` to be worth making, or no more nodes.
    #[inline(always)]
    pub fn go_on<L: Leaves<S>>(&self, tree: &Bvh, planes: &PlaneTest<S>, leaves: &mut L, stack: &mut Stack) {
        let (t_max, mut at_leaves) = (leaves.t_max() * TIE_SLACK, 0);
        while at_leaves < Self::ENOUGH
            && let Some(Group { child, lanes, enter }) = stack.groups.pop()
        {
            let lanes = lanes & t_max.gt(enter).bits();
            if lanes == 0 {
                continue;
            }
            let (node, mask) = (&tree.nodes[unpack(child).0], Mask::from_bits(t_max.simd(), lanes));
            if lanes.count_ones() == 1 {
                stack.push(child, mask, enter);
                continue;
            }
            let (candidates, entries) = self.hull.enters(node);
            // Each way costs as many lanes as it computes, and visits as much again for their stack.
            if candidates.count_ones() * Mask::<S>::LANES as u32 > 2 * lanes.count_ones() * WIDTH as u32 {
                stack.push(child, mask, enter);
                continue;
            }
            let (mut found, mut entered, mut inner) = ([0; WIDTH], 0, 0);
            for place in set_bits(candidates) {
                let place = place % WIDTH;
                found[place] = enters(node, place, planes, t_max).bits() & lanes;
                entered |= u32::from(found[place] != 0) << place;
                inner |= u32::from(node.children[place] & LEAF == 0) << place;
            }
            let group = |place: usize| Group {
                child: node.children[place % WIDTH],
                lanes: found[place % WIDTH],
                enter: entries[place % WIDTH],
            };
            for Group { child, lanes, enter } in set_bits(entered & !inner).map(group) {
                if !leaves.takes_whole(unpack(child).0, lanes) {
                    stack.push(child, Mask::from_bits(t_max.simd(), lanes), enter);
                    at_leaves += lanes.count_ones();
                }
            }
            let (bottom, inner) = (stack.groups.len(), inner & entered);
            stack.groups.extend([Group::default(); WIDTH]);
            for place in set_bits(inner) {
                let behind = further(self.hull.simd, &entries, place % WIDTH) & inner;
                stack.groups[bottom + behind.count_ones() as usize] = group(place);
            }
            stack.groups.truncate(bottom + inner.count_ones() as usize);
        }
    }
}

/// A bit for each of `entries` that is further than the one at `place`. Their places part those that tie.
#[inline(always)]
fn further<S: Simd>(simd: S, entries: &[f32; WIDTH], place: usize) -> u32 {
    let (mut beyond, mut level) = (0, 0);
    for first in (0..WIDTH).step_by(Mask::<S>::LANES) {
        let others = Float::load(simd, &entries[first..]);
        beyond |= others.gt(entries[place]).bits() << first;
        level |= others.equals(entries[place]).bits() << first;
    }
    beyond | level & ((1 << place) - 1)
}

/// Which rays enter one box before `t_max`, rounded exactly as a visit would round it.
#[inline(always)]
fn enters<S: Simd>(node: &Node, place: usize, PlaneTest { slope, offset }: &PlaneTest<S>, t_max: Float<S>) -> Mask<S> {
    let (mut enter, mut leave) = (Float::splat(t_max.simd(), 0.0), t_max);
    for axis in 0..3 {
        let (backward, [low, high]) = (slope[0].components()[axis].lt(0.0), &node.planes[axis]);
        let [near, far] = [backward.select(high[place], low[place]), backward.select(low[place], high[place])];
        enter = enter.max(near.mul_add(slope[0].components()[axis], offset[0].components()[axis]));
        leave = leave.min(far.mul_add(slope[1].components()[axis], offset[1].components()[axis]));
    }
    enter.le(leave)
}

/// A box that grows as it moves, and holds every ray at every distance.
struct Hull<S: Simd> {
    simd: Narrow<S>,
    /// By axis: its high side, which must have passed a box's low plane, and its low side.
    origin: [[f32; 2]; 3],
    inv_direction: [[f32; 2]; 3],
    t_max: f32,
}

impl<S: Simd> Hull<S> {
    #[inline(always)]
    fn new(ray: &Ray<S>, t_max: Float<S>, lanes: Mask<S>) -> Self {
        let extremes = {
            #[inline(always)]
            |values: Float<S>| [-lanes.select(-values, f32::MAX).least(), lanes.select(values, f32::MAX).least()]
        };
        let [mut origin, mut inv_direction] = [[[0.0; 2]; 3]; 2];
        for axis in 0..3 {
            origin[axis] = extremes(ray.origin.components()[axis]);
            let [most, least] = extremes(ray.direction.components()[axis] + Ray::<S>::LEAN);
            inv_direction[axis] = [1.0 / most, 1.0 / least];
        }
        Self { simd: t_max.simd().narrow(), origin, inv_direction, t_max: extremes(t_max)[0] }
    }

    /// A bit for each child of `node` that some ray may enter, and the least distance at which one does.
    #[inline(always)]
    fn enters(&self, node: &Node) -> (u32, [f32; WIDTH]) {
        let (mut entered, mut entries) = (0, [0.0; WIDTH]);
        for first in (0..WIDTH).step_by(Mask::<Narrow<S>>::LANES) {
            let (mut enter, mut leave) = (Float::splat(self.simd, 0.0), Float::splat(self.simd, self.t_max));
            for axis in 0..3 {
                for side in 0..2 {
                    let inv_direction = self.inv_direction[axis][side];
                    let offset = Float::load(self.simd, &node.planes[axis][side][first..]) - self.origin[axis][side];
                    let arrives = Mask::splat(self.simd, (inv_direction > 0.0) == (side == 0));
                    enter = enter.replace(arrives, enter.max(offset * inv_direction));
                    leave = leave.replace(!arrives, leave.min(offset * (inv_direction * EXIT_SLACK)));
                }
            }
            entered |= enter.le(leave).bits() << first;
            enter.store(&mut entries[first..]);
        }
        (entered, entries)
    }
}

#[cfg(test)]
mod tests {
    use glam::{DAffine3, DVec2, Vec3};

    use crate::math::{Bits, Float, InstructionSet, Mask, Simd, Vector, dispatch};
    use crate::transport::geometry::{FAR, Geometry, Instance, Ray, Solid};
    use crate::transport::sampling::pcg4d;
    use crate::transport::sea::{SeaSurface, Waves};

    /// Checks a pack that is `spread` wide and the pack that leaves its hits, and counts what each of them meets.
    fn compare<S: Simd>(simd: S, sea: &Geometry, key: u32, spread: f32) -> [u32; 2] {
        let (zero, t_max) = (Bits::splat(simd, 0), Float::splat(simd, FAR));
        let random = |lanes: Bits<S>, usage: u32| {
            let [x, y, z, _] = pcg4d([lanes, zero + key, zero + usage, zero]);
            Vector::new(x, y, z) * 2.0 - 1.0
        };
        let near = |usage| random(zero, usage) + random(Bits::lane_numbers(simd) + 1, usage) * spread;
        let checked = |ray: &Ray<S>| {
            let hit = sea.intersect(ray, t_max);
            assert_eq!(sea.occluded(ray, t_max).bits(), hit.found.bits());
            for lane in 0..Mask::<S>::LANES {
                let alone = t_max.only(Bits::lane_numbers(simd).equals(lane as u32));
                let alone = sea.intersect(&Ray::new(ray.origin, ray.direction), alone);
                assert_eq!(alone.distance.lane(lane), hit.distance.lane(lane));
            }
            hit
        };
        let arriving = Ray::new(near(0) * Vec3::new(20.0, 3.0, 20.0), near(1).normalized());
        let (hit, direction) = (checked(&arriving), near(2).normalized());
        let off = (hit.normal * 1e-3).times_sign_of(hit.normal.dot(direction));
        let origin = arriving.origin.replace(hit.found, arriving.at(hit.distance) + off);
        let start_object = hit.object.replace(!hit.found | hit.distance.gt(100.0), Ray::<S>::NO_OBJECT);
        [hit.found, hit.found & checked(&Ray { start_object, ..Ray::new(origin, direction) }).found]
            .map(|met| met.bits().count_ones())
    }

    #[test]
    fn packs_and_leaving_rays_find_what_a_plain_ray_finds_alone() {
        for chop in [0.0, 1.0, 3.0] {
            let mesh = SeaSurface::new(Waves::new(8.0, chop, 0.0, DVec2::ZERO)).mesh;
            let sea = Geometry::new(vec![Instance::new(Solid::Mesh(mesh), DAffine3::IDENTITY, 0)]);
            for set in InstructionSet::available() {
                let counts = (0..600)
                    .map(|key| dispatch!(set, simd => compare(simd, &sea, key, [0.0, 0.02, 1.0][key as usize % 3])));
                let [first, second] = counts.fold([0; 2], |sums, met| [sums[0] + met[0], sums[1] + met[1]]);
                assert!(first > 500 && second > 20, "too few hits to tell: {first} and {second}");
            }
        }
    }
}
