//! 6.1 Absorption.

mod claims;

use glam::{DVec3, Vec3, dvec3};

use super::kit::*;
use crate::math::{lane, rgb};
use crate::parameters::{Spec, Style, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Camera, Material, Medium, Object, Shape, Water};
use crate::transport::medium::homogeneous::{linear_falloff, transmittance};

parameters! {
    pub struct Absorption in "absorption" {
        thickness: f64 = 2.0, Spec::within(0.0, 1e9).slider(0.01, 50.0).logarithmic().unit("m");
        sigma_a: DVec3 = Water::SIGMA_A, Spec::within(0.0, 1e9).slider(0.0, 50.0).unit("/m").style(Style::Channels);
        linear: bool = false, Spec::ANY;
    }
}

/// The wedge as it stands in the scene. Its thick end stands for `thickness`.
const WEDGE: DVec3 = dvec3(2.4, 0.8, 0.5);
const TABLE_HEIGHT: f64 = 0.5;
const TEA: &[&str] = &["sigma_a=[9,32,110]", "thickness=0.06"];
const WINE: &[&str] = &["sigma_a=[32,190,130]", "thickness=0.04"];

static INFO: Info = Info {
    id: "6.1",
    exhibit: "wedge",
    position: dvec3(-4.5, 0.0, -6.5),
    label: dvec3(0.1, 1.7, -0.8),
    steps: &[&["thickness=4"], &["thickness=40"], &["thickness=4", "linear=true"], TEA, WINE],
    presets: &[("water", &["sigma_a=[0.35,0.05,0.02]", "thickness=2"]), ("tea", TEA), ("wine", WINE)],
    code: code!("src/transport/medium/homogeneous.rs", "transmittance", &[Input("distance", [0.0, 20.0], 2.0)]),
};

impl Absorption {
    fn exponential(&self, depth: f64) -> Vec3 {
        transmittance(rgb(self.sigma_a.as_vec3()), lane(depth)).first()
    }

    fn straight_line(&self, depth: f64) -> Vec3 {
        linear_falloff(rgb(self.sigma_a.as_vec3()), lane(depth)).first()
    }

    fn by_chosen_law(&self, depth: f64) -> Vec3 {
        if self.linear { self.straight_line(depth) } else { self.exponential(depth) }
    }

    fn wedge(&self, eta: f64) -> Object {
        let sigma_a = (self.sigma_a * self.thickness / WEDGE.z).min(DVec3::splat(1e9));
        let liquid = Material::Medium(Medium { eta, sigma_a, linear: self.linear, ..Medium::default() });
        Object::new("wedge", TABLE_HEIGHT * DVec3::Y, Shape::built_in(Form::Wedge, 0), liquid).scaled(WEDGE)
    }
}

impl Lesson for Absorption {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        let white = DVec3::splat(0.9);
        let mut objects = vec![
            self.wedge(1.333),
            block("table", dvec3(0.1, 0.0, -0.05), dvec3(3.2, TABLE_HEIGHT, 1.5), white),
            block("screen", dvec3(0.1, 0.0, -0.84), dvec3(3.2, 1.65, 0.08), white),
        ];
        // A tick at each quarter of the depth.
        let tick = |quarter| dvec3(WEDGE.x * (f64::from(quarter) / 4.0 - 0.5), TABLE_HEIGHT, 0.61);
        objects
            .extend((0..=4).map(|quarter| block("tick", tick(quarter), dvec3(0.016, 0.003, 0.14), DVec3::splat(0.03))));
        objects.into()
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(-0.35, 1.55, 5.2), look_at: dvec3(0.05, 0.85, 0.0), fov: 38.0 }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(48.0, -165.0, 3.0)
    }

    fn diagram(&self) -> Diagram {
        let slabs = (0..4).fold(Diagram::default(), |diagram, slab| {
            let left = 14.0 + 19.0 * slab as f32;
            diagram.block(Ink::Blue, [left, 8.0], [left + 19.0, 42.0])
        });
        slabs
            .curve(Ink::Sun, |t| [14.0 + 76.0 * t, 8.0 + 32.0 * 0.5f32.powf(4.0 * t)])
            .dashed(Ink::Red, [[14.0, 40.0], [41.4, 8.0]])
            .arrow(Ink::Sun, [[2.0, 40.0], [14.0, 40.0]])
            .formula(Ink::Strong, [36.0, 28.0], r"1/2")
            .formula(Ink::Strong, [56.5, 20.0], r"1/4")
            .formula(Ink::Strong, [75.5, 16.0], r"1/8")
            .formula(Ink::Red, [41.4, 4.0], r"1/\sigma_a")
            .formula(Ink::Strong, [90.0, 4.0], "d")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        vec![
            ("sigma", self.sigma_a.into()),
            ("optical_depth", (self.sigma_a * inputs[0]).into()),
            ("→ transmittance", self.exponential(inputs[0]).into()),
        ]
    }

    fn measure(&self, _: Effort) -> Option<Report> {
        let (mut report, full) = (Report::default(), self.thickness);
        report.readout("transmittance", "", self.by_chosen_law(full));
        report.readout("colour", "", Figure::Swatch(self.by_chosen_law(full).as_dvec3()));
        report.readout("optical_depth", "", self.sigma_a * full);
        report.readout("mean_free_path", "m", self.sigma_a.recip());
        report.readout("magnification", "×", WEDGE.z / full);
        report.bands.push(("depth", (0..=48).map(|step| self.by_chosen_law(full * f64::from(step) / 48.0)).collect()));
        let row = |share: f64| {
            let (depth, left) = (share * full, self.exponential(share * full));
            vec![depth.into(), Figure::Swatch(left.as_dvec3()), left.into(), self.straight_line(depth).into()]
        };
        let columns = [("depth", "m"), ("colour", ""), ("exponential", ""), ("linear", "")];
        report.table("by_depth", &columns, [0.0, 0.25, 0.5, 0.75, 1.0, 2.0, 4.0].map(row));
        let mut series = Series::channels(Stroke::Line, [0.0, 2.0 * full], |depth| self.exponential(depth));
        series.extend(Series::channels(Stroke::Dashed, [0.0, 2.0 * full], |depth| self.straight_line(depth)));
        report.plot("laws", [("depth", "m"), ("transmittance", "")], Axes::Linear, series);
        Some(report)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
