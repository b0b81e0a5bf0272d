//! A mesh file, as it has been read.

mod layout;
mod looks;
mod materials;
mod parts;
mod pieces;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DVec3};
use layout::Layout;
pub use layout::{Attributes, FileMesh, Group};
use looks::Looks;
pub use materials::{FileMaterial, FileMaterials, Tally, image_map};
use parts::parts_of;
pub use parts::{ModelPart, PartMaterials};
pub use pieces::Piece;
use pieces::Pieces;

use super::file::bitmap::EncodedImage;
use super::file::{gltf, obj};
use super::loading::{Loading, PICTURES_READ};
use super::{Camera, Material, Object, Standard, Sun, shapes};
use crate::film::files::has_extension;
use crate::math::apart;
use crate::text::Text;
use crate::transport::geometry::{Bounds, Mesh};

#[derive(Clone)]
pub struct Model {
    layout: Arc<Layout>,
    /// The file, from the root.
    pub path: PathBuf,
    /// What the file holds that is not read. The words are `left-out-NAME`.
    pub left_out: Vec<&'static str>,
    /// The lines of the file that were passed over.
    pub bad_lines: Tally,
    /// The libraries of materials that could not be read.
    unread: Tally,
    /// Its list ends with the default material.
    materials: Arc<[FileMaterial]>,
    /// They become `pieces` when those are first wanted, so that a scene which gives it a material decodes no picture.
    images: Arc<Mutex<Vec<EncodedImage>>>,
    pieces: Arc<OnceLock<Pieces>>,
    /// The other files that it names.
    companions: Arc<[PathBuf]>,
    pub staging: Arc<Staging>,
    pub parts: Arc<[ModelPart]>,
    /// The file could not be read, and the mesh only marks its place.
    pub is_placeholder: bool,
}

/// The file's own camera and lights, in its coordinates and its units.
#[derive(Default)]
pub struct Staging {
    pub camera: Option<Camera>,
    pub lamps: Vec<Object>,
    pub suns: Vec<Sun>,
}

impl Model {
    pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

    pub fn new(meshes: Vec<FileMesh>, groups: &[Group], file: FileMaterials) -> Self {
        let FileMaterials { mut list, names, is_painted, images, other_files, unread } = file;
        let material = Material::Standard(Standard { base_color: DVec3::ONE, ..Standard::default() });
        list.push(if is_painted {
            FileMaterial { material, ..FileMaterial::default() }
        } else {
            FileMaterial::default()
        });
        let layout = Layout::new(meshes, groups);
        let file = |image: &EncodedImage| if let EncodedImage::File(path) = image { Some(path.clone()) } else { None };
        Self {
            parts: parts_of(&layout, groups, &names).into(),
            layout: layout.into(),
            path: PathBuf::new(),
            left_out: Vec::new(),
            bad_lines: Tally::default(),
            unread,
            materials: list.into(),
            companions: images.iter().filter_map(file).chain(other_files).collect(),
            images: Arc::new(images.into()),
            pieces: Arc::default(),
            staging: Arc::default(),
            is_placeholder: false,
        }
    }

    /// From its own space to the file's coordinates.
    pub fn to_file(&self) -> DAffine3 {
        DAffine3::from_translation(self.layout.centre)
    }

    /// In its own space.
    pub fn bounds(&self) -> Bounds {
        self.layout.bounds
    }

    /// With every instance counted.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.triangles).sum()
    }

    pub fn has_materials(&self) -> bool {
        self.materials.len() > 1
    }

    /// All of it as one mesh, in which instances are copies.
    pub fn mesh(&self) -> &Arc<Mesh> {
        self.layout.flattened()
    }

    /// Its bare meshes as often as they are drawn, with what takes each to its own space.
    pub fn instances(&self) -> impl Iterator<Item = (&Arc<Mesh>, &DAffine3)> {
        self.layout.instances()
    }

    /// Does what its first picture in a material of the scene's would else wait for.
    pub fn prepare_bare(&self) {
        self.layout
            .placings
            .iter()
            .filter(|placing| !placing.copies.is_empty())
            .for_each(|placing| self.layout.meshes[placing.mesh].0.prepare());
    }

    fn decoded(&self, loading: &Loading) -> &Pieces {
        let decode = || {
            let images = std::mem::take(&mut *self.images.lock().unwrap_or_else(PoisonError::into_inner));
            let used = BTreeSet::from_iter(self.parts.iter().map(|part| part.material));
            let looks = Looks::new(self.materials.to_vec(), used.into_iter(), &images, loading);
            Pieces::new(self.layout.clone(), self.parts.clone(), looks)
        };
        self.pieces.get_or_init(|| apart(decode))
    }

    /// Does what its first picture in its own materials would else wait for. If it fails, it is left with no textures.
    pub fn decode(&self, loading: &Loading) -> Result<()> {
        let pieces = self.decoded(loading);
        loading.reach(PICTURES_READ)?;
        if let Some(cause) = &pieces.looks.refusal {
            bail!("{}: {cause}", self.path.display());
        }
        pieces.prepare();
        loading.reach(1.0)
    }

    /// It in its own materials, but for the parts that are `given` others.
    pub fn pieces<'a>(&'a self, given: &'a PartMaterials) -> Vec<Piece<'a>> {
        self.decoded(&Loading::default()).with(given)
    }

    /// How many of those hold a medium. It decodes nothing.
    pub fn media(&self, given: &PartMaterials) -> usize {
        let is_medium = |material: &Material| matches!(material, Material::Medium(_));
        if !self.materials.iter().map(|source| &source.material).chain(given.0.values()).any(is_medium) {
            return 0;
        }
        let in_placing = |(placing, bodies): (usize, Vec<parts::Alike>)| {
            let media = bodies.iter().filter(|alike| is_medium(alike.material(&self.materials)));
            media.count() * self.layout.placings[placing].copies.len()
        };
        given.sort(&self.parts, &self.materials).into_iter().map(in_placing).sum()
    }

    /// The one that its file gives `part`. Nothing until it is decoded.
    pub fn material_of(&self, part: &ModelPart) -> Option<&Material> {
        self.pieces.get()?.looks.materials.get(part.material).map(|source| &source.material)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(&*self.companions).map(PathBuf::as_path)
    }

    pub(super) fn placeholder(path: &Path) -> Result<Self> {
        let data = shapes::cage();
        let whole = Group { name: String::new(), mesh: 0, triangles: 0..data.triangles.len(), copies: Vec::new() };
        let positions = data.positions.iter().map(|corner| corner.as_dvec3()).collect();
        let cage =
            Self::new(vec![FileMesh { positions, data, ..FileMesh::default() }], &[whole], FileMaterials::default());
        Ok(Self { path: std::path::absolute(path)?, is_placeholder: true, ..cage })
    }

    /// What of its file is not drawn, in a few sentences.
    pub fn notice(&self, text: &Text) -> Option<String> {
        let parts: Vec<_> = self.left_out.iter().map(|part| text.of("left-out", part)).collect();
        let left_out =
            (!parts.is_empty()).then(|| text.with("left-out", &[("parts", parts.join(&text.get("list-comma")))]));
        let tell = |key: &str, Tally(tally): &Tally| {
            tally
                .as_ref()
                .map(|(count, first)| text.with(key, &[("count", count.to_string()), ("first", first.clone())]))
        };
        let unread = self.pieces.get().and_then(|pieces| tell("unread-files", &self.unread.and(&pieces.looks.unread)));
        let sentences = [left_out, tell("bad-lines", &self.bad_lines), unread];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    pub fn is_named_by(path: &Path) -> bool {
        Self::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    pub fn open(path: &Path, loading: &Loading) -> Result<Self> {
        loading.begin(path)?;
        ensure!(Self::is_named_by(path), "{}: a mesh must be an .obj, .gltf or .glb file", path.display());
        let model = if has_extension(path, "obj") { obj::read(path, loading)? } else { gltf::read(path, loading)? };
        Ok(Self { path: std::path::absolute(path)?, ..model })
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layout, &other.layout)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Model({} triangles)", self.triangles())
    }
}
