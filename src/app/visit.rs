//! Opening a lesson, and coming back. A visit is looking: it changes nothing that is saved as work.

use bevy::prelude::*;

use super::flight::Flight;
use super::scene::{Extracted, LessonNumber, Visited};
use super::schedule::{Extraction, Stage};
use super::session::{Session, Side};
use crate::document::Entry;
use crate::scene::Camera;

/// To the lesson of this id, or else back to the scene.
#[derive(Event)]
pub struct Visit(pub Option<&'static str>);

/// Another document has taken the place of the last. It may name a lesson to visit.
#[derive(Event)]
pub struct Opened(pub Option<&'static str>);

pub fn plugin(app: &mut App) {
    app.add_observer(visit).add_observer(arrive).add_systems(Extraction, follow_viewpoint.in_set(Stage::Prepare));
}

fn visit(
    wanted: On<Visit>,
    lessons: Query<(Entity, &Entry, &LessonNumber, Option<&Visited>)>,
    (mut camera, mut flight): (Single<&mut Camera>, ResMut<Flight>),
    (extracted, mut session): (Res<Extracted>, ResMut<Session>),
    mut commands: Commands,
) {
    let (mut home, mut in_the_scene) = (flight.destination().unwrap_or_else(|| camera.clone()), true);
    for (lesson, _, number, visit) in &lessons {
        let Some(visit) = visit else { continue };
        (home, in_the_scene) = (visit.home.clone(), extracted.document.shows(number.0));
        commands.entity(lesson).remove::<Visited>();
    }
    let mut to = home.clone();
    if let Some((lesson, entry, number, _)) = lessons.iter().find(|(_, entry, ..)| Some(entry.id()) == wanted.0) {
        (to, in_the_scene) = (entry.viewpoint(), in_the_scene && extracted.document.shows(number.0));
        commands.entity(lesson).insert(Visited { home, brightening: 0.0 });
    }
    // No way leads between the scene and an exhibit that stands alone.
    if !in_the_scene {
        **camera = to.clone();
    }
    flight.glide(camera.clone(), to);
    session.side = Side::Main;
}

fn arrive(
    opened: On<Opened>,
    lessons: Query<(Entity, &Entry)>,
    (mut camera, mut flight): (Single<&mut Camera>, ResMut<Flight>),
    mut commands: Commands,
) {
    flight.stop_gliding();
    for (lesson, entry) in &lessons {
        commands.entity(lesson).remove::<Visited>();
        if Some(entry.id()) == opened.0 {
            let home = std::mem::replace(&mut **camera, entry.viewpoint());
            commands.entity(lesson).insert(Visited { home, brightening: 0.0 });
        }
    }
    commands.run_schedule(Extraction);
}

/// Some of a lesson's controls move its viewpoint.
fn follow_viewpoint(
    visited: Single<(&Entry, Ref<Visited>)>,
    (mut camera, mut flight): (Single<&mut Camera>, ResMut<Flight>),
    mut last: Local<Camera>,
) {
    let (entry, visit) = &*visited;
    if std::mem::replace(&mut *last, entry.viewpoint()) != *last && !visit.is_added() {
        **camera = last.clone();
        flight.stop_gliding();
    }
}
