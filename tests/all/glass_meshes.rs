//! Meshes as people have them, and bodies that touch or are very thin, as media.

use glam::{DVec3, dvec3};

use crate::support::*;

/// The faces of a box, in an OBJ's relative numbers: −z, +z, −y, +y, −x, +x.
const FACES: [&str; 6] = ["-8 -6 -5 -7", "-4 -3 -1 -2", "-8 -7 -3 -4", "-6 -2 -1 -5", "-8 -4 -2 -6", "-7 -5 -1 -3"];

/// `edit` takes a face's number and its corners, and gives the corners to write, if any.
fn cuboid(low: DVec3, high: DVec3, edit: impl Fn(usize, &str) -> Option<String>) -> String {
    let corner = |bits: usize| {
        let at = DVec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low);
        format!("v {} {} {}\n", at.x, at.y, at.z)
    };
    let faces = FACES.iter().enumerate().filter_map(|(number, face)| Some(format!("f {}\n", edit(number, face)?)));
    (0..8).map(corner).chain(faces).collect()
}

fn kept(_: usize, face: &str) -> Option<String> {
    Some(face.into())
}

/// The first corner stays first, so that the face is cut into the same two triangles.
fn reversed(_: usize, face: &str) -> Option<String> {
    let mut corners: Vec<_> = face.split(' ').collect();
    corners[1..].reverse();
    Some(corners.join(" "))
}

fn recut(_: usize, face: &str) -> Option<String> {
    Some(face.rsplit(' ').collect::<Vec<_>>().join(" "))
}

fn slab(z: [f64; 2], edit: impl Fn(usize, &str) -> Option<String>) -> String {
    cuboid(dvec3(-1.0, -1.0, z[0]), dvec3(1.0, 1.0, z[1]), edit)
}

/// What is left of a sky of 1, along the z axis from `eye`.
fn seen_through(objects: &str, obj: &str, eye: f64) -> f64 {
    let head = format!(
        "camera = {{ position = [0.1, 0.2, {eye}], look_at = [0.1, 0.2, -9], fov = 1 }}\nsky = {{ kind = 'uniform', radiance = 1 }}"
    );
    render(&scene_with_obj(&format!("{head}\n{objects}"), obj).unwrap(), 64).mean().y
}

fn filled(shape: &str, z: f64, medium: &str) -> String {
    object(shape, &format!("'medium', {medium}"), [0.0, 0.0, z])
}

const MODEL: &str = "'mesh', file = 'model.obj'";

/// The reflectance plus the transmittance of a glass plate of this optical depth, head on.
fn glass_plate(optical_depth: f64) -> f64 {
    let left = (-optical_depth).exp();
    0.04 + 0.96 * 0.96 * left / (1.0 - 0.04 * left)
}

#[test]
fn a_faulty_mesh_holds_the_same_glass_as_a_sound_one() {
    let whole = [-1.0, 1.0];
    let cases = [
        ("sound", slab(whole, kept)),
        ("a hole behind", slab(whole, |number, face| (number != 0).then(|| face.into()))),
        ("a hole in front", slab(whole, |number, face| (number != 1).then(|| face.into()))),
        ("a reversed face", slab(whole, |number, face| if number == 0 { reversed(0, face) } else { kept(0, face) })),
        ("every triangle twice", slab(whole, kept) + &slab(whole, reversed)),
        ("every face twice, cut the other way", slab(whole, kept) + &slab(whole, recut)),
        ("one face twice", slab(whole, kept) + &slab(whole, |number, face| recut(0, face).filter(|_| number == 1))),
        ("overlapping parts", slab([-1.0, 0.3], kept) + &slab([-0.4, 1.0], kept)),
        ("a part within a part", slab(whole, kept) + &cuboid(DVec3::splat(-0.5), DVec3::splat(0.5), kept)),
        ("a shared face", slab([-1.0, 0.2], kept) + &slab([0.2, 1.0], kept)),
        ("touching parts", slab([-1.0, 0.2], kept) + &cuboid(dvec3(-0.5, -0.5, 0.2), dvec3(0.5, 0.5, 1.0), kept)),
        ("a part inside out", slab([-1.0, 0.3], kept) + &slab([0.0, 1.0], reversed)),
    ];
    for (fault, obj) in cases {
        let found = seen_through(&filled(MODEL, 0.0, "sigma_a = 0.4"), &obj, 5.0);
        assert!((found - glass_plate(0.8)).abs() < 0.002, "{fault}: {found}");
    }
}

#[test]
fn a_cavity_stays_empty_and_the_camera_can_be_inside_two_parts() {
    let tinted = filled(MODEL, 0.0, "eta = 1, sigma_a = 1");
    let hollow = slab([-1.0, 1.0], kept) + &cuboid(DVec3::splat(-0.7), DVec3::splat(0.7), reversed);
    let overlapping = slab([-1.0, 0.3], kept) + &slab([-0.4, 1.0], kept);
    for (obj, eye, optical_depth) in [(&hollow, 5.0, 0.6f64), (&hollow, 0.0, 0.3), (&overlapping, 0.0, 1.0)] {
        let found = seen_through(&tinted, obj, eye);
        assert!((found - (-optical_depth).exp()).abs() < 0.002, "{eye}: {found}");
    }
}

#[test]
fn a_sheet_is_a_thin_wall_that_reflects_at_both_faces() {
    let pane = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4";
    let black =
        "[[object]]\nposition = [0, 0, -3]\nshape = { kind = 'box' }\nmaterial = { kind = 'diffuse', albedo = 0 }\n";
    let glass = filled(MODEL, 0.0, "sigma_a = 0.1");
    assert!((seen_through(&glass, pane, 5.0) - 1.0).abs() < 0.002);
    assert!((seen_through(&(glass + black), pane, 5.0) - 0.08 / 1.04).abs() < 0.002);
}

#[test]
fn every_built_in_form_passes_the_white_furnace_as_glass_and_as_wax() {
    for form in ["leaf", "twig", "drape", "candle", "wedge", "prism", "half_disc", "ring", "conifer"] {
        for medium in ["sigma_a = 1e-6", "eta = 1.44, sigma_a = 1e-6, sigma_s = 20"] {
            let head = "camera = { position = [0.3, 0.8, 2.5], look_at = [0, 0.5, 0], fov = 25 }\nsky = { kind = 'uniform', radiance = 1 }\n";
            let mut scene = scene(&(head.to_owned() + &filled(&format!("'built_in', form = '{form}'"), 0.0, medium)));
            let found = render(&scene, 16).mean().y;
            // The loss is measured against the share of the picture that the form fills.
            scene.objects[0].material = raygarden::scene::Material::diffuse(DVec3::ZERO);
            let covered = 1.0 - render(&scene, 16).mean().y;
            assert!(
                covered > 0.002 && (found - 1.0).abs() < 0.02 * covered,
                "{form}, {medium}: {found} over {covered}"
            );
        }
    }
}

#[test]
fn media_that_share_a_face_meet_there_directly() {
    let tank = filled("'box', size = [2, 2, 1]", 0.0, "sigma_a = 0.2");
    // From the three boundaries' Fresnel terms, with all their round trips.
    for (z, expected) in [(0.25, 0.3368), (-0.25, 0.3568)] {
        let found =
            seen_through(&(tank.clone() + &filled("'box', size = [1, 1, 0.5]", z, "eta = 1.33, sigma_a = 2")), "", 5.0);
        assert!((found - expected).abs() < 0.003, "{z}: {found}");
    }
}

#[test]
fn a_film_has_its_optical_depth_however_thin_it_is() {
    for (thickness, sigma_a) in [(1e-9, 1e9), (1e-5, 1.0), (1e-5, 5e4), (1e-4, 1e4), (1e-3, 1e3)] {
        let found = seen_through(
            &filled(&format!("'box', size = [2, 2, {thickness}]"), 0.0, &format!("sigma_a = {sigma_a}")),
            "",
            5.0,
        );
        assert!((found - glass_plate(thickness * sigma_a)).abs() < 0.004, "{thickness}: {found}");
    }
}
