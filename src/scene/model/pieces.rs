//! A model as the tracer gets it: one mesh for all the parts that share a material, with its textures decoded.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use glam::{DAffine3, DVec3, Vec4};
use rayon::prelude::*;

use super::materials::{FileMaterial, FileMaterials, Tally};
use super::parts::{ModelPart, PartMaterials};
use crate::parameters::Kinds;
use crate::scene::Material;
use crate::scene::file::bitmap::decode_all;
use crate::transport::geometry::{Instance, Mesh, MeshData, Solid, able_to_hold_a_medium};
use crate::transport::textures::{Bitmap, Maps, Role, TextureMap, Textures};

#[derive(Clone)]
pub struct Piece<'a> {
    /// In the space of the whole model's mesh.
    pub mesh: Arc<Mesh>,
    pub material: &'a Material,
    pub emission: DVec3,
    /// The material is the file's, and not the scene's.
    pub is_from_file: bool,
}

/// The numbers of some parts, and of the file's material whose textures they show, if any.
type Cut = (Vec<usize>, Option<usize>);

pub struct Pieces {
    whole: Arc<Mesh>,
    parts: Arc<[ModelPart]>,
    /// Its list ends with the default material.
    file: FileMaterials,
    maps: Vec<Maps>,
    /// By material, all the parts that the file gives it.
    own: BTreeMap<usize, (Vec<usize>, Arc<Mesh>)>,
    /// What scenes with materials of their own have asked for.
    others: Mutex<HashMap<Cut, Arc<Mesh>>>,
}

impl Pieces {
    pub fn new(whole: Arc<Mesh>, parts: Arc<[ModelPart]>, mut file: FileMaterials) -> Self {
        file.list.push(FileMaterial::default());
        let mut used = BTreeMap::<usize, Vec<usize>>::new();
        parts.iter().enumerate().for_each(|(number, part)| used.entry(part.material).or_default().push(number));
        let maps = used.keys().flat_map(|&material| file.list[material].maps.iter().flatten());
        let (wanted, mut bitmaps): (BTreeSet<usize>, _) = (maps.map(|map| map.bitmap).collect(), BTreeMap::new());
        for (image, decoded) in decode_all(&std::mem::take(&mut file.images), wanted) {
            match decoded {
                Ok(bitmap) => _ = bitmaps.insert(image, Arc::new(bitmap)),
                Err(error) => file.unread.add(error),
            }
        }
        let maps = file.list.iter_mut().map(|source| decoded_maps(source, &bitmaps)).collect();
        let mut pieces = Self { whole, parts, file, maps, own: BTreeMap::new(), others: Mutex::default() };
        let cut = |(material, parts): (usize, Vec<usize>)| {
            let mesh = pieces.cut(&parts, Some(material));
            (material, (parts, mesh))
        };
        pieces.own = used.into_par_iter().map(cut).collect();
        for (&number, (parts, mesh)) in &pieces.own {
            let FileMaterial { material: Material::Medium(glass), tint, .. } = &pieces.file.list[number] else {
                continue;
            };
            let (mut glass, (color, roughness)) = (glass.clone(), pieces.mean_factors(number, parts));
            let depth = (*tint * color).max(DVec3::splat(1e-3)).recip().ln();
            if depth.max_element() > 1e-3 {
                glass.sigma_a = (glass.sigma_a + depth / way_through(mesh)).min(DVec3::splat(1e9));
            }
            glass.roughness *= roughness;
            pieces.file.list[number].material = Material::Medium(glass);
        }
        pieces
    }

    /// What a material's textures give for colour and roughness, at the middles of some triangles of these parts.
    fn mean_factors(&self, source: usize, parts: &[usize]) -> (DVec3, f64) {
        let count: usize = parts.iter().map(|&part| self.parts[part].triangles).sum();
        let some: Vec<[u32; 3]> = self.triangles(parts).step_by(count.div_ceil(256)).collect();
        let Some(mut textures) = self.textures(source, some.as_flattened()) else { return (DVec3::ONE, 1.0) };
        textures.triangles =
            (0..some.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
        let spots = (0..some.len() as u32).map(|triangle| textures.at(triangle, [1.0 / 3.0; 2]));
        let mean = spots.map(|spot| spot.color().extend(spot.share(Role::Roughness))).sum::<Vec4>().as_dvec4()
            / some.len() as f64;
        (mean.truncate(), mean.w.clamp(0.0, 1.0))
    }

    fn triangles(&self, parts: &[usize]) -> impl Iterator<Item = [u32; 3]> {
        let runs = parts.iter().flat_map(|&part| &self.parts[part].runs);
        runs.flat_map(|run| &self.whole.data().triangles[run.clone()]).copied()
    }

    /// The pictures and libraries that could not be read.
    pub fn unread(&self) -> &Tally {
        &self.file.unread
    }

    pub fn material_of(&self, part: &ModelPart) -> Option<&Material> {
        self.file.list.get(part.material).map(|source| &source.material)
    }

    /// A part keeps its textures and its glow under a material of the same kind as its file's.
    pub fn with<'a>(&'a self, PartMaterials(given): &'a PartMaterials) -> Vec<Piece<'a>> {
        let piece = |mesh: Arc<Mesh>, given: Option<&'a Material>, source: Option<usize>| {
            let source = source.map(|source| &self.file.list[source]);
            let material = given.or(source.map(|source| &source.material)).expect("a part has one or the other");
            Piece {
                mesh,
                material,
                emission: source.map_or(DVec3::ZERO, |source| source.emission),
                is_from_file: given.is_none(),
            }
        };
        if given.is_empty() {
            return self.own.iter().map(|(&source, (_, mesh))| piece(mesh.clone(), None, Some(source))).collect();
        }
        // Parts that are given the same material become one body, or wax would have walls inside it.
        let (mut distinct, mut groups) = (Vec::<&Material>::new(), BTreeMap::<_, Vec<usize>>::new());
        for (number, part) in self.parts.iter().enumerate() {
            let given = given.get(&part.name).filter(|given| !matches!(given, Material::FromFile(_)));
            let source = given.is_none_or(|given| given.kind() == self.file.list[part.material].material.kind());
            let place = given.map(|given| {
                distinct.iter().position(|&known| known == given).unwrap_or_else(|| {
                    distinct.push(given);
                    distinct.len() - 1
                })
            });
            groups.entry((place, source.then_some(part.material))).or_default().push(number);
        }
        let group = |((place, source), parts): ((Option<usize>, _), _)| {
            piece(self.mesh((parts, source)), place.map(|place| distinct[place]), source)
        };
        groups.into_iter().map(group).collect()
    }

    fn mesh(&self, cut: Cut) -> Arc<Mesh> {
        let others = || self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let own = cut.1.map(|material| &self.own[&material]).filter(|(parts, _)| *parts == cut.0);
        if let Some(mesh) = own.map(|(_, mesh)| mesh.clone()).or_else(|| others().get(&cut).cloned()) {
            return mesh;
        }
        let (mesh, mut others) = (self.cut(&cut.0, cut.1), others());
        others.retain(|_, mesh| Arc::strong_count(mesh) > 1);
        others.entry(cut).or_insert(mesh).clone()
    }

    /// These parts over vertices of their own.
    fn cut(&self, parts: &[usize], source: Option<usize>) -> Arc<Mesh> {
        let (whole, file) = (self.whole.data(), &self.file);
        let mut triangles: Vec<[u32; 3]> = self.triangles(parts).collect();
        let mut vertices = triangles.as_flattened().to_vec();
        vertices.par_sort_unstable();
        vertices.dedup();
        let own = |corner: u32| vertices.partition_point(|&vertex| vertex < corner) as u32;
        triangles.par_iter_mut().for_each(|triangle| *triangle = triangle.map(own));

        // A medium's mesh is repaired, which would lose them.
        let source = source.filter(|&source| file.list[source].material.interior().is_none());
        let textures = source.and_then(|source| self.textures(source, &vertices));
        if textures.is_none() && parts.len() == self.parts.len() && file.normals.is_empty() {
            return self.whole.clone();
        }
        let normals = pick(if file.normals.is_empty() { &whole.normals } else { &file.normals }, &vertices);
        let positions = pick(&whole.positions, &vertices);
        let mesh = Mesh::new(
            MeshData { positions, normals, triangles, turned: whole.turned, ..MeshData::default() }.facing_outward(),
        );
        Arc::new(if let Some(textures) = textures { mesh.textured(textures) } else { mesh })
    }

    /// Nothing if that material is the same all over these vertices.
    fn textures(&self, source: usize, vertices: &[u32]) -> Option<Textures> {
        let (maps, source) = (self.maps[source].clone(), &self.file.list[source]);
        let colors = Some(pick(&self.file.colors, vertices)).filter(|all| all.iter().any(|&color| color != Vec4::ONE));
        let varies = maps[Role::Alpha as usize].is_some() || colors.iter().flatten().any(|color| color.w < 1.0);
        let opacity = source.opacity.filter(|opacity| varies || opacity.alpha < opacity.cutoff.unwrap_or(1.0));
        let glows_on_both_sides = source.is_two_sided && source.emission != DVec3::ZERO;
        let is_even = opacity.is_none() && colors.is_none() && maps.iter().all(Option::is_none) && !glows_on_both_sides;
        let is_read = |set: usize| maps.iter().flatten().any(|map| map.layout.uv_set == set);
        let uv = [0, 1].map(|set| if is_read(set) { pick(&self.file.uv[set], vertices) } else { Vec::new() });
        (!is_even).then(|| Textures {
            triangles: Vec::new(),
            uv,
            colors: colors.unwrap_or_default(),
            maps,
            opacity,
            glows_on_both_sides,
        })
    }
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
        let TextureMap { bitmap, layout, weights, offset } = map?;
        Some(TextureMap { bitmap: bitmaps.get(&bitmap)?.clone(), layout, weights, offset })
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
