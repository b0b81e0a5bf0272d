//! An immutable snapshot of everything that light meets, laid out for the walk.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};

use super::Pinhole;
use super::geometry::{Bounds, Geometry, Instance, Solid};
use super::light::Lights;
use super::material::fresnel;
use super::material::paving::Paving;
use super::material::sheet::Sheet;
use super::material::velvet::{Pile, Velvet};
use super::medium::fog::{Airlight, Fog};
use super::medium::{MAX_MEDIA, Medium, Nesting};
use super::sea::Sea;
use crate::math::{Bits, Mask, Recent, Rgb, Simd, Table, portable};

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    Diffuse {
        albedo: Vec3,
    },
    /// The smooth boundary of a medium.
    Medium(Medium),
    Paving(Paving),
    Sheet(Sheet),
    Velvet(Pile),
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
    Sea,
    Fog,
    Paving(Paving),
    Sheet(Sheet),
    Velvet(Arc<Velvet>),
    Scatter(Scattering),
}

pub(super) struct Scattering {
    pub g: f32,
    /// Behind a refracting boundary, through which no shadow ray can aim at the sun.
    pub buried: bool,
    /// All that a path can meet from inside, if the stage serves one medium alone.
    pub nearby: Option<Geometry>,
}

/// So many of the largest media have a stage each. The rest share them, or packs would be nearly empty.
const OWN_STAGES: u32 = 16;
const DIFFUSE: u32 = 0;
const BOUNDARY: u32 = 1;
const SEA_SURFACE: u32 = 2;
pub(super) const FOG: u32 = 3;
/// The number of the sea's medium, if there is a sea.
pub(super) const SEA: u32 = 1;

/// Looked up by object number.
#[derive(Default)]
pub(super) struct Objects {
    pub stage: Table,
    albedo: [Table; 3],
    pub medium: Table,
    /// 1 for a medium that rests on nothing opaque.
    pub stands_free: Table,
}

/// Looked up by medium number; 0 is air.
#[derive(Default)]
pub(super) struct Media {
    pub all: Vec<Medium>,
    pub eta: Table,
    /// The share of even light that the boundary lets in from air.
    pub admitted: Table,
    pub scatter_stage: Table,
    /// 1 if it scatters too little to free a ray from total reflection.
    pub traps: Table,
    pub bounds: Vec<Bounds>,
}

pub struct World {
    pub camera: Pinhole,
    pub lights: Lights,
    pub fog: Option<Fog>,
    pub airlight: Option<Airlight>,
    pub sea: Option<Sea>,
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
    /// Objects are numbered in the order of `bodies`, and the sea comes after them.
    pub fn new(camera: Pinhole, mut lights: Lights, fog: Option<Fog>, sea: Option<Sea>, bodies: &[Body]) -> Self {
        lights.sun.take_if(|sun| sun.irradiance == Vec3::ZERO);
        let mut world = Self {
            camera,
            airlight: fog.map(|fog| Airlight::new(fog, lights.sun, &lights.sky)),
            lights,
            fog,
            sea,
            geometry: Geometry::default(),
            opaque_and_clear: None,
            stages: vec![Stage::Diffuse, Stage::Boundary, Stage::Sea, Stage::Fog],
            objects: Objects::default(),
            media: Media::default(),
            camera_nesting: [0; 2],
            plain: false,
        };
        let mut instances: Vec<Instance> =
            bodies.iter().zip(0..).map(|(body, object)| instance(body, object)).collect();
        bodies.iter().for_each(|body| world.add_object(&body.surface));
        if let Some(sea) = &world.sea {
            let to_world = DAffine3::from_translation(sea.origin.as_dvec3());
            instances.push(Instance::new(Solid::Mesh(sea.surface.mesh.clone()), to_world, bodies.len() as u32));
            world.objects.push(SEA_SURFACE, Vec3::ONE);
        }
        world.add_media(bodies, &instances);
        let smooth = bodies.iter().any(|body| matches!(&body.solid, Solid::Mesh(mesh) if mesh.is_smooth()));
        world.plain = !smooth
            && fog.is_none()
            && world.lights.beam.is_none()
            && world.objects.stage.iter().all(|&stage| stage == DIFFUSE);
        world.geometry = Geometry::new(instances);
        world
    }

    pub fn is_sea(&self, object: u32) -> bool {
        self.objects.stage.get(object as usize) == Some(&SEA_SURFACE)
    }

    fn add_object(&mut self, surface: &Surface) {
        static VELVETS: Recent<Pile, Velvet> = Recent::empty();
        let known = || {
            self.stages.iter().position(|stage| match (stage, surface) {
                (Stage::Paving(known), Surface::Paving(paving)) => known == paving,
                (Stage::Sheet(known), Surface::Sheet(sheet)) => known == sheet,
                (Stage::Velvet(known), Surface::Velvet(pile)) => known.pile == *pile,
                _ => false,
            })
        };
        let stage = match *surface {
            Surface::Diffuse { albedo } => return self.objects.push(DIFFUSE, albedo),
            Surface::Medium(_) => return self.objects.push(BOUNDARY, Vec3::ONE),
            _ if let Some(stage) = known() => return self.objects.push(stage as u32, Vec3::ONE),
            Surface::Paving(paving) => Stage::Paving(paving),
            Surface::Sheet(sheet) => Stage::Sheet(sheet),
            Surface::Velvet(pile) => Stage::Velvet(VELVETS.get(pile, || Velvet::new(pile))),
        };
        self.objects.push(self.stages.len() as u32, Vec3::ONE);
        self.stages.push(stage);
    }

    fn add_media(&mut self, bodies: &[Body], instances: &[Instance]) {
        self.add_medium(Medium::AIR, FOG, Bounds::EMPTY);
        let mut filled: Vec<(&Instance, Medium)> = Vec::new();
        for (body, instance) in bodies.iter().zip(instances) {
            if let Surface::Medium(medium) = body.surface {
                filled.push((instance, medium));
            }
        }
        assert!(filled.len() < MAX_MEDIA, "scenes are checked against this limit when they are read");
        filled.sort_by_key(|(instance, _)| Reverse(instance.bounds.half_area().to_bits()));
        filled.splice(..0, self.sea.as_ref().map(|sea| (&instances[bodies.len()], sea.water)));
        if filled.is_empty() {
            return;
        }

        let mut nesting = Nesting::splat(portable(), [0; 2]);
        for (&(instance, medium), number) in filled.iter().zip(1..) {
            let (is_sea, mut bounds) = (instance.object as usize == bodies.len(), instance.bounds);
            if is_sea {
                bounds.min.y = f32::MIN;
            }
            self.objects.medium[instance.object as usize] = number;
            let stage = if medium.scatters() {
                let around = || instances.iter().filter(|other| other.bounds.overlaps(bounds)).cloned().collect();
                let nearby = (number <= OWN_STAGES).then(|| Geometry::new(around()));
                self.scatter_stage(Scattering { g: medium.g, buried: medium.eta != 1.0 && !is_sea, nearby })
            } else {
                FOG
            };
            self.add_medium(medium, stage, bounds);
            let inside = bounds.overlaps(Bounds::around([glam::Vec3A::ZERO])) && holds_camera(instance, is_sea);
            nesting = nesting.crossed(Bits::splat(portable(), number), Mask::splat(portable(), !inside));
        }
        self.camera_nesting = nesting.0.map(Bits::first);

        let is_opaque = |instance: &Instance| self.objects.medium[instance.object as usize] == 0;
        let (opaque, clear) = instances[..bodies.len()].iter().cloned().partition(is_opaque);
        let (opaque, clear) = (Geometry::new(opaque), Geometry::new(clear));
        for Instance { object, bounds, .. } in clear.instances() {
            let support = opaque.first_hit(bounds.centre().into(), Vec3::NEG_Y);
            self.objects.stands_free[*object as usize] =
                support.is_none_or(|hit| hit.distance.first() > 0.5 * bounds.size().y).into();
        }
        self.opaque_and_clear = Some((opaque, clear));
    }

    fn scatter_stage(&mut self, new: Scattering) -> u32 {
        let serves = |stage: &Stage| matches!(stage, Stage::Scatter(Scattering { g, buried, nearby: None }) if (*g, *buried) == (new.g, new.buried));
        self.stages.iter().position(serves).unwrap_or_else(|| {
            self.stages.push(Stage::Scatter(new));
            self.stages.len() - 1
        }) as u32
    }

    fn add_medium(&mut self, medium: Medium, scatter_stage: u32, bounds: Bounds) {
        self.media.bounds.push(bounds);
        let turns = medium.sigma_s.min_element() * (1.0 - medium.g.abs()) * bounds.size().min_element();
        self.media.traps.push((turns < 1.0).into());
        self.media.all.push(medium);
        self.media.eta.push(medium.eta.to_bits());
        static REFLECTED: Recent<f32, f32> = Recent::empty();
        let reflected = if medium.scatters() { *REFLECTED.get(medium.eta, || fresnel::mean(medium.eta)) } else { 0.0 };
        self.media.admitted.push((1.0 - reflected).to_bits());
        self.media.scatter_stage.push(scatter_stage);
    }
}

impl Objects {
    #[inline(always)]
    pub fn albedo<S: Simd>(&self, object: Bits<S>) -> Rgb<S> {
        let [red, green, blue] = &self.albedo;
        Rgb::new(red.floats(object), green.floats(object), blue.floats(object))
    }

    fn push(&mut self, stage: u32, albedo: Vec3) {
        self.stage.push(stage);
        self.albedo.iter_mut().zip(albedo.to_array()).for_each(|(table, channel)| table.push(channel.to_bits()));
        self.medium.push(0);
        self.stands_free.push(0);
    }
}

/// A fold turns the sea's faces over, so there the crossings are counted.
fn holds_camera(instance: &Instance, is_sea: bool) -> bool {
    let (alone, upward) = (Geometry::new(vec![instance.clone()]), Vec3::new(0.01, 1.0, 0.02).normalize());
    if !is_sea {
        return alone.first_hit(Vec3::ZERO, upward).is_some_and(|hit| hit.from_inside.any());
    }
    let past = |&from: &Vec3| Some(from + upward * (alone.first_hit(from, upward)?.distance.first() * 1.000_01 + 1e-4));
    std::iter::successors(past(&Vec3::ZERO), past).take(64).count() % 2 == 1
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
