//! The glass and the mirror of an optical bench. Edges are sharp, and round sides have their exact normals.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::transport::geometry::MeshData;

/// The sides of a whole circle.
const SIDES: u32 = 512;

/// A strip of `steps` quadrilaterals. `rung` gives its two edges and its normal, a share of the way along it.
fn strip(steps: u32, rung: impl Fn(f32) -> ([Vec3; 2], Vec3)) -> MeshData {
    let mut data = MeshData::default();
    for step in 0..=steps {
        let (edges, normal) = rung(step as f32 / steps as f32);
        data.positions.extend(edges);
        data.normals.extend([normal; 2]);
    }
    for corners in
        (0..steps).flat_map(|step| [[0, 1, 2], [1, 3, 2]].map(|corners| corners.map(|corner| 2 * step + corner)))
    {
        let [a, b, c] = corners.map(|corner| data.positions[corner as usize]);
        let facing = (b - a).cross(c - a).dot(data.normals[corners[0] as usize]);
        // A strip that narrows to a point is a fan, and half of its triangles have no area.
        data.triangles.extend((facing != 0.0).then_some(if facing > 0.0 {
            corners
        } else {
            [corners[0], corners[2], corners[1]]
        }));
    }
    data
}

/// One side of a convex plate from z = −½ to ½, with the parts of both faces that lie between it and `centre`. `outline`
/// gives a point of it and its normal.
fn side(steps: u32, centre: Vec2, outline: impl Fn(f32) -> [Vec2; 2]) -> MeshData {
    let mut data =
        strip(steps, |share| ([-0.5, 0.5].map(|z| outline(share)[0].extend(z)), outline(share)[1].extend(0.0)));
    for z in [-0.5, 0.5] {
        data.append(strip(steps, |share| {
            ([centre, outline(share)[0]].map(|point| point.extend(z)), 2.0 * z * Vec3::Z)
        }));
    }
    data
}

fn flat_side(centre: Vec2, from: Vec2, to: Vec2) -> MeshData {
    side(1, centre, |share| [if share == 0.0 { from } else { to }, (from - to).perp().normalize()])
}

/// Of radius 1 and thickness 1 along z. Its flat side is at y = 0, and faces up.
pub fn half_disc() -> MeshData {
    let centre = vec2(0.0, -0.4);
    let mut data = side(SIDES / 2, centre, |share| [vec2((PI * share).cos(), -(PI * share.min(1.0 - share)).sin()); 2]);
    data.append(flat_side(centre, Vec2::X, Vec2::NEG_X));
    data
}

/// Equilateral, with sides of 1 and thickness 1 along z. It stands on the origin.
pub fn prism() -> MeshData {
    let (corners, mut data) = ([vec2(-0.5, 0.0), vec2(0.5, 0.0), vec2(0.0, 0.75f32.sqrt())], MeshData::default());
    (0..3).for_each(|first| data.append(flat_side(corners[2] / 3.0, corners[first], corners[(first + 1) % 3])));
    data
}

/// A thin band of radius 1 and height 1, standing on the origin.
pub fn ring() -> MeshData {
    /// Radius and height, anticlockwise.
    const SECTION: [Vec2; 4] = [vec2(0.97, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.97, 1.0)];
    let mut data = MeshData::default();
    for (from, to) in (0..4).map(|first| (SECTION[first], SECTION[(first + 1) % 4])) {
        data.append(strip(SIDES, |share| {
            let (sin, cos) = (TAU * share.fract()).sin_cos();
            let turned = |point: Vec2| vec3(point.x * cos, point.y, point.x * sin);
            ([from, to].map(turned), turned((from - to).perp().normalize()))
        }));
    }
    data
}
