use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DVec3, dvec3};
use raygarden::scene::Model;
use serde_json::{Value, json};

use crate::support::*;

/// A unit square, as four positions and six 16-bit indices.
fn buffer() -> Vec<u8> {
    let positions =
        [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0].into_iter().flat_map(f32::to_le_bytes);
    positions.chain([0u16, 1, 2, 2, 1, 3].into_iter().flat_map(u16::to_le_bytes)).collect()
}

fn square() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [10, 0, 0], "children": [1] }, { "mesh": 0, "scale": [2, 4, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0] },
            { "bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 12 }],
        "buffers": [{ "byteLength": 60, "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer())) }],
    })
}

fn open(name: &str, bytes: &[u8]) -> anyhow::Result<Model> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("数据 1.bin"), buffer())?;
    std::fs::write(folder.path().join(name), bytes)?;
    Model::open(&folder.path().join(name))
}

fn edited(edit: impl FnOnce(&mut Value)) -> anyhow::Result<Model> {
    let mut file = square();
    edit(&mut file);
    open("a.gltf", file.to_string().as_bytes())
}

#[test]
fn embedded_external_and_binary_files_give_the_square_where_its_nodes_put_it() {
    let mut binary = square();
    binary["buffers"] = json!([{ "byteLength": 60 }]);
    let text = format!("{binary:1000}", binary = binary.to_string());
    let words = |words: &[usize]| words.iter().flat_map(|&word| (word as u32).to_le_bytes()).collect::<Vec<u8>>();
    let glb = [
        b"glTF",
        &words(&[2, 28 + text.len() + 60, text.len()])[..],
        b"JSON",
        text.as_bytes(),
        &words(&[60]),
        b"BIN\0",
        &buffer(),
    ]
    .concat();
    for model in [
        edited(|_| ()),
        edited(|file| file["buffers"][0]["uri"] = "数据%201.bin".into()),
        edited(|file| file["meshes"][0]["primitives"] = json!([{ "attributes": { "POSITION": 0 }, "mode": 5 }])),
        open("a.gltf", format!("\u{feff}{}", square()).as_bytes()),
        open("A.GLB", &glb),
    ] {
        let model = model.unwrap();
        assert_eq!((model.centre, model.mesh.data().triangles.len()), (dvec3(11.0, 2.0, 0.0), 2));
        assert_close(model.mesh.bounds().size().as_dvec3(), DVec3::new(2.0, 4.0, 0.0), 0.0);
    }
}

#[test]
fn what_is_not_supported_is_named() {
    assert_eq!(edited(|file| file["materials"] = json!([{}])).unwrap().left_out, ["materials"]);
    for (pointer, value, cause) in [
        ("/accessors/0/count", json!(400), "outside its buffers"),
        ("/accessors/0/count", json!(3), "an index is past"),
        ("/accessors/0/count", json!(4e9 as u64), "at most"),
        ("/accessors/1/componentType", json!(5126), "do not fit"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "not there"),
        ("/accessors/1/count", json!(0), "do not fit"),
        ("/nodes/0/children", json!([0]), "is its own"),
        ("/nodes/1/mesh", json!(7), "nodes[1].mesh"),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
    ] {
        let error = format!("{:#}", edited(|file| *file.pointer_mut(pointer).unwrap() = value).unwrap_err());
        assert!(error.contains(cause) && error.contains("a.gltf"), "{pointer}: {error}");
    }
    let compressed = edited(|file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]));
    assert!(format!("{:#}", compressed.unwrap_err()).contains("KHR_draco_mesh_compression"));
    assert!(format!("{:#}", open("a.glb", b"glTF\x02\0\0\0\0\0\0\0").unwrap_err()).contains("not glTF"));
}
