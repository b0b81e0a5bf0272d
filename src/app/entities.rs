//! Between a document and the entities that hold it.
//!
//! Each object is an entity with a name, a placement, a shape and a material. The camera, the sun
//! and the sky are an entity each, and so is each lesson.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::prelude::{App, Component, Entity, IntoScheduleConfigs, Last, Resource, With, World};

use super::Step;
use crate::lessons::kit::Lighting;
use crate::lessons::{Document, Entry};
use crate::scene::{Camera, Material, Meshes, Name, Object, Placement, Scene, Shape, Sky, Sun};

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

/// The component that at most one entity has.
pub fn get<C: Component + Clone>(world: &mut World) -> Option<C> {
    world.query::<&C>().iter(world).next().cloned()
}

/// Spawns, changes or despawns the one entity with this component.
pub fn put<C: Component<Mutability = Mutable>>(world: &mut World, value: Option<C>) {
    match (world.query_filtered::<Entity, With<C>>().iter(world).next(), value) {
        (Some(entity), Some(value)) => _ = world.entity_mut(entity).insert(value),
        (Some(entity), None) => _ = world.despawn(entity),
        (None, Some(value)) => _ = world.spawn(value),
        (None, None) => {}
    }
}

pub fn put_lighting(world: &mut World, lighting: Lighting) {
    put(world, lighting.sun);
    put(world, Some(lighting.sky));
}

pub fn spawn_object(world: &mut World, object: Object, order: Order) -> Entity {
    world.spawn((order, object.name, object.placement, object.shape, object.material)).id()
}

/// Replaces the objects of one exhibit, or the scene's own.
pub fn replace_objects(world: &mut World, exhibit: Option<usize>, objects: Vec<Object>) {
    let mut all = world.query::<(Entity, &Order)>();
    let old: Vec<Entity> =
        all.iter(world).filter(|(_, order)| order.exhibit == exhibit).map(|(entity, _)| entity).collect();
    for entity in old {
        world.despawn(entity);
    }
    for (index, object) in objects.into_iter().enumerate() {
        spawn_object(world, object, Order { exhibit, index });
    }
}

/// Every object with its entity, in the scene's order.
pub fn objects(world: &mut World) -> Vec<(Entity, Order, Object)> {
    let mut query = world.query::<(Entity, &Order, &Name, &Placement, &Shape, &Material)>();
    let mut all: Vec<_> = query
        .iter(world)
        .map(|(entity, &order, name, placement, shape, material)| {
            (
                entity,
                order,
                Object {
                    name: name.clone(),
                    placement: placement.clone(),
                    shape: shape.clone(),
                    material: material.clone(),
                },
            )
        })
        .collect();
    all.sort_by_key(|&(_, order, _)| order);
    all
}

/// Every lesson, in teaching order.
pub fn lessons(world: &mut World) -> Vec<Entry> {
    let mut all: Vec<Entry> = world.query::<&Entry>().iter(world).cloned().collect();
    all.sort_by_key(Entry::id);
    all
}

pub fn lesson(world: &mut World, id: &str) -> Option<Entry> {
    world.query::<&Entry>().iter(world).find(|entry| entry.id() == id).cloned()
}

pub fn put_lesson(world: &mut World, new: Entry) {
    match world.query::<&mut Entry>().iter_mut(world).find(|entry| entry.id() == new.id()) {
        Some(mut entry) => *entry = new,
        None => _ = world.spawn(new),
    }
}

/// The lessons' plugins spawn the exhibits afterwards.
pub fn replace_document(world: &mut World, document: Document) {
    let Scene { camera, sun, sky, objects, meshes } = document.scene;
    put(world, Some(camera));
    put_lighting(world, Lighting { sun, sky });
    replace_objects(world, None, objects);
    world.insert_resource(meshes);
    world.insert_resource(document.display);
    for entry in document.lessons {
        put_lesson(world, entry);
    }
}

pub fn scene(world: &mut World) -> Scene {
    Scene {
        camera: get::<Camera>(world).unwrap_or_default(),
        sun: get::<Sun>(world),
        sky: get::<Sky>(world).unwrap_or_default(),
        objects: objects(world).into_iter().map(|(.., object)| object).collect(),
        meshes: world.resource::<Meshes>().clone(),
    }
}

/// Compares values, not change flags: an inspector that merely touches one must not restart the picture.
fn extract(world: &mut World) {
    let scene = scene(world);
    if *world.resource::<Extracted>().0 != scene {
        world.insert_resource(Extracted(Arc::new(scene)));
    }
}
