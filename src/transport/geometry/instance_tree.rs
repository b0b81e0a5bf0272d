//! A hierarchy over instances. Rays that reach a box or a sphere are tested a register at a time, each
//! against its own. A mesh tests a whole pack at once, so the rays that reach it are first brought together.

use super::analytic::Analytic;
use super::bvh::{Bvh, CHILD_SHIFT, LEAF, Leaves, unpack};
use super::{Hit, Instance, Ray, Solid};
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Rows, Simd, Vector, outlined, set_bits};

/// Up to this many meshes, testing them all is faster than walking a tree.
const FEW_MESHES: usize = 8;

pub struct InstanceTree {
    /// From near the camera to far, since what is found early shortens the rays for the rest.
    meshes: Vec<Instance>,
    analytic: Rows<16>,
    /// Its leaves are numbered by the rows of `analytic`, and then by the meshes. Nothing for a few meshes alone.
    tree: Option<Bvh>,
}

impl InstanceTree {
    pub fn new(instances: Vec<Instance>) -> Self {
        let (mut meshes, analytic): (Vec<_>, Vec<_>) =
            (0..instances.len()).partition(|&at| matches!(instances[at].solid(), Solid::Mesh(_)));
        for instance in &instances {
            if let Solid::Mesh(mesh) = instance.solid() {
                mesh.prepare();
            }
        }
        meshes.sort_by_cached_key(|&at| instances[at].distance.to_bits());
        let tree = (!analytic.is_empty() || meshes.len() > FEW_MESHES).then(|| {
            let mut leaves = vec![0; instances.len()];
            analytic.iter().chain(&meshes).zip(0..).for_each(|(&at, leaf)| leaves[at] = leaf);
            let (objects, bounds) = instances.iter().map(|instance| (instance.object, instance.bounds)).unzip();
            Bvh::over_lasting_items(objects, bounds).renumbered(|at| leaves[at])
        });
        let analytic = analytic.into_iter().map(|at| instances[at].row()).collect();
        Self { analytic, meshes: meshes.into_iter().map(|at| instances[at].clone()).collect(), tree }
    }

    #[inline(always)]
    pub fn search<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, t_max: Float<S>) -> Hit<S> {
        let (mut hit, simd) = (Hit::within(t_max), t_max.simd());
        let mut search = Search::<S, ANY> {
            of: self,
            ray,
            on_mesh: &mut hit,
            waiting: [(0, 0); SLOTS],
            used: 0,
            distances: t_max.array(),
            rows: [0; MAX_LANES],
            on_analytic: 0,
        };
        match &self.tree {
            Some(tree) => tree.traverse(ray, &mut search),
            None => (0..self.meshes.len()).for_each(|mesh| search.postpone(mesh, u32::MAX)),
        }
        search.test_waiting();
        let (distance, rows) = (Float::load(simd, &search.distances), Bits::load(simd, &search.rows));
        // A tie goes to the mesh, whichever was tested first.
        let nearer = Mask::from_bits(simd, search.on_analytic) & !(hit.found & hit.distance.le(distance));
        hit.found |= nearer;
        if !ANY {
            hit.distance = hit.distance.replace(nearer, distance);
            if nearer.any() {
                let shape = Analytic::gather(&self.analytic, rows);
                hit.object = hit.object.replace(nearer, shape.object.to_integer());
                hit.from_inside = hit.from_inside.replace(nearer, shape.span(ray).starts_inside());
                hit.normal = hit.normal.replace(nearer, shape.normal(ray, distance));
                hit.magnitude = hit.magnitude.replace(nearer, shape.magnitude);
                hit.smooth &= !nearer;
            }
        }
        hit
    }
}

const SLOTS: usize = 128;

struct Search<'a, S: Simd, const ANY: bool> {
    of: &'a InstanceTree,
    ray: &'a Ray<S>,
    on_mesh: &'a mut Hit<S>,
    /// A mesh and its lanes, in the slot of its number.
    waiting: [(u32, u32); SLOTS],
    used: u128,
    /// By lane, the nearest box or sphere so far, and a bit for each lane that has one.
    distances: [f32; MAX_LANES],
    rows: [u32; MAX_LANES],
    on_analytic: u32,
}

impl<S: Simd, const ANY: bool> Search<'_, S, ANY> {
    #[inline(always)]
    fn postpone(&mut self, mesh: usize, lanes: u32) {
        let slot = mesh % SLOTS;
        if (self.waiting[slot].1 != 0) & (self.waiting[slot].0 != mesh as u32) {
            self.test_waiting();
        }
        self.waiting[slot] = (mesh as u32, self.waiting[slot].1 | lanes);
        self.used |= 1 << slot;
    }

    #[inline(always)]
    fn test_waiting(&mut self) {
        if self.used == 0 {
            return;
        }
        let simd = self.on_mesh.distance.simd();
        outlined!(simd, {
            while self.used != 0 {
                let (mesh, lanes) = std::mem::take(&mut self.waiting[self.used.trailing_zeros() as usize % SLOTS]);
                self.used &= self.used - 1;
                let t_max = Leaves::t_max(self).only(Mask::from_bits(simd, lanes));
                self.of.meshes[mesh as usize].intersect_mesh::<S, ANY>(self.ray, t_max, self.on_mesh);
            }
        })
    }
}

impl<S: Simd, const ANY: bool> Leaves<S> for Search<'_, S, ANY> {
    const LEVEL: usize = 0;
    const SHORTENS: bool = !ANY;
    /// The bits of the origins and the directions, by axis and lane.
    type Prepared = [[u32; MAX_LANES]; 6];

    #[inline(always)]
    fn t_max(&self) -> Float<S> {
        let (hit, simd) = (&self.on_mesh, self.ray.origin.simd());
        match ANY {
            true => hit.distance.only(!hit.found & !Mask::from_bits(simd, self.on_analytic)),
            false => hit.distance.min(Float::load(simd, &self.distances)),
        }
    }

    #[inline(always)]
    fn prepare(Ray { origin, direction, .. }: &Ray<S>) -> Self::Prepared {
        let mut rays = [[0; MAX_LANES]; 6];
        for (words, values) in
            rays.iter_mut().zip([origin.x, origin.y, origin.z, direction.x, direction.y, direction.z])
        {
            values.to_bits().store(words);
        }
        rays
    }

    #[inline(always)]
    fn test(&mut self, rays: &Self::Prepared, visits: &[u32], count: usize) {
        let (simd, first_mesh) = (self.ray.origin.simd().narrow(), self.of.analytic.len() as u32);
        for first in (0..count).step_by(Mask::<Narrow<S>>::LANES) {
            let (visit, wanted) = (Bits::load(simd, &visits[first..]), Mask::first(simd, count - first));
            let (leaf, lane) = ((visit & !LEAF) >> CHILD_SHIFT, visit & (MAX_LANES as u32 - 1));
            for place in set_bits((wanted & leaf.ge(first_mesh)).bits()) {
                let (leaf, lane) = unpack(visits[first + place]);
                self.postpone(leaf - first_mesh as usize, 1 << lane);
            }
            let wanted = wanted & leaf.lt(first_mesh);
            if !wanted.any() {
                continue;
            }
            let axis = {
                #[inline(always)]
                |axis: usize| lane.pick_from(&rays[axis], Mask::<S>::LANES).as_float()
            };
            let ray = Ray::new(Vector::new(axis(0), axis(1), axis(2)), Vector::new(axis(3), axis(4), axis(5)));
            let span = Analytic::gather(&self.of.analytic, leaf).span(&ray);
            let (distance, met) = span.first_surface(Float::splat(simd, f32::INFINITY));
            for place in set_bits((met & wanted).bits()) {
                let ((row, lane), distance) = (unpack(visits[first + place]), distance.lane(place));
                // A tie goes to the earlier row, whichever was tested first.
                let nearer = (distance, row as u32) < (self.distances[lane], self.rows[lane]);
                self.on_analytic |= u32::from(nearer) << lane;
                if nearer && !ANY {
                    (self.distances[lane], self.rows[lane]) = (distance, row as u32);
                }
            }
        }
    }

    #[inline(always)]
    fn takes_whole(&mut self, leaf: usize, lanes: u32) -> bool {
        let mesh = leaf.checked_sub(self.of.analytic.len());
        mesh.inspect(|&mesh| self.postpone(mesh, lanes)).is_some()
    }
}
