//! Adding, copying, deleting and importing objects.

use std::path::PathBuf;

use bevy::prelude::{App, Resource, Update, World};
use glam::{DVec3, Vec3};

use super::entities::{self, Order};
use super::flight::Flight;
use super::session::{Notice, Session};
use super::task::Task;
use super::tracer::Tracer;
use crate::scene::file::{MAX_MEDIA, MAX_OBJECTS};
use crate::scene::{Camera, Material, MeshFile, Meshes, Model, Object, Shape};

#[derive(Resource, Default)]
pub struct Importing(Vec<Option<Task<Model>>>);

impl Importing {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Importing>().add_systems(Update, finish_importing);
}

pub fn selected(world: &mut World) -> Option<(Order, Object)> {
    let selected = world.resource::<Session>().selected?;
    entities::objects(world).find(|(order, _)| *order == selected)
}

/// The least and the greatest corner of a box round the object.
pub fn extent(world: &World, object: &Object) -> [DVec3; 2] {
    let Some((solid, to_object)) = object.shape.solid(world.resource()) else { return [object.placement.position; 2] };
    let (local, to_world) = (solid.bounds(), object.placement.to_world() * to_object);
    let (centre, half) = (
        to_world.transform_point3(local.centre().as_dvec3()),
        to_world.matrix3.abs() * (0.5 * local.size().as_dvec3()),
    );
    [centre - half, centre + half]
}

fn append(world: &mut World, object: Object) {
    let added = entities::edit(world, |document| {
        let objects = &mut document.scene.objects;
        let media =
            objects.iter().chain([&object]).filter(|object| matches!(object.material, Material::Medium(_))).count();
        (objects.len() < MAX_OBJECTS && media <= MAX_MEDIA).then(|| objects.push(object)).map(|()| objects.len() - 1)
    });
    let mut session = world.resource_mut::<Session>();
    match added {
        Some(index) => session.select(Some(Order { exhibit: None, index })),
        None => session.notice = Some(Notice::Failed(session.text().get("too-many-objects"))),
    }
}

/// Stands it on what lies a little below the middle of the picture, or else in the air ahead.
pub fn add(world: &mut World, mut object: Object) {
    let (camera, [low, high]) = (entities::get::<Camera>(world).unwrap_or_default(), extent(world, &object));
    let (aim, size) = ((camera.forward() - 0.15 * DVec3::Y).normalize(), low.distance(high));
    let frame = world.resource::<Tracer>().frame.as_ref();
    let ground = frame
        .and_then(|frame| frame.world.geometry.first_hit(Vec3::ZERO, aim.as_vec3()))
        .map(|hit| f64::from(hit.distance.first()));
    let foot = camera.position + aim * ground.filter(|&distance| distance < 15.0 * size).unwrap_or(4.0 * size);
    let position = object.placement.position + foot - (0.5 * (low + high)).with_y(low.y);
    object.placement.position = ((position * 1e3).round() / 1e3).clamp(DVec3::splat(-1e9), DVec3::splat(1e9));
    append(world, object);
}

/// A copy of an exhibit's object belongs to the scene.
pub fn duplicate(world: &mut World) {
    let Some((_, mut object)) = selected(world) else { return };
    let [low, high] = extent(world, &object);
    object.placement.position.x = (object.placement.position.x + (1.1e3 * (high.x - low.x)).round() / 1e3).min(1e9);
    append(world, object);
}

pub fn delete(world: &mut World) {
    if let Some((Order { exhibit: None, index }, _)) = selected(world) {
        entities::edit(world, |document| document.scene.objects.remove(index));
        world.resource_mut::<Session>().selected = None;
    }
}

/// Flies to where the selection fills the picture.
pub fn focus(world: &mut World) {
    let (Some((_, object)), Some(from)) = (selected(world), entities::get::<Camera>(world)) else { return };
    let [low, high] = extent(world, &object);
    let (look_at, distance) = (0.5 * (low + high), 0.6 * low.distance(high) / (0.5 * from.fov).to_radians().sin());
    let to = Camera { position: look_at - from.forward() * distance.max(1e-3), look_at, fov: from.fov };
    world.resource_mut::<Flight>().glide(from, to);
}

pub fn import(world: &mut World, path: PathBuf) {
    let task = Task::compute(world.resource(), move || Model::open(&path));
    world.resource_mut::<Importing>().0.push(Some(task));
}

fn finish_importing(world: &mut World) {
    let tasks = &mut world.resource_mut::<Importing>().into_inner().0;
    let finished: Vec<_> = tasks.iter_mut().filter_map(Task::take).collect();
    tasks.retain(Option::is_some);
    for outcome in finished {
        let Some(model) = world.resource_mut::<Session>().unless_failed(outcome) else { continue };
        let (file, name) =
            (model.path.display().to_string(), model.path.file_stem().unwrap_or_default().display().to_string());
        // Files come in any unit. A power of ten brings the model to about a metre or two.
        let size = f64::from(model.mesh.bounds().size().max_element());
        let scale = 10f64.powf((0.6 - size.log10()).floor()).clamp(1e-6, 1e6);
        let mut session = world.resource_mut::<Session>();
        let text = session.text();
        let mut words = text
            .with("imported", &[("name", name.clone()), ("triangles", model.mesh.data().triangles.len().to_string())]);
        if !model.left_out.is_empty() {
            let parts: Vec<_> = model.left_out.iter().map(|part| text.of("left-out", part)).collect();
            words = format!("{words} {}", text.with("left-out", &[("parts", parts.join(", "))]));
        }
        session.notice = Some(Notice::Done(words));
        world.resource_mut::<Meshes>().insert(&file, model);
        add(
            world,
            Object::new(&name, DVec3::ZERO, Shape::Mesh(MeshFile { file }), Material::default())
                .scaled(DVec3::splat(scale)),
        );
    }
}
