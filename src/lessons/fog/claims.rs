use std::f64::consts::{PI, TAU};

use glam::{DVec3, UVec2, dvec3};

use super::Mist;
use super::numbers::{airlight, shown, sun_depths, warmth};
use crate::lessons::kit::*;
use crate::math::lane;
use crate::scene::{Camera, Fog, Scene, Sky};
use crate::transport::medium::fog::FogMethod;
use crate::transport::medium::phase;

fn integral(range: f64, function: impl Fn(f64) -> f64) -> f64 {
    const STEPS: u32 = 20_000;
    (0..STEPS).map(|step| function(range * (f64::from(step) + 0.5) / f64::from(STEPS))).sum::<f64>() * range
        / f64::from(STEPS)
}

/// The distance at which the picture of a glowing wall at ground level keeps 2% of its light, by bisection.
fn visibility(lesson: &Mist, effort: Effort) -> Option<f64> {
    let camera = Camera { position: DVec3::ZERO, look_at: DVec3::NEG_Z, fov: 0.001 };
    let (fog, mut range) = (Some(Fog { omega: 0.0, ..lesson.fog.clone() }), [0.0, 4096.0]);
    while range[1] - range[0] > 0.05 {
        let distance = 0.5 * (range[0] + range[1]);
        let mut wall = block("", dvec3(0.0, -2.0, -distance - 0.5), dvec3(4.0, 4.0, 1.0), DVec3::ZERO);
        wall.emission.emission = DVec3::ONE;
        let scene = Scene { camera: camera.clone(), fog: fog.clone(), objects: [wall].into(), ..Scene::default() };
        range[usize::from(effort.picture(&scene, UVec2::splat(2), 4)?.mean().y < 0.02)] = distance;
    }
    Some(range[0])
}

pub fn all(lesson: &Mist, effort: Effort) -> Option<Vec<Claim>> {
    let Fog { beta, falloff, g, .. } = lesson.fog;
    let mut claims = Vec::new();
    for slope in [0.0, 1e-8, -1e-8, 0.25, -0.1] {
        let summed = integral(400.0, |along| beta * (-falloff * (2.0 + slope * along)).exp());
        let ratio = lesson.optical_depth(2.0, slope, 400.0) / summed;
        claims.push(
            Claim::near("depth_matches_quadrature", ratio, 1.0, 1e-5)
                .case(format!("dy = {}", Figure::from(slope).digits(2))),
        );
    }
    let ([in_fog, in_air, _], mie) =
        (sun_depths(lesson), |cos| f64::from(phase::henyey_greenstein(lane(cos), g as f32).first()));
    let over_sphere = |density: &dyn Fn(f64) -> f64| integral(PI, |angle| TAU * angle.sin() * density(angle.cos()));
    claims.extend([
        Claim::rounds_to("depth_at_400", lesson.optical_depth(2.0, 0.0, 400.0), 2.36, 2),
        Claim::rounds_to("visibility", visibility(lesson, effort)?, 652.0, 0),
        Claim::rounds_to("sun_depth_fog", in_fog, 2.95, 2),
        Claim::rounds_to("sun_depth_air", in_air, 0.45, 2),
        Claim::near("phase_integrates_to_1", over_sphere(&mie), 1.0, 1e-4).case("Mie"),
        Claim::near("phase_integrates_to_1", over_sphere(&|cos| phase::rayleigh(lane(cos)).first().into()), 1.0, 1e-4)
            .case("Rayleigh"),
        Claim::rounds_to("forward_over_back", mie(1.0) / mie(-1.0), 1876.0, 0),
    ]);

    // A black wall straight ahead, in the closed form that the text derives.
    let wall = |lesson: &Mist, distance: f64| {
        let camera = Camera { position: 2.0 * DVec3::Y, look_at: dvec3(0.0, 2.0, -1.0), fov: 0.01 };
        let objects = [block("", dvec3(0.0, 0.0, -distance - 0.5), dvec3(4.0, 4.0, 1.0), DVec3::ZERO)].into();
        let mut scene = Scene { camera, objects, ..Scene::default() };
        lesson.lighting().apply(&mut scene);
        scene.fog.iter_mut().for_each(|fog| fog.method = FogMethod::ClosedForm);
        Some(effort.picture(&scene, UVec2::splat(2), 4)?.mean().y)
    };
    let full = f64::from(airlight(lesson)(DVec3::NEG_Z, f64::INFINITY).y);
    let unlit = Mist { fog: Fog { omega: 0.0, ..lesson.fog.clone() }, ..lesson.clone() };
    claims.push(Claim::near("black_ridge_tends_to_airlight", wall(lesson, 3000.0)? / full, 1.0, 1e-3));
    claims.push(Claim::exactly("black_without_scattering", wall(&unlit, 400.0)?, 0.0));
    for distance in [40.0, 400.0] {
        let expected = (-beta * (-2.0 * falloff).exp() * distance).exp();
        claims.push(
            Claim::near("contrast_falls", 1.0 - wall(lesson, distance)? / full, expected, 1e-3)
                .case(format!("{distance} m")),
        );
    }
    claims.push(Claim::above("warmer_toward_sun", warmth(lesson, 0.0) / warmth(lesson, 180.0), 1.0));
    claims.push(Claim::below("bluer_away_from_sun", warmth(lesson, 180.0), 1.0));

    // With ω = 0, traced fog lets through just the paths that never collide.
    let camera = Camera { position: 2.0 * DVec3::Y, look_at: dvec3(0.0, 3.0, -1.0), fov: 0.01 };
    let fog = Some(Fog { method: FogMethod::Traced, ..unlit.fog });
    let picture = effort.picture(
        &Scene { camera, fog, sky: Sky::uniform(DVec3::ONE), ..Scene::default() },
        UVec2::splat(64),
        256,
    )?;
    let expected = (-beta * (-2.0 * falloff).exp() / (falloff * 0.5f64.sqrt())).exp();
    claims.push(Claim::near(
        "traced_transmission",
        Estimate::of(picture.pixels.iter().map(|pixel| pixel.y.into())),
        expected,
        1e-5,
    ));

    let shown = shown(lesson, effort)?;
    claims.extend([
        Claim::below("few_pixels_clip", shown.clipped, 0.005),
        Claim::near("grain", shown.grain, 2.0, 1.0),
        Claim::below("no_bands", shown.flat, 0.5),
    ]);
    Some(claims)
}
