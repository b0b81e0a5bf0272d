//! Lamps against closed forms, and the three strategies against each other.

use std::f64::consts::PI;

use glam::{DVec3, UVec2, dvec3};
use raygarden::film::Image;
use raygarden::lessons::kit::Estimate;
use raygarden::math::LUMINANCE;
use raygarden::preview::{Happening, PixelProbe};
use raygarden::scene::Scene;
use raygarden::transport::light::blackbody;
use raygarden::transport::sampling::Strategy;
use raygarden::transport::{Settings, Source};

use crate::support::*;

const STRATEGIES: [Strategy; 3] = [Strategy::Mis, Strategy::Light, Strategy::Bsdf];
/// A square of side 2 in the plane y = 0, whose outside is −Y.
const SQUARE: &str = "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4";

/// A white floor at y = 0, seen at the origin from just above, so that the picture is E/π.
fn over_a_floor(lamp: &str, obj: &str) -> Scene {
    let text = format!(
        "camera = {{ position = [0, 0.1, 0.01], look_at = [0, 0, 0], fov = 0.1 }}
         [[object]]\nposition = [0, -0.5, 0]\nshape = {{ kind = 'box', size = [20, 1, 20] }}\nmaterial = {{ kind = 'diffuse', albedo = 1 }}
         [[object]]\nmaterial = {{ kind = 'diffuse', albedo = 0 }}\n{lamp}"
    );
    scene_with_obj(&text, obj).unwrap()
}

#[track_caller]
fn assert_irradiance(scene: &Scene, expected: f64) {
    for strategy in STRATEGIES {
        let picture = render_with(scene, Settings { strategy: Some(strategy), ..Settings::default() }, SMALL, 256);
        let found = Estimate::of(picture.pixels.iter().map(|pixel| PI * f64::from(pixel.y)));
        let precise = found.error <= 0.003 * expected;
        assert!(
            precise && (found.value - expected).abs() <= 5.0 * found.error + 2e-4 * expected,
            "{strategy:?}: {found:?}, not {expected}"
        );
    }
}

/// Of a square of side 2 and radiance 1, at this height over the point (Lambert's formula).
fn under_a_square(height: f64) -> f64 {
    let sine = 1.0 / (1.0 + height * height).sqrt();
    4.0 * sine * sine.atan()
}

#[test]
fn a_ball_gives_pi_l_r_squared_over_d_squared_times_the_cosine() {
    let ball = over_a_floor("position = [1, 2, 0]\nshape = { kind = 'sphere', radius = 0.7 }\nemission = 3", "");
    assert_irradiance(&ball, PI * 3.0 * 0.49 / 5.0 * 2.0 / 5f64.sqrt());
}

#[test]
fn a_flattened_ball_gives_the_light_of_a_disc() {
    let disc = over_a_floor(
        "position = [0, 2, 0]\nscale = [1, 1e-4, -1]\nshape = { kind = 'sphere', radius = 1 }\nemission = 1",
        "",
    );
    assert_irradiance(&disc, PI / 5.0);
}

#[test]
fn a_square_gives_the_same_light_as_a_box_and_as_a_mesh_however_it_is_placed() {
    for (placing, shape) in [
        ("position = [0, 1.5, 0]", "'box', size = [2, 1, 2]"),
        ("position = [0, 1.25, 0]\nrotation = [90, 33, 0]\nscale = [-1, 2, 1]", "'box', size = [2, 1, 0.5]"),
        ("position = [0, 1, 0]", "'mesh', file = 'model.obj'"),
        ("position = [0, 1, 0]\nrotation = [180, 10, 0]\nscale = [1, -7, 1]", "'mesh', file = 'model.obj'"),
    ] {
        assert_irradiance(
            &over_a_floor(&format!("{placing}\nshape = {{ kind = {shape} }}\nemission = 1"), SQUARE),
            under_a_square(1.0),
        );
    }
}

#[test]
fn a_mesh_glows_only_on_the_side_where_its_file_runs_anticlockwise() {
    let mesh = "position = [0, 1, 0]\nshape = { kind = 'mesh', file = 'model.obj' }\nemission = 1";
    assert_irradiance(&over_a_floor(mesh, &SQUARE.replace("f 1 2 3 4", "f 4 3 2 1")), 0.0);
    // A roof whose faces point inward looks like a solid that is inside out.
    assert_irradiance(
        &over_a_floor(mesh, &SQUARE.replace("f 1 2 3 4", "v 0 1 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5")),
        under_a_square(1.0),
    );
}

#[test]
fn points_and_spots_follow_the_inverse_square_law_and_their_cones() {
    let head_on = 8.0 / 4.0;
    assert_irradiance(
        &over_a_floor("position = [2, 2, 0]\nshape = { kind = 'point', intensity = 8 }", ""),
        head_on / 8f64.sqrt(),
    );
    for (tilt, share) in [(0, 1.0), (19, 1.0), (25, 0.75), (41, 0.0), (180, 0.0)] {
        let spot = format!(
            "position = [0, 2, 0]\nrotation = [{tilt}, 70, 0]\nshape = {{ kind = 'spot', intensity = 8, angle = 40, blend = 0.5 }}"
        );
        assert_irradiance(&over_a_floor(&spot, ""), share * head_on);
    }
}

#[test]
fn a_thousand_spots_and_points_add_up() {
    let (mut lamps, mut expected) = (Vec::new(), 0.0);
    for index in 0..1000 {
        let (turn, out) = (f64::from(index) * 2.4, f64::from(index).sqrt() * 0.3);
        let (position, intensity) =
            (dvec3(out * turn.cos(), f64::from(index % 7) - 1.5, out * turn.sin()), f64::from(index % 5));
        let (kind, is_lit) = match index % 2 {
            0 => ("'point'", position.y > 0.0),
            _ => ("'spot', angle = 45, blend = 0", position.y > out),
        };
        lamps.push(format!("position = {position}\nshape = {{ kind = {kind}, intensity = {intensity} }}\n"));
        expected += if is_lit { intensity * position.y / position.length().powi(3) } else { 0.0 };
    }
    assert_irradiance(&over_a_floor(&lamps.join("[[object]]\n"), ""), expected);
}

#[test]
fn in_a_closed_room_that_glows_evenly_each_bounce_adds_the_albedo_times_as_much() {
    let inward = "v -1 -1 -1\nv 1 -1 -1\nv 0 -1 2\nv 0 2 0\nf 3 2 1\nf 1 2 4\nf 2 3 4\nf 3 1 4";
    let room = "camera = { position = [0, 0, 0], look_at = [1, 0, 0] }
        [[object]]\nscale = [1, 2, 3]\nshape = { kind = 'mesh', file = 'model.obj' }\nmaterial = { kind = 'diffuse', albedo = 0.5 }\nemission = 1";
    let room = scene_with_obj(room, inward).unwrap();
    for (bounces, expected) in [(Some(0), 1.0), (Some(1), 1.5), (Some(3), 1.875), (None, 2.0)] {
        assert_close(
            render_with(&room, Settings { bounces, ..Settings::default() }, SMALL, 256).mean(),
            DVec3::splat(expected),
            0.002,
        );
    }
}

/// Glossy and matte things, smoke, water and glass, under lamps of every shape.
fn cluttered(more: &str) -> Scene {
    let object = |place: &str, shape: &str, material: &str, more: &str| {
        format!(
            "[[object]]\nposition = {place}\nshape = {{ kind = {shape} }}\nmaterial = {{ kind = {material} }}\n{more}\n"
        )
    };
    let mut text = format!("camera = {{ position = [0, 2, 5], look_at = [0, 0.5, 0] }}\n{more}\n");
    text += &object(
        "[0, -0.5, 0]",
        "'box', size = [9, 1, 9]",
        "'standard', roughness = 0.6, clearcoat = 1, clearcoat_roughness = 0.4",
        "",
    );
    text += &object("[-2, 0.6, 0]", "'sphere', radius = 0.6", "'metal', preset = 'gold', roughness = 0.5", "");
    text += &object("[-0.7, 0.6, 0]", "'box'", "'medium', roughness = 0.6, sigma_s = 1, sigma_a = [0, 0.4, 1]", "");
    text += &object(
        "[0.7, 0.7, 0]",
        "'box', size = 1.2",
        "'medium', eta = 1, sigma_s = [1, 2, 3], g = 0.4",
        "emission = 0.05",
    );
    text += &object("[2, 0.7, 0]", "'sphere', radius = 0.6", "'medium', eta = 1.33, sigma_s = 1", "");
    text += &object("[2, 0.7, 0]", "'sphere', radius = 0.25", "'diffuse'", "emission = 2");
    text += &object("[1.6, 0.05, 1.4]", "'built_in', form = 'leaf'", "'leaf'", "rotation = [-60, 0, 0]");
    // It is black, because light sampling alone has no bounded variance in the creases of a lamp.
    text += &object(
        "[0, 2.2, -1]",
        "'mesh', file = 'model.obj'",
        "'diffuse', albedo = 0",
        "scale = [0.5, 0.3, 0.4]\nemission = [1, 2, 3]",
    );
    for index in 0..30 {
        let place = format!("[{}, {}, {}]", index % 6 - 3, 3 + index % 2, index / 6 - 2);
        let shape = ["'sphere', radius = 0.3", "'box', size = [0.6, 0.1, 0.4]"][index as usize % 2];
        text += &object(
            &place,
            shape,
            "'diffuse'",
            &format!("rotation = [{index}, 0, 0]\nemission = 3\ntemperature = {}", 2000 + 200 * index),
        );
    }
    scene_with_obj(&text, &knot_obj(12)).unwrap()
}

/// Each block of 16 × 12 pixels agrees to five standard errors, which must be a small share of its brightness or the picture's.
#[track_caller]
pub fn assert_strategies_agree(scene: &Scene, samples: u32, precision: f64) {
    let [both, light, bsdf] = STRATEGIES.map(|strategy| {
        render_with(
            scene,
            Settings { strategy: Some(strategy), seed: strategy as u64, ..Settings::default() },
            SMALL,
            samples,
        )
    });
    assert!(both != light && both != bsdf);
    for (other, name) in [(light, "light"), (bsdf, "BSDF")] {
        for corner in (0..12).map(|block| UVec2::new(block % 4 * 16, block / 4 * 12)) {
            let block = |picture: &Image| Image::from_fn(UVec2::new(16, 12), |pixel| picture.at(corner + pixel));
            let differences = block(&other).zip(&block(&both), |a, b| f64::from((a - b).element_sum()));
            let (difference, mean) = (Estimate::of(differences.pixels), block(&both).mean().element_sum());
            let agrees = difference.value.abs() <= 5.0 * difference.error + 1e-4 * mean;
            assert!(
                agrees && difference.error <= precision * mean.max(both.mean().element_sum()),
                "{name} at {corner}: {difference:?} of {mean}"
            );
        }
    }
}

#[test]
fn the_strategy_changes_the_noise_and_never_the_mean() {
    assert_strategies_agree(&cluttered("sky = { kind = 'uniform', radiance = 0.1 }"), 2048, 0.02);
    let outdoors = "sun = { angular_radius = 15 }\nsky = { kind = 'image' }\nfog = { beta = 0.05, falloff = 0.5, g = 0.3, method = 'traced' }";
    assert_strategies_agree(&cluttered(outdoors), 2048, 0.02);
    assert_strategies_agree(
        &cluttered("sun = { angular_radius = 15, elevation = 60 }\nsea = { level = 0.4, wind = 2 }"),
        2048,
        0.02,
    );
}

#[test]
fn the_strategies_agree_where_lamps_and_media_meet() {
    let object = |place: &str, shape: &str, material: &str, emission: u32| {
        format!(
            "[[object]]\nposition = {place}\nshape = {{ kind = {shape} }}\nmaterial = {{ kind = {material} }}\nemission = {emission}\n"
        )
    };
    let (floor, lamp) = (
        object("[0, -2, 0]", "'box', size = [40, 1, 40]", "'diffuse'", 0),
        object("[0, 2.2, 0]", "'sphere', radius = 0.6", "'diffuse'", 9),
    );
    let filling =
        |eta: f64| object("[0, 0, 0]", "'box', size = 30", &format!("'medium', eta = {eta}, sigma_a = 0.1"), 0);
    let cases = [
        // A glowing ball of frosted glass must not light itself.
        ("", object("[0, 0, 0]", "'sphere', radius = 1.2", "'medium', roughness = 0.5", 1)),
        // Inside the smoke, the sea's surface is no boundary.
        ("sea = { wind = 0 }", object("[0, 0, 0]", "'box', size = 2.4", "'medium', eta = 1, sigma_s = 1", 0) + &lamp),
        // There is no fog inside a medium.
        ("fog = { beta = 0.2, omega = 0 }", filling(1.0) + &lamp),
        // Milk in water of the same index is lit by a lamp in the water.
        (
            "",
            filling(1.33)
                + &object("[0, 0, 0]", "'sphere', radius = 1.2", "'medium', eta = 1.33, sigma_s = 2", 0)
                + &lamp,
        ),
    ];
    for (surroundings, objects) in cases {
        let camera = "camera = { position = [0, 3, 6], look_at = [0, -0.3, 0], fov = 17 }";
        assert_strategies_agree(&scene(&format!("{camera}\n{surroundings}\n{floor}{objects}")), 4096, 0.02);
    }
}

#[test]
fn lamps_light_the_same_when_the_scene_is_moved_far_away_or_scaled() {
    let near = cluttered("");
    let expected = render_with(&near, Settings { bounces: Some(1), ..Settings::default() }, SMALL, 64).mean();
    for (scale, offset) in [(1.0, 1e4), (1e3, 0.0), (1e-3, 0.0)] {
        let mut far = near.clone();
        for object in far.objects.iter_mut() {
            (object.placement.position, object.placement.scale) =
                (object.placement.position * scale + offset, object.placement.scale * scale);
            if let raygarden::scene::Material::Medium(medium) = &mut object.material {
                (medium.sigma_a, medium.sigma_s) = (medium.sigma_a / scale, medium.sigma_s / scale);
            }
        }
        (far.camera.position, far.camera.look_at) =
            (near.camera.position * scale + offset, near.camera.look_at * scale + offset);
        let found = render_with(&far, Settings { bounces: Some(1), ..Settings::default() }, SMALL, 64).mean();
        assert_close(found / expected, DVec3::ONE, 0.002);
    }
}

#[test]
fn a_point_lamp_shines_through_a_pane_and_into_wax_about_as_a_small_ball_does() {
    for (medium, tolerance) in [("eta = 1.5, sigma_a = 1", 0.03), ("eta = 1.44, sigma_s = 100, sigma_a = 1", 0.05)] {
        let slab = format!(
            "[[object]]\nposition = [0, 1, 0]\nshape = {{ kind = 'box', size = [3, 0.04, 3] }}\nmaterial = {{ kind = 'medium', {medium} }}"
        );
        let lit_by =
            |lamp: &str| render(&over_a_floor(&format!("position = [0, 4, 0]\n{lamp}\n{slab}"), ""), 2048).mean();
        let ball = lit_by(&format!("shape = {{ kind = 'sphere', radius = 0.3 }}\nemission = {}", 1.0 / (PI * 0.09)));
        assert_close(lit_by("shape = { kind = 'point', intensity = 1 }") / ball, DVec3::ONE, tolerance);
    }
}

#[test]
fn the_probe_names_each_lamp_and_its_weight() {
    let scene = cluttered("sky = { kind = 'image' }");
    let (world, mut happenings) = (scene.snapshot(), Vec::new());
    for pixel in [UVec2::new(32, 30), UVec2::new(12, 17), UVec2::new(39, 16)] {
        let probe = PixelProbe::new(&world, scene.camera.position, Settings::default(), SMALL, pixel, 64);
        for (steps, value) in probe.paths.iter().zip(&probe.values) {
            assert_close(steps.iter().map(|step| step.contribution.as_dvec3()).sum(), value.as_dvec3(), 1e-4);
            for (step, mis) in steps.iter().filter_map(|step| Some((step, step.mis?))) {
                let [own, other] = if matches!(step.happening, Happening::ShadowRay | Happening::Photons) {
                    [mis.light_pdf, mis.bsdf_pdf]
                } else {
                    [mis.bsdf_pdf, mis.light_pdf]
                };
                assert!((mis.weight - 1.0 / (1.0 + (other / own).powi(2))).abs() < 1e-5, "{step:?}");
                if let Source::Lamp { object } = mis.source {
                    assert!(scene.objects[object as usize].light() != DVec3::ZERO);
                    assert!(step.happening == Happening::ShadowRay || step.object == Some(object));
                    happenings.push(step.happening);
                }
            }
        }
    }
    assert!(happenings.contains(&Happening::Lamp) && happenings.contains(&Happening::ShadowRay));
}

#[test]
fn black_bodies_have_the_chromaticities_of_the_planckian_locus() {
    // The first is CIE illuminant A.
    for (kelvin, x, y) in [(2856.0, 0.4476, 0.4074), (6500.0, 0.3135, 0.3237), (10_000.0, 0.2807, 0.2884)] {
        let color = blackbody::color(kelvin);
        let xyz = dvec3(
            color.dot(dvec3(0.4124, 0.3576, 0.1805)),
            color.dot(LUMINANCE.as_dvec3()),
            color.dot(dvec3(0.0193, 0.1192, 0.9505)),
        );
        assert_close(xyz / xyz.element_sum(), dvec3(x, y, 1.0 - x - y), 0.002);
        assert!((xyz.y - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_lens_keeps_its_focus_sharp_and_spreads_a_point_elsewhere_over_its_circle_of_confusion() {
    // A pixel is 1 cm wide at 4 m.
    let lit_pixels = |distance: f64| {
        let fov = 2.0 * (0.005f64 * 101.0 / 4.0).atan().to_degrees();
        let scene = scene(&format!(
            "camera = {{ position = [0, 0, 0], look_at = [0, 0, -1], fov = {fov}, aperture = 0.4, focus_distance = 4 }}
             [[object]]\nposition = [0, 0, {}]\nshape = {{ kind = 'sphere', radius = {} }}\nemission = 1",
            -distance,
            0.01 * distance
        ));
        let picture = render_with(&scene, Settings::default(), UVec2::splat(101), 1024);
        let weighted = |weight: fn(f32) -> f32| {
            let spread =
                Image::from_fn(picture.size, |at| picture.at(at) * weight((at.as_vec2() - 50.0).length_squared()));
            spread.mean().y * 101.0 * 101.0
        };
        (weighted(|_| 1.0), weighted(|squared| squared) / weighted(|_| 1.0))
    };
    // The ball's own radius is 4 pixels. A disc's mean squared radius is R²/2, and a blur adds its own.
    for (distance, confusion) in [(4.0, 0.0), (2.0, 20.0), (16.0, 15.0)] {
        let ((total, spread), expected) = (lit_pixels(distance), 0.5 * (16.0 + confusion * confusion) + 1.0 / 6.0);
        assert!(
            (total / (PI * 16.0) - 1.0).abs() < 0.02 && (spread / expected - 1.0).abs() < 0.02,
            "{distance}: {total} {spread}"
        );
    }
}
