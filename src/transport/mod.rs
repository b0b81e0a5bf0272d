//! The physics, written once over lanes: how a path samples the light that reaches the camera.

mod camera;
pub mod geometry;
pub mod light;
pub mod material;
pub mod medium;
pub mod sampling;
pub mod sea;
pub mod walk;
mod world;

pub use camera::Pinhole;
pub use world::{Body, Surface, World};
