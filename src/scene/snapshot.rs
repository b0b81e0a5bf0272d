//! From a description to the world that the tracer sees.

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::shapes::Form as BuiltInForm;
use super::{Beam, Fog, Material, Object, Scene, Sea, Shape, Sky, Water, bearing};
use crate::math::{Recent, Texture};
use crate::transport::geometry::Solid;
use crate::transport::light::{self, Form, Lamps, Lights, atmosphere};
use crate::transport::material::Site;
use crate::transport::medium::{Homogeneous, fog};
use crate::transport::sea::{self, SeaSurface, Waves};
use crate::transport::{Body, Company, Environment, World};

impl Scene {
    /// Meshes keep their hierarchies, so this costs little however large they are.
    pub fn snapshot(&self) -> World {
        let eye = self.camera.position;
        let objects: Vec<&Object> = self.objects.iter().collect();
        let numbered = objects.into_par_iter().with_min_len(4096).enumerate();
        let bodies: Vec<Body> = numbered.flat_map_iter(|(owner, object)| self.bodies(object, owner as u32)).collect();
        let environment = Environment {
            camera: self.camera.pinhole(),
            lens: self.lens.physical(&self.camera),
            lights: self.lights(),
            fog: self.fog.as_ref().filter(|fog| fog.beta > 0.0).map(|fog| fog.physical(eye.y)),
            sea: self.sea.as_ref().map(|sea| sea.physical(eye)),
            strategy: self.sampling.strategy,
            reference: self.sampling.reference,
        };
        World::new(environment, &bodies)
    }

    /// Its one body, or else the pieces or the instances of its model.
    fn bodies<'a>(&'a self, object: &'a Object, owner: u32) -> impl Iterator<Item = Body<'a>> {
        let eye = self.camera.position;
        let to_world = DAffine3::from_translation(-eye) * object.placement.to_world();
        let veined = matches!(&object.shape, Shape::BuiltIn(shape) if shape.form == BuiltInForm::Leaf);
        let body = |form: Form, to_object: DAffine3| Body {
            form,
            to_world: to_world * to_object,
            material: &object.material,
            covering: self.assets.covering(object),
            site: Site { eye, veined },
            emission: object.light().as_vec3(),
            density: 1.0,
            owner,
            company: Company::Alone,
        };
        let model = if let Shape::Mesh(mesh) = &object.shape { self.assets.model(&mesh.file) } else { None };
        let (mut whole, mut several) = (None, Vec::new());
        match (model, &object.material, object.shape.point_lamp()) {
            (_, _, Some((_, cone))) => whole = Some(body(Form::Point(cone), DAffine3::IDENTITY)),
            // A medium fills all of a model as one body.
            (None, ..) | (_, Material::Medium(_), _) => {
                whole = object.shape.solid(&self.assets).map(|(solid, to_object)| body(Form::Solid(solid), to_object))
            }
            (Some(model), Material::FromFile(_), _) => {
                // A file's glass keeps its colour at any scale.
                let density = to_world.matrix3.determinant().abs().cbrt().recip() as f32;
                several.extend(model.pieces(&object.parts).into_iter().map(|piece| Body {
                    material: piece.material,
                    emission: (object.light() + piece.emission).as_vec3(),
                    density: if piece.is_from_file { density } else { 1.0 },
                    company: piece.company,
                    ..body(Form::Solid(Solid::Mesh(piece.mesh)), model.to_file() * piece.to_model)
                }))
            }
            (Some(model), ..) => several.extend(
                model
                    .instances()
                    .map(|(mesh, &copy)| body(Form::Solid(Solid::Mesh(mesh.clone())), model.to_file() * copy)),
            ),
        }
        whole.into_iter().chain(several)
    }

    /// Without the lamps, which are among the objects.
    pub fn lights(&self) -> Lights {
        static SKIES: Recent<f64, Texture> = Recent::empty();
        let mut transmittance = DVec3::ONE;
        let sky = match (&self.sky, &self.sun) {
            (Sky::Uniform(sky), _) => light::Sky::Uniform(sky.radiance.as_vec3()),
            (Sky::Image(sky), _) => {
                self.assets.panorama(&sky.file).map_or(light::Sky::Uniform(Vec3::ZERO), |panorama| {
                    let rotation = (sky.rotation / 360.0).rem_euclid(1.0) as f32;
                    light::Sky::Image { panorama, rotation, strength: sky.strength as f32 }
                })
            }
            (Sky::Atmosphere(_), None) => light::Sky::Uniform(Vec3::ZERO),
            (Sky::Atmosphere(_), Some(sun)) => {
                let sine = sun.direction().y;
                transmittance = atmosphere::sun_transmittance(sine);
                light::Sky::Atmosphere {
                    view: SKIES.get(sine, || atmosphere::sky_view(sine)),
                    sunward: bearing(0.0, sun.azimuth).xz().as_vec2(),
                    irradiance: sun.irradiance.as_vec3(),
                }
            }
        };
        let sun = self.sun.as_ref().map(|sun| {
            let radius = sun.angular_radius.to_radians() as f32;
            light::Sun::new(sun.direction().as_vec3(), (sun.irradiance * transmittance).as_vec3(), radius)
        });
        let beam = self.beam.as_ref().map(|beam| beam.physical(self.camera.position));
        Lights { sun, sky, beam, lamps: Lamps::default() }
    }
}

impl Fog {
    pub fn physical(&self, eye_height: f64) -> fog::Fog {
        fog::Fog {
            beta: self.beta as f32,
            // Fog that never thins has no sun; at this rate it thins by a tenth in 100 km.
            falloff: self.falloff.max(1e-6) as f32,
            g: self.g as f32,
            albedo: self.omega as f32,
            method: self.method,
            airlight_only: self.airlight_only,
            eye_height: eye_height as f32,
        }
    }
}

impl Sea {
    fn physical(&self, eye: DVec3) -> sea::Sea {
        static SURFACES: Recent<[f64; 5], SeaSurface> = Recent::empty();
        let Water { wind, chop, time, turbidity, foam, breaking, schlick } = self.water;
        let centre = SeaSurface::centre_for(eye.xz(), wind);
        let build = || SeaSurface::new(Waves::new(wind, chop, time, centre));
        let surface = SURFACES.get([wind, chop, time, centre.x, centre.y], build);
        let (sigma_a, sigma_s) = (Water::SIGMA_A.as_vec3(), Vec3::splat((Water::SIGMA_S * turbidity) as f32));
        let water = Homogeneous { eta: sea::ETA, sigma_a, sigma_s, g: Water::G as f32, ..Homogeneous::AIR };
        let origin = (DVec3::new(centre.x, self.level, centre.y) - eye).as_vec3();
        sea::Sea { surface, origin, water, foam, breaking: breaking as f32, schlick }
    }
}

impl Beam {
    fn physical(&self, eye: DVec3) -> light::Beam {
        light::Beam {
            source: (self.position - eye).as_vec3(),
            direction: bearing(self.elevation, self.azimuth).as_vec3(),
            radius: self.radius as f32,
            irradiance: self.irradiance.as_vec3(),
        }
    }
}
