//! The state of the window that is no part of a document.

use std::path::Path;

use bevy::prelude::*;

use super::entities::Order;
use super::preferences::Preferences;
use crate::preview::Shown;
use crate::text::{Language, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Learn,
    Code,
    Numbers,
    Claims,
}

/// What a click on the picture does, and which handles a selection has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Move,
    Turn,
    Scale,
    Probe,
    /// A click brings a point into focus.
    FocusLens,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Failed(String),
}

#[derive(Resource)]
pub struct Session {
    pub language: Language,
    pub preferences: Preferences,
    /// The lesson whose panes and panels are shown. Others may be on as well.
    pub open_lesson: Option<&'static str>,
    pub touring: bool,
    pub tab: Tab,
    pub tool: Tool,
    pub shown: Shown,
    pub labels: bool,
    pub selected: Option<Order>,
    /// A drag or a text field is under way, and is to become one step of the history.
    pub mid_edit: bool,
    /// Of the samples.
    pub paused: bool,
    /// Of the open lesson's clock.
    pub playing: bool,
    pub restarts: u32,
    /// Minimised or covered.
    pub hidden: bool,
    /// In physical pixels; zero until the interface has been laid out.
    pub pane_size: UVec2,
    pub notice: Option<Notice>,
}

impl Session {
    pub fn new(language: Language, preferences: Preferences) -> Self {
        Self {
            language,
            preferences,
            open_lesson: None,
            touring: false,
            tab: Tab::Learn,
            tool: Tool::Move,
            shown: Shown::Picture,
            labels: true,
            selected: None,
            mid_edit: false,
            paused: false,
            playing: true,
            restarts: 0,
            hidden: false,
            pane_size: UVec2::ZERO,
            notice: None,
        }
    }

    pub fn text(&self) -> Text {
        self.language.text()
    }

    pub fn is_animating(&self) -> bool {
        self.playing && !self.paused && !self.hidden && self.pane_size.min_element() > 0
    }

    /// The inspector takes the place of a lesson's panel.
    pub fn select(&mut self, object: Option<Order>) {
        self.selected = object;
        if object.is_some() {
            (self.open_lesson, self.touring) = (None, false);
        }
    }

    pub fn leave_document(&mut self) {
        (self.selected, self.touring, self.notice) = (None, false, None);
    }

    /// Shows the message `key`, which names a file.
    pub fn announce(&mut self, key: &str, path: &Path) {
        self.notice = Some(Notice::Done(self.text().with(key, &[("path", path.display().to_string())])));
    }

    /// Shows what went wrong, if anything did.
    pub fn unless_failed<T>(&mut self, outcome: anyhow::Result<T>) -> Option<T> {
        outcome.map_err(|error| self.notice = Some(Notice::Failed(format!("{error:#}")))).ok()
    }
}
