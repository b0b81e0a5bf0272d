//! Asks where to save, and saves off the interface's thread.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::{Button, Id, Key, Modal, RichText, TextEdit, Ui};

use super::theme::colors;
use super::widgets::row;
use crate::app::Waker;
use crate::app::session::Session;
use crate::film::Image;
use crate::film::display::Srgb;
use crate::film::files::{has_extension, write_png, write_text};

pub enum Job {
    Png(Image<Srgb>),
    Text(String),
}

struct Question {
    path: String,
    extension: String,
    job: Job,
}

/// Work on another thread that wakes the window when it is done.
struct Task<T>(JoinHandle<()>, std::sync::Arc<std::sync::OnceLock<T>>);

impl<T: Send + Sync + 'static> Task<T> {
    fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (result, waker) = (std::sync::Arc::new(std::sync::OnceLock::new()), waker.clone());
        let posted = result.clone();
        let thread = std::thread::spawn(move || {
            _ = posted.set(work());
            drop(posted);
            waker.wake();
        });
        Self(thread, result)
    }

    fn take(task: &mut Option<Self>) -> Option<T> {
        let Self(thread, result) = task.take_if(|task| task.1.get().is_some())?;
        thread.join().ok()?;
        std::sync::Arc::into_inner(result)?.into_inner()
    }
}

#[derive(Resource, Default)]
pub struct Saving {
    /// Where the last file went.
    folder: Option<PathBuf>,
    question: Option<Question>,
    browsing: Option<Task<Option<PathBuf>>>,
    writing: Option<Task<Result<PathBuf>>>,
}

impl Saving {
    pub fn ask(&mut self, name: String, job: Job) {
        let folder = self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let extension = name.rsplit('.').next().unwrap_or_default().to_owned();
        self.question = Some(Question { path: folder.join(name).display().to_string(), extension, job });
    }
}

impl Question {
    fn target(&self) -> PathBuf {
        let typed = Path::new(self.path.trim());
        if has_extension(typed, &self.extension) {
            typed.to_owned()
        } else {
            typed.with_added_extension(&self.extension)
        }
    }
}

pub fn show(ui: &mut Ui, world: &mut World) {
    world.resource_scope(|world, saving: Mut<Saving>| {
        let (saving, waker) = (saving.into_inner(), world.resource::<Waker>().clone());
        let mut session = world.resource_mut::<Session>();
        let text = session.text();
        if let Some(written) = Task::take(&mut saving.writing) {
            session.report(written.map(|path| text.with("saved", &[("path", path.display().to_string())])));
        }
        let chosen = Task::take(&mut saving.browsing).flatten();
        let Some(question) = &mut saving.question else { return };
        if let Some(path) = chosen {
            question.path = path.display().to_string();
        }

        let mut confirmed = false;
        let modal = Modal::new(Id::new("saving")).show(ui.ctx(), |ui| {
            ui.set_width(ui.ctx().content_rect().width().clamp(200.0, 560.0) - 40.0);
            let title = ui.label(RichText::new(text.get("save-as")).heading().strong());
            let field =
                ui.add(TextEdit::singleline(&mut question.path).desired_width(f32::INFINITY)).labelled_by(title.id);
            let (target, replaces) = (question.target(), question.target().exists());
            if replaces {
                ui.colored_label(colors(ui).accent, text.get("file-exists"));
            }
            confirmed = !replaces && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let browse = |ui: &mut Ui| {
                if ui.add_enabled(saving.browsing.is_none(), Button::new(text.get("browse"))).clicked() {
                    let dialog = rfd::FileDialog::new().add_filter(&question.extension, &[&question.extension]);
                    let dialog = dialog.set_directory(target.parent().unwrap_or(Path::new("")));
                    let dialog = dialog.set_file_name(target.file_name().unwrap_or_default().to_string_lossy());
                    saving.browsing = Some(Task::spawn(&waker, move || dialog.save_file()));
                }
            };
            row(ui, browse, |ui| {
                confirmed |=
                    ui.add(Button::new(text.get(if replaces { "replace" } else { "save" })).selected(true)).clicked();
                ui.button(text.get("cancel")).clicked()
            })
        });
        if let Some(question) =
            saving.question.take_if(|_| confirmed || modal.inner || modal.should_close()).filter(|_| confirmed)
        {
            let path = question.target();
            saving.folder = path.parent().map(Path::to_owned);
            saving.writing = Some(Task::spawn(&waker, move || {
                let write = || match &question.job {
                    Job::Png(image) => write_png(&path, image),
                    Job::Text(contents) => write_text(&path, contents),
                };
                crate::preview::guarded(write).map_err(|cause| anyhow!(cause))??;
                Ok(path)
            }));
        }
    });
}
