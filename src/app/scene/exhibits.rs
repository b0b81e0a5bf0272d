//! Keeps each lesson's children in line with its parameters.

use bevy::prelude::*;

use super::entities::{LessonNumber, ObjectIndex, ObjectMut, object_bundle};
use crate::app::schedule::{Extraction, Stage};
use crate::document::Entry;
use crate::lessons::kit::Exhibit;
use crate::scene::Key;

/// The user has turned a lesson's switch. Undoing and loading do not count.
#[derive(EntityEvent)]
pub struct Switched {
    pub entity: Entity,
    pub on: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Extraction, (share_controls, stage).chain().in_set(Stage::Prepare));
}

fn share_controls(mut lessons: Query<&mut Entry>) {
    let edited: Vec<Entry> = lessons.iter_mut().filter(|entry| entry.is_changed()).map(|entry| entry.clone()).collect();
    for from in edited {
        for mut entry in lessons.iter_mut().filter(|entry| entry.has_exhibit_of(&from) && entry.id() != from.id()) {
            let mut following = entry.clone();
            following.follow(&from);
            entry.set_if_neq(following);
        }
    }
}

/// An exhibit has its entities whether it is on or off, so that switching it keeps them.
fn stage(
    edited: Query<(Entity, &Entry, &LessonNumber), Changed<Entry>>,
    lessons: Query<(&Entry, &LessonNumber)>,
    mut objects: Query<ObjectMut>,
    index: Res<ObjectIndex>,
    mut commands: Commands,
) {
    for (lesson, entry, &LessonNumber(number)) in &edited {
        if lessons.iter().any(|(other, earlier)| earlier.0 < number && other.has_exhibit_of(entry)) {
            continue;
        }
        let (Exhibit { objects: wanted, sea, beam, fog }, mut parts) =
            (entry.lesson.exhibit(), index.of_exhibit(number));
        for (object, part) in wanted.into_iter().zip(0..) {
            match parts.next().and_then(|entity| objects.get_mut(entity).ok()) {
                Some(mut existing) => existing.set(object),
                None => _ = commands.spawn((object_bundle(Key::of_exhibit(number, part), object), ChildOf(lesson))),
            }
        }
        parts.for_each(|spare| commands.entity(spare).despawn());
        let mut lesson = commands.entity(lesson);
        put(&mut lesson, sea);
        put(&mut lesson, beam);
        put(&mut lesson, fog);
    }
}

fn put<C: Component>(lesson: &mut EntityCommands, part: Option<C>) {
    match part {
        Some(part) => lesson.insert(part),
        None => lesson.remove::<C>(),
    };
}
