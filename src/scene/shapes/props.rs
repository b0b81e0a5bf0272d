//! Things on the terrace.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use rand_pcg::Pcg32;

use super::Wobble;
use crate::transport::geometry::MeshData;

pub fn unit_sphere() -> MeshData {
    let mut data = MeshData::grid(192, 96, |at| {
        let ((across, along), (ring, height)) = ((at.x.fract() * TAU).sin_cos(), (at.y * PI).sin_cos());
        Vec3::new(ring.max(0.0) * across, -height, ring.max(0.0) * along)
    });
    data.normals = data.positions.clone();
    data
}

/// 1 wide and 1 high, standing on the origin. Its back is at z = 0, and it thickens from 0 to 1 along x.
pub fn wedge() -> MeshData {
    let plan = [(-0.5, 0.0), (0.5, 1.0), (0.5, 0.0)];
    MeshData {
        positions: [0.0, 1.0].into_iter().flat_map(|y| plan.map(|(x, z)| vec3(x, y, z))).collect(),
        triangles: vec![[0, 2, 1], [3, 4, 5], [0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4], [2, 0, 3], [2, 3, 5]],
        ..MeshData::default()
    }
}

/// 1 wide, hanging from a height of 1 in folds that deepen downward, and spilling toward +Z at y = 0.
pub fn drape(random: &mut Pcg32) -> MeshData {
    const FOLDS: f32 = 7.5;
    let (drift, depth, hem) = (Wobble::new(random, 2, 0.6), Wobble::new(random, 2, 0.6), Wobble::new(random, 2, 0.7));
    MeshData::grid(200, 40, |at| {
        // Rows crowd at the foot, where the cloth turns onto the floor.
        let (u, fall) = (at.x, 1.0 - at.y.powf(1.7));
        let angle = TAU * (FOLDS * u + (0.1 + 0.4 * fall) * drift.at(1.3 * u + 0.22 * fall));
        let amplitude = (0.02 + 0.04 * fall.sqrt()) * (1.0 + 0.35 * depth.at(1.7 * u + 0.3 * fall));
        let pleats = 0.009 * (1.0 - fall).powi(3) * (2.0 * angle + 1.0).cos();
        let (swing, bulge) = (0.17 * amplitude * (2.0 * angle).sin(), amplitude * angle.cos() + pleats);
        let turned = 0.5 * PI * ((fall - 0.84) / 0.12).clamp(0.0, 1.0);
        let spill = 0.085 * (1.0 - turned.cos()) + (fall - 0.96).max(0.0) * (2.2 + hem.at(3.0 * u));
        let height = 1.0 - fall.min(0.84) * (0.9 / 0.84) - 0.085 * turned.sin();
        let lift = (0.013 + 0.2 * bulge) * turned.sin().powi(2) * ((1.0 - fall) / 0.03).min(1.0);
        vec3((u - 0.5) * (1.0 + 0.1 * fall * fall + spill) + swing, height - 0.013 * turned.sin() + lift, bulge + spill)
    })
    .smoothed()
}

/// 1 wide and 1 high, standing on the origin, burnt down to a well inside a thin, uneven rim.
pub fn candle(random: &mut Pcg32) -> MeshData {
    const PROFILE: [(f32, f32); 13] = [
        (0.0, 0.0),
        (0.46, 0.0),
        (0.5, 0.0),
        (0.5, 0.04),
        (0.5, 0.7),
        (0.5, 0.9),
        (0.492, 0.98),
        (0.47, 1.0),
        (0.445, 0.975),
        (0.41, 0.88),
        (0.34, 0.79),
        (0.2, 0.765),
        (0.0, 0.76),
    ];
    let rim = Wobble::new(random, 2, 0.5);
    let mut data = MeshData::grid(28, 12, |at| {
        let ((radius, height), (sin, cos)) = (PROFILE[(at.y * 12.0).round() as usize], (TAU * at.x.fract()).sin_cos());
        let melted = 0.2 * (height - 0.76).max(0.0) * (rim.at(0.35 * sin) + rim.at(0.3 * cos + 0.5));
        vec3(radius * sin, height + melted, radius * cos)
    });
    // Closing the seam with shared vertices hides it from the normals.
    data.triangles.iter_mut().flatten().filter(|corner| **corner % 29 == 28).for_each(|corner| *corner -= 28);
    data.smoothed()
}
