//! An immutable snapshot of everything that light meets, laid out for packs of paths.

mod growth;
mod media;
mod medium_traits;
mod textured;

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine3, Vec3};
use growth::{Interior, grow};
pub(super) use media::{Coefficients, Media, Occluders, SEA};
pub(super) use medium_traits::Trait;
pub(super) use textured::SurfaceSpots;
use textured::Textured;

use super::geometry::{Geometry, Instance, Mesh, Solid, able_to_hold_a_medium};
use super::light::{Form, Lamp, Lamps, Lights};
use super::material::microfacet::LEAST_ROUGHNESS;
use super::material::{Material, Records, Site, Standard};
use super::medium::Homogeneous;
use super::medium::fog::{Airlight, Fog};
use super::sampling::Strategy;
use super::sea::Sea;
use super::textures::{Covered, Covering, Role, Textures};
use super::{Pinhole, ThinLens};
use crate::math::Table;

pub struct Body<'a> {
    pub form: Form,
    /// To a space whose origin is the camera, so that f32 is enough anywhere in the world.
    pub to_world: DAffine3,
    pub material: &'a Material,
    /// The picture on a box or a sphere.
    pub covering: Option<Covering>,
    pub site: Site,
    /// The radiance of a solid's outside, or the intensity of a point.
    pub emission: Vec3,
    /// A factor on the coefficients of its medium.
    pub density: f32,
    /// Which of the scene's objects it belongs to. A model has a body for each of its materials.
    pub owner: u32,
    pub company: Company,
}

/// Rays meet the opaque pieces of a model as one mesh.
#[derive(Clone)]
pub enum Company {
    Alone,
    /// This mesh joins it and the bodies that follow it.
    Leads(Arc<Mesh>),
    Follows,
}

impl Body<'_> {
    fn traced_material(&self) -> Cow<'_, Material> {
        let is_uneven = |all: &Arc<Textures>| all.opacity.is_some() || all.has(Role::Normal);
        match (&self.form, self.material) {
            // This is the same surface, and it keeps textures out of the matte one's code, which most paths run.
            (_, Material::Diffuse(matte)) if self.covering.is_some() => Cow::Owned(Material::Standard(Standard {
                base_color: matte.albedo,
                specular: 0.0,
                ..Standard::default()
            })),
            // A mirror's photons start anywhere on its mesh, and know of neither holes nor mapped normals.
            (Form::Solid(Solid::Mesh(mesh)), Material::Standard(standard))
                if mesh.textures().is_some_and(is_uneven) =>
            {
                let [roughness, clearcoat_roughness] = [standard.roughness, standard.clearcoat_roughness]
                    .map(|roughness| roughness.max(LEAST_ROUGHNESS.into()));
                Cow::Owned(Material::Standard(Standard { roughness, clearcoat_roughness, ..*standard }))
            }
            _ => Cow::Borrowed(self.material),
        }
    }

    fn add_textures(&self, textured: &mut Textured) {
        match (&self.form, self.covering.clone()) {
            (Form::Solid(Solid::Mesh(mesh)), _) => textured.push_mesh(mesh, &self.to_world),
            (Form::Solid(solid), Some(covering)) => {
                textured.push_solid(Covered::new(covering, matches!(solid, Solid::Sphere), self.to_world))
            }
            _ => textured.push_plain(),
        }
    }
}

/// All of a world but its bodies.
pub struct Environment {
    pub camera: Pinhole,
    pub lens: Option<ThinLens>,
    /// Their lamps are found among the bodies.
    pub lights: Lights,
    pub fog: Option<Fog>,
    pub sea: Option<Sea>,
    pub strategy: Strategy,
    /// Turns every approximation off.
    pub reference: bool,
}

/// What a path does at its next vertex. Paths queue by stage, so that a pack does one thing in all its lanes.
#[derive(Clone, Copy)]
pub(super) enum Stage<'a> {
    /// With the number of a kind of material.
    Surface(usize),
    Sea(&'a Sea),
    Fog(&'a Fog),
    /// A scattering in a medium, with all that a path can meet from there.
    Medium(&'a Geometry),
}

/// The stages are numbered in that order.
const SEA_STAGE: u32 = Material::TRACED_KINDS as u32;
const FOG_STAGE: u32 = SEA_STAGE + 1;

/// Looked up by object number.
#[derive(Default)]
pub(super) struct Objects {
    pub stage: Table,
    pub materials: Records,
    /// The lamp's number, or [`Objects::NO_LAMP`].
    pub lamp: Table,
    pub owner: Table,
    pub textured: Textured,
}

impl Objects {
    pub const NO_LAMP: u32 = u32::MAX;
}

pub struct World {
    pub camera: Pinhole,
    pub lens: Option<ThinLens>,
    pub lights: Lights,
    pub fog: Option<Fog>,
    pub airlight: Option<Airlight>,
    pub sea: Option<Sea>,
    pub geometry: Geometry,
    pub strategy: Strategy,
    pub reference: bool,
    /// The bodies with a delta lobe, which cast caustics. The sea, if it is among them, is the last.
    pub(super) casters: Vec<Instance>,
    pub(super) objects: Objects,
    pub(super) media: Media,
    /// Whether any surface has a shading normal that is not its true one.
    pub(super) has_smooth_meshes: bool,
}

impl World {
    /// Objects are numbered in the order of `bodies`, and the sea comes after them.
    pub fn new(environment: Environment, bodies: &[Body]) -> Self {
        let Environment { camera, lens, mut lights, fog, sea, strategy, reference } = environment;
        lights.sun.take_if(|sun| sun.irradiance == Vec3::ZERO);
        let materials = Records::of(bodies.iter().map(|body| (body.traced_material(), &body.site)));
        let (mut objects, mut casters) = (Objects { materials, ..Objects::default() }, Vec::new());
        let (mut instances, mut lamps, mut interiors) = (Vec::with_capacity(bodies.len() + 1), Vec::new(), Vec::new());
        // These are places among the instances, which have yet to grow.
        let mut lone_casters = Vec::new();
        for (body, object) in bodies.iter().zip(0..) {
            let (glows, material) = (body.emission.max_element() > 0.0, body.traced_material());
            objects.stage.push(material.number() as u32);
            objects.lamp.push(if glows { lamps.len() as u32 } else { Objects::NO_LAMP });
            objects.owner.push(body.owner);
            let interior = body.material.interior().map(|medium| Homogeneous {
                sigma_a: medium.sigma_a * body.density,
                sigma_s: medium.sigma_s * body.density,
                ..medium
            });
            let to_world = body.to_world;
            let form = match &body.form {
                Form::Solid(Solid::Mesh(mesh)) if interior.is_some() => {
                    Form::Solid(Solid::Mesh(able_to_hold_a_medium(mesh)))
                }
                form => form.clone(),
            };
            body.add_textures(&mut objects.textured);
            match (&form, &body.company) {
                (Form::Point(_), _) => {}
                (Form::Solid(solid), Company::Alone) => {
                    interiors.extend(interior.map(|medium| Interior { index: instances.len(), medium, to_world }));
                    lone_casters.extend(material.is_smooth().then_some(instances.len()));
                    instances.push(Instance::new(solid.clone(), to_world, object));
                }
                (Form::Solid(solid), company) => {
                    casters.extend(material.is_smooth().then(|| Instance::new(solid.clone(), to_world, object)));
                    if let Company::Leads(joined) = company {
                        instances.push(Instance::new(Solid::Mesh(joined.clone()), to_world, object));
                    }
                }
            }
            lamps.extend(glows.then(|| Lamp { form, to_world, emission: body.emission, object }.squared_up()));
        }
        grow(&mut instances, &mut interiors);
        if let Some(sea) = &sea {
            let to_world = DAffine3::from_translation(sea.origin.as_dvec3());
            lone_casters.extend((!reference).then_some(instances.len()));
            instances.push(Instance::new(Solid::Mesh(sea.surface.mesh.clone()), to_world, bodies.len() as u32));
            objects.stage.push(SEA_STAGE);
            objects.lamp.push(Objects::NO_LAMP);
            objects.owner.push(bodies.last().map_or(0, |last| last.owner + 1));
            objects.textured.push_plain();
        }
        lights.lamps = Lamps::new(&lamps);
        let is_smooth = |instance: &Instance| matches!(instance.solid(), Solid::Mesh(mesh) if mesh.is_smooth());
        let count = objects.stage.len();
        let media = Media::new((&instances, count), interiors, sea.as_ref(), &lights, reference, FOG_STAGE);
        let lone_casters = lone_casters.into_iter().map(|place| &instances[place]);
        casters.extend(lone_casters.filter(|instance| !media.holds(instance, Trait::Null)).cloned());
        Self {
            casters,
            media,
            reference,
            has_smooth_meshes: instances.iter().any(is_smooth) || objects.textured.any_maps_normals(),
            geometry: Geometry::new(instances),
            airlight: fog.map(|fog| Airlight::new(fog, lights.sun, &lights.sky)),
            camera,
            lens,
            lights,
            fog,
            sea,
            strategy,
            objects,
        }
    }

    /// The number in the scene of the object that a hit names. The sea's is the last.
    pub fn owner(&self, object: u32) -> u32 {
        self.objects.owner[object as usize]
    }

    pub fn is_sea(&self, object: u32) -> bool {
        self.sea.is_some() && object == self.sea_object()
    }

    /// The sea's number among the objects. With no sea, it is no object's.
    #[inline(always)]
    pub(super) fn sea_object(&self) -> u32 {
        self.objects.stage.len() as u32 - u32::from(self.sea.is_some())
    }

    pub(super) fn stages(&self) -> usize {
        FOG_STAGE as usize + 2 + self.media.neighbourhoods.len()
    }

    /// Nothing if this world lacks what the stage is for.
    #[inline(always)]
    pub(super) fn stage(&self, number: usize) -> Option<Stage<'_>> {
        match number as u32 {
            ..SEA_STAGE => Some(Stage::Surface(number)),
            SEA_STAGE => self.sea.as_ref().map(Stage::Sea),
            FOG_STAGE => self.fog.as_ref().map(Stage::Fog),
            later => {
                let own = self.media.neighbourhoods.get((later - FOG_STAGE - 1) as usize);
                Some(Stage::Medium(own.unwrap_or(&self.geometry)))
            }
        }
    }
}
