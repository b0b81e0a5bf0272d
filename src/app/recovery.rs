//! Keeps a copy of unsaved work, and offers it back after a crash.
//!
//! Each running program holds the lock beside its copy, so a copy whose lock is free is an orphan.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use bevy::prelude::{App, IntoScheduleConfigs, Last, Resource, World};

use super::history::History;
use super::project::{self, Intent, Origin, Project};
use super::session::Session;
use super::task::Task;
use super::{Step, Waker};
use crate::film::files::write_text;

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
    own: Option<Claim>,
    orphan: Option<(Claim, Origin)>,
    /// An orphan that is being opened. If that fails, the next launch offers it again.
    restoring: Option<Claim>,
    /// The revision of the history that the copy is of.
    copied: u64,
    writing: Option<Task<()>>,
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
        .add_systems(Last, keep_copy.after(Step::Record));
}

impl Recovery {
    /// The name of the scene whose unsaved work is on offer.
    pub fn offer(&self) -> Option<&Path> {
        self.orphan.as_ref().map(|(_, origin)| origin.source.path.as_path())
    }
}

pub fn answer(world: &mut World, restore: bool) {
    let Some((claim, origin)) = world.resource_mut::<Recovery>().orphan.take() else { return };
    if !restore {
        return claim.remove();
    }
    world.resource_mut::<Recovery>().restoring = Some(claim);
    project::request(world, Intent::Recover(origin));
}

/// The restored work's copy stays until this program's next one replaces it.
pub fn adopt(world: &mut World) {
    discard(world);
    let mut recovery = world.resource_mut::<Recovery>();
    recovery.own = recovery.restoring.take();
}

pub fn discard(world: &mut World) {
    let mut recovery = world.resource_mut::<Recovery>();
    while recovery.writing.is_some() && Task::take(&mut recovery.writing).is_none() {
        std::thread::yield_now();
    }
    recovery.own.take().into_iter().for_each(Claim::remove);
}

fn keep_copy(world: &mut World) {
    if let Some(outcome) = Task::take(&mut world.resource_mut::<Recovery>().writing) {
        world.resource_mut::<Session>().unless_failed(outcome);
    }
    let (history, recovery, project) =
        (world.resource::<History>(), world.resource::<Recovery>(), world.resource::<Project>());
    let due = recovery.writing.is_none() && recovery.copied != history.revision;
    let Some(folder) = recovery.folder.clone().filter(|_| due) else { return };
    let work = project.differs_from_saved(&history.present).then(|| (history.present.clone(), project.origin.clone()));
    let (revision, waker) = (history.revision, world.resource::<Waker>().clone());
    world.resource_mut::<Recovery>().copied = revision;
    let Some((document, mut origin)) = work else { return discard(world) };

    let mut recovery = world.resource_mut::<Recovery>();
    if recovery.own.is_none() {
        let name =
            format!("{}-{}.json", std::process::id(), std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
        recovery.own = fs::create_dir_all(&folder).ok().and_then(|()| Claim::take(folder.join(name)).ok());
    }
    let Some(copy) = recovery.own.as_ref().map(|claim| claim.copy.clone()) else { return };
    recovery.writing = Some(Task::spawn(&waker, move || {
        origin.source.path = std::path::absolute(&origin.source.path)?;
        origin.source.text = document.to_toml(&origin.source, origin.source.folder())?;
        write_text(&copy, &serde_json::to_string(&origin)?)
    }));
}
