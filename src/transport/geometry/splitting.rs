//! Gives a long or a large triangle several small boxes in the place of one that is mostly empty (Karras and Aila 2013).

use glam::Vec3A;
use rayon::prelude::*;

use super::{Bounds, MeshData};

/// For each triangle, in the mean and at most. They go to those whose boxes waste the most area.
const CUTS: f64 = 0.3;
const MOST_CUTS: u32 = 255;

/// The boxes of the triangles' pieces, and the triangle of each.
pub fn pieces(data: &MeshData) -> (Vec<Bounds>, Vec<u32>) {
    let corners = |triangle: &[u32; 3]| data.corners(*triangle).map(Vec3A::from);
    let waste = |triangle: &[u32; 3]| {
        let [a, b, c] = corners(triangle);
        (Bounds::around([a, b, c]).half_area() - 0.5 * (b - a).cross(c - a).abs().element_sum()).max(0.0).sqrt()
    };
    let wastes: Vec<f32> = data.triangles.par_iter().map(waste).collect();
    let mean = wastes.iter().map(|&waste| f64::from(waste)).sum::<f64>() / wastes.len() as f64;
    let scale = if data.is_terrain { 0.0 } else { (CUTS / mean) as f32 };
    let (mut boxes, mut triangles) = (Vec::with_capacity(wastes.len()), Vec::with_capacity(wastes.len()));
    for ((triangle, waste), number) in data.triangles.iter().zip(wastes).zip(0..) {
        let corners = corners(triangle);
        cut(corners, Bounds::around(corners), ((waste * scale) as u32).min(MOST_CUTS), &mut boxes);
        triangles.resize(boxes.len(), number);
    }
    (boxes, triangles)
}

/// Adds the boxes that so many `cuts` make of the part of a triangle that is `within` a box.
fn cut(corners: [Vec3A; 3], within: Bounds, cuts: u32, boxes: &mut Vec<Bounds>) {
    if cuts == 0 {
        return boxes.push(within);
    }
    let axis = within.size().max_position();
    let (low, high) = (within.min[axis], within.max[axis]);
    // Neighbours that are cut at the same round number can share leaves.
    let spacing = (0.5 * (high - low)).log2().ceil().exp2();
    let plane = [2.0 * spacing, spacing].map(|spacing| (0.5 * (low + high) / spacing).round() * spacing);
    let Some(plane) = plane.into_iter().find(|&plane| low < plane && plane < high) else { return boxes.push(within) };
    let rounding = 4.0 * f32::EPSILON * corners[0].abs().max(corners[1].abs()).max(corners[2].abs());
    let mut sides = [Bounds::EMPTY; 2];
    for (from, to) in [0, 1, 2].map(|edge| (corners[edge], corners[(edge + 1) % 3])) {
        let side = usize::from(from[axis] > plane);
        sides[side] = sides[side].union(Bounds::around([from]));
        if side != usize::from(to[axis] > plane) {
            let crossing = from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis]));
            sides = sides.map(|side| side.union(Bounds::around([crossing - rounding, crossing + rounding])));
        }
    }
    let [below, above] =
        sides.map(|side| Bounds { min: within.nearest_to(side.min), max: within.nearest_to(side.max) });
    let [first, second] = [below, above].map(|side| side.size().max_element());
    let cuts_below = (((cuts - 1) as f32 * first / (first + second)).round() as u32).min(cuts - 1);
    cut(corners, below, cuts_below, boxes);
    cut(corners, above, cuts - 1 - cuts_below, boxes);
}
