//! Surfaces over a rectangle of parameters.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::transport::geometry::MeshData;

/// `columns` × `rows` cells of the surface `point(u, v)`, for u and v from 0 to 1.
/// Its outside is toward ∂/∂u × ∂/∂v.
pub fn grid(columns: u32, rows: u32, point: impl Fn(Vec2) -> Vec3) -> MeshData {
    let mut data = MeshData::default();
    for row in 0..=rows {
        for column in 0..=columns {
            data.positions.push(point(Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32)));
            if row < rows && column < columns {
                let (here, above) = (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                data.triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
            }
        }
    }
    data
}

pub fn unit_sphere() -> MeshData {
    let mut data = grid(192, 96, |at| {
        let ((across, along), (ring, height)) = ((at.x.fract() * TAU).sin_cos(), (at.y * PI).sin_cos());
        Vec3::new(ring.max(0.0) * across, -height, ring.max(0.0) * along)
    });
    data.normals = data.positions.clone();
    data
}
