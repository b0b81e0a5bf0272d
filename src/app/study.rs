//! The open lesson's numbers and claims, computed off the interface's thread.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use bevy::prelude::*;

use super::notices::Notices;
use super::scene::Visited;
use super::schedule::{Step, Waker};
use super::task::Task;
use crate::document::Entry;
use crate::lessons::kit::{self, Claim, Effort, Info, Lesson, Report};
use crate::parameters::Style;

/// On a lesson whose clock is running. Its figures then stay those of the time that they name.
#[derive(Component)]
pub struct Playing;

/// On a lesson that measures the picture on screen. These take the place of its readouts of the same keys.
#[derive(Component, Default)]
pub struct LiveReadouts {
    pub report: Report,
    /// Keys of quantities, with values that are no figures.
    pub notes: Vec<(&'static str, String)>,
}

/// A report, and exactly what it is a report of.
pub struct Findings {
    pub lesson: Box<dyn Lesson>,
    pub report: Report,
    pub is_final: bool,
}

pub struct Checked {
    pub of: &'static Info,
    pub seed: u64,
    pub claims: Option<Vec<Claim>>,
    task: Task<Vec<Claim>>,
}

#[derive(Resource, Default)]
pub struct Study {
    measured: Option<Box<dyn Lesson>>,
    task: Task<Findings>,
    is_playing: bool,
    findings: Option<Arc<Findings>>,
    /// By lesson.
    pub checked: HashMap<&'static str, Checked>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Study>()
        .add_systems(Update, receive)
        .add_systems(Last, measure_open_lesson.in_set(Step::Trace));
}

impl Study {
    /// The latest findings of this lesson, and whether they are of its present parameters.
    pub fn findings_of(&self, lesson: &dyn Lesson) -> Option<(Arc<Findings>, bool)> {
        let findings = self.findings.as_ref().filter(|findings| findings.lesson.info() == lesson.info())?;
        Some((findings.clone(), self.describes(&*findings.lesson, lesson)))
    }

    fn describes(&self, measured: &dyn Lesson, lesson: &dyn Lesson) -> bool {
        let mut lesson = lesson.boxed();
        if measured.info() != lesson.info() {
            return false;
        } else if self.is_playing {
            lesson.set_clocks_by(measured);
        }
        // Of a student's answers only code is in the scene.
        lesson.take_values(measured, |spec| spec.is_answer && spec.style != Style::Source);
        *measured == *lesson
    }

    pub fn check(&mut self, lesson: &dyn Lesson, seed: u64, waker: &Waker) {
        let (of, lesson) = (lesson.info(), lesson.defaults());
        let task = Task::compute(waker, move |_| Ok(kit::check(&*lesson, seed)));
        self.checked.insert(of.id, Checked { of, seed, claims: None, task });
    }
}

fn measure_open_lesson(
    mut study: ResMut<Study>,
    open: Query<(&Entry, Has<Playing>), With<Visited>>,
    waker: Res<Waker>,
) {
    let Ok((Entry { lesson, .. }, is_playing)) = open.single() else {
        (study.measured, study.task) = (None, Task::default());
        return;
    };
    study.is_playing = is_playing;
    if study.measured.as_ref().is_some_and(|measured| study.describes(&**measured, &**lesson)) {
        return;
    }
    study.task = measure(study.measured.insert(lesson.clone()).clone(), Effort::FULL, &waker);
}

/// At each level of effort up to `last`.
pub(super) fn measure(lesson: Box<dyn Lesson>, last: usize, waker: &Waker) -> Task<Findings> {
    Task::compute(waker, move |progress| {
        let at_level = |level| {
            let report = lesson.measure(Effort { level, seed: 0, cancelled: &|| progress.is_cancelled() });
            let report = report.context("the measurement did not finish")?;
            anyhow::Ok(Findings { lesson: lesson.clone(), report, is_final: level == last })
        };
        for level in 0..last {
            progress.post(at_level(level)?);
        }
        at_level(last)
    })
}

fn receive(mut study: ResMut<Study>, mut notices: Notices) {
    if let Some(findings) = notices.unless_failed(study.task.take()) {
        study.findings = Some(Arc::new(findings));
    }
    for checked in study.checked.values_mut() {
        checked.claims = notices.unless_failed(checked.task.take()).or(checked.claims.take());
    }
}
