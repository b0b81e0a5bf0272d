//! Work on Bevy's task pools that wakes the window when it has something to show.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use bevy::app::{TaskPoolOptions, TaskPoolPlugin};
use bevy::tasks::{AsyncComputeTaskPool, IoTaskPool, TaskPool};
use rayon::ThreadPoolBuilder;

use super::schedule::Waker;
use crate::preview::guarded;
use crate::scene::Loading;

/// A task holds its thread while it waits for a dialog or for rayon, so even two cores need several.
pub fn pools() -> TaskPoolPlugin {
    let mut task_pool_options = TaskPoolOptions::default();
    for pool in [&mut task_pool_options.io, &mut task_pool_options.async_compute] {
        (pool.min_threads, pool.max_threads) = (12, 12);
    }
    TaskPoolPlugin { task_pool_options }
}

/// The work's side of a task.
pub struct Progress<T> {
    /// The latest outcome, and whether it is the last.
    posted: Mutex<(Option<Result<T>>, bool)>,
    cancelled: AtomicBool,
    /// For work that reads a scene's files. Cancelling stops it.
    pub loading: Loading,
    waker: Waker,
}

impl<T> Progress<T> {
    /// Shows an early result, which later ones replace.
    pub fn post(&self, result: T) {
        self.posted().0 = Some(Ok(result));
        self.waker.wake();
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    fn posted(&self) -> MutexGuard<'_, (Option<Result<T>>, bool)> {
        self.posted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// By default it is idle. Dropping it cancels the work.
pub struct Task<T>(Option<Arc<Progress<T>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T: Send + 'static> Task<T> {
    /// For work that waits on the system.
    pub fn io(waker: &Waker, work: impl FnOnce(&Progress<T>) -> Result<T> + Send + 'static) -> Self {
        Self::on(IoTaskPool::get(), waker, work)
    }

    /// Its parallel loops get threads of their own, so that the picture's tiles never queue behind them.
    pub fn compute(waker: &Waker, work: impl FnOnce(&Progress<T>) -> Result<T> + Send + 'static) -> Self {
        Self::on(AsyncComputeTaskPool::get(), waker, |progress| {
            ThreadPoolBuilder::new().build()?.install(|| work(progress))
        })
    }

    /// A panic becomes an error.
    fn on(pool: &TaskPool, waker: &Waker, work: impl FnOnce(&Progress<T>) -> Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress {
            posted: Mutex::new((None, false)),
            cancelled: false.into(),
            loading: Loading::default(),
            waker: waker.clone(),
        });
        let task = Self(Some(progress.clone()));
        let run = async move {
            let outcome = guarded(|| work(&progress)).map_err(|cause| anyhow!("internal error: {cause}")).flatten();
            *progress.posted() = (Some(outcome), true);
            progress.waker.wake();
        };
        pool.spawn(run).detach();
        task
    }
}

impl<T> Task<T> {
    /// Until its last outcome has been taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|progress| progress.is_cancelled())
    }

    /// The work still gives its last outcome.
    pub fn cancel(&self) {
        if let Some(progress) = &self.0 {
            progress.cancelled.store(true, Ordering::Relaxed);
            progress.loading.stop();
        }
    }

    /// The file that it is reading, and the share of that which is done.
    pub fn loading(&self) -> Option<(String, f32)> {
        self.0.as_ref()?.loading.progress()
    }

    /// The newest outcome that has not been taken yet.
    pub fn take(&mut self) -> Option<Result<T>> {
        let (outcome, is_last) = std::mem::take(&mut *self.0.as_ref()?.posted());
        self.0.take_if(|_| is_last);
        outcome
    }
}
