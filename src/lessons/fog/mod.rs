//! 6.5 The medium gives light back.

mod claims;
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

static INFO: Info = Info {
    id: "6.5",
    exhibit: "ridges",
    position: dvec3(4.0, 0.0, -14.0),
    label: dvec3(-62.0, 17.0, -170.0),
    steps: &[
        &["omega=0"],
        &["airlight_only=true"],
        &["sun_azimuth=150"],
        &["beta=0.02", "falloff=0.05", "eye_height=45"],
        &["beta=0.012", "falloff=0.04", "compare=true"],
    ],
    presets: &[],
    code: code!(
        "src/transport/medium/fog.rs",
        "optical_depth",
        &[
            Input("height", [0.0, 300.0], 2.0),
            Input("slope", [-0.2, 1.0], 0.0),
            Input("distance", [0.0, 1000.0], 400.0)
        ]
    ),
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
        Lighting {
            fog: Some(self.fog.clone()),
            tone_mapping: Some(self.tone_mapping),
            ..Lighting::daylight(self.sun_elevation, self.sun_azimuth, 6.0)
        }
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
        View { exposures: [FogMethod::ClosedForm, FogMethod::Traced].map(exposure).to_vec(), panes }
    }

    fn diagram(&self) -> Diagram {
        let scattering = |diagram: Diagram, x: f32| {
            diagram.dashed(Ink::Sun, [[x + 20.0, 38.0], [x, 15.0]]).dot(Ink::Sun, [x, 15.0], 0.9)
        };
        [28.0, 44.0, 60.0]
            .into_iter()
            .fold(
                Diagram::default().block(Ink::Blue, [2.0, 4.0], [98.0, 26.0]).block(
                    Ink::Blue,
                    [2.0, 4.0],
                    [98.0, 11.0],
                ),
                scattering,
            )
            .area(Ink::Strong, [[76.0, 4.0], [98.0, 4.0], [88.0, 24.0]])
            .arrow(Ink::Strong, [[83.0, 15.0], [11.0, 15.0]])
            .eye([8.0, 15.0])
            .dot(Ink::Sun, [90.0, 40.0], 3.0)
            .formula(Ink::Sun, [24.0, 34.0], r"L_{\mathrm{air}}(1-e^{-\tau})")
            .formula(Ink::Strong, [58.0, 8.5], r"L_{\mathrm{surface}}\,e^{-\tau}")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let depth = self.optical_depth(inputs[0], inputs[1], inputs[2]);
        vec![
            ("beta", self.fog.beta.into()),
            ("falloff", self.fog.falloff.into()),
            ("→ τ", depth.into()),
            ("exp(−τ)", (-depth).exp().into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
