use glam::DVec3;

use crate::support::*;

const SCENE: &str = "camera = { position = [0.5, 0.5, 4], look_at = [0.5, 0.5, 0] }\nsun = { elevation = 10, azimuth = 180, angular_radius = 0 }
    [[object]]\nshape = { kind = 'mesh', file = 'model.obj' }";
const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn area(obj: &str) -> f32 {
    let scene = scene_with_obj(SCENE, obj).unwrap();
    let data = scene.assets.model("model.obj").unwrap().mesh().data();
    data.triangles
        .iter()
        .map(|&triangle| data.corners(triangle))
        .map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length())
        .sum()
}

#[test]
fn files_as_tools_write_them_give_the_same_picture() {
    let clean = render(&scene_with_obj(SCENE, &format!("{CORNERS}f 1 2 3\nf 1 3 4\n")).unwrap(), 4);
    assert!(clean.mean().y > 0.01);
    for obj in [
        format!("{CORNERS}f 1 2 3 4"),
        format!("{CORNERS}f -4 -3 -2 -1 # a quad\n"),
        format!("\u{feff}{CORNERS}f 1 2 \\\n 3 4\n").replace('\n', "\r\n"),
        format!(
            "mtllib missing.mtl\no 方块\n{CORNERS}vt 0 0\nvn 0 0 2\nusemtl a\ns off\nf 1/1/1 2/1/1 3/1/1 4/1/1\nl 1 2\n"
        ),
        format!("{CORNERS}vn 0 0 1\nvn -nan(ind) nan nan\nf 1//1 2//1 3//1\nf\t1//2\t3\t4\n"),
        format!("{CORNERS}f 1//1 2//1 3//1 4//1"),
        format!("{CORNERS}vn -1.#IND00 -1.#IND00 -1.#IND00\nf 1//1 2//1 3//1 4//1"),
        format!("v nan 0 0\nv 1e9 1e9 0\n{CORNERS}f 1 2\nf 3 4 5 6"),
        format!("{}f 1 2 3 4\nf 1 1 2\n", CORNERS.replace('\n', " 0.5 0.5 0.5\n")),
    ] {
        assert!(render(&scene_with_obj(SCENE, &obj).unwrap(), 4).rms_difference(&clean) < 1e-6, "{obj}");
    }
}

#[test]
fn a_harmless_bad_line_costs_that_line_and_is_named() {
    let obj = format!("{CORNERS}f 1 2\nl 1 2\n{}f 1 2 9", "f 1 2 3\n".repeat(10));
    let scene = scene_with_obj(SCENE, &obj).unwrap();
    let model = scene.assets.model("model.obj").unwrap();
    let notice = model.notice(&raygarden::text::Language::English.text()).unwrap();
    assert!(
        notice.contains("points and lines")
            && notice.contains("over: 2.")
            && notice.contains("model.obj:5: a face needs"),
        "{notice}"
    );
    assert_eq!(model.mesh().data().triangles.len(), 10);
}

#[test]
fn a_model_by_itself_is_framed_and_lit_whatever_its_size() {
    for scale in ["0.001", "1000"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a '结'.OBJ");
        std::fs::write(
            &path,
            format!("v 0 0 0\nv {scale} 0 0\nv 0 {scale} 0\nv 0 0 {scale}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4"),
        )
        .unwrap();
        let document = raygarden::document::Document::open(Some(&path)).unwrap();
        let (world, size) = (document.compose().snapshot(), glam::UVec2::splat(40));
        let is_met = |pixel: glam::UVec2| {
            world.geometry.first_hit(glam::Vec3::ZERO, world.camera.through(size, pixel.as_vec2() + 0.5)).is_some()
        };
        let met = raygarden::film::Image::from_fn(size, is_met);
        let on_edge = (0..40)
            .flat_map(|along| [[along, 0], [along, 39], [0, along], [39, along]])
            .any(|pixel| met.at(pixel.into()));
        let picture = render_with(&document.compose(), Default::default(), size, 16);
        let on_model: Vec<_> =
            picture.pixels.iter().zip(&met.pixels).filter(|(_, met)| **met).map(|(pixel, _)| pixel.y).collect();
        assert!(!on_edge && on_model.len() > 160 && on_model.iter().sum::<f32>() > 0.15 * on_model.len() as f32);
        let saved = folder.path().join("saved.toml");
        std::fs::write(&saved, document.to_toml(folder.path()).unwrap()).unwrap();
        assert!(
            render(&raygarden::document::Document::open(Some(&saved)).unwrap().compose(), 2)
                == render(&document.compose(), 2)
        );
    }
}

#[test]
fn concave_polygons_keep_their_outline() {
    assert_eq!(area("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6"), 3.0);
    assert_eq!(area("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4"), 4.0);
}

#[test]
fn normals_in_the_file_shade_it() {
    let mean = |normal: &str| {
        render(&scene_with_obj(SCENE, &format!("{CORNERS}vn {normal}\nf 1//1 2//1 3//1 4//1")).unwrap(), 4).mean()
    };
    assert_close(
        mean("0 1 1") / mean("0 0 1"),
        DVec3::splat(35f64.to_radians().cos() / 10f64.to_radians().cos()),
        1e-4,
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line_and_cause() {
    for (ending, cause) in [
        ("f 1 2 9", "model.obj:5: the face uses vertex 9, but 4"),
        ("f 0 1 2", "model.obj:5: the face uses vertex 0"),
        ("f 1 2", "model.obj:5: a face needs at least three"),
        ("v 1,5 2 3\nf 1 2 5\nf 1 2 3", "model.obj:5: `1,5` is not a number"),
        (&format!("f{}", " 1 2 3 4".repeat(50_000)), "model.obj:5: a face may have at most"),
        ("v 1 2", "model.obj:5: the line ends early"),
        ("v 1,5 2 3", "model.obj:5: `1,5` is not a number"),
        ("v nan 2 3", "model.obj:5: `nan` is not a number"),
        ("", "it has no faces"),
    ] {
        let error = scene_with_obj(SCENE, &format!("{CORNERS}{ending}")).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("test.toml:4:"), "{error}");
    }
}

/// A smooth ball of radius 1, of 32 × 16 faces.
fn coarse_ball() -> String {
    let mut obj = String::new();
    for (row, column) in (0..17 * 32).map(|index| (index / 32, index % 32)) {
        let [x, y, z] = raygarden::scene::bearing(90.0 - 11.25 * f64::from(row), 11.25 * f64::from(column)).to_array();
        obj += &format!("v {x} {y} {z}\nvn {x} {y} {z}\n");
    }
    for (row, column) in (0..16 * 32).map(|index| (index / 32, index % 32)) {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(down, on)| (row + down) * 32 + (column + on) % 32 + 1);
        obj += &format!("f {a}//{a} {b}//{b} {c}//{c} {d}//{d}\n");
    }
    obj
}

#[test]
fn a_smooth_mesh_has_a_smooth_shadow_edge() {
    let head = "camera = { position = [0, 0, 5], look_at = [0, 0, 0], fov = 14 }\nsun = { elevation = 20, azimuth = 100, angular_radius = 0 }\n";
    let [mesh, ball] = ["'mesh', file = 'model.obj'", "'sphere', radius = 1"].map(|shape| {
        let scene = scene_with_obj(&(head.to_owned() + &object(shape, "'diffuse'", [0.0; 3])), &coarse_ball());
        render_with(&scene.unwrap(), Default::default(), glam::UVec2::splat(128), 16)
    });
    let largest = mesh.zip(&ball, |mesh, ball| (mesh.y - ball.y).abs()).pixels.into_iter().fold(0.0, f32::max);
    assert!(largest < 0.01, "{largest}");
}

#[test]
fn a_contact_shadow_is_the_same_on_a_ground_of_20_km() {
    let head = "camera = { position = [1, 0.05, 0], look_at = [0.08, 0, 0], fov = 0.02 }\nsky = { kind = 'uniform', radiance = 1 }\n";
    let text = head.to_owned()
        + &object("'sphere', radius = 0.2", "'diffuse'", [0.0, 0.2, 0.0])
        + &object("'mesh', file = 'model.obj'", "'diffuse', albedo = 0.5", [0.0; 3])
        + "scale = 10000";
    let scene = scene_with_obj(&text, "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4").unwrap();
    assert_close(render(&scene, 64).mean(), glam::DVec3::splat(0.1667), 0.003);
}

#[test]
fn the_export_to_mitsuba_has_no_mirroring_transform_or_missing_normal_and_tells_of_nested_media() {
    let head = "camera = { position = [0, 0, 0.5], look_at = [0, 0, 0] }\n";
    let ball = object("'mesh', file = 'model.obj'", "'medium', sigma_a = 1", [0.0; 3]) + "scale = [-1, 1, 1]\n";
    let export = |text: &str, obj: &str| {
        let folder = tempfile::tempdir().unwrap();
        let scene = scene_with_obj(text, obj).unwrap();
        let notes = raygarden::scene::file::mitsuba::export(&scene, &folder.path().join("a.xml")).unwrap().concat();
        let ply = std::fs::read(folder.path().join("a-mesh-1.ply")).unwrap();
        let start = ply.windows(11).position(|bytes| bytes == b"end_header\n").unwrap() + 11;
        let count: usize = String::from_utf8_lossy(&ply[..start]).lines().nth(2).unwrap()[15..].parse().unwrap();
        let numbers: Vec<f32> =
            ply[start..][..24 * count].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let vertices: Vec<_> =
            numbers.chunks(6).map(|six| [&six[..3], &six[3..]].map(glam::Vec3::from_slice)).collect();
        (notes, std::fs::read_to_string(folder.path().join("a.xml")).unwrap(), vertices)
    };
    let (notes, xml, vertices) =
        export(&format!("{head}{ball}{}", object("'sphere', radius = 0.1", "'medium'", [0.0; 3])), &coarse_ball());
    assert!(notes.contains("camera is inside") && notes.contains("inside another"), "{notes}");
    assert!(xml.contains("<matrix") && !xml.contains("<matrix value=\"-1"), "{xml}");
    assert!(vertices.iter().all(|[position, normal]| position.dot(*normal) >= 0.0));
    let (notes, _, vertices) = export(SCENE, &format!("{CORNERS}vn 0 0 1\nf 1//1 2//1 3//1\nf 1 3 4"));
    assert!(
        !notes.contains("inside") && vertices[vertices.len() - 3..].iter().all(|[_, normal]| *normal == glam::Vec3::Z)
    );
}
