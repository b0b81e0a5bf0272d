//! The waves' speeds, Fresnel's share, and how much of the sea has folded.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;

use super::Ocean;
use crate::film::Image;
use crate::lessons::kit::*;
use crate::math::{Bits, Float, Mask, Simd, dispatch, lane, lanes};
use crate::scene::Water;
use crate::transport::World;
use crate::transport::material::fresnel;
use crate::transport::sampling::pcg4d;
use crate::transport::sea::waves::angular_frequency;
use crate::transport::sea::{ETA, HEAD_ON, Waves};

pub fn schlick(degrees: f64) -> f64 {
    fresnel::schlick(lane(degrees.to_radians().cos()), HEAD_ON).first().into()
}

pub fn exact(degrees: f64) -> f64 {
    fresnel::dielectric(lane(degrees.to_radians().cos()), lane(ETA.into())).first().into()
}

pub fn folded_share(water: &Water, effort: Effort) -> Estimate {
    broken_share(water, 0.0, effort)
}

/// Over the whole undisplaced surface, from random points of random stretches of sea.
fn broken_share(water: &Water, bound: f64, effort: Effort) -> Estimate {
    const POINTS: u32 = 16_384;
    #[inline(always)]
    fn count<S: Simd>(simd: S, waves: &Waves, bound: f32, key: u32) -> u32 {
        let (zero, mut folded) = (Bits::splat(simd, 0), 0);
        for first in (0..POINTS).step_by(Mask::<S>::LANES) {
            let [x, z, ..] = pcg4d([Bits::lane_numbers(simd) + first, zero + key, zero, zero]);
            let patch = waves.patch([x * (2000.0 * waves.scale), z * (2000.0 * waves.scale)], Float::splat(simd, 0.0));
            folded += patch.breaks(bound).bits().count_ones();
        }
        folded
    }
    let share = |seed: u64| {
        let mut random = Pcg32::seed_from_u64(seed);
        let waves = Waves::new(water.wind, water.chop, water.time, 1e6 * DVec2::new(random.random(), random.random()));
        f64::from(dispatch!(simd => count(simd, &waves, bound as f32, seed as u32))) / f64::from(POINTS)
    };
    let seeds: Vec<u64> = seeds(effort.seed, "folds").take(effort.pick([8, 32, 128])).collect();
    Estimate::of(seeds.into_par_iter().map(share).collect::<Vec<_>>())
}

/// What the ray through a pixel's centre finds on the sea.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub folded: bool,
    /// Above the mean level.
    pub height: f32,
    /// The way through the water to what lies in it, if anything does.
    pub underwater: Option<f32>,
}

pub fn sightings(world: &World, size: UVec2) -> Image<Option<Sighting>> {
    Image::from_fn(size, |pixel| {
        let (sea, direction) = (world.sea.as_ref()?, world.camera.through(size, pixel.as_vec2() + 0.5));
        let hit = world.geometry.first_hit(Vec3::ZERO, direction).filter(|hit| world.is_sea(hit.object.first()))?;
        let (patch, point) = (sea.surface.waves.patch(hit.uv, lane(0.0)), direction * hit.distance.first());
        let facing = patch.normal.times_sign_of(-patch.normal.dot(direction));
        let onward = fresnel::refract(lanes(direction), facing, lane(ETA.into())).normalized().first();
        let bed = world
            .geometry
            .first_hit(point - 1e-3 * hit.normal.first(), onward)
            .filter(|hit| !world.is_sea(hit.object.first()));
        let underwater =
            if sea.origin.y > 0.0 { Some(hit.distance.first()) } else { bed.map(|bed| bed.distance.first()) };
        Some(Sighting { folded: patch.jacobian.first() <= 0.0, height: point.y - sea.origin.y, underwater })
    })
}

pub fn of_frame(world: &World, size: UVec2, report: &mut Report) {
    let seen = sightings(world, size);
    let seen = || seen.pixels.iter().flatten();
    let paths: Vec<f64> = seen().filter_map(|seen| seen.underwater).map(f64::from).collect();
    report.readout("folded_pixels", "%", seen().filter(|seen| seen.folded).count() as f64 / seen().count() as f64);
    report.readout("mean_underwater_path", "m", paths.iter().sum::<f64>() / paths.len() as f64);
}

/// Where the main waves have carried a line of water that is `length` metres long.
pub fn profile(waves: &Waves, length: f64) -> impl Iterator<Item = Vec3> {
    (0..=400).map(move |step| waves.position([lane(length * f64::from(step) / 400.0), lane(0.0)], lane(0.0)).first())
}

pub fn report(lesson: &Ocean, effort: Effort) -> Option<Report> {
    let mut report = Report::default();
    let folded = folded_share(&lesson.water, effort);
    report.readout("folded_share", "%", folded);
    let foam = match lesson.water {
        Water { foam: false, .. } => 0.0.into(),
        Water { breaking: 0.0, .. } => folded,
        Water { breaking, .. } => broken_share(&lesson.water, breaking, effort),
    };
    report.readout("foam_share", "%", foam);
    let longest = lesson.waves().main.first().map(|wave| f64::from(wave.length));
    report.readout("longest_wave", "m", longest);
    report.readout("its_speed", "m/s", longest.map(|length| angular_frequency(TAU / length) * length / TAU));
    report.readout("view_angle", "°", lesson.view_angle());
    report.readout("reflected_ahead", "%", lesson.reflected_ahead());
    report.readout("scattering_path", "m", 1.0 / (Water::SIGMA_S * lesson.water.turbidity));
    let horizon = fresnel::refracted_cos(lane(0.0), lane(ETA.into())).first().acos().to_degrees();
    report.readout("sky_cone", "°", if lesson.eye_height < 0.0 { 2.0 * horizon } else { 180.0 });
    report.readout("time", "s", lesson.water.time);
    of_frame(&lesson.alone().snapshot(), UVec2::new(160, 90), &mut report);

    let row = |length: f64| {
        let (k, omega) = (TAU / length, angular_frequency(TAU / length));
        [length, k, omega, omega / k].map(Figure::from).to_vec()
    };
    let columns = [("wavelength", "m"), ("wavenumber", "/m"), ("angular_frequency", "/s"), ("phase_speed", "m/s")];
    report.table("waves", &columns, lesson.waves().main.iter().map(|wave| row(wave.length.into())));
    let rows = [0.0, 60.0, 80.0, 89.0].map(|angle| [angle, schlick(angle), exact(angle)].map(Figure::from).to_vec());
    report.table("fresnel", &[("angle", "°"), ("schlick", ""), ("exact", "")], rows);
    let series = vec![
        Series::of("exact", Ink::Blue, Stroke::Line, [0.0, 90.0], exact),
        Series::of("schlick", Ink::Sun, Stroke::Dashed, [0.0, 90.0], schlick),
    ];
    report.plot("fresnel", [("angle", "°"), ("reflected", "")], Axes::Linear, series);
    let length = longest.unwrap_or(40.0);
    let waves = lesson.waves();
    let profile = profile(&waves, length).map(|point| [point.x.into(), point.y.into()]);
    report.plot(
        "profile",
        [("along", "m"), ("height", "m")],
        Axes::Linear,
        vec![Series::new("surface", Ink::Blue, Stroke::Line, profile)],
    );
    (!(effort.cancelled)()).then_some(report)
}
