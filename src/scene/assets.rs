//! The meshes and the images of skies that a scene has loaded, each once however often it is used.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, bail, ensure};
use glam::DVec3;

use super::file::{gltf, obj, panorama};
use super::studio;
use crate::film::files::has_extension;
use crate::math::apart;
use crate::transport::geometry::{Mesh, MeshData};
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
}

impl Model {
    /// Turns a mesh whose faces all point inward the right way out, so that it can hold a medium.
    pub fn new(positions: &[DVec3], mut data: MeshData) -> Self {
        let extreme = |pick: fn(DVec3, DVec3) -> DVec3| positions.iter().copied().reduce(pick).unwrap_or_default();
        let centre = 0.5 * (extreme(DVec3::min) + extreme(DVec3::max));
        data.positions = positions.iter().map(|&at| (at - centre).as_vec3()).collect();
        data.turned = data.faces_inward();
        if data.turned {
            data.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Self { mesh: Arc::new(Mesh::new(data)), centre, path: PathBuf::new(), left_out: Vec::new() }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let model = match () {
            () if has_extension(path, "obj") => obj::read(path)?,
            () if has_extension(path, "gltf") || has_extension(path, "glb") => gltf::read(path)?,
            () => bail!("{}: a mesh must be an .obj, .gltf or .glb file", path.display()),
        };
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
    models: BTreeMap<String, Model>,
    /// A scene has one sky, and its picture is large.
    sky: Option<(String, SkyPicture)>,
}

/// A scene written on Windows opens anywhere.
fn locate(file: &str, folder: &Path) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

impl SceneAssets {
    pub fn model(&self, file: &str) -> Option<&Model> {
        self.models.get(file)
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
