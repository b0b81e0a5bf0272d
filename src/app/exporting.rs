//! Pictures and sequences that are rendered in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::{App, ResMut, Resource, Update};

use super::notices::Notices;
use super::schedule::Waker;
use super::task::Task;
use crate::document::{Develop, Document, Shoot};

/// Of the document as it was when this was asked for; later edits do not reach it.
pub struct Export {
    pub document: Document,
    pub shoot: Shoot,
    pub develop: Box<Develop>,
}

#[derive(Resource, Default)]
pub struct Exporting {
    task: Task<Vec<PathBuf>>,
    paths: u64,
    done: Arc<AtomicU64>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Exporting>().add_systems(Update, finish);
}

impl Exporting {
    pub fn start(Export { document, shoot, develop }: Export, path: PathBuf, waker: &Waker) -> Self {
        let (paths, done) = (shoot.paths(&document), Arc::<AtomicU64>::default());
        let counted = done.clone();
        let task = Task::compute(waker, move |progress| {
            shoot.run(&document, &path, &develop, &|| progress.is_cancelled(), &counted)
        });
        Self { task, paths, done }
    }

    /// The share that is done, while there is an export.
    pub fn progress(&self) -> Option<f32> {
        self.task.is_running().then(|| self.done.load(Ordering::Relaxed) as f32 / self.paths as f32)
    }

    pub fn is_wanted(&self) -> bool {
        self.task.is_running() && !self.task.is_cancelled()
    }

    pub fn cancel(&self) {
        self.task.cancel();
    }
}

fn finish(mut exporting: ResMut<Exporting>, mut notices: Notices) {
    match notices.unless_failed(exporting.task.take()).as_deref() {
        None => {}
        Some([]) => notices.done(notices.text.get("export-cancelled")),
        Some([.., last]) => notices.announce("saved", last),
    }
}
