//! The leaf, its twig, and a conifer.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::math::lane;
use crate::transport::geometry::MeshData;
use crate::transport::material::veins;

const STALK_LENGTH: f32 = 0.26;

/// Where a point of the leaf's own coordinates lies. The stalk ends at the origin, and the blade,
/// of length 1, points up and faces +Z.
pub fn leaf_point(Vec2 { x, y }: Vec2) -> Vec3 {
    let stalk_bend = 1.1 * (y.min(0.0).powi(2) - STALK_LENGTH * STALK_LENGTH);
    let ruffle = 0.1 * x * x * (17.0 * y + 2.0 * x.signum()).sin();
    vec3(x + stalk_bend, y + STALK_LENGTH, 0.3 * x * x - 0.12 * (y + STALK_LENGTH).powi(2) + ruffle)
}

pub fn leaf() -> MeshData {
    const TEETH: u32 = 32;
    let piece = |columns, rows, place: &dyn Fn(Vec2) -> Vec2| {
        let mut uv = Vec::new();
        let data = MeshData::grid(columns, rows, |at| leaf_point(*uv.push_mut(place(at))));
        MeshData { uv, ..data.smoothed() }
    };
    let mut leaf = piece(10, 3 * TEETH, &|at| {
        let (across, y) = (2.0 * at.x - 1.0, at.y.powf(1.25));
        let half = veins::half_width(lane(y.into()), lane(across.signum().into())).first();
        let tooth = [-0.5, 0.1, 0.5][(at.y * (3 * TEETH) as f32).round() as usize % 3];
        let on_edge = f32::from(across.abs() > 0.99) * (8.0 * half).min(1.0) * (6.0 * y).min(1.0);
        vec2(across * (half + 0.018 * tooth * on_edge), y + 0.007 * tooth * on_edge)
    });
    leaf.append(piece(1, 10, &|at| {
        vec2((2.0 * at.x - 1.0) * (0.014 - 0.003 * at.y), STALK_LENGTH * (at.y - 1.0) + 0.004 * at.y)
    }));
    leaf
}

/// The twig's middle, from its foot at 0 to its tip at 1. It is about 1 high and leans toward +X.
pub fn twig_point(along: f32) -> Vec3 {
    vec3(0.8 * along.powf(2.6) - 0.06 * (5.0 * along).sin(), (1.95 * along).sin() + 0.006 * (31.0 * along).sin(), 0.0)
}

pub fn twig() -> MeshData {
    MeshData::grid(8, 48, |at| {
        let tangent = (twig_point(at.y + 1e-3) - twig_point(at.y)).normalize();
        let radius = (0.016 - 0.011 * at.y) * (50.0 * (1.0 - at.y)).min(1.0);
        twig_point(at.y) + radius * Vec3::Z.rotate_axis(tangent, TAU * at.x)
    })
    .smoothed()
}

/// 1 high, standing on the origin: a trunk, and tiers of drooping branches.
pub fn conifer(random: &mut Pcg32) -> MeshData {
    const TIERS: u32 = 17;
    const BRANCHES: u32 = 7;
    let mut tree = MeshData::grid(4, 1, |at| vec3(0.016 * (1.0 - at.y), 1.3 * at.y - 0.3, 0.0).rotate_y(TAU * at.x));
    for tier in 0..TIERS {
        let (height, turn) = (0.2 + 0.8 * (tier + 1) as f32 / TIERS as f32, random.random::<f32>());
        let reach = (0.022 + 0.23 * (1.0 - height)) * random.random_range(0.8..1.15);
        let mut skirt = MeshData { positions: vec![height * Vec3::Y], ..MeshData::default() };
        for corner in 0..2 * BRANCHES {
            let length = reach * if corner % 2 == 0 { random.random_range(0.75..1.2) } else { 0.42 };
            let tip = vec3(length, height - 0.055 - length * random.random_range(0.25..0.55), 0.0);
            skirt.positions.push(tip.rotate_y(TAU * (turn + corner as f32 / (2 * BRANCHES) as f32)));
            skirt.triangles.push([0, 1 + corner, 1 + (corner + 1) % (2 * BRANCHES)]);
        }
        tree.append(skirt);
    }
    tree
}
