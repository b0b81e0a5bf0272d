//! Brings the entities in line with a document, touching only those that differ from it.

use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::entities::{ClearAir, LessonNumber, ObjectIndex, ObjectMut, OfScene, SceneSource, object_bundle};
use super::extract::Extracted;
use crate::app::schedule::Extraction;
use crate::document::{Document, Entry, Viewpoint};
use crate::scene::{Beam, Camera, Display, Fog, Key, Lens, Sampling, SceneAssets, Sea, Sky, Sun};

/// For opening, reloading and undoing. It leaves a visit as it is.
pub struct Load(pub Document);

impl Command for Load {
    type Out = ();

    fn apply(self, world: &mut World) {
        // What differs is found from the extracted document, so that must be up to date.
        world.run_schedule(Extraction);
        world.run_system_cached_with(objects, &self.0).expect("its resources exist");
        world.run_system_cached_with(surroundings, &self.0).expect("its resources exist");
        world.run_system_cached_with(lessons_and_viewpoints, &self.0).expect("its resources exist");
        // Taking the list itself keeps it shared with the history and the saved document.
        let extracted = &mut world.resource_mut::<Extracted>().into_inner().document;
        (extracted.scene.objects, extracted.lessons) = (self.0.scene.objects, self.0.lessons);
        world.run_schedule(Extraction);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SceneAssets>().init_resource::<Display>();
    app.world_mut().spawn((Camera::default(), Lens::default()));
}

fn objects(
    InRef(document): InRef<Document>,
    (extracted, mut index): (Res<Extracted>, ResMut<ObjectIndex>),
    mut objects: Query<ObjectMut>,
    mut commands: Commands,
) {
    let mut new = Vec::new();
    for (key, object) in extracted.document.scene.objects.changes_to(&document.scene.objects) {
        match (index.get(&key), object.cloned()) {
            (Some(&entity), Some(object)) => objects.get_mut(entity).expect("it is an object").set(object),
            (Some(&entity), None) => commands.entity(entity).despawn(),
            (None, object) => new.extend(object.map(|object| object_bundle(key, object))),
        }
        index.set_changed();
    }
    commands.spawn_batch(new);
    if extracted.document.scene.assets != document.scene.assets {
        objects.iter_mut().for_each(|mut object| object.reload_model());
    }
}

#[derive(SystemParam)]
struct Part<'w, 's, C: Component<Mutability = Mutable> + Clone + PartialEq> {
    present: Query<'w, 's, (Entity, &'static mut C), OfScene>,
    commands: Commands<'w, 's>,
}

impl<C: Component<Mutability = Mutable> + Clone + PartialEq> Part<'_, '_, C> {
    fn set(&mut self, wanted: Option<&C>) {
        match (self.present.iter_mut().next(), wanted.cloned()) {
            (Some((_, mut present)), Some(wanted)) => _ = present.set_if_neq(wanted),
            (Some((entity, _)), None) => self.commands.entity(entity).despawn(),
            (None, Some(wanted)) => _ = self.commands.spawn(wanted),
            (None, None) => {}
        }
    }
}

fn surroundings(
    InRef(document): InRef<Document>,
    (mut camera, mut lens, mut sampling): (Part<Camera>, Part<Lens>, Part<Sampling>),
    (mut sun, mut sky, mut fog): (Part<Sun>, Part<Sky>, Part<Fog>),
    (mut sea, mut beam): (Part<Sea>, Part<Beam>),
    (mut assets, mut display): (ResMut<SceneAssets>, ResMut<Display>),
    (mut clear_air, mut source): (ResMut<ClearAir>, ResMut<SceneSource>),
) {
    let scene = &document.scene;
    camera.set(Some(&scene.camera));
    lens.set(Some(&scene.lens));
    sampling.set(Some(&scene.sampling));
    sun.set(scene.sun.as_ref());
    sky.set(Some(&scene.sky));
    fog.set(scene.fog.as_ref());
    sea.set(scene.sea.as_ref());
    beam.set(scene.beam.as_ref());
    (*assets, *display) = (scene.assets.clone(), document.display.clone());
    (clear_air.0, source.0) = (document.clear_air, document.source.clone());
}

fn lessons_and_viewpoints(
    InRef(document): InRef<Document>,
    mut lessons: Query<(Entity, &mut Entry, &LessonNumber)>,
    mut viewpoints: Query<(Entity, &Key, &mut Viewpoint)>,
    extracted: Res<Extracted>,
    mut commands: Commands,
) {
    // A file's own worksheet is the one lesson that comes and goes.
    for (entity, mut entry, number) in &mut lessons {
        match document.lessons.get(number.0) {
            Some(wanted) => _ = entry.set_if_neq(wanted.clone()),
            None => commands.entity(entity).despawn(),
        }
    }
    for (number, entry) in document.lessons.iter().enumerate().skip(lessons.count()) {
        commands.spawn((entry.clone(), LessonNumber(number)));
    }
    for (key, wanted) in extracted.document.viewpoints.changes_to(&document.viewpoints) {
        match (viewpoints.iter_mut().find(|(_, each, _)| **each == key), wanted.cloned()) {
            (Some((.., mut present)), Some(wanted)) => *present = wanted,
            (Some((entity, ..)), None) => commands.entity(entity).despawn(),
            (None, wanted) => commands.spawn_batch(wanted.map(|wanted| (key, wanted))),
        }
    }
}
