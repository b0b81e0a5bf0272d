//! The parts of a model, and the materials that a scene gives them in the place of the file's.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::materials::FileMaterials;
use crate::scene::Material;
use crate::transport::geometry::{Bounds, MeshData};

/// What one group or node has of one material.
#[derive(Clone)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct ModelPart {
    /// No other part of the model has it. Scene files name parts by it, so its rule must stay as it is.
    pub name: String,
    pub triangles: usize,
    /// In the mesh's own space.
    pub bounds: Bounds,
    /// Its number among the file's.
    pub(super) material: usize,
    pub(super) runs: Vec<Range<usize>>,
}

/// By the names of parts.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "app", derive(bevy::prelude::Component))]
pub struct PartMaterials(pub BTreeMap<String, Material>);

/// `groups` name the runs of the triangles, by the number of the first.
pub fn parts_of(data: &MeshData, groups: &[(String, usize)], file: &FileMaterials) -> Vec<ModelPart> {
    let starts = || [("", 0)].into_iter().chain(groups.iter().map(|(name, first)| (name.as_str(), *first)));
    let ends = groups.iter().map(|(_, first)| *first).chain([data.triangles.len()]);
    let (mut parts, mut taken) = (Vec::new(), HashSet::new());
    for ((group, mut first), end) in starts().zip(ends) {
        let mut runs = BTreeMap::<usize, Vec<Range<usize>>>::new();
        while first < end {
            let next = file.runs.partition_point(|&(start, _)| start <= first);
            let material = next.checked_sub(1).map_or(usize::MAX, |run| file.runs[run].1).min(file.list.len());
            let until = file.runs.get(next).map_or(end, |&(start, _)| start.min(end));
            runs.entry(material).or_default().push(std::mem::replace(&mut first, until)..until);
        }
        let has_several = runs.len() > 1;
        for (material, runs) in runs {
            let of_material = file.names.get(material).map_or("", String::as_str);
            let mut name = match (group, of_material) {
                ("", only) | (only, "") => only.to_owned(),
                _ if has_several => format!("{group} / {of_material}"),
                _ => group.to_owned(),
            };
            while name.is_empty() || !taken.insert(name.clone()) {
                name = format!("{name} #{}", parts.len() + 1).trim_start().to_owned();
            }
            let triangles = || runs.iter().flat_map(|run| &data.triangles[run.clone()]);
            let bounds = Bounds::around(triangles().flat_map(|&triangle| data.corners(triangle)).map(Into::into));
            parts.push(ModelPart { name, triangles: triangles().count(), bounds, material, runs });
        }
    }
    parts
}
