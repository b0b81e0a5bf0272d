//! White boxes on open ground, under a parallel sun and an even sky.

use glam::{DVec3, dvec3};

use crate::lessons::kit::{Exhibit, Lighting};
use crate::parameters::{Spec, choice, parameters};
use crate::preview::Exposure;
use crate::scene::{Camera, Material, Object, Shape, Sky, Sun, bearing};
use crate::transport::Settings;
use crate::transport::bsdf::HemisphereSampling;
use crate::transport::sampling::Pattern;

pub const EXHIBIT: &str = "boxes";
pub const POSITION: DVec3 = dvec3(5.2, 0.0, -0.2);
pub const LABEL: DVec3 = dvec3(1.05, 1.9, -0.35);

choice!(HemisphereSampling { Cosine = "cosine", Uniform = "uniform" });

parameters! {
    pub struct Boxes in "boxes" {
        paths: u32 = 16, Spec::within(1.0, 65_536.0).slider(1.0, 1024.0).logarithmic();
        bounces: Option<u32> = Some(4), Spec::within(1.0, 1e6).slider(1.0, 16.0);
        turning: HemisphereSampling = HemisphereSampling::Cosine, Spec::ANY;
        boxes: u32 = 2, Spec::within(0.0, 8.0);
        sky_strength: f64 = 1.0, Spec::within(0.0, 1e6).slider(0.0, 3.0);
        sun_azimuth: f64 = 65.0, Spec::AZIMUTH;
        sun_elevation: f64 = 38.0, Spec::within(1.0, 90.0).slider(10.0, 90.0).unit("°");
        eye_azimuth: f64 = 0.0, Spec::AZIMUTH;
        eye_elevation: f64 = 46.0, Spec::within(1.0, 90.0).slider(10.0, 90.0).unit("°");
    }
}

/// Place on the ground, size and turn.
const LAYOUT: [([f64; 2], [f64; 3], f64); 8] = [
    ([1.05, -0.35], [1.2, 1.9, 1.3], 14.0),
    ([-0.95, 0.05], [1.3, 1.15, 1.5], -12.0),
    ([0.55, 1.45], [0.7, 0.6, 0.7], 35.0),
    ([-0.5, -1.75], [1.5, 1.5, 0.6], 8.0),
    ([2.25, 1.0], [0.6, 1.1, 0.6], -20.0),
    ([-2.45, -0.9], [0.7, 1.7, 0.7], 25.0),
    ([-1.0, 1.75], [0.9, 0.35, 0.6], -30.0),
    ([2.5, -1.3], [0.8, 0.8, 0.9], 40.0),
];

impl Boxes {
    const ALBEDO: f64 = 0.85;

    pub fn exhibit(&self) -> Exhibit {
        let object = |&([x, z], size, turn): &([f64; 2], [f64; 3], f64)| {
            let material = Material::diffuse(DVec3::splat(Self::ALBEDO));
            Object::new("box", dvec3(x, 0.5 * size[1], z), Shape::cuboid(size.into()), material).turned(turn * DVec3::Y)
        };
        LAYOUT.iter().take(self.boxes as usize).map(object).collect::<Vec<_>>().into()
    }

    pub fn viewpoint(&self) -> Camera {
        let look_at = dvec3(-0.25, 0.5, 0.1);
        Camera { position: look_at + 7.0 * bearing(self.eye_elevation, 180.0 - self.eye_azimuth), look_at, fov: 40.0 }
    }

    pub fn lighting(&self) -> Lighting {
        let (elevation, azimuth) = (self.sun_elevation, self.sun_azimuth);
        let sun = Sun { elevation, azimuth, irradiance: dvec3(2.9, 2.6, 2.2), angular_radius: 0.0 };
        Lighting::under(Some(sun), Sky::uniform(dvec3(0.15, 0.2, 0.3) * self.sky_strength))
    }

    /// All the noise comes from the bounces: rays go through pixel centres, and there is no roulette.
    pub fn settings(&self, pattern: Pattern, seed: u64) -> Settings {
        Settings {
            seed,
            pattern,
            bounces: self.bounces,
            roulette: false,
            hemisphere: self.turning,
            pixel_centres: true,
            ..Settings::default()
        }
    }

    /// One path a pixel, and the mean of M.
    pub fn one_and_many(&self) -> Vec<Exposure> {
        [1, self.paths].map(|samples| Exposure { settings: self.settings(Pattern::Random, 0), samples }).to_vec()
    }
}
