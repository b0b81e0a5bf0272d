//! What objects are made of.
//!
//! A material is one file, with its parameters and its [`Bsdf`], and one line in the list below.
//! Its scene keys, its inspector, its queue and its tests all come from that line.

pub mod code;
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

use std::collections::HashMap;

use kind::materials;
pub use kind::{KindVisitor, MaterialKind, Record, Records, Site};

use super::bsdf::{Bsdf, ShadingPoint};
use crate::math::{Bits, Portable, portable};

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
    code::Code = "code",
}

impl Records {
    /// One row for each of `materials`.
    pub fn of<'a, M: AsRef<Material> + 'a>(materials: impl IntoIterator<Item = (M, &'a Site)>) -> Self {
        // Idle lanes read the rows of other kinds too, whose first numbers are mostly below 1 and so find no shader.
        let (mut shaders, mut rows) = (vec![None], HashMap::new());
        let row = |(material, site): (M, &Site)| match material.as_ref() {
            Material::Code(code) => *rows.entry(code.source.clone()).or_insert_with(|| {
                shaders.push(code.shader().ok());
                Code::row(&shaders)
            }),
            other => other.record(site),
        };
        Self { rows: materials.into_iter().map(row).collect(), shaders }
    }
}

impl AsRef<Material> for Material {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Material {
    /// Hands `look` its BSDF, outside any scene.
    pub fn with_bsdf<R>(&self, at: ShadingPoint<Portable>, look: impl FnOnce(&dyn Bsdf<Portable>) -> R) -> R {
        struct Look<'a, F>(&'a Records, ShadingPoint<Portable>, F);
        impl<R, F: FnOnce(&dyn Bsdf<Portable>) -> R> KindVisitor for Look<'_, F> {
            type Output = R;
            fn visit<M: MaterialKind>(self) -> R {
                self.2(&M::bsdf(Record { records: self.0, object: Bits::splat(portable(), 0) }, self.1))
            }
        }
        Self::visit_kind(self.number(), Look(&Records::of([(self, &Site::default())]), at, look))
    }
}
