//! 4.2 The error can be read without the answer.

mod claims;
mod numbers;

use super::kit::*;
use super::sampling::{Boxes, EXHIBIT, LABEL, POSITION};
use crate::film::{standard_error, welford};
use crate::math::lane;
use crate::parameters::{Spec, parameters};
use crate::preview::{Content, Pane, Part, View};
use crate::scene::Camera;

parameters! {
    pub struct StandardError in "error" include shared: Boxes {
        target_error: f64 = 0.01, Spec::within(1e-9, 1e9).slider(0.003, 0.1).logarithmic();
    }
}

static INFO: Info = Info {
    id: "4.2",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[&["paths=1"], &["paths=4"], &["paths=16"], &["paths=64"], &["target_error=0.005"]],
    presets: &[],
    code: code!(
        "src/film/accumulate.rs",
        "welford",
        &[Input("mean", [0.0, 1.0], 0.4), Input("squares", [0.0, 1.0], 0.12), Input("sample", [0.0, 2.0], 0.9)]
    ),
};

impl Lesson for StandardError {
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
            Pane { label: "one_path", content: Content::Light(0, Part::All) },
            Pane { label: "mean", content: Content::Light(1, Part::All) },
            Pane { label: "standard_error", content: Content::StandardError(1) },
        ];
        View { exposures: self.shared.one_and_many(), panes }
    }

    fn diagram(&self) -> Diagram {
        let bell = |width: f32, height: f32| {
            move |t: f32| [8.0 + 84.0 * t, 10.0 + height * (-0.5 * ((t - 0.5) * 84.0 / width).powi(2)).exp()]
        };
        let axis = Diagram::default().arrow(Ink::Faint, [[4.0, 10.0], [97.0, 10.0]]);
        [24.0, 33.0, 38.0, 45.0, 49.0, 55.0, 61.0, 66.0, 77.0]
            .into_iter()
            .fold(axis, |diagram, x| diagram.dot(Ink::Blue, [x, 10.0], 0.9))
            .curve(Ink::Blue, bell(16.0, 10.5))
            .curve(Ink::Sun, bell(5.3, 31.5))
            .arrow(Ink::Blue, [[50.0, 16.4], [66.0, 16.4]])
            .arrow(Ink::Sun, [[50.0, 29.0], [55.3, 29.0]])
            .dashed(Ink::Faint, [[50.0, 8.0], [50.0, 43.0]])
            .formula(Ink::Blue, [70.0, 19.5], "s")
            .formula(Ink::Sun, [66.0, 31.0], r"s/\sqrt{M}")
            .formula(Ink::Strong, [50.0, 4.5], "L")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let count = self.shared.paths as f32;
        let (mean, squares) = welford(lane(inputs[0]), lane(inputs[1]), lane(inputs[2]), count);
        vec![
            ("count", self.shared.paths.into()),
            ("→ mean", mean.first().into()),
            ("→ squares", squares.first().into()),
            ("s / √M", standard_error(squares.first(), count).into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
