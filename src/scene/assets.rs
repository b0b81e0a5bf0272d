//! The meshes and the images of skies that a scene has loaded, each once however often it is used.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use glam::{DVec3, UVec2, Vec4};
use imbl::OrdMap;

use super::file::{gltf, obj, panorama};
use super::{shapes, studio};
use crate::film::files::has_extension;
use crate::math::apart;
use crate::text::Text;
use crate::transport::geometry::{Bounds, Mesh, MeshData};
use crate::transport::light::Panorama;

/// As a sky's `file`, this names the built-in image.
pub const STUDIO: &str = "built-in:studio";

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
    /// How many lines of the file were passed over, and what was wrong with the first.
    pub bad_lines: Option<(usize, String)>,
    /// The file's groups or nodes.
    pub parts: Arc<[ModelPart]>,
    /// The file could not be read, and the mesh only marks its place.
    pub is_placeholder: bool,
}

#[derive(Clone)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct ModelPart {
    pub name: String,
    pub triangles: usize,
    /// In the mesh's own space.
    pub bounds: Bounds,
}

impl Model {
    pub const EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];

    /// Turns a mesh whose faces all point inward the right way out, so that it can hold a medium.
    /// `groups` name the runs of its triangles, by the number of the first.
    pub fn new(positions: &[DVec3], mut data: MeshData, groups: Vec<(String, usize)>) -> Self {
        // A vertex that no triangle uses may be anywhere, or be no number.
        let mut is_used = vec![false; positions.len()];
        data.triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
        let used = || positions.iter().zip(&is_used).map(|(&at, &is_used)| is_used.then_some(at));
        let extreme = |pick: fn(DVec3, DVec3) -> DVec3| used().flatten().reduce(pick).unwrap_or_default();
        let centre = 0.5 * (extreme(DVec3::min) + extreme(DVec3::max));
        data.positions = used().map(|at| (at.unwrap_or(centre) - centre).as_vec3()).collect();
        data.turned = data.faces_inward();
        if data.turned {
            data.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let ends = groups.iter().skip(1).map(|(_, first)| *first).chain([data.triangles.len()]);
        let part = |(name, run): (&String, Range<usize>)| ModelPart {
            name: name.clone(),
            triangles: run.len(),
            bounds: Bounds::around(
                data.triangles[run].iter().flat_map(|&triangle| data.corners(triangle)).map(Into::into),
            ),
        };
        let runs = groups.iter().zip(ends).map(|((name, first), end)| (name, *first..end));
        let parts = runs.filter(|(_, run)| !run.is_empty()).map(part).collect();
        let (mesh, path) = (Arc::new(Mesh::new(data)), PathBuf::new());
        Self { mesh, centre, path, left_out: Vec::new(), bad_lines: None, parts, is_placeholder: false }
    }

    fn placeholder(path: &Path) -> Result<Self> {
        let cage = shapes::cage();
        let corners: Vec<DVec3> = cage.positions.iter().map(|corner| corner.as_dvec3()).collect();
        Ok(Self { path: std::path::absolute(path)?, is_placeholder: true, ..Self::new(&corners, cage, Vec::new()) })
    }

    /// What of its file is not drawn, in a sentence or two. A scene that gives it a material misses none of its own.
    pub fn notice(&self, misses_materials: bool, text: &Text) -> Option<String> {
        let missed = self.left_out.iter().filter(|part| misses_materials || **part != "materials");
        let parts: Vec<_> = missed.map(|part| text.of("left-out", part)).collect();
        let left_out =
            (!parts.is_empty()).then(|| text.with("left-out", &[("parts", parts.join(&text.get("list-comma")))]));
        let bad_lines = self
            .bad_lines
            .iter()
            .map(|(count, first)| text.with("bad-lines", &[("count", count.to_string()), ("first", first.clone())]));
        left_out.into_iter().chain(bad_lines).reduce(|first, second| format!("{first} {second}"))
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

#[derive(Clone)]
pub struct SkyPicture {
    pub panorama: Arc<Panorama>,
    /// The file, from the root.
    pub path: PathBuf,
}

impl SkyPicture {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { panorama: Arc::new(panorama::read(path)?), path: std::path::absolute(path)? })
    }
}

impl PartialEq for SkyPicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.panorama, &other.panorama)
    }
}

impl fmt::Debug for SkyPicture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "SkyPicture({})", self.panorama.size())
    }
}

/// By the file's name as the scene writes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Resource))]
pub struct SceneAssets {
    models: OrdMap<String, Model>,
    /// A scene has one sky, and its picture is large.
    sky: Option<(String, SkyPicture)>,
}

/// What reading a scene does about a mesh or a sky that cannot be read.
pub enum Missing<'a> {
    Refuse,
    /// Puts a placeholder there, and adds the cause to this list.
    Replace(&'a mut Vec<anyhow::Error>),
}

/// A scene written on Windows opens anywhere.
pub fn locate(file: &str, folder: &Path) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

impl SceneAssets {
    pub fn model(&self, file: &str) -> Option<&Model> {
        self.models.get(file)
    }

    pub fn models(&self) -> impl Iterator<Item = &Model> {
        self.models.values()
    }

    pub fn insert_model(&mut self, file: &str, model: Model) {
        self.models.insert(file.to_owned(), model);
    }

    pub fn load_model(&mut self, file: &str, folder: &Path) -> Result<()> {
        ensure!(!file.is_empty(), "a mesh needs a `file`, such as file = \"model.obj\"");
        if !self.models.contains_key(file) {
            self.insert_model(file, Model::open(&locate(file, folder))?);
        }
        Ok(())
    }

    pub fn replace_model(&mut self, file: &str, folder: &Path) -> Result<()> {
        Model::placeholder(&locate(file, folder)).map(|model| self.insert_model(file, model))
    }

    /// With an even grey.
    pub fn replace_sky(&mut self, file: &str, folder: &Path) -> Result<()> {
        let panorama = Arc::new(Panorama::new(UVec2::ONE, vec![Vec4::splat(0.5)]));
        self.set_sky(file, SkyPicture { panorama, path: std::path::absolute(locate(file, folder))? });
        Ok(())
    }

    /// Every file that has been read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.models.values().map(|model| &*model.path).chain(self.sky.iter().map(|(_, picture)| &*picture.path))
    }

    pub fn sky(&self, file: &str) -> Option<&SkyPicture> {
        self.sky.as_ref().filter(|(name, _)| name == file).map(|(_, picture)| picture)
    }

    pub fn panorama(&self, file: &str) -> Option<Arc<Panorama>> {
        static BUILT_IN: LazyLock<Arc<Panorama>> = LazyLock::new(|| Arc::new(apart(studio::panorama)));
        if file == STUDIO { Some(BUILT_IN.clone()) } else { self.sky(file).map(|picture| picture.panorama.clone()) }
    }

    pub fn set_sky(&mut self, file: &str, picture: SkyPicture) {
        self.sky = Some((file.to_owned(), picture));
    }

    pub fn load_sky(&mut self, file: &str, folder: &Path) -> Result<()> {
        ensure!(!file.is_empty(), "an image sky needs a `file`, such as file = \"sky.hdr\"");
        if file != STUDIO && self.sky(file).is_none() {
            self.set_sky(file, SkyPicture::open(&locate(file, folder))?);
        }
        Ok(())
    }
}
