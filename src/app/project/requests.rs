//! Opening, saving and quitting.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::origin::{Opening, Origin};
use super::state::{Intent, Project, Saved};
use crate::app::exporting::Exporting;
use crate::app::flight::Flight;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::scene::Extracted;
use crate::app::schedule::Waker;
use crate::app::task::Task;
use crate::film::files::write_text;
use crate::scene::file::Source;

/// They are served at the end of the frame, when its edits have been extracted.
#[derive(Message, Clone)]
pub enum Request {
    /// Asks first if work would be lost.
    Carefully(Intent),
    AtOnce(Intent),
    /// Unless `overwrite`, it will not replace changes that were made to the file from outside.
    Save {
        path: PathBuf,
        overwrite: bool,
    },
}

#[derive(Event)]
pub struct Quitting;

pub(super) fn serve(
    mut requests: MessageReader<Request>,
    mut project: ResMut<Project>,
    (extracted, flight, exporting): (Res<Extracted>, Res<Flight>, Res<Exporting>),
    waker: Res<Waker>,
    mut commands: Commands,
) {
    for request in requests.read().cloned() {
        project.is_gone = project.path().is_some_and(|path| !path.exists());
        let would_lose = |intent: &Intent| {
            project.is_unsaved(&extracted.document) || (matches!(intent, Intent::Quit) && exporting.is_wanted())
        };
        match request {
            Request::Carefully(intent) if project.saving.is_running() => project.after_saving = Some(intent),
            Request::Carefully(intent) if would_lose(&intent) => project.asking = Some(intent),
            Request::Carefully(Intent::Quit) | Request::AtOnce(Intent::Quit) => {
                commands.trigger(Quitting);
                commands.write_message(AppExit::Success);
            }
            Request::Carefully(intent) | Request::AtOnce(intent) => {
                project.opening = Task::compute(&waker, move |progress| match intent {
                    Intent::Open(path) => Opening::of_file(&path, &progress.loading),
                    Intent::BuiltIn(source) => Origin::built_in(source).read(&progress.loading),
                    Intent::Recover(origin) => Ok(Opening { is_recovered: true, ..origin.read(&progress.loading)? }),
                    Intent::Quit => unreachable!("it is handled above"),
                });
            }
            Request::Save { path, overwrite } => {
                let (document, known) = (extracted.to_save(flight.destination()), project.on_disk.clone());
                let view_edits = project.view_edits;
                project.saving = Task::io(&waker, move |_| {
                    // A file that can no longer be read as text has been changed, too.
                    if !overwrite && path.exists() && Source::open(&path).ok().map(|found| found.text) != known {
                        return Ok(None);
                    }
                    let text = document.to_toml(path.parent().unwrap_or(Path::new("")))?;
                    write_text(&path, &text)?;
                    Ok(Some(Saved { path, text, document, view_edits }))
                });
            }
        }
        waker.wake();
    }
}

pub(super) fn finish_opening(
    mut project: ResMut<Project>,
    mut notices: Notices,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    let Some(outcome) = project.opening.take() else { return };
    if let Some(opening) = notices.unless_failed(Some(outcome)) {
        commands.run_system_cached_with(Project::open, opening);
    }
    waker.wake();
}

pub(super) fn finish_saving(
    (mut project, mut preferences): (ResMut<Project>, ResMut<Preferences>),
    mut notices: Notices,
    mut requests: MessageWriter<Request>,
    waker: Res<Waker>,
) {
    let Some(outcome) = project.saving.take() else { return };
    waker.wake();
    let next = project.after_saving.take();
    let Some(saved) = notices.unless_failed(Some(outcome)) else { return };
    project.conflict = saved.is_none();
    let Some(Saved { path, text, document, view_edits }) = saved else { return };
    notices.announce("saved", &path);
    project.view_edits -= view_edits;
    preferences.remember(&path);
    (project.name, project.on_disk, project.saved, project.is_gone) = (path, Some(text), Some(document), false);
    requests.write_batch(next.map(Request::Carefully));
}
