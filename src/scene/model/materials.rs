//! A file's materials, in words that glTF and MTL share.

use std::fmt::Display;

use glam::{DVec3, Vec4};

use crate::scene::file::bitmap::EncodedImage;
use crate::scene::{Material, Standard};
use crate::transport::textures::{Layout, Maps, Opacity, TextureMap};

#[derive(Clone)]
pub struct FileMaterial {
    pub material: Material,
    /// From both sides, since the backs of faces are drawn as their fronts are.
    pub emission: DVec3,
    /// Their bitmaps are numbers among the file's images.
    pub maps: Maps<usize>,
    pub opacity: Option<Opacity>,
    /// A picture with no alpha gives it by its brightness, as in MTL.
    pub alpha_may_be_grey: bool,
    /// What glass lets through, on top of its own absorption.
    pub tint: DVec3,
}

impl Default for FileMaterial {
    fn default() -> Self {
        Self {
            material: Material::Standard(Standard::default()),
            emission: DVec3::ZERO,
            maps: Maps::default(),
            opacity: None,
            alpha_may_be_grey: false,
            tint: DVec3::ONE,
        }
    }
}

pub fn image_map(image: usize, layout: Layout, weights: Vec4) -> TextureMap<usize> {
    TextureMap { bitmap: image, layout, weights }
}

#[derive(Default)]
pub struct FileMaterials {
    pub list: Vec<FileMaterial>,
    pub names: Vec<String>,
    /// All that has no material has vertex colours, which are then its whole colour.
    pub is_painted: bool,
    pub images: Vec<EncodedImage>,
    /// Its libraries of materials, or its buffers.
    pub other_files: Vec<std::path::PathBuf>,
    pub unread: Tally,
}

/// How many things have gone wrong, and the first.
#[derive(Clone, Default)]
pub struct Tally(pub Option<(usize, String)>);

impl Tally {
    pub fn add(&mut self, cause: impl Display) {
        self.0.get_or_insert_with(|| (0, format!("{cause:#}"))).0 += 1;
    }

    pub fn and(&self, later: &Self) -> Self {
        Self(self.0.iter().chain(&later.0).cloned().reduce(|(count, first), (more, _)| (count + more, first)))
    }
}
