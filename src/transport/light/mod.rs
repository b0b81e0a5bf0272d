//! What gives light.

pub mod atmosphere;
mod beam;
pub mod blackbody;
mod emitter;
mod lamp;
mod panorama;
mod sky;
pub mod spectrum;
mod sun;

pub use beam::Beam;
pub use emitter::{Highlight, Light, LightHit, LightSample, Receiver};
pub use lamp::{Cone, Form, Lamp, Lamps};
pub use panorama::Panorama;
pub use sky::Sky;
pub use sun::Sun;

pub struct Lights {
    pub sun: Option<Sun>,
    pub sky: Sky,
    pub beam: Option<Beam>,
    pub lamps: Lamps,
}

/// One of a scene's [`Lights`]. All the lamps together count as one, which chooses among them.
#[derive(Clone, Copy)]
pub enum SceneLight<'a> {
    Sun(&'a Sun),
    Sky(&'a Sky),
    Beam(&'a Beam),
    Lamps(&'a Lamps),
}

impl Lights {
    /// Those that get a shadow ray at every vertex.
    pub fn sampled(&self) -> Vec<SceneLight<'_>> {
        let sky = self.sky.is_sampled().then_some(SceneLight::Sky(&self.sky));
        let lamps = (!self.lamps.is_empty()).then_some(SceneLight::Lamps(&self.lamps));
        let (sun, beam) = (self.sun.as_ref().map(SceneLight::Sun), self.beam.as_ref().map(SceneLight::Beam));
        [sun, sky, beam, lamps].into_iter().flatten().collect()
    }
}

impl SceneLight<'_> {
    #[inline(always)]
    pub fn is_sampled(self) -> bool {
        match self {
            Self::Sky(sky) => sky.is_sampled(),
            _ => true,
        }
    }
}
