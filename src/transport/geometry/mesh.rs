//! Triangle meshes under their own hierarchy, which all instances share.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::bvh::{Bvh, WIDTH};
use super::mesh_data::Measures;
use super::triangles::{TriangleBlock, TriangleHit, TriangleSearch};
use super::{Bounds, MeshData, Ray};
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Simd, Vector, dispatch, set_bits};
use crate::transport::textures::Textures;

pub struct Mesh {
    data: MeshData,
    tree: Bvh,
    blocks: Vec<TriangleBlock>,
    leaf_size: usize,
    /// The greatest squared slope of a terrain with no overhang; else infinite.
    steepest: f32,
    /// It has a large triangle that lies across an axis, such as a ground plane.
    has_plane: bool,
    measures: OnceLock<Measures>,
    textures: Option<Arc<Textures>>,
}

/// The surface at a hit, in the mesh's own space. The normals have any length.
pub struct MeshSurface<S: Simd> {
    pub distance: Float<S>,
    pub normal: Vector<S>,
    pub shading_normal: Vector<S>,
    /// As [`MeshData::bulge`] gives it.
    pub bulge: [Float<S>; 2],
    pub uv: [Float<S>; 2],
    pub triangle: Bits<S>,
    /// The size of the numbers whose rounding can move the hit off the triangle.
    pub extent: Float<S>,
}

/// The triangles of a leaf fill one register. Where that holds eight or fewer, two leaves share a block.
fn leaf_size() -> usize {
    fn register<S: Simd>(_: S) -> usize {
        Mask::<Narrow<S>>::LANES
    }
    dispatch!(simd => register(simd)).max(WIDTH / 2)
}

impl Mesh {
    /// `data` must have a triangle.
    pub fn new(data: MeshData) -> Self {
        let bounds: Vec<Bounds> = data
            .triangles
            .par_iter()
            .map(|&triangle| Bounds::around(data.corners(triangle).map(Vec3A::from)))
            .collect();
        let (tree, order) = match leaf_size() {
            WIDTH => Self::sorted::<WIDTH>(bounds),
            _ => Self::sorted::<{ WIDTH / 2 }>(bounds),
        };
        let block =
            |triangles: &[u32]| TriangleBlock::new(&data, std::array::from_fn(|at| triangles[at % triangles.len()]));
        let blocks = order.par_chunks(WIDTH).map(block).collect();
        Self::of(data, tree, blocks)
    }

    fn sorted<const N: usize>(bounds: Vec<Bounds>) -> (Bvh, Vec<u32>) {
        let (tree, leaves) = Bvh::build::<N>(bounds);
        (tree, leaves.into_flattened())
    }

    fn of(data: MeshData, tree: Bvh, blocks: Vec<TriangleBlock>) -> Self {
        let slopes = blocks.iter().map(TriangleBlock::steepest);
        let steepest = if data.is_terrain { slopes.fold(0.0, f32::max) } else { f32::INFINITY };
        let is_plane = |&triangle: &[u32; 3]| {
            let size = Bounds::around(data.corners(triangle).map(Vec3A::from)).size();
            size.min_element() == 0.0 && size.max_element() > 0.1 * tree.bounds.size().max_element()
        };
        let has_plane = !data.is_terrain && data.triangles.iter().any(is_plane);
        Self {
            data,
            tree,
            blocks,
            leaf_size: leaf_size(),
            steepest,
            has_plane,
            measures: OnceLock::new(),
            textures: None,
        }
    }

    /// It must have no uv of its own, so that a hit gives the weights which the textures are read by.
    pub fn textured(self, textures: Textures) -> Self {
        Self { textures: Some(Arc::new(Textures { triangles: self.data.triangles.clone(), ..textures })), ..self }
    }

    #[inline(always)]
    pub fn textures(&self) -> Option<&Arc<Textures>> {
        self.textures.as_ref()
    }

    /// The same triangles over other vertices. The tree keeps its shape, so they should lie near the old ones.
    pub fn deformed(&self, positions: Vec<Vec3>, uv: Vec<Vec2>) -> Self {
        let data = MeshData { positions, uv, normals: Vec::new(), triangles: self.data.triangles.clone(), ..self.data };
        let blocks: Vec<_> =
            self.blocks.par_iter().with_min_len(512).map(|block| TriangleBlock::new(&data, block.triangles)).collect();
        let size = self.leaf_size;
        let tree = self.tree.refitted(|leaf| blocks[leaf * size / WIDTH].bounds(leaf * size % WIDTH, size));
        Self::of(data, tree, blocks)
    }

    pub fn data(&self) -> &MeshData {
        &self.data
    }

    pub(super) fn measures(&self) -> &Measures {
        self.measures.get_or_init(|| self.data.measures())
    }

    /// Of its area, the share that is shaded flat.
    pub fn flat_share(&self) -> f64 {
        self.measures().flat_area / self.measures().area()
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

    /// Which rays meet a triangle within `t_max`. Unless `ANY`, `nearest` is told of the nearest ones.
    #[inline(always)]
    pub fn intersect<S: Simd, const ANY: bool>(
        &self,
        ray: &Ray<S>,
        t_max: Float<S>,
        nearest: impl FnOnce(&MeshSurface<S>, Mask<S>),
    ) -> Mask<S> {
        let t_max = t_max.only(self.tree.bounds.is_met(ray.origin, ray.inv_direction(), t_max));
        if !t_max.gt(0.0).any() {
            return t_max.gt(0.0);
        }
        let holes = self.textures.as_deref().filter(|textures| textures.opacity.is_some());
        let mut search = TriangleSearch::<S, ANY>::new(&self.blocks, self.leaf_size, self.has_plane, holes, t_max);
        self.tree.traverse(ray, &mut search);
        let found = Mask::from_bits(t_max.simd(), search.found);
        if !ANY && search.found != 0 {
            nearest(&self.surface(&search.hit, found), found);
        }
        found
    }

    #[inline(always)]
    fn surface<S: Simd>(&self, hit: &TriangleHit, lanes: Mask<S>) -> MeshSurface<S> {
        let (simd, mut corners, mut rows) = (lanes.simd(), [[0.0; MAX_LANES]; 9], [[0.0; MAX_LANES]; 7]);
        let mut triangles = [0; MAX_LANES];
        for lane in set_bits(lanes.bits()) {
            let (lane, place) = (lane % MAX_LANES, hit.place[lane % MAX_LANES] as usize);
            let (block, place) = (&self.blocks[place / WIDTH], place % WIDTH);
            for (row, values) in corners.iter_mut().zip(block.corners.as_flattened()) {
                row[lane] = values[place];
            }
            triangles[lane] = block.triangles[place];
            let (v, w) = (hit.weights[0][lane], hit.weights[1][lane]);
            let (shading, at) = self.data.interpolated(triangles[lane], v, w);
            if self.is_smooth() {
                let corner = |k: usize| Vec3::new(corners[k][lane], corners[3 + k][lane], corners[6 + k][lane]);
                [rows[5][lane], rows[6][lane]] =
                    self.data.bulge(triangles[lane], [corner(0), corner(1), corner(2)], v, w);
            }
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
        let mut extent = first.abs().largest().max(second.abs().largest());
        if self.has_plane {
            let (spread, corner) = (first.abs() + second.abs(), vector(&corners, 3).abs());
            for (spread, height) in spread.components().into_iter().zip(corner.components()) {
                extent = extent.replace(spread.equals(0.0), extent.min(height));
            }
        }
        MeshSurface {
            distance: Float::load(simd, &hit.distance),
            // The product of two short edges may be too small to square.
            normal: normal * (1.0 / normal.abs().largest()),
            shading_normal: vector(&rows, 1),
            bulge: [Float::load(simd, &rows[5]), Float::load(simd, &rows[6])],
            uv: [Float::load(simd, &rows[3]), Float::load(simd, &rows[4])],
            triangle: Bits::load(simd, &triangles),
            extent,
        }
    }
}
