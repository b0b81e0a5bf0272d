//! Scene files, mesh files, and the export to Mitsuba.

pub mod mitsuba;
pub mod obj;
mod read;
mod source;

pub use read::{MAX_OBJECTS, VERSION};
pub use source::{Section, Source};
