//! Triangle meshes under their own hierarchy, which all instances share.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::bvh::{Bvh, WIDTH};
use super::triangles::{TriangleHit, TriangleLeaf, TriangleSearch};
use super::{Bounds, MeshData, Ray};
use crate::math::{Float, MAX_LANES, Mask, Simd, Vector, outlined, set_bits};

pub struct Mesh {
    data: MeshData,
    tree: Bvh,
    leaves: Vec<TriangleLeaf>,
}

/// The surface at a hit, in the mesh's own space. The normals have any length.
pub struct MeshSurface<S: Simd> {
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
        Self { data, tree, leaves }
    }

    /// The same triangles over other vertices. The tree keeps its shape, so they should lie near the old ones.
    pub fn deformed(&self, positions: Vec<Vec3>, coordinates: Vec<Vec2>) -> Self {
        let data = MeshData { positions, coordinates, normals: Vec::new(), triangles: self.data.triangles.clone() };
        let leaves: Vec<_> =
            self.leaves.par_iter().with_min_len(512).map(|leaf| TriangleLeaf::new(&data, leaf.triangles)).collect();
        Self { tree: self.tree.refitted(|leaf| leaves[leaf].bounds()), data, leaves }
    }

    pub fn data(&self) -> &MeshData {
        &self.data
    }

    pub fn bounds(&self) -> Bounds {
        self.tree.bounds
    }

    pub fn is_smooth(&self) -> bool {
        !self.data.normals.is_empty()
    }

    /// Which rays meet a triangle within `reach`, and, unless `ANY`, the nearest one.
    #[inline(always)]
    pub fn intersect<S: Simd, const ANY: bool>(&self, ray: &Ray<S>, reach: Float<S>) -> Option<(Mask<S>, TriangleHit)> {
        let reach = reach.only(self.tree.bounds.is_met(ray.origin, ray.slowness(), reach));
        if !reach.gt(0.0).any() {
            return None;
        }
        outlined!(reach.simd(), {
            let mut search = TriangleSearch::<S, ANY>::new(&self.leaves, ray, reach);
            self.tree.traverse(ray, &mut search);
            (search.found != 0).then_some((Mask::from_bits(reach.simd(), search.found), search.hit))
        })
    }

    #[inline(always)]
    pub fn surface<S: Simd>(&self, hit: &TriangleHit, lanes: Mask<S>) -> MeshSurface<S> {
        let mut rows = [[0.0; MAX_LANES]; 9];
        for lane in set_bits(lanes.bits()) {
            let values = self.surface_at(hit.place[lane] as usize, hit.weights[0][lane], hit.weights[1][lane]);
            for (row, value) in rows.iter_mut().zip(values) {
                row[lane] = value;
            }
        }
        let mut all = [Float::splat(lanes.simd(), 0.0); 9];
        for (value, row) in all.iter_mut().zip(&rows) {
            *value = Float::load(lanes.simd(), row);
        }
        let normal = Vector::new(all[0], all[1], all[2]);
        MeshSurface {
            // The product of two short edges may be too small to square.
            normal: normal * (1.0 / normal.abs().largest()),
            shading_normal: Vector::new(all[3], all[4], all[5]),
            coordinates: [all[6], all[7]],
            extent: all[8],
        }
    }

    #[inline(always)]
    fn surface_at(&self, place: usize, v: f32, w: f32) -> [f32; 9] {
        let (leaf, place) = (&self.leaves[place / WIDTH], place % WIDTH);
        let [x, y, z] = &leaf.corners;
        let corner = |corner: usize| Vec3::new(x[corner][place], y[corner][place], z[corner][place]);
        let (a, b, c) = (corner(0), corner(1), corner(2));
        let normal = (b - a).cross(c - a);
        let (mut shading, mut at) = (Vec3::ZERO, Vec2::ZERO);
        if self.is_smooth() || !self.data.coordinates.is_empty() {
            let corners = self.data.triangles[leaf.triangles[place] as usize];
            for (corner, weight) in corners.into_iter().zip([1.0 - v - w, v, w]) {
                shading += self.data.normals.get(corner as usize).map_or(Vec3::ZERO, |normal| normal * weight);
                at += self.data.coordinates.get(corner as usize).map_or(Vec2::ZERO, |at| at * weight);
            }
        }
        [
            normal.x,
            normal.y,
            normal.z,
            shading.x,
            shading.y,
            shading.z,
            at.x,
            at.y,
            (b - a).abs().max((c - a).abs()).max_element(),
        ]
    }
}
