//! The scene's file: opening, saving, following it on disk, and asking before work is lost.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use bevy::prelude::{App, AppExit, Resource, Update, World};

use super::exporting::Exporting;
use super::flight::Flight;
use super::history::{History, same_work};
use super::probing::Probing;
use super::session::Session;
use super::task::Task;
use super::{Waker, entities, recovery};
use crate::film::files::write_text;
use crate::lessons::Document;
use crate::scene::file::Source;

/// Something that puts the present document away.
#[derive(Clone)]
pub enum Intent {
    Open(PathBuf),
    Example(Source),
    Recover(Origin),
    Quit,
}

/// Where a document came from.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    /// The text that saving starts from, so that its comments are kept.
    pub source: Source,
    /// What the file at the source's path held when it was last read or written; nothing if there is none.
    pub on_disk: Option<String>,
}

impl Origin {
    pub fn of_file(path: &Path) -> Result<Self> {
        let source = Source::open(path)?;
        Ok(Self { on_disk: Some(source.text.clone()), source })
    }
}

#[derive(Resource)]
pub struct Project {
    pub origin: Origin,
    /// As it was last opened or saved; nothing for recovered work.
    saved: Option<Document>,
    /// Waits for the user's word on unsaved work.
    pub asking: Option<Intent>,
    /// Waits for a save to finish.
    pub after_saving: Option<Intent>,
    /// The file has changed on disk, and there are unsaved edits too.
    pub conflict: bool,
    opening: Option<Task<(Origin, Document, bool)>>,
    refreshing: Option<Task<Option<(Origin, Document)>>>,
    saving: Option<Task<Option<(Origin, Document)>>>,
    watch: Arc<Watch>,
}

#[derive(Default)]
struct Watch {
    path: Mutex<Option<PathBuf>>,
    touched: AtomicBool,
}

pub fn plugin(app: &mut App, origin: Origin, document: Document) {
    let (watch, waker) = (Arc::new(Watch::default()), app.world().resource::<Waker>().clone());
    let watched = Arc::downgrade(&watch);
    // Editors replace a file in many ways, and on network drives too; its time and size show them all.
    std::thread::spawn(move || {
        let mut last = None;
        while let Some(watch) = watched.upgrade() {
            let path = watch.path.lock().ok().and_then(|path| path.clone());
            let now = path.and_then(|path| path.metadata().ok()).map(|file| (file.modified().ok(), file.len()));
            if std::mem::replace(&mut last, now) != now {
                watch.touched.store(true, Ordering::Relaxed);
                waker.wake();
            }
            std::thread::sleep(Duration::from_millis(400));
        }
    });
    let (asking, after_saving, saved) = (None, None, Some(document));
    app.insert_resource(Project {
        origin,
        saved,
        asking,
        after_saving,
        conflict: false,
        opening: None,
        refreshing: None,
        saving: None,
        watch,
    })
    .add_systems(Update, (follow_file, finish_opening, finish_saving));
}

impl Project {
    pub fn path(&self) -> Option<&Path> {
        self.origin.on_disk.as_ref().map(|_| self.origin.source.path.as_path())
    }

    pub fn is_busy(&self) -> bool {
        self.opening.is_some() || self.saving.is_some()
    }

    pub fn differs_from_saved(&self, document: &Document) -> bool {
        self.saved.as_ref().is_none_or(|saved| !same_work(saved, document))
    }
}

pub fn has_unsaved_work(world: &mut World) -> bool {
    let now = entities::document(world);
    world.resource::<Project>().differs_from_saved(&now)
}

pub fn would_stop_export(world: &World, intent: &Intent) -> bool {
    matches!(intent, Intent::Quit) && world.resource::<Exporting>().is_wanted()
}

/// Asks first if work would be lost.
pub fn request(world: &mut World, intent: Intent) {
    if world.resource::<Project>().saving.is_some() {
        world.resource_mut::<Project>().after_saving = Some(intent);
    } else if would_stop_export(world, &intent) || has_unsaved_work(world) {
        world.resource_mut::<Project>().asking = Some(intent);
    } else {
        carry_out(world, intent);
    }
}

pub fn carry_out(world: &mut World, intent: Intent) {
    if matches!(intent, Intent::Quit) {
        recovery::discard(world);
        world.write_message(AppExit::Success);
        return;
    }
    let task = Task::compute(world.resource(), move || {
        let (origin, recovered) = match intent {
            Intent::Open(path) => (Origin::of_file(&path)?, false),
            Intent::Example(source) => (Origin { source, on_disk: None }, false),
            Intent::Recover(origin) => (origin, true),
            Intent::Quit => unreachable!("it is handled above"),
        };
        Document::read(&origin.source).map(|document| (origin, document, recovered))
    });
    world.resource_mut::<Project>().opening = Some(task);
}

fn finish_opening(world: &mut World) {
    let Some(outcome) = Task::take(&mut world.resource_mut::<Project>().opening) else { return };
    let Some((origin, document, recovered)) = world.resource_mut::<Session>().unless_failed(outcome) else { return };
    let mut project = world.resource_mut::<Project>();
    (project.origin, project.saved, project.conflict) = (origin, (!recovered).then(|| document.clone()), false);
    (project.refreshing, project.after_saving) = (None, None);
    if recovered {
        recovery::adopt(world);
    }
    let revision = world.resource::<History>().revision + 1;
    world.insert_resource(History::starting_at(document.clone()));
    world.resource_mut::<History>().revision = revision;
    world.resource_mut::<Flight>().stop_gliding();
    world.resource_mut::<Session>().leave_document();
    world.insert_resource(Probing::default());
    entities::put_document(world, document);
}

/// Unless `overwrite`, it will not replace changes that were made to the file from outside.
pub fn save(world: &mut World, path: PathBuf, overwrite: bool) {
    let mut document = entities::document(world);
    document.scene.camera = world.resource::<Flight>().destination().unwrap_or(document.scene.camera);
    let origin = world.resource::<Project>().origin.clone();
    let task = Task::spawn(world.resource(), move || {
        if !overwrite && Source::open(&path).is_ok_and(|found| Some(found.text) != origin.on_disk) {
            return Ok(None);
        }
        let text = document.to_toml(&origin.source, path.parent().unwrap_or(Path::new("")))?;
        write_text(&path, &text)?;
        Ok(Some((Origin { on_disk: Some(text.clone()), source: Source { path, text } }, document)))
    });
    let mut project = world.resource_mut::<Project>();
    (project.saving, project.refreshing) = (Some(task), None);
}

fn finish_saving(world: &mut World) {
    let Some(outcome) = Task::take(&mut world.resource_mut::<Project>().saving) else { return };
    let next = world.resource_mut::<Project>().after_saving.take();
    let Some(saved) = world.resource_mut::<Session>().unless_failed(outcome) else { return };
    world.resource_mut::<Project>().conflict = saved.is_none();
    let Some((origin, document)) = saved else { return };
    world.resource_mut::<Session>().announce("saved", &origin.source.path);
    let mut project = world.resource_mut::<Project>();
    (project.origin, project.saved) = (origin, Some(document));
    world.resource_mut::<History>().revision += 1;
    if let Some(intent) = next {
        request(world, intent);
    }
}

fn follow_file(world: &mut World) {
    let waker = world.resource::<Waker>().clone();
    let project = world.resource_mut::<Project>().into_inner();
    let (path, known) = (project.path().map(Path::to_owned), &project.origin.on_disk);
    if let Ok(mut watched) = project.watch.path.lock() {
        watched.clone_from(&path);
    }
    if let Some(path) = path.filter(|_| !project.is_busy() && project.watch.touched.swap(false, Ordering::Relaxed)) {
        let known = known.clone();
        project.refreshing = Some(Task::compute(&waker, move || {
            let Some(origin) = Origin::of_file(&path).map(Some)?.filter(|origin| origin.on_disk != known) else {
                return Ok(None);
            };
            Document::read(&origin.source).map(|document| Some((origin, document)))
        }));
    }

    let Some(outcome) = Task::take(&mut project.refreshing) else { return };
    let Some((origin, mut document)) = world.resource_mut::<Session>().unless_failed(outcome).flatten() else { return };
    if has_unsaved_work(world) {
        world.resource_mut::<Project>().conflict = true;
        return;
    }
    world.resource_mut::<Session>().announce("reloaded", &origin.source.path);
    let (now, mut project) = (entities::document(world), world.resource_mut::<Project>());
    let before = project.saved.replace(document.clone());
    (project.origin, project.conflict) = (origin, false);
    // The view stays where the user has flown, unless the edit was to the camera.
    if before.is_some_and(|before| before.scene.camera == document.scene.camera) {
        (document.scene.camera, document.open_lesson) = (now.scene.camera, now.open_lesson);
    }
    entities::put_document(world, document);
}
