//! The one rule by which a document becomes what is traced, in the window and in the commands alike.

use glam::DVec3;

use super::contents::Document;
use crate::lessons::kit::Exhibit;
use crate::preview::{Shown, View};
use crate::scene::{Display, Scene};

impl Document {
    /// Whether the exhibit of the lesson at `index` is in the scene.
    pub fn shows(&self, index: usize) -> bool {
        self.lessons.iter().any(|other| other.setup.enabled && other.has_exhibit_of(&self.lessons[index]))
    }

    /// Of the lessons that share an exhibit, the first stands for all.
    pub fn keeper_of(&self, index: usize) -> usize {
        self.lessons.iter().position(|other| other.has_exhibit_of(&self.lessons[index])).unwrap_or(index)
    }

    /// What is seen on a visit to the lesson at `index`, from wherever the camera is: the scene in the lesson's
    /// light, or, if the scene does not have its exhibit, that alone on its own ground.
    pub fn visiting(&self, index: usize) -> Self {
        let (mut seen, entry) = (self.clone(), &self.lessons[index]);
        if !self.shows(index) || entry.lesson.info().is_of_file() {
            seen.scene = Scene { camera: self.scene.camera.clone(), ..entry.lesson.backdrop() };
            if entry.setup.position != DVec3::ZERO {
                seen.scene.objects.iter_mut().for_each(|object| object.placement.position += entry.setup.position);
            }
            seen.display = Display { tone_mapping: true, denoise: self.display.denoise, ..Display::default() };
            seen.lessons.iter_mut().for_each(|other| other.setup.enabled = other.id() == entry.id());
        }
        let lighting = entry.lesson.lighting();
        seen.display.denoise &= lighting.denoise;
        seen.display.tone_mapping = lighting.tone_mapping.unwrap_or(seen.display.tone_mapping);
        seen.display.exposure += lighting.exposure;
        (seen.clear_air, seen.open_lesson) = (lighting.fog.is_none(), Some(entry.id()));
        lighting.apply(&mut seen.scene);
        seen
    }

    /// The place of the open lesson.
    pub fn visited(&self) -> Option<usize> {
        self.index_of(self.open_lesson?).ok()
    }

    /// What the window shows of it.
    pub fn as_visited(&self) -> Self {
        self.visited().map_or_else(|| self.clone(), |index| self.visiting(index))
    }

    /// The scene with the exhibit of every lesson that is on.
    pub fn compose(&self) -> Scene {
        self.compose_with(|index| self.lessons[index].exhibit())
    }

    /// The same, where `exhibit` gives that of a lesson by its place.
    pub fn compose_with(&self, exhibit: impl Fn(usize) -> Exhibit) -> Scene {
        let mut scene = self.scene.clone();
        let shown = (0..self.lessons.len()).filter(|&index| self.keeper_of(index) == index && self.shows(index));
        // There is one beam, and the open lesson's must be the one that stays.
        let mut shown = Vec::from_iter(shown);
        shown.sort_by_key(|&index| self.visited().is_some_and(|open| self.keeper_of(open) == index));
        shown.into_iter().for_each(|index| exhibit(index).add_to(&mut scene, index));
        scene.fog.take_if(|_| self.clear_air);
        scene
    }

    /// The panes of the open lesson, or else the one that is `shown`.
    pub fn view(&self, shown: Shown) -> View {
        let panes = self.visited().map(|index| self.lessons[index].lesson.view()).filter(|view| view.panes.len() > 1);
        panes.unwrap_or_else(|| View::showing(shown, &self.scene.sampling))
    }
}
