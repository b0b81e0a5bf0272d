//! A model's parts, and the materials that a scene gives them.

use glam::{DVec3, UVec2, dvec3};
use raygarden::document::Document;
use raygarden::scene::Material;
use raygarden::scene::file::Source;
use serde_json::json;

use crate::posters::*;
use crate::support::*;

#[test]
fn each_material_is_a_piece_of_one_object() {
    let obj = format!("{CARDS}usemtl red\nf 1 2 3\nusemtl lamp\nf 1 3 4\n");
    let mtl = b"newmtl red\nKd 0.5 0 0\nillum 1\nnewmtl lamp\nKd 0\nKs 0\nKe 0 3 0\n";
    let ball = object("'sphere'", "'diffuse'", [0.0, 0.0, -9.0]);
    let scene = staged(&format!("{HEAD_ON}{WHITE_SKY}"), &ball, &[("a.obj", obj.as_bytes()), ("my cards.mtl", mtl)]);
    let seen = quarters(&scene);
    assert_close(seen[0], dvec3(0.0, 3.0, 0.0), 0.005);
    assert_close(seen[3], dvec3(0.5, 0.0, 0.0), 0.005);
    let world = scene.snapshot();
    let owner = |x: f32, y: f32| {
        let hit = world.geometry.first_hit(glam::vec3(x, y, 0.0), glam::Vec3::NEG_Z).unwrap();
        world.owner(hit.object.first())
    };
    assert_eq!([owner(-0.3, 0.3), owner(0.3, -0.3), owner(-0.6, -0.6)], [0, 0, 1]);
}

#[test]
fn a_piece_keeps_its_holes_and_its_lamp_among_others_under_one_hierarchy() {
    let obj = format!(
        "{CARDS}v 0 0 -1\nv 1 0 -1\nv 1 1 -1\nv 0 1 -1\nusemtl lamp\nf 5 6 7 8\nusemtl veil\nf 1/1 2/2 3/3 4/4\n"
    );
    let mtl = b"newmtl lamp\nKd 0\nKs 0\nKe 2 2 2\nnewmtl veil\nKd 0\nKs 0\nmap_d a.png\n";
    let files = [("a.obj", obj.as_bytes()), ("my cards.mtl", mtl), ("a.png", &png(QUARTERS))];
    assert_quarters(&staged(HEAD_ON, "", &files), [0.0, 0.0, 0.0, 2.0].map(DVec3::splat), 0.005);
    let wall = object("'box', size = [4, 4, 2]", "'diffuse', albedo = 1", [0.0, 0.0, 1.5]);
    let [by_lights, by_bsdf] = ["light", "bsdf"].map(|strategy| {
        let camera = "camera = { position = [0.5, 0.5, 0.01], look_at = [0.5, 0.5, 1], fov = 120 }";
        render(&staged(&format!("{camera}\nsampling = {{ strategy = '{strategy}' }}\n"), &wall, &files), 256).mean()
    });
    assert_close(by_lights / by_bsdf, DVec3::ONE, 0.03);
}

#[test]
fn a_part_takes_another_material_and_keeps_its_textures_under_one_of_the_same_kind() {
    let mut file = poster(pictured(), &png(QUARTERS));
    let half = |x: f64| json!({ "name": "card", "mesh": 0, "scale": [0.5, 1, 1], "translation": [x, 0, 0] });
    (file["nodes"], file["scenes"]) = (json!([half(0.0), half(0.5)]), json!([{ "nodes": [0, 1] }]));
    let blues = |parts: &str| {
        let scene = with_gltf(&format!("{HEAD_ON}{WHITE_SKY}"), &format!("[object.parts]\n{parts}"), &file);
        let picture = render_with(&scene, Default::default(), UVec2::splat(16), 64);
        [[1, 12], [9, 12]].map(|pixel| picture.at(pixel.into()).as_dvec3())
    };
    for (parts, expected) in [
        ("", [DVec3::Z; 2]),
        ("'card #2' = { kind = 'diffuse', albedo = 0.5 }", [DVec3::Z, DVec3::splat(0.5)]),
        ("card = { kind = 'standard', base_color = 0.5, specular = 0 }", [0.5 * DVec3::Z, DVec3::Z]),
        ("card = { kind = 'medium', eta = 1 }\n'card #2' = { kind = 'from_file' }", [DVec3::ONE, DVec3::Z]),
    ] {
        blues(parts).into_iter().zip(expected).for_each(|(seen, expected)| assert_close(seen, expected, 0.005));
    }
}

#[test]
fn parts_materials_are_saved_in_every_layout_and_a_wrong_name_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let obj = format!("{CARDS}usemtl a\nf 1 2 3\no \"壶\" lid\nf 1 2 3\nusemtl b\nf 1 3 4\ng\nusemtl\nf 1 2 4\n");
    std::fs::write(folder.path().join("a.obj"), obj).unwrap();
    let open = |text: &str| Document::read(&Source { path: folder.path().join("a.toml"), text: text.into() });
    let (shape, material) = ("shape = { kind = 'mesh', file = 'a.obj' }", "material = { kind = 'from_file' }");
    for text in [
        format!("[[object]]\n{shape}\n{material}\n[[object]]\n{shape}\n"),
        format!("object = [{{ {shape}, {material} }}]\n"),
        format!("[[object]]\n{shape}\n{material}\n[object.parts]\n# Mine.\n'#4' = {{ kind = 'velvet' }}\n"),
    ] {
        let mut document = open(&text).unwrap();
        let names =
            Vec::from_iter(document.scene.assets.model("a.obj").unwrap().parts.iter().map(|part| part.name.clone()));
        assert_eq!(names, ["a", "\"壶\" lid / a", "\"壶\" lid / b", "#4"]);
        assert_eq!(document.to_toml(folder.path()).unwrap(), text);
        for count in [3, 1, 0] {
            let key = document.scene.objects.keys().next().unwrap();
            let mut object = document.scene.objects.get(key).unwrap().clone();
            object.parts.0 = names[..count].iter().map(|name| (name.clone(), Material::wax(1.0))).collect();
            document.scene.objects.insert(key, object);
            let saved = document.to_toml(folder.path()).unwrap();
            let reopened = open(&saved).unwrap();
            assert!(reopened.scene.objects.iter().eq(document.scene.objects.iter()), "{saved}");
            assert_eq!(saved.contains("# Mine."), text.contains("# Mine."), "{saved}");
            document = reopened;
        }
    }
    let error =
        open(&format!("[[object]]\n{shape}\n{material}\nparts.A = {{ kind = 'velvet' }}")).err().unwrap().to_string();
    assert!(error.contains("a.toml:4") && error.contains("did you mean `a`"), "{error}");
}
