//! A mesh file, as it has been read.

mod materials;
mod parts;
mod pieces;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use glam::DVec3;
pub use materials::{FileMaterial, FileMaterials, Tally, image_map};
use parts::parts_of;
pub use parts::{ModelPart, PartMaterials};
pub use pieces::Piece;
use pieces::Pieces;

use super::file::bitmap::EncodedImage;
use super::file::{gltf, obj};
use super::{Camera, Material, Object, Sun, shapes};
use crate::film::files::has_extension;
use crate::math::apart;
use crate::text::Text;
use crate::transport::geometry::{Mesh, MeshData};

/// A mesh moved to lie round its own origin, where f32 is most precise.
#[derive(Clone)]
pub struct Model {
    pub mesh: Arc<Mesh>,
    /// Where that origin is in the file's coordinates.
    pub centre: DVec3,
    /// The file, from the root.
    pub path: PathBuf,
    /// What the file holds that is not read. The words are `left-out-NAME`.
    pub left_out: Vec<&'static str>,
    /// The lines of the file that were passed over.
    pub bad_lines: Tally,
    /// Made when they are first wanted, so that a scene which gives it a material decodes no picture.
    pieces: Arc<LazyLock<Pieces, Box<dyn FnOnce() -> Pieces + Send>>>,
    /// The other files that it names.
    companions: Arc<[PathBuf]>,
    pub staging: Arc<Staging>,
    pub parts: Arc<[ModelPart]>,
    pub has_materials: bool,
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

    /// Turns a mesh whose faces all point inward the right way out, so that it can hold a medium.
    /// `groups` name the runs of its triangles, by the number of the first.
    pub fn new(
        positions: &[DVec3],
        mut data: MeshData,
        groups: Vec<(String, usize)>,
        materials: FileMaterials,
    ) -> Self {
        // A vertex that no triangle uses may be anywhere, or be no number.
        let mut is_used = vec![false; positions.len()];
        data.triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
        let used = || positions.iter().zip(&is_used).map(|(&at, &is_used)| is_used.then_some(at));
        let extreme = |pick: fn(DVec3, DVec3) -> DVec3| used().flatten().reduce(pick).unwrap_or_default();
        let centre = 0.5 * (extreme(DVec3::min) + extreme(DVec3::max));
        data.positions = used().map(|at| (at.unwrap_or(centre) - centre).as_vec3()).collect();
        let data = data.facing_outward();
        let parts: Arc<[ModelPart]> = parts_of(&data, &groups, &materials).into();
        let (mesh, path) = (Arc::new(Mesh::new(data)), PathBuf::new());
        let file = |image: &EncodedImage| if let EncodedImage::File(path) = image { Some(path.clone()) } else { None };
        let companions = materials.images.iter().filter_map(file).chain(materials.other_files.clone()).collect();
        let (whole, all_parts, has_materials) = (mesh.clone(), parts.clone(), !materials.list.is_empty());
        let pieces =
            Arc::new(LazyLock::new(Box::new(move || apart(move || Pieces::new(whole, all_parts, materials))) as _));
        let (left_out, bad_lines, staging) = Default::default();
        Self {
            mesh,
            centre,
            path,
            left_out,
            bad_lines,
            pieces,
            companions,
            staging,
            parts,
            has_materials,
            is_placeholder: false,
        }
    }

    /// Decodes its pictures, which [`Model::pieces`] would else do when it is first called.
    pub fn decode(&self) {
        LazyLock::force(&self.pieces);
    }

    /// It in its own materials, but for the parts that are `given` others.
    pub fn pieces<'a>(&'a self, given: &'a PartMaterials) -> Vec<Piece<'a>> {
        self.pieces.with(given)
    }

    /// The one that its file gives `part`. Nothing until it is decoded.
    pub fn material_of(&self, part: &ModelPart) -> Option<&Material> {
        LazyLock::get(&self.pieces)?.material_of(part)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(&*self.companions).map(PathBuf::as_path)
    }

    pub(super) fn placeholder(path: &Path) -> Result<Self> {
        let cage = shapes::cage();
        let corners: Vec<DVec3> = cage.positions.iter().map(|corner| corner.as_dvec3()).collect();
        Ok(Self {
            path: std::path::absolute(path)?,
            is_placeholder: true,
            ..Self::new(&corners, cage, Vec::new(), FileMaterials::default())
        })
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
        let unread = LazyLock::get(&self.pieces).and_then(|pieces| tell("unread-files", pieces.unread()));
        let sentences = [left_out, tell("bad-lines", &self.bad_lines), unread];
        sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
    }

    pub fn is_named_by(path: &Path) -> bool {
        Self::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    pub fn open(path: &Path) -> Result<Self> {
        ensure!(Self::is_named_by(path), "{}: a mesh must be an .obj, .gltf or .glb file", path.display());
        let model = if has_extension(path, "obj") { obj::read(path)? } else { gltf::read(path)? };
        Ok(Self { path: std::path::absolute(path)?, ..model })
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Model({} triangles)", self.mesh.data().triangles.len())
    }
}
