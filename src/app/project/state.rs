//! What is known of the scene's file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::origin::{Opening, Origin};
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::scene::Load;
use crate::app::task::Task;
use crate::app::visit::{Opened, Visit};
use crate::document::{Document, WorksheetFault};
use crate::scene::Model;
use crate::scene::file::Source;

/// A notice about more would cover the picture.
const MODELS_NAMED: usize = 5;

/// Something that puts the present document away.
#[derive(Clone)]
pub enum Intent {
    Open(PathBuf),
    BuiltIn(Source),
    Recover(Origin),
    Quit,
}

pub(super) struct Saved {
    pub path: PathBuf,
    pub text: String,
    pub document: Document,
    pub view_edits: u32,
}

#[derive(Resource, Default)]
pub struct Project {
    /// The file's path, or the name of a scene that is built in.
    pub name: PathBuf,
    /// As [`Origin::on_disk`].
    pub on_disk: Option<String>,
    /// As it was last opened or saved; nothing for recovered work.
    pub(super) saved: Option<Document>,
    /// The file has been deleted or moved, so the window has the only copy.
    pub(super) is_gone: bool,
    /// Those that the file lacks.
    pub(super) view_edits: u32,
    /// Waits for the user's word on unsaved work.
    pub asking: Option<Intent>,
    /// Waits for a save to finish.
    pub after_saving: Option<Intent>,
    /// The file has changed on disk, and there are unsaved edits too.
    pub conflict: bool,
    pub(super) opening: Task<Opening>,
    /// Nothing if the file was changed from outside.
    pub(super) saving: Task<Option<Saved>>,
}

impl Project {
    pub fn path(&self) -> Option<&Path> {
        self.on_disk.as_ref().map(|_| self.name.as_path())
    }

    pub fn is_busy(&self) -> bool {
        self.opening.is_running() || self.saving.is_running()
    }

    pub fn cancel_opening(&mut self) {
        self.opening = Task::default();
    }

    pub fn loading(&self) -> Option<(String, f32)> {
        self.opening.loading()
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_running()
    }

    pub fn is_recovered(&self) -> bool {
        self.saved.is_none()
    }

    fn has_edits(&self, document: &Document) -> bool {
        self.view_edits > 0 || self.saved.as_ref().is_none_or(|saved| !saved.is_same_work(document))
    }

    /// Whether putting `document` away would lose anything.
    pub fn is_unsaved(&self, document: &Document) -> bool {
        self.is_gone || self.has_edits(document)
    }

    /// Takes the place of the present document.
    pub fn open(
        In(opening): In<Opening>,
        (mut project, mut preferences): (ResMut<Self>, ResMut<Preferences>),
        mut notices: Notices,
        mut commands: Commands,
    ) {
        let Opening { origin: Origin { source, on_disk }, document, missing, is_recovered } = opening;
        let saved = (!is_recovered).then(|| document.clone());
        *project = Self { name: source.path, on_disk, saved, ..Self::default() };
        project.path().inspect(|path| preferences.remember(path));
        notices.clear();
        let of_model =
            |model: &Model| Some(format!("{}: {}", model.path.file_name()?.display(), model.notice(&notices.text)?));
        let left_out: Vec<String> = document.scene.assets.models().filter_map(of_model).take(MODELS_NAMED).collect();
        if !left_out.is_empty() {
            notices.done(left_out.join("\n"));
        }
        tell_of_missing(&missing, &mut notices);
        let opened = Opened(document.open_lesson);
        commands.trigger(Visit(None));
        commands.queue(Load(document));
        commands.trigger(opened);
    }
}

pub(super) fn tell_of_missing(causes: &[anyhow::Error], notices: &mut Notices) {
    if let Some(fault) = causes.iter().find(|cause| cause.is::<WorksheetFault>()) {
        notices.failed(notices.text.with("worksheet-left-out", &[("cause", fault.to_string())]));
    } else if let Some(first) = causes.first() {
        let words =
            notices.text.with("missing-files", &[("count", causes.len().to_string()), ("cause", first.to_string())]);
        notices.failed(words);
    }
}
