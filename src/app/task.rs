//! Work on another thread that wakes the window when it is done.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use rayon::ThreadPoolBuilder;

use super::Waker;
use crate::preview::guarded;

pub struct Task<T>(Arc<Mutex<Option<Result<T>>>>);

impl<T: Send + 'static> Task<T> {
    /// A panic becomes an error.
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let (posted, waker) = (Arc::new(Mutex::new(None)), waker.clone());
        let task = Self(posted.clone());
        std::thread::spawn(move || {
            let outcome = guarded(work).map_err(|cause| anyhow!("internal error: {cause}")).flatten();
            *posted.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
            waker.wake();
        });
        task
    }

    /// With a pool of its own, so that the picture's tiles never queue behind it.
    pub fn compute(waker: &Waker, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self::spawn(waker, || ThreadPoolBuilder::new().build()?.install(work))
    }

    /// Empties `task` once it has finished.
    pub fn take(task: &mut Option<Self>) -> Option<Result<T>> {
        let outcome = task.as_ref()?.0.lock().ok()?.take()?;
        *task = None;
        Some(outcome)
    }
}
