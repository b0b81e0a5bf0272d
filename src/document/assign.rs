//! `--lesson` and `--set`.

use anyhow::{Context, Result, bail};

use super::contents::Document;
use super::entry::Entry;
use crate::lessons::kit::Exhibit;
use crate::lessons::worksheet::Worksheet;
use crate::parameters::parse_assignment;
use crate::scene::Keys;

impl Document {
    /// Switches `lesson` on, if there is one, takes its viewpoint and lighting, and applies each `KEY=VALUE`.
    /// A key with a dot, such as `sun.elevation`, is the scene's; any other is the lesson's.
    pub fn adjust(&mut self, lesson: Option<&str>, assignments: &[String]) -> Result<()> {
        let (of_scene, of_lesson): (Vec<_>, Vec<_>) = assignments
            .iter()
            .partition(|text| lesson.is_none() || parse_assignment(text).is_ok_and(|(key, _)| key.contains('.')));
        if let Some(id) = lesson {
            let index = self.index_of(id)?;
            self.lessons[index].lesson.assign(of_lesson.into_iter().map(String::as_str))?;
            self.share_from(index);
            self.lessons[index].setup.enabled = true;
            if let Some(fault) = self.lessons[index].lesson.downcast().and_then(Worksheet::fault) {
                bail!(fault);
            }
            *self = self.visiting(index);
            self.scene.camera = self.lessons[index].viewpoint();
        }
        for assignment in of_scene {
            self.assign(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        self.scene.camera.check()
    }

    pub(super) fn assign(&mut self, assignment: &str) -> Result<()> {
        let (path, value) = parse_assignment(assignment)?;
        let (table, _) =
            path.split_once('.').context("name a table too, as in sun.elevation=20, or give a --lesson")?;
        let replaces = |entry: &&Entry| {
            let Exhibit { sea, beam, .. } = entry.exhibit();
            entry.setup.enabled && ((table == "sea" && sea.is_some()) || (table == "beam" && beam.is_some()))
        };
        if let Some(id) = self.lessons.iter().find(replaces).map(Entry::id) {
            bail!("this scene's {table} is that of lesson {id}; use --lesson {id} and its own keys");
        }
        if table == "fog" && self.scene.fog.is_none() {
            self.scene.fog = self.compose().fog;
        }
        self.clear_air &= table != "fog";
        Keys { scene: &mut self.scene, display: &mut self.display }.set(path, &value)
    }
}
