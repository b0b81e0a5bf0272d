//! Models in their own materials, against values that follow from the formats' specifications.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, UVec2, dvec3};
use raygarden::document::Document;
use raygarden::film::Image;
use raygarden::scene::file::Source;
use raygarden::scene::{Material, Scene};
use raygarden::text::Language;
use serde_json::{Value, json};

use crate::gltf::{add_floats, square};
use crate::support::*;

/// The unit square at z = 0 exactly fills the picture.
const HEAD_ON: &str = "camera = { position = [0.5, 0.5, 50], look_at = [0.5, 0.5, 0], fov = 1.145877 }\n";
const WHITE_SKY: &str = "sky = { kind = 'uniform', radiance = 1 }\n";
/// Red and green above blue and a grey, which is 0.2159 in linear light. The grey one is wholly clear.
const QUARTERS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [128, 128, 128, 0]];
const COLORS: [DVec3; 4] = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::splat(0.2159)];

fn encoded(texels: [[u8; 4]; 4], format: image::ImageFormat) -> Vec<u8> {
    let picture = image::RgbaImage::from_fn(32, 32, |x, y| texels[(y / 16 * 2 + x / 16) as usize].into());
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(picture).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(texels: [[u8; 4]; 4]) -> Vec<u8> {
    encoded(texels, image::ImageFormat::Png)
}

/// The unit square, with the top left of `picture` at its own.
fn poster(material: Value, picture: &[u8]) -> Value {
    let mut file = square();
    let uv = add_floats(&mut file, "VEC2", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
    let flipped = add_floats(&mut file, "VEC2", &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]);
    file["nodes"] = json!([{ "mesh": 0 }]);
    file["meshes"][0]["primitives"][0]["attributes"] =
        json!({ "POSITION": 0, "TEXCOORD_0": uv, "TEXCOORD_1": flipped });
    file["meshes"][0]["primitives"][0]["material"] = 0.into();
    file["images"] = json!([{ "uri": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(picture)) }]);
    (file["materials"], file["textures"]) = (json!([material]), json!([{ "source": 0 }]));
    file
}

fn matte(pbr: Value) -> Value {
    json!({ "pbrMetallicRoughness": pbr, "extensions": { "KHR_materials_unlit": {} } })
}

fn pictured() -> Value {
    matte(json!({ "baseColorTexture": { "index": 0 } }))
}

/// The first of `files` is the model.
fn staged(head: &str, tail: &str, files: &[(&str, &[u8])]) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let text = format!("{head}{}{tail}", object(&format!("'mesh', file = '{}'", files[0].0), "'from_file'", [0.0; 3]));
    Document::read(&Source { path: folder.path().join("a.toml"), text }).unwrap().compose()
}

fn with_gltf(head: &str, tail: &str, file: &Value) -> Scene {
    staged(head, tail, &[("a.gltf", file.to_string().as_bytes())])
}

/// The mean round the middle of each quarter.
fn quarters(scene: &Scene) -> [DVec3; 4] {
    let picture: Image = render_with(scene, Default::default(), UVec2::splat(16), 1024);
    [[3, 3], [11, 3], [3, 11], [11, 11]].map(|corner| {
        (0..4).map(|at| picture.at(UVec2::from(corner) + UVec2::new(at % 2, at / 2)).as_dvec3()).sum::<DVec3>() / 4.0
    })
}

#[track_caller]
fn assert_quarters(scene: &Scene, expected: [DVec3; 4], tolerance: f64) {
    quarters(scene).into_iter().zip(expected).for_each(|(seen, expected)| assert_close(seen, expected, tolerance));
}

fn under_white_sky(file: &Value) -> Scene {
    with_gltf(&format!("{HEAD_ON}{WHITE_SKY}"), "", file)
}

fn notice(scene: &Scene) -> String {
    scene.assets.models().find_map(|model| model.notice(&Language::English.text())).unwrap_or_default()
}

#[test]
fn a_picture_lies_upright_and_is_decoded_from_srgb_in_every_format() {
    for format in [image::ImageFormat::Png, image::ImageFormat::WebP, image::ImageFormat::Jpeg] {
        let scene = under_white_sky(&poster(pictured(), &encoded(QUARTERS, format)));
        assert_quarters(&scene, COLORS, if format == image::ImageFormat::Jpeg { 0.03 } else { 0.005 });
        assert_eq!(notice(&scene), "");
    }
}

#[test]
fn uv_sets_transforms_samplers_factors_and_vertex_colours_apply() {
    let moved = |transform: Value| json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    for (reference, wrap, order) in [
        (json!({ "index": 0, "texCoord": 1 }), 10497, [2, 3, 0, 1]),
        (moved(json!({ "offset": [-0.5, 0] })), 10497, [1, 0, 3, 2]),
        (moved(json!({ "offset": [0.5, 0] })), 33071, [1, 1, 3, 3]),
        (moved(json!({ "offset": [1, 0] })), 33648, [1, 0, 3, 2]),
        (moved(json!({ "scale": [0.5, 1] })), 10497, [0, 0, 2, 2]),
        // The specification's matrix takes (u, v) to (v, −u) at a quarter turn.
        (moved(json!({ "rotation": std::f64::consts::FRAC_PI_2 })), 10497, [2, 0, 3, 1]),
    ] {
        let mut file = poster(matte(json!({ "baseColorTexture": reference })), &png(QUARTERS));
        (file["textures"][0]["sampler"], file["samplers"]) = (0.into(), json!([{ "wrapS": wrap }]));
        assert_quarters(&under_white_sky(&file), order.map(|quarter| COLORS[quarter]), 0.005);
    }
    let mut file =
        poster(matte(json!({ "baseColorTexture": { "index": 0 }, "baseColorFactor": [0.5, 1, 1, 1] })), &png(QUARTERS));
    file["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] =
        add_floats(&mut file, "VEC3", &[[1.0, 0.25, 1.0]; 4]).into();
    assert_quarters(&under_white_sky(&file), COLORS.map(|color| color * dvec3(0.5, 0.25, 1.0)), 0.005);
}

#[test]
fn holes_let_the_sky_and_the_sun_through_alike() {
    for (mode, alpha, covered) in [("MASK", 0.6, 1.0), ("MASK", 0.4, 0.0), ("BLEND", 0.6, 0.6)] {
        let mut material = matte(json!({ "baseColorTexture": { "index": 0 }, "baseColorFactor": [0, 0, 0, alpha] }));
        material["alphaMode"] = mode.into();
        let (file, clear) =
            (poster(material, &png(QUARTERS)), [1.0 - covered, 1.0 - covered, 1.0 - covered, 1.0].map(DVec3::splat));
        assert_quarters(&under_white_sky(&file), clear, 0.025);
        // From behind the poster, its shadow on a white wall.
        let head = "camera = { position = [0.5, 0.5, -1], look_at = [0.5, 0.5, -51], fov = 1.145877 }\n\
                    sun = { elevation = 0, azimuth = 180, irradiance = 3.14159, angular_radius = 0 }\n";
        let wall = object("'box', size = [4, 4, 2]", "'diffuse', albedo = 1", [0.0, 0.0, -52.0]);
        assert_quarters(&with_gltf(head, &wall, &file), clear, 0.025);
    }
}

#[test]
fn a_normal_map_leans_right_by_red_and_up_by_green_from_either_side_and_when_mirrored() {
    // Right, left, up and down by 30°, lit from 60° to the right or above: cos 30°, cos 90° and cos 30° · cos 60°.
    let leans = png([[191, 128, 238, 255], [64, 128, 238, 255], [128, 191, 238, 255], [128, 64, 238, 255]]);
    let mut material = matte(json!({}));
    material["normalTexture"] = json!({ "index": 0 });
    let (file, [toward, away, aside]) = (poster(material, &leans), [0.866, 0.0, 0.433].map(DVec3::splat));
    let sun = |elevation: i32, azimuth: i32| {
        format!("sun = {{ elevation = {elevation}, azimuth = {azimuth}, irradiance = 3.14159 }}\n")
    };
    let lit = |camera: &str, sun: String, file: &Value| with_gltf(&format!("{camera}{sun}"), "", file);
    assert_quarters(&lit(HEAD_ON, sun(0, 120), &file), [toward, away, aside, aside], 0.015);
    assert_quarters(&lit(HEAD_ON, sun(60, 180), &file), [aside, aside, toward, away], 0.015);
    // From behind, left and right change places, and a bump is a dent.
    assert_quarters(&lit(&HEAD_ON.replace("50", "-50"), sun(0, 60), &file), [toward, away, aside, aside], 0.015);
    let mut mirrored = file.clone();
    mirrored["nodes"][0] = json!({ "mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0] });
    assert_quarters(&lit(HEAD_ON, sun(0, 120), &mirrored), [toward, away, aside, aside], 0.015);
}

#[test]
fn metal_and_roughness_maps_give_what_the_same_numbers_do() {
    let pbr = json!({ "baseColorFactor": [0.9, 0.5, 0.2, 1], "metallicRoughnessTexture": { "index": 0 } });
    let texels = [[0, 102, 255, 255], [0, 204, 255, 255], [0, 102, 0, 255], [0, 204, 51, 255]];
    let head = format!("{HEAD_ON}sun = {{ elevation = 10, azimuth = 180 }}\n");
    let mapped = quarters(&with_gltf(&head, "", &poster(json!({ "pbrMetallicRoughness": pbr }), &png(texels))));
    for (seen, [_, roughness, metallic, _]) in
        mapped.into_iter().zip(texels.map(|texel| texel.map(|code| f64::from(code) / 255.0)))
    {
        let material =
            format!("'standard', base_color = [0.9, 0.5, 0.2], roughness = {roughness}, metallic = {metallic}");
        let plain =
            quarters(&scene(&format!("{head}{}", object("'box', size = [4, 4, 2]", &material, [0.0, 0.0, -1.0]))));
        assert_close(seen / plain[0], DVec3::ONE, 0.06);
    }
}

#[test]
fn a_patterned_lamp_shows_its_pattern_and_lights_alike_by_every_strategy() {
    let mut material = matte(json!({ "baseColorFactor": [0, 0, 0, 0.5] }));
    (material["emissiveFactor"], material["emissiveTexture"]) = (json!([1, 1, 0.5]), json!({ "index": 0 }));
    material["extensions"]["KHR_materials_emissive_strength"] = json!({ "emissiveStrength": 2 });
    let emitted = COLORS.map(|color| color * dvec3(2.0, 2.0, 1.0));
    assert_quarters(&with_gltf(HEAD_ON, "", &poster(material.clone(), &png(QUARTERS))), emitted, 0.005);
    material["alphaMode"] = "BLEND".into();
    // A wall close in front of it takes each quarter's own colour, at half strength.
    let wall = object("'box', size = [4, 4, 2]", "'diffuse', albedo = 1", [0.0, 0.0, 1.2]);
    let [by_lights, by_bsdf] = ["light", "bsdf"].map(|strategy| {
        let head = format!("camera = {{ position = [0.5, 0.5, 0.01], look_at = [0.5, 0.5, 1], fov = 138 }}\nsampling = {{ strategy = '{strategy}' }}\n");
        quarters(&with_gltf(&head, &wall, &poster(material.clone(), &png(QUARTERS))))
    });
    assert!(by_bsdf[1].x > 0.4 && by_bsdf[0].y > 0.4, "{by_bsdf:?}");
    by_lights.into_iter().zip(by_bsdf).for_each(|(one, other)| assert_close(one, other, 0.04));
}

#[test]
fn glass_keeps_its_index_dispersion_and_colour_at_any_scale() {
    let extensions = json!({
        "KHR_materials_transmission": { "transmissionFactor": 1 },
        "KHR_materials_ior": { "ior": 1.25 },
        "KHR_materials_dispersion": { "dispersion": 0.5 },
    });
    let pbr = json!({ "baseColorFactor": [1, 0.25, 1, 1], "metallicFactor": 0, "roughnessFactor": 0 });
    let mut file = poster(json!({ "pbrMetallicRoughness": pbr, "extensions": extensions }), &[]);
    let scene = under_white_sky(&file);
    let model = scene.assets.model("a.gltf").unwrap();
    let Some(Material::Medium(glass)) = model.material_of(&model.parts[0]) else { panic!() };
    assert_eq!((glass.eta, glass.abbe), (1.25, 40.0));
    file["materials"][0]["extensions"]["KHR_materials_dispersion"] = Value::Null;
    let [plain, scaled] =
        ["", "scale = 8\n"].map(|tail| quarters(&with_gltf(&format!("{HEAD_ON}{WHITE_SKY}"), tail, &file))[0]);
    assert_close(plain, dvec3(1.0, 0.25, 1.0), 0.03);
    assert_close(scaled, plain, 0.01);
    let mut patterned = poster(file["materials"][0].clone(), &png([[128, 255, 255, 255]; 4]));
    patterned["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    assert_close(quarters(&under_white_sky(&patterned))[0], dvec3(0.2159, 0.25, 1.0), 0.03);
}

const CARDS: &str = "mtllib my cards.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

#[test]
fn mtl_files_find_their_pictures_as_windows_names_them() {
    let obj = format!("{CARDS}usemtl my card\nf 1/1 2/2 3/3 4/4\n");
    for (line, order) in [
        ("map_Kd Maps/a b.png", [0, 1, 2, 3]),
        ("MAP_KD -clamp off -bm 1 C:\\Users\\Li\\maps\\A B.PNG", [0, 1, 2, 3]),
        ("map_Kd -o 0.5 0 0 .\\maps\\\\a b.png", [1, 0, 3, 2]),
    ] {
        let mtl = format!("\u{feff}newmtl my card\r\n\tKd 0.6 0.6 0.6\r\n\tKs 0 0 0\r\n\t{line}\r\n");
        let files = [("a.obj", obj.as_bytes()), ("my cards.mtl", mtl.as_bytes()), ("Maps/a b.png", &png(QUARTERS))];
        assert_quarters(
            &staged(&format!("{HEAD_ON}{WHITE_SKY}"), "", &files),
            order.map(|quarter| COLORS[quarter]),
            0.005,
        );
    }
}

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
fn smoothing_groups_round_only_their_own_edges_and_only_in_the_files_materials() {
    let roof = "v 0 0 0\nv 0 1 0\nv -1 0 -1\nv 1 0 -1\ns 1\nf 1 2 3\n";
    for (group, normal) in
        [("s 1", glam::Vec3::Z), ("s 2", glam::vec3(1.0, 0.0, 1.0).normalize()), ("s off", glam::Vec3::ZERO)]
    {
        let scene = staged("", "", &[("a.obj", format!("{roof}{group}\nf 1 4 2\n").as_bytes())]);
        let model = scene.assets.model("a.obj").unwrap();
        let mesh = model.pieces(&Default::default())[0].mesh.clone();
        let data = mesh.data();
        let first = data.normals[data.triangles[1][0] as usize];
        assert!(first.abs().abs_diff_eq(normal, 1e-5) && !model.mesh.is_smooth(), "{group}: {first}");
    }
}

#[test]
fn what_cannot_be_read_is_named_and_refuses_no_file() {
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 8])
        .unwrap();
    for (picture, cause) in [(&huge[..], "60000 × 60000"), (&png(QUARTERS)[..60], "image 0"), (b"text", "image 0")] {
        let scene = under_white_sky(&poster(pictured(), picture));
        assert!(notice(&scene).contains(cause), "{}", notice(&scene));
        assert_quarters(&scene, [DVec3::ONE; 4], 0.005);
    }
    let mut file = poster(
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "roughnessFactor": "x" }, "normalTexture": 7 }),
        &png(QUARTERS),
    );
    file["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = 99.into();
    quarters(&under_white_sky(&file));
    let no_library = staged("", "", &[("a.obj", format!("{CARDS}usemtl a\nf 1 2 3\n").as_bytes())]);
    assert!(notice(&no_library).contains("my cards.mtl"));
}

fn by_itself(file: &Value, folder: &Path) -> Document {
    std::fs::write(folder.join("a.gltf"), file.to_string()).unwrap();
    Document::open(Some(&folder.join("a.gltf"))).unwrap()
}

#[test]
fn a_model_by_itself_has_its_own_camera_and_lamps_in_any_unit_and_guards_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), png([[255; 4]; 4])).unwrap();
    let mut file = poster(pictured(), &[]);
    file["images"][0]["uri"] = "a.png".into();
    file["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 0.4 } }]);
    let lamp = json!({ "KHR_lights_punctual": { "light": 0 } });
    file["nodes"] =
        json!([{ "mesh": 0, "children": [1] }, { "translation": [0.5, 0.5, 2], "camera": 0, "extensions": lamp }]);
    for (kind, intensity) in [("point", 1.0), ("point", 54_351.0), ("spot", 20.0), ("directional", 683.0)] {
        file["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": kind, "intensity": intensity, "color": [1, 0, 0] }] } });
        let scene = by_itself(&file, folder.path()).compose();
        assert_eq!((scene.camera.position, scene.camera.look_at), (dvec3(0.5, 0.5, 2.0), dvec3(0.5, 0.5, 0.0)));
        let seen = quarters(&scene)[0];
        assert!((0.4..0.7).contains(&(seen.x - seen.y)) && notice(&scene).is_empty(), "{kind} {intensity}: {seen}");
    }
    assert!(by_itself(&file, folder.path()).check_output(&folder.path().join("a.png")).is_err());
    assert!(with_gltf("", "", &file).sun.is_none());
}

#[test]
fn a_double_sided_lamp_glows_and_lights_from_its_back_too() {
    for (is_double, radiance) in [(false, 0.0), (true, 1.0)] {
        let mut material = matte(json!({ "baseColorFactor": [0, 0, 0, 1] }));
        (material["emissiveFactor"], material["doubleSided"]) = (json!([1, 1, 1]), is_double.into());
        let file = poster(material, &[]);
        assert_quarters(&with_gltf(&HEAD_ON.replace("50", "-50"), "", &file), [DVec3::splat(radiance); 4], 1e-4);
        // The form factor of a unit square from half a unit behind its middle is 0.5541.
        let wall = object("'box', size = [4, 4, 2]", "'diffuse', albedo = 1", [0.0, 0.0, -1.5]);
        for strategy in ["light", "mis"] {
            let camera = "camera = { position = [0.5, 0.5, -0.1], look_at = [0.5, 0.5, -1], fov = 1 }";
            let scene = with_gltf(&format!("{camera}\nsampling = {{ strategy = '{strategy}' }}\n"), &wall, &file);
            assert_close(render(&scene, 16).mean(), DVec3::splat(0.5541 * radiance), 0.01);
        }
    }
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

#[test]
fn a_texture_stands_upright_on_each_side_of_a_box_and_on_a_sphere() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), png(QUARTERS)).unwrap();
    let covered = |shape: &str, keys: &str| {
        let text = format!("{HEAD_ON}{WHITE_SKY}{}{keys}", object(shape, "'diffuse', albedo = 1", [0.5, 0.5, -0.5]));
        Document::read(&Source { path: folder.path().join("a.toml"), text }).map(|document| document.compose())
    };
    for rotation in [[0, 0, 0], [0, 90, 0], [0, 180, 0], [0, 270, 0], [90, 0, 0], [-90, 0, 0]] {
        assert_quarters(
            &covered("'box'", &format!("texture = 'a.png'\nrotation = {rotation:?}")).unwrap(),
            COLORS,
            0.005,
        );
    }
    let ball =
        render_with(&covered("'sphere'", "texture = 'a.png'").unwrap(), Default::default(), UVec2::splat(16), 64);
    for (pixel, color) in [[5, 5], [10, 5], [5, 10], [10, 10]].into_iter().zip(COLORS) {
        assert_close(ball.at(pixel.into()).as_dvec3(), color, 0.005);
    }
    // Eight squares in 4 m are half a metre each. The dark ones are 110 in sRGB.
    let squares = covered("'box'", "texture = 'built-in:checker'\ntexture_size = 4").unwrap();
    assert_quarters(&squares, [1.0, 0.1559, 0.1559, 1.0].map(DVec3::splat), 0.005);
    let error = covered("'box'", "texture = 'gone.png'").unwrap_err().to_string();
    assert!(error.contains("a.toml:7") && error.contains("gone.png"), "{error}");
}

#[test]
fn a_collected_scene_opens_alike_with_its_first_files_gone_and_replaces_nothing() {
    let (from, to) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let put = |name: &str, bytes: &[u8]| {
        std::fs::create_dir_all(from.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(from.path().join(name), bytes).unwrap();
    };
    let mut file = poster(pictured(), &[]);
    let inline = file["buffers"][0]["uri"].as_str().unwrap().split_once(',').unwrap().1.to_owned();
    (file["buffers"][0]["uri"], file["images"][0]["uri"]) = ("a.bin".into(), "../maps/a.png".into());
    put("one/a.gltf", file.to_string().as_bytes());
    put("one/a.bin", &BASE64_STANDARD.decode(inline).unwrap());
    put("maps/a.png", &png(QUARTERS));
    put("two/a.obj", format!("{CARDS}usemtl a\nf 1/1 2/2 3/3 4/4").as_bytes());
    put("two/my cards.mtl", format!("newmtl a\nmap_Kd {}", from.path().join("maps/a.png").display()).as_bytes());
    put("sky.hdr", &studio_sky());
    let objects = [
        object("'mesh', file = 'one/a.gltf'", "'from_file'", [0.0; 3]),
        object("'mesh', file = 'two/a.obj'", "'from_file'", [-1.0, 0.0, 0.0]),
        object("'box'", "'diffuse'", [2.0, 0.0, 0.0]) + "texture = 'maps/a.png' # Mine.\n",
    ];
    put("a.toml", format!("sky = {{ kind = 'image', file = 'sky.hdr' }}\n{}", objects.concat()).as_bytes());
    let document = Document::open(Some(&from.path().join("a.toml"))).unwrap();
    assert!(document.collect(&from.path().join("a.toml")).is_err());
    std::fs::create_dir_all(to.path().join("new/b-files")).unwrap();
    document.collect(&to.path().join("new/b.toml")).unwrap();
    from.close().unwrap();
    std::fs::rename(to.path().join("new"), to.path().join("moved")).unwrap();
    let collected = Document::open(Some(&to.path().join("moved/b.toml"))).unwrap();
    assert!(render(&collected.compose(), 4) == render(&document.compose(), 4));
    assert!(collected.source.text.contains("# Mine.") && notice(&collected.compose()).is_empty());
    assert_eq!(to.path().join("moved/b-files").read_dir().unwrap().count(), 0);
    assert!(document.collect(&to.path().join("c.toml")).is_err() && to.path().read_dir().unwrap().count() == 1);
}
