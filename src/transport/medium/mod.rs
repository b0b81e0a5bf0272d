//! What happens to light between surfaces.

pub mod homogeneous;
mod nesting;
pub mod phase;

pub use homogeneous::Medium;
pub use nesting::{MAX_MEDIA, Nesting};
