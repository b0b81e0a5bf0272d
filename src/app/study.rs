//! The open lesson's numbers and claims, computed off the interface's thread.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, LazyLock, Mutex};

use bevy::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::session::{Notice, Session, Tab};
use super::task::Task;
use super::tracer::Tracer;
use super::{Step, Waker};
use crate::lessons::Entry;
use crate::lessons::kit::{self, Claim, Effort, Lesson, Report};
use crate::preview::{Request, guarded};

/// Threads of their own, so that the picture's tiles never queue behind a table.
static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().expect("the system can start threads"));

/// A report, and exactly what it is a report of.
pub struct Findings {
    pub lesson: Box<dyn Lesson>,
    pub report: Report,
    pub is_final: bool,
}

enum Outcome {
    Findings(Findings),
    Claims(&'static str, Vec<Claim>),
    Panic(String),
}

#[derive(Resource)]
pub struct Study {
    /// What is being measured, and the flag that cancels it.
    measuring: Option<(Box<dyn Lesson>, Arc<AtomicBool>)>,
    /// The lesson's clock is running, and its figures stay those of the time that they name.
    animating: bool,
    pub findings: Option<Arc<Findings>>,
    /// By lesson: the seed, and the claims once they have been measured.
    pub claims: HashMap<&'static str, (u64, Option<Vec<Claim>>)>,
    /// Of the picture on screen, a moment ago, while the numbers are shown.
    pub of_frame: Option<Report>,
    framing: Option<Task<Option<Report>>>,
    framed: Option<Arc<Request>>,
    sender: Sender<Outcome>,
    receiver: Mutex<Receiver<Outcome>>,
    waker: Waker,
}

pub fn plugin(app: &mut App) {
    let ((sender, receiver), waker) = (channel(), app.world().resource::<Waker>().clone());
    app.insert_resource(Study {
        measuring: None,
        animating: false,
        findings: None,
        claims: HashMap::new(),
        of_frame: None,
        framing: None,
        framed: None,
        sender,
        receiver: Mutex::new(receiver),
        waker,
    })
    .add_systems(Update, receive)
    .add_systems(Last, (measure_open_lesson, measure_frame).in_set(Step::Trace));
}

impl Study {
    /// The latest findings of this lesson, and whether they are of its present parameters.
    pub fn findings_of(&self, lesson: &dyn Lesson) -> Option<(Arc<Findings>, bool)> {
        let findings = self.findings.as_ref().filter(|findings| findings.lesson.info().id == lesson.info().id)?;
        Some((findings.clone(), self.describes(&*findings.lesson, lesson)))
    }

    fn describes(&self, measured: &dyn Lesson, lesson: &dyn Lesson) -> bool {
        let (mut measured, mut lesson) = (measured.boxed(), lesson.boxed());
        if self.animating
            && let (Some(then), Some(now)) = (measured.clock(), lesson.clock())
        {
            *now = *then;
        }
        *measured == *lesson
    }

    pub fn check(&mut self, lesson: &dyn Lesson, seed: u64) {
        let lesson = lesson.defaults();
        self.claims.insert(lesson.info().id, (seed, None));
        self.spawn(move |post| post(Outcome::Claims(lesson.info().id, kit::check(&*lesson, seed))));
    }

    fn spawn(&self, work: impl FnOnce(&dyn Fn(Outcome)) + Send + 'static) {
        let (sender, waker) = (self.sender.clone(), self.waker.clone());
        std::thread::spawn(move || {
            POOL.install(|| {
                let post = |outcome| {
                    // Nobody listens once the window has closed.
                    _ = sender.send(outcome);
                    waker.wake();
                };
                guarded(|| work(&post)).unwrap_or_else(|cause| post(Outcome::Panic(cause)));
            });
        });
    }
}

fn measure_open_lesson(mut study: ResMut<Study>, session: Res<Session>, lessons: Query<&Entry>) {
    let open = lessons.iter().find(|entry| Some(entry.id()) == session.open_lesson).map(|entry| &entry.lesson);
    study.animating = session.is_animating();
    if let (Some((measuring, _)), Some(open)) = (&study.measuring, open)
        && study.describes(&**measuring, &**open)
    {
        return;
    }
    if let Some((_, cancel)) = study.measuring.take() {
        cancel.store(true, Ordering::Relaxed);
    }
    study.framed = None;
    let Some(lesson) = open.cloned() else { return };
    let cancel = Arc::new(AtomicBool::new(false));
    study.measuring = Some((lesson.clone(), cancel.clone()));
    study.spawn(move |post| {
        let cancelled = || cancel.load(Ordering::Relaxed);
        for level in 0..=Effort::FULL {
            let Some(report) =
                lesson.measure(Effort { level, seed: 0, cancelled: &cancelled }).filter(|_| !cancelled())
            else {
                return;
            };
            post(Outcome::Findings(Findings { lesson: lesson.clone(), report, is_final: level == Effort::FULL }));
        }
    });
}

fn measure_frame(mut study: ResMut<Study>, mut session: ResMut<Session>, tracer: Res<Tracer>) {
    /// Enough rows for three digits, in a few milliseconds.
    const ROWS: u32 = 54;
    let study = &mut *study;
    let (Some((lesson, _)), Some(frame), Tab::Numbers) = (&study.measuring, &tracer.frame, session.tab) else {
        (study.of_frame, study.framing, study.framed) = (None, None, None);
        return;
    };
    if let Some(outcome) = Task::take(&mut study.framing) {
        study.of_frame = session.unless_failed(outcome).flatten();
    }
    if study.framing.is_none() && study.framed.replace(frame.request.clone()).as_ref() != Some(&frame.request) {
        let (lesson, world) = (lesson.clone(), frame.world.clone());
        let size = UVec2::new((frame.request.size.x * ROWS / frame.request.size.y).clamp(1, 4 * ROWS), ROWS);
        study.framing =
            Some(Task::spawn(&study.waker, move || Ok(POOL.install(|| lesson.measure_frame(&world, size)))));
    }
}

fn receive(mut study: ResMut<Study>, mut session: ResMut<Session>) {
    let outcomes: Vec<Outcome> =
        study.receiver.get_mut().into_iter().flat_map(|receiver| receiver.try_iter()).collect();
    for outcome in outcomes {
        match outcome {
            Outcome::Findings(findings) => study.findings = Some(Arc::new(findings)),
            Outcome::Claims(id, claims) => study.claims.entry(id).or_default().1 = Some(claims),
            Outcome::Panic(cause) => {
                session.notice = Some(Notice::Failed(session.text().with("worker-failed", &[("cause", cause)])))
            }
        }
    }
}
