//! The lessons, and the documents that hold them beside a scene.

mod arrangement;
mod document;
pub mod kit;
mod path_sample;
mod sampling;
mod standard_error;

pub use document::{Document, Entry, Setup, share_settings};
use kit::Lesson;

/// Every lesson at its defaults, in teaching order.
pub fn all() -> Vec<Box<dyn Lesson>> {
    vec![
        Box::<path_sample::PathSample>::default(),
        Box::<standard_error::StandardError>::default(),
        Box::<arrangement::Arrangement>::default(),
    ]
}

pub fn find(id: &str) -> anyhow::Result<Box<dyn Lesson>> {
    let unknown = || crate::scene::parameters::unknown("lesson", id, all().iter().map(|lesson| lesson.info().id));
    all().into_iter().find(|lesson| lesson.info().id == id).ok_or_else(|| anyhow::anyhow!(unknown()))
}
