//! The "Try this" step that the student is at: setting it up, and measuring it before and after.

use bevy::prelude::*;

use super::notices::Notices;
use super::probing::{ProbePixel, Probing};
use super::scene::{Extracted, LessonNumber, Visited};
use super::schedule::{self, Waker};
use super::session::{Session, Tab};
use super::study::{Findings, measure};
use super::task::Task;
use super::tracer::Tracer;
use super::visit::{Opened, Visit};
use crate::document::Entry;
use crate::lessons::kit::{Effort, Info, Lesson, Place, Step};

/// On every lesson.
#[derive(Component, Default)]
pub struct Trying {
    /// From 0.
    pub step: usize,
    /// Whether it has been set up, and its place is to be framed.
    pub is_begun: bool,
    wants_probe: bool,
}

impl Trying {
    /// A worksheet may have no steps, or fewer than before it was edited.
    pub fn step_of(&self, lesson: &dyn Lesson) -> Option<&'static Step> {
        lesson.info().steps.get(self.step)
    }

    pub fn place_in(&self, lesson: &dyn Lesson) -> Place {
        self.step_of(lesson).map_or(Place::Numbers, |step| step.place)
    }
}

/// Gives the lesson the state before or after one of its steps, and goes to its viewpoint.
#[derive(EntityEvent)]
pub struct SetUp {
    pub entity: Entity,
    pub step: usize,
    pub after: bool,
}

/// Of the step that is shown: before, and after.
#[derive(Resource, Default)]
pub struct Evidence {
    of: Option<(&'static Info, usize)>,
    tasks: [Task<Findings>; 2],
    findings: [Option<Findings>; 2],
}

impl Evidence {
    pub fn of(&self, lesson: &dyn Lesson, step: usize) -> Option<[&Findings; 2]> {
        let [Some(before), Some(after)] = &self.findings else { return None };
        (self.of == Some((lesson.info(), step))).then_some([before, after])
    }
}

pub fn plugin(app: &mut App) {
    app.register_required_components::<LessonNumber, Trying>()
        .init_resource::<Evidence>()
        .add_observer(set_up)
        .add_observer(|_: On<Opened>, all: Query<&mut Trying>| all.into_iter().for_each(|mut each| *each = default()))
        .add_systems(Last, (gather_evidence, probe_place).in_set(schedule::Step::Trace));
}

fn set_up(wanted: On<SetUp>, mut lessons: Query<(&mut Entry, &mut Trying)>, mut commands: Commands) -> Result {
    let (mut entry, mut trying) = lessons.get_mut(wanted.entity)?;
    let step = &entry.lesson.info().steps[wanted.step];
    let [before, after] = step.states(&*entry.lesson);
    entry.lesson = if wanted.after { after } else { before };
    *trying = Trying { step: wanted.step, is_begun: true, wants_probe: matches!(step.place, Place::Probe(_)) };
    commands.trigger(Visit(Some(entry.id())));
    Ok(())
}

fn gather_evidence(
    open: Single<(&Entry, &Trying), With<Visited>>,
    (session, waker): (Res<Session>, Res<Waker>),
    mut evidence: ResMut<Evidence>,
    mut notices: Notices,
) {
    let (Entry { lesson, .. }, trying) = *open;
    let of = Some((lesson.info(), trying.step));
    if session.tab == Tab::Try
        && evidence.of != of
        && let Some(step) = trying.step_of(&**lesson)
    {
        // The last level would hold the picture up, for digits that the comparison does not need.
        let tasks = step.states(&**lesson).map(|state| measure(state, Effort::FULL - 1, &waker));
        *evidence = Evidence { of, tasks, findings: default() };
    }
    let Evidence { tasks, findings, .. } = &mut *evidence;
    for (task, findings) in tasks.iter_mut().zip(findings) {
        if let Some(newer) = notices.unless_failed(task.take()) {
            *findings = Some(newer);
            waker.wake();
        }
    }
}

/// Waits for a picture from the viewpoint, for that is what is probed.
fn probe_place(
    open: Single<(&Entry, &mut Trying), With<Visited>>,
    (tracer, extracted, session): (Res<Tracer>, Res<Extracted>, Res<Session>),
    mut probing: ResMut<Probing>,
    mut commands: Commands,
) {
    let (entry, mut trying) = open.into_inner();
    let Some(request) = tracer.frame.as_ref().map(|frame| &frame.request).filter(|_| trying.wants_probe) else {
        return;
    };
    let is_current = request.scene == extracted.scene && request.view == extracted.seen.view(session.shown);
    if let Some([left, bottom, right, top]) = trying.place_in(&*entry.lesson).frame()
        && is_current
        && request.scene.camera == entry.viewpoint()
    {
        let (size, middle) = (request.size.as_vec2(), 0.5 * Vec2::new(left + right, -top - bottom));
        (trying.wants_probe, probing.leaves_panel) = (false, true);
        commands.trigger(ProbePixel { pane: 1, pixel: (0.5 * (size + middle * size.y)).as_uvec2() });
    }
}
