//! glTF and GLB: the triangles of the default scene in its default pose, and its materials.

mod baking;
mod data;
mod material;
mod meshopt;
mod pose;
mod primitive;
mod schema;
mod staging;

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use data::Data;
use pose::Tree;
use primitive::Patch;
use rayon::prelude::*;
use schema::{Node, Root, entry};

use super::source::read_bytes;
use super::{MAX_MESH_BYTES, MAX_TRIANGLES, MAX_VERTICES};
use crate::scene::loading::{Loading, TRIANGLES_READ};
use crate::scene::model::{FileMaterials, Model};

pub fn read(path: &Path, loading: &Loading) -> Result<Model> {
    parse(&read_bytes(path, MAX_MESH_BYTES)?, path, loading).with_context(|| path.display().to_string())
}

fn parse(bytes: &[u8], path: &Path, loading: &Loading) -> Result<Model> {
    const NOT_GLTF: &str = "this is not glTF 2.0";
    let (json, blob) = match bytes.strip_prefix(b"glTF") {
        Some(header) => {
            // The library takes the stated length on trust.
            let length = header.get(4..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word));
            ensure!(length >= Some(20), NOT_GLTF);
            let glb = ::gltf::Glb::from_slice(bytes).context(NOT_GLTF)?;
            (glb.json, glb.bin)
        }
        None => (Cow::from(bytes), None),
    };
    let root: Root =
        serde_json::from_str(encoding_rs::UTF_8.decode(&json).0.trim_end_matches('\0')).context(NOT_GLTF)?;
    ensure!(root.asset.version.starts_with('2'), NOT_GLTF);
    let (data, tree) = (Data::new(&root, path.parent().unwrap_or(Path::new("")), blob)?, Tree::of(&root)?);
    let with_mesh = |&number: &usize| Some((number, &root.nodes[number], root.nodes[number].mesh?));
    let placed: Vec<(usize, &Node, usize)> = tree.shown.iter().filter_map(with_mesh).collect();
    check_size(&placed, &data)?;

    let (used, done): (BTreeSet<usize>, _) = (placed.iter().map(|&(.., mesh)| mesh).collect(), AtomicUsize::new(0));
    let read_mesh = |mesh: usize| {
        let drawn = root.meshes[mesh].primitives.par_iter().filter(|primitive| primitive.is_drawn());
        let patches: Result<Vec<Patch>> = drawn.map(|primitive| Patch::read(primitive, &data)).collect();
        loading.reach(TRIANGLES_READ * done.fetch_add(1, Ordering::Relaxed) as f32 / used.len() as f32)?;
        Ok((mesh, patches.with_context(|| format!("mesh {mesh}"))?))
    };
    let patches: HashMap<usize, Vec<Patch>> = used.par_iter().copied().map(read_mesh).collect::<Result<_>>()?;
    let (staging, materials) = (staging::read(&root, &tree), || root.materials.as_array().into_iter().flatten());
    let file = FileMaterials {
        list: materials().map(|json| material::read(json, &root)).collect(),
        names: materials().map(|json| material::get(&json["name"]).unwrap_or_default()).collect(),
        is_painted: patches
            .values()
            .flatten()
            .all(|patch| !patch.source.material.is_null() || !patch.colors.is_empty()),
        images: data.images(),
        other_files: data.buffer_files(),
        ..FileMaterials::default()
    };
    let baked = baking::bake(&placed, &patches, &file.list, (&tree, &data))?;
    let has_triangles = baked.groups.iter().any(|group| !group.triangles.is_empty());
    ensure!(has_triangles, "it has no triangles to show; points and lines are not drawn");
    loading.reach(TRIANGLES_READ)?;
    let left_out = [
        (materials().any(material::has_more), "finishes"),
        (!root.animations.is_empty(), "animations"),
        (!staging.lamps.is_empty() || !staging.suns.is_empty(), "lamps"),
        (tree.shown.iter().any(|&node| root.nodes[node].camera.is_some()), "cameras"),
        (used.iter().flat_map(|&mesh| &root.meshes[mesh].primitives).any(|primitive| !primitive.is_drawn()), "lines"),
        (baked.has_strays, "strays"),
    ];
    let mut model = Model::new(baked.meshes, &baked.groups, file);
    model.left_out = left_out.into_iter().filter_map(|(present, name)| present.then_some(name)).collect();
    model.staging = staging.into();
    Ok(model)
}

/// From the counts that the file states, before anything is decoded or copied.
fn check_size(placed: &[(usize, &Node, usize)], data: &Data) -> Result<()> {
    let (mut total, mut sizes) = ([0f64; 2], HashMap::new());
    for &(_, node, mesh) in placed {
        if let Entry::Vacant(unknown) = sizes.entry(mesh) {
            let mut drawn =
                entry(&data.root.meshes, mesh, "mesh")?.primitives.iter().filter(|primitive| primitive.is_drawn());
            let add = |sum: [f64; 2], primitive: &schema::Primitive| {
                primitive.stated_size(data).map(|size| [0, 1].map(|kind| sum[kind] + size[kind].max(1) as f64))
            };
            unknown.insert(drawn.try_fold([0.0; 2], add)?);
        }
        let copies = node.instance_count(data)?.max(1) as f64;
        total = [0, 1].map(|kind| total[kind] + copies * sizes[&mesh][kind].max(1.0));
    }
    let [vertices, triangles] = total;
    ensure!(
        triangles <= MAX_TRIANGLES as f64 && vertices <= MAX_VERTICES as f64,
        "it has {triangles} triangles and {vertices} vertices, and a mesh may have at most {MAX_TRIANGLES} and {MAX_VERTICES}"
    );
    Ok(())
}
