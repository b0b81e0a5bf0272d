//! The state of the window that is no part of a document.

use bevy::prelude::*;

use crate::text::{Language, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Learn,
    Code,
    Numbers,
    Claims,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Failed(String),
}

#[derive(Resource)]
pub struct Session {
    pub language: Language,
    pub dark: bool,
    /// The lesson whose panes and panels are shown. Others may be on as well.
    pub open_lesson: Option<&'static str>,
    pub tab: Tab,
    pub selected: Option<Entity>,
    pub paused: bool,
    pub restarts: u32,
    /// Minimised or covered.
    pub hidden: bool,
    /// In physical pixels; zero until the interface has been laid out.
    pub pane_size: UVec2,
    pub notice: Option<Notice>,
}

impl Session {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            dark: true,
            open_lesson: None,
            tab: Tab::Learn,
            selected: None,
            paused: false,
            restarts: 0,
            hidden: false,
            pane_size: UVec2::ZERO,
            notice: None,
        }
    }

    pub fn text(&self) -> Text {
        self.language.text()
    }

    /// Shows `done`, or else what went wrong.
    pub fn report(&mut self, outcome: anyhow::Result<String>) {
        self.notice = Some(outcome.map_or_else(|error| Notice::Failed(format!("{error:#}")), Notice::Done));
    }
}
