//! Where a document came from, and reading it from there.

use std::path::Path;

use anyhow::Result;

use crate::document::{Document, unpack};
use crate::film::files::has_extension;
use crate::lessons::kit::Info;
use crate::scene::file::Source;
use crate::scene::{Loading, Missing, Model};

/// A recovery copy is one of these, as JSON.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Origin {
    pub source: Source,
    /// What the file at the source's path held when it was last read or written; nothing if there is none.
    pub on_disk: Option<String>,
}

/// A document that has been read, and is about to be loaded.
pub struct Opening {
    pub origin: Origin,
    pub document: Document,
    /// Why some of its meshes or its sky are placeholders.
    pub missing: Vec<anyhow::Error>,
    /// It is unsaved work.
    pub is_recovered: bool,
}

impl Opening {
    /// Of a scene's file, of a zip that holds one, or of a model by itself.
    pub fn of_file(path: &Path, loading: &Loading) -> Result<Self> {
        if has_extension(path, "zip") {
            // Its files must last, since the scene that is saved will name them.
            return Self::of_file(&unpack(path, path.parent().unwrap_or(Path::new("")))?, loading);
        } else if !Model::is_named_by(path) {
            return Origin::of_file(path)?.read(loading);
        }
        let document = Document::showing_model(path, loading)?;
        Ok(Self {
            origin: Origin::built_in((*document.source).clone()),
            document,
            missing: Vec::new(),
            is_recovered: false,
        })
    }
}

impl Origin {
    pub fn of_file(path: &Path) -> Result<Self> {
        let source = Source::open(path)?;
        Ok(Self { on_disk: Some(source.text.clone()), source })
    }

    pub fn built_in(source: Source) -> Self {
        Self { source, on_disk: None }
    }

    pub fn read(self, loading: &Loading) -> Result<Opening> {
        let mut missing = Vec::new();
        let mut document = Document::read_with(&self.source, Missing::Replace(&mut missing), loading)?;
        document.open_lesson = document.open_lesson.or(document.worksheet().map(|_| Info::OF_FILE));
        Ok(Opening { origin: self, document, missing, is_recovered: false })
    }
}
