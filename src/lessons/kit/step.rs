//! One "Try this" step: a state, one change to it, and where the effect is to be seen.

use super::Lesson;

pub struct Step {
    /// The state before, as `KEY=VALUE`s between spaces. All else is at its default.
    pub from: &'static str,
    /// The one `KEY=VALUE` that it changes.
    pub change: &'static str,
    /// The keys of the one or two readouts that it is about.
    pub readouts: &'static [&'static str],
    pub plot: Option<&'static str>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// The picture does not show the effect.
    Numbers,
    /// Left, bottom, right and top, from the middle of the viewpoint's picture, in halves of its height.
    Picture([f32; 4]),
    /// The same, and the pixel in its middle is probed.
    Probe([f32; 4]),
}

impl Place {
    pub fn frame(self) -> Option<[f32; 4]> {
        match self {
            Self::Numbers => None,
            Self::Picture(frame) | Self::Probe(frame) => Some(frame),
        }
    }
}

impl Step {
    pub const fn new(from: &'static str, change: &'static str, readouts: &'static [&'static str]) -> Self {
        Self { from, change, readouts, plot: None, place: Place::Numbers }
    }

    pub const fn at(self, frame: [f32; 4]) -> Self {
        Self { place: Place::Picture(frame), ..self }
    }

    pub const fn probing(self, frame: [f32; 4]) -> Self {
        Self { place: Place::Probe(frame), ..self }
    }

    pub const fn plotting(self, key: &'static str) -> Self {
        Self { plot: Some(key), ..self }
    }

    /// The parameter that it changes.
    pub fn key(&self) -> &'static str {
        self.change.split_once('=').map_or(self.change, |(key, _)| key)
    }

    /// The lesson before and after.
    pub fn states(&self, lesson: &dyn Lesson) -> [Box<dyn Lesson>; 2] {
        [None, Some(self.change)].map(|change| {
            let mut state = lesson.restarted();
            state.assign(self.from.split_whitespace().chain(change)).expect("steps are tested");
            state
        })
    }
}
