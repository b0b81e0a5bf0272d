//! A stage curtain: a closed back, two tied-back halves and a swag.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::Wobble;
use crate::transport::geometry::MeshData;

/// The height at which the halves are tied back.
const TIE: f32 = 0.36;

/// Across `turns` of a fold, whose ridge is broad and whose valley is narrow.
fn fold(turns: f32) -> f32 {
    (TAU * turns).cos() - 0.16 * (2.0 * TAU * turns).cos()
}

/// About 1 wide and 1 high, standing on the origin and facing +Z.
pub fn curtain(random: &mut Pcg32) -> MeshData {
    let [drift, depth] = [(); 2].map(|()| Wobble::new(random, 2, 0.7));
    let half = |side: f32, Vec2 { x, y }: Vec2| {
        const FOLDS: f32 = 3.6;
        let from_edge = if side > 0.0 { 1.0 - x } else { x };
        let (above, below) = ((y - TIE).max(0.0) / (1.0 - TIE), (TIE - y).max(0.0) / TIE);
        let width = 0.13 + 0.39 * above.powf(0.62) + 0.09 * (0.5 * PI * (1.6 * below).min(1.0)).sin();
        let turns = FOLDS * from_edge + 0.18 * drift.at(1.1 * from_edge + 0.35 * y + side);
        let height = 0.27 * width / FOLDS * (1.0 + 0.3 * depth.at(1.7 * from_edge + 0.4 * y + side));
        vec3(side * (0.52 - width * from_edge), y, height * fold(turns) + 0.06 * (PI * x).sin() * (width + 0.2))
    };
    let swag = |Vec2 { x, y }: Vec2| {
        const FOLDS: f32 = 3.2;
        let (hang, down) = (4.0 * x * (1.0 - x), 1.0 - y);
        let (drop, turns) = (0.07 + 0.2 * hang, FOLDS * down + 0.15 * drift.at(0.8 * x + down));
        let bulge = 0.09 + 0.035 * hang * (PI * down).sin();
        vec3(1.08 * (x - 0.5), 1.02 - down * drop, bulge + 0.24 * drop / FOLDS * fold(turns))
    };
    let back = |Vec2 { x, y }: Vec2| {
        let turns = 6.5 * x + 0.2 * drift.at(1.3 * x + 0.3 * y);
        vec3(x - 0.5, y, -0.1 + 0.046 * fold(turns) * (1.0 + 0.25 * depth.at(2.0 * x + 0.5 * y)))
    };
    let mut all = MeshData::grid(160, 130, back);
    all.append(MeshData::grid(150, 48, swag));
    [-1.0, 1.0].into_iter().for_each(|side| all.append(MeshData::grid(64, 130, |at| half(side, at))));
    let mut all = all.smoothed();
    // A real pile leans this way and that, in tufts and in patches, which breaks its sheen up.
    let [across, down] = [(); 2].map(|()| Wobble::new(random, 3, 0.85));
    for (normal, at) in all.normals.iter_mut().zip(&all.positions) {
        let patch =
            across.at(7.0 * at.x + 0.4 * down.at(5.0 * at.y)) * down.at(4.0 * at.y + 0.4 * across.at(6.0 * at.x));
        let tuft = vec3(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0), 0.0);
        *normal += 0.2 * tuft + 0.1 * vec3(patch, patch, 0.0);
    }
    all
}
