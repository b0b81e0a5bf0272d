//! The window: Bevy's ECS owns the scene, a plugin traces it, and egui shows the picture.

pub mod entities;
pub mod flight;
pub mod lesson_plugin;
pub mod session;
pub mod study;
pub mod tracer;
pub mod ui;
mod window;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
pub use window::run;

use crate::lessons::Document;
use crate::text::Language;
use lesson_plugin::LessonPlugin;
use session::Session;

/// What the window starts with.
pub struct Launch {
    document: Document,
    session: Session,
}

impl Launch {
    pub fn new(scene: Option<&Path>, lesson: Option<&str>, language: Option<Language>) -> anyhow::Result<Self> {
        let mut document = Document::open(scene)?;
        let mut session = Session::new(language.unwrap_or_else(Language::of_system));
        if let Some(id) = lesson {
            let index = document.index_of(id)?;
            document.visit(index);
            session.open_lesson = Some(document.lessons[index].id());
        }
        Ok(Self { document, session })
    }

    /// Adds all that needs no window. Tests drive the result directly.
    pub fn build(self, app: &mut App) {
        app.configure_sets(Last, (Step::Lessons, Step::Extract, Step::Trace).chain())
            .insert_resource(self.session)
            .init_resource::<Waker>()
            .add_plugins((entities::plugin, flight::plugin, study::plugin, tracer::plugin, ui::plugin));
        for entry in &self.document.lessons {
            app.add_plugins(LessonPlugin { id: entry.id() });
        }
        entities::replace_document(app.world_mut(), self.document);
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
