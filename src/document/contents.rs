//! What a document is. A copy costs little, however many objects it has.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::entry::Entry;
use crate::parameters::{Spec, parameters, unknown};
use crate::scene::file::Source;
use crate::scene::{Camera, Display, Keyed, Scene};

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Viewpoint in "viewpoint" include camera: Camera {
        name: String = String::new(), Spec::ANY;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Without the lessons' exhibits.
    pub scene: Scene,
    /// There is no fog, whatever the scene or an exhibit has. The scene's keeps its settings.
    pub clear_air: bool,
    pub display: Display,
    pub lessons: Vec<Entry>,
    pub viewpoints: Keyed<Viewpoint>,
    /// The lesson that the window visits.
    pub open_lesson: Option<&'static str>,
    /// The text that it was read from. Saving starts from that, so that its comments stay.
    pub source: Arc<Source>,
}

/// An empty scene, with every lesson off.
impl Default for Document {
    fn default() -> Self {
        let (scene, display, viewpoints, source) = Default::default();
        let lessons = crate::lessons::all().into_iter().map(Entry::new).collect();
        Self { scene, clear_air: false, display, lessons, viewpoints, open_lesson: None, source }
    }
}

impl Document {
    pub fn index_of(&self, id: &str) -> Result<usize> {
        let found = self.lessons.iter().position(|entry| entry.id() == id);
        found.ok_or_else(|| anyhow!(unknown("lesson", id, self.lessons.iter().map(Entry::id))))
    }

    /// Hands a lesson's shared values to the others on its exhibit.
    pub(super) fn share_from(&mut self, index: usize) {
        let from = self.lessons[index].clone();
        self.lessons.iter_mut().for_each(|entry| entry.follow(&from));
    }

    /// Whether they differ by no more than flying, visiting and the passing of time.
    pub fn is_same_work(&self, other: &Self) -> bool {
        *self == other.clone().seen_as(self)
    }

    /// From the other's camera, in its lesson and at its time.
    pub fn seen_as(mut self, other: &Self) -> Self {
        (self.scene.camera, self.open_lesson) = (other.scene.camera.clone(), other.open_lesson);
        for (entry, other) in self.lessons.iter_mut().zip(&other.lessons).filter(|(entry, other)| **entry != **other) {
            entry.lesson.set_clocks_by(&*other.lesson);
        }
        self
    }

    /// Refuses to let an output take the place of the scene, or of a file that it needs.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        let Ok(target) = path.canonicalize() else { return Ok(()) };
        let mut inputs = self.scene.assets.paths().chain([&*self.source.path]);
        let is_input = inputs.any(|input| input.canonicalize().is_ok_and(|input| input == target));
        ensure!(!is_input, "cannot write {}: the scene is read from that file", path.display());
        Ok(())
    }
}
