//! The objects and parts of models that are selected, and the boxes round them.

use bevy::ecs::entity::EntityIndexSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::scene::Extracted;
use super::visit::{Opened, Visit};
use crate::scene::{Extent, Key, ModelPart, Object, Shape};

/// The last is the one that the inspector shows.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Selection(EntityIndexSet);

impl Selection {
    pub fn set(&mut self, entities: impl IntoIterator<Item = Entity>) {
        self.0 = entities.into_iter().collect();
    }

    /// Adds them, or takes them out if they are all in.
    pub fn toggle(&mut self, entities: &[Entity]) {
        match entities.iter().all(|entity| self.contains(entity)) {
            true => entities.iter().for_each(|entity| _ = self.0.swap_remove(entity)),
            false => self.0.extend(entities),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(|_: On<Opened>, mut selection: ResMut<Selection>| selection.set([]))
        .add_observer(|_: On<Visit>, mut selection: ResMut<Selection>| selection.set([]))
        .add_observer(|gone: On<Remove, (Shape, ModelPart)>, mut selection: ResMut<Selection>| {
            selection.0.swap_remove(&gone.entity);
        });
}

/// Entities as they stand in the scene that is traced.
#[derive(SystemParam)]
pub struct Placed<'w, 's> {
    keys: Query<'w, 's, &'static Key>,
    parts: Query<'w, 's, (&'static ModelPart, &'static ChildOf)>,
    pub extracted: Res<'w, Extracted>,
}

impl Placed<'_, '_> {
    /// Nothing for a part of a model, or of an exhibit that is off.
    pub fn object(&self, entity: Entity) -> Option<&Object> {
        self.extracted.scene.objects.get(*self.keys.get(entity).ok()?)
    }

    pub fn extent(&self, entity: Entity) -> Option<Extent> {
        let assets = &self.extracted.scene.assets;
        match self.parts.get(entity) {
            Ok((part, model)) => Some(self.object(model.parent())?.extent_of(assets, Some(part.bounds))),
            Err(_) => Some(self.object(entity)?.extent(assets)),
        }
    }

    pub fn around(&self, entities: impl IntoIterator<Item = Entity>) -> Option<Extent> {
        entities.into_iter().filter_map(|entity| self.extent(entity)).reduce(Extent::union)
    }
}
