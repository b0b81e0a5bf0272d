use glam::{DVec2, DVec3, UVec2, Vec2, dvec3};

use super::Backlit;
use crate::film::{Image, Layers};
use crate::lessons::kit::*;
use crate::math::lane;
use crate::scene::shapes::{Form, leaf_point};
use crate::scene::{Camera, Leaf, Material, Object, Scene, Shape, Sun};
use crate::transport::material::{fresnel, sheet};
use crate::transport::{Plane, Settings};

pub fn all(lesson: &Backlit, effort: Effort) -> Option<Vec<Claim>> {
    let with = |leaf: Leaf| Backlit { leaf, ..lesson.clone() };
    let mut claims = Vec::new();
    for (thickness, expected) in
        [(0.05, [0.752, 0.850, 0.637]), (0.2, [0.406, 0.663, 0.210]), (0.6, [0.079, 0.343, 0.011])]
    {
        claims.extend(Claim::channels(
            "transmittance",
            &format!("{thickness} mm"),
            lesson.through(thickness).to_array(),
            expected,
            3,
        ));
    }
    let clear = Leaf { chlorophyll: 0.0, ..Leaf::default() };
    claims.push(Claim::rounds_to("head_on", fresnel::dielectric(lane(1.0), lane(sheet::ETA.into())).first(), 0.04, 6));
    claims.push(Claim::rounds_to("clear_sheet", with(clear).through(0.2).x, 0.923_077, 6));
    let added = 100.0 * lesson.round_trips();
    claims.extend(Claim::channels("extra_passes", "", added.to_array(), [0.031, 0.083, 0.008], 3));

    let sealed = Leaf { exit_surface: false, ..Leaf::default() };
    claims.push(Claim::exactly("no_exit_no_light", with(sealed.clone()).through(0.2).max_element().into(), 0.0));
    // The rough surface sends a twentieth of its reflection below the horizon, where it is lost.
    claims.push(Claim::near("reflection_remains", reflected(sealed, effort)?, 0.04, 0.0025));
    claims.extend(in_picture(lesson, effort)?);
    Some(claims)
}

/// Of a flat sheet seen head on, in the white furnace.
fn reflected(leaf: Leaf, effort: Effort) -> Option<Estimate> {
    let camera = Camera { position: DVec3::Z, look_at: DVec3::ZERO, fov: 0.1 };
    let objects = [Object::new("", DVec3::ZERO, Shape::cuboid(DVec3::ONE), Material::Leaf(leaf))].into();
    let mut scene = Scene { camera, objects, ..Scene::default() };
    Lighting::furnace().apply(&mut scene);
    Some(Estimate::of(effort.picture(&scene, UVec2::splat(32), 64)?.pixels.iter().map(|pixel| pixel.y.into())))
}

/// One leaf face on, with nothing but the sun exactly behind it.
fn in_picture(lesson: &Backlit, effort: Effort) -> Option<[Claim; 3]> {
    let (size, look_at) = (UVec2::splat(512), dvec3(0.0, 0.75, 0.0));
    let scene = Scene {
        camera: Camera { position: look_at + 100.0 * DVec3::Z, look_at, fov: 0.64 },
        sun: Some(Sun { elevation: 0.0, angular_radius: 0.0, ..Sun::default() }),
        objects: [Object::new("", DVec3::ZERO, Shape::built_in(Form::Leaf, 0), Material::Leaf(lesson.leaf.clone()))]
            .into(),
        ..Scene::default()
    };
    let (world, layers) = (scene.snapshot(), Layers { guides: true, ..Layers::default() });
    let film = effort.expose(&world, Settings { seed: effort.seed, ..Settings::default() }, size, layers, 4)?;
    let (picture, covered): (Image, _) = (film.mean(), film.plane(Plane::Depth).map(|depth| depth.y > 0.0));
    let pixel = |at: Vec2| world.camera.project(size, leaf_point(at) - scene.camera.position.as_vec3());

    // The mean brightness of the places whose thickness, over the nominal one, is in a range.
    let brightness = |low: f64, high: f64| {
        let places =
            (0..250_000).map(|index| DVec2::new(f64::from(index % 500) - 250.0, f64::from(index / 500)) / 500.0);
        let chosen = places
            .filter(|&at| lesson.thickness_at(at).is_some_and(|d| (low..high).contains(&(d / lesson.leaf.thickness))));
        let pixels = chosen.filter_map(|at| pixel(at.as_vec2())).map(|at| at.as_uvec2()).filter(|&at| covered.at(at));
        Estimate::of(pixels.map(|at| picture.at(at).y.into()))
    };
    let blade = brightness(0.9, 1.1);

    let base = pixel(Vec2::ZERO)?.y;
    let on_blade = || {
        (0..size.x * base as u32).map(|index| UVec2::new(index % size.x, index / size.x)).filter(|&at| covered.at(at))
    };
    let extent = (on_blade().reduce(UVec2::max)? - on_blade().reduce(UVec2::min)? + 1).as_dvec2();
    Some([
        Claim::below("veins_are_darker", brightness(2.5, 9.0).over(blade), 1.0),
        Claim::above("margin_is_brighter", brightness(0.0, 0.75).over(blade), 1.0),
        // Each of the two lengths is good to a pixel or two.
        Claim::near("outline_ratio", extent.y / extent.x, 1.42, 0.015),
    ])
}
