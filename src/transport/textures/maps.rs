//! The pictures of one mesh, and how they lie on its triangles.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::{Bitmap, Picture, Sampler};
use crate::transport::geometry::MeshData;

/// A picture as a material names it. Until it has been decoded, `B` is whatever stands for it.
#[derive(Clone)]
pub struct TextureMap<B = Arc<Bitmap>> {
    pub bitmap: B,
    pub layout: Layout,
    /// Where it gives one number, that is its channels times these, and 1 more unless their sum is positive. Of a normal,
    /// they scale the axes.
    pub weights: Vec4,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    /// 0 or 1.
    pub uv_set: usize,
    pub transform: Affine2,
    pub sampler: Sampler,
}

#[derive(Clone, Copy)]
pub enum Role {
    Color,
    Metallic,
    Roughness,
    Normal,
    Emission,
    Alpha,
    /// Of a surface that is glass in part, the share that is not.
    Solidity,
    Specular,
    Coat,
    CoatRoughness,
    Sheen,
}

const ROLES: usize = Role::Sheen as usize + 1;

/// By [`Role`].
pub type Maps<B = Arc<Bitmap>> = [Option<TextureMap<B>>; ROLES];

#[derive(Clone, Copy)]
pub struct Opacity {
    /// It multiplies the alpha of the map and of the vertices.
    pub alpha: f32,
    /// The surface is whole from this alpha on, and absent below it. With none, alpha is the chance of meeting it.
    pub cutoff: Option<f32>,
    /// A factor on that chance, besides the map in [`Role::Solidity`].
    pub solidity: f32,
}

/// Of a triangle in a picture: its first corner and the steps to the other two, and how far uv runs in a unit of length.
type Chart = [[f32; 4]; 2];

pub(super) struct LaidMap {
    pub picture: Picture,
    pub weights: [f32; 4],
    /// By triangle.
    pub charts: Arc<[Chart]>,
}

pub struct Textures {
    pub(super) maps: [Option<LaidMap>; ROLES],
    /// A bit for each role that has a map.
    pub(super) roles: u32,
    /// Metal has no map, or the texels that roughness has.
    pub(super) is_packed: bool,
    /// By triangle, the ways to the right and to the top of the normal map.
    pub(super) tangents: Vec<[[f32; 4]; 2]>,
    /// By vertex, and the mesh's triangles. Both are empty if it has none.
    pub(super) colors: (Vec<Vec4>, Vec<[u32; 3]>),
    /// Nothing if it has no holes.
    pub opacity: Option<Opacity>,
    pub glows_on_both_sides: bool,
}

impl Textures {
    /// Each set of `uv`, and `colors`, has one entry for each vertex of `mesh`, or none.
    pub fn new(mesh: &MeshData, maps: &Maps, uv: &[Vec<Vec2>; 2], colors: Vec<Vec4>) -> Self {
        let corners = |layout: Layout, triangle: [u32; 3]| {
            let uv = |vertex: u32| uv[layout.uv_set].get(vertex as usize).copied().unwrap_or_default();
            let [a, b, c] = triangle.map(|vertex| layout.transform.transform_point2(uv(vertex)));
            [a, b - a, c - a]
        };
        let mut known = Vec::<(Layout, Arc<[Chart]>)>::new();
        let mut charts = |layout: Layout| {
            let layout = Layout { sampler: Sampler::default(), ..layout };
            let chart = |&triangle: &[u32; 3]| {
                let [first, to_second, to_third] = corners(layout, triangle);
                let density = to_second.perp_dot(to_third).abs() / mesh.area_vector(triangle).length() as f32;
                [[first.x, first.y, to_second.x, to_second.y], [to_third.x, to_third.y, density.sqrt(), 0.0]]
            };
            let charts = known.iter().find(|(other, _)| *other == layout).map(|(_, charts)| charts.clone());
            charts.unwrap_or_else(|| known.push_mut((layout, mesh.triangles.iter().map(chart).collect())).1.clone())
        };
        let tangents = |layout: Layout, triangle: [u32; 3]| {
            let ([_, to_second, to_third], [a, b, c]) = (corners(layout, triangle), mesh.corners(triangle));
            let rightward = (b - a) * to_third.y - (c - a) * to_second.y;
            let upward = (b - a) * to_third.x - (c - a) * to_second.x;
            let handedness = to_second.perp_dot(to_third).signum();
            [rightward, upward].map(|way: Vec3| (way * handedness).normalize_or_zero().extend(0.0).to_array())
        };
        let [metallic, roughness, normal] =
            [Role::Metallic, Role::Roughness, Role::Normal].map(|role| maps[role as usize].as_ref());
        let is_alike = |one: &TextureMap| {
            roughness.is_some_and(|other| Arc::ptr_eq(&one.bitmap, &other.bitmap) && one.layout == other.layout)
        };
        let laid = |map: &TextureMap| LaidMap {
            picture: Picture::new(map.bitmap.clone(), map.layout.sampler),
            weights: map.weights.into(),
            charts: charts(map.layout),
        };
        let mut laid = laid;
        let triangles = if colors.is_empty() { Vec::new() } else { mesh.triangles.clone() };
        Self {
            maps: maps.each_ref().map(|map| map.as_ref().map(&mut laid)),
            roles: maps.iter().enumerate().map(|(role, map)| u32::from(map.is_some()) << role).sum(),
            is_packed: metallic.is_none_or(is_alike),
            tangents: normal
                .iter()
                .flat_map(|map| mesh.triangles.iter().map(|&each| tangents(map.layout, each)))
                .collect(),
            colors: (colors, triangles),
            opacity: None,
            glows_on_both_sides: false,
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.maps[role as usize].is_some()
    }
}
