//! Triangle meshes under their own hierarchy, which all instances share.

use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3A};

use super::bvh::{Bvh, WIDTH};
use super::members::Members;
use super::mesh_data::Measures;
use super::triangle_leaves::{HOLES, PLANE, TriangleLeaves};
use super::triangles::{TriangleHit, TriangleSearch};
use super::{Bounds, MeshData, Ray, splitting};
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Simd, Vector, dispatch, set_bits};
use crate::transport::textures::Textures;

pub struct Mesh {
    data: MeshData,
    bounds: Bounds,
    /// The greatest squared slope of a terrain with no overhang; else infinite.
    steepest: f32,
    hierarchy: OnceLock<(Bvh, TriangleLeaves)>,
    measures: OnceLock<Measures>,
    textures: Option<Arc<Textures>>,
    members: Option<Members>,
}

/// The surface at a hit, in the mesh's own space. The normals have any length.
pub struct MeshSurface<S: Simd> {
    pub distance: Float<S>,
    pub normal: Vector<S>,
    pub shading_normal: Vector<S>,
    /// The mean height of the corners' tangent planes above the point, and below it (Hanika 2021).
    pub bulge: [Float<S>; 2],
    pub uv: [Float<S>; 2],
    /// Its place among the meshes that were joined, and the triangle's number in that one.
    pub member: Bits<S>,
    pub triangle: Bits<S>,
    /// The size of the numbers whose rounding can move the hit off the triangle.
    pub extent: Float<S>,
}

/// The triangles of a leaf fill one register, or two that hold four.
fn leaf_size() -> usize {
    fn register<S: Simd>(_: S) -> usize {
        Mask::<Narrow<S>>::LANES
    }
    dispatch!(simd => register(simd)).max(WIDTH / 2)
}

impl Mesh {
    /// `data` must have a triangle if rays are to meet it. Its hierarchy is built when it is first wanted.
    pub fn new(data: MeshData) -> Self {
        let bounds =
            Bounds::around(data.triangles.iter().flat_map(|&triangle| data.corners(triangle)).map(Vec3A::from));
        let slopes = data.triangles.iter().map(|&triangle| {
            let [a, b, c] = data.corners(triangle);
            let normal = (b - a).cross(c - a);
            if normal.y > 0.0 { (normal.x / normal.y).powi(2) + (normal.z / normal.y).powi(2) } else { f32::INFINITY }
        });
        let steepest = if data.is_terrain { slopes.fold(0.0, f32::max) } else { f32::INFINITY };
        let (hierarchy, measures) = Default::default();
        Self { data, bounds, steepest, hierarchy, measures, textures: None, members: None }
    }

    /// One mesh that rays meet in the place of these. None of them may have uv of its own.
    pub fn joining(meshes: Vec<Arc<Self>>) -> Self {
        let (members, data) = Members::new(meshes);
        Self { members: Some(members), ..Self::new(data) }
    }

    /// It must have no uv of its own, so that a hit gives the weights which the textures are read by.
    pub fn textured(self, textures: Option<Arc<Textures>>) -> Self {
        Self { textures, ..self }
    }

    #[inline(always)]
    pub fn textures(&self) -> Option<&Arc<Textures>> {
        self.textures.as_ref()
    }

    /// The same triangles over other vertices. The tree keeps its shape, so they should lie near the old ones.
    pub fn deformed(&self, positions: Vec<Vec3>, uv: Vec<Vec2>) -> Self {
        let data = MeshData { positions, uv, normals: Vec::new(), triangles: self.data.triangles.clone(), ..self.data };
        let (tree, old) = self.hierarchy();
        let leaves = TriangleLeaves::new(&data, old.triangles.clone(), old.size(), |_| 0);
        Self { hierarchy: (tree.refitted(|leaf| leaves.bounds(leaf)), leaves).into(), ..Self::new(data) }
    }

    /// Builds its hierarchy now, which the first ray would else wait for.
    pub fn prepare(&self) {
        self.hierarchy();
    }

    /// It is built outside the lock, since a thread that waits for rayon takes on other jobs, which may want it too.
    #[inline(always)]
    fn hierarchy(&self) -> &(Bvh, TriangleLeaves) {
        self.hierarchy.get().unwrap_or_else(|| {
            let built = self.built_hierarchy();
            self.hierarchy.get_or_init(|| built)
        })
    }

    #[cold]
    fn built_hierarchy(&self) -> (Bvh, TriangleLeaves) {
        fn sorted<const N: usize>(bounds: Vec<Bounds>) -> (Bvh, Vec<u32>) {
            let (tree, leaves) = Bvh::build::<N>(bounds);
            (tree, leaves.into_flattened())
        }
        let (data, (bounds, triangles)) = (&self.data, splitting::pieces(&self.data));
        let (tree, order) =
            if leaf_size() == WIDTH { sorted::<WIDTH>(bounds) } else { sorted::<{ WIDTH / 2 }>(bounds) };
        let order = order.into_iter().map(|piece| triangles[piece as usize]).collect();
        let meshes = || self.members.iter().flat_map(Members::iter).chain([self]);
        let any_holes = meshes().any(|mesh| mesh.textures.as_ref().is_some_and(|textures| textures.opacity.is_some()));
        let large = if data.is_terrain { f32::INFINITY } else { 0.1 * self.bounds.size().max_element() };
        let marks = |triangle: u32| {
            let size = Bounds::around(data.corners(data.triangles[triangle as usize]).map(Vec3A::from)).size();
            let is_plane = size.min_element() == 0.0 && size.max_element() > large;
            u8::from(is_plane) * PLANE + u8::from(any_holes && self.holes_of(triangle).is_some()) * HOLES
        };
        (tree, TriangleLeaves::new(data, order, leaf_size(), marks))
    }

    /// The textures that make holes in `triangle`, if any do, and its number in those.
    #[inline(always)]
    pub(super) fn holes_of(&self, triangle: u32) -> Option<(&Textures, u32)> {
        let (_, mesh, triangle) = self.members.as_ref().map_or((0, self, triangle), |members| members.find(triangle));
        Some((mesh.textures.as_deref().filter(|textures| textures.opacity.is_some())?, triangle))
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
        self.bounds
    }

    pub fn near(&self, point: Vec3A) -> Vec3A {
        self.hierarchy().0.near(point)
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
        let t_max = t_max.only(self.bounds.is_met(ray.origin, ray.inv_direction(), t_max));
        if !t_max.gt(0.0).any() {
            return t_max.gt(0.0);
        }
        let (tree, leaves) = self.hierarchy();
        let mut search = TriangleSearch::<S, ANY>::new(self, leaves, t_max);
        tree.traverse(ray, &mut search);
        let found = Mask::from_bits(t_max.simd(), search.found);
        if !ANY && search.found != 0 {
            nearest(&self.surface(leaves, &search.hit, found), found);
        }
        found
    }

    #[inline(always)]
    fn surface<S: Simd>(&self, leaves: &TriangleLeaves, hit: &TriangleHit, lanes: Mask<S>) -> MeshSurface<S> {
        let (simd, data, mut on_plane) = (lanes.simd(), &self.data, 0);
        let (mut corners, [mut triangles, mut members]) = ([[0.0; MAX_LANES]; 9], [[0; MAX_LANES]; 2]);
        for lane in set_bits(lanes.bits()).map(|lane| lane % MAX_LANES) {
            let place = hit.place[lane] as usize;
            let (leaf, in_leaf) = leaves.split(place);
            let own = leaves.corners(leaf).chunks_exact(leaves.size());
            corners.iter_mut().zip(own).for_each(|(row, own)| row[lane] = own[in_leaf]);
            triangles[lane] = leaves.triangles[place];
            on_plane |= u32::from(leaves.has(leaf, PLANE)) << lane;
        }
        let corner = {
            #[inline(always)]
            |corner: usize| {
                let [x, y, z] = [&corners[corner], &corners[3 + corner], &corners[6 + corner]];
                Vector::new(Float::load(simd, x), Float::load(simd, y), Float::load(simd, z))
            }
        };
        let (first, second) = (corner(1) - corner(0), corner(2) - corner(0));
        let weights = [Float::load(simd, &hit.weights[0]), Float::load(simd, &hit.weights[1])];
        let (normals, uv) = data.at_corners(&triangles, lanes, weights);
        let (offset, zero) = (first.mul_add(weights[0], second * weights[1]), Float::splat(simd, 0.0));
        let mut bulge = [zero; 2];
        for (to_corner, normal) in [-offset, first - offset, second - offset].into_iter().zip(normals) {
            bulge = [bulge[0] + to_corner.dot(normal).max(0.0), bulge[1] - to_corner.dot(normal).min(0.0)];
        }
        let (normal, mut extent) = (first.cross(second), first.abs().largest().max(second.abs().largest()));
        if on_plane != 0 {
            let (spread, on_plane) = (first.abs() + second.abs(), Mask::from_bits(simd, on_plane));
            for (spread, height) in spread.components().into_iter().zip(corner(0).abs().components()) {
                extent = extent.replace(on_plane & spread.equals(0.0), extent.min(height));
            }
        }
        if let Some(all) = &self.members {
            for lane in set_bits(lanes.bits()).map(|lane| lane % MAX_LANES) {
                (members[lane], _, triangles[lane]) = all.find(triangles[lane]);
            }
        }
        MeshSurface {
            distance: Float::load(simd, &hit.distance),
            // The product of two short edges may be too small to square.
            normal: normal * (1.0 / normal.abs().largest()),
            shading_normal: normals[0] + normals[1] + normals[2],
            bulge,
            uv,
            member: Bits::load(simd, &members),
            triangle: Bits::load(simd, &triangles),
            extent,
        }
    }
}
