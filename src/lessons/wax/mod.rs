//! 6.6 Many scatterings.

mod claims;
mod diagram;
mod experiment;
mod numbers;

use glam::{DVec3, Vec3, dvec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::kit::*;
use crate::math::{lane, lanes};
use crate::parameters::{Spec, Style, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Beam, Camera, Material, Medium, Object, Shape, Sky, Sun};
use crate::transport::medium::homogeneous::free_path;
use crate::transport::medium::slab::Photons;

const COEFFICIENT: Spec = Spec::within(0.0, 1e6).unit("/mm").style(Style::Channels);

parameters! {
    pub struct Wax in "wax" {
        sigma_a: DVec3 = DVec3::splat(0.05), COEFFICIENT.slider(0.0, 0.5).style(Style::Grey);
        sigma_s: DVec3 = DVec3::splat(4.0), COEFFICIENT.slider(0.5, 16.0).logarithmic().style(Style::Grey);
        g: f64 = 0.6, Spec::within(-1.0, 1.0).slider(-0.9, 0.95);
        thickness: f64 = 2.4, Spec::within(1e-6, 1e6).slider(0.2, 4.0).unit("mm");
        interface: bool = false, Spec::ANY;
        eta: f64 = 1.44, Spec::within(0.1, 10.0).slider(1.0, 1.6);
        colour_sigma_a: bool = false, Spec::ANY;
        colour_sigma_s: bool = false, Spec::ANY;
        tracks: u32 = 0, Spec::within(0.0, 200.0).slider(0.0, 60.0);
        photons: u32 = 1_000_000, Spec::within(1.0, 1e9).slider(1e4, 1e7).logarithmic();
    }
}

/// Metres of the exhibit for each millimetre of wax.
const SCALE: f64 = 0.2;
/// The height of the slab's top face.
const TOP: f64 = 1.15;
const WIDTH: f64 = 1.7;
/// The cross-sections have at least so many tracks.
const SECTION_TRACKS: u32 = 20;

const GLOW: [f32; 4] = [-0.75, -0.5, 0.75, 0.55];

static INFO: Info = Info {
    id: "6.6",
    exhibit: "slab",
    position: dvec3(-1.6, 0.0, 3.2),
    label: dvec3(0.0, 1.95, 0.0),
    steps: &[
        Step::new("", "tracks=20", &["drawn_out_of_top", "drawn_out_of_bottom"]).at(GLOW),
        Step::new("sigma_s=3", "sigma_s=16", &["median_radius", "escape"]).at(GLOW),
        Step::new("", "sigma_a=0.5", &["median_radius", "escape"]).at(GLOW),
        Step::new("", "interface=true", &["median_radius", "escape"]).at(GLOW),
        Step::new("interface=true eta=1.1", "eta=1.6", &["escape_cone", "median_radius"]).at(GLOW),
        Step::new("colour_sigma_a=true", "colour_sigma_s=true", &["median_radius"]).at(GLOW),
        Step::new(
            "colour_sigma_a=true colour_sigma_s=true thickness=0.6",
            "thickness=4",
            &["transmittance", "transmitted_colour"],
        )
        .at([-0.8, -0.95, 0.8, 0.45]),
    ],
    main_claims: &["energy_adds_up", "scattering_shrinks_glow", "red_glow_is_widest"],
    presets: &[],
    code: Code {
        functions: &[function!("src/transport/medium/slab.rs", "step")],
        inputs: &[
            Input::number("u_path", [0.0, 0.99999], 0.6),
            Input::number("u_angle", [0.0, 1.0], 0.4),
            Input::number("u_azimuth", [0.0, 1.0], 0.1),
            Input::number("u_face", [0.0, 1.0], 0.5),
        ],
    },
};

impl Wax {
    /// Per millimetre, as the switches leave it.
    fn medium(&self) -> Medium {
        Medium {
            eta: if self.interface { self.eta } else { 1.0 },
            sigma_a: self.sigma_a * if self.colour_sigma_a { dvec3(1.0, 2.6, 5.6) } else { DVec3::ONE },
            sigma_s: self.sigma_s * if self.colour_sigma_s { dvec3(1.0, 2.2, 4.3) / 2.2 } else { DVec3::ONE },
            g: self.g,
            ..Medium::default()
        }
    }

    /// In millimetres, with the ink of the way that each ended. Here absorption ends a walk, by chance, and does not dim it.
    fn tracks(&self, count: u32) -> Vec<(Ink, Vec<Vec3>)> {
        let mut random = Pcg32::seed_from_u64(66);
        let until_absorbed = |mut track: Vec<Vec3>| {
            let mut left = free_path(lane(self.medium().sigma_a.y), lane(random.random())).first();
            for end in 1..track.len() {
                let length = track[end].distance(track[end - 1]);
                if length > left {
                    track[end] = track[end - 1].lerp(track[end], left / length);
                    track.truncate(end + 1);
                    return (Ink::Red, track);
                }
                left -= length;
            }
            let ink = match track[track.len() - 1].y / self.thickness as f32 {
                -1e-4.. => Ink::Sun,
                ..-0.9999 => Ink::Blue,
                _ => Ink::Red,
            };
            (ink, track)
        };
        experiment::slab(self, 1).tracks(count, [66, 0]).into_iter().map(until_absorbed).collect()
    }
}

impl Lesson for Wax {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        let (medium, depth, metal) = (self.medium(), SCALE * self.thickness, dvec3(0.05, 0.05, 0.055));
        let wax =
            Material::Medium(Medium { sigma_a: medium.sigma_a / SCALE, sigma_s: medium.sigma_s / SCALE, ..medium });
        let haze = Medium { eta: 1.0, sigma_a: DVec3::ZERO, sigma_s: DVec3::splat(0.07), g: 0.0, ..Medium::default() };
        let mut objects = vec![
            Object::new("slab", (TOP - 0.5 * depth) * DVec3::Y, Shape::cuboid(dvec3(WIDTH, depth, WIDTH)), wax),
            block("lamp", dvec3(0.0, TOP + 0.62, 0.0), dvec3(0.13, 0.2, 0.13), metal),
            // It shows the beam, and takes a twenty-fifth of its light.
            Object::new(
                "haze",
                (TOP + 0.308) * DVec3::Y,
                Shape::cuboid(dvec3(0.12, 0.6, 0.12)),
                Material::Medium(haze),
            ),
            block("arm", dvec3(0.0, TOP + 0.76, -0.55), dvec3(0.04, 0.04, 1.1), metal),
            block("mast", dvec3(0.0, 0.0, -1.08), dvec3(0.04, TOP + 0.76, 0.04), metal),
        ];
        for [x, z] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            objects.push(block(
                "leg",
                0.72 * dvec3(x, 0.0, z),
                dvec3(0.05, (TOP - depth - 1e-3).max(1e-3), 0.05),
                metal,
            ));
        }
        for (([x, z], [width, height]), variant) in
            [([1.5, 0.35], [0.5, 0.95]), ([1.3, 1.15], [0.44, 0.5])].into_iter().zip(0..)
        {
            let (foot, shape) = (dvec3(x, 0.0, z), Shape::built_in(Form::Candle, variant));
            objects.push(Object::new("candle", foot, shape, Material::wax(1.0)).scaled(dvec3(width, height, width)));
            objects.push(block(
                "wick",
                foot.with_y(0.74 * height),
                dvec3(0.014, 0.2 * height + 0.04, 0.014),
                DVec3::splat(0.02),
            ));
        }
        let beam = Beam {
            position: dvec3(0.0, TOP + 0.61, 0.0),
            radius: 0.25 * SCALE,
            irradiance: dvec3(150.0, 134.0, 114.0),
            ..Beam::default()
        };
        Exhibit { objects, beam: Some(beam), ..Exhibit::default() }
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(0.5, 2.85, 2.6), look_at: dvec3(0.0, 1.12, 0.1), fov: 38.0 }
    }

    fn lighting(&self) -> Lighting {
        // Night, with enough moon to tell the slab's shape.
        let moon = Sun { elevation: 35.0, azimuth: -110.0, irradiance: dvec3(0.1, 0.13, 0.19), ..Sun::default() };
        Lighting::under(Some(moon), Sky::uniform(dvec3(0.015, 0.02, 0.035)))
    }

    fn overlay(&self) -> Overlay {
        let placed = |(ink, track): (Ink, Vec<Vec3>)| {
            (ink, track.iter().map(|point| point.as_dvec3() * SCALE + TOP * DVec3::Y).collect())
        };
        Overlay { lines: self.tracks(self.tracks).into_iter().map(placed).collect(), ..Overlay::default() }
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        let mut photons =
            Photons { position: lanes(Vec3::ZERO), direction: lanes(Vec3::NEG_Y), path_length: lane(0.0) };
        experiment::slab(self, 1).step(&mut photons, [0, 1, 2, 3].map(|input| lane(inputs[input])));
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(Effort::full(seed)).expect("claims are not cancelled")
    }
}
