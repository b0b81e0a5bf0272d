//! Follows the scene's file while other programs change it.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;

use super::origin::{Opening, Origin};
use super::state::{Project, tell_of_missing};
use crate::app::notices::Notices;
use crate::app::scene::{Extracted, Load};
use crate::app::schedule::Waker;
use crate::app::task::Task;

enum Found {
    Nothing,
    TheSame,
    Another(Box<Opening>),
}

#[derive(Resource, Default)]
pub(super) struct Watch {
    path: Option<PathBuf>,
    /// It posts whenever the file may have changed.
    polling: Task<()>,
    reading: Task<Found>,
}

/// Editors replace a file in many ways, and on network drives too; its time and size show them all.
fn poll(path: PathBuf, waker: &Waker) -> Task<()> {
    Task::io(waker, move |progress| {
        let mut last = None;
        while !progress.is_cancelled() {
            let now = Some(path.metadata().ok().map(|file| (file.modified().ok(), file.len())));
            if std::mem::replace(&mut last, now) != now {
                progress.post(());
            }
            std::thread::sleep(Duration::from_millis(400));
        }
        Ok(())
    })
}

pub(super) fn follow_file(
    (mut watch, mut project): (ResMut<Watch>, ResMut<Project>),
    (extracted, waker): (Res<Extracted>, Res<Waker>),
    mut notices: Notices,
    mut commands: Commands,
) {
    // What is read during a save may be that save itself, so the file is looked at afresh after one.
    let wanted = project.path().filter(|_| !project.is_busy());
    if watch.path.as_deref() != wanted {
        let polling = wanted.map(|path| poll(path.to_owned(), &waker)).unwrap_or_default();
        *watch = Watch { path: wanted.map(Into::into), polling, reading: Task::default() };
    }
    if let (Some(_), Some(path)) = (watch.polling.take(), watch.path.clone()) {
        let known = project.on_disk.clone();
        watch.reading =
            Task::compute(&waker, move |_| match path.exists().then(|| Origin::of_file(&path)).transpose()? {
                None => Ok(Found::Nothing),
                Some(origin) if origin.on_disk == known => Ok(Found::TheSame),
                Some(origin) => Ok(Found::Another(origin.read()?.into())),
            });
    }

    let Some(outcome) = watch.reading.take() else { return };
    waker.wake();
    let Some(found) = notices.unless_failed(Some(outcome)) else { return };
    project.is_gone = matches!(found, Found::Nothing);
    match found {
        Found::Nothing => {
            notices.failed(notices.text.with("file-gone", &[("path", project.name.display().to_string())]))
        }
        Found::TheSame => {}
        Found::Another(_) if project.has_edits(&extracted.document) => project.conflict = true,
        Found::Another(opening) => {
            let Opening { origin, mut document, missing, .. } = *opening;
            notices.announce("reloaded", &project.name);
            tell_of_missing(&missing, &mut notices);
            let before = project.saved.replace(document.clone());
            (project.on_disk, project.conflict) = (origin.on_disk, false);
            // The view stays where the user has flown, unless the edit was to the camera.
            if before.is_some_and(|before| before.scene.camera == document.scene.camera) {
                document.scene.camera = extracted.document.scene.camera.clone();
            }
            commands.queue(Load(document));
        }
    }
}
