//! What gives light.

mod sky;
mod sun;

pub use sky::Sky;
pub use sun::Sun;
