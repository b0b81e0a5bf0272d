//! Finds the shells of a mesh: the pieces that hang together, with their faces all turned one way.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::IVec3;
use rayon::prelude::*;

use super::MeshData;

/// Corners nearer than this share of the mesh's size are one.
const WELD: f32 = 1e-6;

pub struct Shell {
    /// Corners as the mesh numbers them. Neighbours run along their edge in opposite ways.
    pub triangles: Vec<[u32; 3]>,
    /// The edges that have a face on one side only, as that face runs along them.
    pub rim: Vec<[u32; 2]>,
    /// Whether some of the rim touches no other shell.
    pub has_free_edge: bool,
}

pub struct Shells {
    pub shells: Vec<Shell>,
    /// For each vertex, the first one that is at the same place.
    pub welded: Vec<u32>,
    /// Whether any face had to be turned over, or was there twice.
    pub changed: bool,
}

impl Shells {
    /// An edge of more than two faces joins none of them, so parts that share a wall come apart there.
    pub fn of(data: &MeshData, size: f32) -> Self {
        let mut first_at = HashMap::<IVec3, u32>::with_capacity(data.positions.len());
        let cell = |index: usize| (data.positions[index] / (WELD * size)).round().as_ivec3();
        let welded: Vec<u32> =
            (0..data.positions.len()).map(|index| *first_at.entry(cell(index)).or_insert(index as u32)).collect();
        let corners = |triangle: &[u32; 3]| triangle.map(|corner| welded[corner as usize]);
        let sorted_corners = |triangle: &[u32; 3]| {
            let mut corners = corners(triangle);
            corners.sort();
            corners
        };
        let mut triangles: Vec<_> =
            data.triangles.iter().copied().filter(|each| sorted_corners(each).is_sorted_by(|a, b| a < b)).collect();
        let with_twins = triangles.len();
        triangles.par_sort_by_key(sorted_corners);
        triangles.dedup_by_key(|triangle| sorted_corners(triangle));

        // The two copies of a face may be cut into different triangles. Each is then a shell, with the same corners.
        let (mut shells, mut any_turned) = joined(&triangles, &welded);
        let (count, mut seen) = (shells.len(), HashSet::new());
        shells.retain(|shell| {
            count == 1 || seen.insert(shell.triangles.iter().flat_map(corners).collect::<BTreeSet<_>>())
        });
        if shells.len() < count {
            triangles = shells.into_iter().flat_map(|shell| shell.triangles).collect();
            (shells, any_turned) = joined(&triangles, &welded);
        }
        Self { shells, changed: triangles.len() < with_twins || any_turned, welded }
    }
}

/// The shells, and whether any face had to be turned over.
fn joined(triangles: &[[u32; 3]], welded: &[u32]) -> (Vec<Shell>, bool) {
    // Each side of each triangle, by its two ends, with whether it runs from the lower to the higher.
    let side = |number: usize| {
        let corners = triangles[number / 3].map(|corner| welded[corner as usize]);
        let (from, to) = (corners[number % 3], corners[(number + 1) % 3]);
        ([from.min(to), from.max(to)], from < to, number as u32)
    };
    let mut sides: Vec<_> = (0..3 * triangles.len()).into_par_iter().map(side).collect();
    sides.par_sort_unstable();
    let (mut neighbours, mut has_free_edge) = (vec![None; sides.len()], vec![false; triangles.len()]);
    for edge in sides.chunk_by(|a, b| a.0 == b.0) {
        if let &[(_, _, only)] = edge {
            has_free_edge[only as usize / 3] = true;
        } else if let &[(_, one_way, one), (_, other_way, other)] = edge {
            let opposed = one_way == other_way;
            (neighbours[one as usize], neighbours[other as usize]) =
                (Some((other / 3, opposed)), Some((one / 3, opposed)));
        }
    }

    let (mut turned, mut shells) = (vec![None; triangles.len()], Vec::new());
    for seed in 0..triangles.len() {
        if turned[seed].is_none() {
            shells.push(spread(seed, triangles, &neighbours, &has_free_edge, &mut turned));
        }
    }
    (shells, turned.contains(&Some(true)))
}

/// Collects the shell that holds `seed`, and notes in `turned` which faces disagree with most of it.
fn spread(
    seed: usize,
    triangles: &[[u32; 3]],
    neighbours: &[Option<(u32, bool)>],
    has_free_edge: &[bool],
    turned: &mut [Option<bool>],
) -> Shell {
    let (mut members, mut next) = (vec![seed], 0);
    turned[seed] = Some(false);
    while let Some(&face) = members.get(next) {
        for &(neighbour, opposed) in neighbours[3 * face..][..3].iter().flatten() {
            if turned[neighbour as usize].is_none() {
                turned[neighbour as usize] = turned[face].map(|own| own ^ opposed);
                members.push(neighbour as usize);
            }
        }
        next += 1;
    }
    let seed_is_wrong = 2 * members.iter().filter(|&&face| turned[face] == Some(true)).count() > members.len();
    let has_free_edge = members.iter().any(|&face| has_free_edge[face]);
    let mut shell = Shell { triangles: Vec::with_capacity(members.len()), rim: Vec::new(), has_free_edge };
    for face in members {
        let (corners @ [a, b, c], turn) = (triangles[face], *turned[face].insert(turned[face] != Some(seed_is_wrong)));
        shell.triangles.push(if turn { [a, c, b] } else { corners });
        let open = (0..3)
            .filter(|side| neighbours[3 * face + side].is_none())
            .map(|side| [corners[side], corners[(side + 1) % 3]]);
        shell.rim.extend(open.map(|[from, to]| if turn { [to, from] } else { [from, to] }));
    }
    shell
}
