//! The films of one request, and the frames that are made of them.
//!
//! After a change the first frame is a draft, at whatever resolution fits the frame budget. Full
//! passes follow. Drafts have seeds of their own and never reach the full films.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use glam::UVec2;

use super::cleanup::Cleanup;
use super::{Picture, Shown, View};
use crate::film::display::Look;
use crate::film::{Film, Image};
use crate::scene::Scene;
use crate::transport::World;
use crate::transport::{Cancelled, Settings, Tracer};

/// The time allowed for the first frame after a change.
const FRAME_BUDGET: f64 = 0.0305;
/// A draft of fewer paths is a blur, so to get so many a slow machine may take this many budgets.
const LEGIBLE_PATHS: f64 = 4e4;
const MOST_BUDGETS: f64 = 3.0;
/// Later passes grow to this, so that little time goes into showing them.
const LONGEST_PASS: f64 = 0.4;

/// An earlier picture's linear values.
#[derive(Clone, Debug)]
pub struct Pinned(pub Arc<Image>);

impl PartialEq for Pinned {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub scene: Arc<Scene>,
    /// Of one pane, in physical pixels.
    pub size: UVec2,
    pub view: View,
    pub look: Look,
    pub denoise: bool,
    /// The first pane shows its difference from this.
    pub against: Option<Pinned>,
    pub paused: bool,
    /// Raised to start again with nothing else changed.
    pub restarts: u32,
}

impl Request {
    /// The plain picture, denoised at first.
    pub fn new(scene: Arc<Scene>, size: UVec2, look: Look) -> Self {
        let view = View::showing(Shown::Picture, &scene.sampling);
        Self { scene, size, view, look, denoise: true, against: None, paused: false, restarts: 0 }
    }

    /// Whether samples taken for one are samples of the other.
    pub(super) fn shares_samples_with(&self, other: &Self) -> bool {
        let same_films = (&self.view.exposures, &self.view.changes) == (&other.view.exposures, &other.view.changes)
            && (0..self.view.exposures.len()).all(|film| self.view.layers(film) == other.view.layers(film));
        same_films && (self.size, self.restarts) == (other.size, other.restarts) && self.scene == other.scene
    }
}

pub struct Frame {
    pub request: Arc<Request>,
    /// What was traced, for picking and probing.
    pub world: Arc<World>,
    /// The same for each exposure, whose scene may differ.
    worlds: Vec<Arc<World>>,
    /// One for each pane. They may be smaller than the request's size.
    pub pictures: Vec<Picture>,
    /// Of the exposure that has most.
    pub samples: u32,
    pub paths_per_second: f64,
    /// The time that this frame took.
    pub seconds: f64,
    /// Every exposure has all its samples.
    pub converged: bool,
}

impl Frame {
    pub fn world_behind(&self, pane: usize) -> Arc<World> {
        self.worlds[self.request.view.film_behind(pane)].clone()
    }
}

/// What one job passes on to the next.
#[derive(Default)]
pub(super) struct Memory {
    paths_per_second: f64,
    /// The paths that a draft can afford, all its other work included.
    draft_paths: f64,
    drafts: u64,
    /// A full pass has been finished since the last draft.
    rested: bool,
    cleanup: Cleanup,
}

pub(super) struct Job {
    pub request: Arc<Request>,
    world: Arc<World>,
    worlds: Vec<Arc<World>>,
    films: Vec<Film>,
    /// Shown until the films above have a sample everywhere.
    draft: Vec<Film>,
}

impl Job {
    pub fn new(request: Arc<Request>, earlier: Option<&Self>, memory: &mut Memory) -> Self {
        memory
            .cleanup
            .follow(&request.scene, earlier.is_some_and(|earlier| earlier.request.restarts == request.restarts));
        let world = Arc::new(request.scene.snapshot());
        Self {
            worlds: request.view.worlds(&request.scene, &world),
            world,
            films: films(&request.view, request.size),
            draft: Vec::new(),
            request,
        }
    }

    fn is_converged(&self) -> bool {
        self.films.iter().zip(&self.request.view.exposures).all(|(film, exposure)| film.samples() >= exposure.samples)
    }

    /// A paused picture still gets its first full-size sample.
    pub fn is_resting(&self) -> bool {
        self.is_converged() || (self.request.paused && self.draft.is_empty())
    }

    pub fn first_frame(&mut self, memory: &mut Memory, started: Instant, cancelled: Cancelled) -> Option<Frame> {
        let (view, size, tracing) = (&self.request.view, self.request.size.as_dvec2(), Instant::now());
        let affordable = if memory.drafts == 0 { 5e4 } else { memory.draft_paths };
        // After a rest, this frame has had to wait for a pass to stop.
        let haste = if std::mem::take(&mut memory.rested) { 0.6 } else { 1.0 };
        let wanted = LEGIBLE_PATHS.min(MOST_BUDGETS * affordable).max(affordable);
        let scale = (haste * wanted / (size.element_product() * view.exposures.len() as f64)).sqrt().clamp(0.04, 1.0);
        memory.drafts += 1;
        self.draft = films(view, (size * scale).ceil().as_uvec2());
        let finished = expose(&mut self.draft, &self.worlds, view, (1, memory.drafts), memory, cancelled);
        let frame = finished.then(|| self.frame(memory, started, &|| false)).flatten();
        // Building the world is left out, or one slow build would shrink the frames after it.
        let (paths, budget) = (size.element_product() * scale * scale * view.exposures.len() as f64, FRAME_BUDGET);
        let left = (budget - (tracing - started).as_secs_f64()).max(0.75 * budget);
        // A geometric mean follows a sudden slowdown within a few frames.
        memory.draft_paths = (affordable * paths * left / tracing.elapsed().as_secs_f64()).sqrt();
        frame
    }

    pub fn pass(&mut self, memory: &mut Memory, cancelled: Cancelled) -> Option<Frame> {
        let (started, view) = (Instant::now(), &self.request.view);
        let unfinished =
            self.films.iter().zip(&view.exposures).filter(|(film, exposure)| film.samples() < exposure.samples);
        let (count, samples) = (unfinished.clone().count(), unfinished.map(|(film, _)| film.samples()).min()?);
        let paths_per_sample = self.request.size.as_dvec2().element_product() * count as f64;
        let more = ((LONGEST_PASS * memory.paths_per_second / paths_per_sample) as u32).min(samples).max(1);
        expose(&mut self.films, &self.worlds, view, (samples + more, 0), memory, cancelled).then(|| {
            self.draft.clear();
            memory.rested = true;
            self.frame(memory, started, cancelled)
        })?
    }

    pub fn frame(&self, memory: &mut Memory, started: Instant, cancelled: Cancelled) -> Option<Frame> {
        let (request, films) = (&self.request, if self.draft.is_empty() { &self.films } else { &self.draft });
        let wants_cleaning = request.denoise && request.view.is_plain() && request.against.is_none();
        let cleaned = wants_cleaning.then(|| memory.cleanup.picture(&films[0], request.look.gain, cancelled)).flatten();
        if cancelled() {
            return None;
        }
        let mut pictures = request.view.develop(films, &request.look, cleaned.as_ref());
        request.against.iter().for_each(|pinned| pictures[0].subtract(&pinned.0, &request.look));
        Some(Frame {
            request: request.clone(),
            world: self.world.clone(),
            worlds: self.worlds.clone(),
            pictures,
            samples: films.iter().map(Film::samples).max().unwrap_or(0),
            paths_per_second: memory.paths_per_second,
            seconds: started.elapsed().as_secs_f64(),
            converged: self.is_converged(),
        })
    }
}

fn films(view: &View, size: UVec2) -> Vec<Film> {
    (0..view.exposures.len()).map(|film| Film::new(size, view.layers(film))).collect()
}

/// Brings every film to `samples`, or to its own limit, and measures the speed. `draft` is 0 for the full films.
fn expose(
    films: &mut [Film],
    worlds: &[Arc<World>],
    view: &View,
    (samples, draft): (u32, u64),
    memory: &mut Memory,
    cancelled: Cancelled,
) -> bool {
    let (started, paths) = (Instant::now(), AtomicU64::new(0));
    let count = |more| _ = paths.fetch_add(more, Ordering::Relaxed);
    let finished = films.iter_mut().zip(&view.exposures).zip(worlds).all(|((film, exposure), world)| {
        let settings = Settings { seed: exposure.settings.seed ^ (draft << 32), draft: draft > 0, ..exposure.settings };
        film.expose(&Tracer::new(world, settings), samples.min(exposure.samples), cancelled, &count)
    });
    if finished {
        memory.paths_per_second = paths.into_inner() as f64 / started.elapsed().as_secs_f64();
    }
    finished
}
