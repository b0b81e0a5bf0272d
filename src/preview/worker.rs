//! Traces the latest request in passes, posts a frame after each, and sleeps when it is done.
//!
//! The first frame after a change is always finished, so flight stays fluid. A newer request
//! cancels the passes that follow.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::job::{Frame, Job, Memory, Request};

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
    let mut memory = Memory::default();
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
                job.frame(&mut memory, Instant::now(), &|| false)
            }
            (Some(request), job) => {
                let started = Instant::now();
                // Only a scene that is far slower than the last one gives way to a newer request.
                let hopeless = || outdated() && started.elapsed() > Duration::from_millis(500);
                let new = Job::new(request, job.as_ref(), &mut memory);
                job.insert(new).first_frame(&mut memory, started, &hopeless)
            }
            (None, job) => job.as_mut()?.pass(&mut memory, &outdated),
        });
        if step.is_err() {
            (job, memory) = (None, Memory::default());
        }
        if let Some(frame) = step.transpose() {
            shared.mailbox().frame = Some(frame);
            wake();
        }
    }
}
