//! Asks for a file: with the system's dialog, or in a text field where the system has none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use bevy::ecs::prelude::{Commands, InMut, Res, ResMut, Resource};
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Button, Key, TextEdit, Ui};

use super::theme::colors;
use super::widgets::{dialog, row};
use crate::app::exporting::{Export, Exporting};
use crate::app::importing::Import;
use crate::app::notices::Notices;
use crate::app::project::{Intent, Project, Request};
use crate::app::schedule::Waker;
use crate::app::task::Task;
use crate::film::Image;
use crate::film::display::Srgb;
use crate::film::files::{has_extension, write_png, write_text};
use crate::scene::{Model, TexturePicture};
use crate::text::Text;

/// It gives what there is to say besides that the file was saved.
type Writer = Box<dyn FnOnce(&Path) -> Result<Option<String>> + Send + Sync>;

pub enum Purpose {
    OpenScene,
    Import,
    /// A model, for the objects that have the file of this name.
    InPlaceOf(String),
    Sky,
    Texture,
    SaveScene,
    /// These two with the file's extension.
    Export(Box<Export>, &'static str),
    Write(Writer, &'static str),
}

impl Purpose {
    pub fn csv(table: String) -> Self {
        Self::Write(Box::new(move |path| write_text(path, &table).map(|()| None)), "csv")
    }

    /// `draw` runs in the background, once there is a name.
    pub fn png(draw: impl FnOnce() -> Image<Srgb> + Send + Sync + 'static) -> Self {
        Self::Write(Box::new(move |path| write_png(path, &draw()).map(|()| None)), "png")
    }

    fn extensions(&self) -> &[&'static str] {
        match self {
            Self::OpenScene => &["toml", "zip"],
            Self::SaveScene => &["toml"],
            Self::Import | Self::InPlaceOf(_) => Model::EXTENSIONS,
            Self::Texture => TexturePicture::EXTENSIONS,
            Self::Sky => &["hdr", "exr"],
            Self::Export(_, extension) | Self::Write(_, extension) => std::slice::from_ref(extension),
        }
    }

    fn reads(&self) -> bool {
        matches!(self, Self::OpenScene | Self::Import | Self::InPlaceOf(_) | Self::Sky | Self::Texture)
    }

    fn completed(&self, path: &Path) -> PathBuf {
        let extension = self.extensions()[0];
        if self.reads() || has_extension(path, extension) {
            path.to_owned()
        } else {
            path.with_added_extension(extension)
        }
    }
}

enum Reply {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

struct Question {
    purpose: Purpose,
    name: String,
    /// The path as it stands in the field, once the question has been put.
    typed: Option<String>,
    has_focus: bool,
    browsing: Task<Reply>,
}

#[derive(Resource, Default)]
pub struct Files {
    /// Whether to try the system's dialogs.
    pub native: bool,
    /// Where the last file was.
    folder: Option<PathBuf>,
    question: Option<Question>,
    writing: Vec<Task<(PathBuf, Option<String>)>>,
}

impl Files {
    /// A question that is still open stays, so that its answer is not lost.
    pub fn ask(&mut self, name: &str, purpose: Purpose) {
        self.question.get_or_insert_with(|| Question {
            purpose,
            name: name.into(),
            typed: None,
            has_focus: false,
            browsing: Task::default(),
        });
    }

    /// It was about a document that has gone.
    pub(super) fn forget_question(&mut self) {
        self.question = None;
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }
}

pub fn open_or_import(path: PathBuf, commands: &mut Commands) {
    if Purpose::OpenScene.extensions().iter().any(|extension| has_extension(&path, extension)) {
        commands.write_message(Request::Carefully(Intent::Open(path)));
    } else if Purpose::Sky.extensions().iter().any(|extension| has_extension(&path, extension)) {
        commands.trigger(Import::Sky(path));
    } else {
        commands.trigger(Import::Model(path));
    }
}

/// As people type and paste them: from `~`, in quotes, or from the dialog's own folder.
fn typed_path(typed: &str, folder: &Path) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

impl Question {
    fn browse(&self, folder: &Path, waker: &Waker) -> Task<Reply> {
        let (extensions, reads) = (self.purpose.extensions(), self.purpose.reads());
        let dialog = rfd::FileDialog::new()
            .add_filter(extensions.join(", "), extensions)
            .set_directory(folder)
            .set_file_name(&self.name);
        Task::io(waker, move |_| {
            let opened = Instant::now();
            // The library reports a missing dialog as a cancelled one, but nobody cancels this quickly.
            Ok(match if reads { dialog.pick_file() } else { dialog.save_file() } {
                Some(path) => Reply::Chosen(path),
                None if opened.elapsed() < Duration::from_millis(400) => Reply::NoDialog,
                None => Reply::Cancelled,
            })
        })
    }

    /// Nothing while the system's dialog or this one is still open.
    fn reply(&mut self, ui: &Ui, folder: &Path, text: &Text) -> Option<Reply> {
        let (purpose, typed) = (&self.purpose, self.typed.get_or_insert_with(|| self.name.clone()));
        match self.browsing.take() {
            // The system has not asked about replacing a file whose ending is added here.
            Some(Ok(Reply::Chosen(path))) if purpose.completed(&path) != path && purpose.completed(&path).exists() => {
                *typed = path.display().to_string();
            }
            Some(Ok(reply @ (Reply::Chosen(_) | Reply::Cancelled))) => return Some(reply),
            // The system's dialog does not stop the window behind it, where the scene could be changed for another.
            _ if self.browsing.is_running() => {
                let mut is_cancelled = false;
                dialog(ui, &text.get("browsing"), |ui| {
                    is_cancelled = row(ui, |_| (), |ui| ui.button(text.get("cancel")).clicked());
                    is_cancelled
                });
                return is_cancelled.then_some(Reply::Cancelled);
            }
            _ => {}
        }
        let mut chosen = None;
        let closed = dialog(ui, &text.get(if purpose.reads() { "open" } else { "save-as" }), |ui| {
            ui.weak(text.with("in-folder", &[("path", folder.display().to_string())]));
            let mut field =
                TextEdit::singleline(typed).hint_text(text.get("type-a-path")).desired_width(f32::INFINITY).show(ui);
            // A new dialog is first laid out unseen, and takes no focus then.
            self.has_focus |= field.response.has_focus();
            if !self.has_focus {
                field.response.request_focus();
                field
                    .state
                    .cursor
                    .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()))));
                field.state.store(ui.ctx(), field.response.id);
            }
            let target = purpose.completed(&typed_path(typed, folder));
            let replaces = !purpose.reads() && target.exists();
            if replaces {
                ui.colored_label(colors(ui).accent, text.get("file-exists"));
            }
            let entered = !replaces && field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let word = if purpose.reads() {
                "open"
            } else if replaces {
                "replace"
            } else {
                "save"
            };
            row(
                ui,
                |_| (),
                |ui| {
                    let confirmed = ui.add(Button::new(text.get(word)).selected(true)).clicked() || entered;
                    chosen = (confirmed && !typed.trim().is_empty()).then_some(target);
                    ui.button(text.get("cancel")).clicked()
                },
            )
        });
        chosen.map(Reply::Chosen).or(closed.then_some(Reply::Cancelled))
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    files: ResMut<Files>,
    mut project: ResMut<Project>,
    waker: Res<Waker>,
    mut notices: Notices,
    mut commands: Commands,
) {
    let Files { native, folder: last_folder, question: asked, writing } = files.into_inner();
    for task in writing.iter_mut() {
        match notices.unless_failed(task.take()) {
            Some((path, None)) => notices.announce("saved", &path),
            Some((_, Some(remark))) => notices.failed(remark),
            None => {}
        }
    }
    writing.retain(Task::is_running);
    let Some(question) = asked else { return };
    let folder = last_folder.as_deref().or(project.path().and_then(Path::parent)).unwrap_or(Path::new(""));
    let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
    if *native && question.typed.is_none() {
        question.browsing = question.browse(&folder, &waker);
    }
    let Some(reply) = question.reply(ui, &folder, &notices.text) else { return };
    let (Some(Question { purpose, .. }), Reply::Chosen(path)) = (asked.take(), reply) else {
        project.after_saving = None;
        return;
    };
    let path = purpose.completed(&path);
    *last_folder = path.parent().map(Path::to_owned).filter(|folder| folder.is_dir());
    match purpose {
        Purpose::OpenScene => _ = commands.write_message(Request::Carefully(Intent::Open(path))),
        Purpose::Import => commands.trigger(Import::Model(path)),
        Purpose::InPlaceOf(file) => commands.trigger(Import::InPlaceOf(file, path)),
        Purpose::Sky => commands.trigger(Import::Sky(path)),
        Purpose::Texture => commands.trigger(Import::Texture(path)),
        Purpose::SaveScene => _ = commands.write_message(Request::Save { path, overwrite: true }),
        Purpose::Export(export, _) => commands.insert_resource(Exporting::start(*export, path, &waker)),
        Purpose::Write(write, _) => {
            writing.push(Task::compute(&waker, move |_| write(&path).map(|remark| (path, remark))))
        }
    }
}
