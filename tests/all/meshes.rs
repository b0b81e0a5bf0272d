use glam::DVec3;

use crate::support::*;

const SCENE: &str = "camera = { position = [0.5, 0.5, 4], look_at = [0.5, 0.5, 0] }\nsun = { elevation = 10, azimuth = 180, angular_radius = 0 }
    [[object]]\nshape = { kind = 'mesh', file = 'model.obj' }";
const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn area(obj: &str) -> f32 {
    let scene = scene_with_obj(SCENE, obj).unwrap();
    let data = scene.assets.model("model.obj").unwrap().mesh.data();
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
        format!("{}f 1 2 3 4\nf 1 1 2\n", CORNERS.replace('\n', " 0.5 0.5 0.5\n")),
    ] {
        assert!(render(&scene_with_obj(SCENE, &obj).unwrap(), 4).rms_difference(&clean) < 1e-6, "{obj}");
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
        ("f 1//1 2//1 3//1", "model.obj:5: the face uses normal 1"),
        ("v 1 2", "model.obj:5: the line ends early"),
        ("v 1,5 2 3", "model.obj:5: `1,5` is not a number"),
        ("v nan 2 3", "model.obj:5: `nan` is not a number"),
        ("", "it has no faces"),
    ] {
        let error = scene_with_obj(SCENE, &format!("{CORNERS}{ending}")).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("test.toml:4:"), "{error}");
    }
}
