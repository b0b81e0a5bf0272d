//! All that a scene file holds: the scene, how it is shown, and each lesson's settings.

mod save;
mod schema;
mod shoot;

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use glam::DVec3;
pub use schema::schema;
pub use shoot::{Shoot, Sweep};

use super::kit::{Exhibit, Lesson};
use crate::parameters::{Field, Kinds, Parameters, Spec, Value, parameters, parse_assignment, set_among, unknown};
use crate::scene::file::{Section, Source};
use crate::scene::{Camera, Display, Fog, Scene, Sky};

parameters! {
    pub struct Setup in "lesson" {
        enabled: bool = false, Spec::ANY;
        /// Where the exhibit stands.
        position: DVec3 = DVec3::ZERO, Spec::POINT;
    }
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Viewpoint in "viewpoint" include camera: Camera {
        name: String = String::new(), Spec::ANY;
    }
}

impl Viewpoint {
    fn read_all(root: &Section) -> Result<Vec<Self>> {
        let read = |section: Section| {
            let mut viewpoint = Self::default();
            section.read(viewpoint.fields(), &[])?;
            viewpoint.camera.check().map_err(|error| section.error("look_at", error))?;
            Ok(viewpoint)
        };
        root.sections("viewpoint")?.into_iter().map(read).collect()
    }
}

/// A lesson as one document has it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct Entry {
    pub lesson: Box<dyn Lesson>,
    pub setup: Setup,
    /// The fog that switching the lesson off took out of the scene. It is not saved.
    pub shelved_fog: Option<Fog>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup && *self.lesson == *other.lesson
    }
}

impl Entry {
    pub fn new(lesson: Box<dyn Lesson>) -> Self {
        Self { setup: Setup { enabled: false, position: lesson.info().position }, lesson, shelved_fog: None }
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

    fn fields(&mut self) -> Vec<Field<'_>> {
        self.setup.fields().into_iter().chain(self.lesson.fields()).collect()
    }

    /// Lessons on one exhibit share its place and its controls.
    fn shares(&self, field: &Field, with: &Self) -> bool {
        let exhibit = self.lesson.info().exhibit;
        exhibit == with.lesson.info().exhibit && (field.key == "position" || field.group == exhibit)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Without the lessons' exhibits.
    pub scene: Scene,
    pub display: Display,
    pub lessons: Vec<Entry>,
    pub viewpoints: Vec<Viewpoint>,
    /// The lesson whose panels the window shows.
    pub open_lesson: Option<&'static str>,
}

impl Document {
    pub fn garden_source() -> Source {
        Source { path: "garden.toml".into(), text: include_str!("../../../scenes/garden.toml").into() }
    }

    /// Scenes worth opening, by the key of their names.
    pub fn examples() -> impl Iterator<Item = (&'static str, Source)> {
        static SCENES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/scenes");
        SCENES.files().filter_map(|file| {
            Some((
                file.path().file_stem()?.to_str()?,
                Source { path: file.path().into(), text: file.contents_utf8()?.into() },
            ))
        })
    }

    /// The file, or else the built-in garden.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Self::read(&path.map_or_else(|| Ok(Self::garden_source()), Source::open)?)
    }

    pub fn read(source: &Source) -> Result<Self> {
        let parsed = source.parse()?;
        let root = Section { source, table: parsed.as_table(), span: None };
        let mut document = Self {
            scene: Scene::read(&root, &["display", "lesson", "viewpoint", "open_lesson"])?,
            display: root.optional("display")?.unwrap_or_default(),
            viewpoints: Viewpoint::read_all(&root)?,
            open_lesson: None,
            lessons: super::all().into_iter().map(Entry::new).collect(),
        };
        if let Some(value) = root.value("open_lesson") {
            let id = if let Value::Text(id) = value { id } else { value.to_string() };
            let index = document.index_of(&id).map_err(|error| root.error("open_lesson", error))?;
            document.open_lesson = Some(document.lessons[index].id());
        }
        if let Some(lessons) = root.section("lesson")? {
            document.read_lessons(&lessons)?;
        }
        if !root.table.contains_key("fog") {
            document.scene.fog = document.lessons_fog();
        }
        Ok(document)
    }

    fn read_lessons(&mut self, tables: &Section) -> Result<()> {
        let mut earlier: Vec<(Entry, Section)> = Vec::new();
        for (id, _) in tables.table.iter() {
            let hint = |error| tables.error(id, format!("{error}. Write it in quotes, as [lesson.\"4.1\"]"));
            let index = self.index_of(id).map_err(hint)?;
            let Some(section) = tables.section(id)? else { continue };
            let (mut before, entry) = (self.lessons[index].clone(), &mut self.lessons[index]);
            section.read(entry.fields(), &[])?;
            for (field, old) in entry.clone().fields().iter().zip(before.fields()) {
                let sets =
                    |(other, its): &&(Entry, Section)| entry.shares(field, other) && its.table.contains_key(field.key);
                if let Some((other, _)) = earlier.iter().find(sets).filter(|_| field.slot.value() != old.slot.value()) {
                    let (key, other) = (field.key, other.id());
                    let cause =
                        format!("lessons {other} and {id} share `{key}` but give it different values; keep one");
                    return Err(section.error(key, cause));
                }
            }
            earlier.push((entry.clone(), section));
            self.share_from(index);
        }
        Ok(())
    }

    /// That of a lesson which is on and brings its own. A file has it unless it says otherwise.
    fn lessons_fog(&self) -> Option<Fog> {
        self.lessons.iter().find(|entry| entry.setup.enabled && entry.lesson.teaches_fog())?.lesson.lighting().fog
    }

    pub fn index_of(&self, id: &str) -> Result<usize> {
        let found = self.lessons.iter().position(|entry| entry.id() == id);
        found.ok_or_else(|| anyhow!(unknown("lesson", id, self.lessons.iter().map(Entry::id))))
    }

    fn share_from(&mut self, index: usize) {
        let from = self.lessons[index].clone();
        for field in from.clone().fields() {
            for entry in self.lessons.iter_mut().filter(|entry| from.shares(&field, entry)) {
                let mut same = entry.fields().into_iter().find(|same| same.key == field.key);
                same.as_mut()
                    .and_then(|same| same.set(&field.slot.value()).ok())
                    .expect("they include the same controls");
            }
        }
    }

    /// Switches a lesson on, and takes its viewpoint and lighting.
    pub fn visit(&mut self, index: usize) {
        let entry = &mut self.lessons[index];
        (entry.setup.enabled, self.open_lesson) = (true, Some(entry.id()));
        self.scene.camera = entry.viewpoint();
        entry.lesson.lighting().apply(&mut self.scene);
        self.display.tone_mapping = entry.lesson.tone_mapping().unwrap_or(self.display.tone_mapping);
    }

    /// Takes an edited lesson. Its controls of the light, the display or the viewpoint act on the
    /// shared scene, and the fog comes and goes with a lesson that teaches it.
    pub fn change_lesson(&mut self, new: Entry) {
        let Ok(index) = self.index_of(new.id()) else { return };
        let old = std::mem::replace(&mut self.lessons[index], new.clone());
        if old.lesson.lighting() != new.lesson.lighting() {
            new.lesson.lighting().apply(&mut self.scene);
            self.lessons[index].shelved_fog = None;
        }
        if old.lesson.viewpoint() != new.lesson.viewpoint() {
            self.scene.camera = new.viewpoint();
        }
        if let Some(on) = new.lesson.tone_mapping().filter(|&on| Some(on) != old.lesson.tone_mapping()) {
            self.display.tone_mapping = on;
        }
        if new.lesson.teaches_fog() && old.setup.enabled != new.setup.enabled {
            let shelved = &mut self.lessons[index].shelved_fog;
            match new.setup.enabled {
                true => self.scene.fog = shelved.take().or(new.lesson.lighting().fog),
                false => *shelved = self.scene.fog.take(),
            }
        }
        self.share_from(index);
    }

    /// Visits `lesson`, if there is one, and applies each `KEY=VALUE`. A key with a dot, such as
    /// `sun.elevation`, is the scene's; any other is the lesson's.
    pub fn adjust(&mut self, lesson: Option<&str>, assignments: &[String]) -> Result<()> {
        let (of_scene, of_lesson): (Vec<_>, Vec<_>) = assignments
            .iter()
            .partition(|text| lesson.is_none() || parse_assignment(text).is_ok_and(|(key, _)| key.contains('.')));
        if let Some(id) = lesson {
            let index = self.index_of(id)?;
            self.lessons[index].lesson.assign(of_lesson.into_iter().map(String::as_str))?;
            self.share_from(index);
            self.visit(index);
        }
        for assignment in of_scene {
            self.assign(assignment).with_context(|| format!("--set {assignment}"))?;
        }
        self.scene.camera.check()
    }

    fn assign(&mut self, assignment: &str) -> Result<()> {
        let (path, value) = parse_assignment(assignment)?;
        let (table, key) =
            path.split_once('.').context("name a table too, as in sun.elevation=20, or give a --lesson")?;
        let replaces = |entry: &&Entry| {
            let Exhibit { sea, beam, .. } = entry.exhibit();
            entry.setup.enabled && ((table == "sea" && sea.is_some()) || (table == "beam" && beam.is_some()))
        };
        if let Some(id) = self.lessons.iter().find(replaces).map(Entry::id) {
            bail!("this scene's {table} is that of lesson {id}; use --lesson {id} and its own keys");
        }
        if let ("sky.kind", Value::Text(kind)) = (path, &value) {
            self.scene.sky =
                Sky::of_kind(kind).ok_or_else(|| anyhow!(unknown("kind", kind, Sky::KINDS.iter().copied())))?;
            return Ok(());
        }
        let scene = &mut self.scene;
        let fields = match table {
            "camera" => scene.camera.fields().into_iter().chain(scene.lens.fields()).collect(),
            "sampling" => scene.sampling.fields(),
            "sun" => scene.sun.get_or_insert_default().fields(),
            "sky" => scene.sky.fields(),
            "fog" => scene.fog.get_or_insert_default().fields(),
            "sea" => scene.sea.get_or_insert_default().fields(),
            "beam" => scene.beam.get_or_insert_default().fields(),
            "display" => self.display.fields(),
            _ => bail!(unknown("table", table, ["camera", "sampling", "sun", "sky", "fog", "sea", "beam", "display"])),
        };
        set_among(fields, key, &value)?;
        match &scene.sky {
            Sky::Image(image) if path == "sky.file" => scene.assets.load_sky(&image.file, Path::new("")),
            _ => Ok(()),
        }
    }

    /// The scene with the exhibit of every lesson that is on.
    pub fn compose(&self) -> Scene {
        let mut scene = self.scene.clone();
        let mut shown = Vec::new();
        for entry in &self.lessons {
            let name = entry.lesson.info().exhibit;
            let wanted = |other: &Entry| other.setup.enabled && other.lesson.info().exhibit == name;
            if !shown.contains(&name) && self.lessons.iter().any(wanted) {
                shown.push(name);
                entry.exhibit().add_to(&mut scene);
            }
        }
        scene
    }
}
