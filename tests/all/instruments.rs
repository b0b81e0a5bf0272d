//! The probe, the region and the still picture, against values that are known.

use std::f32::consts::FRAC_1_PI;

use glam::{DVec3, UVec2, Vec3};
use raygarden::film::display::Look;
use raygarden::film::{Film, Image, Layers};
use raygarden::preview::*;
use raygarden::scene::Scene;
use raygarden::transport::sampling::Pattern;
use raygarden::transport::{Settings, Tracer};

use crate::support::*;

fn probe(scene: &Scene, settings: Settings, pixel: UVec2) -> PixelProbe {
    PixelProbe::new(&scene.snapshot(), scene.camera.position, settings, SMALL, pixel, 64)
}

#[test]
fn the_probe_gives_a_matte_floors_bsdf_pdf_and_lobe() {
    let scene = scene(&format!("sun = {{}}\n{FLOOR}"));
    let (world, mut events) = (scene.snapshot(), 0);
    for step in probe(&scene, Settings::default(), SMALL / 2).paths.iter().flatten().filter(|step| step.bsdf.is_some())
    {
        assert!(
            step.object == Some(0) && step.bsdf.unwrap().abs_diff_eq(Vec3::splat(0.7 * FRAC_1_PI), 1e-4),
            "{step:?}"
        );
        let (wi, (lobe, wo)) = ((step.to - step.from).normalize().as_vec3(), step.lobe.unwrap());
        assert!(step.happening == Happening::ShadowRay || (step.pdf.unwrap() - wi.y * FRAC_1_PI).abs() < 1e-3);
        let values = lobe.evaluate(&world, wo, &[wi, -wi]);
        assert!((values[0].y - 0.7 * FRAC_1_PI * wi.y).abs() < 1e-3 && values[1] == Vec3::ZERO);
        events += 1;
    }
    assert!(events >= 100);
}

#[test]
fn the_lobe_that_is_drawn_is_the_bsdf_that_was_traced() {
    let metal = "'metal', preset = 'gold', roughness = 0.4";
    for material in [metal, "'standard'", "'velvet'", "'leaf'", "'medium', roughness = 0.4, sigma_s = 2, g = 0.6"] {
        let scene =
            scene(&format!("sun = {{ azimuth = 150 }}\n{}", object("'sphere', radius = 1", material, [0.0; 3])));
        let (world, paths) = (scene.snapshot(), probe(&scene, Settings::default(), SMALL / 2 + 2).paths);
        let turns = paths.iter().flatten().filter(|step| step.bsdf.is_some() && step.mis.is_none());
        let agrees = |step: &Step| {
            let (wi, (lobe, wo)) = ((step.to - step.from).normalize().as_vec3(), step.lobe.unwrap());
            let (drawn, traced) = (lobe.evaluate(&world, wo, &[wi])[0], step.bsdf.unwrap() * lobe.cosine(wi));
            assert!(drawn.abs_diff_eq(traced, 1e-3 + 0.02 * traced.max_element()), "{material}: {drawn} {step:?}");
        };
        assert!(turns.map(agrees).count() >= 30, "{material}");
    }
}

#[test]
fn a_caustics_photons_come_from_the_sun_through_the_ball_by_snells_law() {
    let ball = object("'sphere', radius = 0.5", "'medium'", [0.0, 1.0, 0.0]);
    let view = "camera = { position = [0, 0.4, 2], look_at = [0, 0, 0] }\nsun = { elevation = 90, angular_radius = 0 }";
    let scene = scene(&format!("{view}\n{FLOOR}{ball}"));
    let (paths, centre) = (probe(&scene, Settings::default(), SMALL / 2).paths, DVec3::Y);
    let ways: Vec<_> = paths
        .iter()
        .flatten()
        .filter(|step| step.happening == Happening::Photons)
        .map(|step| &step.photon_way)
        .collect();
    assert!(ways.len() >= 30 && ways.iter().all(|way| way[0].y > 1e3 && way[way.len() - 1].y.abs() < 1e-3), "{ways:?}");
    for way in ways.iter().filter(|way| way.len() == 4) {
        let sine = |leg: usize| (way[leg + 1] - way[leg]).normalize().cross((way[1] - centre).normalize()).length();
        assert!((way[2].distance(centre) - 0.5).abs() < 1e-3 && (sine(0) - 1.5 * sine(1)).abs() < 2e-3, "{way:?}");
    }
    assert!(ways.iter().filter(|way| way.len() == 4).count() >= 30);
}

#[test]
fn with_independent_samples_the_probes_error_is_the_one_that_lesson_4_2_shows() {
    let (scene, settings) = (reference_scene("boxes"), Settings { pattern: Pattern::Random, ..Settings::default() });
    let layers = Layers { variance: true, ..Layers::default() };
    let shown = Film::exposed(&Tracer::new(&scene.snapshot(), settings), SMALL, layers, 64).standard_error().unwrap();
    let probe = probe(&scene, settings, SMALL / 2);
    assert!(probe.is_independent && shown.at(SMALL / 2).y > 1e-3);
    assert_close(probe.running[63].1, shown.at(SMALL / 2).as_dvec3(), 1e-5);
    assert_close(probe.independent_error(), probe.running[63].1, 1e-5);
}

fn readings(scene: &Scene, seed: u64, samples: u32, region: [UVec2; 2]) -> Vec<Reading> {
    let (exposure, mut readings) = (Exposure { settings: scene.sampling.settings(seed), samples }, Vec::new());
    measure_region(&scene.snapshot(), (exposure, Part::All), SMALL, region, &|| false, |reading| {
        readings.push(reading)
    });
    readings
}

#[test]
fn a_regions_errors_are_its_true_ones() {
    let (mut scene, region) = (reference_scene("room"), [UVec2::new(25, 12), UVec2::new(44, 33)]);
    let cut = |image: Image| Image::from_fn(region[1] - region[0] + 1, |pixel| image.at(region[0] + pixel));
    let truth = cut(render_with(&scene, Settings { seed: 999, ..Settings::default() }, SMALL, 8192));
    for sampler in [raygarden::scene::Sampler::Sobol, raygarden::scene::Sampler::Random] {
        scene.sampling.sampler = sampler;
        let all: Vec<Reading> = (0..40).map(|run| readings(&scene, 8 * run, 16, region)[4]).collect();
        let rms =
            |of: &dyn Fn(&Reading) -> f64| (all.iter().map(|reading| of(reading).powi(2)).sum::<f64>() / 40.0).sqrt();
        // Forty runs give a spread to within 11%.
        let ratio = rms(&|reading| reading.mean.y - truth.mean().y) / rms(&|reading| reading.error.y);
        assert!((0.65..1.45).contains(&ratio), "{sampler:?}: {ratio}");
        let actual = cut(render_with(&scene, scene.sampling.settings(500), SMALL, 16)).rms_difference(&truth);
        assert!((rms(&|reading| reading.pixel_error) / actual - 1.0).abs() < 0.15, "{sampler:?}");
    }
}

#[test]
fn a_scenes_bounce_limit_and_sampler_reach_its_pictures() {
    let mut scene = reference_scene("room");
    (scene.sampling.bounces, scene.sampling.sampler) = (Some(1), raygarden::scene::Sampler::Random);
    let mut view = View::showing(Shown::Picture, &scene.sampling);
    view.exposures[0].samples = 4;
    let picture = still(&scene, &view, (SMALL, &Look::PLAIN), false, &|| false, &|_| ()).unwrap().remove(0);
    let settings = Settings { bounces: Some(1), pattern: Pattern::Random, ..Settings::default() };
    assert!(picture.values == Some(render_with(&scene, settings, SMALL, 4)));
}

#[test]
fn at_8_samples_the_denoised_room_has_a_quarter_of_the_raw_error() {
    let (scene, size, mut view) = (reference_scene("room"), UVec2::new(320, 180), View::plain());
    view.exposures[0].samples = 8;
    let truth = render_with(&scene, Settings { seed: 1, ..Settings::default() }, size, 1024);
    let [raw, clean] = [false, true].map(|denoise| {
        let picture = still(&scene, &view, (size, &Look::PLAIN), denoise, &|| false, &|_| ()).unwrap().remove(0);
        picture.values.unwrap()
    });
    // Of what a screen can show, as in the benchmarks.
    let clipped = |image: &Image| image.map(|light| light.min(Vec3::ONE));
    let [clean, raw] = [clean, raw].map(|image| clipped(&image).rms_difference(&clipped(&truth)));
    assert!(clean <= 0.25 * raw, "{}", clean / raw);
}

#[test]
fn an_error_in_red_alone_shows_in_the_false_colours() {
    let red =
        scene(&format!("sky = {{ kind = 'image' }}\n{FLOOR}material = {{ kind = 'diffuse', albedo = [0.9, 0, 0] }}"));
    let mut view = View::showing(Shown::StandardError, &red.sampling);
    view.exposures.iter_mut().for_each(|exposure| exposure.samples = 1);
    let picture = still(&red, &view, (SMALL, &Look::PLAIN), false, &|| false, &|_| ()).unwrap().remove(0);
    let floor = &picture.shown.pixels[picture.shown.pixels.len() / 2..];
    assert!(floor.iter().filter(|pixel| pixel[0] > 100).count() > floor.len() / 2);
}
