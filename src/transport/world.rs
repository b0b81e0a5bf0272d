//! An immutable snapshot of everything that light meets, laid out for the walk.

use std::cmp::Reverse;

use glam::{DAffine3, DVec3, Vec3};

use super::Pinhole;
use super::geometry::{FAR, Geometry, Instance, Ray, Solid};
use super::light::{Sky, Sun};
use super::material::fresnel;
use super::medium::{MAX_MEDIA, Medium, Nesting};
use crate::math::{Bits, lane, lanes, portable};

#[derive(Clone)]
pub enum Surface {
    Diffuse {
        albedo: Vec3,
    },
    /// The smooth boundary of a medium.
    Medium(Medium),
}

pub struct Body {
    pub solid: Solid,
    /// To a space whose origin is the camera, so that f32 is enough anywhere in the world.
    pub to_world: DAffine3,
    pub surface: Surface,
}

/// One kind of event. Paths queue by stage, so that each pack does one thing in all its lanes.
pub(super) enum Stage {
    Diffuse,
    Boundary,
    /// A scattering inside a medium; `nearby` is all that a path can meet from there.
    Scatter {
        medium: u32,
        nearby: Geometry,
        bounds: super::geometry::Bounds,
    },
}

const DIFFUSE: u32 = 0;
const BOUNDARY: u32 = 1;

/// Looked up by object number.
#[derive(Default)]
pub(super) struct Objects {
    pub stage: Vec<u32>,
    pub albedo: Vec<Vec3>,
    pub medium: Vec<u32>,
}

/// Looked up by medium number; 0 is air.
#[derive(Default)]
pub(super) struct Media {
    pub all: Vec<Medium>,
    pub eta: Vec<f32>,
    /// The share of even light that the boundary lets in from air.
    pub admitted: Vec<f32>,
    pub scatter_stage: Vec<u32>,
}

pub struct World {
    pub camera: Pinhole,
    pub sun: Option<Sun>,
    pub sky: Sky,
    pub geometry: Geometry,
    /// If there are media: the objects that stop a shadow ray, and those that let it through.
    pub(super) opaque_and_clear: Option<(Geometry, Geometry)>,
    pub(super) stages: Vec<Stage>,
    pub(super) objects: Objects,
    pub(super) media: Media,
    /// The media that the camera is inside.
    pub(super) camera_nesting: [u32; 2],
    /// Only flat-shaded diffuse surfaces, whose paths carry less state.
    pub(super) plain: bool,
}

impl World {
    /// Objects are numbered in the order of `bodies`.
    pub fn new(camera: Pinhole, sun: Option<Sun>, sky: Sky, bodies: &[Body]) -> Self {
        let instances: Vec<Instance> = bodies.iter().zip(0..).map(|(body, object)| instance(body, object)).collect();
        let mut objects = Objects::default();
        for body in bodies {
            let (stage, albedo) = match body.surface {
                Surface::Diffuse { albedo } => (DIFFUSE, albedo),
                Surface::Medium(_) => (BOUNDARY, Vec3::ONE),
            };
            objects.stage.push(stage);
            objects.albedo.push(albedo);
            objects.medium.push(0);
        }
        let smooth = bodies.iter().any(|body| matches!(&body.solid, Solid::Mesh(mesh) if mesh.is_smooth()));
        let mut world = Self {
            camera,
            sun: sun.filter(|sun| sun.irradiance != Vec3::ZERO),
            sky,
            geometry: Geometry::new(instances.clone()),
            opaque_and_clear: None,
            stages: vec![Stage::Diffuse, Stage::Boundary],
            plain: !smooth && objects.stage.iter().all(|&stage| stage == DIFFUSE),
            objects,
            media: Media::default(),
            camera_nesting: [0; 2],
        };
        world.add_media(bodies, &instances);
        world
    }

    fn add_media(&mut self, bodies: &[Body], instances: &[Instance]) {
        self.add_medium(Medium::AIR, 0);
        let mut filled: Vec<(&Instance, Medium)> = Vec::new();
        for (body, instance) in bodies.iter().zip(instances) {
            if let Surface::Medium(medium) = body.surface {
                filled.push((instance, medium));
            }
        }
        if filled.is_empty() {
            return;
        }
        assert!(filled.len() <= MAX_MEDIA, "scenes are checked against this limit when they are read");
        filled.sort_by_key(|(instance, _)| Reverse(instance.bounds.half_area().to_bits()));

        let mut nesting = Nesting::splat(portable(), [0; 2]);
        for (&(instance, medium), number) in filled.iter().zip(1..) {
            self.objects.medium[instance.object as usize] = number;
            self.add_medium(medium, self.stages.len() as u32);
            if medium.scatters() {
                let nearby = instances.iter().filter(|other| other.bounds.overlaps(instance.bounds)).cloned().collect();
                self.stages.push(Stage::Scatter {
                    medium: number,
                    nearby: Geometry::new(nearby),
                    bounds: instance.bounds,
                });
            }
            let upward = Ray { origin: lanes(Vec3::ZERO), direction: lanes(Vec3::new(0.01, 1.0, 0.02).normalize()) };
            let hit = Geometry::new(vec![instance.clone()]).nearest(&upward, lane(FAR.into()));
            nesting = nesting.crossed(Bits::splat(portable(), number), !(hit.found & hit.from_inside));
        }
        self.camera_nesting = nesting.0.map(Bits::first);

        let is_opaque = |instance: &Instance| self.objects.medium[instance.object as usize] == 0;
        let (opaque, clear) = instances.iter().cloned().partition(is_opaque);
        self.opaque_and_clear = Some((Geometry::new(opaque), Geometry::new(clear)));
    }

    fn add_medium(&mut self, medium: Medium, scatter_stage: u32) {
        self.media.all.push(medium);
        self.media.eta.push(medium.eta);
        self.media.admitted.push(if medium.scatters() { 1.0 - fresnel::mean(medium.eta) } else { 1.0 });
        self.media.scatter_stage.push(scatter_stage);
    }
}

/// A medium grows by a few rounding errors, so that where it stands exactly on something opaque,
/// rays meet that first and never slip into it.
fn instance(body: &Body, object: u32) -> Instance {
    let exact = Instance::new(body.solid.clone(), body.to_world, object);
    if !matches!(body.surface, Surface::Medium(_)) {
        return exact;
    }
    let local = body.solid.bounds();
    let growth = 2e-6 * f64::from(exact.bounds.min.abs().max(exact.bounds.max.abs()).max_element());
    let stretch = DVec3::from_array([0, 1, 2].map(|axis| body.to_world.matrix3.col(axis).length()));
    let scale = 1.0 + (2.0 * growth / (local.size().as_dvec3() * stretch)).min(DVec3::splat(1e-3));
    let centre = local.centre().as_dvec3();
    let grown = DAffine3::from_translation(centre) * DAffine3::from_scale(scale) * DAffine3::from_translation(-centre);
    Instance::new(body.solid.clone(), body.to_world * grown, object)
}
