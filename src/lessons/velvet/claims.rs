use glam::{DVec3, UVec2, Vec3};

use super::Grazing;
use super::numbers::*;
use crate::lessons::kit::*;
use crate::math::{lane, rgb};
use crate::scene::{Camera, Material, Object, Scene, Shape, Velvet, bearing};
use crate::transport::material::{fresnel, sheet};

pub fn all(lesson: &Grazing, effort: Effort) -> Option<Vec<Claim>> {
    let lesson = &Grazing { cloth: Velvet::default(), ..lesson.clone() };
    let (cloth, eta) = (&lesson.cloth, lane(sheet::ETA.into()));
    let gain = |angle: f64| {
        let one_pass = (-0.33 * plate_path(angle)).exp() as f32;
        sheet::passes_gain(lane(plate_fresnel(angle)), rgb(Vec3::splat(one_pass))).r.first()
    };
    let bare = Grazing { pile: false, ..lesson.clone() };
    let (white, raw) =
        (Velvet { albedo: DVec3::ONE, ..cloth.clone() }, Velvet { conserve_energy: false, ..cloth.clone() });
    Some(vec![
        Claim::rounds_to("critical_angle", (1.0 / plate_path(90.0)).acos().to_degrees(), 41.81, 2),
        Claim::rounds_to(
            "longest_plate_path",
            (0..=90).map(|angle| plate_path(angle.into())).fold(0.0, f64::max),
            1.3416,
            4,
        ),
        Claim::rounds_to("schlick_grazing", plate_fresnel(89.0), 0.9191, 4),
        Claim::rounds_to("exact_grazing", fresnel::dielectric(cos(89.0), eta).first(), 0.9042, 4),
        Claim::rounds_to("pile_path_grazing", pile_path(89.0), 57.30, 2),
        Claim::rounds_to("gain_grows", gain(0.0), 1.0008, 4).case("0°"),
        Claim::rounds_to("gain_grows", gain(89.0), 1.5349, 4).case("89°"),
        Claim::exactly("no_sheen_head_on", model(cloth, 0.0).0, 0.0),
        Claim::rounds_to("sheen_share", sheen_share(cloth, 45.0), 0.504, 3).case("45°"),
        Claim::rounds_to("sheen_share", sheen_share(cloth, 60.0), 0.872, 3).case("60°"),
        Claim::rounds_to(
            "slope_matches_ridge",
            slope_over_ridge(&Velvet { pile_height: 0.4, ..cloth.clone() }),
            1.01,
            2,
        ),
        Claim::above(
            "pile_lowers_saturation",
            saturation(&drape_pixels(&bare, effort)?).minus(saturation(&drape_pixels(lesson, effort)?)),
            0.0,
        ),
        Claim::below("never_reflects_more", largest_albedo(cloth).max(largest_albedo(&white)), 1.0),
        Claim::below("furnace_default", in_furnace(white, effort)?, 1.0),
        Claim::above("furnace_raw", in_furnace(raw, effort)?, 1.0),
    ])
}

/// The traced brightness of flat cloth, seen at 87° in the white furnace.
fn in_furnace(cloth: Velvet, effort: Effort) -> Option<Estimate> {
    let camera = Camera { position: bearing(3.0, 0.0), look_at: DVec3::ZERO, fov: 0.01 };
    let objects = [Object::new("", -0.5 * DVec3::Y, Shape::cuboid(DVec3::ONE), Material::Velvet(cloth))].into();
    let mut scene = Scene { camera, objects, ..Scene::default() };
    Lighting::furnace().apply(&mut scene);
    Some(Estimate::of(effort.picture(&scene, UVec2::splat(32), 512)?.pixels.iter().map(|pixel| pixel.x.into())))
}
