//! 6.6 Many scatterings.

mod claims;
mod experiment;
mod numbers;

use glam::{DVec3, Vec3, dvec3};

use super::kit::*;
use crate::math::{lane, lanes};
use crate::parameters::{Spec, Style, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Beam, Camera, Material, Medium, Object, Shape};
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
        tracks: u32 = 12, Spec::within(0.0, 200.0).slider(0.0, 60.0);
        photons: u32 = 1_000_000, Spec::within(1.0, 1e9).slider(1e4, 1e7).logarithmic();
    }
}

/// Metres of the exhibit for each millimetre of wax.
const SCALE: f64 = 0.2;
/// The height of the slab's top face.
const TOP: f64 = 1.15;
const WIDTH: f64 = 1.7;

static INFO: Info = Info {
    id: "6.6",
    exhibit: "slab",
    position: dvec3(-1.6, 0.0, 3.2),
    label: dvec3(0.0, 1.95, 0.0),
    steps: &[
        &["sigma_s=0.5"],
        &["sigma_s=16"],
        &["interface=true"],
        &["interface=true", "colour_sigma_a=true", "thickness=0.6", "tracks=0"],
        &["interface=true", "colour_sigma_a=true", "colour_sigma_s=true", "thickness=4", "tracks=0"],
    ],
    presets: &[],
    code: code!(
        "src/transport/medium/slab.rs",
        "step",
        &[
            Input("a", [0.0, 0.99999], 0.6),
            Input("b", [0.0, 1.0], 0.4),
            Input("c", [0.0, 1.0], 0.1),
            Input("d", [0.0, 1.0], 0.5)
        ]
    ),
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

    /// In millimetres, with the ink of the way that each ended.
    fn tracks(&self) -> Vec<(Ink, Vec<Vec3>)> {
        let ink = |track: &[Vec3]| match track[track.len() - 1].y / self.thickness as f32 {
            -1e-4.. => Ink::Sun,
            ..-0.9999 => Ink::Blue,
            _ => Ink::Red,
        };
        experiment::slab(self, 1).tracks(self.tracks, [66, 0]).into_iter().map(|track| (ink(&track), track)).collect()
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
        let mut objects = vec![
            Object::new("slab", (TOP - 0.5 * depth) * DVec3::Y, Shape::cuboid(dvec3(WIDTH, depth, WIDTH)), wax),
            block("lamp", dvec3(0.0, TOP + 0.62, 0.0), dvec3(0.13, 0.2, 0.13), metal),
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
            irradiance: DVec3::splat(90.0),
            ..Beam::default()
        };
        Exhibit { objects, beam: Some(beam), ..Exhibit::default() }
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(1.3, 2.7, 4.4), look_at: dvec3(0.42, 0.8, 0.2), fov: 44.0 }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(15.0, -50.0, 5.5)
    }

    fn overlay(&self) -> Overlay {
        let placed = |(ink, track): (Ink, Vec<Vec3>)| {
            (ink, track.iter().map(|point| point.as_dvec3() * SCALE + TOP * DVec3::Y).collect())
        };
        Overlay { lines: self.tracks().into_iter().map(placed).collect(), handles: Vec::new() }
    }

    fn diagram(&self) -> Diagram {
        Diagram::default()
            .block(Ink::Faint, [4.0, 8.0], [96.0, 34.0])
            .arrow(Ink::Strong, [[46.0, 45.0], [46.0, 34.0]])
            .arrow(
                Ink::Sun,
                [[46.0, 34.0], [46.0, 27.0], [52.0, 22.0], [60.0, 24.0], [62.0, 30.0], [68.0, 34.0], [75.0, 42.0]],
            )
            .arrow(Ink::Blue, [[46.0, 27.0], [44.0, 20.0], [49.0, 15.0], [45.0, 12.0], [47.0, 8.0], [52.0, 1.0]])
            .line(
                Ink::Red,
                [[46.0, 30.0], [39.0, 26.0], [34.0, 29.0], [24.0, 34.0], [17.0, 29.0], [21.0, 22.0], [15.0, 18.0]],
            )
            .dot(Ink::Red, [15.0, 18.0], 1.0)
            .dashed(Ink::Faint, [[46.0, 37.0], [68.0, 37.0]])
            .formula(Ink::Strong, [57.0, 40.5], "r")
            .formula(Ink::Sun, [80.0, 41.0], "R")
            .formula(Ink::Blue, [57.0, 3.5], "T")
            .formula(Ink::Red, [11.0, 15.0], "A")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let mut photons =
            Photons { position: lanes(Vec3::ZERO), direction: lanes(Vec3::NEG_Y), path_length: lane(0.0) };
        let (_, left) = experiment::slab(self, 1).step(&mut photons, [0, 1, 2, 3].map(|input| lane(inputs[input])));
        vec![
            ("→ position", photons.position.first().into()),
            ("→ direction", photons.direction.first().into()),
            ("→ left", u32::from(left.any()).into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(Effort::full(seed)).expect("claims are not cancelled")
    }
}
