//! A glTF's instances, against the same file with every one a copy.

use glam::{DQuat, DVec3, UVec2, Vec2};
use raygarden::film::Image;
use raygarden::scene::{Material, Scene};
use raygarden::transport::geometry::MeshData;
use serde_json::{Value, json};

use crate::gltf::add_floats;
use crate::posters::*;
use crate::support::*;

const SIDE: usize = 12;

/// Bowls of 1,800 triangles in two materials, turned, stretched and mirrored. A node with weights of its own is a copy.
fn bowls(as_copies: bool) -> Value {
    let mut file = poster(pictured(), &png(QUARTERS));
    file["materials"][0]["normalTexture"] = json!({ "index": 0, "scale": 0.3 });
    file["materials"].as_array_mut().unwrap().push(json!({ "name": "rim", "emissiveFactor": [0.5, 0.2, 0] }));
    let bowl = MeshData::grid(30, 30, |at| (at - 0.5).extend((at - 0.5).length_squared())).smoothed();
    let primitives = bowl.triangles.chunks(1500).zip(0..).map(|(triangles, material)| {
        let corners = || triangles.as_flattened().iter().map(|&corner| corner as usize);
        let [positions, normals] =
            [&bowl.positions, &bowl.normals].map(|all| Vec::from_iter(corners().map(|at| all[at].to_array())));
        let uv = Vec::from_iter(positions.iter().map(|at| (Vec2::from_slice(at) + 0.5).to_array()));
        let [positions, normals] = [positions, normals].map(|all| add_floats(&mut file, "VEC3", &all));
        let attributes =
            json!({ "POSITION": positions, "NORMAL": normals, "TEXCOORD_0": add_floats(&mut file, "VEC2", &uv) });
        json!({ "attributes": attributes, "material": material })
    });
    file["meshes"][0]["primitives"] = Vec::from_iter(primitives).into();
    let node = |number: usize| {
        json!({
            "name": format!("bowl {number}"),
            "mesh": 0,
            "weights": as_copies.then_some([0]),
            "translation": [1000 + number % SIDE, number / SIDE, 0],
            "rotation": (DQuat::from_rotation_z(0.4 * (number % 3) as f64) * DQuat::from_rotation_x(0.3)).to_array(),
            "scale": [if number.is_multiple_of(2) { 0.8 } else { -0.6 }, 0.7, 1],
        })
    };
    file["nodes"] = (0..SIDE * SIDE).map(node).collect();
    file["scenes"] = json!([{ "nodes": Vec::from_iter(0..SIDE * SIDE) }]);
    file
}

fn blocks(scene: &Scene) -> Vec<DVec3> {
    let picture = render_with(scene, Default::default(), UVec2::splat(48), 128);
    let mean = |block: UVec2| Image::from_fn(UVec2::splat(8), |pixel| picture.at(8 * block + pixel)).mean();
    Image::from_fn(UVec2::splat(6), mean).pixels
}

#[test]
fn instances_share_their_triangles_and_look_as_copies_do() {
    let head =
        "camera = { position = [1502, 2, 4], look_at = [1502, 2, 0] }\nsun = { elevation = 40, azimuth = 150 }\n";
    let tail = "scale = [1.5, 1, 1]\n[object.parts]\n'bowl 25' = { kind = 'diffuse', albedo = [0, 1, 1] }\n".to_owned()
        + &object("'box', size = [20, 20, 1]", "'diffuse'", [1502.0, 2.0, -1.0]);
    let mut scenes = [false, true].map(|as_copies| with_gltf(head, &tail, &bowls(as_copies)));
    let [shared, copied] = scenes.each_ref().map(|scene| scene.assets.model("a.gltf").unwrap().clone());
    let sizes =
        Vec::from_iter(shared.instances().map(|(mesh, _)| (std::sync::Arc::as_ptr(mesh), mesh.data().triangles.len())));
    assert_eq!(
        (sizes, copied.instances().count()),
        (vec![(std::sync::Arc::as_ptr(shared.instances().next().unwrap().0), 1800); SIDE * SIDE], 1)
    );
    assert_eq!([shared.triangles(), shared.mesh().data().triangles.len()], [copied.triangles(); 2]);
    assert!(shared.parts.iter().map(|part| &part.name).eq(copied.parts.iter().map(|part| &part.name)));

    for material in [None, Some(Material::diffuse(DVec3::X))] {
        for object in scenes.iter_mut().filter_map(|scene| scene.objects.iter_mut().next()) {
            object.material = material.clone().unwrap_or(object.material.clone());
        }
        let [shared, copied] = scenes.each_ref().map(blocks);
        assert!(copied.iter().any(|block| block.x > 1.2 * block.z));
        shared.into_iter().zip(copied).for_each(|(shared, copied)| assert_close(shared, copied, 0.01));
    }
}
