//! Where the nodes put their meshes: the tree of transforms, instances and skins.

use anyhow::{Context, Result, ensure};
use glam::{DMat4, DQuat, DVec4};

use super::data::Data;
use super::primitive::Patch;
use super::schema::{Node, Root, entry};

pub struct Tree {
    /// By node.
    pub to_world: Vec<DMat4>,
    /// The nodes of the scene that can be seen, in the file's order.
    pub shown: Vec<usize>,
}

fn transform(scale: [f64; 3], rotation: [f64; 4], translation: [f64; 3]) -> DMat4 {
    let rotation = DQuat::from_vec4(DVec4::from(rotation).normalize_or(DVec4::W));
    DMat4::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

const UNTURNED: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

impl Tree {
    pub fn of(root: &Root) -> Result<Self> {
        let mut parents = vec![None; root.nodes.len()];
        for (node, number) in root.nodes.iter().zip(0..) {
            for &child in &node.children {
                entry(&root.nodes, child, "node")?;
                ensure!(
                    parents[child].replace(number).is_none_or(|other| other == number),
                    "node {child} has two parents, or is its own"
                );
            }
        }
        let tops: Vec<usize> = (0..parents.len()).filter(|&node| parents[node].is_none()).collect();
        let (all, mut to_world) = (below(root, &tops, |_| true), vec![DMat4::IDENTITY; root.nodes.len()]);
        ensure!(all.len() == root.nodes.len(), "a node is its own parent, or its own ancestor");
        for number in all {
            let node = &root.nodes[number];
            let own = || transform(node.scale.unwrap_or([1.0; 3]), node.rotation.unwrap_or(UNTURNED), node.translation);
            let above = parents[number].map_or(DMat4::IDENTITY, |parent: usize| to_world[parent]);
            to_world[number] = above * node.matrix.as_ref().map_or_else(own, DMat4::from_cols_array);
        }
        for &node in root.scenes.iter().flat_map(|scene| &scene.nodes) {
            entry(&root.nodes, node, "node")?;
        }
        // Where the default scene has nothing to see, the first that has is meant. A library of nodes has no scene.
        let scenes = root.scene.and_then(|scene| root.scenes.get(scene)).into_iter().chain(&root.scenes);
        let is_visible = |node: &Node| node.extensions.visibility.visible != Some(false);
        let mut choices = scenes.map(|scene| &scene.nodes).chain([&tops]).map(|tops| below(root, tops, is_visible));
        let shown = choices.find(|nodes| nodes.iter().any(|&node| root.nodes[node].mesh.is_some())).unwrap_or_default();
        Ok(Self { to_world, shown })
    }

    /// For each vertex of `patch`, the blend of its joints that takes it to the world. Nothing if it has no joints.
    pub fn skinning(&self, skin: usize, patch: &Patch, data: &Data) -> Result<Option<Vec<DMat4>>> {
        let skin = entry(&data.root.skins, skin, "skin")?;
        let unbound =
            skin.inverse_bind_matrices.map(|number| data.read(number, |matrix| DMat4::from_cols_array(&matrix)));
        let unbound = unbound.transpose()?.into_iter().flatten().chain(std::iter::repeat(DMat4::IDENTITY));
        let joint = |(&node, unbound): (&usize, DMat4)| Ok(*entry(&self.to_world, node, "node")? * unbound);
        let joints: Vec<DMat4> = skin.joints.iter().zip(unbound).map(joint).collect::<Result<_>>()?;
        let mut blends = vec![DMat4::ZERO; patch.positions.len()];
        for set in 0.. {
            let [numbers, weights] = ["JOINTS", "WEIGHTS"]
                .map(|name| patch.attribute(&format!("{name}_{set}"), data, |four: [f64; 4]| four));
            let (Some(numbers), Some(weights)) = (numbers?, weights?) else {
                if set == 0 {
                    return Ok(None);
                }
                break;
            };
            for (blend, (numbers, weights)) in blends.iter_mut().zip(numbers.into_iter().zip(weights)) {
                for (number, weight) in numbers.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                    *blend += *entry(&joints, number as usize, "joint")? * weight;
                }
            }
        }
        // The last entry is the sum of the weights, which exporters do not always make 1.
        let first = joints.first().context("a skin has no joints")?;
        Ok(Some(
            blends
                .into_iter()
                .map(|blend| if blend.w_axis.w > 0.0 { blend / blend.w_axis.w } else { *first })
                .collect(),
        ))
    }
}

/// `tops` and all under them, each once and after its parent.
fn below(root: &Root, tops: &[usize], is_wanted: impl Fn(&Node) -> bool) -> Vec<usize> {
    let (mut pending, mut seen, mut all) =
        (Vec::from_iter(tops.iter().rev()), vec![false; root.nodes.len()], Vec::new());
    while let Some(&node) = pending.pop() {
        if is_wanted(&root.nodes[node]) && !std::mem::replace(&mut seen[node], true) {
            all.push(node);
            pending.extend(root.nodes[node].children.iter().rev());
        }
    }
    all
}

impl Node {
    /// How many times it draws its mesh.
    pub fn instance_count(&self, data: &Data) -> Result<usize> {
        let mut accessors = self.extensions.instancing.iter().flat_map(|instancing| instancing.attributes.values());
        Ok(accessors
            .try_fold(None, |most, &number| data.accessor(number).map(|each| most.max(Some(each.count))))?
            .unwrap_or(1))
    }

    /// From the mesh's space to the node's, for each of those.
    pub fn instances(&self, data: &Data) -> Result<Vec<DMat4>> {
        let accessor = |name: &str| self.extensions.instancing.as_ref()?.attributes.get(name).copied();
        let triples =
            |name| accessor(name).map_or(Ok(Vec::new()), |number| data.read(number, |triple: [f64; 3]| triple));
        let rotations =
            accessor("ROTATION").map_or(Ok(Vec::new()), |number| data.read(number, |four: [f64; 4]| four))?;
        let (scales, translations) = (triples("SCALE")?, triples("TRANSLATION")?);
        let instance = |index: usize| {
            let (scale, translation) =
                (scales.get(index).unwrap_or(&[1.0; 3]), translations.get(index).unwrap_or(&[0.0; 3]));
            transform(*scale, *rotations.get(index).unwrap_or(&UNTURNED), *translation)
        };
        Ok((0..self.instance_count(data)?).map(instance).collect())
    }
}
