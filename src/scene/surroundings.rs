//! The parts of a scene that are no objects: the fog, the sea and a beam.

use glam::{DVec3, dvec3};

use crate::parameters::{Spec, choice, parameters};
use crate::transport::medium::fog::FogMethod;
use crate::transport::sea::waves::DEFAULT_WIND;

choice!(FogMethod { ClosedForm = "closed_form", Traced = "traced" });

parameters! {
    /// Extinction `beta`·e^(−`falloff`·y) in all of the air.
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Fog in "fog" {
        beta: f64 = 0.006, Spec::within(0.0, 1e3).slider(0.002, 0.06).logarithmic().unit("/m");
        falloff: f64 = 0.008, Spec::within(0.0, 1e3).slider(0.001, 0.2).logarithmic().unit("/m");
        g: f64 = 0.85, Spec::within(-1.0, 1.0).slider(0.2, 0.95);
        omega: f64 = 0.9, Spec::SHARE;
        method: FogMethod = FogMethod::Traced, Spec::ANY;
        airlight_only: bool = false, Spec::ANY;
    }
}

parameters! {
    pub struct Water in "sea" {
        wind: f64 = DEFAULT_WIND, Spec::within(0.0, 100.0).slider(2.0, 10.5).unit("m/s");
        chop: f64 = 1.0, Spec::within(0.0, 10.0).slider(0.0, 3.0);
        turbidity: f64 = 1.0, Spec::within(0.0, 1000.0).slider(0.0, 12.0);
        foam: bool = true, Spec::ANY;
        breaking: f64 = 0.0, Spec::SHARE.slider(0.0, 0.6);
        schlick: bool = false, Spec::ANY;
        time: f64 = 0.0, Spec::within(-1e9, 1e9).slider(0.0, 60.0).unit("s").clock();
    }
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Sea in "sea" include water: Water {
        /// The height y of calm water.
        level: f64 = 0.0, Spec::within(-1e9, 1e9).slider(-10.0, 10.0).unit("m");
    }
}

impl Water {
    /// Per metre: those of clear water.
    pub const SIGMA_A: DVec3 = dvec3(0.35, 0.05, 0.02);
    /// Per metre, at a turbidity of 1.
    pub const SIGMA_S: f64 = 0.012;
    pub const G: f64 = 0.4;
}

parameters! {
    /// A cylinder of parallel light.
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Beam in "beam" {
        position: DVec3 = dvec3(0.0, 3.0, 0.0), Spec::POINT;
        /// Of the way that the light travels.
        elevation: f64 = -90.0, Spec::within(-90.0, 90.0).unit("°");
        azimuth: f64 = 0.0, Spec::AZIMUTH;
        radius: f64 = 0.05, Spec::LENGTH;
        irradiance: DVec3 = DVec3::splat(100.0), Spec::LIGHT.slider(0.0, 500.0);
    }
}
