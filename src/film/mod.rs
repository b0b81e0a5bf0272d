//! From paths to pictures: accumulation, display and image files.

mod accumulate;
mod bloom;
pub mod display;
pub mod files;
mod image;

pub use accumulate::{Film, Layers, MAX_SAMPLES, check_size, standard_error, welford};
pub use image::Image;
