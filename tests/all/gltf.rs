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

pub fn square() -> Value {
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
    Model::open(&folder.path().join(name), &Default::default())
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
        assert_eq!((model.to_file().translation, model.mesh().data().triangles.len()), (dvec3(11.0, 2.0, 0.0), 2));
        assert_close(model.bounds().size().as_dvec3(), DVec3::new(2.0, 4.0, 0.0), 0.0);
    }
}

/// Adds a buffer with one view of these bytes, and gives the view's number.
fn add_view(file: &mut Value, bytes: &[u8]) -> usize {
    let buffers = file["buffers"].as_array_mut().unwrap();
    buffers.push(json!({ "uri": format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(bytes)) }));
    let view = json!({ "buffer": buffers.len() - 1, "byteLength": bytes.len() });
    file["bufferViews"].as_array_mut().unwrap().push(view);
    file["bufferViews"].as_array().unwrap().len() - 1
}

/// Adds an accessor of floats, and gives its number.
pub fn add_floats<const N: usize>(file: &mut Value, kind: &str, elements: &[[f32; N]]) -> usize {
    let view = add_view(file, bytemuck::cast_slice(elements.as_flattened()));
    let accessors = file["accessors"].as_array_mut().unwrap();
    accessors.push(json!({ "bufferView": view, "componentType": 5126, "count": elements.len(), "type": kind }));
    accessors.len() - 1
}

/// The middle and the size of the model, and its number of triangles.
fn outline(edit: impl FnOnce(&mut Value)) -> ([f64; 3], [f32; 3], usize) {
    let model = edited(edit).unwrap();
    let round = |number: f64| (number * 1e3).round() / 1e3;
    let size = model.bounds().size().as_dvec3().map(round).as_vec3();
    (model.to_file().translation.map(round).into(), size.into(), model.mesh().data().triangles.len())
}

const PLAIN: ([f64; 3], [f32; 3], usize) = ([11.0, 2.0, 0.0], [2.0, 4.0, 0.0], 2);

#[test]
fn what_is_not_drawn_refuses_no_file_and_is_named() {
    let edits: [fn(&mut Value); 8] = [
        |file| file["extensionsRequired"] = json!(["KHR_lights_punctual", "EXT_texture_webp", "ACME_unheard_of"]),
        |file| file["scenes"] = json!([{ "name": "empty" }, { "nodes": [0] }, {}]),
        |file| file["scenes"] = json!([]),
        |file| file["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]),
        |file| file["meshes"][0]["primitives"][0]["attributes"]["temperature"] = 0.into(),
        |file| file["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({ "attributes": {}, "mode": 1 })),
        |file| file["buffers"].as_array_mut().unwrap().push(json!({ "uri": "animation that is gone.bin" })),
        |file| {
            file["nodes"][0]["children"] = json!([1, 2, 3]);
            let hidden = json!({ "mesh": 0, "extensions": { "KHR_node_visibility": { "visible": false } } });
            file["nodes"].as_array_mut().unwrap().extend([hidden, json!({ "mesh": 0, "scale": [0, 0, 0] })]);
        },
    ];
    edits.into_iter().zip(0..).for_each(|(edit, number)| assert_eq!(outline(edit), PLAIN, "{number}"));
    let model = edited(|file| {
        file["materials"] = json!([{ "extensions": { "KHR_materials_iridescence": {} } }]);
        file["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
        file["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    });
    assert_eq!(model.unwrap().left_out, ["finishes", "lamps"]);
}

#[test]
fn quantised_and_sparse_positions_are_read() {
    let quantised = outline(|file| {
        let corners: [[i16; 4]; 4] = [[0; 4], [i16::MAX, 0, 0, 0], [0, i16::MAX, 0, 0], [i16::MAX, i16::MAX, 0, 0]];
        let view = add_view(file, bytemuck::cast_slice(&corners));
        file["bufferViews"][view]["byteStride"] = 8.into();
        file["accessors"][0] =
            json!({ "bufferView": view, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3" });
    });
    let sparse = outline(|file| {
        let indices = json!({ "bufferView": add_view(file, &[1, 2, 3]), "componentType": 5121 });
        let sparse = json!({ "count": 3, "indices": indices, "values": { "bufferView": 0, "byteOffset": 12 } });
        file["accessors"][0] = json!({ "componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse });
    });
    assert_eq!([quantised, sparse], [PLAIN; 2]);
}

#[test]
fn compressed_files_give_the_same_square() {
    let meshopt = outline(|file| {
        let (mut vertices, mut triangles) = (vec![0; 512], vec![0; 512]);
        let length = optimesh::vertexcodec::encode_vertex_buffer(&mut vertices, &buffer()[..48], 4, 12);
        vertices.truncate(length);
        let length = optimesh::indexcodec::encode_index_buffer(&mut triangles, &[0, 1, 2, 2, 1, 3]);
        triangles.truncate(length);
        for (view, (bytes, mode, stride, count)) in
            [(vertices, "ATTRIBUTES", 12, 4), (triangles, "TRIANGLES", 2, 6)].into_iter().enumerate()
        {
            let packed = add_view(file, &bytes);
            let mut packed = file["bufferViews"][packed].clone();
            (packed["mode"], packed["byteStride"], packed["count"]) = (mode.into(), stride.into(), count.into());
            file["bufferViews"][view]["extensions"] = json!({ "EXT_meshopt_compression": packed });
        }
        file["buffers"][0] = json!({ "byteLength": 60 });
    });
    let draco = outline(|file| {
        use draco_core::*;
        let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
        positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
        positions.buffer_mut().write(0, &buffer()[..48]);
        mesh.add_attribute(positions);
        [[0, 1, 2], [2, 1, 3]].into_iter().for_each(|face| mesh.add_face(face.map(PointIndex)));
        let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
        encoder.set_mesh(mesh);
        encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
        let draco = json!({ "bufferView": add_view(file, packed.data()), "attributes": { "POSITION": 0 } });
        file["meshes"][0]["primitives"][0]["extensions"] = json!({ "KHR_draco_mesh_compression": draco });
        (0..2).for_each(|accessor| file["accessors"][accessor]["bufferView"] = Value::Null);
    });
    assert_eq!([meshopt, draco], [PLAIN; 2]);
}

#[test]
fn instances_morphs_and_skins_are_in_their_default_pose() {
    let instanced = outline(|file| {
        let steps = add_floats(file, "VEC3", &[[0.0; 3], [2.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
        file["nodes"][1]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": steps } } });
    });
    assert_eq!(instanced, ([13.0, 2.0, 0.5], [6.0, 4.0, 1.0], 6));
    let morphed = |of_node: Value| {
        outline(|file| {
            file["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
            (file["meshes"][0]["weights"], file["nodes"][1]["weights"]) = (json!([0.5]), of_node);
        })
    };
    assert_eq!([morphed(Value::Null).1, morphed(json!([1])).1], [[3.0, 6.0, 0.0], [4.0, 8.0, 0.0]]);
    // The upper corners follow a joint that has moved up by 3, half each with one that has not.
    let skinned = outline(|file| {
        let joints = add_floats(file, "VEC4", &[[0.0, 1.0, 0.0, 0.0]; 4]);
        let weights =
            add_floats(file, "VEC4", &[[1.0, 0.0], [1.0, 0.0], [0.4, 0.4], [0.4, 0.4]].map(|[a, b]| [a, b, 0.0, 0.0]));
        let unbound = [glam::Mat4::IDENTITY, glam::Mat4::from_translation(glam::Vec3::NEG_Y)];
        let unbound = add_floats(file, "MAT4", &unbound.map(|matrix| matrix.to_cols_array()));
        file["meshes"][0]["primitives"][0]["attributes"] =
            json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
        file["nodes"].as_array_mut().unwrap().extend([json!({ "children": [3] }), json!({ "translation": [0, 4, 0] })]);
        (file["skins"], file["nodes"][1]["skin"]) =
            (json!([{ "joints": [2, 3], "inverseBindMatrices": unbound }]), 0.into());
    });
    assert_eq!(skinned, ([0.5, 1.25, 0.0], [1.0, 2.5, 0.0], 2));
}

#[test]
fn a_broken_or_oversized_file_is_refused_with_its_cause() {
    let instances = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
    let bomb = |file: &mut Value| {
        file["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "componentType": 5126, "count": 2e7 as u64, "type": "VEC3" }));
        file["nodes"][1]["extensions"] = instances;
    };
    assert!(format!("{:#}", edited(bomb).unwrap_err()).contains("it has 40000000 triangles"));
    for (pointer, value, cause) in [
        ("/accessors/0/count", json!(400), "outside its buffers"),
        ("/accessors/0/count", json!(3), "an index is past"),
        ("/accessors/0/count", json!(4e9 as u64), "at most"),
        ("/accessors/0/type", json!("VEC2"), "does not fit"),
        ("/accessors/1/componentType", json!(5126), "does not fit"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor 9, which is not there"),
        ("/accessors/1/count", json!(0), "no triangles"),
        ("/nodes/0/children", json!([0]), "is its own"),
        ("/nodes/1/mesh", json!(7), "mesh 7, which is not there"),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
        ("/asset/version", json!("1.0"), "not glTF 2.0"),
    ] {
        let error = format!("{:#}", edited(|file| *file.pointer_mut(pointer).unwrap() = value).unwrap_err());
        assert!(error.contains(cause) && error.contains("a.gltf"), "{pointer}: {error}");
    }
    let joints = edited(|file| {
        let matrices = json!({ "componentType": 5126, "count": 8e7 as u64, "type": "MAT4" });
        file["accessors"].as_array_mut().unwrap().push(matrices);
        (file["skins"], file["nodes"][1]["skin"]) = (json!([{ "joints": [0], "inverseBindMatrices": 2 }]), 0.into());
    });
    assert!(format!("{:#}", joints.unwrap_err()).contains("accessor 2 may have at most"));
    let damaged = json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": { "POSITION": 0 } } });
    let damaged = edited(|file| file["meshes"][0]["primitives"][0]["extensions"] = damaged);
    assert!(format!("{:#}", damaged.unwrap_err()).contains("Draco data are damaged"));
    assert!(format!("{:#}", open("a.glb", b"glTF\x02\0\0\0\0\0\0\0").unwrap_err()).contains("not glTF"));
}
