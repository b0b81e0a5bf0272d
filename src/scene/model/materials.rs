//! A file's materials, in words that glTF and MTL share.

use std::fmt::Display;

use glam::{DVec3, Vec2, Vec3, Vec4};

use crate::scene::file::bitmap::EncodedImage;
use crate::scene::{Material, Standard};
use crate::transport::textures::{Layout, Maps, Opacity, TextureMap};

#[derive(Clone)]
pub struct FileMaterial {
    pub material: Material,
    pub emission: DVec3,
    /// Their bitmaps are numbers among the file's images.
    pub maps: Maps<usize>,
    pub opacity: Option<Opacity>,
    /// A picture with no alpha gives it by its brightness, as in MTL.
    pub alpha_may_be_grey: bool,
    /// If it glows, its back does too.
    pub is_two_sided: bool,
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
            is_two_sided: false,
            tint: DVec3::ONE,
        }
    }
}

pub fn image_map(image: usize, layout: Layout, weights: Vec4) -> TextureMap<usize> {
    TextureMap { bitmap: image, layout, weights, offset: 0.0 }
}

#[derive(Default)]
pub struct FileMaterials {
    pub list: Vec<FileMaterial>,
    pub names: Vec<String>,
    /// From the triangle of this number on, the material of that. A number past the list is the default one.
    pub runs: Vec<(usize, usize)>,
    pub images: Vec<EncodedImage>,
    /// These four have one entry for each vertex, or none. The normals take the place of the mesh's.
    pub uv: [Vec<Vec2>; 2],
    pub colors: Vec<Vec4>,
    pub normals: Vec<Vec3>,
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
}
