//! 6.1 Absorption.

mod claims;
mod diagram;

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

const WHOLE_WEDGE: [f32; 4] = [-0.88, -0.32, 0.9, 0.4];
const THICK_END: [f32; 4] = [0.2, -0.32, 0.9, 0.4];

static INFO: Info = Info {
    id: "6.1",
    exhibit: "wedge",
    position: dvec3(-4.5, 0.0, -6.5),
    label: dvec3(0.1, 1.7, -0.8),
    steps: &[
        Step::new("thickness=4", "thickness=8", &["transmittance", "colour"]).at(THICK_END),
        Step::new("thickness=4", "thickness=40", &["transmittance", "colour"]).at(WHOLE_WEDGE),
        Step::new("thickness=4", "linear=true", &["transmittance"]).at(THICK_END),
        Step::new("thickness=0.06", TEA[0], &["transmittance", "colour"]).at(WHOLE_WEDGE),
        Step::new("sigma_a=[32,190,130] thickness=0.004", WINE[1], &["transmittance", "colour"]).at(WHOLE_WEDGE),
    ],
    main_claims: &["double_depth_squares", "mean_free_path", "traced_wedge_agrees"],
    presets: &[("water", &["sigma_a=[0.35,0.05,0.02]", "thickness=2"]), ("tea", TEA), ("wine", WINE)],
    code: Code {
        functions: &[
            function!("src/transport/medium/homogeneous.rs", "transmittance"),
            function!("src/transport/medium/homogeneous.rs", "linear_falloff"),
        ],
        inputs: &[Input::number("share_of_depth", [0.0, 2.0], 1.0)],
    },
};

/// The mark on the table at so many quarters of the depth.
fn tick(quarter: u32) -> DVec3 {
    dvec3(WEDGE.x * (f64::from(quarter) / 4.0 - 0.5), TABLE_HEIGHT, 0.61)
}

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
        objects
            .extend((0..=4).map(|quarter| block("tick", tick(quarter), dvec3(0.016, 0.003, 0.14), DVec3::splat(0.03))));
        objects.into()
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(-0.2, 1.45, 4.7), look_at: dvec3(0.05, 0.85, 0.0), fov: 38.0 }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(48.0, -165.0, 3.0)
    }

    fn overlay(&self) -> Overlay {
        let depth =
            |quarter| (tick(quarter) + dvec3(0.0, -0.1, 0.1), amount(self.thickness * f64::from(quarter) / 4.0, "m"));
        Overlay { labels: (0..=4).map(depth).collect(), ..Overlay::default() }
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        self.exponential(inputs[0] * self.thickness);
        self.straight_line(inputs[0] * self.thickness);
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
