//! What objects are made of.

use glam::DVec3;

use super::parameters::{Spec, Style, kinds, parameters};
use crate::transport::{self, Surface};

parameters! {
    pub struct Diffuse in "diffuse" {
        albedo: DVec3 = DVec3::splat(0.7), Spec::ALBEDO;
    }
}

const COEFFICIENT: Spec = Spec::within(0.0, 1e9).slider(0.0, 50.0).unit("/m").style(Style::Channels);

parameters! {
    /// A smooth boundary round a homogeneous Henyey–Greenstein medium.
    pub struct Medium in "medium" {
        eta: f64 = 1.5, Spec::within(0.1, 10.0).slider(1.0, 2.5);
        sigma_a: DVec3 = DVec3::ZERO, COEFFICIENT;
        sigma_s: DVec3 = DVec3::ZERO, COEFFICIENT;
        g: f64 = 0.0, Spec::within(-1.0, 1.0);
    }
}

impl Medium {
    pub fn physical(&self) -> transport::medium::Medium {
        transport::medium::Medium {
            eta: self.eta as f32,
            sigma_a: self.sigma_a.as_vec3(),
            sigma_s: self.sigma_s.as_vec3(),
            g: self.g as f32,
        }
    }
}

kinds! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub enum Material {
        Diffuse(Diffuse) = "diffuse",
        Medium(Medium) = "medium",
    }
}

impl Material {
    pub fn diffuse(albedo: DVec3) -> Self {
        Self::Diffuse(Diffuse { albedo })
    }

    pub(super) fn surface(&self) -> Surface {
        match self {
            Self::Diffuse(diffuse) => Surface::Diffuse { albedo: diffuse.albedo.as_vec3() },
            Self::Medium(medium) => Surface::Medium(medium.physical()),
        }
    }
}
