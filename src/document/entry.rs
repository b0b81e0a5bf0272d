//! A lesson as one document has it: its parameters, whether it is on, and where its exhibit stands.

use glam::DVec3;

use crate::lessons::kit::{Exhibit, Lesson};
use crate::parameters::{Field, Parameters, Spec, parameters, set_among};
use crate::scene::Camera;

parameters! {
    pub struct Setup in "lesson" {
        enabled: bool = false, Spec::ANY;
        /// Where the exhibit stands.
        position: DVec3 = DVec3::ZERO, Spec::POINT;
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct Entry {
    pub lesson: Box<dyn Lesson>,
    pub setup: Setup,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup && *self.lesson == *other.lesson
    }
}

impl Entry {
    pub fn new(lesson: Box<dyn Lesson>) -> Self {
        Self { setup: Setup { enabled: false, position: lesson.info().position }, lesson }
    }

    pub fn id(&self) -> &'static str {
        self.lesson.info().id
    }

    pub fn exhibit(&self) -> Exhibit {
        self.lesson.exhibit().moved(self.setup.position)
    }

    pub fn viewpoint(&self) -> Camera {
        self.lesson.viewpoint().moved(self.setup.position)
    }

    pub(super) fn fields(&mut self) -> Vec<Field<'_>> {
        // A file's own worksheet has no exhibit to switch or to move.
        let setup = if self.lesson.info().is_of_file() { Vec::new() } else { self.setup.fields() };
        setup.into_iter().chain(self.lesson.fields()).collect()
    }

    pub fn has_exhibit_of(&self, other: &Self) -> bool {
        self.lesson.info().exhibit == other.lesson.info().exhibit
    }

    /// Lessons on one exhibit share its place and its controls.
    pub(super) fn shares(&self, field: &Field, with: &Self) -> bool {
        self.has_exhibit_of(with) && (field.key == "position" || field.group == self.lesson.info().exhibit)
    }

    /// Takes the values that it shares with `other`.
    pub fn follow(&mut self, other: &Self) {
        for field in other.clone().fields() {
            if other.shares(&field, self) {
                set_among(self.fields(), field.key, &field.slot.value()).expect("they include the same controls");
            }
        }
    }
}
