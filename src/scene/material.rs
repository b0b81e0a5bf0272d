//! What objects are made of.

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::Shape;
use super::parameters::{Spec, Style, kinds, parameters};
use super::shapes::Form;
use crate::transport::material::paving;
use crate::transport::material::sheet::Sheet;
use crate::transport::material::velvet::Pile;
use crate::transport::{self, Surface};

parameters! {
    pub struct Diffuse in "diffuse" {
        albedo: DVec3 = DVec3::splat(0.7), Spec::ALBEDO;
    }
}

parameters! {
    /// Matte flagstones, laid along the world's x and z.
    pub struct Paving in "paving" {
        albedo: DVec3 = dvec3(0.55, 0.5, 0.44), Spec::ALBEDO;
        size: f64 = 0.8, Spec::LENGTH;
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
        linear: bool = false, Spec::ANY;
    }
}

impl Medium {
    /// With these optical depths over `size`, to the nearest power of two.
    fn across(size: f64, absorption: DVec3, scattering: f64) -> Self {
        let size = size.clamp(1e-6, 1e9).log2().round().exp2();
        Self { sigma_a: absorption / size, sigma_s: DVec3::splat(scattering / size), ..Self::default() }
    }

    pub fn physical(&self) -> transport::medium::Medium {
        transport::medium::Medium {
            eta: self.eta as f32,
            sigma_a: self.sigma_a.as_vec3(),
            sigma_s: self.sigma_s.as_vec3(),
            g: self.g as f32,
            linear: self.linear,
        }
    }
}

parameters! {
    /// A thin sheet that lets light through. On the built-in leaf its thickness follows the veins.
    pub struct Leaf in "leaf" {
        thickness: f64 = 0.2, Spec::within(0.0, 1e3).slider(0.05, 0.6).unit("mm");
        chlorophyll: f64 = 1.0, Spec::within(0.0, 1e3).slider(0.0, 3.0);
        all_passes: bool = true, Spec::ANY;
        exit_surface: bool = true, Spec::ANY;
    }
}

impl Leaf {
    /// Per millimetre, at a chlorophyll of 1.
    const SIGMA: DVec3 = dvec3(4.1, 1.65, 7.4);

    pub fn physical(&self, veined: bool) -> Sheet {
        let (sigma, thickness) = ((Self::SIGMA * self.chlorophyll).as_vec3(), self.thickness as f32);
        Sheet { sigma, thickness, all_passes: self.all_passes, exit_surface: self.exit_surface, veined }
    }
}

parameters! {
    pub struct Velvet in "velvet" {
        /// Of the cloth under the pile.
        albedo: DVec3 = dvec3(0.35, 0.004, 0.022), Spec::ALBEDO;
        pile_height: f64 = 1.0, Spec::within(0.0, 1e3).slider(0.1, 3.0).unit("mm");
        conserve_energy: bool = true, Spec::ANY;
    }
}

impl Velvet {
    pub fn physical(&self) -> Pile {
        Pile { base: self.albedo.as_vec3(), height: self.pile_height as f32, conserves_energy: self.conserve_energy }
    }
}

kinds! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub enum Material {
        Diffuse(Diffuse) = "diffuse",
        Medium(Medium) = "medium",
        Leaf(Leaf) = "leaf",
        Velvet(Velvet) = "velvet",
        Paving(Paving) = "paving",
    }
}

impl Material {
    pub fn diffuse(albedo: DVec3) -> Self {
        Self::Diffuse(Diffuse { albedo })
    }

    /// Beeswax, as dense as suits an object about `size` across.
    pub fn wax(size: f64) -> Self {
        Self::Medium(Medium { eta: 1.44, g: 0.2, ..Medium::across(size, dvec3(0.12, 0.75, 3.4), 22.0) })
    }

    pub fn glass(size: f64) -> Self {
        Self::Medium(Medium::across(size, dvec3(0.25, 0.06, 0.12), 0.0))
    }

    pub(super) fn surface(&self, shape: &Shape, eye: DVec3) -> Surface {
        match self {
            Self::Diffuse(diffuse) => Surface::Diffuse { albedo: diffuse.albedo.as_vec3() },
            Self::Medium(medium) => Surface::Medium(medium.physical()),
            Self::Leaf(leaf) => {
                Surface::Sheet(leaf.physical(matches!(shape, Shape::BuiltIn(shape) if shape.form == Form::Leaf)))
            }
            Self::Paving(stones) => {
                Surface::Paving(paving::Paving::new(stones.albedo.as_vec3(), stones.size, eye.xz()))
            }
            Self::Velvet(velvet) => Surface::Velvet(velvet.physical()),
        }
    }
}
