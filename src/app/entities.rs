//! Between a document and the entities that hold it.
//!
//! Each object is an entity with a name, a placement, a shape, a material and an emission. The camera,
//! its lens, the sampling, the sun, the sky, the fog, the sea and the beam are an entity each, and so is
//! each lesson and viewpoint.

use std::sync::Arc;

use bevy::prelude::{App, Bundle, Component, Entity, IntoScheduleConfigs, Last, Resource, With, Without, World};

use super::Step;
use super::session::Session;
use crate::lessons::kit::Exhibit;
use crate::lessons::{Document, Entry};
use crate::scene::{Display, Emission, Material, Name, Object, Placement, Scene, SceneAssets, Shape};

/// An object's place in the scene's list: the scene's own first, then each exhibit's.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    /// The number of the first lesson on the exhibit that the object belongs to.
    pub exhibit: Option<usize>,
    pub index: usize,
}

/// The scene as the entities last described it. The `Arc` changes only when the scene does.
#[derive(Resource, Default)]
pub struct Extracted(pub Arc<Scene>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Extracted>().add_systems(Last, extract.in_set(Step::Extract));
}

/// The component that at most one of the scene's own entities has.
pub fn get<C: Component + Clone>(world: &mut World) -> Option<C> {
    world.query_filtered::<&C, Without<Order>>().iter(world).next().cloned()
}

/// Spawns, changes or despawns that entity.
pub fn put<C: Component>(world: &mut World, value: Option<C>) {
    match (world.query_filtered::<Entity, (With<C>, Without<Order>)>().iter(world).next(), value) {
        (Some(entity), Some(value)) => _ = world.entity_mut(entity).insert(value),
        (Some(entity), None) => _ = world.despawn(entity),
        (None, Some(value)) => _ = world.spawn(value),
        (None, None) => {}
    }
}

/// An exhibit's, or else the scene's own.
fn prevailing<C: Component + Clone>(world: &mut World) -> Option<C> {
    let of_exhibit =
        world.query::<(&Order, &C)>().iter(world).max_by_key(|(order, _)| **order).map(|(_, part)| part.clone());
    of_exhibit.or_else(|| get(world))
}

fn despawn_where<C: Component>(world: &mut World, unwanted: impl Fn(&C) -> bool) {
    let old: Vec<Entity> = world
        .query::<(Entity, &C)>()
        .iter(world)
        .filter(|(_, part)| unwanted(part))
        .map(|(entity, _)| entity)
        .collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
}

fn components(Object { name, placement, shape, material, emission }: Object) -> impl Bundle {
    (name, placement, shape, material, emission)
}

/// Replaces the entities of one exhibit, or the scene's own objects.
pub fn replace_exhibit(world: &mut World, exhibit: Option<usize>, Exhibit { objects, sea, beam }: Exhibit) {
    despawn_where(world, |order: &Order| order.exhibit == exhibit);
    for (index, object) in objects.into_iter().enumerate() {
        world.spawn((Order { exhibit, index }, components(object)));
    }
    sea.into_iter().for_each(|sea| _ = world.spawn((Order { exhibit, index: 0 }, sea)));
    beam.into_iter().for_each(|beam| _ = world.spawn((Order { exhibit, index: 0 }, beam)));
}

/// In the scene's order.
pub fn objects(world: &mut World) -> impl ExactSizeIterator<Item = (Order, Object)> {
    let mut query = world.query::<(&Order, &Name, &Placement, &Shape, &Material, &Emission)>();
    let mut parts: Vec<_> = query.iter(world).collect();
    parts.sort_by_key(|(order, ..)| **order);
    let object = |(order, name, placement, shape, material, emission): (
        &Order,
        &Name,
        &Placement,
        &Shape,
        &Material,
        &Emission,
    )| {
        (
            *order,
            Object {
                name: name.clone(),
                placement: placement.clone(),
                shape: shape.clone(),
                material: material.clone(),
                emission: emission.clone(),
            },
        )
    };
    parts.into_iter().map(object)
}

pub fn put_object(world: &mut World, order: Order, object: Object) {
    let found = world.query_filtered::<(Entity, &Order), With<Shape>>().iter(world).find(|(_, each)| **each == order);
    if let Some((entity, _)) = found {
        world.entity_mut(entity).insert(components(object));
    }
}

/// Every lesson, in teaching order.
pub fn lessons(world: &mut World) -> Vec<Entry> {
    listed(world)
}

pub fn lesson(world: &mut World, id: &str) -> Option<Entry> {
    world.query::<&Entry>().iter(world).find(|entry| entry.id() == id).cloned()
}

/// A lesson's or a viewpoint's place in its list.
#[derive(Component)]
struct Listed(usize);

pub fn listed<C: Component + Clone>(world: &mut World) -> Vec<C> {
    let mut query = world.query::<(&Listed, &C)>();
    let mut all: Vec<_> = query.iter(world).collect();
    all.sort_by_key(|(Listed(place), _)| *place);
    all.into_iter().map(|(_, item)| item.clone()).collect()
}

/// With the exhibits or without.
fn collect_scene(world: &mut World, exhibits: bool) -> Scene {
    let all = objects(world);
    let mut objects = Vec::with_capacity(all.len());
    objects.extend(all.filter(|(order, _)| exhibits || order.exhibit.is_none()).map(|(_, object)| object));
    Scene {
        camera: get(world).unwrap_or_default(),
        lens: get(world).unwrap_or_default(),
        sampling: get(world).unwrap_or_default(),
        sun: get(world),
        sky: get(world).unwrap_or_default(),
        fog: get(world),
        sea: if exhibits { prevailing(world) } else { get(world) },
        beam: if exhibits { prevailing(world) } else { get(world) },
        objects,
        assets: world.resource::<SceneAssets>().clone(),
    }
}

pub fn scene(world: &mut World) -> Scene {
    collect_scene(world, true)
}

pub fn document(world: &mut World) -> Document {
    Document {
        scene: collect_scene(world, false),
        display: world.resource::<Display>().clone(),
        lessons: lessons(world),
        viewpoints: listed(world),
        open_lesson: world.resource::<Session>().open_lesson,
    }
}

/// The lessons' plugins bring the exhibits in line afterwards.
pub fn put_document(world: &mut World, document: Document) {
    let Scene { camera, lens, sampling, sun, sky, fog, sea, beam, objects, assets } = document.scene;
    put(world, Some(camera));
    put(world, Some(lens));
    put(world, Some(sampling));
    put(world, sun);
    put(world, Some(sky));
    put(world, fog);
    put(world, sea);
    put(world, beam);
    replace_exhibit(world, None, objects.into());
    world.insert_resource(assets);
    world.insert_resource(document.display);
    world.resource_mut::<Session>().open_lesson = document.open_lesson;
    despawn_where(world, |_: &Listed| true);
    world.spawn_batch((0..).map(Listed).zip(document.lessons));
    world.spawn_batch((0..).map(Listed).zip(document.viewpoints));
}

/// For an edit that reaches across several entities.
pub fn edit<R>(world: &mut World, change: impl FnOnce(&mut Document) -> R) -> R {
    let mut edited = document(world);
    let outcome = change(&mut edited);
    put_document(world, edited);
    outcome
}

/// Compares values, not change flags: an inspector that merely touches one must not restart the picture.
fn extract(world: &mut World) {
    let scene = scene(world);
    if *world.resource::<Extracted>().0 != scene {
        world.insert_resource(Extracted(Arc::new(scene)));
    }
}
