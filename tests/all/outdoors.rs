//! The sea, the fog and the sky.

use glam::{DVec3, UVec2, Vec3};
use raygarden::lessons::find;
use raygarden::math::{Mask, lanes, portable};
use raygarden::scene::{Fog, Scene, bearing};
use raygarden::transport::Settings;
use raygarden::transport::medium::fog::FogMethod;

use crate::support::*;

/// Level, clear water under a sky of 1.
fn calm_sea(position: [f64; 3], look_at: [f64; 3], more: &str) -> Scene {
    scene(&format!(
        "camera = {{ position = {position:?}, look_at = {look_at:?}, fov = 0.5 }}\nsky = {{ kind = 'uniform', radiance = 1 }}
         sea = {{ wind = 0, turbidity = 0 }}\n{more}"
    ))
}

#[test]
fn from_under_the_sea_the_sky_shows_in_snells_window_only() {
    let sigma = DVec3::new(0.35, 0.05, 0.02);
    let overhead = render(&calm_sea([0.0, -2.0, 0.0], [0.0, 0.0, 0.001], ""), 64).mean();
    let admitted = overhead / ((-2.0 * sigma).exp() * 1.333 * 1.333);
    assert_close(admitted, DVec3::splat(1.0 - (0.333f64 / 2.333).powi(2)), 2e-3);
    assert!(render(&calm_sea([0.0, -2.0, 0.0], [20.0, 0.0, 0.0], ""), 64).mean().z < 0.01);
}

#[test]
fn the_sea_reaches_the_horizon_in_any_wind() {
    for wind in [0.0, 0.1, 2.0, 30.0] {
        let world = scene(&format!("camera = {{ position = [0, 100, 0] }}\nsea = {{ wind = {wind} }}")).snapshot();
        let hit = world.geometry.first_hit(Vec3::ZERO, Vec3::new(0.0, -100.0, -5e4).normalize());
        assert!(hit.is_some_and(|hit| world.is_sea(hit.object.first())), "{wind}");
    }
}

#[test]
fn a_glass_ball_nests_in_the_sea() {
    let looking_up = |more| render(&calm_sea([0.0, -3.0, 0.0], [0.0, 0.0, 0.001], more), 64).mean();
    let ball = "[[object]]\nposition = [0, -1.5, 0]\nshape = { kind = 'sphere', radius = 1 }\nmaterial = { kind = 'medium', eta = 1.333 }";
    assert_close(looking_up(ball) / looking_up(""), (2.0 * DVec3::new(0.35, 0.05, 0.02)).exp(), 0.01);
}

#[test]
fn the_sea_is_the_same_ten_kilometres_away_and_a_day_later() {
    let waves =
        |origin: f64, time| raygarden::transport::sea::Waves::new(8.0, 1.0, time, glam::DVec2::new(origin, 0.0));
    let at = |origin: f64, x: f64| {
        waves(origin, 86_400.0).position([x, 0.0].map(raygarden::math::lane), raygarden::math::lane(0.0)).first().y
    };
    assert!((at(10_000.0, 7.0) - at(10_004.0, 3.0)).abs() < 1e-5);
}

#[test]
fn fog_that_absorbs_nothing_passes_the_white_furnace() {
    for g in [-1.0, 0.0, 0.85, 1.0] {
        let furnace = scene(&format!(
            "sky = {{ kind = 'uniform', radiance = 1 }}\nfog = {{ beta = 0.05, falloff = 0.05, omega = 1, g = {g} }}
             [[object]]\nposition = [0, -0.5, 0]\nshape = {{ kind = 'box', size = [1e5, 1, 1e5] }}\nmaterial = {{ kind = 'diffuse', albedo = 1 }}"
        ));
        assert_close(render(&furnace, 32).mean(), DVec3::ONE, 2e-3);
    }
}

#[test]
fn fog_in_a_sealed_room_is_dark() {
    let daylight = "sun = {}\nsky = { kind = 'uniform', radiance = 1 }\nfog = { beta = 0.1 }\n";
    let room = scene(&(daylight.to_owned() + &object("'box', size = 20", "'diffuse'", [0.0; 3])));
    assert_eq!(render(&room, 16).mean(), DVec3::ZERO);
}

#[test]
fn closed_form_fog_is_near_traced_fog() {
    for azimuth in [-11, 90, 180] {
        let mut lesson = find("6.5").unwrap();
        lesson.assign([format!("sun_azimuth={azimuth}").as_str()]).unwrap();
        let mut scene = lesson.alone();
        // The disc is the same in both, and would outshine the rest.
        scene.sun.as_mut().unwrap().angular_radius = 0.0;
        let mean =
            |method| render_with(&scene, Settings { fog: Some(method), ..Settings::default() }, SMALL, 512).mean();
        let ratio = mean(FogMethod::ClosedForm) / mean(FogMethod::Traced);
        println!("sun at {azimuth}°: {ratio:.3}");
        assert_close(ratio, DVec3::ONE, 0.12);
    }
}

#[test]
fn fog_has_no_line_at_eye_level_and_is_there_from_far_above() {
    let mut level = scene(
        "camera = { position = [0, 2, 0], look_at = [0, 2, -1], fov = 0.01 }\nsky = { kind = 'uniform', radiance = 1 }\nfog = { method = 'closed_form' }",
    );
    level.objects.push(raygarden::lessons::kit::block(
        "",
        DVec3::new(0.0, 0.0, -200.0),
        DVec3::splat(9.0),
        DVec3::ZERO,
    ));
    let column = render_with(&level, Settings { pixel_centres: true, ..Settings::default() }, UVec2::new(1, 101), 1);
    assert!(column.pixels.windows(2).all(|pair| (pair[0].y - pair[1].y).abs() < 1e-5) && column.pixels[50].y > 0.1);

    let mut above = scene(
        "camera = { position = [0, 9000, 0], look_at = [0, 0, 0], fov = 0.01 }\nsun = { elevation = 90 }\n[[object]]\nposition = [0, -50, 0]\nshape = { kind = 'box', size = 100 }",
    );
    let clear = render(&above, 1).mean();
    for method in [FogMethod::ClosedForm, FogMethod::Traced] {
        above.fog = Some(Fog { beta: 0.05, falloff: 0.1, omega: 0.0, method, ..Fog::default() });
        assert_close(render(&above, 256).mean() / clear, DVec3::splat((-1f64).exp()), 0.004);
    }
}

#[test]
fn the_sky_is_blue_at_noon_and_the_sun_red_at_sunset() {
    let lights = |elevation| {
        scene(&format!("sun = {{ elevation = {elevation}, irradiance = 1 }}\nsky = {{ kind = 'atmosphere' }}")).lights()
    };
    let (noon, sunset) = (lights(90), lights(1));
    // Straight up, each layer's optical depth is its coefficient times its scale height.
    let depth = DVec3::new(5.802, 13.558, 33.1) * 8e-3 + 4.44 * 1.2e-3 + DVec3::new(0.650, 1.881, 0.085) * 15e-3;
    assert_close(noon.sun.unwrap().irradiance.as_dvec3(), (-depth).exp(), 1e-3);
    let sky = noon.sky.toward(lanes(bearing(40.0, 0.0).as_vec3()), Mask::splat(portable(), true)).first();
    assert!(sky.z > 1.5 * sky.y && sky.y > 1.5 * sky.x);
    // About half of what the air scatters comes down, and the ground's light adds a little.
    let diffuse = render(&scene("camera = { position = [0, 3, 0], look_at = [0, 0, 0], fov = 1 }\nsun = { elevation = 90, irradiance = 1 }\nsky = { kind = 'atmosphere' }\n[[object]]\nshape = { kind = 'box' }\nmaterial = { kind = 'diffuse', albedo = 1 }"), 64).mean().z * std::f64::consts::PI - (-depth.z).exp();
    assert!((0.45..0.75).contains(&(diffuse / (1.0 - (-depth.z).exp()))), "{diffuse}");
    let Vec3 { x: red, y: green, z: blue } = sunset.sun.unwrap().irradiance;
    assert!(red > 2.0 * green && green > 10.0 * blue);
    assert!(lights(-3).sun.unwrap().irradiance == Vec3::ZERO && lights(-3).sky.mean().z > 0.0);
}
