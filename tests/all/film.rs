use glam::{DVec3, UVec2, Vec3};
use raygarden::film::display::{Look, develop};
use raygarden::film::{Film, Image, Layers};
use raygarden::lessons::kit::Estimate;
use raygarden::scene::{Material, Sky};
use raygarden::transport::{Plane, Settings, Tracer};

use crate::support::*;

#[test]
fn thread_count_and_passes_change_no_bit() {
    for name in ["boxes", "wax", "pool"] {
        let world = reference_scene(name).snapshot();
        let render = |threads, passes: &[u32]| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let mut film = Film::new(UVec2::new(101, 67), Layers::default());
                for &samples in passes {
                    film.expose(&Tracer::new(&world, Settings::default()), samples, &|| false, &|_| ());
                }
                film.mean()
            })
        };
        assert!(render(1, &[11]) == render(2, &[1, 11]) && render(1, &[11]) == render(7, &[2, 3, 11]), "{name}");
    }
}

#[test]
fn different_seeds_are_independent() {
    let scene = reference_scene("boxes");
    let [a, b, c, d] =
        [0, 1, 2, 3].map(|seed| render_with(&scene, Settings { seed, ..Settings::default() }, UVec2::new(320, 180), 2));
    let (first, second) = (a.zip(&b, |a, b| a - b), c.zip(&d, |c, d| c - d));
    let product = |a: &Image, b: &Image| a.zip(b, |a, b| a * b).mean().y;
    assert!(product(&first, &first) > 1e-4);
    assert!((product(&first, &second) / product(&first, &first)).abs() < 0.06);
}

#[test]
fn white_furnace() {
    let mut scene = reference_scene("boxes");
    (scene.sun, scene.sky) = (None, Sky::uniform(DVec3::ONE));
    scene.objects.iter_mut().for_each(|object| object.material = Material::diffuse(DVec3::ONE));
    assert_close(render(&scene, 64).mean(), DVec3::ONE, 1e-5);
}

#[test]
fn roulette_changes_no_mean() {
    let mut scene = reference_scene("boxes");
    scene.objects.iter_mut().for_each(|object| object.material = Material::diffuse(DVec3::splat(0.2)));
    let mean = |roulette, seed| {
        render_with(&scene, Settings { bounces: Some(64), roulette, seed, ..Settings::default() }, SMALL, 256).mean().z
    };
    let change = Estimate::of((0..32).map(|seed| mean(true, seed) - mean(false, seed)));
    assert!(change.value.abs() < 5.0 * change.error && change.error < 3e-5, "{change:?}");
}

#[test]
fn a_closed_white_room_ends_and_is_black() {
    let room = scene(
        "[sky]\nkind = 'uniform'\nradiance = 1\n[[object]]\nshape = { kind = 'sphere', radius = 50 }\nmaterial = { kind = 'diffuse', albedo = 1 }",
    );
    assert_eq!(render(&room, 1).mean(), DVec3::ZERO);
}

#[test]
fn layers_hold_what_they_name_and_leave_the_mean_alone() {
    let wall = scene(
        "camera = { position = [0, 0, 5], look_at = [0, 0, 0], fov = 1 }\nsky = { kind = 'uniform', radiance = 2 }
         [[object]]\nshape = { kind = 'box', size = 2 }\nmaterial = { kind = 'diffuse', albedo = [0.5, 0.25, 1] }",
    );
    let all = Layers { variance: true, direct: true, guides: true };
    let film = Film::exposed(&Tracer::new(&wall.snapshot(), Settings::default()), SMALL, all, 4);
    assert_close(film.plane(Plane::Albedo).mean(), DVec3::new(0.5, 0.25, 1.0), 1e-6);
    assert_close(film.plane(Plane::Normal).mean(), DVec3::Z, 1e-6);
    assert_close(film.plane(Plane::Depth).mean(), DVec3::new(4.0, 1.0, 0.0), 1e-3);
    assert_close(film.plane(Plane::Direct).mean(), DVec3::new(1.0, 0.5, 2.0), 1e-6);
    assert_eq!(film.standard_error().unwrap().mean(), DVec3::ZERO);

    let boxes = reference_scene("boxes");
    let film = Film::exposed(&Tracer::new(&boxes.snapshot(), Settings::default()), SMALL, all, 4);
    assert!(film.mean() == render(&boxes, 4));
    assert!(
        film.plane(Plane::Direct)
            == render_with(&boxes, Settings { bounces: Some(1), ..Settings::default() }, SMALL, 4)
    );
    assert!(film.indirect().mean().y > 0.01);
}

#[test]
fn half_is_shown_as_188() {
    let shown = |value: f32, gain| {
        develop(&Image::filled(UVec2::new(19, 2), Vec3::splat(value)), &Look { gain, ..Look::PLAIN }).pixels
    };
    assert!(shown(0.5, 1.0).iter().chain(&shown(0.125, 4.0)).all(|&pixel| pixel == [188, 188, 188, 255]));
    assert_eq!((shown(0.0, 1.0)[0], shown(1e30, 1.0)[0]), ([0, 0, 0, 255], [255; 4]));
}

#[test]
fn a_million_samples_keep_their_mean() {
    let edge =
        "camera = { position = [0, 0, 5], look_at = [0, 0, 0], fov = 1 }\nsky = { kind = 'uniform', radiance = 0.7 }\n";
    let half =
        scene(&(edge.to_owned() + &object("'box', size = [2, 2, 1e-3]", "'diffuse', albedo = 0", [1.0, 0.0, 0.0])));
    let picture = render_with(&half, Settings::default(), UVec2::ONE, 1 << 20);
    assert_close(picture.mean(), DVec3::splat(0.35), 2e-6);
}
