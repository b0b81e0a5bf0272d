//! What happens to light between surfaces.

pub mod fog;
pub mod homogeneous;
mod nesting;
pub mod phase;
pub mod slab;
mod stride;

pub use homogeneous::Homogeneous;
pub use nesting::{MAX_MEDIA, Nesting};
pub use stride::Stride;
