//! The objects that have textures, and what those give at a pack's vertices.

use std::sync::Arc;

use glam::{DAffine3, Mat3, Vec4};

use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, Table, Vector, outlined, set_bits};
use crate::transport::bsdf::Texel;
use crate::transport::geometry::Mesh;
use crate::transport::textures::{Covered, Role, Spots, Textures};

const PLAIN: u32 = u32::MAX;
/// This bit of a place marks one among the solids.
const SOLID: u32 = 1 << 30;

pub struct Skin {
    textures: Arc<Textures>,
    /// The rows of the matrix that takes its directions to the world's, scaled to keep about their length. After them
    /// stand its own units in a metre, and −1 if its front is what rays call its inside.
    rows: [[f32; 4]; 3],
}

#[derive(Default)]
pub struct Textured {
    /// By object: its place among the `skins` or the `solids`, or [`PLAIN`].
    places: Table,
    skins: Vec<Skin>,
    solids: Vec<Covered>,
}

/// Points on surfaces, as a hit names them.
pub struct SurfaceSpots<S: Simd> {
    pub lanes: Mask<S>,
    pub object: Bits<S>,
    pub triangle: Bits<S>,
    pub uv: [Float<S>; 2],
    pub point: Vector<S>,
    /// It faces the ray.
    pub shading_normal: Vector<S>,
    pub from_inside: Mask<S>,
    /// The metres over which colours are filtered.
    pub footprint: Float<S>,
}

impl Textured {
    pub fn push_plain(&mut self) {
        self.places.push(PLAIN);
    }

    pub fn push_solid(&mut self, solid: Covered) {
        self.places.push(SOLID | self.solids.len() as u32);
        self.solids.push(solid);
    }

    pub fn push_mesh(&mut self, mesh: &Mesh, to_world: &DAffine3) {
        let Some(textures) = mesh.textures().cloned() else { return self.push_plain() };
        let per_metre = to_world.matrix3.determinant().abs().cbrt().recip();
        let Mat3 { x_axis, y_axis, z_axis } = (to_world.matrix3 * per_metre).transpose().as_mat3();
        let front = if mesh.data().turned { -1.0 } else { 1.0 };
        let rows = [x_axis.extend(per_metre as f32), y_axis.extend(front), z_axis.extend(0.0)].map(Vec4::into);
        self.places.push(self.skins.len() as u32);
        self.skins.push(Skin { textures, rows });
    }

    #[inline(always)]
    pub fn exist(&self) -> bool {
        !self.skins.is_empty() || !self.solids.is_empty()
    }

    pub fn any_maps_normals(&self) -> bool {
        self.skins.iter().any(|skin| skin.textures.has(Role::Normal))
    }

    #[inline(always)]
    pub fn include<S: Simd>(&self, object: Bits<S>) -> Mask<S> {
        !self.places.words(object).equals(PLAIN)
    }

    /// The factors on the material, and the shading normal.
    #[inline(always)]
    pub fn at<S: Simd>(&self, at: &SurfaceSpots<S>) -> (Texel<S>, Vector<S>) {
        let simd = at.lanes.simd();
        outlined!(simd, {
            let places = self.places.words(at.object);
            let (on_mesh, on_solid) = (at.lanes & places.lt(SOLID), at.lanes & (places >> 30).equals(1));
            let (mut texel, mut normal) = (Texel::plain(simd), at.shading_normal);
            if on_mesh.any() {
                (texel, normal) = on_meshes(&each_of(&self.skins, places, on_mesh), on_mesh, at);
            }
            if on_solid.any() {
                let solids = each_of(&self.solids, places ^ SOLID, on_solid);
                texel.color = texel.color.replace(on_solid, Covered::color(&solids, on_solid, at.point, at.footprint));
            }
            (texel, normal)
        })
    }
}

/// Outside `lanes` it is the first of `all`.
#[inline(always)]
fn each_of<T, S: Simd>(all: &[T], places: Bits<S>, lanes: Mask<S>) -> [&T; MAX_LANES] {
    let (mut each, places) = ([&all[0]; MAX_LANES], places.array());
    for lane in set_bits(lanes.bits()).map(|lane| lane % MAX_LANES) {
        each[lane] = &all[places[lane] as usize];
    }
    each
}

#[inline(always)]
fn on_meshes<S: Simd>(skins: &[&Skin; MAX_LANES], lanes: Mask<S>, at: &SurfaceSpots<S>) -> (Texel<S>, Vector<S>) {
    let row = {
        #[inline(always)]
        |row: usize| {
            Vector::from_quads(
                lanes.simd(),
                #[inline(always)]
                |lane| skins[lane].rows[row],
            )
        }
    };
    let (triangles, (first, per_metre), (second, front)) = (at.triangle.array(), row(0), row(1));
    let spots = Spots::new(lanes.bits(), |lane| Some((&*skins[lane].textures, triangles[lane])), at.uv);
    let side = at.from_inside.select(-front, front);
    let normal = spots.mapped_normal(
        at.shading_normal.times_sign_of(side),
        #[inline(always)]
        |way| Vector::new(first.dot(way), second.dot(way), row(2).0.dot(way)),
    );
    (spots.texel(at.footprint * per_metre), normal.times_sign_of(side))
}
