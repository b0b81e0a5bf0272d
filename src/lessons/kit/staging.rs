//! What a lesson puts into the scene.

use glam::{DVec3, dvec3};

use crate::scene::{Material, Object, Scene, Shape, Sky, Sun};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exhibit {
    pub objects: Vec<Object>,
}

impl From<Vec<Object>> for Exhibit {
    fn from(objects: Vec<Object>) -> Self {
        Self { objects }
    }
}

impl Exhibit {
    pub fn moved(mut self, offset: DVec3) -> Self {
        self.objects.iter_mut().for_each(|object| object.placement.position += offset);
        self
    }

    pub fn add_to(self, scene: &mut Scene) {
        scene.objects.extend(self.objects);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    pub sun: Option<Sun>,
    pub sky: Sky,
}

impl Lighting {
    /// Radiance 1 from every direction, in which whatever absorbs nothing must vanish.
    pub fn furnace() -> Self {
        Self { sun: None, sky: Sky::uniform(DVec3::ONE) }
    }

    pub fn apply(self, scene: &mut Scene) {
        (scene.sun, scene.sky) = (self.sun, self.sky);
    }
}

pub fn open_ground() -> Object {
    Object::new(
        "ground",
        dvec3(0.0, -0.5, 0.0),
        Shape::cuboid(dvec3(400.0, 1.0, 400.0)),
        Material::diffuse(DVec3::splat(0.6)),
    )
}
