//! The choices that are the renderer's and not the scene's.

use crate::transport::bsdf::HemisphereSampling;
use crate::transport::medium::fog::FogMethod;
use crate::transport::sampling::{Pattern, Strategy};

/// Only `bounces`, `pixel_centres`, `samples_lights` and `fog` change what the picture converges to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub seed: u64,
    pub pattern: Pattern,
    /// At most this many scattering events.
    pub bounces: Option<u32>,
    /// Whether dim paths may be ended by chance under a bounce limit. With no limit they always may.
    pub roulette: bool,
    pub hemisphere: HemisphereSampling,
    /// Every ray of a pixel goes through its centre, and through that of the lens.
    pub pixel_centres: bool,
    /// The picture will get one sample only, so its photons are aimed less well and gathered more widely.
    pub draft: bool,
    /// Without it the picture has only BSDF sampling's share of the light, with the same weights and the same paths.
    pub samples_lights: bool,
    /// These two overrule what the scene itself names.
    pub strategy: Option<Strategy>,
    pub fog: Option<FogMethod>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 0,
            pattern: Pattern::Sobol,
            bounces: None,
            roulette: true,
            hemisphere: HemisphereSampling::Cosine,
            pixel_centres: false,
            draft: false,
            samples_lights: true,
            strategy: None,
            fog: None,
        }
    }
}
