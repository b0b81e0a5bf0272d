//! Asks for a file: with the system's dialog, or in a text field where the system has none.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::{Resource, World};
use bevy_egui::egui::{Button, Key, TextEdit, Ui};

use super::text;
use super::theme::colors;
use super::widgets::{dialog, row};
use crate::app::project::{self, Intent, Project};
use crate::app::session::Session;
use crate::app::task::Task;
use crate::app::{Waker, exporting, importing};
use crate::film::Image;
use crate::film::display::Srgb;
use crate::film::files::{has_extension, write_png, write_text};
use crate::lessons::Shoot;

pub enum Purpose {
    OpenScene,
    Import,
    Sky,
    SaveScene,
    Export(Shoot, &'static str),
    Png(Image<Srgb>),
    Csv(String),
}

impl Purpose {
    fn extensions(&self) -> &[&'static str] {
        match self {
            Self::OpenScene | Self::SaveScene => &["toml"],
            Self::Import => &["obj", "gltf", "glb"],
            Self::Sky => &["hdr", "exr"],
            Self::Export(_, extension) => std::slice::from_ref(extension),
            Self::Png(_) => &["png"],
            Self::Csv(_) => &["csv"],
        }
    }

    fn reads(&self) -> bool {
        matches!(self, Self::OpenScene | Self::Import | Self::Sky)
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

#[derive(Resource, Default)]
pub struct Files {
    /// Whether to try the system's dialogs.
    pub native: bool,
    /// Where the last file was.
    folder: Option<PathBuf>,
    /// With the path as it stands in the field.
    question: Option<(Purpose, String)>,
    browsing: Option<Task<Reply>>,
    writing: Option<Task<PathBuf>>,
}

pub fn ask(world: &mut World, name: &str, purpose: Purpose) {
    let (waker, beside) = (
        world.resource::<Waker>().clone(),
        world.resource::<Project>().path().and_then(Path::parent).map(Path::to_owned),
    );
    let mut files = world.resource_mut::<Files>();
    let folder = std::path::absolute(files.folder.clone().or(beside).unwrap_or_default().join(".")).unwrap_or_default();
    if files.native {
        let dialog = rfd::FileDialog::new().add_filter(purpose.extensions().join(", "), purpose.extensions());
        let (dialog, reads) = (dialog.set_directory(&folder).set_file_name(name), purpose.reads());
        files.browsing = Some(Task::spawn(&waker, move || {
            let opened = Instant::now();
            // The library reports a missing dialog as a cancelled one, but nobody cancels this quickly.
            Ok(match if reads { dialog.pick_file() } else { dialog.save_file() } {
                Some(path) => Reply::Chosen(path),
                None if opened.elapsed() < Duration::from_millis(400) => Reply::NoDialog,
                None => Reply::Cancelled,
            })
        }));
    }
    files.question = Some((purpose, folder.join(name).display().to_string()));
}

pub fn open_or_import(world: &mut World, path: PathBuf) {
    if has_extension(&path, "toml") {
        project::request(world, Intent::Open(path))
    } else if Purpose::Sky.extensions().iter().any(|extension| has_extension(&path, extension)) {
        importing::sky(world, path)
    } else {
        importing::model(world, path)
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    if let Some(outcome) = Task::take(&mut world.resource_mut::<Files>().writing) {
        let mut session = world.resource_mut::<Session>();
        session.unless_failed(outcome).inspect(|path| session.announce("saved", path));
    }
    let text = text(world);
    let files = world.resource_mut::<Files>().into_inner();
    let Some((purpose, typed)) = &mut files.question else { return };
    let mut reply = match Task::take(&mut files.browsing) {
        // The system has not asked about replacing a file whose ending is added here.
        Some(Ok(Reply::Chosen(path))) if purpose.completed(&path) != path && purpose.completed(&path).exists() => {
            *typed = path.display().to_string();
            Reply::NoDialog
        }
        Some(Ok(reply)) => reply,
        _ if files.browsing.is_some() => return,
        _ => Reply::NoDialog,
    };
    if matches!(reply, Reply::NoDialog) {
        let closed = dialog(ui, &text.get(if purpose.reads() { "open" } else { "save-as" }), |ui| {
            let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY));
            let target = purpose.completed(Path::new(typed.trim()));
            let replaces = !purpose.reads() && target.exists();
            if replaces {
                ui.colored_label(colors(ui).accent, text.get("file-exists"));
            }
            let entered = !replaces && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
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
                    if ui.add(Button::new(text.get(word)).selected(true)).clicked() || entered {
                        reply = Reply::Chosen(target);
                    }
                    ui.button(text.get("cancel")).clicked()
                },
            )
        });
        if closed {
            reply = Reply::Cancelled;
        }
    }
    match (files.question.take_if(|_| !matches!(reply, Reply::NoDialog)), reply) {
        (Some((purpose, _)), Reply::Chosen(path)) => use_file(world, purpose.completed(&path), purpose),
        (Some(_), _) => world.resource_mut::<Project>().after_saving = None,
        _ => {}
    }
}

fn use_file(world: &mut World, path: PathBuf, purpose: Purpose) {
    let waker = world.resource::<Waker>().clone();
    let mut files = world.resource_mut::<Files>();
    files.folder = path.parent().map(Path::to_owned);
    match purpose {
        Purpose::OpenScene => project::request(world, Intent::Open(path)),
        Purpose::Import => importing::model(world, path),
        Purpose::Sky => importing::sky(world, path),
        Purpose::SaveScene => project::save(world, path, true),
        Purpose::Export(shoot, _) => exporting::start(world, shoot, path),
        Purpose::Png(image) => {
            files.writing = Some(Task::spawn(&waker, move || write_png(&path, &image).map(|()| path)))
        }
        Purpose::Csv(table) => {
            files.writing = Some(Task::spawn(&waker, move || write_text(&path, &table).map(|()| path)))
        }
    }
}
