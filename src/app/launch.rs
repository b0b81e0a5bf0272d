//! What the window starts with, and the plugins that make the program.

use std::path::Path;

use bevy::prelude::*;

use super::notices::LatestNotice;
use super::preferences::{self, Folders, Preferences};
use super::project::{self, Opening, Origin, Project};
use super::session::{Session, Words};
use super::{
    editing, examining, exporting, flight, history, importing, lessons, measuring, probing, recovery, scene, schedule,
    selection, steps, study, task, tracer, ui, visit,
};
use crate::document::garden;
use crate::text::Language;

pub struct Launch {
    opening: Opening,
    language: Option<Language>,
    /// Without them nothing is kept from one launch to the next.
    pub folders: Option<Folders>,
}

impl Launch {
    pub fn new(scene: Option<&Path>, lesson: Option<&str>, language: Option<Language>) -> anyhow::Result<Self> {
        let loading = &crate::scene::Loading::default();
        let mut opening =
            scene.map_or_else(|| Origin::built_in(garden()).read(loading), |path| Opening::of_file(path, loading))?;
        if let Some(id) = lesson {
            opening.document.open_lesson = Some(opening.document.lessons[opening.document.index_of(id)?].id());
        }
        Ok(Self { opening, language, folders: None })
    }

    /// For tests and benchmarks, which show the interface and update the app themselves.
    pub fn without_window(self) -> App {
        let mut app = App::new();
        app.add_plugins((task::pools(), bevy::time::TimePlugin))
            .init_resource::<ButtonInput<KeyCode>>()
            .init_resource::<bevy::input::mouse::AccumulatedMouseMotion>()
            .init_resource::<Assets<Image>>()
            .init_resource::<bevy_egui::EguiUserTextures>();
        self.build(&mut app);
        app
    }

    pub(super) fn build(self, app: &mut App) {
        let preferences =
            self.folders.as_ref().map_or_else(Preferences::default, |folders| Preferences::read(&folders.settings));
        let language = self.language.or(preferences.language).unwrap_or_else(Language::of_system);
        app.insert_resource(preferences)
            .insert_resource(Words(language.text()))
            .init_resource::<Session>()
            .init_resource::<LatestNotice>()
            .add_plugins((schedule::plugin, scene::plugin, flight::plugin, visit::plugin, tracer::plugin))
            .add_plugins((history::plugin, project::plugin, selection::plugin, editing::plugin))
            .add_plugins((importing::plugin, exporting::plugin, probing::plugin, measuring::plugin))
            .add_plugins((steps::plugin, study::plugin, examining::plugin))
            .add_plugins((ui::plugin, lessons::plugin));
        recovery::plugin(app, self.folders.as_ref().map(|folders| folders.recovery.clone()));
        if let Some(folders) = self.folders {
            preferences::plugin(app, folders.settings);
        }
        app.world_mut().run_system_cached_with(Project::open, self.opening).expect("its resources exist");
    }
}
