//! The path tracer: L = Le + ∫ f·Li·|cosθ| dω, estimated one bounce at a time.
//!
//! `bounce.rs` has the whole bounce. Each of its steps is a method of [`Integrator`] in another file.

mod along_ray;
mod bent_shadow;
mod bounce;
mod boundary;
mod camera_ray;
mod emission;
mod exit_lobe;
mod gathering;
mod guides;
mod intersection;
mod light_sampling;
mod path;
mod photon;
mod photon_walk;
mod probe;
mod roulette;
mod scatterer;
mod scattering;
mod settings;
mod shading;
mod shadow;
mod stages;
mod sunward;
mod under_sea;
mod volume;

pub(super) use path::Path;
pub(super) use photon::{Launch, Stretch, Trail};
pub use probe::{Ending, Mis, Note, Probe, Source};
pub use settings::Settings;
pub(super) use stages::{FLAGS, Reads};

use super::light::SceneLight;
use super::sampling::{Sampler, Strategy};
use super::{Photons, World};

/// All that a bounce reads. It changes nothing but the paths that it is given.
#[derive(Clone, Copy)]
pub(super) struct Integrator<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub sampler: &'a Sampler,
    pub strategy: Strategy,
    /// Those that are sampled at each vertex.
    pub lights: &'a [SceneLight<'a>],
    /// The caustics, for the samples that are being taken.
    pub photons: &'a Photons,
    /// The picture's size in pixels.
    pub picture: glam::UVec2,
    /// If set, every step is noted here.
    pub probe: Option<&'a Probe>,
}
