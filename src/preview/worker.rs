//! Traces the latest request in passes, posts a frame after each, and sleeps when it is done.
//!
//! After a change the first frame is traced at whatever resolution fits the frame budget, and is
//! always finished, so flight stays fluid. Full passes follow, and a newer request cancels them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use glam::UVec2;

use super::{Picture, View};
use crate::film::Film;
use crate::film::display::Look;
use crate::scene::Scene;
use crate::transport::World;
use crate::transport::walk::Tracer;

/// The time allowed for the first frame after a change.
const FRAME_BUDGET: f64 = 0.025;
/// Later passes grow to this, so that little time goes into showing them.
const LONGEST_PASS: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub scene: Arc<Scene>,
    /// Of one pane, in physical pixels.
    pub size: UVec2,
    pub view: View,
    pub look: Look,
    pub paused: bool,
    /// Raised to start again with nothing else changed.
    pub restarts: u32,
}

impl Request {
    /// Whether samples taken for one are samples of the other.
    fn shares_samples_with(&self, other: &Self) -> bool {
        let same_films = self.view.exposures == other.view.exposures
            && (0..self.view.exposures.len()).all(|film| self.view.layers(film) == other.view.layers(film));
        same_films && (self.size, self.restarts) == (other.size, other.restarts) && self.scene == other.scene
    }
}

pub struct Frame {
    pub request: Arc<Request>,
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

#[derive(Default)]
struct Mailbox {
    request: Option<Arc<Request>>,
    frame: Option<Result<Frame, String>>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    mailbox: Mutex<Mailbox>,
    posted: Condvar,
    /// Counts requests, so that tiles can see a newer one without the lock.
    number: AtomicU64,
}

impl Shared {
    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, change: impl FnOnce(&mut Mailbox)) {
        let mut mailbox = self.mailbox();
        change(&mut mailbox);
        self.number.fetch_add(1, Ordering::Relaxed);
        self.posted.notify_one();
    }
}

pub struct Preview {
    shared: Arc<Shared>,
    latest: Option<Arc<Request>>,
}

impl Preview {
    /// The worker calls `wake` whenever a frame is ready.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let worker = shared.clone();
        std::thread::spawn(move || run(&worker, wake));
        Self { shared, latest: None }
    }

    /// Never waits. Asking again for the same thing changes nothing.
    pub fn request(&mut self, request: Request) {
        if self.latest.as_deref() != Some(&request) {
            self.latest = Some(Arc::new(request));
            self.shared.post(|mailbox| mailbox.request.clone_from(&self.latest));
        }
    }

    /// The newest frame not yet taken, or the message of a panic that stopped it.
    pub fn take_frame(&self) -> Option<Result<Frame, String>> {
        self.shared.mailbox().frame.take()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.shared.post(|mailbox| mailbox.closed = true);
    }
}

/// Runs `work`, and turns a panic into its message.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        message.unwrap_or("unknown cause").to_owned()
    })
}

fn run(shared: &Shared, wake: impl Fn()) {
    let mut job: Option<Job> = None;
    let mut speed = Speed { paths_per_second: 5e6, overhead: 0.0 };
    loop {
        let resting = job.as_ref().is_none_or(Job::is_resting);
        let idle = |mailbox: &mut Mailbox| resting && mailbox.request.is_none() && !mailbox.closed;
        let mut mailbox = shared.posted.wait_while(shared.mailbox(), idle).unwrap_or_else(PoisonError::into_inner);
        if mailbox.closed {
            return;
        }
        let (request, number) = (mailbox.request.take(), shared.number.load(Ordering::Relaxed));
        drop(mailbox);

        let outdated = || shared.number.load(Ordering::Relaxed) != number;
        let step = guarded(|| match (request, &mut job) {
            (Some(request), Some(job)) if request.shares_samples_with(&job.request) => {
                job.request = request;
                Some(job.frame(&speed, Instant::now()))
            }
            (Some(request), job) => {
                let started = Instant::now();
                job.insert(Job::new(request)).first_frame(&mut speed, started, &shared.mailbox)
            }
            (None, job) => job.as_mut()?.pass(&mut speed, &outdated),
        });
        if step.is_err() {
            job = None;
        }
        if let Some(frame) = step.transpose() {
            shared.mailbox().frame = Some(frame);
            wake();
        }
    }
}

struct Speed {
    paths_per_second: f64,
    /// The seconds of a first frame that did not go into paths.
    overhead: f64,
}

struct Job {
    request: Arc<Request>,
    world: World,
    films: Vec<Film>,
    /// The first frame's films, shown until those above have a sample everywhere.
    draft: Vec<Film>,
}

impl Job {
    fn new(request: Arc<Request>) -> Self {
        Self { world: request.scene.snapshot(), films: films(&request.view, request.size), draft: Vec::new(), request }
    }

    fn is_converged(&self) -> bool {
        self.films.iter().zip(&self.request.view.exposures).all(|(film, exposure)| film.samples() >= exposure.samples)
    }

    /// A paused picture still gets its first full-size sample.
    fn is_resting(&self) -> bool {
        self.is_converged() || (self.request.paused && self.draft.is_empty())
    }

    fn first_frame(&mut self, speed: &mut Speed, started: Instant, mailbox: &Mutex<Mailbox>) -> Option<Frame> {
        let (view, size) = (&self.request.view, self.request.size);
        let affordable = speed.paths_per_second * (FRAME_BUDGET - speed.overhead).max(0.3 * FRAME_BUDGET);
        let scale = (affordable / (size.as_dvec2().element_product() * view.exposures.len() as f64)).sqrt();
        if scale < 0.9 {
            self.draft = films(view, (size.as_dvec2() * scale.max(0.04)).ceil().as_uvec2());
        }
        // Only a scene that is far slower than the last one gives way to a newer request.
        let hopeless = || {
            started.elapsed() > Duration::from_millis(500)
                && mailbox.lock().is_ok_and(|mailbox| mailbox.request.is_some() || mailbox.closed)
        };
        let tracing = Instant::now();
        let films = if self.draft.is_empty() { &mut self.films } else { &mut self.draft };
        let finished = expose(films, &self.world, view, 1, speed, &hopeless);
        let traced = tracing.elapsed();
        let frame = finished.then(|| self.frame(speed, started));
        speed.overhead = (started.elapsed() - traced).as_secs_f64();
        frame
    }

    fn pass(&mut self, speed: &mut Speed, outdated: &(dyn Fn() -> bool + Sync)) -> Option<Frame> {
        let (started, view) = (Instant::now(), &self.request.view);
        let unfinished =
            self.films.iter().zip(&view.exposures).filter(|(film, exposure)| film.samples() < exposure.samples);
        let (count, samples) = (unfinished.clone().count(), unfinished.map(|(film, _)| film.samples()).min()?);
        let paths_per_sample = self.request.size.as_dvec2().element_product() * count as f64;
        let more = ((LONGEST_PASS * speed.paths_per_second / paths_per_sample) as u32).min(samples).max(1);
        expose(&mut self.films, &self.world, view, samples + more, speed, outdated).then(|| {
            self.draft.clear();
            self.frame(speed, started)
        })
    }

    fn frame(&self, speed: &Speed, started: Instant) -> Frame {
        let films = if self.draft.is_empty() { &self.films } else { &self.draft };
        Frame {
            pictures: self.request.view.develop(films, &self.request.look),
            request: self.request.clone(),
            samples: films.iter().map(Film::samples).max().unwrap_or(0),
            paths_per_second: speed.paths_per_second,
            seconds: started.elapsed().as_secs_f64(),
            converged: self.is_converged(),
        }
    }
}

fn films(view: &View, size: UVec2) -> Vec<Film> {
    (0..view.exposures.len()).map(|film| Film::new(size, view.layers(film))).collect()
}

/// Brings every film to `samples`, or to its own limit, and updates the measured speed.
fn expose(
    films: &mut [Film],
    world: &World,
    view: &View,
    samples: u32,
    speed: &mut Speed,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> bool {
    let (started, paths) = (Instant::now(), AtomicU64::new(0));
    let count = |more| _ = paths.fetch_add(more, Ordering::Relaxed);
    let finished = films.iter_mut().zip(&view.exposures).all(|(film, exposure)| {
        film.expose(&Tracer::new(world, exposure.settings), samples.min(exposure.samples), cancelled, &count)
    });
    let (paths, seconds) = (paths.into_inner() as f64, started.elapsed().as_secs_f64());
    if finished || seconds > FRAME_BUDGET {
        // A geometric mean follows a sudden slowdown within a few frames.
        speed.paths_per_second = (speed.paths_per_second * paths.max(1.0) / seconds).sqrt();
    }
    finished
}
