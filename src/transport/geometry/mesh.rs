//! Triangle meshes under their own hierarchy, which all instances share.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::bvh::{Bvh, WIDTH};
use super::triangles::{TriangleHit, TriangleLeaf, TriangleSearch};
use super::{Bounds, MeshData, Ray};
use crate::math::{Float, MAX_LANES, Mask, Simd, Vector, set_bits};

pub struct Mesh {
    data: MeshData,
    tree: Bvh,
    leaves: Vec<TriangleLeaf>,
    /// The greatest squared slope of a terrain with no overhang; else infinite.
    steepest: f32,
}

/// The surface at a hit, in the mesh's own space. The normals have any length.
pub struct MeshSurface<S: Simd> {
    pub distance: Float<S>,
    pub normal: Vector<S>,
    pub shading_normal: Vector<S>,
    pub coordinates: [Float<S>; 2],
    /// The triangle's size.
    pub extent: Float<S>,
}

impl Mesh {
    /// `data` must have a triangle.
    pub fn new(data: MeshData) -> Self {
        let bounds: Vec<Bounds> = data
            .triangles
            .par_iter()
            .map(|&triangle| Bounds::around(data.corners(triangle).map(Vec3A::from)))
            .collect();
        let (tree, groups) = Bvh::build::<WIDTH>(bounds);
        let leaves = groups.into_par_iter().map(|triangles| TriangleLeaf::new(&data, triangles)).collect();
        Self::of(data, tree, leaves)
    }

    fn of(data: MeshData, tree: Bvh, leaves: Vec<TriangleLeaf>) -> Self {
        let slopes = leaves.iter().map(TriangleLeaf::steepest);
        let steepest = if data.is_terrain { slopes.fold(0.0, f32::max) } else { f32::INFINITY };
        Self { data, tree, leaves, steepest }
    }

    /// The same triangles over other vertices. The tree keeps its shape, so they should lie near the old ones.
    pub fn deformed(&self, positions: Vec<Vec3>, coordinates: Vec<Vec2>) -> Self {
        let data = MeshData {
            positions,
            coordinates,
            normals: Vec::new(),
            triangles: self.data.triangles.clone(),
            ..self.data
        };
        let leaves: Vec<_> =
            self.leaves.par_iter().with_min_len(512).map(|leaf| TriangleLeaf::new(&data, leaf.triangles)).collect();
        Self::of(data, self.tree.refitted(|leaf| leaves[leaf].bounds()), leaves)
    }

    pub fn data(&self) -> &MeshData {
        &self.data
    }

    pub fn bounds(&self) -> Bounds {
        self.tree.bounds
    }

    pub fn near(&self, point: Vec3A) -> Vec3A {
        self.tree.near(point)
    }

    pub fn is_smooth(&self) -> bool {
        !self.data.normals.is_empty()
    }

    /// Whether a ray that leaves it this way is steeper than any part of it, and so never meets it again.
    #[inline(always)]
    pub fn is_outrun_by<S: Simd>(&self, direction: Vector<S>) -> Mask<S> {
        direction.y.squared().gt((direction.x.squared() + direction.z.squared()) * self.steepest)
    }

    /// Which rays meet a triangle within `reach`. Unless `ANY`, `nearest` is told of the nearest ones.
    #[inline(always)]
    pub fn intersect<S: Simd, const ANY: bool>(
        &self,
        ray: &Ray<S>,
        reach: Float<S>,
        nearest: impl FnOnce(&MeshSurface<S>, Mask<S>),
    ) -> Mask<S> {
        let reach = reach.only(self.tree.bounds.is_met(ray.origin, ray.slowness(), reach));
        if !reach.gt(0.0).any() {
            return reach.gt(0.0);
        }
        let mut search = TriangleSearch::<S, ANY>::new(&self.leaves, reach);
        self.tree.traverse(ray, &mut search);
        let found = Mask::from_bits(reach.simd(), search.found);
        if !ANY && search.found != 0 {
            nearest(&self.surface(&search.hit, found), found);
        }
        found
    }

    #[inline(always)]
    fn surface<S: Simd>(&self, hit: &TriangleHit, lanes: Mask<S>) -> MeshSurface<S> {
        let (simd, mut corners, mut rows) = (lanes.simd(), [[0.0; MAX_LANES]; 9], [[0.0; MAX_LANES]; 5]);
        for lane in set_bits(lanes.bits()) {
            let (lane, place) = (lane % MAX_LANES, hit.place[lane % MAX_LANES] as usize);
            let (leaf, place) = (&self.leaves[place / WIDTH], place % WIDTH);
            for (row, values) in corners.iter_mut().zip(leaf.corners.as_flattened()) {
                row[lane] = values[place];
            }
            let (shading, at) =
                self.data.interpolated(leaf.triangles[place], hit.weights[0][lane], hit.weights[1][lane]);
            [rows[0][lane], rows[1][lane], rows[2][lane]] = shading.into();
            [rows[3][lane], rows[4][lane]] = at.into();
        }
        let vector = {
            #[inline(always)]
            |rows: &[[f32; MAX_LANES]], step: usize| {
                Vector::new(
                    Float::load(simd, &rows[0]),
                    Float::load(simd, &rows[step]),
                    Float::load(simd, &rows[2 * step]),
                )
            }
        };
        let (first, second) =
            (vector(&corners[1..], 3) - vector(&corners, 3), vector(&corners[2..], 3) - vector(&corners, 3));
        let normal = first.cross(second);
        MeshSurface {
            distance: Float::load(simd, &hit.distance),
            // The product of two short edges may be too small to square.
            normal: normal * (1.0 / normal.abs().largest()),
            shading_normal: vector(&rows, 1),
            coordinates: [Float::load(simd, &rows[3]), Float::load(simd, &rows[4])],
            extent: first.abs().largest().max(second.abs().largest()),
        }
    }
}
