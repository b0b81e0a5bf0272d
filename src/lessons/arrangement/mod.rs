//! 4.3 Where the samples go.

mod claims;
mod diagram;
mod numbers;
mod spectrum;

use glam::dvec3;

use super::kit::*;
use super::sampling::{Boxes, EXHIBIT, LABEL, POSITION};
use crate::math::{Bits, portable};
use crate::parameters::parameters;
use crate::preview::{Content, Exposure, Pane, Part, View};
use crate::scene::Camera;
use crate::transport::sampling::{Pattern, SampleId, Sampler};

parameters! {
    pub struct Arrangement in "arrangement" include shared: Boxes {}
}

/// Each arrangement's key, and its pattern for M paths.
type Named = (&'static str, fn(u32) -> Pattern);
const ARRANGEMENTS: [Named; 4] = [
    ("random", |_| Pattern::Random),
    ("stratified", Pattern::Stratified),
    ("rotated", Pattern::Rotated),
    ("blue_noise", Pattern::BlueNoise),
];

fn first_bounce(sampler: &Sampler, pixel: u32, index: u32) -> [f32; 2] {
    let [pixel, index] = [pixel, index].map(|number| Bits::splat(portable(), number));
    sampler.first_bounce(SampleId { pixel, index }).map(|number| number.first())
}

const SHADE: [f32; 4] = [-1.2, -0.85, 1.0, 0.6];

static INFO: Info = Info {
    id: "4.3",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[
        Step::new("bounces=1 paths=2", "paths=16", &["random_now", "blue_noise_now"]).at(SHADE),
        Step::new("bounces=1 paths=16", "paths=4", &["stratified_correlation", "blue_noise_correlation"]).at(SHADE),
        Step::new("bounces=1 paths=4", "paths=1", &["random_now", "stratified_now"]).at(SHADE),
        Step::new("bounces=1 paths=16", "bounces=16", &["ratio_now"]).at(SHADE),
    ],
    main_claims: &["less_error_than_random", "blue_noise_cancels", "shared_pattern_blotches"],
    presets: &[],
    code: Code {
        functions: &[function!("src/transport/sampling/sampler.rs", "first_bounce")],
        inputs: &[
            Input::whole("pane", [1.0, 4.0], 3.0),
            Input::whole("pixel", [0.0, 63.0], 0.0),
            Input::whole("index", [0.0, 63.0], 0.0),
        ],
    },
};

impl Lesson for Arrangement {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        self.shared.exhibit()
    }

    fn viewpoint(&self) -> Camera {
        // Close up on the shade between the boxes, where the noise is.
        Camera { look_at: dvec3(-0.25, 0.35, 0.65), fov: 15.0, ..self.shared.viewpoint() }
    }

    fn lighting(&self) -> Lighting {
        Lighting { exposure: 1.2, ..self.shared.lighting() }
    }

    fn view(&self) -> View {
        let samples = self.shared.paths;
        View {
            exposures: ARRANGEMENTS
                .map(|(_, pattern)| Exposure { settings: self.shared.settings(pattern(samples), 0), samples })
                .to_vec(),
            panes: (0..)
                .zip(ARRANGEMENTS)
                .map(|(film, (label, _))| Pane { label, content: Content::Light(film, Part::All) })
                .collect(),
            changes: Vec::new(),
            enlargement: Some(3.0),
            has_insets: true,
        }
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        let (paths, (_, pattern)) = (self.shared.paths, ARRANGEMENTS[inputs[0] as usize - 1]);
        first_bounce(&Sampler::new(pattern(paths), 0), inputs[1] as u32, inputs[2] as u32 % paths);
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
