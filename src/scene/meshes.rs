//! The mesh files that a scene has loaded, each once however many objects use it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use glam::DVec3;

use super::file::{gltf, obj};
use crate::film::files::has_extension;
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
}

impl Model {
    /// Turns a mesh whose faces all point inward the right way out, so that it can hold a medium.
    pub fn new(positions: &[DVec3], mut data: MeshData) -> Self {
        let extreme = |pick: fn(DVec3, DVec3) -> DVec3| positions.iter().copied().reduce(pick).unwrap_or_default();
        let centre = 0.5 * (extreme(DVec3::min) + extreme(DVec3::max));
        data.positions = positions.iter().map(|&at| (at - centre).as_vec3()).collect();
        let volume = |&triangle: &[u32; 3]| {
            let [a, b, c] = data.corners(triangle).map(|corner| corner.as_dvec3());
            a.dot(b.cross(c))
        };
        if data.triangles.iter().map(volume).sum::<f64>() < 0.0 {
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

/// By the file's name as the scene writes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Resource))]
pub struct Meshes(BTreeMap<String, Model>);

impl Meshes {
    pub fn get(&self, file: &str) -> Option<&Model> {
        self.0.get(file)
    }

    pub fn insert(&mut self, file: &str, model: Model) {
        self.0.insert(file.to_owned(), model);
    }

    pub fn load(&mut self, file: &str, folder: &Path) -> Result<()> {
        ensure!(!file.is_empty(), "a mesh needs a `file`, such as file = \"model.obj\"");
        if self.0.contains_key(file) {
            return Ok(());
        }
        // A scene written on Windows opens anywhere.
        self.insert(file, Model::open(&folder.join(file.replace('\\', "/")))?);
        Ok(())
    }
}
