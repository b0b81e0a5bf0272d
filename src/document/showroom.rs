//! The scene that a model gets when it is opened by itself.

use std::path::Path;

use anyhow::Result;
use glam::DVec3;

use super::contents::Document;
use crate::scene::file::Source;
use crate::scene::{Camera, Material, MeshFile, Model, Object, Shape, bearing};

const STUDIO: &str = "version = 1\n\n[sky]\nkind = \"image\"\n\n[display]\ntone_mapping = true\n";

impl Document {
    /// A scene beside the model at `path`, which is on no disk yet.
    pub(super) fn showing_model(path: &Path) -> Result<Self> {
        let mut document = Self::read(&Source { path: path.with_extension("toml"), text: STUDIO.into() })?;
        let [name, file] =
            [path.file_stem(), path.file_name()].map(|name| name.unwrap_or_default().display().to_string());
        document.scene.assets.insert_model(&file, Model::open(path)?);
        document.scene.objects =
            [Object::new(&name, DVec3::ZERO, Shape::Mesh(MeshFile { file }), Material::default())].into();
        document.frame();
        Ok(document)
    }

    /// Looks at the objects from the front, a little above and to the right, so that they fill a square picture.
    fn frame(&mut self) {
        const FOV: f64 = 30.0;
        let extents = self.scene.objects.iter().map(|object| object.extent(&self.scene.assets));
        let Some(all) = extents.reduce(|a, b| a.union(b)) else { return };
        let (look_at, back) = (all.centre(), bearing(18.0, 152.0));
        let camera = Camera { position: look_at + back, look_at, fov: FOV };
        let (right, slope) = (camera.right(), 0.95 * (0.5 * FOV).to_radians().tan());
        // Each side of the view must clear the corner of the box that is nearest to it.
        let sides = [right, -right, back.cross(right), -back.cross(right)];
        let clearance = |side: DVec3| (back + side / slope).abs().dot(0.5 * all.size());
        let distance = sides.into_iter().map(clearance).fold(1e-6, f64::max);
        self.scene.camera = Camera { position: look_at + distance * back, ..camera };
    }
}
