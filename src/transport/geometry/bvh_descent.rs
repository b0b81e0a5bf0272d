//! The top of a traversal, where a pack's rays still keep together.
//!
//! One test of the hull round all the rays rules out most of a node's children, and each of the
//! rest is tested against the whole pack. Where the rays part, they go on as visits of their own.

use super::Ray;
use super::bounds::EXIT_SLACK;
use super::bvh::{Bvh, LEAF, Leaves, Node, Stack, WIDTH, unpack};
use crate::math::{Float, Mask, Narrow, Simd, Vector, set_bits};

impl Bvh {
    /// Leaves on `stack` the visits with which the search goes on.
    #[inline(always)]
    pub(super) fn descend<S: Simd, L: Leaves<S>>(&self, ray: &Ray<S>, leaves: &mut L, stack: &mut Stack) {
        let t_max = leaves.t_max();
        let (searching, zero, t_max) = (t_max.gt(0.0), Float::splat(t_max.simd(), 0.0), t_max * EXIT_SLACK);
        // Fewer rays than this are quicker one by one.
        let fewest = (Mask::<S>::LANES as u32 / 4).max(2);
        if searching.bits().count_ones() < fewest {
            return stack.push(0, searching, zero);
        }
        let (hull, inv_direction) = (Hull::new(ray, t_max, searching), ray.inv_direction());
        stack.together.push((0, searching.bits()));
        while let Some((child, lanes)) = stack.together.pop() {
            let (node, mask) = (&self.nodes[unpack(child).0], Mask::from_bits(t_max.simd(), lanes));
            let candidates = hull.enters(node);
            // Each way costs as many lanes as it computes, and visits half as much again for their stack.
            if 2 * candidates.count_ones() * Mask::<S>::LANES as u32 > 3 * lanes.count_ones() * WIDTH as u32 {
                stack.push(child, mask, zero);
                continue;
            }
            let (mut found, mut entered) = ([0; WIDTH], 0);
            for place in set_bits(candidates) {
                let (enter, leave) = span(node, place % WIDTH, ray.origin, inv_direction);
                found[place % WIDTH] = enter.max(0.0).le(leave.min(t_max)).bits() & lanes;
                entered |= u32::from(found[place % WIDTH] != 0) << place;
            }
            for place in set_bits(entered) {
                let (child, lanes) = (node.children[place % WIDTH], found[place % WIDTH]);
                if child & LEAF == 0 && lanes.count_ones() >= fewest {
                    stack.together.push((child, lanes));
                } else if child & LEAF == 0 || !leaves.takes_whole(unpack(child).0, lanes) {
                    let enter = if L::SHORTENS { span(node, place % WIDTH, ray.origin, inv_direction).0 } else { zero };
                    stack.push(child, Mask::from_bits(t_max.simd(), lanes), enter);
                }
            }
        }
    }
}

/// Where each ray's line enters and leaves one box, rounded exactly as a visit would round it.
#[inline(always)]
fn span<S: Simd>(node: &Node, place: usize, origin: Vector<S>, inv_direction: Vector<S>) -> (Float<S>, Float<S>) {
    let (origin, inv_direction) = (origin.components(), inv_direction.components());
    let (mut enter, mut leave) = (origin, origin);
    for axis in 0..3 {
        let (backward, [low, high]) = (inv_direction[axis].lt(0.0), &node.planes[axis]);
        enter[axis] = (backward.select(high[place], low[place]) - origin[axis]) * inv_direction[axis];
        leave[axis] = (backward.select(low[place], high[place]) - origin[axis]) * (inv_direction[axis] * EXIT_SLACK);
    }
    (enter[0].max(enter[1]).max(enter[2]), leave[0].min(leave[1]).min(leave[2]))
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

    /// A bit for each child of `node` that some ray may enter.
    #[inline(always)]
    fn enters(&self, node: &Node) -> u32 {
        let mut entered = 0;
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
        }
        entered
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
