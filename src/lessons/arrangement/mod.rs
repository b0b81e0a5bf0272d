//! 4.3 Where the samples go.

mod claims;
mod numbers;
mod spectrum;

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

static INFO: Info = Info {
    id: "4.3",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[
        &["paths=16", "bounces=1"],
        &["paths=4", "bounces=1"],
        &["paths=1", "bounces=1"],
        &["paths=16", "bounces=16", "boxes=8"],
    ],
    presets: &[],
    code: code!(
        "src/transport/sampling/sampler.rs",
        "first_bounce",
        &[Input("id.pixel", [0.0, 63.0], 0.0), Input("id.index", [0.0, 63.0], 0.0)]
    ),
};

impl Lesson for Arrangement {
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
        let samples = self.shared.paths;
        View {
            exposures: ARRANGEMENTS
                .map(|(_, pattern)| Exposure { settings: self.shared.settings(pattern(samples), 0), samples })
                .to_vec(),
            panes: (0..)
                .zip(ARRANGEMENTS)
                .map(|(film, (label, _))| Pane { label, content: Content::Light(film, Part::All) })
                .collect(),
        }
    }

    fn diagram(&self) -> Diagram {
        const COUNT: u32 = 8;
        let mut diagram = Diagram::default();
        for (pattern, ink, centre) in
            [(Pattern::Random, Ink::Red, 26.0), (Pattern::Stratified(COUNT), Ink::Green, 74.0)]
        {
            for ring in 1..=COUNT {
                diagram = diagram.circle(Ink::Faint, [centre, 23.0], 21.0 * (ring as f32 / COUNT as f32).sqrt());
            }
            let sampler = Sampler::new(pattern, 0);
            for [x, y] in numbers::on_disc(&sampler, COUNT) {
                diagram = diagram.dot(ink, [centre + 21.0 * x, 23.0 + 21.0 * y], 1.1);
            }
        }
        diagram
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let paths = self.shared.paths;
        let names = [
            ["→ Random: elevation", "→ Random: azimuth"],
            ["→ Stratified: elevation", "→ Stratified: azimuth"],
            ["→ Rotated: elevation", "→ Rotated: azimuth"],
            ["→ BlueNoise: elevation", "→ BlueNoise: azimuth"],
        ];
        let outputs = |(names, (_, pattern)): ([&'static str; 2], Named)| {
            let numbers = first_bounce(&Sampler::new(pattern(paths), 0), inputs[0] as u32, inputs[1] as u32 % paths);
            names.into_iter().zip(numbers.map(Figure::from))
        };
        [("count", paths.into())].into_iter().chain(names.into_iter().zip(ARRANGEMENTS).flat_map(outputs)).collect()
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
