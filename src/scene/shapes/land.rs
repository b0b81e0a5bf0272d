//! Ridges, a field with a coast, and a shelving sea bed.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::Wobble;
use crate::transport::geometry::MeshData;

/// From −1 to 1 along x and z. Its crest is about 1 high, and its edges sink below 0.
pub fn ridge(random: &mut Pcg32) -> MeshData {
    let (crest, spurs, sway) = (Wobble::new(random, 6, 0.52), Wobble::new(random, 3, 0.6), Wobble::new(random, 2, 0.5));
    MeshData::grid(8, 320, |at| {
        let (x, z) = (2.0 * at.y - 1.0, 2.0 * at.x - 1.0);
        let height = (1.0 - x.powi(4)) * (1.0 + 0.3 * crest.at(1.7 * x) + random.random_range(-0.012..0.012));
        let across = (0.5 + 0.5 * (PI * z).cos()) * (1.0 + 0.25 * z.abs() * spurs.at(5.0 * x + z));
        vec3(
            x,
            (height + 0.15) * across - 0.15 - (x.powi(16) + z.powi(16)),
            z * (1.0 - 0.6 * x.powi(4)) + 0.25 * sway.at(x),
        )
    })
    .smoothed()
}

/// In metres: level at y = 0, east of a coast that runs through the origin from south-east to north-west.
pub fn field(random: &mut Pcg32) -> MeshData {
    const SHORE: [(f32, f32); 6] =
        [(-26.0, -30.0), (-9.0, -5.0), (-4.0, -2.6), (-1.5, -0.6), (0.0, 0.0), (5000.0, 0.0)];
    let bays = Wobble::new(random, 4, 0.55);
    MeshData::grid(120, 5, |at| {
        let ((inland, y), z) = (SHORE[(at.y * 5.0).round() as usize], 16.0 * (12.0 * (at.x - 0.5)).sinh());
        let coast = z * if z < 0.0 { 0.62 } else { 1.6 } + 0.1 * z.abs() * bays.at(5.0 * at.x);
        vec3(coast + inland * (1.0 + 0.3 * bays.at(9.0 * at.x + y)), y, z)
    })
}

/// In metres: a shoal 2.2 below the origin, which shelves to 26 at 110 from it.
pub fn seabed(random: &mut Pcg32) -> MeshData {
    let dunes = Wobble::new(random, 2, 0.5);
    let grid = MeshData::grid(28, 28, |at| {
        let flat = (at * 2.0 - 1.0).map(|share| 110.0 * share * (0.35 + 0.65 * share * share));
        let depth = 2.2 + 24.0 * (1.0 - (-(flat.length() / 62.0).powi(2)).exp());
        Vec3::new(flat.y, 0.35 * (dunes.at(flat.x / 40.0) + dunes.at((flat.y + 0.4 * flat.x) / 33.0)) - depth, flat.x)
    });
    MeshData { is_terrain: true, ..grid.smoothed() }
}
