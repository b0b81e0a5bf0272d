//! The instances that a ray may meet.

use super::bvh::{Bvh, Leaves, unpack};
use glam::Vec3;

use super::{FAR, Hit, Instance, Ray};
use crate::math::{Float, Mask, Portable, Simd, lane, lanes, outlined, set_bits};

/// Up to this many instances, testing them all is faster than walking a tree.
const FEW: usize = 8;

#[derive(Default)]
pub struct Geometry {
    instances: Vec<Instance>,
    tree: Option<Bvh>,
}

impl Geometry {
    pub fn new(mut instances: Vec<Instance>) -> Self {
        if instances.len() <= FEW {
            // Boxes and spheres go first: they are cheap, and shorten the rays that meshes see.
            instances.sort_by_key(|instance| matches!(instance.solid(), super::Solid::Mesh(_)));
            return Self { instances, tree: None };
        }
        let (tree, leaves) = Bvh::build::<1>(instances.iter().map(|instance| instance.bounds).collect());
        Self { instances: leaves.iter().map(|&[index]| instances[index as usize].clone()).collect(), tree: Some(tree) }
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
        let ray = Ray { origin: lanes(origin), direction: lanes(direction) };
        Some(self.nearest(&ray, lane(FAR.into()))).filter(|hit| hit.found.any())
    }

    /// Whether any surface lies within `reach`.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, ray: &Ray<S>, reach: Float<S>) -> Mask<S> {
        self.search::<S, true>(ray, reach).found
    }

    #[inline(always)]
    fn search<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, reach: Float<S>) -> Hit<S> {
        if let Some(tree) = &self.tree {
            return outlined!(reach.simd(), {
                let mut search = Search::<S, ANY> { instances: &self.instances, ray, hit: Hit::within(reach) };
                tree.traverse(ray, &mut search);
                search.hit
            });
        }
        let mut hit = Hit::within(reach);
        for instance in &self.instances {
            instance.intersect::<S, ANY>(ray, Mask::splat(reach.simd(), true), &mut hit);
        }
        hit
    }
}

struct Search<'a, S: Simd, const ANY: bool> {
    instances: &'a [Instance],
    ray: &'a Ray<S>,
    hit: Hit<S>,
}

impl<S: Simd, const ANY: bool> Leaves<S> for Search<'_, S, ANY> {
    const LEVEL: usize = 0;

    #[inline(always)]
    fn reach(&self) -> Float<S> {
        self.hit.distance
    }

    /// An instance tests a whole pack at once, so visits to the same one are first brought together.
    #[inline(always)]
    fn test(&mut self, mut visits: &[u32]) {
        const SLOTS: usize = 32;
        while !visits.is_empty() {
            let (mut instances, mut lanes, mut used) = ([0u32; SLOTS], [0u16; SLOTS], 0u32);
            while let [visit, rest @ ..] = visits {
                let (leaf, lane) = unpack(*visit);
                let slot = leaf % SLOTS;
                if (lanes[slot] != 0) & (instances[slot] != leaf as u32) {
                    break;
                }
                (instances[slot], lanes[slot], used, visits) = (leaf as u32, lanes[slot] | 1 << lane, used | 1 << slot, rest);
            }
            for slot in set_bits(used) {
                let lanes = Mask::from_bits(self.hit.distance.simd(), lanes[slot].into());
                self.instances[instances[slot] as usize].intersect::<S, ANY>(self.ray, lanes, &mut self.hit);
            }
        }
    }
}
