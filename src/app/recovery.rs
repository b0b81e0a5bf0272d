//! Keeps a copy of unsaved work, and offers it back after a crash.
//!
//! Each running program holds the lock beside its copy, so a copy whose lock is free is an orphan.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use bevy::prelude::{App, IntoScheduleConfigs, Last, On, Res, ResMut, Resource};

use super::flight::Flight;
use super::history::History;
use super::notices::Notices;
use super::project::{Intent, Origin, Project, Quitting};
use super::scene::Extracted;
use super::schedule::{Step, Waker};
use super::task::Task;
use super::visit::Opened;
use crate::document::Document;
use crate::film::files::write_text;
use crate::scene::file::Source;

struct Claim {
    copy: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(copy: PathBuf) -> Result<Self> {
        let lock = File::create(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { copy, _lock: lock })
    }

    fn remove(self) {
        _ = fs::remove_file(&self.copy);
        _ = fs::remove_file(self.copy.with_extension("lock"));
    }
}

#[derive(Resource, Default)]
pub struct Recovery {
    /// Nothing where there is no folder to write to.
    folder: Option<PathBuf>,
    /// Shared with the task that writes it, so that a discarded copy cannot come back.
    own: Arc<Mutex<Option<Claim>>>,
    orphan: Option<(Claim, Origin)>,
    /// An orphan that is being opened. If that fails, the next launch offers it again.
    restoring: Option<Claim>,
    /// What the copy is of.
    copied: Option<Document>,
    writing: Task<()>,
}

pub fn plugin(app: &mut App, folder: Option<PathBuf>) {
    let orphan = |copy: PathBuf| {
        let claim =
            Claim::take(Some(copy).filter(|copy| copy.extension().is_some_and(|ending| ending == "json"))?).ok()?;
        let origin = serde_json::from_slice(&fs::read(&claim.copy).ok()?).ok()?;
        Some((claim, origin))
    };
    let orphan = folder.iter().flat_map(fs::read_dir).flatten().flatten().find_map(|entry| orphan(entry.path()));
    app.insert_resource(Recovery { folder, orphan, ..Recovery::default() })
        .add_observer(adopt)
        .add_observer(|_: On<Quitting>, mut recovery: ResMut<Recovery>| {
            recovery.discard();
            recovery.folder = None;
        })
        .add_systems(Last, keep_copy.after(Step::Files));
}

impl Recovery {
    /// The name of the scene whose unsaved work is on offer.
    pub fn offer(&self) -> Option<&Path> {
        self.orphan.as_ref().map(|(_, origin)| origin.source.path.as_path())
    }

    /// What is to be done, if the offer is taken.
    pub fn answer(&mut self, restore: bool) -> Option<Intent> {
        let (claim, origin) = self.orphan.take()?;
        if !restore {
            claim.remove();
            return None;
        }
        self.restoring = Some(claim);
        Some(Intent::Recover(origin))
    }

    fn discard(&mut self) {
        let own = std::mem::take(&mut self.own);
        own.lock().unwrap_or_else(PoisonError::into_inner).take().into_iter().for_each(Claim::remove);
        self.copied = None;
    }
}

/// The restored work's copy stays until this program's next one replaces it.
fn adopt(_: On<Opened>, project: Res<Project>, mut recovery: ResMut<Recovery>) {
    recovery.discard();
    recovery.own = Arc::new(Mutex::new(recovery.restoring.take_if(|_| project.is_recovered())));
}

fn keep_copy(
    mut recovery: ResMut<Recovery>,
    (history, project, extracted): (Res<History>, Res<Project>, Res<Extracted>),
    mut notices: Notices,
    (waker, flight): (Res<Waker>, Res<Flight>),
) {
    notices.unless_failed(recovery.writing.take());
    // Typing becomes a step of the history only when it ends, and a student can type for an hour.
    let present = if flight.typing { &extracted.document } else { &history.present };
    if !project.is_unsaved(present) {
        if recovery.copied.is_some() {
            recovery.discard();
        }
        return;
    }
    let is_copied = recovery.copied.as_ref().is_some_and(|copied| copied.is_same_work(present));
    let Some(folder) = recovery.folder.clone().filter(|_| !is_copied && !recovery.writing.is_running()) else { return };
    if recovery.copied.replace(present.clone()).is_none() {
        let name =
            format!("{}-{}.json", std::process::id(), std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
        let mut own = recovery.own.lock().unwrap_or_else(PoisonError::into_inner);
        *own =
            own.take().or_else(|| fs::create_dir_all(&folder).ok().and_then(|()| Claim::take(folder.join(name)).ok()));
    }
    let (document, own) = (present.clone().seen_as(&extracted.to_save(None)), recovery.own.clone());
    let (name, on_disk) = (project.name.clone(), project.on_disk.clone());
    recovery.writing = Task::io(&waker, move |_| {
        let (started, text) = (Instant::now(), document.to_toml(name.parent().unwrap_or(Path::new("")))?);
        let json =
            serde_json::to_string(&Origin { source: Source { path: std::path::absolute(name)?, text }, on_disk })?;
        own.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .try_for_each(|claim| write_text(&claim.copy, &json))?;
        // A huge scene takes seconds to write, and must not keep a core busy while it is being edited.
        std::thread::sleep(2 * started.elapsed());
        Ok(())
    });
}
