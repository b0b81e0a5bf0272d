//! The parts of a model, and the materials that a scene gives them in the place of the file's.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::layout::{Group, Layout};
use super::materials::FileMaterial;
use crate::parameters::Kinds;
use crate::scene::Material;
use crate::transport::geometry::Bounds;

/// What one group or node has of one material.
#[derive(Clone)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct ModelPart {
    /// No other part of the model has it. Scene files name parts by it, so its rule must stay as it is.
    pub name: String,
    /// With every instance counted.
    pub triangles: usize,
    /// In the model's own space.
    pub bounds: Bounds,
    /// Its numbers among the file's materials, and among the layout's placings.
    pub(super) material: usize,
    pub(super) placing: usize,
    /// Of the triangles of that one's mesh.
    pub(super) runs: Vec<Range<usize>>,
}

/// By the names of parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct PartMaterials(pub BTreeMap<String, Material>);

/// `names` are those of the file's materials.
pub fn parts_of(layout: &Layout, groups: &[Group], names: &[String]) -> Vec<ModelPart> {
    let (mut parts, mut taken, mut instanced) = (Vec::new(), HashSet::new(), 0);
    for group in groups {
        instanced += usize::from(group.mesh > 0);
        let (placing, (mesh, attributes)) = (if group.mesh > 0 { instanced } else { 0 }, &layout.meshes[group.mesh]);
        let (mut runs, Range { start: mut first, end }) = (BTreeMap::<_, Vec<_>>::new(), group.triangles.clone());
        while first < end {
            let next = attributes.runs.partition_point(|&(start, _)| start <= first);
            let material = next.checked_sub(1).map_or(usize::MAX, |run| attributes.runs[run].1).min(names.len());
            let until = attributes.runs.get(next).map_or(end, |&(start, _)| start.min(end));
            runs.entry(material).or_default().push(std::mem::replace(&mut first, until)..until);
        }
        let has_several = runs.len() > 1;
        for (material, runs) in runs {
            let of_material = names.get(material).map_or("", String::as_str);
            let mut name = match (group.name.as_str(), of_material) {
                ("", only) | (only, "") => only.to_owned(),
                (group, _) if has_several => format!("{group} / {of_material}"),
                (group, _) => group.to_owned(),
            };
            while name.is_empty() || !taken.insert(name.clone()) {
                name = format!("{name} #{}", parts.len() + 1).trim_start().to_owned();
            }
            let own = || runs.iter().flat_map(|run| &mesh.data().triangles[run.clone()]);
            let bounds = Bounds::around(own().flat_map(|&triangle| mesh.data().corners(triangle)).map(Into::into));
            let (bounds, copies) = (layout.placings[placing].around(bounds), layout.placings[placing].copies.len());
            parts.push(ModelPart { name, triangles: own().count() * copies, bounds, material, placing, runs });
        }
    }
    parts
}

/// Parts that become one body.
pub struct Alike<'a> {
    pub runs: Vec<Range<usize>>,
    pub given: Option<&'a Material>,
    /// The file's material whose textures and glow they show, if any.
    pub source: Option<usize>,
}

impl<'a> Alike<'a> {
    pub fn material(&self, of_file: &'a [FileMaterial]) -> &'a Material {
        self.given.or(self.source.map(|source| &of_file[source].material)).expect("a part has one or the other")
    }
}

impl PartMaterials {
    /// By the number of their placing. Parts that are given the same material become one body, or wax would have walls
    /// inside it. A part keeps its textures and its glow under a material of the same kind as its file's.
    pub(super) fn sort(&self, parts: &[ModelPart], of_file: &[FileMaterial]) -> BTreeMap<usize, Vec<Alike<'_>>> {
        let (mut distinct, mut bodies) = (Vec::<&Material>::new(), BTreeMap::new());
        for part in parts {
            let given = self.0.get(&part.name).filter(|given| !matches!(given, Material::FromFile(_)));
            let has_source = given.is_none_or(|given| given.kind() == of_file[part.material].material.kind());
            let place = given.map(|given| {
                distinct.iter().position(|&known| known == given).unwrap_or_else(|| {
                    distinct.push(given);
                    distinct.len() - 1
                })
            });
            let source = has_source.then_some(part.material);
            let alike =
                bodies.entry((part.placing, place, source)).or_insert(Alike { runs: Vec::new(), given, source });
            alike.runs.extend_from_slice(&part.runs);
        }
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        bodies.into_iter().for_each(|((placing, ..), alike)| sorted.entry(placing).or_default().push(alike));
        sorted
    }
}
