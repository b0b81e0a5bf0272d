//! Models in their own materials, against values that follow from the formats' specifications.

use std::path::Path;

use glam::{DVec3, dvec3};
use raygarden::document::Document;
use raygarden::scene::Material;
use serde_json::{Value, json};

use crate::gltf::add_floats;
use crate::posters::*;
use crate::support::*;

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
fn specular_and_clearcoat_maps_give_what_the_same_numbers_do() {
    let texels = [[255, 102, 0, 255], [255, 204, 0, 0], [0, 102, 0, 255], [102, 153, 0, 102]];
    let map = json!({ "index": 0 });
    let coat = json!({ "clearcoatFactor": 1, "clearcoatRoughnessFactor": 1, "clearcoatTexture": map, "clearcoatRoughnessTexture": map });
    let material = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0.5 },
        "extensions": { "KHR_materials_specular": { "specularTexture": map }, "KHR_materials_clearcoat": coat },
    });
    let head = format!("{HEAD_ON}sun = {{ elevation = 10, azimuth = 180 }}\n");
    let mapped = with_gltf(&head, "", &poster(material, &png(texels)));
    assert_eq!(notice(&mapped), "");
    for (seen, texel) in quarters(&mapped).into_iter().zip(texels) {
        let [coat, roughness, _, specular] = texel.map(|code| f64::from(code) / 255.0);
        let keys =
            format!("base_color = 0, specular = {specular}, clearcoat = {coat}, clearcoat_roughness = {roughness}");
        let plain = scene(
            &(head.clone() + &object("'box', size = [4, 4, 2]", &format!("'standard', {keys}"), [0.0, 0.0, -1.0])),
        );
        assert_close(seen / quarters(&plain)[0], DVec3::ONE, 0.06);
    }
}

#[test]
fn a_surface_that_is_glass_in_part_is_thinned_by_its_alpha_too() {
    let mut material = matte(json!({ "baseColorTexture": { "index": 0 }, "baseColorFactor": [0, 0, 0, 0.8] }));
    material["alphaMode"] = "BLEND".into();
    material["extensions"]["KHR_materials_transmission"] =
        json!({ "transmissionFactor": 1, "transmissionTexture": { "index": 0 } });
    // The red quarter is glass, of which a tenth reflects.
    let covered = [0.08, 0.8, 0.8, 0.0];
    assert_quarters(
        &under_white_sky(&poster(material, &png(QUARTERS))),
        covered.map(|share| DVec3::splat(1.0 - share)),
        0.025,
    );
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
        assert!(first.abs().abs_diff_eq(normal, 1e-5) && !model.mesh().is_smooth(), "{group}: {first}");
    }
}

#[test]
fn what_cannot_be_read_is_named_and_refuses_no_file() {
    for (picture, cause) in [(&png(QUARTERS)[..60], "image 0"), (b"text", "image 0")] {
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
fn a_files_lamp_glows_and_lights_from_its_back_too() {
    for (is_double, radiance) in [(false, 0.5), (true, 1.0)] {
        let mut material = matte(json!({ "baseColorFactor": [0, 0, 0, 1] }));
        (material["emissiveFactor"], material["doubleSided"]) =
            (json!([radiance, radiance, radiance]), is_double.into());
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
