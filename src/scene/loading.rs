//! How far the reading of a scene's files has come, and a way to stop it from another thread.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Loading {
    /// The name of the file that is being read.
    name: Mutex<String>,
    /// The bits of the share of that which is done.
    share: AtomicU32,
    is_stopped: AtomicBool,
}

impl Loading {
    pub fn begin(&self, path: &Path) -> Result<()> {
        *self.name.lock().unwrap_or_else(PoisonError::into_inner) =
            path.file_name().unwrap_or_default().display().to_string();
        self.share.store(0, Relaxed);
        self.reach(0.0)
    }

    /// The share never falls, in whatever order threads tell of it. It fails once the loading has been stopped.
    pub fn reach(&self, share: f32) -> Result<()> {
        self.share.fetch_max(share.to_bits(), Relaxed);
        ensure!(!self.is_stopped.load(Relaxed), "loading was stopped");
        Ok(())
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// The file's name and its share. Nothing before the first file.
    pub fn progress(&self) -> Option<(String, f32)> {
        let name = self.name.lock().unwrap_or_else(PoisonError::into_inner).clone();
        (!name.is_empty()).then(|| (name, f32::from_bits(self.share.load(Relaxed))))
    }
}

/// The shares of a model that are done once its triangles have been read, and once its pictures have.
pub const TRIANGLES_READ: f32 = 0.3;
pub const PICTURES_READ: f32 = 0.8;
