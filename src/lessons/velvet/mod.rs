//! 6.4 The angle, on two geometries.

mod claims;
mod diagram;
mod numbers;

use glam::{DVec3, dvec3};

use super::kit::*;
use crate::parameters::{Spec, parameters};
use crate::scene::shapes::Form;
use crate::scene::{Camera, Material, Medium, Object, Shape, Sky, Sun, Velvet};

const DYED: Velvet = Velvet {
    albedo: dvec3(0.35, 0.004, 0.022),
    fibre_colour: dvec3(1.0, 0.05, 0.09),
    pile_height: 1.0,
    conserve_energy: true,
};

parameters! {
    pub struct Grazing in "grazing" include cloth: Velvet = DYED {
        light_angle: f64 = 14.0, Spec::within(-180.0, 180.0).slider(0.0, 80.0).unit("°");
        angle: f64 = 60.0, Spec::within(0.0, 90.0).slider(0.0, 89.0).unit("°");
        pile: bool = true, Spec::ANY;
        sheen_only: bool = false, Spec::ANY;
    }
}

const CLOTH: [f32; 4] = [-0.9, -0.62, 0.44, 0.68];
const EYE: DVec3 = dvec3(0.0, 1.4, 5.0);
const PLATE: DVec3 = dvec3(0.7, 0.0, 2.5);

static INFO: Info = Info {
    id: "6.4",
    exhibit: "drape",
    position: dvec3(0.8, 0.0, -6.5),
    label: dvec3(-0.45, 2.55, 0.0),
    steps: &[
        Step::new("pile_height=2 pile=false", "pile=true", &["slope_over_ridge"]).at(CLOTH),
        Step::new("", "fibre_colour=1", &["saturation"]).at(CLOTH),
        Step::new("fibre_colour=1", "sheen_only=true", &["ridge_brightness", "saturation"]).at(CLOTH),
        Step::new("pile_height=0.2", "pile_height=3", &["ridge_brightness", "slope_over_ridge"]).at(CLOTH),
        Step::new("angle=25", "angle=80", &["plate_fresnel", "plate_path"]).at([0.36, -0.55, 0.99, 0.62]),
        Step::new("pile_height=3", "conserve_energy=false", &["largest_albedo"]),
    ],
    main_claims: &["longest_plate_path", "sheen_share", "furnace_raw"],
    presets: &[],
    code: Code { functions: &[function!("src/transport/material/velvet.rs", "sheen")], inputs: &[] },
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
        // The plate turns so that the eye sees it at θ, and on the side that mirrors the cloth.
        let turn = ((EYE.x - PLATE.x).atan2(EYE.z - PLATE.z).to_degrees() - self.angle) * DVec3::Y;
        let (cloth, middle) = (Material::Velvet(self.velvet()), dvec3(-0.45, 0.0, 0.0));
        let brass = dvec3(0.6, 0.36, 0.05);
        let tie = |side: f64| {
            Object::new("tie", middle + dvec3(1.09 * side, 0.865, 0.01), Shape::sphere(1.0), Material::diffuse(brass))
                .scaled(dvec3(0.2, 0.035, 0.11))
                .turned(14.0 * side * DVec3::Z)
        };
        vec![
            Object::new("drape", middle, Shape::built_in(Form::Curtain, 0), cloth).scaled(DVec3::splat(2.4)),
            block("rail", middle + dvec3(0.0, 2.42, 0.0), dvec3(2.8, 0.1, 0.64), wood),
            block("post", middle + dvec3(-1.33, 0.0, 0.0), dvec3(0.08, 2.42, 0.5), wood),
            block("post", middle + dvec3(1.33, 0.0, 0.0), dvec3(0.08, 2.42, 0.5), wood),
            tie(-1.0),
            tie(1.0),
            Object::new("plate", PLATE.with_y(1.3), Shape::cuboid(dvec3(0.6, 0.8, 0.008)), Material::Medium(glass))
                .turned(turn),
            block("rail", PLATE.with_y(1.7), dvec3(0.62, 0.015, 0.02), brass).turned(turn),
            block("rail", PLATE.with_y(0.885), dvec3(0.62, 0.015, 0.02), brass).turned(turn),
            block("post", PLATE, dvec3(0.025, 0.885, 0.025), brass),
            block("stand", PLATE, dvec3(0.3, 0.03, 0.3), wood),
        ]
        .into()
    }

    fn viewpoint(&self) -> Camera {
        Camera { position: EYE, look_at: dvec3(0.0, 1.15, 0.0), fov: 44.0 }
    }

    fn lighting(&self) -> Lighting {
        // One white floodlight at dusk, for light from all sides would wash the sheen out.
        let (elevation, azimuth) = (14.0, 180.0 - self.light_angle);
        let floodlight = Sun { elevation, azimuth, irradiance: DVec3::splat(2.3), angular_radius: 5.0 };
        Lighting::under(Some(floodlight), Sky::uniform(dvec3(0.025, 0.035, 0.07)))
    }

    fn diagram(&self) -> Diagram {
        diagram::of(self)
    }

    fn run_code(&self, _: &[f64]) {
        numbers::model(&self.velvet(), self.angle);
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        numbers::report(self, effort)
    }

    fn claims(&self, seed: u64) -> Vec<Claim> {
        claims::all(self, Effort::full(seed)).expect("claims are not cancelled")
    }
}
