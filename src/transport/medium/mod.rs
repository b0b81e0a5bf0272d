//! What happens to light between surfaces.

pub mod fog;
pub mod homogeneous;
mod nesting;
pub mod phase;
pub mod slab;

pub use homogeneous::Homogeneous;
pub use nesting::{MAX_MEDIA, Nesting};
