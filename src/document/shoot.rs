//! Pictures of a document at any size: one, or a numbered sequence in which a parameter moves.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use glam::UVec2;

use super::contents::Document;
use crate::film::display::Srgb;
use crate::film::files::{Format, check_writable, write_exr, write_png};
use crate::film::{Image, check_size};
use crate::preview::{Picture, Pinned, Shown, View, still};
use crate::scene::Camera;
use crate::transport::Cancelled;

/// Makes a PNG's pixels of the panes' pictures, which this camera took.
pub type Develop = dyn Fn(&View, Vec<Picture>, &Camera) -> Image<Srgb> + Send + Sync;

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
    /// Of one pane.
    pub size: UVec2,
    /// A lesson's panes have their own.
    pub samples: u32,
    pub shown: Shown,
    pub denoise: bool,
    /// The picture is shown as its difference from this.
    pub against: Option<Pinned>,
    /// Stops that are added to the document's exposure.
    pub brightening: f64,
    pub sweep: Option<Sweep>,
}

impl Shoot {
    fn frames(&self) -> u32 {
        self.sweep.as_ref().map_or(1, |sweep| sweep.frames)
    }

    fn view(&self, document: &Document) -> View {
        let mut view = document.view(self.shown);
        if view.panes.len() == 1 {
            view.exposures.iter_mut().for_each(|exposure| exposure.samples = self.samples);
        }
        view
    }

    pub fn paths(&self, document: &Document) -> u64 {
        let samples: u64 = self.view(document).exposures.iter().map(|exposure| u64::from(exposure.samples)).sum();
        self.size.as_u64vec2().element_product() * samples * u64::from(self.frames())
    }

    /// Shows the document as the window does, in its open lesson. Adds to `done` the paths that it traces, and
    /// returns the files that it completed. An EXR has the panes' values side by side.
    pub fn run(
        &self,
        document: &Document,
        path: &Path,
        develop: &Develop,
        cancelled: Cancelled,
        done: &AtomicU64,
    ) -> Result<Vec<PathBuf>> {
        check_size(self.size)?;
        let format = Format::of(path)?;
        document.check_output(path)?;
        check_writable(path)?;
        if let Some(sweep) = &self.sweep {
            sweep.at(document, self.frames().saturating_sub(1))?;
            // Nobody was asked about these names, so none may be in use.
            let taken = (0..self.frames()).map(|frame| numbered(path, frame)).find(|path| path.exists());
            ensure!(taken.is_none(), "{} exists already; choose another name", taken.unwrap_or_default().display());
        }
        let mut written = Vec::new();
        for frame in 0..self.frames() {
            let (mut seen, path) = match &self.sweep {
                Some(sweep) => (sweep.at(document, frame)?, numbered(path, frame)),
                None => (document.as_visited(), path.to_owned()),
            };
            seen.display.exposure += self.brightening;
            let (scene, view, look) = (seen.compose(), self.view(&seen), seen.display.look());
            let count = |paths| _ = done.fetch_add(paths, Ordering::Relaxed);
            let denoise = self.denoise && self.against.is_none();
            let Some(mut pictures) = still(&scene, &view, (self.size, &look), denoise, cancelled, &count) else {
                break;
            };
            self.against.iter().for_each(|pinned| pictures[0].subtract(&pinned.0, &look));
            match format {
                Format::Png => write_png(&path, &develop(&view, pictures, &scene.camera))?,
                Format::Exr => {
                    let values = Vec::from_iter(pictures.iter().filter_map(|picture| picture.values.as_ref()));
                    write_exr(&path, &Image::side_by_side(&values))?;
                }
            }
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
    /// What is seen in one frame.
    pub fn at(&self, document: &Document, frame: u32) -> Result<Document> {
        let [from, to] = self.range;
        let value = from + (to - from) * f64::from(frame) / f64::from(self.frames.max(2) - 1);
        let assignment = |value: f64| format!("{}={:?}", self.key, value.clamp(from.min(to), from.max(to)));
        let Some(id) = self.lesson else {
            let mut seen = document.as_visited();
            return seen.assign(&assignment(value)).map(|()| seen);
        };
        let index = document.index_of(id)?;
        let with = |value| {
            let mut document = document.clone();
            document.lessons[index].lesson.assign([assignment(value).as_str()]).map(|()| document)
        };
        let (first, last, mut now) = (with(from)?, with(to)?, with(value)?);
        now.share_from(index);
        let (first, last) = (&first.lessons[index].lesson, &last.lessons[index].lesson);
        let moves_camera = first.viewpoint() != last.viewpoint();
        if moves_camera {
            now.scene.camera = now.lessons[index].viewpoint();
        }
        // A key that moves the lesson's light shows only in that light.
        Ok(if first.lighting() != last.lighting() { now.visiting(index) } else { now.as_visited() })
    }
}
