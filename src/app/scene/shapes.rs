//! What follows from an object's shape: a model has its file's groups or nodes as children, and a point is marked.

use bevy::prelude::*;

use super::entities::{ObjectIndex, Own, PointOfLight};
use crate::app::schedule::{Extraction, Stage};
use crate::scene::file::MAX_OBJECTS;
use crate::scene::{Model, ModelPart, SceneAssets, Shape};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Extraction, follow_shapes.in_set(Stage::Prepare));
}

type Shaped<'a> = (Entity, &'a Shape, Has<Children>, Has<PointOfLight>);
type Reshaped = (Own, Changed<Shape>);

fn follow_shapes(
    objects: Query<Shaped, Reshaped>,
    parts: Query<(), With<ModelPart>>,
    (assets, mut index): (Res<SceneAssets>, ResMut<ObjectIndex>),
    mut commands: Commands,
) {
    // A forest of one model must not multiply into millions of entities, so later copies are listed whole.
    let mut room = MAX_OBJECTS.saturating_sub(parts.count());
    for (object, shape, has_parts, is_marked) in &objects {
        match (shape.point_lamp().is_some(), is_marked) {
            (true, false) => _ = commands.entity(object).insert(PointOfLight),
            (false, true) => _ = commands.entity(object).remove::<PointOfLight>(),
            _ => {}
        }
        if has_parts {
            commands.entity(object).despawn_related::<Children>();
            index.set_changed();
        }
        let Shape::Mesh(mesh) = shape else { continue };
        let is_listed = |model: &&Model| model.parts.len() <= room && (model.parts.len() > 1 || model.has_materials());
        let Some(model) = assets.model(&mesh.file).filter(is_listed) else {
            continue;
        };
        room -= model.parts.len();
        commands.spawn_batch(Vec::from_iter(model.parts.iter().map(|part| (part.clone(), ChildOf(object)))));
        index.set_changed();
    }
}
