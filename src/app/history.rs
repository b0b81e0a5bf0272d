//! Undo and redo, as whole documents. Every edit is covered, whatever made it.

use std::collections::VecDeque;

use bevy::prelude::{App, IntoScheduleConfigs, Last, Resource, World};

use super::flight::Flight;
use super::session::Session;
use super::{Step, entities};
use crate::lessons::Document;

const MOST_STEPS: usize = 200;
/// In all the steps together.
const MOST_OBJECTS: usize = 1_000_000;

struct State {
    document: Document,
    /// Flying is no edit, so the camera goes back only with a step that moved it.
    with_view: bool,
}

#[derive(Resource)]
pub struct History {
    past: VecDeque<State>,
    future: VecDeque<State>,
    pub present: Document,
    /// Set by an edit that moves the camera, sets the time or opens a lesson.
    pub moved_view: bool,
    /// Rises whenever `present` is edited.
    pub revision: u64,
}

pub fn plugin(app: &mut App) {
    let record_when_done = |world: &mut World| {
        if !world.resource::<Session>().mid_edit {
            record(world);
        }
    };
    app.add_systems(Last, record_when_done.in_set(Step::Record));
}

/// Whether they differ by no more than flying, reading and the passing of time.
pub fn same_work(a: &Document, b: &Document) -> bool {
    *a == seen_as(b.clone(), a)
}

fn seen_as(mut document: Document, other: &Document) -> Document {
    (document.scene.camera, document.open_lesson) = (other.scene.camera.clone(), other.open_lesson);
    for (entry, other) in document.lessons.iter_mut().zip(&other.lessons) {
        if let (Some(time), Some(other)) = (entry.lesson.clock(), other.lesson.clone().clock()) {
            *time = *other;
        }
    }
    document
}

impl History {
    pub fn starting_at(present: Document) -> Self {
        Self { past: VecDeque::new(), future: VecDeque::new(), present, moved_view: false, revision: 0 }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

pub fn record(world: &mut World) {
    let now = entities::document(world);
    let history = world.resource_mut::<History>().into_inner();
    let with_view = std::mem::take(&mut history.moved_view);
    let before = std::mem::replace(&mut history.present, now);
    let before = if with_view { before } else { seen_as(before, &history.present) };
    if with_view || before != history.present {
        let room = (MOST_OBJECTS / before.scene.objects.len().max(1)).clamp(5, MOST_STEPS);
        history.past.push_front(State { document: before, with_view });
        history.past.truncate(room);
        history.future.clear();
        history.revision += 1;
    }
}

pub fn undo(world: &mut World) {
    travel(world, |history| (&mut history.past, &mut history.future));
}

pub fn redo(world: &mut World) {
    travel(world, |history| (&mut history.future, &mut history.past));
}

fn travel(world: &mut World, direction: fn(&mut History) -> (&mut VecDeque<State>, &mut VecDeque<State>)) {
    record(world);
    let destination = world.resource::<Flight>().destination();
    let history = world.resource_mut::<History>().into_inner();
    let mut left = history.present.clone();
    let (ahead, behind) = direction(history);
    let Some(State { document, with_view }) = ahead.pop_front() else { return };
    let document = if with_view { document } else { seen_as(document, &left) };
    left.scene.camera = destination.unwrap_or(left.scene.camera);
    behind.push_front(State { document: left, with_view });
    (history.present, history.revision) = (document.clone(), history.revision + 1);
    if with_view {
        world.resource_mut::<Flight>().stop_gliding();
    }
    entities::put_document(world, document);
}
