//! Puts the meshes of nodes in their places: as copies of their triangles, or as instances where those would be many.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result};
use glam::{DAffine3, DMat3, DMat4, DVec3, Vec2, Vec3, Vec4};

use super::data::Data;
use super::material;
use super::pose::Tree;
use super::primitive::Patch;
use super::schema::{Mesh, Node};
use crate::scene::Material;
use crate::scene::file::is_in_range;
use crate::scene::model::{FileMaterial, FileMesh, Group};

/// Rays search copies faster than instances, so a file has instances only if they save so many triangles.
const LEAST_SAVING: usize = 250_000;
/// An instance takes about as much memory as a few dozen triangles, and costs time at every edit.
const FEWEST_TRIANGLES: usize = 100;

#[derive(Default)]
pub struct Baked {
    pub meshes: Vec<FileMesh>,
    pub groups: Vec<Group>,
    /// Some triangles were dropped, for a corner that is no number or is out of range.
    pub has_strays: bool,
}

/// `placed` has the number of each node that is drawn, that node, and the number of its mesh among the `patches`.
pub fn bake(
    placed: &[(usize, &Node, usize)],
    patches: &HashMap<usize, Vec<Patch>>,
    materials: &[FileMaterial],
    (tree, data): (&Tree, &Data),
) -> Result<Baked> {
    let in_node = |number: usize| move || format!("node {number}");
    let triangles = |mesh: usize| patches[&mesh].iter().map(|patch| patch.triangles.len()).sum::<usize>();
    // Glass takes its absorption from the size of its body.
    let is_glass = |patch: &Patch| {
        let source = material::get(&patch.source.material).and_then(|number: usize| materials.get(number));
        source.is_some_and(|source| matches!(source.material, Material::Medium(_)))
    };
    let (mut nodes, mut counts) = (Vec::new(), HashMap::<usize, usize>::new());
    for &(number, node, mesh) in placed {
        let mut copies = node.instances(data).with_context(in_node(number))?;
        copies.iter_mut().for_each(|copy| *copy = tree.to_world[number] * *copy);
        let is_rigid = node.skin.is_none() && node.weights.is_none() && copies.iter().all(has_a_sound_inverse);
        let may_share = is_rigid && triangles(mesh) >= FEWEST_TRIANGLES && !patches[&mesh].iter().any(is_glass);
        *counts.entry(mesh).or_default() += if may_share { copies.len() } else { 0 };
        nodes.push((copies, may_share));
    }
    let saving: usize = counts.iter().map(|(&mesh, count)| count.saturating_sub(1) * triangles(mesh)).sum();

    let (mut bakings, mut shared, mut baked) = (vec![Baking::default()], HashMap::new(), Baked::default());
    for (&(number, node, mesh), (copies, may_share)) in placed.iter().zip(nodes) {
        let source = (&data.root.meshes[mesh], patches[&mesh].as_slice());
        let name = if node.name.is_empty() { &source.0.name } else { &node.name }.clone();
        if may_share && saving >= LEAST_SAVING && counts[&mesh] > 1 && !copies.is_empty() {
            let place = *shared.entry(mesh).or_insert(bakings.len());
            if place == bakings.len() {
                let once = bakings.push_mut(Baking::default());
                once.add_node(node, source, &[DMat4::IDENTITY], tree, data).with_context(in_node(number))?;
            }
            let (count, copies) =
                (bakings[place].mesh.data.triangles.len(), copies.into_iter().map(DAffine3::from_mat4));
            baked.groups.extend((count > 0).then(|| Group {
                name,
                mesh: place,
                triangles: 0..count,
                copies: copies.collect(),
            }));
        } else {
            let first = bakings[0].mesh.data.triangles.len();
            bakings[0].add_node(node, source, &copies, tree, data).with_context(in_node(number))?;
            let triangles = first..bakings[0].mesh.data.triangles.len();
            baked.groups.push(Group { name, mesh: 0, triangles, copies: Vec::new() });
        }
    }
    for Baking { mut mesh, has_strays } in bakings {
        if mesh.data.normals.iter().all(|&normal| normal == Vec3::ZERO) {
            mesh.data.normals.clear();
        }
        baked.has_strays |= has_strays;
        baked.meshes.push(mesh);
    }
    Ok(baked)
}

/// Rays are taken into an instance's own space, which a mesh that is scaled flat or far out of range does not have.
fn has_a_sound_inverse(to_world: &DMat4) -> bool {
    let linear = DMat3::from_mat4(*to_world);
    let is_moderate = |matrix: DMat3| matrix.to_cols_array().iter().all(|entry| entry.abs() < 1e6);
    is_in_range(to_world.w_axis.truncate()) && is_moderate(linear) && is_moderate(linear.inverse())
}

#[derive(Default)]
struct Baking {
    mesh: FileMesh,
    has_strays: bool,
}

impl Baking {
    fn add_node(
        &mut self,
        node: &Node,
        (mesh, patches): (&Mesh, &[Patch]),
        copies: &[DMat4],
        tree: &Tree,
        data: &Data,
    ) -> Result<()> {
        for patch in patches {
            let shape = patch.morphed(node.weights.as_ref().unwrap_or(&mesh.weights), data)?;
            let material = material::get(&patch.source.material).unwrap_or(usize::MAX);
            self.mesh.attributes.runs.push((self.mesh.data.triangles.len(), material));
            // A skinned mesh goes where its joints do, whatever its own node says.
            match node.skin.map(|skin| tree.skinning(skin, patch, data)).transpose()?.flatten() {
                Some(blends) => self.add(&shape, patch, |vertex| Placing::by(blends[vertex])),
                None => {
                    for placing in copies.iter().copied().map(Placing::by) {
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
        let first = self.mesh.positions.len();
        for (vertex, &position) in positions.iter().enumerate() {
            let (placing, normal) = (placing(vertex), normals.get(vertex).copied().unwrap_or_default());
            self.mesh.positions.push(placing.to_world.transform_point3(position));
            self.mesh.data.normals.push((placing.for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3());
        }
        let run = first..self.mesh.positions.len();
        self.mesh.attributes.uv.iter_mut().zip(&patch.uv).for_each(|(all, own)| append(all, own, &run, Vec2::ZERO));
        append(&mut self.mesh.attributes.colors, &patch.colors, &run, Vec4::ONE);
        // Files hide a node by scaling it to nothing, which leaves its triangles no area.
        for &triangle in &patch.triangles {
            let [a, b, c] = triangle.map(|corner| first + corner as usize);
            let corners = [a, b, c].map(|corner| self.mesh.positions[corner]);
            if !corners.into_iter().all(is_in_range) {
                self.has_strays = true;
            } else if corners[0] != corners[1] || corners[0] != corners[2] {
                let corners = if placing(a - first).mirrors { [a, c, b] } else { [a, b, c] };
                self.mesh.data.triangles.push(corners.map(|corner| corner as u32));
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
