//! glTF and GLB: the triangles of the default scene in its default pose, as one mesh, and its materials.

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
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use data::Data;
use glam::{DMat3, DMat4, DVec3, Vec2, Vec3, Vec4};
use pose::Tree;
use primitive::Patch;
use rayon::prelude::*;
use schema::{Mesh, Node, Root, entry};

use super::source::read_bytes;
use super::{MAX_MESH_BYTES, MAX_TRIANGLES, MAX_VERTICES, is_in_range};
use crate::scene::model::{FileMaterials, Model};
use crate::transport::geometry::MeshData;

pub fn read(path: &Path) -> Result<Model> {
    parse(&read_bytes(path, MAX_MESH_BYTES)?, path).with_context(|| path.display().to_string())
}

fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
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

    let read_mesh = |mesh: usize| {
        let drawn = root.meshes[mesh].primitives.par_iter().filter(|primitive| primitive.is_drawn());
        let patches: Result<Vec<Patch>> = drawn.map(|primitive| Patch::read(primitive, &data)).collect();
        Ok((mesh, patches.with_context(|| format!("mesh {mesh}"))?))
    };
    let used: BTreeSet<usize> = placed.iter().map(|&(.., mesh)| mesh).collect();
    let meshes: HashMap<usize, Vec<Patch>> = used.par_iter().copied().map(read_mesh).collect::<Result<_>>()?;
    let (mut whole, mut groups) = (Whole::default(), Vec::new());
    for &(number, node, mesh) in &placed {
        let name = if node.name.is_empty() { &root.meshes[mesh].name } else { &node.name };
        groups.push((name.clone(), whole.data.triangles.len()));
        whole
            .add_node(number, (&root.meshes[mesh], &meshes[&mesh]), &tree, &data)
            .with_context(|| format!("node {number}"))?;
    }
    ensure!(!whole.data.triangles.is_empty(), "it has no triangles to show; points and lines are not drawn");
    if whole.data.normals.iter().all(|&normal| normal == Vec3::ZERO) {
        whole.data.normals.clear();
    }
    let (staging, materials) = (staging::read(&root, &tree), || root.materials.as_array().into_iter().flatten());
    (whole.materials.list, whole.materials.images) =
        (materials().map(|json| material::read(json, &root)).collect(), data.images());
    whole.materials.names = materials().map(|json| material::get(&json["name"]).unwrap_or_default()).collect();
    whole.materials.other_files = data.buffer_files();
    let left_out = [
        (materials().any(material::has_more), "finishes"),
        (!root.animations.is_empty(), "animations"),
        (!staging.lamps.is_empty() || !staging.suns.is_empty(), "lamps"),
        (tree.shown.iter().any(|&node| root.nodes[node].camera.is_some()), "cameras"),
        (used.iter().flat_map(|&mesh| &root.meshes[mesh].primitives).any(|primitive| !primitive.is_drawn()), "lines"),
        (whole.has_strays, "strays"),
    ];
    let mut model = Model::new(&whole.positions, whole.data, groups, whole.materials);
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

#[derive(Default)]
struct Whole {
    positions: Vec<DVec3>,
    data: MeshData,
    materials: FileMaterials,
    /// Some triangles were dropped, for a corner that is no number or is out of range.
    has_strays: bool,
}

impl Whole {
    fn add_node(&mut self, number: usize, (mesh, patches): (&Mesh, &[Patch]), tree: &Tree, data: &Data) -> Result<()> {
        let node = &data.root.nodes[number];
        let instances = node.instances(data)?;
        for patch in patches {
            let shape = patch.morphed(node.weights.as_ref().unwrap_or(&mesh.weights), data)?;
            let material = material::get(&patch.source.material).unwrap_or(usize::MAX);
            self.materials.runs.push((self.data.triangles.len(), material));
            // A skinned mesh goes where its joints do, whatever its own node says.
            match node.skin.map(|skin| tree.skinning(skin, patch, data)).transpose()?.flatten() {
                Some(blends) => self.add(&shape, patch, |vertex| Placing::by(blends[vertex])),
                None => {
                    for placing in instances.iter().map(|&instance| Placing::by(tree.to_world[number] * instance)) {
                        self.add(&shape, patch, |_| placing);
                    }
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        (positions, normals): &(Vec<DVec3>, Vec<Vec3>),
        patch: &Patch,
        placing: impl Fn(usize) -> Placing,
    ) {
        let first = self.positions.len();
        for (vertex, &position) in positions.iter().enumerate() {
            let (placing, normal) = (placing(vertex), normals.get(vertex).copied().unwrap_or_default());
            self.positions.push(placing.to_world.transform_point3(position));
            self.data.normals.push((placing.for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3());
        }
        let run = first..self.positions.len();
        self.materials.uv.iter_mut().zip(&patch.uv).for_each(|(all, own)| append(all, own, &run, Vec2::ZERO));
        append(&mut self.materials.colors, &patch.colors, &run, Vec4::ONE);
        // Files hide a node by scaling it to nothing, which leaves its triangles no area.
        for &triangle in &patch.triangles {
            let [a, b, c] = triangle.map(|corner| first + corner as usize);
            let corners = [a, b, c].map(|corner| self.positions[corner]);
            if !corners.into_iter().all(is_in_range) {
                self.has_strays = true;
            } else if corners[0] != corners[1] || corners[0] != corners[2] {
                let corners = if placing(a - first).mirrors { [a, c, b] } else { [a, b, c] };
                self.data.triangles.push(corners.map(|corner| corner as u32));
            }
        }
    }
}

/// Gives the vertices of `run` their `own` values. Once any vertex has one, those that have none get `blank`.
fn append<T: Copy>(all: &mut Vec<T>, own: &[T], run: &Range<usize>, blank: T) {
    if !all.is_empty() || !own.is_empty() {
        all.resize(run.start, blank);
        all.extend(own);
        all.resize(run.end, blank);
    }
}

#[derive(Clone, Copy)]
struct Placing {
    to_world: DMat4,
    for_normals: DMat3,
    mirrors: bool,
}

impl Placing {
    fn by(to_world: DMat4) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = DMat3::from_mat4(to_world);
        // The cofactors serve where there is no inverse, as for a mesh that is scaled flat.
        let (cofactors, mirrors) = (DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)), x.cross(y).dot(z) < 0.0);
        Self { to_world, for_normals: if mirrors { -cofactors } else { cofactors }, mirrors }
    }
}
