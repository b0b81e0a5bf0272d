//! Default pictures against brute force, in which nothing is approximated and only bounce rays find the lights.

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

/// The largest miss of any block and channel, as a share of the 4% + 0.01 that is allowed.
fn largest_miss(picture: &Image, truth: &Image) -> f64 {
    let of_block = |block: UVec2| {
        let mean = |image: &Image| Image::from_fn(UVec2::splat(BLOCK), |pixel| image.at(block * BLOCK + pixel)).mean();
        ((mean(picture) - mean(truth)).abs() / (0.04 * mean(truth) + 0.01)).max_element()
    };
    Image::from_fn(SIZE / BLOCK, of_block).pixels.into_iter().fold(0.0, f64::max)
}

fn assert_all_match<const N: usize>(settings: Settings, cases: [(&str, String); N]) {
    let misses = cases.map(|(name, text)| {
        let scene = scene(&(text + FLOOR));
        let miss = largest_miss(&render_with(&scene, settings, SIZE, 1024), &brute_force(&scene, settings, 8192));
        println!("{name}: {miss:.2}");
        miss
    });
    assert!(misses.iter().all(|&miss| miss < 1.0), "{misses:.2?}");
}

#[test]
fn caustics_of_every_light_and_body() {
    let (sunlit, lamplit) = (FROM_ABOVE.to_owned() + SUN, FROM_ABOVE.to_owned() + LAMP);
    let mirror = object("'box', size = [4, 2, 0.05]", "'metal', preset = 'gold'", [0.0, 1.0, -1.0]);
    let inner = |material| object("'sphere', radius = 0.3", material, [0.0, 0.5, 0.0]);
    assert_all_match(
        Settings::default(),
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
    for bounces in [2, 3].map(Some) {
        let cases = [("ball", sunlit.clone() + &ball("'medium'")), ("cube", sunlit.clone() + &cuboid("'medium'"))];
        assert_all_match(Settings { bounces, ..Settings::default() }, cases);
    }
}

#[test]
fn haze_and_fog() {
    let (sunlit, lamplit) = (FROM_ABOVE.to_owned() + SUN, FROM_ABOVE.to_owned() + LAMP);
    let fog = "fog = { beta = 0.15, falloff = 0.4, g = 0.5 }\n";
    assert_all_match(
        Settings::default(),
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
        Settings::default(),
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
    for (name, elevation, eye, target) in [
        ("sea bed from above", 60, [0, 6, 0], [1, -4, 0]),
        ("sea bed, low sun", 22, [0, 6, 0], [1, -4, 0]),
        ("sea bed from under water", 45, [0, -2, 0], [1, -4, 0]),
        ("wall lit by glitter", 25, [0, 3, -4], [0, 3, 9]),
    ] {
        let (bed, wall) = (
            object("'box', size = [400, 1, 400]", "'diffuse'", [0.0, -4.5, 0.0]),
            object("'box', size = [12, 8, 1]", "'diffuse'", [0.0, 4.0, 9.0]),
        );
        let scene = scene(&format!(
            "camera = {{ position = {eye:?}, look_at = {target:?} }}
             sun = {{ elevation = {elevation}, angular_radius = 20 }}\nsea = {{ time = 1.7 }}\n{bed}{wall}"
        ));
        let settings = Settings::default();
        let miss = largest_miss(&render_with(&scene, settings, SIZE, 1024), &brute_force(&scene, settings, 8192));
        println!("{name}: {miss:.2}");
        assert!(miss < 1.0, "{name}");
    }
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
