//! A model in its own materials: one mesh for each, with its textures decoded.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec4};
use rayon::prelude::*;

use super::materials::{FileMaterial, FileMaterials, Tally};
use crate::scene::Material;
use crate::scene::file::bitmap::decode_all;
use crate::transport::geometry::{Instance, Mesh, MeshData, Solid, able_to_hold_a_medium};
use crate::transport::material::microfacet::LEAST_ROUGHNESS;
use crate::transport::textures::{Bitmap, Maps, Role, TextureMap, Textures};

pub struct Piece {
    /// In the space of the whole model's mesh.
    pub mesh: Arc<Mesh>,
    pub material: Material,
    pub emission: DVec3,
}

pub struct Pieces {
    pub all: Vec<Piece>,
    /// The pictures and libraries that could not be read.
    pub unread: Tally,
}

impl Pieces {
    pub fn new(whole: &Arc<Mesh>, mut file: FileMaterials) -> Self {
        let (count, plain) = (whole.data().triangles.len(), FileMaterial::default());
        let starts = || [(0, usize::MAX)].into_iter().chain(file.runs.iter().copied());
        let mut runs = BTreeMap::<usize, Vec<Range<usize>>>::new();
        for ((first, material), end) in starts().zip(starts().skip(1).map(|(first, _)| first).chain([count])) {
            if first < end {
                runs.entry(material.min(file.list.len())).or_default().push(first..end);
            }
        }
        let used = runs.keys().filter_map(|&material| file.list.get(material));
        let wanted: BTreeSet<usize> = used.flat_map(|used| used.maps.iter().flatten()).map(|map| map.bitmap).collect();
        let mut bitmaps = BTreeMap::new();
        for (image, decoded) in decode_all(&file.images, wanted) {
            match decoded {
                Ok(bitmap) => _ = bitmaps.insert(image, Arc::new(bitmap)),
                Err(error) => file.unread.add(error),
            }
        }
        let piece = |(&material, runs): (&usize, &Vec<Range<usize>>)| {
            Piece::new(whole, runs, file.list.get(material).unwrap_or(&plain), &file, &bitmaps)
        };
        Self { all: runs.par_iter().map(piece).collect(), unread: file.unread }
    }
}

/// The maps that could be decoded and that do something.
fn decoded_maps(source: &FileMaterial, bitmaps: &BTreeMap<usize, Arc<Bitmap>>) -> Maps {
    let mut maps = source.maps.clone().map(|map| {
        let TextureMap { bitmap, layout, weights, offset } = map?;
        Some(TextureMap { bitmap: bitmaps.get(&bitmap)?.clone(), layout, weights, offset })
    });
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

/// These triangles over vertices of their own, and the number that each of those has in the whole.
fn cut_out(whole: &MeshData, runs: &[Range<usize>]) -> (Vec<[u32; 3]>, Vec<u32>) {
    let corners = || runs.iter().flat_map(|run| &whole.triangles[run.clone()]);
    let mut vertices: Vec<u32> = corners().flatten().copied().collect();
    vertices.par_sort_unstable();
    vertices.dedup();
    let own = |corner: u32| vertices.partition_point(|&vertex| vertex < corner) as u32;
    (Vec::from_iter(corners()).par_iter().map(|triangle| triangle.map(own)).collect(), vertices)
}

fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
    vertices.iter().filter_map(|&vertex| values.get(vertex as usize).copied()).collect()
}

impl Piece {
    fn new(
        whole: &Arc<Mesh>,
        runs: &[Range<usize>],
        source: &FileMaterial,
        file: &FileMaterials,
        bitmaps: &BTreeMap<usize, Arc<Bitmap>>,
    ) -> Self {
        let ((triangles, vertices), maps) = (cut_out(whole.data(), runs), decoded_maps(source, bitmaps));
        let normals = pick(if file.normals.is_empty() { &whole.data().normals } else { &file.normals }, &vertices);
        let (positions, turned) = (pick(&whole.data().positions, &vertices), whole.data().turned);
        let data = MeshData { positions, normals, triangles, turned, ..MeshData::default() };
        // With its map lost, a lamp would glow all over.
        let is_lost = source.maps[Role::Emission as usize].is_some() && maps[Role::Emission as usize].is_none();
        let (mut material, emission) = (source.material.clone(), if is_lost { DVec3::ZERO } else { source.emission });
        if let Material::Medium(glass) = &mut material {
            let mesh = Arc::new(Mesh::new(data.facing_outward()));
            if source.tint != DVec3::ONE {
                let body = Instance::new(Solid::Mesh(able_to_hold_a_medium(&mesh)), DAffine3::IDENTITY, 0);
                glass.sigma_a -= source.tint.max(DVec3::splat(1e-3)).ln() / body.mean_chord().max(1e-9);
            }
            return Self { mesh, material, emission };
        }

        let mut colors = pick(&file.colors, &vertices);
        if colors.iter().all(|&color| color == Vec4::ONE) {
            colors = Vec::new();
        }
        let varies = maps[Role::Alpha as usize].is_some() || colors.iter().any(|color| color.w < 1.0);
        let opacity = source.opacity.filter(|opacity| varies || opacity.alpha < opacity.cutoff.unwrap_or(1.0));
        if let Material::Standard(standard) = &mut material
            && (opacity.is_some() || maps[Role::Normal as usize].is_some())
        {
            // A mirror's photons start anywhere on its mesh, and know of neither holes nor mapped normals.
            standard.roughness = standard.roughness.max(LEAST_ROUGHNESS.into());
            standard.clearcoat_roughness = standard.clearcoat_roughness.max(LEAST_ROUGHNESS.into());
        }
        let is_whole = data.triangles.len() == whole.data().triangles.len() && file.normals.is_empty();
        let mesh = match opacity.is_none() && colors.is_empty() && maps.iter().all(Option::is_none) {
            true if is_whole => whole.clone(),
            true => Arc::new(Mesh::new(data)),
            false => {
                let is_read = |set: usize| maps.iter().flatten().any(|map| map.layout.uv_set == set);
                let uv = [0, 1].map(|set| if is_read(set) { pick(&file.uv[set], &vertices) } else { Vec::new() });
                let textures = Textures { triangles: data.triangles.clone(), uv, colors, maps, opacity };
                Arc::new(Mesh::new(data).textured(textures))
            }
        };
        Self { mesh, material, emission }
    }
}
