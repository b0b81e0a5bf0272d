//! Small textured models, and the means to stage and measure them.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, UVec2};
use raygarden::document::Document;
use raygarden::film::Image;
use raygarden::scene::Scene;
use raygarden::scene::file::Source;
use raygarden::text::Language;
use serde_json::{Value, json};

use crate::gltf::{add_floats, square};
use crate::support::*;

/// The unit square at z = 0 exactly fills the picture.
pub const HEAD_ON: &str = "camera = { position = [0.5, 0.5, 50], look_at = [0.5, 0.5, 0], fov = 1.145877 }\n";
pub const WHITE_SKY: &str = "sky = { kind = 'uniform', radiance = 1 }\n";
/// Red and green above blue and a grey, which is 0.2159 in linear light. The grey one is wholly clear.
pub const QUARTERS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [128, 128, 128, 0]];
pub const COLORS: [DVec3; 4] = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::splat(0.2159)];

pub fn encoded(texels: [[u8; 4]; 4], format: image::ImageFormat) -> Vec<u8> {
    let picture = image::RgbaImage::from_fn(32, 32, |x, y| texels[(y / 16 * 2 + x / 16) as usize].into());
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(picture).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(texels: [[u8; 4]; 4]) -> Vec<u8> {
    encoded(texels, image::ImageFormat::Png)
}

/// The unit square, with the top left of `picture` at its own.
pub fn poster(material: Value, picture: &[u8]) -> Value {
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

pub fn matte(pbr: Value) -> Value {
    json!({ "pbrMetallicRoughness": pbr, "extensions": { "KHR_materials_unlit": {} } })
}

pub fn pictured() -> Value {
    matte(json!({ "baseColorTexture": { "index": 0 } }))
}

/// The first of `files` is the model.
pub fn staged(head: &str, tail: &str, files: &[(&str, &[u8])]) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let text = format!("{head}{}{tail}", object(&format!("'mesh', file = '{}'", files[0].0), "'from_file'", [0.0; 3]));
    Document::read(&Source { path: folder.path().join("a.toml"), text }).unwrap().compose()
}

pub fn with_gltf(head: &str, tail: &str, file: &Value) -> Scene {
    staged(head, tail, &[("a.gltf", file.to_string().as_bytes())])
}

/// The mean round the middle of each quarter.
pub fn quarters(scene: &Scene) -> [DVec3; 4] {
    let picture: Image = render_with(scene, Default::default(), UVec2::splat(16), 1024);
    [[3, 3], [11, 3], [3, 11], [11, 11]].map(|corner| {
        (0..4).map(|at| picture.at(UVec2::from(corner) + UVec2::new(at % 2, at / 2)).as_dvec3()).sum::<DVec3>() / 4.0
    })
}

#[track_caller]
pub fn assert_quarters(scene: &Scene, expected: [DVec3; 4], tolerance: f64) {
    quarters(scene).into_iter().zip(expected).for_each(|(seen, expected)| assert_close(seen, expected, tolerance));
}

pub fn under_white_sky(file: &Value) -> Scene {
    with_gltf(&format!("{HEAD_ON}{WHITE_SKY}"), "", file)
}

pub fn notice(scene: &Scene) -> String {
    scene.assets.models().find_map(|model| model.notice(&Language::English.text())).unwrap_or_default()
}

pub const CARDS: &str = "mtllib my cards.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
