//! Default pictures against brute force, in which nothing is approximated and only bounce rays find the lights.
//! Brute force is slow, so its pictures are on record; see tests/reference/README.md.

use std::collections::HashMap;

use glam::{DVec3, UVec2};
use raygarden::film::Image;
use raygarden::scene::Scene;
use raygarden::transport::Settings;
use raygarden::transport::sampling::Strategy;

use crate::support::*;

const SIZE: UVec2 = UVec2::splat(48);
const BLOCK: u32 = 8;

/// Wide, so that brute force finds them.
const SUN: &str = "sun = { elevation = 30, azimuth = 70, angular_radius = 20 }\n";
const LAMP: &str = "[[object]]\nposition = [2.2, 2.4, -0.6]\nshape = { kind = 'sphere', radius = 0.8 }
    material = { kind = 'diffuse', albedo = 0 }\nemission = 10\n";
const FROM_ABOVE: &str = "camera = { position = [0, 3.2, 3.6], look_at = [-0.5, 0.3, 0], fov = 38 }\n";
const CLOSE: &str = "camera = { position = [0, 1.8, 2.6], look_at = [0, 0.6, 0], fov = 28 }\n";

fn ball(material: &str) -> String {
    object("'sphere', radius = 0.6", material, [0.0, 0.7, 0.0])
}

fn cuboid(material: &str) -> String {
    object("'box', size = [1.4, 0.9, 1.2]", material, [0.0, 0.46, 0.0]) + "rotation = [0, 20, 0]\n"
}

fn brute_force(scene: &Scene, settings: Settings, samples: u32) -> Image {
    let mut scene = scene.clone();
    (scene.sampling.reference, scene.sampling.strategy) = (true, Strategy::Bsdf);
    render_with(&scene, Settings { seed: settings.seed + 1, ..settings }, SIZE, samples)
}

/// The red, green and blue of each block's mean.
fn blocks(picture: &Image) -> Vec<f64> {
    let mean = |block: UVec2| Image::from_fn(UVec2::splat(BLOCK), |pixel| picture.at(block * BLOCK + pixel)).mean();
    Image::from_fn(SIZE / BLOCK, mean).pixels.into_iter().flat_map(|mean| mean.to_array()).collect()
}

/// The largest miss of any block and channel, as a share of the 4% + 0.01 that is allowed.
fn largest_miss(picture: &Image, truth: &[f64]) -> f64 {
    let blocks = blocks(picture);
    assert_eq!(blocks.len(), truth.len());
    blocks.iter().zip(truth).map(|(own, truth)| (own - truth).abs() / (0.04 * truth + 0.01)).fold(0.0, f64::max)
}

/// By case. With `RAYGARDEN_RECORD` set they are traced again first.
fn recorded(group: &str, settings: Settings, cases: &[(&str, Scene)]) -> HashMap<String, Vec<f64>> {
    let path = reference(&format!("brute-force/{group}.csv"));
    if std::env::var_os("RAYGARDEN_RECORD").is_some() {
        let mut table = csv::Writer::from_path(&path).unwrap();
        for (name, scene) in cases {
            let truth = blocks(&brute_force(scene, settings, 8192));
            table.write_field(name).unwrap();
            table.write_record(truth.iter().map(|mean| format!("{mean:.4}"))).unwrap();
        }
    }
    let rows = csv::ReaderBuilder::new().has_headers(false).from_path(path).unwrap().into_deserialize();
    rows.map(Result::unwrap).collect()
}

fn assert_as_recorded(group: &str, settings: Settings, cases: &[(&str, Scene)]) -> HashMap<String, Vec<f64>> {
    let truths = recorded(group, settings, cases);
    let miss = |(name, scene): &(&str, Scene)| {
        (name.to_string(), largest_miss(&render_with(scene, settings, SIZE, 1024), &truths[*name]))
    };
    let misses: Vec<_> = cases.iter().map(miss).collect();
    println!("{misses:.2?}");
    assert!(misses.iter().all(|&(_, miss)| miss < 1.0));
    truths
}

fn assert_all_match<const N: usize>(group: &str, cases: [(&str, String); N]) {
    assert_as_recorded(group, Settings::default(), &cases.map(|(name, text)| (name, scene(&(text + FLOOR)))));
}

#[test]
fn caustics_of_every_light_and_body() {
    let (sunlit, lamplit) = (FROM_ABOVE.to_owned() + SUN, FROM_ABOVE.to_owned() + LAMP);
    let mirror = object("'box', size = [4, 2, 0.05]", "'metal', preset = 'gold'", [0.0, 1.0, -1.0]);
    let inner = |material| object("'sphere', radius = 0.3", material, [0.0, 0.5, 0.0]);
    assert_all_match(
        "caustics",
        [
            ("glass ball", sunlit.clone() + &ball("'medium'")),
            ("glass ball, lamp", lamplit.clone() + &ball("'medium', sigma_a = [0.1, 0.4, 1]")),
            ("glass ball, image sky", FROM_ABOVE.to_owned() + "sky = { kind = 'image' }\n" + &ball("'medium'")),
            ("glass ball in a mirror", sunlit.clone() + &ball("'medium'") + &mirror),
            ("glass cube", sunlit.clone() + &cuboid("'medium'")),
            ("glass cube, lamp", lamplit + &cuboid("'medium'")),
            ("bubble in water", sunlit.clone() + &cuboid("'medium', eta = 1.33") + &inner("'medium', eta = 1")),
            ("lamp in a globe", FROM_ABOVE.to_owned() + &ball("'medium'") + &inner("'diffuse'") + "emission = 9\n"),
            ("varnish", sunlit.clone() + &cuboid("'standard', roughness = 0, clearcoat = 1")),
            ("dispersion", sunlit.clone() + &ball("'medium', abbe = 5")),
            ("smooth mesh", sunlit + &object("'built_in', form = 'candle'", "'medium'", [0.0; 3])),
        ],
    );
}

#[test]
fn a_bounce_limit_counts_the_events_of_a_caustic() {
    let sunlit = FROM_ABOVE.to_owned() + SUN;
    let cases = [("ball", ball("'medium'")), ("cube", cuboid("'medium'"))];
    let cases = cases.map(|(name, body)| (name, scene(&(sunlit.clone() + &body + FLOOR))));
    for bounces in [2, 3] {
        let settings = Settings { bounces: Some(bounces), ..Settings::default() };
        let truths = assert_as_recorded(&format!("{bounces}-bounces"), settings, &cases);
        // Brute force itself must still give what is on record.
        assert!(largest_miss(&brute_force(&cases[0].1, settings, 8192), &truths["ball"]) < 1.0);
    }
}

#[test]
fn haze_and_fog() {
    let (sunlit, lamplit) = (FROM_ABOVE.to_owned() + SUN, FROM_ABOVE.to_owned() + LAMP);
    let fog = "fog = { beta = 0.15, falloff = 0.4, g = 0.5 }\n";
    assert_all_match(
        "haze",
        [
            ("smoke", sunlit.clone() + &cuboid("'medium', eta = 1, sigma_a = 0.1, sigma_s = [1, 2, 4], g = 0.6")),
            ("faintly cloudy ball", sunlit.clone() + &ball("'medium', sigma_s = 0.3")),
            ("cloudy tank", sunlit.clone() + &cuboid("'medium', eta = 1.33, sigma_s = 1.5, g = 0.3")),
            ("cloudy tank, lamp", lamplit.clone() + &cuboid("'medium', eta = 1.33, sigma_s = 1.5, g = 0.3")),
            (
                "cloudy pane",
                sunlit.clone() + &object("'box', size = [2, 0.04, 2]", "'medium', sigma_s = 5", [0.0, 0.6, 0.0]),
            ),
            ("glass in fog", fog.to_owned() + &sunlit + &ball("'medium'")),
            ("lamp in fog", fog.to_owned() + &lamplit + &ball("'diffuse'")),
        ],
    );
}

/// The thinnest bodies that have the lobe are where it errs most.
#[test]
fn the_exit_lobe_of_wax() {
    let sunlit = CLOSE.to_owned() + SUN;
    let wax = |more: &str| format!("'medium', eta = 1.44, sigma_a = [0.03, 0.3, 1.5], {more}");
    assert_all_match(
        "wax",
        [
            ("thin ball", sunlit.clone() + &ball(&wax("sigma_s = 3.9"))),
            ("thin ball, forward", sunlit.clone() + &ball(&wax("sigma_s = 6.5, g = 0.8"))),
            ("dense ball", sunlit.clone() + &ball(&wax("sigma_s = 12"))),
            ("dense ball, backward", sunlit.clone() + &ball(&wax("sigma_s = 8, g = -0.7"))),
            ("dark ball", sunlit.clone() + &ball("'medium', sigma_a = [1, 10, 50], sigma_s = 30")),
            ("ball of low index", sunlit.clone() + &ball("'medium', eta = 1.05, sigma_s = 8")),
            ("ball of high index", sunlit.clone() + &ball("'medium', eta = 2.4, sigma_a = 0.3, sigma_s = 8")),
            ("thin cube", sunlit.clone() + &cuboid(&wax("sigma_s = 5.5"))),
            ("cube, lamp", CLOSE.to_owned() + LAMP + &cuboid(&wax("sigma_s = 12, g = 0.3"))),
        ],
    );
}

#[test]
fn the_sea_from_above_and_below() {
    let cases = [
        ("sea bed from above", 60, [0, 6, 0], [1, -4, 0]),
        ("sea bed, low sun", 22, [0, 6, 0], [1, -4, 0]),
        ("sea bed from under water", 45, [0, -2, 0], [1, -4, 0]),
        ("wall lit by glitter", 25, [0, 3, -4], [0, 3, 9]),
    ];
    let cases = cases.map(|(name, elevation, eye, target)| {
        let (bed, wall) = (
            object("'box', size = [400, 1, 400]", "'diffuse'", [0.0, -4.5, 0.0]),
            object("'box', size = [12, 8, 1]", "'diffuse'", [0.0, 4.0, 9.0]),
        );
        let scene = scene(&format!(
            "camera = {{ position = {eye:?}, look_at = {target:?} }}
             sun = {{ elevation = {elevation}, angular_radius = 20 }}\nsea = {{ time = 1.7 }}\n{bed}{wall}"
        ));
        (name, scene)
    });
    assert_as_recorded("sea", Settings::default(), &cases);
}

/// Under an even sky, where walks are tens of thousands of steps long.
#[test]
fn the_long_strides_of_long_walks() {
    for medium in ["sigma_s = 400, sigma_a = [0, 0.001, 0.01]", "sigma_s = 3000, g = 0.95, sigma_a = [0, 0.01, 0.1]"] {
        let head = "camera = { position = [0, 0.7, 3], look_at = [0, 0.7, 0], fov = 10 }\nsky = { kind = 'uniform', radiance = 1 }\n";
        let scene = scene(&(head.to_owned() + &ball(&format!("'medium', {medium}")) + FLOOR));
        let [picture, truth] =
            [render_with(&scene, Settings::default(), SIZE, 16), brute_force(&scene, Settings::default(), 16)];
        println!("{medium}: {:.4}", picture.mean() / truth.mean());
        assert_close(picture.mean() / truth.mean(), DVec3::ONE, 0.015);
    }
}

#[test]
fn filtered_textures_keep_each_blocks_colour() {
    let floor = |size: f64| {
        format!(
            "sky = {{ kind = 'uniform', radiance = 1 }}\n{FLOOR}texture = 'built-in:checker'\ntexture_size = {size}\n"
        )
    };
    let cases = [
        ("to the horizon", format!("camera = {{ position = [0, 0.3, 5], fov = 10 }}\n{}", floor(0.1))),
        ("finer than the pixels", format!("camera = {{ position = [0, 9, 9], fov = 10 }}\n{}", floor(0.1))),
        ("in a mirror", format!("{CLOSE}{}{}", floor(0.05), ball("'metal'"))),
        (
            "under a lens",
            format!("camera = {{ position = [0, 9, 0.1], fov = 10 }}\n{}{}", floor(0.1), ball("'medium', eta = 1.5")),
        ),
    ];
    for (name, text) in cases {
        let (filtered, mut exact) = (scene(&text), scene(&text));
        exact.sampling.reference = true;
        let [filtered, exact] = [filtered, exact].map(|scene| render_with(&scene, Settings::default(), SIZE, 256));
        let miss = largest_miss(&filtered, &blocks(&exact));
        println!("texture {name}: {miss:.2}");
        assert!(miss < 1.0 && filtered.pixels != exact.pixels, "{name}: {miss}");
    }
}
