//! Pictures of a document at any size: one, or a numbered sequence in which a parameter moves.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use glam::UVec2;

use super::Document;
use crate::film::files::{Format, check_writable, write_picture};
use crate::film::{Film, Layers, check_size};
use crate::transport::{Cancelled, Settings, Tracer};

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// Whose parameter it is; nothing for one of the scene's, such as `sun.elevation`.
    pub lesson: Option<&'static str>,
    pub key: String,
    pub range: [f64; 2],
    pub frames: u32,
}

#[derive(Clone, Debug)]
pub struct Shoot {
    pub size: UVec2,
    pub samples: u32,
    pub sweep: Option<Sweep>,
}

impl Shoot {
    pub fn paths(&self) -> u64 {
        self.size.as_u64vec2().element_product()
            * u64::from(self.samples)
            * u64::from(self.sweep.as_ref().map_or(1, |sweep| sweep.frames))
    }

    /// Adds to `done` the paths that it traces. Returns the files that it completed.
    pub fn run(
        &self,
        document: &Document,
        path: &Path,
        cancelled: Cancelled,
        done: &AtomicU64,
    ) -> Result<Vec<PathBuf>> {
        check_size(self.size)?;
        Format::of(path)?;
        check_writable(path)?;
        let frames = self.sweep.as_ref().map_or(1, |sweep| sweep.frames);
        if let Some(sweep) = &self.sweep {
            sweep.at(document, frames.saturating_sub(1))?;
            // Nobody was asked about these names, so none may be in use.
            let taken = (0..frames).map(|frame| numbered(path, frame)).find(|path| path.exists());
            ensure!(taken.is_none(), "{} exists already; choose another name", taken.unwrap_or_default().display());
        }
        let mut written = Vec::new();
        for frame in 0..frames {
            let (document, path) = match &self.sweep {
                Some(sweep) => (sweep.at(document, frame)?, numbered(path, frame)),
                None => (document.clone(), path.to_owned()),
            };
            let (world, mut film) = (document.compose().snapshot(), Film::new(self.size, Layers::default()));
            let count = |paths| _ = done.fetch_add(paths, Ordering::Relaxed);
            if !film.expose(&Tracer::new(&world, Settings::default()), self.samples, cancelled, &count) {
                break;
            }
            write_picture(&path, &film.mean(), &document.display.look())?;
            written.push(path);
        }
        Ok(written)
    }
}

fn numbered(path: &Path, frame: u32) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default().display());
    path.with_file_name(format!("{stem}-{:04}.{extension}", frame + 1))
}

impl Sweep {
    pub fn at(&self, document: &Document, frame: u32) -> Result<Document> {
        let ([from, to], mut document) = (self.range, document.clone());
        let value = from + (to - from) * f64::from(frame) / f64::from(self.frames.max(2) - 1);
        // By way of both ends, so that a key which moves the light or the camera does so in every frame.
        for value in [from, to, value.clamp(from.min(to), from.max(to))] {
            let assignment = format!("{}={value:?}", self.key);
            match self.lesson {
                None => document.assign(&assignment)?,
                Some(id) => {
                    let mut entry = document.lessons[document.index_of(id)?].clone();
                    entry.lesson.assign([assignment.as_str()])?;
                    document.change_lesson(entry);
                }
            }
        }
        Ok(document)
    }
}
