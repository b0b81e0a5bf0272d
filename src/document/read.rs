//! A document from the text of a scene file.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::contents::{Document, Viewpoint};
use super::entry::Entry;
use super::examples::garden;
use super::handing::unpack;
use crate::film::files::has_extension;
use crate::lessons::kit::Info;
use crate::parameters::{Parameters, Value};
use crate::scene::file::{Section, Source};
use crate::scene::{Loading, Missing, Model, Scene};

impl Document {
    /// The scene's file, a zip of it or a model's file, or else the built-in garden.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path {
            None => Self::read(&garden()),
            Some(path) if Model::is_named_by(path) => Self::showing_model(path, &Loading::default()),
            Some(path) if has_extension(path, "zip") => {
                let folder = tempfile::tempdir()?;
                Self::open(Some(&unpack(path, folder.path())?))
            }
            Some(path) => Self::read(&Source::open(path)?),
        }
    }

    pub fn read(source: &Source) -> Result<Self> {
        Self::read_with(source, Missing::Refuse, &Loading::default())
    }

    pub fn read_with(source: &Source, mut missing: Missing, loading: &Loading) -> Result<Self> {
        let parsed = source.parse()?;
        let root = Section { source, table: parsed.as_table(), span: None };
        let mut document = Self {
            scene: Scene::read(
                &root,
                &["display", "lesson", "viewpoint", "open_lesson", "worksheet"],
                missing.again(),
                loading,
            )?,
            clear_air: is_clear(&root)?,
            display: root.optional("display")?.unwrap_or_default(),
            viewpoints: root.sections("viewpoint")?.iter().map(read_viewpoint).collect::<Result<_>>()?,
            source: Arc::new(source.clone()),
            ..Self::default()
        };
        if let Some(lessons) = root.section("lesson")? {
            document.read_lessons(&lessons)?;
        }
        document.read_worksheet(&root, missing)?;
        if let Some(value) = root.value("open_lesson") {
            let id = if let Value::Text(id) = value { id } else { value.to_string() };
            if id != Info::OF_FILE || document.worksheet().is_some() {
                let index = document.index_of(&id).map_err(|error| root.error("open_lesson", error))?;
                document.open_lesson = Some(document.lessons[index].id());
            }
        }
        Ok(document)
    }

    fn read_lessons(&mut self, tables: &Section) -> Result<()> {
        let mut earlier: Vec<(Entry, Section)> = Vec::new();
        for (id, _) in tables.table.iter().filter(|(id, _)| *id != Info::OF_FILE) {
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
}

fn is_clear(root: &Section) -> Result<bool> {
    if root.value("fog") == Some(Value::Switch(false)) {
        return Ok(true);
    }
    let Some(fog) = root.section("fog")? else { return Ok(false) };
    match fog.value("enabled") {
        None => Ok(false),
        Some(Value::Switch(enabled)) => Ok(!enabled),
        Some(other) => Err(fog.error("enabled", format!("`enabled` must be true or false, not {other}"))),
    }
}

fn read_viewpoint(section: &Section) -> Result<Viewpoint> {
    let mut viewpoint = Viewpoint::default();
    section.read(viewpoint.fields(), &[])?;
    viewpoint.camera.check().map_err(|error| section.error("look_at", error))?;
    Ok(viewpoint)
}
