//! One ray against eight triangles, watertight (Woop, Benthin and Wald 2013).
//!
//! The vertices are sheared so that the ray runs along an axis. Two triangles then compute the
//! same number, with opposite signs, for the edge that they share, and no ray slips between them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::bvh::{Leaves, WIDTH};
use super::{Bounds, MeshData, Ray};
use crate::math::{Bits, Float, MAX_LANES, Mask, Vector, set_bits};

#[repr(C, align(32))]
pub struct TriangleLeaf {
    /// By axis, corner and triangle.
    pub corners: [[[f32; WIDTH]; 3]; 3],
    pub triangles: [u32; WIDTH],
}

impl TriangleLeaf {
    pub fn new(data: &MeshData, triangles: [u32; WIDTH]) -> Self {
        let mut corners = [[[0.0; WIDTH]; 3]; 3];
        for (place, triangle) in triangles.into_iter().enumerate() {
            for (corner, vertex) in data.triangles[triangle as usize].into_iter().enumerate() {
                [corners[0][corner][place], corners[1][corner][place], corners[2][corner][place]] =
                    data.positions[vertex as usize].into();
            }
        }
        Self { corners, triangles }
    }

    pub fn bounds(&self) -> Bounds {
        let [x, y, z] = self.corners.each_ref().map(|axis| axis.as_flattened());
        Bounds::around((0..3 * WIDTH).map(|at| glam::Vec3A::new(x[at], y[at], z[at])))
    }
}

/// The nearest triangle of each ray.
pub struct TriangleHit<S: Simd> {
    pub distance: Float<S>,
    /// The leaf's number times its width, plus the place in it.
    pub place: [u32; MAX_LANES],
    /// The weights of the second and third corner.
    pub weights: [[f32; MAX_LANES]; 2],
}

pub struct TriangleSearch<'a, S: Simd, const ANY: bool> {
    leaves: &'a [TriangleLeaf],
    /// The axis that each ray runs along most.
    main_axis: Bits<S>,
    /// These two have their axes turned so that the main one comes last.
    origin: Vector<S>,
    shear: Vector<S>,
    pub hit: TriangleHit<S>,
    pub found: u32,
}

impl<'a, S: Simd, const ANY: bool> TriangleSearch<'a, S, ANY> {
    #[inline(always)]
    pub fn new(leaves: &'a [TriangleLeaf], ray: &Ray<S>, reach: Float<S>) -> Self {
        let size = ray.direction.abs();
        let along = [size.x.equals(size.largest()), size.y.equals(size.largest())];
        let direction = main_axis_last(ray.direction, along);
        let slowness = 1.0 / direction.z;
        Self {
            leaves,
            main_axis: Bits::splat(reach.simd(), 2).replace(along[1], 1).replace(along[0], 0),
            origin: main_axis_last(ray.origin, along),
            shear: Vector::new(-direction.x * slowness, -direction.y * slowness, slowness),
            hit: TriangleHit { distance: reach, place: [0; MAX_LANES], weights: [[0.0; MAX_LANES]; 2] },
            found: 0,
        }
    }
}

#[inline(always)]
fn main_axis_last<S: Simd>(v: Vector<S>, [along_x, along_y]: [Mask<S>; 2]) -> Vector<S> {
    v.replace(along_y, Vector::new(v.z, v.x, v.y)).replace(along_x, Vector::new(v.y, v.z, v.x))
}

impl<S: Simd, const ANY: bool> Leaves<S> for TriangleSearch<'_, S, ANY> {
    #[inline(always)]
    fn reach(&self) -> &Float<S> {
        &self.hit.distance
    }

    #[inline(always)]
    fn test(&mut self, leaf: usize, lanes: u32) {
        let simd = self.origin.simd();
        let corners = &self.leaves[leaf].corners;
        for lane in set_bits(lanes) {
            let [along_x, along_y, along_z] = match self.main_axis.lane(lane) {
                0 => [&corners[1], &corners[2], &corners[0]],
                1 => [&corners[2], &corners[0], &corners[1]],
                _ => [&corners[0], &corners[1], &corners[2]],
            };
            let (origin, shear) = (self.origin.lane(lane), self.shear.lane(lane));
            let [mut x, mut y, mut z] = [[f32x8::splat(simd, 0.0); 3]; 3];
            for corner in 0..3 {
                z[corner] = f32x8::from_slice(simd, &along_z[corner]) - origin.z;
                x[corner] = z[corner].mul_add(shear.x, f32x8::from_slice(simd, &along_x[corner]) - origin.x);
                y[corner] = z[corner].mul_add(shear.y, f32x8::from_slice(simd, &along_y[corner]) - origin.y);
            }
            // Fusing these products would break the symmetry that closes the cracks.
            let u = x[2] * y[1] - y[2] * x[1];
            let v = x[0] * y[2] - y[0] * x[2];
            let w = x[1] * y[0] - y[1] * x[0];
            let inside = u.min(v).min(w).simd_ge(0.0) | u.max(v).max(w).simd_le(0.0);
            let scale = f32x8::splat(simd, 1.0) / (u + v + w);
            let distance = u.mul_add(z[0], v.mul_add(z[1], w * z[2])) * shear.z * scale;
            let nearer = inside & distance.simd_gt(0.0) & distance.simd_lt(self.hit.distance.lane(lane));
            if !nearer.any_true() {
                continue;
            }

            self.found |= 1 << lane;
            let this_lane = Bits::lane_numbers(simd).equals(lane as u32);
            if ANY {
                self.hit.distance = self.hit.distance.only(!this_lane);
                continue;
            }
            let distance = nearer.select(distance, f32x8::splat(simd, f32::INFINITY));
            let least = distance.reduce_min();
            let place = distance.simd_eq(least).to_bitmask().trailing_zeros() as usize % WIDTH;
            let lane = lane % MAX_LANES;
            self.hit.distance = self.hit.distance.replace(this_lane, least);
            self.hit.place[lane] = (leaf * WIDTH + place) as u32;
            self.hit.weights[0][lane] = (v * scale)[place];
            self.hit.weights[1][lane] = (w * scale)[place];
        }
    }
}
