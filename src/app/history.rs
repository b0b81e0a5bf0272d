//! Undo and redo, as whole documents that share what they have in common. Every edit is covered, whatever made it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::flight::Flight;
use super::scene::{Extracted, Load};
use super::schedule::Step;
use super::session::Session;
use super::visit::{Opened, Visit};
use crate::document::Document;

const MOST_STEPS: usize = 200;

#[derive(Message, Clone, Copy, PartialEq)]
pub enum Travel {
    Undo,
    Redo,
}

/// The user has placed the camera or set the time, which is work although flying and waiting are not.
#[derive(Event)]
pub struct ViewEdited;

struct State {
    document: Document,
    /// Flying is no edit, nor is the passing of time, so they go back only with a step that set them.
    with_view: bool,
}

#[derive(Resource, Default)]
pub struct History {
    past: VecDeque<State>,
    future: VecDeque<State>,
    /// As it was when the last edit was finished.
    pub present: Document,
    /// Set by an edit that places the camera or sets the time.
    pub moved_view: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .add_message::<Travel>()
        .add_observer(|_: On<Opened>, extracted: Res<Extracted>, mut history: ResMut<History>| {
            *history = History { present: extracted.document.clone(), ..History::default() };
        })
        .add_systems(Last, record_and_travel.in_set(Step::Record));
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn record(&mut self, now: &Document) {
        let with_view = std::mem::take(&mut self.moved_view);
        if self.present == *now {
            return;
        }
        let before = std::mem::replace(&mut self.present, now.clone());
        if with_view || !before.is_same_work(now) {
            self.past.push_front(State { document: before, with_view });
            self.past.truncate(MOST_STEPS);
            self.future.clear();
        }
    }

    /// Whether it moved, and if so whether the view moved with it.
    fn travel(&mut self, way: Travel) -> Option<bool> {
        let (ahead, behind) = match way {
            Travel::Undo => (&mut self.past, &mut self.future),
            Travel::Redo => (&mut self.future, &mut self.past),
        };
        let State { document, with_view } = ahead.pop_front()?;
        let mut document = if with_view { document } else { document.seen_as(&self.present) };
        if document.open_lesson.or(self.present.open_lesson).is_some() {
            (document.scene.camera, document.open_lesson) =
                (self.present.scene.camera.clone(), self.present.open_lesson);
        }
        behind.push_front(State { document: std::mem::replace(&mut self.present, document), with_view });
        Some(with_view)
    }
}

fn record_and_travel(
    mut ways: MessageReader<Travel>,
    (extracted, session): (Res<Extracted>, Res<Session>),
    (mut history, mut flight): (ResMut<History>, ResMut<Flight>),
    mut commands: Commands,
) {
    if !session.mid_edit || !ways.is_empty() {
        if history.moved_view {
            commands.trigger(ViewEdited);
        }
        history.record(&extracted.document);
    }
    for with_view in Vec::from_iter(ways.read().filter_map(|&way| history.travel(way))) {
        let (now, is_visiting) = (&history.present, history.present.open_lesson.is_some());
        if with_view && !is_visiting {
            flight.stop_gliding();
        }
        commands.queue(Load(now.clone()));
        // A step that changes the scene itself is shown there.
        if is_visiting && !now.is_same_work(&Document { lessons: now.lessons.clone(), ..extracted.document.clone() }) {
            commands.trigger(Visit(None));
        }
    }
}
