//! The state of the window that is no part of a document.

use bevy::prelude::*;

use crate::preview::Shown;
use crate::text::Text;

/// The interface's words, in the chosen language.
#[derive(Resource, Clone, Copy, Deref)]
pub struct Words(pub Text);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    /// Only where the window is too narrow for a panel on each side.
    Controls,
    Try,
    Learn,
    Code,
    Numbers,
    Claims,
    Questions,
}

/// What the right panel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The open lesson, or else the inspector.
    Main,
    Region,
    Probe,
}

/// What the pointer does on the picture, and which handles a selection has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Move,
    Turn,
    Scale,
    Probe,
    /// A drag marks a rectangle to measure.
    Region,
    /// A click brings a point into focus.
    FocusLens,
}

#[derive(Resource)]
pub struct Session {
    pub tab: Tab,
    pub side: Side,
    pub tool: Tool,
    pub shown: Shown,
    pub labels: bool,
    /// A drag or a text field is under way, and is to become one step of the history.
    pub mid_edit: bool,
    /// Of the samples.
    pub paused: bool,
    pub restarts: u32,
    /// Minimised or covered.
    pub hidden: bool,
    pub picture_only: bool,
    pub fullscreen: bool,
    pub shows_help: bool,
    /// In physical pixels; zero until the interface has been laid out.
    pub pane_size: UVec2,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            tab: Tab::Try,
            side: Side::Main,
            tool: Tool::Move,
            shown: Shown::Picture,
            labels: true,
            mid_edit: false,
            paused: false,
            restarts: 0,
            hidden: false,
            picture_only: false,
            fullscreen: false,
            shows_help: false,
            pane_size: UVec2::ZERO,
        }
    }
}

impl Session {
    pub fn is_resting(&self) -> bool {
        self.paused || self.hidden || self.pane_size.min_element() == 0
    }
}
