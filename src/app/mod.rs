//! The window: Bevy's ECS owns the scene, a plugin traces it, and egui shows the picture.

pub mod editing;
pub mod entities;
pub mod exporting;
pub mod flight;
pub mod history;
pub mod importing;
pub mod lesson_plugin;
pub mod preferences;
pub mod probing;
pub mod project;
pub mod recovery;
pub mod session;
pub mod study;
mod task;
pub mod tracer;
pub mod ui;
mod window;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use lesson_plugin::LessonPlugin;
use preferences::{Folders, Preferences};
use project::Origin;
use session::Session;
pub use window::run;

use crate::lessons::Document;
use crate::text::Language;

/// What the window starts with.
pub struct Launch {
    origin: Origin,
    document: Document,
    language: Option<Language>,
    /// Without them nothing is kept from one launch to the next.
    pub folders: Option<Folders>,
}

impl Launch {
    pub fn new(scene: Option<&Path>, lesson: Option<&str>, language: Option<Language>) -> anyhow::Result<Self> {
        let origin =
            scene.map_or_else(|| Ok(Origin { source: Document::garden_source(), on_disk: None }), Origin::of_file)?;
        let mut document = Document::read(&origin.source)?;
        document.adjust(lesson, &[])?;
        Ok(Self { origin, document, language, folders: None })
    }

    /// For tests and benchmarks, which show the interface and update the app themselves.
    pub fn without_window(self) -> App {
        let mut app = App::new();
        app.add_plugins(bevy::time::TimePlugin)
            .init_resource::<ButtonInput<KeyCode>>()
            .init_resource::<bevy::input::mouse::AccumulatedMouseMotion>()
            .init_resource::<Assets<Image>>()
            .init_resource::<bevy_egui::EguiUserTextures>();
        self.build(&mut app);
        app
    }

    fn build(self, app: &mut App) {
        let preferences =
            self.folders.as_ref().map_or_else(Preferences::default, |folders| Preferences::read(&folders.settings));
        let language = self.language.or(preferences.language).unwrap_or_else(Language::of_system);
        app.configure_sets(Last, (Step::Lessons, Step::Extract, Step::Trace, Step::Record).chain())
            .insert_resource(Session::new(language, preferences))
            .insert_resource(history::History::starting_at(self.document.clone()))
            .init_resource::<Waker>()
            .add_plugins((entities::plugin, flight::plugin, study::plugin, tracer::plugin, ui::plugin))
            .add_plugins((history::plugin, importing::plugin, exporting::plugin, probing::plugin));
        project::plugin(app, self.origin, self.document.clone());
        recovery::plugin(app, self.folders.as_ref().map(|folders| folders.recovery.clone()));
        if let Some(folders) = self.folders {
            preferences::plugin(app, folders.settings);
        }
        for entry in &self.document.lessons {
            app.add_plugins(LessonPlugin { id: entry.id() });
        }
        entities::put_document(app.world_mut(), self.document);
    }
}

/// What follows the interface's edits in each frame, so that the tracer hears of them at once.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Lessons bring their exhibits and lighting in line with their parameters.
    Lessons,
    /// Changed entities become a new scene.
    Extract,
    /// The workers get what is now wanted.
    Trace,
    /// A finished edit becomes a step of the history.
    Record,
}

/// Asks for another frame, from any thread. The window draws none of its own accord.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Default for Waker {
    fn default() -> Self {
        Self(Arc::new(|| ()))
    }
}

impl Waker {
    pub fn wake(&self) {
        (self.0)();
    }
}
