//! What objects are made of.
//!
//! A material is one file, with its parameters and its [`Bsdf`], and one line in the list below.
//! Its scene keys, its inspector, its queue and its tests all come from that line.

pub mod dielectric;
pub mod diffuse;
pub mod fresnel;
mod kind;
pub mod metal;
pub mod microfacet;
pub mod paving;
pub mod sheet;
pub mod standard;
pub mod veins;
pub mod velvet;

use kind::materials;
pub use kind::{KindVisitor, MaterialKind, Record, Records, Site};

crate::parameters::parameters! {
    /// The materials of a mesh's own file.
    pub struct FromFile in "from_file" {}
}

materials! {
    diffuse::Diffuse = "diffuse",
    standard::Standard = "standard",
    metal::Metal = "metal",
    dielectric::Medium = "medium",
    sheet::Leaf = "leaf",
    velvet::Velvet = "velvet",
    paving::Paving = "paving",
}
