//! The meshes, textures and images of skies that a scene has loaded, each once however often it is used.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use glam::{UVec2, Vec4};
use imbl::OrdMap;

use super::file::panorama;
use super::{CHECKER, Loading, Material, Model, Object, Shape, TexturePicture, studio};
use crate::math::apart;
use crate::transport::light::Panorama;
use crate::transport::textures::Covering;

/// As a sky's `file`, this names the built-in image.
pub const STUDIO: &str = "built-in:studio";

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
    textures: OrdMap<String, TexturePicture>,
    /// A scene has one sky, and its picture is large.
    sky: Option<(String, SkyPicture)>,
}

/// What reading a scene does about a mesh or a sky that cannot be read.
pub enum Missing<'a> {
    Refuse,
    /// Puts a placeholder there, and adds the cause to this list.
    Replace(&'a mut Vec<anyhow::Error>),
}

impl Missing<'_> {
    /// For one more reader.
    pub fn again(&mut self) -> Missing<'_> {
        match self {
            Self::Refuse => Missing::Refuse,
            Self::Replace(causes) => Missing::Replace(causes),
        }
    }

    pub fn tolerate(&mut self, error: anyhow::Error) -> Result<()> {
        let Self::Replace(causes) = self else { return Err(error) };
        causes.push(error);
        Ok(())
    }
}

/// A scene written on Windows opens anywhere.
pub fn locate(file: &str, folder: &Path) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

impl SceneAssets {
    pub fn model(&self, file: &str) -> Option<&Model> {
        self.models.get(file)
    }

    /// The model of an object whose material is `from_file`.
    pub fn model_in_own_materials(&self, object: &Object) -> Option<&Model> {
        let (Shape::Mesh(mesh), Material::FromFile(_)) = (&object.shape, &object.material) else { return None };
        self.model(&mesh.file)
    }

    /// How many bodies of `object` hold a medium.
    pub fn media_in(&self, object: &Object) -> usize {
        let of_model = self.model_in_own_materials(object).map_or(0, |model| model.media(&object.parts));
        of_model + usize::from(matches!(object.material, Material::Medium(_)))
    }

    pub fn models(&self) -> impl Iterator<Item = &Model> {
        self.models.values()
    }

    pub fn insert_model(&mut self, file: &str, model: Model) {
        self.models.insert(file.to_owned(), model);
    }

    pub fn load_model(&mut self, file: &str, folder: &Path, loading: &Loading) -> Result<()> {
        ensure!(!file.is_empty(), "a mesh needs a `file`, such as file = \"model.obj\"");
        if !self.models.contains_key(file) {
            self.insert_model(file, Model::open(&locate(file, folder), loading)?);
        }
        Ok(())
    }

    pub fn replace_model(&mut self, file: &str, folder: &Path) -> Result<()> {
        Model::placeholder(&locate(file, folder)).map(|model| self.insert_model(file, model))
    }

    /// Nothing for the checker, which has no file.
    pub fn texture(&self, file: &str) -> Option<&TexturePicture> {
        self.textures.get(file)
    }

    pub fn covering(&self, object: &Object) -> Option<Covering> {
        match object.texture.texture.as_str() {
            file if file.is_empty() || !object.takes_texture() => None,
            CHECKER => Some(TexturePicture::squares(PathBuf::new()).covering(&object.texture)),
            file => self.texture(file).map(|picture| picture.covering(&object.texture)),
        }
    }

    pub fn insert_texture(&mut self, file: &str, picture: TexturePicture) {
        self.textures.insert(file.to_owned(), picture);
    }

    /// If it cannot be read, the checker takes its place.
    pub fn load_texture(&mut self, file: &str, folder: &Path) -> Result<()> {
        if file.is_empty() || file == CHECKER || self.textures.contains_key(file) {
            return Ok(());
        }
        let path = std::path::absolute(locate(file, folder))?;
        let opened = TexturePicture::open(&path);
        self.insert_texture(file, opened.as_ref().cloned().unwrap_or_else(|_| TexturePicture::squares(path)));
        opened.map(drop)
    }

    /// With an even grey.
    pub fn replace_sky(&mut self, file: &str, folder: &Path) -> Result<()> {
        let panorama = Arc::new(Panorama::new(UVec2::ONE, vec![Vec4::splat(0.5)]));
        self.set_sky(file, SkyPicture { panorama, path: std::path::absolute(locate(file, folder))? });
        Ok(())
    }

    /// Every file that has been read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.models
            .values()
            .flat_map(Model::paths)
            .chain(self.textures.values().map(|picture| &*picture.path))
            .chain(self.sky.iter().map(|(_, picture)| &*picture.path))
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
