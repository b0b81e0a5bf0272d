//! Pictures against those that Mitsuba 3 made; see tests/reference/README.md.

use glam::{DVec3, UVec2};
use raygarden::film::{Film, Image, Layers};
use raygarden::math::InstructionSet;
use raygarden::scene::Scene;
use raygarden::transport::{Settings, Tracer};

use crate::support::*;

const SIZE: UVec2 = UVec2::new(320, 180);
const BLOCK: u32 = 20;

fn assert_matches(name: &str, picture: &Image) {
    let [share, margin, of_mean] = match name {
        "room" | "plates" | "studio" => [0.02, 0.006, 0.007],
        "focus" | "pool" | "tank" => [0.04, 0.01, 0.015],
        _ => [0.01, 0.004, 0.003],
    };
    let (mut total, mut expected_total) = (DVec3::ZERO, DVec3::ZERO);
    let rows = csv::Reader::from_path(reference(&format!("{name}.csv"))).unwrap().into_deserialize();
    for (row, column, red, green, blue) in rows.map(Result::<(u32, u32, f64, f64, f64), _>::unwrap) {
        let block =
            Image::from_fn(UVec2::splat(BLOCK), |pixel| picture.at(UVec2::new(column, row) * BLOCK + pixel)).mean();
        let expected = DVec3::new(red, green, blue);
        assert!(
            (block - expected).abs().cmple(share * expected + margin).all(),
            "{name} ({row}, {column}): {block}, not {expected}"
        );
        (total, expected_total) = (total + block, expected_total + expected);
    }
    assert_close(total / expected_total, DVec3::ONE, of_mean);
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

#[test]
fn room() {
    on_every_instruction_set("room", &reference_scene("room"), None, 128);
}

#[test]
fn plates() {
    // The smallest lamp's highlight is so noisy that its block needs this many, for 4 standard errors.
    on_every_instruction_set("plates", &reference_scene("plates"), None, 1024);
}

#[test]
fn studio() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sky.hdr"), studio_sky()).unwrap();
    std::fs::copy(reference("studio.toml"), folder.path().join("studio.toml")).unwrap();
    let scene = raygarden::document::Document::open(Some(&folder.path().join("studio.toml"))).unwrap().compose();
    on_every_instruction_set("studio", &scene, None, 128);
}

#[test]
fn caustics() {
    for name in ["focus", "pool", "tank"] {
        on_every_instruction_set(name, &reference_scene(name), None, 64);
    }
}
