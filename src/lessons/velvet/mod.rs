//! 6.4 The angle, on two geometries.

mod claims;
mod numbers;

use glam::{DVec3, dvec3};

use super::kit::*;
use crate::math::lane;
use crate::parameters::{Spec, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Camera, Material, Medium, Object, Shape, Velvet};
use crate::transport::material::velvet;

parameters! {
    pub struct Grazing in "grazing" include cloth: Velvet {
        light_angle: f64 = 14.0, Spec::within(-180.0, 180.0).slider(0.0, 80.0).unit("°");
        angle: f64 = 60.0, Spec::within(0.0, 90.0).slider(0.0, 89.0).unit("°");
        pile: bool = true, Spec::ANY;
        sheen_only: bool = false, Spec::ANY;
    }
}

static INFO: Info = Info {
    id: "6.4",
    exhibit: "drape",
    position: dvec3(0.8, 0.0, -6.5),
    label: dvec3(-0.45, 2.5, 0.0),
    steps: &[
        &["light_angle=0", "pile=false"],
        &["light_angle=0"],
        &["light_angle=0", "sheen_only=true"],
        &["light_angle=65", "pile_height=0.4"],
        &["light_angle=0", "pile_height=3", "conserve_energy=false", "angle=89"],
    ],
    presets: &[],
    code: code!(
        "src/transport/material/velvet.rs",
        "sheen",
        &[
            Input("cos_view", [0.0, 1.0], 0.5),
            Input("cos_light", [0.0, 1.0], 0.5),
            Input("sin_half", [0.0, 1.0], 0.866)
        ]
    ),
};

impl Grazing {
    /// The cloth as the switches leave it.
    fn velvet(&self) -> Velvet {
        Velvet {
            albedo: if self.sheen_only { DVec3::ZERO } else { self.cloth.albedo },
            pile_height: if self.pile { self.cloth.pile_height } else { 0.0 },
            ..self.cloth.clone()
        }
    }
}

impl Lesson for Grazing {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn exhibit(&self) -> Exhibit {
        let (wood, glass) = (dvec3(0.06, 0.035, 0.02), Medium { sigma_a: dvec3(2.0, 0.6, 1.2), ..Medium::default() });
        vec![
            Object::new(
                "drape",
                dvec3(-0.45, 0.0, 0.0),
                Shape::built_in(Form::Drape, 0),
                Material::Velvet(self.velvet()),
            )
            .scaled(dvec3(2.2, 2.4, 2.4)),
            block("rail", dvec3(-0.45, 2.37, 0.0), dvec3(2.7, 0.09, 0.2), wood),
            block("post", dvec3(-1.76, 0.0, 0.0), dvec3(0.07, 2.37, 0.07), wood),
            block("post", dvec3(0.86, 0.0, 0.0), dvec3(0.07, 2.37, 0.07), wood),
            // From the viewpoint it mirrors the drape.
            Object::new("plate", dvec3(1.12, 0.86, 1.2), Shape::cuboid(dvec3(1.1, 1.5, 0.03)), Material::Medium(glass))
                .turned(-86.0 * DVec3::Y),
            block("stand", dvec3(1.12, 0.0, 1.2), dvec3(1.2, 0.12, 0.2), wood).turned(-86.0 * DVec3::Y),
        ]
        .into()
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: dvec3(0.0, 1.6, 5.0), look_at: dvec3(0.0, 1.15, 0.0), fov: 44.0 }
    }

    fn lighting(&self) -> Lighting {
        // The air reddens a low sun. Starting from a bluer one keeps the sheen colourless.
        let mut lighting = Lighting::daylight(16.0, 180.0 - self.light_angle, 3.7);
        lighting.sun.iter_mut().for_each(|sun| sun.irradiance *= dvec3(1.0, 1.24, 1.75));
        lighting
    }

    fn diagram(&self) -> Diagram {
        let fibre = |diagram: Diagram, index: u8| {
            diagram.line(Ink::Red, [[56.0 + 3.0 * f32::from(index), 10.0], [56.0 + 3.0 * f32::from(index), 22.0]])
        };
        (0..14)
            .fold(Diagram::default(), fibre)
            .block(Ink::Red, [54.0, 7.0], [97.0, 10.0])
            .arrow(Ink::Sun, [[52.0, 26.0], [95.0, 10.0]])
            .formula(Ink::Strong, [80.0, 30.0], r"h/\cos\theta")
            .block(Ink::Blue, [3.0, 10.0], [46.0, 22.0])
            .line(Ink::Sun, [[2.0, 29.4], [22.0, 22.0]])
            .arrow(Ink::Sun, [[22.0, 22.0], [42.0, 29.4]])
            .arrow(Ink::Sun, [[22.0, 22.0], [31.6, 10.0]])
            .dashed(Ink::Faint, [[22.0, 38.0], [22.0, 8.0]])
            .formula(Ink::Strong, [18.0, 28.5], r"\theta")
            .formula(Ink::Strong, [26.0, 4.0], r"\le 1.34\,h")
    }

    fn run_code(&self, inputs: &[f64]) -> Vec<(&'static str, Figure)> {
        let height = self.velvet().pile_height;
        let (sheen, through) = velvet::sheen(lane(height), lane(inputs[0]), lane(inputs[1]), lane(inputs[2]));
        vec![("height", height.into()), ("→ sheen", sheen.first().into()), ("→ through", through.first().into())]
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
