//! Makes any mesh one that can hold a medium: closed shells whose faces point out of it.
//!
//! Small holes are capped, and a sheet or a bowl becomes a thin wall. Shells may overlap, since paths
//! count how many they are in. One that faces inward inside another is a cavity, and stays so.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{DAffine3, Vec3};

use super::shells::{Shell, Shells};
use super::{Geometry, Instance, Mesh, MeshData, Solid};
use crate::math::Derived;

/// A shell whose holes have more than this share of its own area is a sheet.
const LARGEST_HOLES: f64 = 0.3;
/// The same for a shell whose whole rim lies on others: it is a compartment, unless it is a flat partition.
const LARGEST_COVERED_HOLES: f64 = 0.99;
/// As shares of the mesh's size: the thickness that a sheet is given, and how far parts swell, so that
/// faces which they share become distinct.
const WALL: f32 = 1e-3;
const SWELLING: f32 = 1e-4;

/// `mesh` itself if it is one closed shell. Each mesh is repaired once.
pub fn able_to_hold_a_medium(mesh: &Arc<Mesh>) -> Arc<Mesh> {
    static REPAIRED: Derived<Mesh, Option<Arc<Mesh>>> = Derived::empty();
    REPAIRED.get(mesh, |mesh| repaired(mesh).map(Arc::new)).unwrap_or_else(|| mesh.clone())
}

fn repaired(mesh: &Mesh) -> Option<Mesh> {
    let (data, size) = (mesh.data(), mesh.bounds().size().max_element());
    let Shells { shells, welded, changed } = Shells::of(data, size);
    if shells.is_empty() || matches!(&shells[..], [only] if only.rim.is_empty() && !changed) {
        return None;
    }
    let closed = |shell: &Shell| {
        let largest_holes = if shell.has_free_edge { LARGEST_HOLES } else { LARGEST_COVERED_HOLES };
        Part::new(data, &welded, shell).closed(largest_holes, WALL * size)
    };
    let mut parts: Vec<Part> = shells.iter().map(closed).collect();
    let inverted = parts.extract_if(.., |part| part.data.faces_inward()).collect::<Vec<_>>();
    if !inverted.is_empty() {
        let solid = |data| Instance::new(Solid::Mesh(Arc::new(Mesh::new(data))), DAffine3::IDENTITY, 0);
        let upright = Geometry::new(Vec::from_iter((!parts.is_empty()).then(|| solid(joined(&parts)))));
        parts.extend(inverted.into_iter().map(|mut part| {
            let mut some_corners = part.data.positions.iter().step_by(part.data.positions.len().div_ceil(8));
            if !some_corners.all(|&corner| upright.winding_number(corner) > 0) {
                part.data.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
            part
        }));
    }
    if parts.len() > 1 {
        parts
            .iter_mut()
            .zip([1.0, 2.0, 3.0, 4.0].into_iter().cycle())
            .for_each(|(part, steps)| part.swell(steps * SWELLING * size));
    }
    Some(Mesh::new(MeshData { overlaps_itself: true, ..joined(&parts) }))
}

fn joined(parts: &[Part]) -> MeshData {
    let mut all = MeshData::default();
    parts.iter().for_each(|part| all.append(part.data.clone()));
    all
}

/// A shell with vertices of its own.
struct Part {
    data: MeshData,
    /// For each vertex, the first one that is at the same place.
    welded: Vec<u32>,
    /// In welded vertices.
    rim: Vec<[u32; 2]>,
}

impl Part {
    fn new(whole: &MeshData, welded: &[u32], shell: &Shell) -> Self {
        let mut part = Self { data: MeshData::default(), welded: Vec::new(), rim: Vec::new() };
        let (mut own_numbers, mut first_at) = (HashMap::new(), HashMap::new());
        let mut own = |vertex: u32| {
            *own_numbers.entry(vertex).or_insert_with(|| {
                let (number, place) = (part.welded.len() as u32, welded[vertex as usize]);
                part.data.positions.push(whole.positions[place as usize]);
                part.data.normals.extend(whole.normals.get(vertex as usize));
                part.welded.push(*first_at.entry(place).or_insert(number));
                number
            })
        };
        let triangles = shell.triangles.iter().map(|triangle| triangle.map(&mut own)).collect();
        let rim: Vec<_> = shell.rim.iter().map(|edge| edge.map(&mut own)).collect();
        part.rim = rim.into_iter().map(|edge| edge.map(|vertex| part.welded[vertex as usize])).collect();
        part.data.triangles = triangles;
        part
    }

    /// A vertex with no shading normal, so that the faces which use it are flat.
    fn add_vertex(&mut self, position: Vec3, welded_to: Option<u32>) -> u32 {
        let number = self.welded.len() as u32;
        self.data.normals.extend((!self.data.normals.is_empty()).then_some(Vec3::ZERO));
        self.data.positions.push(position);
        self.welded.push(welded_to.unwrap_or(number));
        number
    }

    fn add_flat_triangle(&mut self, corners: [u32; 3]) {
        let corners = corners
            .map(|corner| self.add_vertex(self.data.positions[corner as usize], Some(self.welded[corner as usize])));
        self.data.triangles.push(corners);
    }

    fn closed(mut self, largest_holes: f64, wall: f32) -> Self {
        let holes = self.holes();
        let at = |vertex: u32| self.data.positions[vertex as usize];
        let middles: Vec<Vec3> =
            holes.iter().map(|hole| hole.iter().map(|&[from, _]| at(from)).sum::<Vec3>() / hole.len() as f32).collect();
        let fan_area = |(hole, &middle): (&Vec<[u32; 2]>, &Vec3)| {
            hole.iter().map(|&[from, to]| f64::from((at(from) - middle).cross(at(to) - middle).length())).sum::<f64>()
        };
        let own_area: f64 = self.data.triangles.iter().map(|&triangle| self.data.area_vector(triangle).length()).sum();
        if holes.iter().zip(&middles).map(fan_area).sum::<f64>() > largest_holes * own_area {
            self.thicken(wall);
            return self;
        }
        for (hole, middle) in holes.into_iter().zip(middles) {
            let middle = self.add_vertex(middle, None);
            hole.into_iter().for_each(|[from, to]| self.add_flat_triangle([to, from, middle]));
        }
        self
    }

    /// The rim's edges, grouped by which are connected.
    fn holes(&self) -> Vec<Vec<[u32; 2]>> {
        let mut onward = BTreeMap::<u32, Vec<[u32; 2]>>::new();
        self.rim.iter().for_each(|&edge| onward.entry(edge[0]).or_default().push(edge));
        let mut holes = Vec::new();
        while let Some((_, mut hole)) = onward.pop_first() {
            let mut next = 0;
            while let Some(&[_, to]) = hole.get(next) {
                hole.extend(onward.remove(&to).unwrap_or_default());
                next += 1;
            }
            holes.push(hole);
        }
        holes
    }

    /// For each vertex, the mean of the normals round its place, weighted by their angles there.
    fn outward(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.welded.len()];
        for &triangle in &self.data.triangles {
            let (corners, normal) =
                (self.data.corners(triangle), self.data.area_vector(triangle).normalize_or_zero().as_vec3());
            for (at, vertex) in triangle.into_iter().enumerate() {
                let [first, second] = [1, 2].map(|step| (corners[(at + step) % 3] - corners[at]).normalize_or_zero());
                sums[self.welded[vertex as usize] as usize] += normal * first.dot(second).clamp(-1.0, 1.0).acos();
            }
        }
        self.welded.iter().map(|&place| sums[place as usize].normalize_or_zero()).collect()
    }

    fn swell(&mut self, distance: f32) {
        let outward = self.outward();
        self.data.positions.iter_mut().zip(outward).for_each(|(position, outward)| *position += distance * outward);
    }

    /// Puts a back behind the sheet, and joins the two along the rim.
    fn thicken(&mut self, wall: f32) {
        let (mut back, count) = (self.data.clone(), self.welded.len() as u32);
        for (vertex, outward) in self.outward().into_iter().enumerate() {
            self.data.positions[vertex] += 0.5 * wall * outward;
            back.positions[vertex] -= 0.5 * wall * outward;
        }
        back.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.data.append(back);
        self.welded.extend(self.welded.clone().into_iter().map(|place| place + count));
        for [from, to] in std::mem::take(&mut self.rim) {
            self.add_flat_triangle([to, from, from + count]);
            self.add_flat_triangle([to, from + count, to + count]);
        }
    }
}
