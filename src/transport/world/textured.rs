//! The objects that have textures, and what those give at a pack's vertices.

use std::sync::Arc;

use glam::{Mat3A, Vec3A};

use crate::math::{Bits, Float, MAX_LANES, Mask, Rgb, Simd, Table, Vector, set_bits};
use crate::transport::bsdf::Texel;
use crate::transport::geometry::Mesh;
use crate::transport::textures::{Covered, Role};

const PLAIN: u32 = u32::MAX;

pub enum Skin {
    /// With the matrix that takes its directions to the world's.
    Mesh(Arc<Mesh>, Mat3A),
    Solid(Covered),
}

#[derive(Default)]
pub struct Textured {
    /// By object: its place among the `skins`, or [`PLAIN`].
    places: Table,
    skins: Vec<Skin>,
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
}

type Row<T = f32> = [T; MAX_LANES];

impl Textured {
    pub fn push(&mut self, skin: Option<Skin>) {
        self.places.push(skin.as_ref().map_or(PLAIN, |_| self.skins.len() as u32));
        self.skins.extend(skin);
    }

    #[inline(always)]
    pub fn exist(&self) -> bool {
        !self.skins.is_empty()
    }

    pub fn any_maps_normals(&self) -> bool {
        self.skins
            .iter()
            .any(|skin| matches!(skin, Skin::Mesh(mesh, _) if mesh.textures().is_some_and(|all| all.has(Role::Normal))))
    }

    #[inline(always)]
    pub fn include<S: Simd>(&self, object: Bits<S>) -> Mask<S> {
        !self.places.words(object).equals(PLAIN)
    }

    /// The factors on the material, and the shading normal.
    #[inline(always)]
    pub fn at<S: Simd>(&self, spots: &SurfaceSpots<S>) -> (Texel<S>, Vector<S>) {
        let (simd, places) = (spots.lanes.simd(), self.places.words(spots.object));
        let (mut factors, mut normals) = ([[1.0; MAX_LANES]; 5], spots.shading_normal.arrays());
        let masks = [(spots.lanes & !places.equals(PLAIN)).bits(), spots.from_inside.bits()];
        let weights = [spots.uv[0].array(), spots.uv[1].array()];
        self.look_up(
            masks,
            [places.array(), spots.triangle.array()],
            (weights, spots.point.arrays()),
            &mut factors,
            &mut normals,
        );
        let load = {
            #[inline(always)]
            |row: &Row| Float::load(simd, row)
        };
        let color = Rgb::new(load(&factors[0]), load(&factors[1]), load(&factors[2]));
        let texel = Texel { color, metallic: load(&factors[3]), roughness: load(&factors[4]) };
        (texel, Vector::new(load(&normals[0]), load(&normals[1]), load(&normals[2])))
    }

    /// Each lane has a picture and a place in it of its own, so the vectors here run over channels and not over lanes.
    #[inline(never)]
    fn look_up(
        &self,
        [lanes, from_inside]: [u32; 2],
        [places, triangles]: [Row<u32>; 2],
        ([v, w], [x, y, z]): ([Row; 2], [Row; 3]),
        factors: &mut [Row; 5],
        normals: &mut [Row; 3],
    ) {
        for lane in set_bits(lanes) {
            let (mesh, to_world) = match &self.skins[places[lane] as usize] {
                Skin::Mesh(mesh, to_world) => (mesh, to_world),
                Skin::Solid(solid) => {
                    [factors[0][lane], factors[1][lane], factors[2][lane]] =
                        solid.color(Vec3A::new(x[lane], y[lane], z[lane])).into();
                    continue;
                }
            };
            let (data, Some(textures)) = (mesh.data(), mesh.textures()) else { continue };
            let spot = textures.at(triangles[lane], [v[lane], w[lane]]);
            [factors[0][lane], factors[1][lane], factors[2][lane]] = spot.color().into();
            [factors[3][lane], factors[4][lane]] = [spot.share(Role::Metallic), spot.share(Role::Roughness)];

            let side = if (from_inside >> lane & 1 == 1) == data.turned { 1.0 } else { -1.0 };
            let edges = || {
                let [a, b, c] = data.corners(data.triangles[triangles[lane] as usize]);
                [*to_world * Vec3A::from(b - a), *to_world * Vec3A::from(c - a)]
            };
            let front = side * Vec3A::new(normals[0][lane], normals[1][lane], normals[2][lane]);
            if let Some(normal) = spot.mapped_normal(front, edges) {
                [normals[0][lane], normals[1][lane], normals[2][lane]] = (side * normal).into();
            }
        }
    }
}
