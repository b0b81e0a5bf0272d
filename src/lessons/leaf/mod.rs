//! 6.3 A second surface.

mod claims;
mod diagram;

use glam::{DVec2, DVec3, Vec3, dvec3};

use super::kit::*;
use crate::math::{lane, rgb};
use crate::parameters::{Spec, parameters};
use crate::scene::shapes::{Form, leaf_point, twig_point};
use crate::scene::{Camera, Leaf, Material, Object, Shape};
use crate::transport::material::veins;
use crate::transport::medium::homogeneous::transmittance;

const ACROSS: Spec = Spec::within(-0.5, 0.5);

parameters! {
    /// The line's ends are in lengths of the blade: across the midrib, and along it.
    pub struct Backlit in "backlit" include leaf: Leaf {
        from_x: f64 = -0.4, ACROSS;
        from_y: f64 = 0.34, Spec::SHARE;
        to_x: f64 = 0.4, ACROSS;
        to_y: f64 = 0.42, Spec::SHARE;
    }
}

/// The exhibit's blade is this long, and a real one 7 cm.
const BLADE: f64 = 1.4;
const REAL_BLADE: f64 = 0.07;
const TWIG_FOOT: DVec3 = dvec3(-1.55, 0.4, 0.0);
const TWIG_HEIGHT: f64 = 2.6;

const MAIN_LEAF: [f32; 4] = [-0.5, -0.65, 0.5, 0.55];

static INFO: Info = Info {
    id: "6.3",
    exhibit: "leaf",
    position: dvec3(-6.2, 0.0, 1.8),
    label: dvec3(-0.4, 3.5, 0.0),
    steps: &[
        Step::new("", "thickness=0.05", &["transmittance", "colour"]).at(MAIN_LEAF),
        Step::new("", "thickness=0.6", &["transmittance", "colour"]).at(MAIN_LEAF),
        Step::new("", "exit_surface=false", &["transmittance"]).at(MAIN_LEAF),
        Step::new("", "chlorophyll=0", &["transmittance", "colour"]).at(MAIN_LEAF),
        Step::new("chlorophyll=0", "all_passes=false", &["transmittance", "round_trips"]),
    ],
    main_claims: &["veins_are_darker", "clear_sheet", "no_exit_no_light"],
    presets: &[],
    code: Code {
        functions: &[
            function!("src/transport/material/sheet.rs", "transmittance"),
            function!("src/transport/material/sheet.rs", "passes_gain"),
        ],
        inputs: &[Input::number("times_nominal", [0.0, 6.6], 1.0)],
    },
};

impl Backlit {
    fn through(&self, thickness: f64) -> Vec3 {
        self.leaf.sheet().transmittance(lane(thickness)).first()
    }

    /// A leaf that grows from `along` the twig.
    fn leaf_at(&self, along: f32, length: f64, rotation: DVec3) -> Object {
        let foot = TWIG_FOOT + TWIG_HEIGHT * twig_point(along).as_dvec3();
        Object::new("leaf", foot, Shape::built_in(Form::Leaf, 0), Material::Leaf(self.leaf.clone()))
            .scaled(DVec3::splat(length))
            .turned(rotation)
    }

    fn main_leaf(&self) -> Object {
        self.leaf_at(0.78, BLADE, dvec3(-6.0, 0.0, -163.0))
    }

    fn on_line(&self, share: f64) -> DVec2 {
        DVec2::new(self.from_x, self.from_y).lerp(DVec2::new(self.to_x, self.to_y), share)
    }

    /// Shares of the line, each with the thickness there.
    fn profile(&self) -> Vec<(f64, Option<f64>)> {
        (0..=400)
            .map(|step| f64::from(step) / 400.0)
            .map(|share| (share, self.thickness_at(self.on_line(share))))
            .collect()
    }

    /// What the round trips add to the first pass, as a share of it.
    fn round_trips(&self) -> DVec3 {
        let first = Leaf { all_passes: false, ..self.leaf.clone() }.sheet().transmittance(lane(self.leaf.thickness));
        let (first, all) = (first.first().as_dvec3(), self.through(self.leaf.thickness).as_dvec3());
        (all - first) / first.max(DVec3::splat(1e-30))
    }

    /// Nothing off the blade.
    fn thickness_at(&self, DVec2 { x, y }: DVec2) -> Option<f64> {
        let on_blade = x.abs() <= veins::half_width(lane(y), lane(x.signum())).first().into();
        on_blade.then(|| self.leaf.thickness * f64::from(veins::thickness(lane(x), lane(y)).first()))
    }
}

impl Lesson for Backlit {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        let bark = Material::diffuse(dvec3(0.16, 0.1, 0.055));
        vec![
            self.main_leaf(),
            self.leaf_at(0.99, 0.8, dvec3(25.0, 20.0, -112.0)),
            self.leaf_at(0.66, 0.75, dvec3(-25.0, 30.0, -8.0)),
            self.leaf_at(0.44, 0.85, dvec3(20.0, -25.0, 62.0)),
            self.leaf_at(0.88, 0.55, dvec3(35.0, -15.0, -42.0)),
            Object::new("twig", TWIG_FOOT, Shape::built_in(Form::Twig, 0), bark).scaled(DVec3::splat(TWIG_HEIGHT)),
            block("planter", TWIG_FOOT.with_y(0.0), dvec3(0.7, 0.5, 0.7), dvec3(0.42, 0.2, 0.12)),
        ]
        .into()
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(0.8, 1.9, 3.6), look_at: dvec3(0.02, 2.2, 0.0), fov: 34.0 }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(22.0, -52.0, 5.0)
    }

    fn overlay(&self) -> Overlay {
        let to_world = self.main_leaf().placement.to_world();
        let point = |share| to_world.transform_point3(leaf_point(self.on_line(share).as_vec2()).as_dvec3());
        let handle = |share, [x, y]: [&'static str; 2]| Handle {
            at: point(share),
            axes: [(x, to_world.matrix3.x_axis), (y, to_world.matrix3.y_axis)],
        };
        // The thickness stands on the line, as a graph.
        let raised = |share: f64, thickness: f64| point(share) - to_world.matrix3.y_axis * (0.1 * thickness).min(0.45);
        let profile = self.profile();
        let graph = profile.iter().map(|&(share, thickness)| raised(share, thickness.unwrap_or(0.0))).collect();
        let peak = profile
            .iter()
            .filter_map(|&(share, thickness)| Some((share, thickness?)))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        Overlay {
            lines: vec![(Ink::Strong, (0..=16).map(|step| point(f64::from(step) / 16.0)).collect()), (Ink::Sun, graph)],
            labels: peak
                .map(|(share, most)| (raised(share, most) + 0.07 * DVec3::Y, amount(most, "mm")))
                .into_iter()
                .collect(),
            handles: vec![handle(0.0, ["from_x", "from_y"]), handle(1.0, ["to_x", "to_y"])],
        }
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        self.through(inputs[0] * self.leaf.thickness);
    }

    fn measure(&self, _: Effort) -> Option<Report> {
        let (mut report, sigma, nominal) = (Report::default(), self.leaf.sigma().as_vec3(), self.leaf.thickness);
        report.readout("transmittance", "", self.through(nominal));
        report.readout("colour", "", Figure::Swatch(self.through(nominal).as_dvec3()));
        report.readout("optical_depth", "", sigma.as_dvec3() * nominal);
        report.readout("round_trips", "%", self.round_trips());
        report.readout("magnification", "×", BLADE / REAL_BLADE);

        let length = self.on_line(0.0).distance(self.on_line(1.0)) * REAL_BLADE * 1e3;
        let line: Vec<_> = self.profile().into_iter().map(|(share, thickness)| (share * length, thickness)).collect();
        let on_blade = || line.iter().filter_map(|&(along, thickness)| Some((along, thickness?)));
        report.bands.push((
            "line",
            line.iter().map(|(_, thickness)| thickness.map_or(Vec3::ONE, |d| self.through(d))).collect(),
        ));
        let series = Series::new("thickness", Ink::Strong, Stroke::Line, on_blade().map(<[f64; 2]>::from));
        report.plot("line_thickness", [("along_line", "mm"), ("thickness", "mm")], Axes::Linear, vec![series]);
        let series = Ink::CHANNELS.into_iter().enumerate().map(|(channel, (key, ink))| {
            Series::new(key, ink, Stroke::Line, on_blade().map(|(along, d)| [along, self.through(d)[channel].into()]))
        });
        report.plot(
            "line_transmittance",
            [("along_line", "mm"), ("transmittance", "")],
            Axes::Linear,
            series.collect(),
        );

        let row = |thickness: f64| {
            let (one_pass, through) = (transmittance(rgb(sigma), lane(thickness)).first(), self.through(thickness));
            vec![
                thickness.into(),
                Figure::Swatch(through.as_dvec3()),
                through.into(),
                (sigma * thickness as f32).into(),
                one_pass.into(),
            ]
        };
        let columns =
            [("thickness", "mm"), ("colour", ""), ("transmittance", ""), ("optical_depth", ""), ("one_pass", "")];
        report.table("by_thickness", &columns, [0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 1.2].map(row));
        Some(report)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
