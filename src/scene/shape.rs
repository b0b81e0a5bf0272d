//! The forms that objects take.

use glam::{DAffine3, DVec3};

use super::SceneAssets;
use super::shapes::{Form, VARIANTS};
use crate::parameters::{Spec, kinds, parameters};
use crate::transport::geometry::{Bounds, Solid};
use crate::transport::light::Cone;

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

parameters! {
    pub struct PointLamp in "point" {
        intensity: DVec3 = DVec3::splat(10.0), Spec::LAMP;
    }
}

parameters! {
    /// It shines along its own −Y: down, until it is turned.
    pub struct SpotLamp in "spot" include lamp: PointLamp {
        /// From the axis to the edge of the cone.
        angle: f64 = 30.0, Spec::within(0.01, 180.0).slider(1.0, 90.0).unit("°");
        /// The outer share of that angle, over which the light fades.
        blend: f64 = 0.3, Spec::SHARE;
    }
}

kinds! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub enum Shape {
        Box(BoxShape) = "box",
        Sphere(Sphere) = "sphere",
        Mesh(MeshFile) = "mesh",
        BuiltIn(BuiltIn) = "built_in",
        Point(PointLamp) = "point",
        Spot(SpotLamp) = "spot",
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

    /// The intensity and the cone, if it is a point of light.
    pub fn point_lamp(&self) -> Option<(DVec3, Cone)> {
        match self {
            Self::Point(lamp) => Some((lamp.intensity, Cone::ALL_ROUND)),
            Self::Spot(SpotLamp { lamp, angle, blend }) => {
                Some((lamp.intensity, Cone { inner: (1.0 - blend) * angle / 360.0, outer: angle / 360.0 }))
            }
            _ => None,
        }
    }

    /// The solid, and what takes it to the object's own space. Nothing for a point, or a mesh not yet loaded.
    pub fn solid(&self, assets: &SceneAssets) -> Option<(Solid, DAffine3)> {
        Some(match self {
            Self::Box(shape) => (Solid::Cube, DAffine3::from_scale(shape.size * 0.5)),
            Self::Sphere(shape) => (Solid::Sphere, DAffine3::from_scale(DVec3::splat(shape.radius))),
            Self::BuiltIn(shape) => (Solid::Mesh(shape.form.mesh(shape.variant)), DAffine3::IDENTITY),
            Self::Point(_) | Self::Spot(_) => return None,
            Self::Mesh(shape) => {
                let model = assets.model(&shape.file)?;
                (Solid::Mesh(model.mesh().clone()), model.to_file())
            }
        })
    }

    /// The same with only the solid's bounds, for which a model's instances need not be copied.
    pub fn bounds(&self, assets: &SceneAssets) -> Option<(Bounds, DAffine3)> {
        match self {
            Self::Mesh(shape) => assets.model(&shape.file).map(|model| (model.bounds(), model.to_file())),
            _ => self.solid(assets).map(|(solid, to_object)| (solid.bounds(), to_object)),
        }
    }
}
