//! A file's materials with their pictures decoded, and the meshes that wear them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec4};
use rayon::prelude::*;

use super::layout::Attributes;
use super::materials::{FileMaterial, Tally};
use crate::scene::Material;
use crate::scene::file::bitmap::{EncodedImage, decode_all};
use crate::scene::loading::Loading;
use crate::transport::geometry::{Instance, Mesh, MeshData, Solid, able_to_hold_a_medium};
use crate::transport::textures::{Bitmap, Maps, Role, TextureMap, Textures};

pub struct Looks {
    pub materials: Vec<FileMaterial>,
    maps: Vec<Maps>,
    /// The pictures that could not be read.
    pub unread: Tally,
    /// Why none was: they are past a limit.
    pub refusal: Option<String>,
}

impl Looks {
    /// Only the pictures of the materials that are `used` are decoded.
    pub fn new(
        mut materials: Vec<FileMaterial>,
        used: impl Iterator<Item = usize>,
        images: &[EncodedImage],
        loading: &Loading,
    ) -> Self {
        // For each picture, whether it gives colours, and whether it gives holes.
        let mut wanted = BTreeMap::<usize, [bool; 2]>::new();
        for (role, map) in used.flat_map(|material| materials[material].maps.iter().enumerate()) {
            let Some(map) = map else { continue };
            let [colors, holes] = wanted.entry(map.bitmap).or_default();
            (*colors, *holes) = (*colors || role == Role::Color as usize, *holes || role == Role::Alpha as usize);
        }
        let finish = |image: usize, bitmap: Bitmap| match wanted[&image] {
            [true, has_holes] => bitmap.with_mipmap(has_holes),
            _ => bitmap,
        };
        let (mut bitmaps, mut unread, mut refusal) = (BTreeMap::new(), Tally::default(), None);
        let decoded = decode_all(images, wanted.keys().copied(), finish, loading);
        for (image, decoded) in decoded.map_err(|error| refusal = Some(format!("{error:#}"))).unwrap_or_default() {
            match decoded {
                Ok(bitmap) => _ = bitmaps.insert(image, Arc::new(bitmap)),
                Err(error) => unread.add(error),
            }
        }
        refusal.iter().for_each(|cause| unread.add(cause));
        let maps = materials.iter_mut().map(|source| decoded_maps(source, &bitmaps)).collect();
        Self { materials, maps, unread, refusal }
    }

    /// These `runs` of a mesh's triangles over vertices of their own, with the textures of the material `source`.
    pub fn cut(
        &self,
        (mesh, attributes): &(Arc<Mesh>, Attributes),
        runs: &[Range<usize>],
        source: Option<usize>,
    ) -> Arc<Mesh> {
        let whole = mesh.data();
        let mut triangles: Vec<[u32; 3]> = runs.iter().flat_map(|run| &whole.triangles[run.clone()]).copied().collect();
        let mut vertices = triangles.as_flattened().to_vec();
        vertices.par_sort_unstable();
        vertices.dedup();
        let own = |corner: u32| vertices.partition_point(|&vertex| vertex < corner) as u32;
        triangles.par_iter_mut().with_min_len(4096).for_each(|triangle| *triangle = triangle.map(own));
        let normals = pick(if attributes.normals.is_empty() { &whole.normals } else { &attributes.normals }, &vertices);
        let positions = pick(&whole.positions, &vertices);
        let data =
            MeshData { positions, normals, triangles, turned: whole.turned, ..MeshData::default() }.facing_outward();
        let textures = source.and_then(|source| self.textures(source, &data, attributes, &vertices));
        if textures.is_none() && data.triangles.len() == whole.triangles.len() && attributes.normals.is_empty() {
            return mesh.clone();
        }
        Arc::new(Mesh::new(data).textured(textures.map(Arc::new)))
    }

    /// Nothing if that material is the same all over `mesh`, which has these `vertices` of the `attributes`.
    fn textures(&self, source: usize, mesh: &MeshData, attributes: &Attributes, vertices: &[u32]) -> Option<Textures> {
        let (maps, source) = (&self.maps[source], &self.materials[source]);
        let colors = Some(pick(&attributes.colors, vertices)).filter(|all| all.iter().any(|&color| color != Vec4::ONE));
        let is_mapped = [Role::Alpha, Role::Solidity].iter().any(|&role| maps[role as usize].is_some());
        let varies = is_mapped || colors.iter().flatten().any(|color| color.w < 1.0);
        let opacity = source
            .opacity
            .filter(|opacity| varies || opacity.solidity < 1.0 || opacity.alpha < opacity.cutoff.unwrap_or(1.0));
        let glows_on_both_sides = source.emission != DVec3::ZERO;
        if opacity.is_none() && colors.is_none() && maps.iter().all(Option::is_none) && !glows_on_both_sides {
            return None;
        }
        let is_read = |set: usize| maps.iter().flatten().any(|map| map.layout.uv_set == set);
        let uv = [0, 1].map(|set| if is_read(set) { pick(&attributes.uv[set], vertices) } else { Vec::new() });
        let mut textures = Textures::new(mesh, maps, &uv, colors.unwrap_or_default());
        (textures.opacity, textures.glows_on_both_sides) = (opacity, glows_on_both_sides);
        Some(textures)
    }

    /// Gives the glass `source` the means of its textures, and the absorption that leaves its colour after the way
    /// through `body`. `textured` is the same with its textures.
    pub fn tint_glass(&mut self, source: usize, body: &Arc<Mesh>, textured: &Mesh) {
        let FileMaterial { material: Material::Medium(glass), tint, .. } = &mut self.materials[source] else { return };
        let (color, roughness) = mean_factors(textured);
        let depth = (*tint * color).max(DVec3::splat(1e-3)).recip().ln();
        if depth.max_element() > 1e-3 {
            glass.sigma_a = (glass.sigma_a + depth / way_through(body)).min(DVec3::splat(1e9));
        }
        glass.roughness *= roughness;
    }
}

/// What its textures give for colour and roughness, at some of its triangles.
fn mean_factors(mesh: &Mesh) -> (DVec3, f64) {
    let (count, Some(textures)) = (mesh.data().triangles.len(), mesh.textures()) else { return (DVec3::ONE, 1.0) };
    let some = (0..count as u32).step_by(count.div_ceil(256));
    let at = |triangle: u32| {
        let texel = textures.spread_over(triangle).texel(crate::math::lane(0.0));
        texel.color.first().extend(texel.roughness.first())
    };
    let mean = some.clone().map(at).sum::<Vec4>().as_dvec4() / some.len() as f64;
    (mean.truncate().min(DVec3::ONE), mean.w.clamp(0.0, 1.0))
}

/// About how far a refracted ray goes in it: half the mean chord in a pane, and 1.3 times that chord in a ball.
fn way_through(mesh: &Arc<Mesh>) -> f64 {
    let chord = Instance::new(Solid::Mesh(able_to_hold_a_medium(mesh)), DAffine3::IDENTITY, 0).mean_chord();
    (chord * (0.5 + 1.2 * chord / f64::from(mesh.bounds().size().max_element()))).max(1e-9)
}

fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
    vertices.iter().filter_map(|&vertex| values.get(vertex as usize).copied()).collect()
}

/// The maps that could be decoded and that do something.
fn decoded_maps(source: &mut FileMaterial, bitmaps: &BTreeMap<usize, Arc<Bitmap>>) -> Maps {
    let mut maps = source.maps.clone().map(|map| {
        let TextureMap { bitmap, layout, weights } = map?;
        Some(TextureMap { bitmap: bitmaps.get(&bitmap)?.clone(), layout, weights })
    });
    // With its map lost, a lamp would glow all over.
    if source.maps[Role::Emission as usize].is_some() && maps[Role::Emission as usize].is_none() {
        source.emission = DVec3::ZERO;
    }
    // Files give heights in the place of normals too, and those are grey.
    maps[Role::Normal as usize].take_if(|map| !map.bitmap.has_color());
    let alpha = &mut maps[Role::Alpha as usize];
    alpha
        .iter_mut()
        .filter(|map| source.alpha_may_be_grey && map.bitmap.is_opaque)
        .for_each(|map| map.weights = Vec4::X);
    alpha.take_if(|map| map.weights == Vec4::W && map.bitmap.is_opaque);
    maps
}
