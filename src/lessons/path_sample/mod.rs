//! 4.1 A path is a sample.

mod claims;
mod numbers;

use glam::Vec3;

use super::kit::*;
use super::sampling::{Boxes, EXHIBIT, LABEL, POSITION};
use crate::math::{Frame, lane, lanes, rgb};
use crate::parameters::{Spec, parameters};
use crate::preview::{Content, Pane, Part, View};
use crate::scene::Camera;
use crate::transport::bsdf::Bsdf;
use crate::transport::material::diffuse::Lambert;

parameters! {
    pub struct PathSample in "path" include shared: Boxes {
        light: Part = Part::All, Spec::ANY;
    }
}

static INFO: Info = Info {
    id: "4.1",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[
        &["paths=256"],
        &["paths=64", "bounces=1", "sky_strength=0"],
        &["paths=64", "sky_strength=0", "light=indirect"],
        &["turning=uniform"],
        &["paths=256", "boxes=8", "bounces=none"],
    ],
    presets: &[],
    code: code!(
        "src/transport/integrator/bounce.rs",
        "bounce",
        &[Input("u.direction[0]", [0.0, 1.0], 0.3), Input("u.direction[1]", [0.0, 1.0], 0.1)]
    ),
};

impl Lesson for PathSample {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        self.shared.exhibit()
    }

    fn viewpoint(&self) -> Camera {
        self.shared.viewpoint()
    }

    fn lighting(&self) -> Lighting {
        self.shared.lighting()
    }

    fn view(&self) -> View {
        let panes = vec![
            Pane { label: "one_path", content: Content::Light(0, self.light) },
            Pane { label: "mean", content: Content::Light(1, self.light) },
            Pane { label: "difference", content: Content::Difference(0, 1, self.light) },
        ];
        View { exposures: self.shared.one_and_many(), panes }
    }

    fn diagram(&self) -> Diagram {
        Diagram::default()
            .block(Ink::Faint, [2.0, 2.0], [98.0, 6.0])
            .block(Ink::Faint, [16.0, 6.0], [30.0, 22.0])
            .block(Ink::Faint, [60.0, 6.0], [74.0, 27.0])
            .dot(Ink::Sun, [93.0, 41.0], 3.0)
            .eye([20.0, 40.0])
            .arrow(Ink::Strong, [[22.0, 38.0], [50.0, 6.0]])
            .arrow(Ink::Strong, [[50.0, 6.0], [30.0, 18.0]])
            .arrow(Ink::Blue, [[30.0, 18.0], [46.0, 42.0]])
            .dashed(Ink::Red, [[50.0, 6.0], [60.0, 10.0]])
            .dashed(Ink::Sun, [[30.0, 18.0], [89.0, 40.0]])
            .formula(Ink::Red, [56.5, 13.0], r"\times")
            .formula(Ink::Strong, [50.5, 10.5], "1")
            .formula(Ink::Strong, [26.5, 17.5], "2")
            .formula(Ink::Blue, [53.0, 41.0], r"L_{\mathrm{sky}}")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let bsdf = Lambert { albedo: rgb(Vec3::splat(Boxes::ALBEDO as f32)), hemisphere: self.shared.turning };
        // The path is on open, level ground, whose normal is +Y.
        let (frame, sun) = (Frame::about(lanes(Vec3::Y)), self.lighting().sun.unwrap_or_default());
        let f_cos = bsdf.evaluate(frame.to_local(lanes(sun.direction().as_vec3()))).first();
        let sample = bsdf.sample([lane(inputs[0]), lane(inputs[1])], lane(0.0));
        vec![
            ("1. radiance_over_pdf", sun.irradiance.into()),
            ("1. f_cos", f_cos.y.into()),
            ("→ 1. direct", (f_cos * sun.irradiance.as_vec3()).into()),
            ("→ 2. sample.wi", frame.to_world(sample.wi).first().into()),
            ("→ 2. sample.pdf", sample.pdf.first().into()),
            ("→ 2. sample.weight", sample.weight.first().y.into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
