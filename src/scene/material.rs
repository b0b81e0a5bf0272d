//! Ready-made materials, and what makes an object glow.

use glam::{DVec3, Vec3, dvec3};

use crate::math::{lanes, portable};
use crate::parameters::{Parameters, Spec, parameters};
use crate::transport::bsdf::ShadingPoint;
use crate::transport::light::blackbody;
use crate::transport::material::*;

/// With these optical depths over `size`, to the nearest power of two.
fn medium_across(size: f64, absorption: DVec3, scattering: f64) -> Medium {
    let size = size.clamp(1e-6, 1e9).log2().round().exp2();
    Medium { sigma_a: absorption / size, sigma_s: DVec3::splat(scattering / size), ..Medium::default() }
}

/// A name, and the material for an object about so many metres across.
pub type Look = (&'static str, fn(f64) -> Material);

impl Material {
    pub const LOOKS: [Look; 8] = [
        ("wax", Self::wax),
        ("glass", Self::glass),
        ("frosted", |_| Self::Medium(Medium { roughness: 0.3, ..Medium::default() })),
        ("gold", |_| Self::metal("gold", 0.25)),
        ("mirror", |_| Self::metal("silver", 0.0)),
        ("plastic", |_| {
            Self::Standard(Standard { base_color: dvec3(0.6, 0.06, 0.04), roughness: 0.25, ..Standard::default() })
        }),
        ("velvet", |_| Self::Velvet(Velvet::default())),
        ("leaf", |_| Self::Leaf(Leaf::default())),
    ];

    fn metal(preset: &str, roughness: f64) -> Self {
        let mut metal = Metal { roughness, ..Metal::default() };
        metal.apply_preset(preset).expect("it is one of the metals");
        Self::Metal(metal)
    }

    pub fn diffuse(albedo: DVec3) -> Self {
        Self::Diffuse(Diffuse { albedo })
    }

    /// The colour that it seems to have, head on.
    pub fn color(&self) -> DVec3 {
        self.with_bsdf(ShadingPoint::facing(lanes(Vec3::Z), 1.0), |bsdf| bsdf.color(portable()).first().as_dvec3())
    }

    /// Beeswax, as dense as suits an object about `size` across.
    pub fn wax(size: f64) -> Self {
        Self::Medium(Medium { eta: 1.44, g: 0.2, ..medium_across(size, dvec3(0.12, 0.75, 3.4), 22.0) })
    }

    pub fn glass(size: f64) -> Self {
        Self::Medium(medium_across(size, dvec3(0.25, 0.06, 0.12), 0.0))
    }
}

parameters! {
    #[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
    pub struct Emission in "object" {
        /// The radiance that its outside sends in every direction, on top of what its material does.
        emission: DVec3 = DVec3::ZERO, Spec::LAMP;
        /// It multiplies the emission, or a point's intensity, by the colour of a black body.
        temperature: Option<u32> = None, Spec::within(800.0, 40_000.0).slider(1500.0, 10_000.0).first(2700.0).unit("K");
    }
}

impl Emission {
    pub fn tint(&self) -> DVec3 {
        self.temperature.map_or(DVec3::ONE, |kelvin| blackbody::color(kelvin.into()))
    }
}
