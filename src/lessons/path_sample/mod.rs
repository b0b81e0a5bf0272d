//! 4.1 A path is a sample.

mod claims;
mod numbers;

use glam::{DVec3, Vec3};

use super::kit::*;
use super::sampling::{Boxes, EXHIBIT, LABEL, POSITION};
use crate::math::{lane, lanes};
use crate::preview::{Content, Pane, Part, View};
use crate::scene::Camera;
use crate::scene::parameters::{Spec, parameters};
use crate::transport::material::diffuse;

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
        "src/transport/material/diffuse.rs",
        "turn",
        &[Input("random[0]", [0.0, 1.0], 0.3), Input("random[1]", [0.0, 1.0], 0.1)]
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
        let (albedo, normal) = (DVec3::splat(Boxes::ALBEDO).as_vec3(), Vec3::Y);
        let bounce =
            diffuse::turn(lanes(albedo), lanes(normal), [lane(inputs[0]), lane(inputs[1])], self.shared.turning);
        vec![
            ("albedo", albedo.into()),
            ("normal", normal.into()),
            ("→ direction", bounce.direction.first().into()),
            ("→ weight", bounce.weight.first().into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
