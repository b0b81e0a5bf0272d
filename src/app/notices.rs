//! What the program has to tell the user.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::schedule::Waker;
use super::session::Words;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub words: String,
    pub is_failure: bool,
    /// When it came over the picture, by the interface's clock.
    pub shown_at: Option<f64>,
}

#[derive(Resource, Default)]
pub struct LatestNotice(pub Option<Notice>);

#[derive(SystemParam)]
pub struct Notices<'w> {
    latest: ResMut<'w, LatestNotice>,
    waker: Res<'w, Waker>,
    pub text: Res<'w, Words>,
}

impl Notices<'_> {
    pub fn done(&mut self, words: String) {
        self.latest.0 = Some(Notice { words, is_failure: false, shown_at: None });
        self.waker.wake();
    }

    pub fn failed(&mut self, words: String) {
        self.latest.0 = Some(Notice { words, is_failure: true, shown_at: None });
        self.waker.wake();
    }

    pub fn clear(&mut self) {
        self.latest.0 = None;
    }

    /// Takes these words back if they are still shown.
    pub fn withdraw(&mut self, words: &str) {
        self.latest.0.take_if(|notice| notice.words == words);
    }

    /// Shows the message `key`, which names a file.
    pub fn announce(&mut self, key: &str, path: &Path) {
        self.done(self.text.with(key, &[("path", path.display().to_string())]));
    }

    /// What a task has given, if anything. A failure is shown instead.
    pub fn unless_failed<T>(&mut self, outcome: Option<anyhow::Result<T>>) -> Option<T> {
        outcome?.map_err(|error| self.failed(format!("{error:#}"))).ok()
    }
}
