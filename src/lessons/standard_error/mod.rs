//! 4.2 The error can be read without the answer.

mod claims;
mod diagram;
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

const NEAR_BOXES: [f32; 4] = [-0.9, -0.7, 0.95, 0.3];

static INFO: Info = Info {
    id: "4.2",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[
        Step::new("paths=1", "paths=4", &["estimated_now", "true_now"]).at(NEAR_BOXES),
        Step::new("paths=4", "paths=16", &["estimated_now", "true_now"]).at(NEAR_BOXES),
        Step::new("paths=16", "paths=64", &["estimated_now", "true_now"]).at(NEAR_BOXES),
        Step::new("", "target_error=0.005", &["predicted_paths", "achieved_error"]),
    ],
    main_claims: &["estimate_matches_truth", "half_noise_costs_four_times", "target_is_reached"],
    presets: &[],
    code: Code {
        functions: &[
            function!("src/film/accumulate.rs", "welford"),
            function!("src/film/accumulate.rs", "standard_error"),
        ],
        inputs: &[
            Input::number("sample", [0.0, 2.0], 0.9),
            Input::number("mean", [0.0, 1.0], 0.4),
            Input::number("squares", [0.0, 1.0], 0.12),
        ],
    },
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
        View::of(self.shared.one_and_many(), panes)
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        let count = self.shared.paths as f32;
        let (_, squares) = welford(lane(inputs[1]), lane(inputs[2]), lane(inputs[0]), count);
        standard_error(squares.first(), count);
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
