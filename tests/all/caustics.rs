//! Caustics, beams and spectra against closed forms.

use std::f64::consts::PI;

use glam::{DVec3, UVec2};
use raygarden::film::{Film, Image, Layers};
use raygarden::transport::{Settings, Tracer};

use crate::support::*;

/// Looks straight down from `height` at (`x`, 0, 0).
fn looking_down(x: f64, height: f64, fov: f64) -> String {
    format!("camera = {{ position = [{x}, {height}, 0], look_at = [{x}, 0, -1e-4], fov = {fov} }}\n")
}

/// It reflects all light. Its face is the plane x = −1.
fn mirror() -> String {
    object("'box', size = [0.1, 4, 4]", "'metal', eta = 0.001, k = 100", [-1.05, 2.0, 0.0])
}

/// The light that has met the floor once, after at most `events` others.
fn on_floor(text: &str, events: u32, size: UVec2, samples: u32) -> Image {
    let settings = Settings { bounces: Some(events + 1), ..Settings::default() };
    render_with(&scene(&(text.to_owned() + FLOOR)), settings, size, samples)
}

#[track_caller]
fn assert_irradiance(picture: &Image, irradiance: f64) {
    assert_close(picture.mean() / (0.7 / PI * irradiance), DVec3::ONE, 0.02);
}

const BEAM: &str = "beam = { position = [1, 4, 0], elevation = -45, azimuth = -90, radius = 0.1, irradiance = 10 }\n";

#[test]
fn a_mirror_throws_the_sun_the_beam_and_a_point_lamp() {
    let (view, size) = (looking_down(1.0, 1.0, 3.0), UVec2::splat(16));
    let sun = "sun = { elevation = 45, azimuth = 90, angular_radius = 0, irradiance = 1 }\n";
    assert_irradiance(&on_floor(&(view.clone() + sun + &mirror()), 1, size, 256), 2.0 * 0.5f64.sqrt());
    assert_irradiance(&on_floor(&(view.clone() + BEAM + &mirror()), 1, size, 256), 10.0 * 0.5f64.sqrt());
    // The lamp is 2 m above the point, and its image 4 m to the side of that.
    let lamp = "[[object]]\nposition = [1, 2, 0]\nshape = { kind = 'point', intensity = 1 }\n";
    let [with, without] = [mirror(), String::new()].map(|wall| on_floor(&(view.clone() + lamp + &wall), 1, size, 1024));
    assert_irradiance(&with.zip(&without, |with, without| with - without), 2.0 / 20f64.powf(1.5));
}

#[test]
fn a_beam_lands_where_snells_law_puts_it() {
    let (eta, water) = (1.333f64, object("'box', size = [12, 1, 12]", "'medium', eta = 1.333", [0.0, 0.5, 0.0]));
    let seen_at = |x: f64| on_floor(&(looking_down(x, 0.9, 1.0) + BEAM + &water), 1, UVec2::splat(8), 64);
    // At 45°, water reflects 2.8%.
    assert_irradiance(&seen_at(-2.0 - (0.5f64.sqrt() / eta).asin().tan()), 10.0 * 0.5f64.sqrt() * 0.972);
    assert_eq!(seen_at(-3.0).mean(), DVec3::ZERO);
}

#[test]
fn a_beam_shows_in_haze_before_and_after_a_mirror() {
    let haze = "fog = { beta = 0.001, falloff = 0, g = 0, omega = 1 }\n";
    for y in [3.0, 1.0] {
        let view = format!("camera = {{ position = [0, {y}, 1.9], look_at = [0, {y}, 0], fov = 1 }}\n");
        let settings = Settings { bounces: Some(2), ..Settings::default() };
        let picture = render_with(&scene(&(view + haze + BEAM + &mirror())), settings, UVec2::splat(16), 1024);
        // The phase function at a right angle, over the beam's width.
        let phase = (0.72 + 0.28 * 0.75) / (4.0 * PI);
        assert_close(picture.mean() / (0.001 * 0.2 * 10.0 * phase), DVec3::ONE, 0.04);
    }
}

#[test]
fn a_caustics_edge_is_as_sharp_as_a_shadows() {
    // The mirror's top edge ends its light at x = 3, and a wall's would end its shadow there.
    let width = |azimuth: i32, wall: String| {
        let sun = format!("sun = {{ elevation = 45, azimuth = {azimuth}, angular_radius = 0 }}\n");
        let widths = (0..8).map(|eighth| {
            let view = looking_down(3.0 + 0.001 * f64::from(eighth), 2.0, 40.0);
            let picture = on_floor(&(view + &sun + &wall), 1, UVec2::splat(180), 64);
            let column = |x: u32| (0..180).map(|y| f64::from(picture.at(UVec2::new(x, y)).y)).sum::<f64>();
            let share = |x: u32| (column(x) - column(100)) / (column(80) - column(100));
            (86..94).map(|x| share(x) * (1.0 - share(x))).sum::<f64>()
        });
        widths.sum::<f64>()
    };
    let wall = object("'box', size = [0.1, 4, 4]", "'diffuse', albedo = 0", [-1.05, 2.0, 0.0]);
    let ratio = width(90, mirror()) / width(-90, wall);
    assert!((1.0..1.25).contains(&ratio), "{ratio}");
}

#[test]
fn a_sunlit_room_behind_a_pane_is_as_clean_as_with_none() {
    let mut room =
        "camera = { position = [0, 1.5, 1.9], look_at = [0, 0.6, 0], fov = 70 }\nsun = { elevation = 35 }\n".to_owned();
    for (size, position) in [
        ("[0.1, 3, 4]", [-2.0, 1.5, 0.0]),
        ("[0.1, 3, 4]", [2.0, 1.5, 0.0]),
        ("[4, 3, 0.1]", [0.0, 1.5, 2.0]),
        ("[4, 0.1, 4]", [0.0, 3.0, 0.0]),
        ("[4, 1, 0.1]", [0.0, 0.5, -2.0]),
    ] {
        room += &object(&format!("'box', size = {size}"), "'diffuse'", position);
    }
    let noise = |text: String| {
        let scene = scene(&(text + FLOOR));
        let [a, b] =
            [1, 2].map(|seed| render_with(&scene, Settings { seed, ..Settings::default() }, UVec2::new(160, 90), 16));
        a.zip(&b, |a, b| (a - b) * (a - b)).mean().y.sqrt() / a.mean().y
    };
    let pane = object("'box', size = [4, 2.1, 0.01]", "'medium'", [0.0, 2.0, -2.0]);
    let ratio = noise(room.clone() + &pane) / noise(room);
    assert!(ratio < 1.25, "{ratio}");
}

#[test]
fn glass_bends_each_colour_by_its_abbe_number_and_keeps_white() {
    let glass = object("'box', size = [12, 1, 12]", "'medium', abbe = 5", [0.0, 0.5, 0.0]);
    let thin = BEAM.replace("radius = 0.1", "radius = 0.01");
    let picture = on_floor(&(looking_down(-2.5, 0.9, 20.0) + &thin + &glass), 1, UVec2::splat(128), 256);
    let pixel = 2.0 * 0.9 * 10f64.to_radians().tan() / 128.0;
    let places = Image::from_fn(picture.size, |at| picture.at(at) * (at.x as f32 - 63.5));
    let across = 0.5 - places.mean() / picture.mean() * pixel;
    let index = across.map(|tan| 0.5f64.sqrt() / tan.atan().sin());
    // Cauchy's law at the middles of sRGB's red, green and blue.
    let cauchy = |nm: f64| 1.5 + 0.1 * (nm.powi(-2) - 587.56f64.powi(-2)) / (486.13f64.powi(-2) - 656.27f64.powi(-2));
    assert_close(index, DVec3::new(600.0, 540.0, 452.0).map(cauchy), 0.015);
    assert_close(picture.mean() / picture.mean().y, DVec3::ONE, 0.02);

    let furnace = "sky = { kind = 'uniform', radiance = 1 }\n".to_owned()
        + &object("'sphere', radius = 3", "'medium', abbe = 5", [0.0; 3]);
    assert_close(render(&scene(&furnace), 64).mean(), DVec3::ONE, 0.003);
}

#[test]
fn the_seas_net_of_light_comes_into_focus_with_depth() {
    let contrast = |depth: f64| {
        let text = format!(
            "camera = {{ position = [0, {}, 0], look_at = [0, -99, -0.01], fov = 150 }}\nsun = {{ elevation = 80 }}
             sea = {{ wind = 4, turbidity = 0 }}\n{}",
            0.2 - depth,
            object("'box', size = [99, 1, 99]", "'diffuse'", [0.0, -0.5 - depth, 0.0])
        );
        let picture = render_with(&scene(&text), Settings::default(), UVec2::splat(96), 64);
        (picture.map(|light| light * light).mean().z / picture.mean().z.powi(2) - 1.0).sqrt()
    };
    let [shallow, deep] = [0.5, 1.5].map(contrast);
    assert!(shallow > 0.1 && deep > 1.3 * shallow, "{shallow}, {deep}");
}

#[test]
fn photons_can_be_cancelled_and_the_picture_carries_on_unchanged() {
    let world = reference_scene("pool").snapshot();
    let (tracer, asked) = (Tracer::new(&world, Settings::default()), std::sync::atomic::AtomicU32::new(0));
    let mut film = Film::new(SMALL, Layers::default());
    while !film.expose(&tracer, 40, &|| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 400 == 0, &|_| ()) {}
    assert!(film.mean() == Film::exposed(&tracer, SMALL, Layers::default(), 40).mean());
}
