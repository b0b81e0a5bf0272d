//! From a description to the world that the tracer sees.

use glam::DAffine3;

use super::{Object, Scene, Sky};
use crate::transport::{Body, World, light};

impl Scene {
    /// Meshes keep their hierarchies, so this costs little however large they are.
    pub fn snapshot(&self) -> World {
        let to_camera = DAffine3::from_translation(-self.camera.position);
        let body = |object: &Object| {
            let (solid, to_object) = object.shape.solid(&self.meshes)?;
            Some(Body {
                solid,
                to_world: to_camera * object.placement.to_world() * to_object,
                surface: object.material.surface(),
            })
        };
        let bodies: Vec<Body> = self.objects.iter().filter_map(body).collect();
        let sun = self.sun.as_ref().map(|sun| {
            light::Sun::new(sun.direction().as_vec3(), sun.irradiance.as_vec3(), sun.angular_radius.to_radians() as f32)
        });
        let sky = match &self.sky {
            Sky::Uniform(sky) => light::Sky::Uniform(sky.radiance.as_vec3()),
        };
        World::new(self.camera.pinhole(), sun, sky, &bodies)
    }
}
