//! From paths to pictures: accumulation, denoising, display and image files.

mod accumulate;
mod bloom;
mod denoise;
pub mod display;
pub mod files;
mod image;
mod reproject;

pub use accumulate::{Film, Layers, MAX_SAMPLES, check_size, standard_error, welford};
pub use denoise::Guided;
pub use image::Image;
pub use reproject::Past;
