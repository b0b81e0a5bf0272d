//! The picture that a scene lays on a box or a sphere.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use glam::UVec2;

use super::file::bitmap::EncodedImage;
use crate::parameters::{Spec, parameters};
use crate::transport::textures::{Bitmap, Covering, Picture, Sampler};

/// As a `texture`, this names the built-in squares.
pub const CHECKER: &str = "built-in:checker";

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Texture in "object" {
        /// Relative to the scene file.
        texture: String = String::new(), Spec::ANY;
        texture_size: f64 = 0.0, Spec::within(0.0, 1e9).slider(0.0, 10.0).unit("m");
    }
}

#[derive(Clone)]
pub struct TexturePicture {
    pub bitmap: Arc<Bitmap>,
    /// The file, from the root.
    pub path: PathBuf,
}

/// Eight squares a side.
static SQUARES: LazyLock<Arc<Bitmap>> = LazyLock::new(|| {
    let square = |place: usize| if (place + place / 8).is_multiple_of(2) { 255 } else { 110 };
    Arc::new(Bitmap::new(UVec2::splat(8), (0..64).map(square).collect()).with_mipmap(false))
});

impl TexturePicture {
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp", "tga", "bmp"];

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            bitmap: Arc::new(EncodedImage::File(path.into()).decode_alone()?.with_mipmap(false)),
            path: std::path::absolute(path)?,
        })
    }

    /// The checker, in the place of the file at `path`.
    pub fn squares(path: PathBuf) -> Self {
        Self { bitmap: SQUARES.clone(), path }
    }

    pub fn covering(&self, texture: &Texture) -> Covering {
        let sampler = Sampler { nearest: Arc::ptr_eq(&self.bitmap, &SQUARES), ..Sampler::default() };
        Covering { picture: Picture::new(self.bitmap.clone(), sampler), size: texture.texture_size as f32 }
    }
}

impl PartialEq for TexturePicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bitmap, &other.bitmap)
    }
}

impl fmt::Debug for TexturePicture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "TexturePicture({})", self.path.display())
    }
}
