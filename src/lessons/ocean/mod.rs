//! 6.2 A moving surface.

mod claims;
mod diagram;
mod numbers;

use glam::{DVec2, DVec3, UVec2, dvec3};

use super::kit::*;
use crate::math::lane;
use crate::parameters::{Spec, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Camera, Material, Object, Sea, Shape, Water, bearing};
use crate::transport::World;
use crate::transport::sea::{self, ETA, Waves};

parameters! {
    pub struct Ocean in "ocean" include water: Water {
        eye_height: f64 = 5.0, Spec::within(-1e4, 1e5).slider(-2.0, 40.0).unit("m");
        sun_azimuth: f64 = -70.0, Spec::AZIMUTH;
        sun_elevation: f64 = 36.0, Spec::within(-90.0, 90.0).slider(0.0, 90.0).unit("°");
    }
}

/// From above the water, the eye looks at the point of calm water that is so many metres ahead.
const AHEAD: f64 = 20.0;

static INFO: Info = Info {
    id: "6.2",
    exhibit: "sea",
    position: dvec3(-26.0, -3.2, 8.0),
    label: dvec3(-14.0, 0.0, -45.0),
    steps: &[
        Step::new("wind=2.5 sun_azimuth=-60 sun_elevation=20 eye_height=4", "wind=9", &["longest_wave", "its_speed"])
            .at([-0.9, -0.9, 0.9, 0.45]),
        Step::new("chop=0 sun_azimuth=150 eye_height=4.5 time=2", "chop=3", &["folded_share"])
            .plotting("profile")
            .at([-0.95, -0.2, 0.9, 0.5]),
        Step::new("chop=3 sun_azimuth=150 eye_height=4.5 time=2", "breaking=0.5", &["foam_share"])
            .at([-0.95, -0.5, 0.95, 0.5]),
        Step::new(
            "wind=0 sun_azimuth=150 sun_elevation=24 eye_height=14",
            "eye_height=0.5",
            &["view_angle", "reflected_ahead"],
        )
        .at([-0.45, -0.7, 0.95, 0.08]),
        Step::new("wind=5 sun_azimuth=150 sun_elevation=50 eye_height=12", "turbidity=12", &["scattering_path"])
            .at([-0.9, -0.9, 0.9, 0.9]),
        Step::new("wind=2 sun_azimuth=150 sun_elevation=22 eye_height=1.5", "eye_height=-1.5", &["sky_cone"])
            .at([-0.85, -0.7, 0.85, 0.93]),
    ],
    main_claims: &["crest_speed", "exact_grazing", "foam_only_on_folds"],
    presets: &[],
    code: Code {
        functions: &[function!("src/transport/sea/waves.rs", "position")],
        inputs: &[
            Input::whole("wave", [1.0, 6.0], 1.0),
            Input::number("rest_x", [-40.0, 40.0], 0.0),
            Input::number("detail", [0.0, 20.0], 0.0),
        ],
    },
};

impl Ocean {
    /// Readouts of any picture of a sea.
    pub fn measure_frame(world: &World, size: UVec2) -> Report {
        let mut report = Report::default();
        numbers::of_frame(world, size, &mut report);
        report
    }

    /// In degrees. From under water the eye looks up, at Snell's window.
    fn view_elevation(&self) -> f64 {
        if self.eye_height < 0.0 { 80.0 } else { -(self.eye_height / AHEAD).atan().to_degrees() }
    }

    /// Between the middle of the view and the normal of calm water, in degrees.
    fn view_angle(&self) -> f64 {
        90.0 - self.view_elevation().abs()
    }

    /// The share that calm water reflects there.
    fn reflected_ahead(&self) -> f32 {
        let eta = if self.eye_height < 0.0 { 1.0 / ETA } else { ETA };
        sea::reflectance(self.water.schlick, lane(self.view_angle().to_radians().cos()), lane(eta.into())).first()
    }

    fn waves(&self) -> Waves {
        Waves::new(self.water.wind, self.water.chop, self.water.time, DVec2::ZERO)
    }
}

impl Lesson for Ocean {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        let sand = Material::diffuse(dvec3(0.62, 0.55, 0.4));
        let bed = Object::new("sea bed", DVec3::ZERO, Shape::built_in(Form::Seabed, 0), sand);
        let rock = |([x, y, z], size, turn): ([f64; 3], f64, f64)| {
            let stone = Material::diffuse(dvec3(0.09, 0.085, 0.07));
            Object::new("rock", dvec3(x, y, z), Shape::sphere(size), stone)
                .scaled(dvec3(1.3, 0.7, 0.9))
                .turned(turn * DVec3::Y)
        };
        let rocks = [
            ([-3.5, -2.7, -1.0], 0.9, 20.0),
            ([-1.9, -2.5, -2.4], 0.5, 80.0),
            ([1.5, -2.6, 2.0], 0.6, -30.0),
            ([-9.0, -2.8, -0.5], 1.3, 50.0),
            ([-7.0, -3.0, -5.0], 1.0, -10.0),
        ];
        let objects = [bed].into_iter().chain(rocks.map(rock)).collect();
        Exhibit { objects, sea: Some(Sea { water: self.water.clone(), level: 0.0 }), ..Exhibit::default() }
    }

    fn viewpoint(&self) -> Camera {
        let position = dvec3(3.0, self.eye_height, 11.0);
        let fov = if self.eye_height < 0.0 { 120.0 } else { 30.0 + 22.0 * (self.eye_height / 5.0).min(1.0) };
        Camera { position, look_at: position + 12.0 * bearing(self.view_elevation(), -38.0), fov }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(self.sun_elevation, self.sun_azimuth, 5.5)
    }

    fn ground(&self) -> Option<Object> {
        None
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, inputs: &[f64]) {
        let mut waves = self.waves();
        waves.main.truncate(inputs[0] as usize);
        waves.position([lane(inputs[1]), lane(0.0)], lane(inputs[2]));
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
