//! What the window remembers from one launch to the next.

use std::path::{Path, PathBuf};

use bevy::prelude::{App, Last, Res, Resource};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use crate::film::files::write_text;
use crate::text::Language;

/// Where the program keeps files of its own.
#[derive(Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub recovery: PathBuf,
}

impl Folders {
    pub fn of_user() -> Option<Self> {
        let system = etcetera::base_strategy::choose_native_strategy().ok()?;
        let state = system.state_dir().unwrap_or_else(|| system.data_dir());
        Some(Self { settings: system.config_dir().join("raygarden"), recovery: state.join("raygarden/recovery") })
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Nothing follows the system.
    pub language: Option<Language>,
    pub dark: bool,
    pub zoom: f32,
    pub left_open: bool,
    pub right_open: bool,
    pub lessons_listed: bool,
    /// In points, of the left panel, the inspector and a lesson's panel. Nothing until the user has dragged one.
    pub widths: [Option<f32>; 3],
    /// Scene files, the latest first.
    pub recent: Vec<String>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            dark: true,
            zoom: 1.0,
            left_open: true,
            right_open: true,
            lessons_listed: true,
            widths: [None; 3],
            recent: Vec::new(),
        }
    }
}

const FILE: &str = "settings.json";

impl Preferences {
    /// A missing or damaged file gives the defaults.
    pub fn read(folder: &Path) -> Self {
        let found = std::fs::read(folder.join(FILE)).ok().and_then(|bytes| serde_json::from_slice::<Self>(&bytes).ok());
        found.filter(|found| (0.5..=4.0).contains(&found.zoom)).unwrap_or_default()
    }

    pub fn remember(&mut self, scene: &Path) {
        const MOST: usize = 10;
        let Some(path) = std::path::absolute(scene).ok().and_then(|path| Some(path.to_str()?.to_owned())) else {
            return;
        };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST);
    }
}

pub fn plugin(app: &mut App, folder: PathBuf) {
    let mut written = app.world().resource::<Preferences>().clone();
    app.add_systems(Last, move |preferences: Res<Preferences>| {
        if written != *preferences {
            written = preferences.clone();
            // They are cheap to choose again, so a folder that cannot be written is no error.
            _ = std::fs::create_dir_all(&folder);
            _ = write_text(&folder.join(FILE), &format!("{:#}\n", serde_json::json!(written)));
        }
    });
}
