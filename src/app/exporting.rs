//! Pictures and sequences that are rendered in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use bevy::prelude::{App, ResMut, Resource, Update, World};

use super::entities;
use super::session::{Notice, Session};
use super::task::Task;
use crate::lessons::Shoot;

#[derive(Resource, Default)]
pub struct Exporting {
    task: Option<Task<Vec<PathBuf>>>,
    paths: u64,
    /// The paths that are done, and whether to stop.
    shared: Arc<(AtomicU64, AtomicBool)>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Exporting>().add_systems(Update, finish);
}

impl Exporting {
    /// The share that is done, while there is an export.
    pub fn progress(&self) -> Option<f32> {
        self.task.as_ref().map(|_| self.shared.0.load(Ordering::Relaxed) as f32 / self.paths as f32)
    }

    pub fn is_wanted(&self) -> bool {
        self.task.is_some() && !self.shared.1.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.shared.1.store(true, Ordering::Relaxed);
    }
}

/// Of the document as it is now; later edits do not reach it.
pub fn start(world: &mut World, shoot: Shoot, path: PathBuf) {
    let (document, paths, shared) =
        (entities::document(world), shoot.paths(), Arc::<(AtomicU64, AtomicBool)>::default());
    let theirs = shared.clone();
    let task = Task::compute(world.resource(), move || {
        shoot.run(&document, &path, &|| theirs.1.load(Ordering::Relaxed), &theirs.0)
    });
    world.insert_resource(Exporting { task: Some(task), paths, shared });
}

fn finish(mut exporting: ResMut<Exporting>, mut session: ResMut<Session>) {
    match Task::take(&mut exporting.task).and_then(|outcome| session.unless_failed(outcome)).as_deref() {
        None => {}
        Some([]) => session.notice = Some(Notice::Done(session.text().get("export-cancelled"))),
        Some([.., last]) => session.announce("saved", last),
    }
}
