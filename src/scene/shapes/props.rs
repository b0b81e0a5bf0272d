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

/// 1 wide, hanging from a height of 1 in folds that deepen downward and break on the floor at y = 0.
pub fn drape(random: &mut Pcg32) -> MeshData {
    const FOLDS: f32 = 6.5;
    let [drift, depth, across, down] = [2, 2, 4, 4].map(|octaves| Wobble::new(random, octaves, 0.7));
    let mut data = MeshData::grid(208, 72, |at| {
        let (u, fall) = (at.x, 1.0 - at.y);
        let angle = TAU * (FOLDS * u + (0.12 + 0.36 * fall) * drift.at(1.1 * u + 0.3 * fall));
        let amplitude = (0.012 + 0.03 * fall.sqrt()) * (1.0 + 0.35 * depth.at(1.7 * u + 0.4 * fall));
        let pleats = 0.008 * (1.0 - fall).powi(4) * (2.0 * angle + 1.0).cos();
        // Swinging sideways with the fold makes its ridge broad and its valley narrow.
        let (swing, bulge) = (0.0195 * fall.sqrt() * angle.sin(), amplitude * angle.cos() + pleats);
        let spill = ((fall - 0.88) / 0.12).max(0.0).powi(2) * (0.035 + 0.4 * bulge);
        vec3((u - 0.5) * (1.0 + 0.06 * fall * fall) + swing, at.y, bulge + spill)
    })
    .smoothed();
    // A real pile leans this way and that, which mottles its sheen.
    for (normal, at) in data.normals.iter_mut().zip(&data.positions) {
        let (a, b) = (
            across.at(4.0 * at.x + 0.3 * down.at(2.0 * at.y)),
            down.at(3.0 * at.y + 0.4 * across.at(3.0 * at.x + 0.5)),
        );
        *normal += 0.085 * vec3(a * b + 0.5 * b, b * a - 0.5 * a, 0.0);
    }
    data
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

/// The twelve edges of a cube of side 1, as square rods.
pub fn cage() -> MeshData {
    const HALF_WIDTH: f32 = 0.02;
    let mut all = MeshData::default();
    for (axis, edge) in (0..3).flat_map(|axis| (0..4).map(move |edge| (axis, edge))) {
        let [along, first, second] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
        let middle = first * ((edge % 2) as f32 - 0.5) + second * ((edge / 2) as f32 - 0.5);
        all.append(MeshData::grid(4, 1, |place| {
            let (sin, cos) = (std::f32::consts::TAU * (place.x + 0.125)).sin_cos();
            middle + (first * cos + second * sin) * HALF_WIDTH * std::f32::consts::SQRT_2 + along * (place.y - 0.5)
        }));
    }
    all
}
