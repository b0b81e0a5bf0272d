use glam::DVec3;
use raygarden::film::Image;
use raygarden::lessons::kit::Estimate;
use raygarden::transport::Settings;

use crate::support::*;

/// A narrow view down −z from the origin, under a sky of 1.
fn looking_at(objects: &[(&str, f64, &str)]) -> raygarden::scene::Scene {
    let object = |&(shape, z, material): &(&str, f64, &str)| object(shape, material, [0.0, 0.0, z]);
    let head = "camera = { position = [0, 0, 0], look_at = [0, 0, -1], fov = 0.05 }\nsky = { kind = 'uniform', radiance = 1 }\n";
    scene(&(head.to_owned() + &objects.iter().map(object).collect::<String>()))
}

#[test]
fn from_inside_an_absorber_the_picture_is_exp_of_minus_sigma_d() {
    let inside = looking_at(&[("'sphere', radius = 2", 0.0, "'medium', eta = 1, sigma_a = [0.35, 0.05, 0.02]")]);
    assert_close(render(&inside, 1).mean(), (-2.0 * DVec3::new(0.35, 0.05, 0.02)).exp(), 1e-4);
}

#[test]
fn inside_clear_glass_radiance_is_eta_squared_times_higher() {
    assert_close(
        render(&looking_at(&[("'sphere', radius = 2", 0.0, "'medium', eta = 1.5")]), 4).mean(),
        DVec3::splat(2.25),
        1e-4,
    );
}

/// Along a diagonal a ray meets every face at 55°, past the critical angle.
fn trapped_in_a_glass_cube(medium: &str) -> Image {
    let mut inside = looking_at(&[("'box', size = 2", 0.0, &format!("'medium', eta = 1.5{medium}"))]);
    inside.camera.look_at = DVec3::ONE;
    render(&inside, 1)
}

#[test]
fn rays_that_total_reflection_traps_come_to_an_end() {
    // The last would take 10¹² reflections to scatter once.
    for medium in ["", ", sigma_a = [0, 0.5, 2]", ", sigma_s = 1e-12"] {
        assert_eq!(trapped_in_a_glass_cube(medium).mean(), DVec3::ZERO, "{medium}");
    }
}

#[test]
fn trapped_rays_that_scattering_slowly_frees_pass_the_white_furnace() {
    for medium in [", sigma_s = 3, g = 1", ", sigma_s = 0.02"] {
        let found = Estimate::of(trapped_in_a_glass_cube(medium).pixels.iter().map(|pixel| pixel.y.into()));
        assert!(found.error < 0.1 && (found.value - 2.25).abs() < 5.0 * found.error + 1e-4, "{medium}: {found:?}");
    }
}

#[test]
fn where_media_nest_or_overlap_the_smaller_body_counts() {
    let tank = ("'box', size = 4", -5.0, "'medium', eta = 1, sigma_a = [0.25, 0, 0]");
    for (z, in_tank) in [(-5.0, 3.0), (-3.0, 3.5)] {
        let ball = ("'sphere', radius = 0.5", z, "'medium', eta = 1, sigma_a = [0, 1, 0]");
        for objects in [[tank, ball], [ball, tank]] {
            assert_close(render(&looking_at(&objects), 1).mean(), DVec3::new(-0.25 * in_tank, -1.0, 0.0).exp(), 1e-4);
        }
    }
}

#[test]
fn a_ball_of_the_same_index_as_its_tank_is_invisible() {
    let tank = ("'box', size = 4", -5.0, "'medium', eta = 1.33");
    let backdrop = ("'box', size = 1", -20.0, "'diffuse', albedo = 0");
    let reflected = |objects: &[_]| render(&looking_at(objects), 256).mean();
    let head_on = (0.33f64 / 2.33).powi(2);
    assert_close(
        reflected(&[tank, backdrop, ("'sphere', radius = 1", -5.0, "'medium', eta = 1.33")]),
        DVec3::splat(2.0 * head_on / (1.0 + head_on)),
        5e-4,
    );
}

#[test]
fn a_dense_medium_that_absorbs_nothing_passes_the_white_furnace() {
    for medium in ["eta = 1.44, sigma_s = 100", "eta = 1, sigma_s = 100, g = 1", "eta = 1.2, sigma_s = 30, g = -1"] {
        assert_close(
            render(&looking_at(&[("'box', size = 1", -3.0, &format!("'medium', {medium}"))]), 4).mean(),
            DVec3::ONE,
            1e-3,
        );
    }
    // Channels that scatter differently trade weight, so only their means are 1.
    let coloured = looking_at(&[("'sphere', radius = 0.5", -3.0, "'medium', eta = 1.3, sigma_s = [0, 8, 40]")]);
    assert_close(render(&coloured, 256).mean(), DVec3::ONE, 0.006);
}

#[test]
fn glass_that_stands_exactly_on_the_ground_loses_no_light() {
    let standing = scene(
        "camera = { position = [0.3, 3, 1], look_at = [0, 0, 0], fov = 20 }\nsky = { kind = 'uniform', radiance = 1 }
         [[object]]\nposition = [0, -0.5, 0]\nshape = { kind = 'box', size = [200, 1, 200] }\nmaterial = { kind = 'diffuse', albedo = 1 }
         [[object]]\nposition = [0, 0.5, 0]\nrotation = [0, 25, 0]\nshape = { kind = 'box' }\nmaterial = { kind = 'medium', eta = 1.33 }",
    );
    assert_close(render(&standing, 64).mean(), DVec3::ONE, 2e-3);
}

#[test]
fn a_boundary_of_index_1_is_no_bounce() {
    let floor = "camera = { position = [0, 3, 0.1], fov = 1 }\nsun = { elevation = 90, irradiance = 1 }\nsky = { kind = 'uniform', radiance = 1 }
        [[object]]\nshape = { kind = 'box', size = [9, 0.1, 9] }\nmaterial = { kind = 'diffuse', albedo = 0.5 }
        [[object]]\nposition = [0, 1, 0]\nshape = { kind = 'box' }\nmaterial = { kind = 'medium', eta = 1 }";
    let (world, expected) = (scene(floor).snapshot(), DVec3::splat(0.5 + 0.5 / std::f64::consts::PI));
    let tracer = raygarden::transport::Tracer::new(&world, Settings { bounces: Some(1), ..Settings::default() });
    let film = raygarden::film::Film::exposed(
        &tracer,
        SMALL,
        raygarden::film::Layers { direct: true, ..Default::default() },
        4,
    );
    assert_close(film.mean().mean(), expected, 1e-4);
    assert_close(film.indirect().mean(), DVec3::ZERO, 0.0);
}

#[test]
fn smoke_in_a_closed_white_room_comes_to_an_end() {
    let room = looking_at(&[
        ("'box', size = 2", 0.0, "'diffuse', albedo = 1"),
        ("'box', size = 3", 0.0, "'medium', eta = 1, sigma_s = 0.5"),
    ]);
    assert_eq!(render(&room, 1).mean(), DVec3::ZERO);
}

#[test]
fn the_densest_whitest_media_come_to_an_end_and_lose_no_light() {
    for medium in ["eta = 1, sigma_s = 1e4", "sigma_s = 1e4", "sigma_s = 1e9", "sigma_s = 1e6, g = 0.999"] {
        let ball = looking_at(&[("'sphere', radius = 1", -3.0, &format!("'medium', {medium}"))]);
        assert_close(render(&ball, 4).mean(), DVec3::ONE, 0.01);
    }
}
