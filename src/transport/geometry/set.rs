//! The instances that a ray may meet.

use super::bvh::{Bvh, Leaves};
use glam::Vec3;

use super::{FAR, Hit, Instance, Ray};
use crate::math::{Float, Mask, Portable, Simd, lane, lanes, outlined};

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
                tree.traverse::<S, ANY>(ray, &mut search);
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
    #[inline(always)]
    fn reach(&self) -> &Float<S> {
        &self.hit.distance
    }

    #[inline(always)]
    fn test(&mut self, leaf: usize, lanes: u32) {
        let lanes = Mask::from_bits(self.hit.distance.simd(), lanes);
        self.instances[leaf].intersect::<S, ANY>(self.ray, lanes, &mut self.hit);
    }
}
