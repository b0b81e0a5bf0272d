use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DVec2, UVec2, Vec3, dvec3};

use super::Ocean;
use super::numbers::{exact, folded_share, schlick, sightings};
use crate::film::Layers;
use crate::lessons::kit::*;
use crate::math::lane;
use crate::scene::{Camera, Scene, Sea, Water};
use crate::transport::Settings;
use crate::transport::geometry::{Geometry, Instance, Solid};
use crate::transport::sea::waves;
use crate::transport::sea::{SeaSurface, Waves};

pub fn all(lesson: &Ocean, effort: Effort) -> Option<Vec<Claim>> {
    let choppy = Water { chop: 3.0, ..lesson.water.clone() };
    let mut claims = dispersion(&lesson.water);
    claims.extend([
        // The crest is found on a mesh of flat cells.
        Claim::near("crest_speed", crest_speed(&lesson.water)?, (9.81 * 40.0 / TAU).sqrt(), 0.02),
        Claim::rounds_to("schlick_head_on", schlick(0.0), 0.02, 6),
        Claim::rounds_to("schlick_grazing", schlick(89.0), 0.917, 3),
        Claim::rounds_to("exact_grazing", exact(89.0), 0.896, 3),
    ]);
    claims.extend(
        [0.0, 1.0, 1.3]
            .map(|chop| Claim::near("normals_match", normal_error(chop), 0.0, 0.005).case(format!("chop {chop}"))),
    );
    claims.push(Claim::exactly("no_folds_at_chop_1", folded_share(&lesson.water, effort).value, 0.0));
    claims.push(Claim::rounds_to("folds_at_chop_3", folded_share(&choppy, effort), 0.034, 3));

    let (mismatched, foamy, _) = foam(&choppy, effort)?;
    let (on_high_crests, _, highest) = foam(&Water { wind: 14.0, ..lesson.water.clone() }, effort)?;
    claims.extend([
        Claim::above("foam_appears", foamy, 0.0),
        Claim::exactly("foam_only_on_folds", mismatched, 0.0),
        Claim::above("crests_are_high", highest, 1.5),
        Claim::exactly("no_foam_on_high_crests", on_high_crests, 0.0),
    ]);
    Some(claims)
}

/// For each wave alone, from how its phase changes along the surface and in time.
fn dispersion(water: &Water) -> Vec<Claim> {
    let of_wave = |(number, wave): (usize, &waves::Wave)| {
        // The height's phase follows from the heights a quarter of a wavelength apart.
        let phasor = |along: f32, time: f64| {
            let mut alone = Waves::new(water.wind, 0.0, time, DVec2::ZERO);
            alone.main = vec![alone.main[number]];
            let rest = |ahead: f32| (wave.heading * (along + ahead)).as_dvec2().to_array().map(lane);
            let height = |ahead| f64::from(alone.position(rest(ahead), lane(0.0)).first().y);
            DVec2::new(height(0.0), -height(0.25 * wave.length))
        };
        let (metres, seconds) = (1.0, 0.5);
        let wavenumber = phasor(0.0, 0.0).angle_to(phasor(metres, 0.0)) / f64::from(metres);
        let frequency = phasor(0.0, seconds).angle_to(phasor(0.0, 0.0)) / seconds;
        Claim::rounds_to("dispersion", frequency.powi(2) / wavenumber, 9.81, 2)
            .case(format!("{} m", Figure::from(wave.length).digits(2)))
    };
    Waves::new(water.wind, 0.0, 0.0, DVec2::ZERO).main.iter().enumerate().map(of_wave).collect()
}

/// Of the longest wave alone: rays dropped on the mesh find its crest at two times.
fn crest_speed(water: &Water) -> Option<f64> {
    const INTERVAL: f64 = 1.0;
    let crest = |time: f64| {
        let mut waves = Waves::new(water.wind, 0.0, time, DVec2::ZERO);
        waves.main.truncate(1);
        let mesh = Arc::clone(&SeaSurface::new(waves).mesh);
        let sea = Geometry::new(vec![Instance::new(Solid::Mesh(mesh), DAffine3::IDENTITY, 0)]);
        // The phase of the heights over one wavelength.
        let phasor = |step: u32| {
            let x = f64::from(step) * 0.1 - 20.0;
            let height = 5.0 - sea.first_hit(Vec3::new(x as f32, 5.0, 0.01), Vec3::NEG_Y)?.distance.first();
            Some(DVec2::from_angle(TAU * x / 40.0) * f64::from(height))
        };
        (0..400).map(phasor).sum::<Option<DVec2>>()
    };
    Some(crest(0.0)?.angle_to(crest(INTERVAL)?) / TAU * 40.0 / INTERVAL)
}

/// The largest angle, in radians, between the analytic normal and one from central differences.
fn normal_error(chop: f64) -> f64 {
    const STEP: f64 = 0.01;
    let mut waves = Waves::new(8.0, chop, 1.7, DVec2::ZERO);
    waves.ripples.clear();
    let at = |x: f64, z: f64| waves.position([lane(x), lane(z)], lane(0.0)).first().as_dvec3();
    let error = |index: u32| {
        let (x, z) = (f64::from(index % 32) * 1.37 - 20.0, f64::from(index / 32) * 1.19 - 20.0);
        let by_differences = (at(x, z + STEP) - at(x, z - STEP)).cross(at(x + STEP, z) - at(x - STEP, z));
        by_differences.normalize().distance(waves.patch([lane(x), lane(z)], lane(0.0)).normal.first().as_dvec3())
    };
    (0..1024).map(error).fold(0.0, f64::max)
}

/// From above: the pixels where foam and folding disagree, those with foam, and the highest crest.
fn foam(water: &Water, effort: Effort) -> Option<(f64, f64, f64)> {
    let size = UVec2::splat(96);
    let camera = Camera {
        position: 40.0 * waves::scale(water.wind) * glam::DVec3::Y,
        look_at: dvec3(0.0, 0.0, -1.0),
        fov: 50.0,
    };
    let scene = |foam| {
        let sea = Sea { water: Water { foam, ..water.clone() }, level: 0.0 };
        let mut scene = Scene { camera: camera.clone(), sea: Some(sea), ..Scene::default() };
        Lighting { fog: None, ..Lighting::daylight(90.0, 0.0, 3.0) }.apply(&mut scene);
        scene
    };
    let settings = Settings { seed: effort.seed, bounces: Some(1), pixel_centres: true, ..Settings::default() };
    let picture = |foam| Some(effort.expose(&scene(foam).snapshot(), settings, size, Layers::default(), 64)?.mean());
    let (foamy, seen) = (
        picture(true)?.zip(&picture(false)?, |with, without| with != without),
        sightings(&scene(true).snapshot(), size),
    );
    let count = |pixels: Vec<bool>| pixels.into_iter().filter(|&is| is).count() as f64;
    let mismatched = count(foamy.zip(&seen, |foamy, seen| foamy != seen.is_some_and(|seen| seen.folded)).pixels);
    let highest = seen.pixels.iter().flatten().map(|seen| seen.height).fold(0.0, f32::max);
    Some((mismatched, count(foamy.pixels), highest.into()))
}
