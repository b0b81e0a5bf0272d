//! Follows the scene's file while other programs change it.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;

use super::origin::{Opening, Origin};
use super::state::{Project, tell_of_missing};
use crate::app::notices::Notices;
use crate::app::scene::{Extracted, Load, Visited};
use crate::app::schedule::Waker;
use crate::app::task::Task;
use crate::app::visit::Visit;
use crate::document::WorksheetFault;
use crate::lessons::kit::Info;

enum Found {
    Nothing,
    TheSame,
    Another(Box<Opening>),
}

#[derive(Resource, Default)]
pub(super) struct Watch {
    path: Option<PathBuf>,
    /// It posts false at its first look, and true whenever the file has been touched.
    polling: Task<bool>,
    reading: Task<Found>,
    /// What was last said to be wrong with the file. Said again, it would hide the reason why a save failed.
    complaint: Option<String>,
    /// Since that was said.
    is_touched: bool,
}

/// Editors replace a file in many ways, and on network drives too; its time and size show them all.
fn poll(path: PathBuf, waker: &Waker) -> Task<bool> {
    Task::io(waker, move |progress| {
        let mut last = None;
        while !progress.is_cancelled() {
            let now = Some(path.metadata().ok().map(|file| (file.modified().ok(), file.len())));
            if last != now {
                progress.post(last.is_some());
            }
            last = now;
            std::thread::sleep(Duration::from_millis(400));
        }
        Ok(false)
    })
}

pub(super) fn follow_file(
    (mut watch, mut project): (ResMut<Watch>, ResMut<Project>),
    (extracted, waker): (Res<Extracted>, Res<Waker>),
    mut visit: Query<&mut Visited>,
    mut notices: Notices,
    mut commands: Commands,
) {
    // What is read during a save may be that save itself, so the file is looked at afresh after one.
    let wanted = project.path().filter(|_| !project.is_busy());
    if watch.path.as_deref() != wanted {
        let polling = wanted.map(|path| poll(path.to_owned(), &waker)).unwrap_or_default();
        (watch.path, watch.polling, watch.reading) = (wanted.map(Into::into), polling, Task::default());
    }
    if let (Some(Ok(is_touched)), Some(path)) = (watch.polling.take(), watch.path.clone()) {
        watch.is_touched |= is_touched;
        let known = project.on_disk.clone();
        watch.reading =
            Task::compute(&waker, move |progress| match path.exists().then(|| Origin::of_file(&path)).transpose()? {
                None => Ok(Found::Nothing),
                Some(origin) if origin.on_disk == known => Ok(Found::TheSame),
                Some(origin) => {
                    // While its author mends a mistake, the last good worksheet stays.
                    let mut opening = origin.read(&progress.loading)?;
                    let fault = opening.missing.extract_if(.., |cause| cause.is::<WorksheetFault>()).next();
                    fault.map_or(Ok(Found::Another(opening.into())), Err)
                }
            });
    }

    let Some(outcome) = watch.reading.take() else { return };
    waker.wake();
    let complaint = match &outcome {
        Ok(Found::Nothing) => Some(notices.text.with("file-gone", &[("path", project.name.display().to_string())])),
        Ok(_) => None,
        Err(error) => Some(format!("{error:#}")),
    };
    if std::mem::take(&mut watch.is_touched) || watch.complaint != complaint {
        std::mem::replace(&mut watch.complaint, complaint.clone()).inspect(|words| notices.withdraw(words));
        complaint.into_iter().for_each(|words| notices.failed(words));
    }
    let Ok(found) = outcome else { return };
    project.is_gone = matches!(found, Found::Nothing);
    match found {
        Found::Nothing | Found::TheSame => {}
        Found::Another(opening) => {
            let Opening { origin, document: read, missing, .. } = *opening;
            let saved = project.saved.as_ref().filter(|_| project.view_edits == 0);
            let Some(mut document) = saved.and_then(|saved| read.with_edits(saved, &extracted.document)) else {
                return project.conflict = true;
            };
            notices.announce("reloaded", &project.name);
            tell_of_missing(&missing, &mut notices);
            let before = project.saved.replace(read);
            (project.on_disk, project.conflict) = (origin.on_disk, false);
            // The view stays where the user has flown, unless the edit was to the camera.
            let is_moved = before.is_none_or(|before| before.scene.camera != document.scene.camera);
            visit.iter_mut().filter(|_| is_moved).for_each(|mut visit| visit.home = document.scene.camera.clone());
            if !is_moved || !visit.is_empty() {
                document.scene.camera = extracted.document.scene.camera.clone();
            }
            let has_new_worksheet = document.worksheet().is_some() && extracted.document.worksheet().is_none();
            commands.queue(Load(document));
            if has_new_worksheet {
                commands.trigger(Visit(Some(Info::OF_FILE)));
            }
        }
    }
}
