//! The sea's mesh: a grid whose cells grow with the distance from the camera, out to the horizon.
//!
//! Its hierarchy is built once, for flat water, and only refitted to the waves.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::Waves;
use crate::math::{Float, Mask, Simd, dispatch};
use crate::transport::geometry::{Mesh, MeshData};

/// A whole number of packs.
const LINES: usize = 192;
/// A cell's side, as a share of its distance.
const GROWTH: f32 = 0.052;
/// Within about this distance, at the default wind, cells stop shrinking.
const NEAR: f32 = 5.0;
const HORIZON: f32 = 1e5;

/// Where each grid line lies, for waves of this scale.
fn lines(scale: f32) -> [f32; LINES] {
    std::array::from_fn(|index| {
        let step = index as f32 - 0.5 * (LINES - 1) as f32;
        let from_edge = index.min(LINES - 1 - index) as i32;
        // The last few lines, where no wave is left, stride to the horizon.
        (scale * NEAR * (GROWTH * step.abs()).sinh())
            .max(scale.max(1.0) * HORIZON * 0.2f32.powi(from_edge))
            .copysign(step)
    })
}

/// Far cells are met less often than their area says, so the tree is built for a grid that grows more slowly.
static FLAT: LazyLock<Mesh> = LazyLock::new(|| {
    let (cells, line) = (LINES as u32 - 1, |share: f32| (0.6 * GROWTH * LINES as f32 * (share - 0.5)).sinh());
    let grid = MeshData::grid(cells, cells, |at| Vec3::new(line(at.y), 0.0, line(at.x)));
    Mesh::new(MeshData { is_terrain: true, ..grid })
});

pub fn mesh(waves: &Waves) -> Mesh {
    let lines = lines(waves.scale);
    let (mut positions, mut uv) = (Vec::with_capacity(LINES * LINES), Vec::with_capacity(LINES * LINES));
    for x in lines {
        dispatch!(simd => add_row(simd, waves, x, &lines, &mut positions));
        uv.extend(lines.map(|z| Vec2::new(x, z)));
    }
    FLAT.deformed(positions, uv)
}

/// The side of the mesh's cells there, which decides the waves that it shows.
#[inline(always)]
pub fn cell_size<S: Simd>(waves: &Waves, [x, z]: [Float<S>; 2]) -> Float<S> {
    GROWTH * (z.abs().max(x.abs()).squared() + (NEAR * waves.scale).powi(2)).sqrt()
}

#[inline(always)]
fn add_row<S: Simd>(simd: S, waves: &Waves, x: f32, lines: &[f32], positions: &mut Vec<Vec3>) {
    for pack in lines.chunks_exact(Mask::<S>::LANES) {
        let rest = [Float::splat(simd, x), Float::load(simd, pack)];
        let points = waves.position(rest, cell_size(waves, rest));
        positions.extend((0..Mask::<S>::LANES).map(|lane| points.lane(lane)));
    }
}
