//! The physics, written once over lanes: how a path samples the light that reaches the camera.
//!
//! Start at `integrator/bounce.rs`. It asks a [`bsdf::Bsdf`] and each [`light::Light`] their three
//! questions, and `wavefront/` decides only which paths take their next bounce together.

pub mod bsdf;
mod camera;
mod caustics;
pub mod examination;
pub mod geometry;
mod integrator;
pub mod light;
mod lobe;
pub mod material;
pub mod medium;
mod photon_map;
pub mod sampling;
pub mod sea;
pub mod textures;
mod wavefront;
mod world;

pub use camera::{Pinhole, ThinLens};
pub use caustics::Caustics;
pub use integrator::{Ending, Mis, Note, Probe, Settings, Source};
pub use lobe::Lobe;
pub use photon_map::{Arrival, Photons};
pub use wavefront::*;
pub use world::{Body, Company, Environment, World};
