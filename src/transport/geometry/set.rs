//! The instances that a ray may meet.

use super::bvh::{Bvh, Leaves, unpack};
use glam::Vec3;

use super::{FAR, Hit, Instance, Ray};
use crate::math::{Float, Mask, Portable, Simd, lane, lanes, outlined};

/// Up to this many instances, testing them all is faster than walking a tree.
const FEW: usize = 8;

#[derive(Default)]
pub struct Geometry {
    /// In the order in which they are tested: boxes and spheres, which are cheap, and then meshes,
    /// each from near the camera to far. What is found early shortens the rays for the rest.
    instances: Vec<Instance>,
    /// With the instance that each of its leaves stands for.
    tree: Option<(Bvh, Vec<[u32; 1]>)>,
    /// Without a tree, how many boxes and spheres there are.
    analytic: usize,
}

impl Geometry {
    pub fn new(mut instances: Vec<Instance>) -> Self {
        let is_mesh = |instance: &Instance| matches!(instance.solid(), super::Solid::Mesh(_));
        instances.sort_by_cached_key(|instance| (is_mesh(instance), instance.distance.to_bits()));
        let tree =
            (instances.len() > FEW).then(|| Bvh::build(instances.iter().map(|instance| instance.bounds).collect()));
        let analytic = if tree.is_some() { 0 } else { instances.partition_point(|instance| !is_mesh(instance)) };
        Self { instances, tree, analytic }
    }

    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The nearest surface within `reach`. Lanes whose reach is zero find nothing.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, ray: &Ray<S>, reach: Float<S>) -> Hit<S> {
        let mut hit = self.search::<S, false>(ray, reach);
        hit.finish(ray);
        hit
    }

    /// What one ray meets, in every lane.
    pub fn first_hit(&self, origin: Vec3, direction: Vec3) -> Option<Hit<Portable>> {
        let ray = Ray::new(lanes(origin), lanes(direction));
        Some(self.nearest(&ray, lane(FAR.into()))).filter(|hit| hit.found.any())
    }

    /// Whether any surface lies within `reach`.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, ray: &Ray<S>, reach: Float<S>) -> Mask<S> {
        self.search::<S, true>(ray, reach).found
    }

    #[inline(always)]
    fn search<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, reach: Float<S>) -> Hit<S> {
        let (mut hit, (analytic, meshes)) = (Hit::within(reach), self.instances.split_at(self.analytic));
        let slowness = ray.slowness();
        for instance in analytic {
            // Neighbouring rays mostly miss the same things, and bounds are cheaper than a shape.
            if instance.bounds.is_met(ray.origin, slowness, hit.distance).any() {
                instance.intersect_analytic::<S, ANY>(ray, &mut hit);
            }
        }
        if meshes.is_empty() {
            return hit;
        }
        // Copies keep the originals in registers where this is not reached.
        let (ray, reach) = (*ray, if ANY { reach.only(!hit.found) } else { hit.distance });
        let nearer = outlined!(reach.simd(), {
            let mut nearer = Hit::within(reach);
            let (ray, hit) = (&ray, &mut nearer);
            let mut search =
                Search::<S, ANY> { instances: meshes, leaves: &[], ray, hit, waiting: [(0, 0); SLOTS], used: 0 };
            match &self.tree {
                Some((tree, leaves)) => {
                    search.leaves = leaves;
                    tree.traverse(ray, &mut search);
                }
                None => (0..meshes.len()).for_each(|instance| search.postpone(instance, u32::MAX)),
            }
            search.test_waiting();
            nearer
        });
        hit.take_nearer(&nearer);
        hit
    }
}

const SLOTS: usize = 128;

/// An instance tests a whole pack at once, so the rays that visit it are first brought together.
struct Search<'a, S: Simd, const ANY: bool> {
    instances: &'a [Instance],
    leaves: &'a [[u32; 1]],
    ray: &'a Ray<S>,
    hit: &'a mut Hit<S>,
    /// An instance and its lanes, in the slot of its number.
    waiting: [(u32, u32); SLOTS],
    used: u128,
}

impl<S: Simd, const ANY: bool> Search<'_, S, ANY> {
    #[inline(always)]
    fn postpone(&mut self, instance: usize, lanes: u32) {
        let slot = instance % SLOTS;
        if (self.waiting[slot].1 != 0) & (self.waiting[slot].0 != instance as u32) {
            self.test_waiting();
        }
        self.waiting[slot] = (instance as u32, self.waiting[slot].1 | lanes);
        self.used |= 1 << slot;
    }

    #[inline(always)]
    fn test_waiting(&mut self) {
        let simd = self.hit.distance.simd();
        outlined!(simd, {
            while self.used != 0 {
                let (instance, lanes) = std::mem::take(&mut self.waiting[self.used.trailing_zeros() as usize % SLOTS]);
                self.used &= self.used - 1;
                self.instances[instance as usize].intersect::<S, ANY>(self.ray, Mask::from_bits(simd, lanes), self.hit);
            }
        })
    }
}

impl<S: Simd, const ANY: bool> Leaves<S> for Search<'_, S, ANY> {
    const LEVEL: usize = 0;
    const SHORTENS: bool = !ANY;
    type Prepared = ();

    #[inline(always)]
    fn reach(&self) -> Float<S> {
        if ANY { self.hit.distance.only(!self.hit.found) } else { self.hit.distance }
    }

    #[inline(always)]
    fn prepare(_: &Ray<S>) {}

    #[inline(always)]
    fn test(&mut self, _: &(), visits: &[u32]) {
        for &visit in visits {
            let (leaf, lane) = unpack(visit);
            self.takes_whole(leaf, 1 << lane);
        }
    }

    #[inline(always)]
    fn takes_whole(&mut self, leaf: usize, lanes: u32) -> bool {
        self.postpone(self.leaves[leaf][0] as usize, lanes);
        true
    }
}
