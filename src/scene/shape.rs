//! The forms that objects take.

use glam::{DAffine3, DVec3};

use super::Meshes;
use super::parameters::{Spec, kinds, parameters};
use super::shapes::{Form, VARIANTS};
use crate::transport::geometry::Solid;

parameters! {
    pub struct BoxShape in "box" {
        /// Full edge lengths.
        size: DVec3 = DVec3::ONE, Spec::LENGTH;
    }
}

parameters! {
    pub struct Sphere in "sphere" {
        radius: f64 = 0.5, Spec::LENGTH;
    }
}

parameters! {
    pub struct MeshFile in "mesh" {
        /// Relative to the scene file.
        file: String = String::new(), Spec::ANY;
    }
}

parameters! {
    pub struct BuiltIn in "built_in" {
        form: Form = Form::Leaf, Spec::ANY;
        variant: u32 = 0, Spec::within(0.0, (VARIANTS - 1) as f64);
    }
}

kinds! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub enum Shape {
        Box(BoxShape) = "box",
        Sphere(Sphere) = "sphere",
        Mesh(MeshFile) = "mesh",
        BuiltIn(BuiltIn) = "built_in",
    }
}

impl Shape {
    pub fn cuboid(size: DVec3) -> Self {
        Self::Box(BoxShape { size })
    }

    pub fn sphere(radius: f64) -> Self {
        Self::Sphere(Sphere { radius })
    }

    pub fn built_in(form: Form, variant: u32) -> Self {
        Self::BuiltIn(BuiltIn { form, variant: variant % VARIANTS })
    }

    /// The solid, and what takes it to the object's own space. Nothing for a mesh not yet loaded.
    pub fn solid(&self, meshes: &Meshes) -> Option<(Solid, DAffine3)> {
        Some(match self {
            Self::Box(shape) => (Solid::Cube, DAffine3::from_scale(shape.size * 0.5)),
            Self::Sphere(shape) => (Solid::Sphere, DAffine3::from_scale(DVec3::splat(shape.radius))),
            Self::BuiltIn(shape) => (Solid::Mesh(shape.form.mesh(shape.variant)), DAffine3::IDENTITY),
            Self::Mesh(shape) => {
                let model = meshes.get(&shape.file)?;
                (Solid::Mesh(model.mesh.clone()), DAffine3::from_translation(model.centre))
            }
        })
    }
}
