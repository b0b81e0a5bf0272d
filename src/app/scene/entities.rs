//! The entities of a scene.
//!
//! An object has a [`Key`], a name, a placement, a shape, a material, an emission and a texture. A model's parts are its
//! children, and the materials that they are given are its own component.
//! A lesson has an [`Entry`]; its exhibit's objects are its children, and their places are counted from its own. The
//! camera with its lens, the sampling, the sun, the sky, the fog, the sea, the beam and each viewpoint are an entity each.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::bundle::NoBundleEffect;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::document::Entry;
use crate::scene::file::Source;
use crate::scene::{Camera, Emission, Key, Material, Name, Object, PartMaterials, Placement, Shape, Texture};

/// An object of the scene's own, and not of an exhibit.
pub type Own = (With<Shape>, Without<ChildOf>);

/// The scene's own sea, beam or fog, and not a lesson's.
pub type OfScene = Without<Entry>;

/// On an object whose shape is a point or a spot, so that these are found without looking at all the others.
#[derive(Component)]
pub struct PointOfLight;

/// A lesson's place in the list of all.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LessonNumber(pub usize);

/// On the lesson that is open. All of it is forgotten when the visit ends.
#[derive(Component)]
pub struct Visited {
    /// Where the camera was before.
    pub home: Camera,
    /// Stops that are added to the exposure.
    pub brightening: f64,
}

/// As [`crate::document::Document::clear_air`].
#[derive(Resource, Default)]
pub struct ClearAir(pub bool);

/// As [`crate::document::Document::source`].
#[derive(Resource, Default)]
pub struct SceneSource(pub Arc<Source>);

/// Every object, in the scene's order. It counts as changed when an object is renamed or gets other parts, too.
#[derive(Resource, Default, Deref)]
pub struct ObjectIndex(BTreeMap<Key, Entity>);

impl ObjectIndex {
    pub fn own(&self) -> impl DoubleEndedIterator<Item = (Key, Entity)> {
        self.range(..Key::FIRST_OF_EXHIBITS).map(|(key, entity)| (*key, *entity))
    }

    pub fn of_exhibit(&self, lesson: usize) -> impl Iterator<Item = Entity> {
        self.range(Key::of_exhibit(lesson, 0)..Key::of_exhibit(lesson + 1, 0)).map(|(_, entity)| *entity)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClearAir>()
        .init_resource::<SceneSource>()
        .init_resource::<ObjectIndex>()
        .add_observer(|added: On<Add, Shape>, keys: Query<&Key>, mut index: ResMut<ObjectIndex>| {
            index.0.extend(keys.get(added.entity).map(|key| (*key, added.entity)));
        })
        .add_observer(|removed: On<Remove, Shape>, keys: Query<&Key>, mut index: ResMut<ObjectIndex>| {
            keys.get(removed.entity).into_iter().for_each(|key| _ = index.0.remove(key));
        });
}

pub fn object_bundle(
    key: Key,
    Object { name, placement, shape, material, emission, texture, parts }: Object,
) -> impl Bundle<Effect: NoBundleEffect> {
    (key, name, placement, shape, material, emission, texture, parts)
}

#[derive(QueryData)]
pub struct ObjectParts {
    pub name: &'static Name,
    pub placement: &'static Placement,
    pub shape: &'static Shape,
    pub material: &'static Material,
    pub emission: &'static Emission,
    pub texture: &'static Texture,
    pub parts: &'static PartMaterials,
}

impl ObjectPartsItem<'_, '_> {
    pub fn object(&self) -> Object {
        Object {
            name: self.name.clone(),
            placement: self.placement.clone(),
            shape: self.shape.clone(),
            material: self.material.clone(),
            emission: self.emission.clone(),
            texture: self.texture.clone(),
            parts: self.parts.clone(),
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct ObjectMut {
    name: &'static mut Name,
    placement: &'static mut Placement,
    shape: &'static mut Shape,
    material: &'static mut Material,
    emission: &'static mut Emission,
    texture: &'static mut Texture,
    parts: &'static mut PartMaterials,
}

impl ObjectMutItem<'_, '_> {
    pub fn object(&self) -> Object {
        let Self { name, placement, shape, material, emission, texture, parts } = self;
        ObjectPartsItem { name, placement, shape, material, emission, texture, parts }.object()
    }

    /// Has a model's parts found again.
    pub(super) fn reload_model(&mut self) {
        if matches!(*self.shape, Shape::Mesh(_)) {
            self.shape.set_changed();
        }
    }

    /// Only the components that differ count as changed.
    pub fn set(&mut self, object: Object) {
        self.name.set_if_neq(object.name);
        self.placement.set_if_neq(object.placement);
        self.shape.set_if_neq(object.shape);
        self.material.set_if_neq(object.material);
        self.emission.set_if_neq(object.emission);
        self.texture.set_if_neq(object.texture);
        self.parts.set_if_neq(object.parts);
    }
}
