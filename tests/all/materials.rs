//! One χ² test for every way of choosing a direction, and one energy test for every material.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, Vec3};
use rand::{RngExt, SeedableRng};
use raygarden::math::{Float, Portable, Vector, lane, lanes};
use raygarden::scene::{self, Leaf};
use raygarden::transport::material::diffuse::{self, Turning};
use raygarden::transport::material::velvet::Velvet;
use raygarden::transport::material::{Bsdf, fresnel, microfacet};
use raygarden::transport::medium::phase;
use raygarden::transport::walk::Settings;

use crate::support::*;

type Direction = Vector<Portable>;
const NORMAL: Vec3 = Vec3::Z;
const BANDS: usize = 24;
const SECTORS: usize = 24;

fn direction(cos: f64, turns: f64) -> Direction {
    let (sin, (y, x)) = ((1.0 - cos * cos).sqrt(), (turns * TAU).sin_cos());
    lanes(DVec3::new(sin * x, sin * y, cos).as_vec3())
}

/// ∫ function dω over one cell of the sphere.
fn over_cell(cell: usize, function: &impl Fn(Direction) -> f32) -> f64 {
    const STEPS: usize = 24;
    let at =
        |index: usize, step: usize, count: usize| (index as f64 + (step as f64 + 0.5) / STEPS as f64) / count as f64;
    let value = |step: usize| {
        let angle = PI * at(cell / SECTORS, step / STEPS, BANDS);
        f64::from(function(direction(angle.cos(), at(cell % SECTORS, step % STEPS, SECTORS)))) * angle.sin()
    };
    (0..STEPS * STEPS).map(value).sum::<f64>() * PI * TAU / (BANDS * SECTORS * STEPS * STEPS) as f64
}

fn over_sphere(function: impl Fn(Direction) -> f32) -> f64 {
    (0..BANDS * SECTORS).map(|cell| over_cell(cell, &function)).sum()
}

/// Whether `sample` draws directions with `density`, to five standard deviations of Pearson's χ².
fn follows(sample: impl Fn([Float<Portable>; 3]) -> Direction, density: impl Fn(Direction) -> f32) -> bool {
    const DRAWS: usize = 200_000;
    let mut random = rand_pcg::Pcg32::seed_from_u64(0);
    let mut counts = [0.0; BANDS * SECTORS];
    for _ in 0..DRAWS {
        let drawn = sample([(); 3].map(|()| lane(random.random::<f32>().into()))).first().as_dvec3();
        assert!((drawn.length() - 1.0).abs() < 1e-4);
        let band = (drawn.z.clamp(-1.0, 1.0).acos() / PI * BANDS as f64) as usize;
        let sector = ((drawn.y.atan2(drawn.x) / TAU).rem_euclid(1.0) * SECTORS as f64) as usize;
        counts[band.min(BANDS - 1) * SECTORS + sector.min(SECTORS - 1)] += 1.0;
    }
    // Cells that expect few draws are pooled, as the test requires.
    let (mut chi_squared, mut cells, mut pooled) = (0.0, 0.0f64, (0.0, 1.0));
    for (cell, observed) in counts.into_iter().enumerate() {
        match over_cell(cell, &density) * DRAWS as f64 {
            expected @ 10.0.. => {
                (chi_squared, cells) = (chi_squared + (observed - expected).powi(2) / expected, cells + 1.0)
            }
            expected => pooled = (pooled.0 + observed, pooled.1 + expected),
        }
    }
    chi_squared + (pooled.0 - pooled.1).powi(2) / pooled.1 < cells + 5.0 * (2.0 * cells).sqrt()
}

#[test]
fn diffuse_turns_follow_their_densities_and_keep_their_energy() {
    let (white, normal) = (lanes(Vec3::ONE), lanes(NORMAL));
    let turn = |turning| move |[u, v, _]: [Float<Portable>; 3]| diffuse::turn(white, normal, [u, v], turning).direction;
    let cosine = |to: Direction| diffuse::reflected(white, to.z).x.first();
    assert!(follows(turn(Turning::Cosine), cosine));
    assert!(follows(turn(Turning::Uniform), |to| if to.z.first() > 0.0 { 1.0 / TAU as f32 } else { 0.0 }));
    assert!(!follows(turn(Turning::Uniform), cosine), "the test must be able to fail");
    assert!((over_sphere(cosine) - 1.0).abs() < 1e-4);
}

#[test]
fn scattering_follows_henyey_greenstein_with_mean_cosine_g() {
    let forward = direction(0.3, 0.1);
    for g in [-0.7, 0.0, 1e-4, 0.6, 0.9] {
        let density = |to: Direction| phase::henyey_greenstein(to.dot(forward), g).first();
        assert!(follows(|[u, v, _]| phase::scatter(forward, g, [u, v]), density), "g = {g}");
        assert!((over_sphere(|to| density(to) * to.dot(forward).first()) - f64::from(g)).abs() < 1e-3, "g = {g}");
    }
}

#[test]
fn a_smooth_boundary_reflects_the_fresnel_share_and_refracts_by_snell() {
    for (cos, eta) in [(1.0, 1.5), (0.3, 1.5), (0.9, 1.0 / 1.5), (0.5, 1.0 / 1.5), (0.2, 1.0)] {
        let arriving = -direction(cos, 0.0);
        let cross = |step| fresnel::cross(arriving, lanes(NORMAL), lane(eta), lane((f64::from(step) + 0.5) / 1e4));
        let reflected = (0..10_000).filter(|&step| !cross(step).1.any()).count() as f64 / 1e4;
        // Fresnel's sine and tangent laws, which the tracer does not use.
        let (incident, refracted) = (cos.acos().max(1e-6), (cos.acos().max(1e-6).sin() / eta).asin());
        let (minus, plus) = (incident - refracted, incident + refracted);
        let expected = if refracted.is_nan() {
            1.0
        } else {
            0.5 * ((minus.sin() / plus.sin()).powi(2) + (minus.tan() / plus.tan()).powi(2))
        };
        assert!((reflected - expected).abs() < 1e-4, "{cos} {eta}: {reflected}");
        assert!(refracted.is_nan() || (f64::from(cross(9999).0.x.first()) + refracted.sin()).abs() < 1e-5);
    }
}

/// The χ² test and the energy test. Returns the largest channel of the directional albedo.
fn check(bsdf: &impl Bsdf<Portable>) -> f64 {
    assert!(follows(|[u, v, pick]| bsdf.sample([u, v], pick), |to| bsdf.density(to).first()));
    (0..3).map(|channel| over_sphere(|to| bsdf.scattered(to).first()[channel])).fold(0.0, f64::max)
}

#[test]
fn a_leaf_follows_its_density_and_makes_no_light() {
    for (cos, chlorophyll) in [(1.0, 1.0), (0.6, 0.0), (0.15, 0.0), (0.15, 3.0)] {
        let sheet = Leaf { chlorophyll, ..Leaf::default() }.physical(false);
        assert!(check(&sheet.bsdf(lane(0.2), lanes(NORMAL), direction(cos, 0.1))) <= 1.0, "{cos} {chlorophyll}");
    }
    let sheet = Leaf::default().physical(false);
    let head_on = sheet.bsdf(lane(0.2), lanes(NORMAL), lanes(NORMAL));
    assert!((over_sphere(|to| head_on.scattered(to).y.only(to.z.lt(0.0)).first()) - 0.663).abs() < 5e-4);
}

#[test]
fn velvet_follows_its_density_and_reflects_at_most_all_at_every_angle() {
    let albedo =
        |cloth: scene::Velvet, cos| check(&Velvet::new(cloth.physical()).bsdf(lanes(NORMAL), direction(cos, 0.1)));
    for pile_height in [0.0, 0.1, 1.0, 3.0] {
        for cos in [1.0, 0.5, 0.17, 0.05, 0.002] {
            assert!(
                albedo(scene::Velvet { albedo: DVec3::ONE, pile_height, conserve_energy: true }, cos) <= 1.0,
                "{pile_height} {cos}"
            );
        }
    }
    assert!(albedo(scene::Velvet { conserve_energy: false, ..scene::Velvet::default() }, 0.05) > 1.0);
}

#[test]
fn the_seas_facets_and_the_fog_follow_their_densities() {
    for (cos, alpha) in [(0.9, 0.15), (0.3, 0.35)] {
        let (normal, view, alpha) = (lanes(NORMAL), direction(cos, 0.3), lane(alpha));
        let mirrored = |[u, v, _]: [Float<Portable>; 3]| {
            fresnel::reflect(-view, microfacet::visible_normal(normal, view, alpha, [u, v]))
        };
        assert!(follows(mirrored, |to| microfacet::reflection_density(normal, view, to, alpha).first()));
    }
    let (fog, forward) = (scene::Fog::default().physical(0.0), direction(0.3, 0.1));
    assert!(follows(|[u, v, pick]| fog.scatter(forward, [u, v], pick), |to| fog.phase(to.dot(forward)).first()));
}

#[test]
fn a_leaf_with_the_sun_exactly_behind_has_no_dark_spot() {
    let backlit = scene_with_obj(
        "camera = { position = [0, 0, 2], look_at = [0, 0, 0], fov = 0.5 }\nsun = { elevation = 0, irradiance = 3.14159265 }
         [[object]]\nshape = { kind = 'mesh', file = 'model.obj' }\nmaterial = { kind = 'leaf' }",
        "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3",
    );
    let picture = render_with(
        &backlit.unwrap(),
        Settings { pixel_centres: true, ..Settings::default() },
        glam::UVec2::splat(33),
        4,
    );
    picture.pixels.iter().for_each(|pixel| assert_close(pixel.as_dvec3(), DVec3::new(0.406, 0.663, 0.210), 6e-4));
}
