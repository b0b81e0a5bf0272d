//! 6.5 The medium gives light back.

mod claims;
mod diagram;
mod landscape;
mod numbers;

use glam::{DVec3, dvec3};

use super::kit::*;
use crate::math::lane;
use crate::parameters::{Spec, parameters};
use crate::preview::{Content, Exposure, Pane, Part, View};
use crate::scene::{Camera, Fog, Object, bearing};
use crate::transport::Settings;
use crate::transport::medium::fog::{self, FogMethod};

parameters! {
    pub struct Mist in "mist" include fog: Fog {
        sun_azimuth: f64 = -11.0, Spec::AZIMUTH;
        sun_elevation: f64 = 14.5, Spec::within(-90.0, 90.0).slider(0.0, 90.0).unit("°");
        compare: bool = false, Spec::ANY;
        tone_mapping: bool = true, Spec::ANY;
        eye_height: f64 = 2.0, Spec::within(0.0, 1e6).slider(0.5, 300.0).logarithmic().unit("m");
        distance: f64 = 400.0, Spec::within(0.0, 1e12).slider(1.0, 3000.0).logarithmic().unit("m");
        view_elevation: f64 = 0.0, Spec::within(-90.0, 90.0).slider(-10.0, 90.0).unit("°");
    }
}

const RIDGES: [f32; 4] = [-0.45, -0.5, 0.9, 0.3];
const FIELD: [f32; 4] = [-0.9, -0.94, 0.9, -0.58];
const GLOW: [f32; 4] = [-0.95, 0.0, 0.2, 0.92];

static INFO: Info = Info {
    id: "6.5",
    exhibit: "ridges",
    position: dvec3(4.0, 0.0, -14.0),
    label: dvec3(-62.0, 17.0, -170.0),
    steps: &[
        Step::new(
            "sun_elevation=35 sun_azimuth=-35 falloff=0.02 beta=0.002",
            "beta=0.025",
            &["visibility", "transmission"],
        )
        .at(RIDGES),
        Step::new("", "omega=0", &["optical_depth", "airlight"]).at(RIDGES),
        Step::new("sun_azimuth=150 sun_elevation=45", "airlight_only=true", &["field_brightness"]).at(FIELD),
        Step::new("", "g=0.2", &["forward_over_back", "airlight"]).at(GLOW),
        Step::new("", "sun_azimuth=150", &["warmth_ahead", "airlight"]).at([-0.9, -0.3, 0.9, 0.9]),
        Step::new(
            "omega=1 g=0.5 beta=0.06 falloff=0.03 eye_height=60 sun_elevation=55",
            "falloff=0.13",
            &["optical_depth"],
        )
        .at([-0.9, -0.9, 0.9, 0.55]),
        Step::new("", "tone_mapping=false", &["clipped_share"]).at(GLOW),
        Step::new(
            "sun_elevation=9 sun_azimuth=-15 falloff=0.1 beta=0.01 g=0.6 method=closed_form",
            "method=traced",
            &["field_brightness"],
        )
        .at([-0.97, -0.95, -0.2, 0.45]),
    ],
    main_claims: &["visibility", "black_ridge_tends_to_airlight", "bluer_away_from_sun"],
    presets: &[],
    code: Code {
        functions: &[
            function!("src/transport/medium/fog.rs", "optical_depth"),
            function!("src/transport/medium/fog.rs", "along"),
        ],
        inputs: &[],
    },
};

impl Mist {
    fn optical_depth(&self, height: f64, slope: f64, distance: f64) -> f64 {
        fog::optical_depth(self.fog.beta as f32, self.fog.falloff as f32, lane(height), lane(slope), lane(distance))
            .first()
            .into()
    }
}

impl Lesson for Mist {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        Exhibit { fog: Some(self.fog.clone()), ..landscape::objects().into() }
    }

    fn viewpoint(&self) -> Camera {
        let position = self.eye_height * DVec3::Y;
        Camera { position, look_at: position + 40.0 * bearing(7.5 - 0.2 * self.eye_height.min(150.0), 0.0), fov: 34.0 }
    }

    fn lighting(&self) -> Lighting {
        let mut daylight = Lighting::daylight(self.sun_elevation, self.sun_azimuth, 6.0);
        // This is a camera's white balance: a high sun looks white, and so does the fog that it lights.
        daylight.sun.iter_mut().for_each(|sun| sun.irradiance *= dvec3(1.0, 1.1, 1.32));
        Lighting { fog: Some(self.fog.clone()), tone_mapping: Some(self.tone_mapping), ..daylight }
    }

    fn ground(&self) -> Option<Object> {
        None
    }

    fn view(&self) -> View {
        if !self.compare {
            return View::plain();
        }
        let exposure =
            |method| Exposure { settings: Settings { fog: Some(method), ..Settings::default() }, samples: 1024 };
        let panes = vec![
            Pane { label: "closed_form", content: Content::Light(0, Part::All) },
            Pane { label: "traced", content: Content::Light(1, Part::All) },
            Pane { label: "difference", content: Content::Difference(0, 1, Part::All) },
        ];
        View::of([FogMethod::ClosedForm, FogMethod::Traced].map(exposure).to_vec(), panes)
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, _: &[f64]) {
        let (airlight, view) = (numbers::airlight(self), bearing(self.view_elevation, 0.0));
        airlight(view, self.optical_depth(self.eye_height, view.y, self.distance));
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
