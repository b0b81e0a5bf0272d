//! 4.1 A path is a sample.

mod claims;
mod diagram;
mod numbers;

use glam::{UVec2, Vec2};

use super::kit::*;
use super::sampling::{Boxes, EXHIBIT, LABEL, POSITION};
use crate::math::InstructionSet;
use crate::parameters::{Spec, parameters};
use crate::preview::{Content, Pane, Part, View};
use crate::scene::Camera;
use crate::transport::sampling::Pattern;
use crate::transport::{Batch, Photons, Settings, Tracer, Workspace};

parameters! {
    pub struct PathSample in "path" include shared: Boxes {
        light: Part = Part::All, Spec::ANY;
    }
}

const SHADE: [f32; 4] = [-0.85, -0.65, 0.6, 0.15];

static INFO: Info = Info {
    id: "4.1",
    exhibit: EXHIBIT,
    position: POSITION,
    label: LABEL,
    steps: &[
        Step::new("paths=1", "paths=64", &["noise_of_mean", "mean_brightness"]).at(SHADE),
        Step::new("paths=64 sky_strength=0 bounces=1", "bounces=4", &["shown_in_shadow", "shown_in_sunlight"])
            .at(SHADE),
        Step::new("paths=64 sky_strength=0", "light=indirect", &["shown_in_shadow", "shown_in_sunlight"])
            .at([-1.1, -0.8, 1.1, 0.7]),
        Step::new("paths=4", "turning=uniform", &["noise_of_mean", "mean_brightness"]).at([-1.1, 0.3, -0.3, 0.9]),
        Step::new("paths=16 boxes=8 bounces=1", "bounces=none", &["shown_in_shadow"]).probing([-0.05, -0.2, 0.25, 0.1]),
    ],
    main_claims: &["error_falls", "bounces_brighten_shadow_most", "furnace_converges_to_1"],
    presets: &[],
    code: Code {
        functions: &[function!("src/transport/integrator/bounce.rs", "bounce")],
        inputs: &[
            Input::number("across", [0.0, 1.0], 0.75),
            Input::whole("path", [1.0, 64.0], 1.0),
            Input::whole("bounce", [1.0, 4.0], 1.0),
        ],
    },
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
        View::of(self.shared.one_and_many(), panes)
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        let mut scene = self.alone();
        let sight = scene.camera.pinhole().through(UVec2::ONE, Vec2::new(inputs[0] as f32, 0.68));
        scene.camera.look_at = scene.camera.position + sight.as_dvec3();
        let settings = Settings { bounces: Some(inputs[2] as u32), ..self.shared.settings(Pattern::Random, 0) };
        let world = scene.snapshot();
        let mut tracer = Tracer::new(&world, settings);
        tracer.instruction_set = InstructionSet::Portable;
        let batch = Batch {
            picture: UVec2::ONE,
            corner: UVec2::ZERO,
            region: [UVec2::ZERO; 2],
            first_sample: inputs[1] as u32 - 1,
            samples: 1,
            direct: false,
            guides: false,
            veil: false,
        };
        tracer.trace(&batch, &Photons::default(), &mut Workspace::default(), &|| false);
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
