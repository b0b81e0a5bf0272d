//! Adding, copying and deleting objects.

use bevy::prelude::World;
use glam::{DVec3, Vec3};

use super::entities::{self, Order};
use super::flight::Flight;
use super::session::{Notice, Session};
use super::tracer::Tracer;
use crate::scene::file::{MAX_MEDIA, MAX_OBJECTS};
use crate::scene::{Camera, Lens, Material, Object};

pub fn selected(world: &mut World) -> Option<(Order, Object)> {
    let selected = world.resource::<Session>().selected?;
    entities::objects(world).find(|(order, _)| *order == selected)
}

/// The least and the greatest corner of a box round the object.
pub fn extent(world: &World, object: &Object) -> [DVec3; 2] {
    /// A point of light is handled as if it were this wide each way.
    const POINT: f64 = 0.08;
    let Some((solid, to_object)) = object.shape.solid(world.resource()) else {
        return [-POINT, POINT].map(|side| object.placement.position + side);
    };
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

/// Stands it on what lies a little below the middle of the picture, or else in the air ahead. A lamp
/// hangs above that place.
pub fn add(world: &mut World, mut object: Object) {
    let (camera, [low, high]) = (entities::get::<Camera>(world).unwrap_or_default(), extent(world, &object));
    let (aim, glows) = ((camera.forward() - 0.15 * DVec3::Y).normalize(), object.light().max_element() > 0.0);
    let size = if glows { low.distance(high).max(1.0) } else { low.distance(high) };
    let traced = world.resource::<Tracer>().frame.as_ref().map(|frame| &frame.world.geometry);
    let free =
        |from: DVec3, direction: Vec3| Some(f64::from(traced?.first_hit(from.as_vec3(), direction)?.distance.first()));
    let mut foot =
        aim * free(DVec3::ZERO, aim.as_vec3()).filter(|&distance| distance < 15.0 * size).unwrap_or(4.0 * size);
    if glows {
        foot *= 0.8;
        foot.y += (0.6 * free(foot, Vec3::Y).unwrap_or(f64::MAX)).min(0.25 * foot.length());
    }
    let position = object.placement.position + camera.position + foot - (0.5 * (low + high)).with_y(low.y);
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

/// Brings `point` into focus. A pinhole has everything in focus, so it is opened enough to show the effect.
pub fn focus_lens(world: &mut World, point: DVec3) {
    let (Some(camera), Some(lens)) = (entities::get::<Camera>(world), entities::get::<Lens>(world)) else { return };
    let rounded = |metres: f64| ((metres * 1e4).round() / 1e4).clamp(1e-4, 1e6);
    let distance = (point - camera.position).dot(camera.forward());
    let aperture = if lens.aperture > 0.0 {
        lens.aperture
    } else {
        rounded(0.08 * distance * f64::from(camera.pinhole().half_height))
    };
    entities::put(world, Some(Lens { aperture, focus_distance: rounded(distance) }));
}
