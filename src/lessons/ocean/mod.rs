//! 6.2 A moving surface.

mod claims;
mod numbers;

use glam::{DVec2, DVec3, UVec2, dvec3};

use super::kit::*;
use crate::math::lane;
use crate::parameters::{Spec, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Camera, Material, Object, Sea, Shape, Water, bearing};
use crate::transport::World;
use crate::transport::sea::Waves;

parameters! {
    pub struct Ocean in "ocean" include water: Water {
        eye_height: f64 = 5.0, Spec::within(-1e4, 1e5).slider(-2.0, 40.0).unit("m");
    }
}

static INFO: Info = Info {
    id: "6.2",
    exhibit: "sea",
    position: dvec3(-26.0, -3.2, 8.0),
    label: dvec3(-14.0, 0.0, -45.0),
    steps: &[
        &["chop=0"],
        &["chop=3", "eye_height=14"],
        &["wind=3", "eye_height=14"],
        &["turbidity=10"],
        &["wind=4", "eye_height=-1.5"],
    ],
    presets: &[],
    code: code!(
        "src/transport/sea/waves.rs",
        "position",
        &[
            Input("rest[0]", [-40.0, 40.0], 0.0),
            Input("rest[1]", [-40.0, 40.0], 0.0),
            Input("detail", [0.0, 20.0], 0.0)
        ]
    ),
};

impl Ocean {
    /// Readouts of any picture of a sea.
    pub fn measure_frame(world: &World, size: UVec2) -> Report {
        let mut report = Report::default();
        numbers::of_frame(world, size, &mut report);
        report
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
        let rocks = [([-3.5, -2.7, -1.0], 0.9, 20.0), ([-1.9, -2.5, -2.4], 0.5, 80.0), ([1.5, -2.6, 2.0], 0.6, -30.0)];
        let objects = [bed].into_iter().chain(rocks.map(rock)).collect();
        Exhibit { objects, sea: Some(Sea { water: self.water.clone(), level: 0.0 }), ..Exhibit::default() }
    }

    fn viewpoint(&self) -> Camera {
        let position = dvec3(3.0, self.eye_height, 11.0);
        // From under water it looks up, at Snell's window.
        let (elevation, fov) =
            if self.eye_height < 0.0 { (50.0, 95.0) } else { (-12.0 - 0.4 * self.eye_height.min(60.0), 52.0) };
        Camera { position, look_at: position + 12.0 * bearing(elevation, -38.0), fov }
    }

    fn lighting(&self) -> Lighting {
        Lighting::daylight(30.0, -56.0, 5.5)
    }

    fn ground(&self) -> Option<Object> {
        None
    }

    fn diagram(&self) -> Diagram {
        let point = |t: f32| {
            let (sin, cos) = (t * 4.0 * std::f32::consts::PI).sin_cos();
            [6.0 + 88.0 * t + 4.6 * sin, 22.0 - 4.6 * cos]
        };
        let orbit = |diagram: Diagram, t: f32| {
            diagram.circle(Ink::Faint, [6.0 + 88.0 * t, 22.0], 4.6).dot(Ink::Blue, point(t), 0.9)
        };
        [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875]
            .into_iter()
            .fold(Diagram::default(), orbit)
            .curve(Ink::Blue, point)
            .arrow(Ink::Strong, [[28.0, 32.0], [72.0, 32.0]])
            .formula(Ink::Strong, [50.0, 36.0], r"\lambda")
            .arrow(Ink::Sun, [[76.0, 30.0], [90.0, 30.0]])
            .formula(Ink::Sun, [84.0, 35.0], r"\omega/k")
            .line(Ink::Faint, [[2.0, 8.0], [98.0, 2.0]])
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let (waves, rest, detail) = (self.waves(), [lane(inputs[0]), lane(inputs[1])], lane(inputs[2]));
        let patch = waves.patch(rest, detail);
        vec![
            ("self.chop", self.water.chop.into()),
            ("→ point", waves.position(rest, detail).first().into()),
            ("normal", patch.normal.first().into()),
            ("jacobian", patch.jacobian.first().into()),
        ]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
