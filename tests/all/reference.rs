//! Pictures against those that Mitsuba 3 made; see tests/reference/README.md.

use glam::{DVec3, UVec2};
use raygarden::film::{Film, Image, Layers};
use raygarden::math::InstructionSet;
use raygarden::scene::Scene;
use raygarden::transport::walk::{Settings, Tracer};

use crate::support::*;

const SIZE: UVec2 = UVec2::new(320, 180);
const BLOCK: u32 = 20;

fn assert_matches(name: &str, picture: &Image) {
    let (mut total, mut expected_total) = (DVec3::ZERO, DVec3::ZERO);
    let rows = csv::Reader::from_path(reference(&format!("{name}.csv"))).unwrap().into_deserialize();
    for (row, column, red, green, blue) in rows.map(Result::<(u32, u32, f64, f64, f64), _>::unwrap) {
        let block =
            Image::from_fn(UVec2::splat(BLOCK), |pixel| picture.at(UVec2::new(column, row) * BLOCK + pixel)).mean();
        let expected = DVec3::new(red, green, blue);
        assert!(
            (block - expected).abs().cmple(0.01 * expected + 0.004).all(),
            "{name} ({row}, {column}): {block}, not {expected}"
        );
        (total, expected_total) = (total + block, expected_total + expected);
    }
    assert_close(total / expected_total, DVec3::ONE, 0.003);
}

fn on_every_instruction_set(name: &str, scene: &Scene, bounces: Option<u32>, samples: u32) {
    let world = scene.snapshot();
    for set in InstructionSet::available() {
        let mut tracer = Tracer::new(&world, Settings { bounces, ..Settings::default() });
        tracer.instruction_set = set;
        let film = Film::exposed(&tracer, SIZE, Layers::default(), samples);
        assert_eq!(film.invalid_samples(), 0, "{}", set.name());
        assert_matches(name, &film.mean());
    }
}

#[test]
fn boxes() {
    on_every_instruction_set("boxes", &reference_scene("boxes"), Some(4), 64);
}

#[test]
fn knot() {
    let text = std::fs::read_to_string(reference("knot.toml")).unwrap().replace("knot.obj", "model.obj");
    on_every_instruction_set("knot", &scene_with_obj(&text, &knot_obj(1000)).unwrap(), None, 64);
}

#[test]
fn tea() {
    on_every_instruction_set("tea", &reference_scene("tea"), None, 128);
}

#[test]
fn wax() {
    assert_matches("wax", &render_with(&reference_scene("wax"), Settings::default(), SIZE, 512));
}
