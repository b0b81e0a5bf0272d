//! The worksheet that a file holds. It is the last of the document's lessons, and is saved as it was written.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use toml_edit::visit_mut::VisitMut;
use toml_edit::{Formatted, InlineTable, Table};

use super::contents::Document;
use super::entry::Entry;
use crate::lessons::kit::Info;
use crate::lessons::worksheet::Worksheet;
use crate::parameters::Parameters;
use crate::scene::file::Section;
use crate::scene::file::write::{put_value, table_in};
use crate::scene::{Missing, TexturePicture, locate};

/// Why a file was opened without its worksheet. The scene is whole, and saving keeps the worksheet's text.
#[derive(Debug)]
pub struct WorksheetFault(String);

impl fmt::Display for WorksheetFault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for WorksheetFault {}

/// What would end a link in Markdown.
const ENDS_A_LINK: &AsciiSet = &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'%');

impl Document {
    pub fn worksheet(&self) -> Option<&Worksheet> {
        self.lessons.last().filter(|entry| entry.lesson.info().is_of_file())?.lesson.downcast()
    }

    /// This document, with what `edited` has changed since `saved`. An author tries the sliders and the questions between
    /// edits of the file, so those carry over. Nothing if there are other edits, or an answer would be lost.
    pub fn with_edits(&self, saved: &Self, edited: &Self) -> Option<Self> {
        let (mut merged, mut others) = (self.clone(), edited.clone());
        if let (Some(before), Some(now)) = (saved.worksheet(), edited.worksheet()) {
            *others.lessons.last_mut()? = saved.lessons.last()?.clone();
            let (before, own) = (before.clone().values(), merged.index_of(Info::OF_FILE).ok());
            for field in
                now.clone().fields().into_iter().filter(|field| !before.contains(&(field.key, field.slot.value())))
            {
                let is_kept =
                    own.is_some_and(|own| merged.lessons[own].lesson.set(field.key, &field.slot.value()).is_ok());
                (is_kept || !field.spec.is_answer).then_some(())?;
            }
        }
        saved.is_same_work(&others).then_some(merged)
    }

    /// After all else, since it is checked against the scene.
    pub(super) fn read_worksheet(&mut self, root: &Section, mut missing: Missing) -> Result<()> {
        let outcome = self.read_worksheet_whole(root, missing.again());
        match (outcome, missing) {
            (Err(error), Missing::Replace(causes)) => causes.push(WorksheetFault(format!("{error:#}")).into()),
            (outcome, _) => outcome?,
        }
        Ok(())
    }

    fn read_worksheet_whole(&mut self, root: &Section, mut missing: Missing) -> Result<()> {
        let Some(section) = root.section("worksheet")? else { return Ok(()) };
        let worksheet = Worksheet::read(section.clone(), self.compose(), self.display.clone())?;
        for link in worksheet.pictures() {
            let path =
                std::path::absolute(locate(&percent_decode_str(link).decode_utf8_lossy(), root.source.folder()))?;
            let picture = TexturePicture::open(&path).or_else(|error| {
                let span = root.source.text.find(link.as_str()).map(|start| start..start);
                let error = root.source.error(span.or(section.span.clone()), format!("{error:#}"));
                missing.tolerate(error).map(|()| TexturePicture::squares(path))
            });
            self.scene.assets.insert_texture(link, picture?);
        }
        let mut entry = Entry::new(Box::new(worksheet));
        if let Some(saved) =
            root.section("lesson")?.map(|lessons| lessons.section(Info::OF_FILE)).transpose()?.flatten()
        {
            saved.read(entry.fields(), &[])?;
        }
        self.lessons.push(entry);
        Ok(())
    }

    /// Only what would else change its meaning: a camera that has flown since, and the ways to its pictures.
    pub(super) fn put_worksheet(&self, root: &mut Table, folder: &Path) {
        let (Some(worksheet), Some(item)) = (self.worksheet(), root.get_mut("worksheet")) else { return };
        // A key that its own camera lacks would be the scene's.
        let of_scene = self.scene.camera.clone().values();
        for (key, value) in worksheet.camera().clone().values().into_iter().filter(|own| !of_scene.contains(own)) {
            let table = item.as_table_like_mut().expect("it has been read as a table");
            table.entry("camera").or_insert(toml_edit::value(InlineTable::new()));
            let camera = table_in(table, "camera");
            if !camera.contains_key(key) {
                put_value(camera, key, &value);
            }
        }
        for link in worksheet.pictures() {
            let Some(picture) = self.scene.assets.texture(link) else { continue };
            let written = percent_decode_str(link).decode_utf8_lossy();
            let mut file = written.to_string();
            self.rename(&mut file, &picture.path, folder);
            if file != written {
                Relink(link, &utf8_percent_encode(&file, ENDS_A_LINK).to_string()).visit_item_mut(item);
            }
        }
    }
}

/// The old link, and the new.
struct Relink<'a>(&'a str, &'a str);

impl VisitMut for Relink<'_> {
    fn visit_string_mut(&mut self, text: &mut Formatted<String>) {
        let forms = [("](", ")"), ("](", " "), ("](<", ">"), ("]: ", "")];
        let relinked = forms.iter().fold(text.value().clone(), |text, (before, after)| {
            text.replace(&[before, self.0, after].concat(), &[before, self.1, after].concat())
        });
        if relinked != *text.value() {
            let decor = text.decor().clone();
            *text = Formatted::new(relinked);
            *text.decor_mut() = decor;
        }
    }
}
