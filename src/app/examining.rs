//! The verdicts on the code that is on the bench, found off the interface's thread.

use bevy::prelude::*;

use super::notices::Notices;
use super::schedule::Waker;
use super::task::Task;
use super::visit::{Opened, Visit};
use crate::lessons::exercise::{self, Verdict};
use crate::lessons::kit::{Effort, Info, Lesson};
use crate::lessons::worksheet::Worksheet;

/// A source, with the question that it answers, if any.
type Subject = (String, Option<(&'static Info, usize)>);

#[derive(Resource, Default)]
pub struct Examining {
    /// The place of the open lesson's question whose code is on the bench.
    pub question: Option<usize>,
    /// The latest. They may be on an earlier source.
    pub verdicts: Vec<Verdict>,
    subject: Option<Subject>,
    task: Task<Vec<Verdict>>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Examining>()
        .add_observer(|_: On<Opened>, mut examining: ResMut<Examining>| *examining = default())
        .add_systems(Update, |mut examining: ResMut<Examining>, mut notices: Notices| {
            if let Some(verdicts) = notices.unless_failed(examining.task.take()) {
                examining.verdicts = verdicts;
            }
        })
        .add_observer(|_: On<Visit>, mut examining: ResMut<Examining>| *examining = default());
}

impl Examining {
    /// Begins on `source` unless it has been done. It waits for the last one to end, so that typing starts no crowd of
    /// tests. Returns whether the verdicts are on `source`.
    pub fn examine(&mut self, source: &str, answering: Option<(&Worksheet, usize)>, waker: &Waker) -> bool {
        let question = answering.map(|(worksheet, question)| (worksheet.info(), question));
        let subject = Some((source.to_owned(), question));
        if self.subject.as_ref().is_some_and(|(_, earlier)| *earlier != question) {
            (self.verdicts, self.task) = default();
        }
        if self.subject != subject && !self.task.is_running() {
            let (source, answering) =
                (source.to_owned(), answering.map(|(worksheet, question)| (worksheet.clone(), question)));
            self.subject = subject;
            self.task = Task::compute(waker, move |progress| {
                let effort = Effort { cancelled: &|| progress.is_cancelled(), ..Effort::full(0) };
                let verdicts = match answering {
                    Some((worksheet, question)) => worksheet.verdicts(question, effort),
                    None => exercise::verdicts(&source, effort.seed),
                };
                // The editor shows what is wrong with a source that cannot run.
                Ok(verdicts.unwrap_or_default())
            });
        }
        !self.task.is_running()
    }
}
