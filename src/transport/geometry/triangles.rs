//! One ray against a register of triangles, watertight (Woop, Benthin and Wald 2013).
//!
//! The vertices are sheared so that the ray runs along an axis. Two triangles then compute the
//! same number, with opposite signs, for the edge that they share, and no ray slips between them.

use super::bvh::{Leaves, unpack};
use super::triangle_leaves::{HOLES, PLANE, TriangleLeaves};
use super::{Mesh, Ray};
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Simd, Vector, outlined};
use crate::transport::sampling::hash;
use crate::transport::textures::Spots;

/// The nearest triangle of each ray.
pub struct TriangleHit {
    pub distance: [f32; MAX_LANES],
    /// Among the [`TriangleLeaves`].
    pub place: [u32; MAX_LANES],
    /// The weights of the second and third corner.
    pub weights: [[f32; MAX_LANES]; 2],
}

/// By axis and lane.
pub struct ShearedRays {
    /// The axes, turned so that the one that each ray runs along most comes last.
    axes: [[u32; MAX_LANES]; 3],
    /// These two are along those axes.
    origin: [[f32; MAX_LANES]; 3],
    shear: [[f32; MAX_LANES]; 3],
}

pub struct TriangleSearch<'a, S: Simd, const ANY: bool> {
    simd: S,
    mesh: &'a Mesh,
    leaves: &'a TriangleLeaves,
    pub hit: TriangleHit,
    pub found: u32,
}

/// A register of triangles as one ray sees them, by corner.
struct Sheared<S: Simd> {
    /// Twice the area between the ray and the edge opposite.
    areas: [Float<S>; 3],
    depths: [Float<S>; 3],
}

impl<S: Simd> Sheared<S> {
    /// `corners` are a leaf's, from the register's first place on.
    #[inline(always)]
    fn new(simd: S, rays: &ShearedRays, lane: usize, corners: &[f32], leaf_size: usize) -> Self {
        let mut sheared = [[Float::splat(simd, 0.0); 3]; 3];
        for axis in [2, 0, 1] {
            let along = &corners[rays.axes[axis][lane] as usize * 3 * leaf_size..][..2 * leaf_size + Mask::<S>::LANES];
            for corner in 0..3 {
                let offset = Float::load(simd, &along[corner * leaf_size..]) - rays.origin[axis][lane];
                sheared[axis][corner] =
                    if axis == 2 { offset } else { sheared[2][corner].mul_add(rays.shear[axis][lane], offset) };
            }
        }
        // Fusing these products would break the symmetry that closes the cracks.
        let [x, y, depths] = sheared;
        Self { areas: [x[2] * y[1] - y[2] * x[1], x[0] * y[2] - y[0] * x[2], x[1] * y[0] - y[1] * x[0]], depths }
    }

    /// Which triangles the ray's line passes through.
    #[inline(always)]
    fn pierced(&self) -> Mask<S> {
        let [u, v, w] = self.areas;
        u.min(v).min(w).ge(0.0) | u.max(v).max(w).le(0.0)
    }

    /// The distance to each triangle's plane, as a numerator and a denominator.
    #[inline(always)]
    fn distance(&self, rays: &ShearedRays, lane: usize) -> (Float<S>, Float<S>) {
        let Self { areas: [u, v, w], depths: z } = *self;
        (u.mul_add(z[0], v.mul_add(z[1], w * z[2])) * rays.shear[2][lane], u + v + w)
    }
}

impl<'a, S: Simd, const ANY: bool> TriangleSearch<'a, S, ANY> {
    #[inline(always)]
    pub fn new(mesh: &'a Mesh, leaves: &'a TriangleLeaves, t_max: Float<S>) -> Self {
        let hit = TriangleHit { distance: t_max.array(), place: [0; _], weights: [[0.0; _]; 2] };
        Self { simd: t_max.simd(), mesh, leaves, hit, found: 0 }
    }

    /// Which triangles of `leaf`, from place `first` on, the ray meets ahead, their distances, and the weights.
    #[inline(always)]
    fn meet(
        &self,
        rays: &ShearedRays,
        lane: usize,
        leaf: usize,
        first: usize,
    ) -> (Mask<Narrow<S>>, [Float<Narrow<S>>; 3]) {
        let (simd, size, corners) = (self.simd.narrow(), self.leaves.size(), &self.leaves.corners(leaf)[first..]);
        let sheared = Sheared::new(simd, rays, lane, corners, size);
        let ((depth, area), [_, v, w]) = (sheared.distance(rays, lane), sheared.areas);
        let (mut distance, scale) = (depth * (1.0 / area), 1.0 / area);
        // That loses digits with the triangle's size. A ground plane's distance follows exactly from its height.
        for axis in 0..if self.leaves.has(leaf, PLANE) { 2 } else { 0 } {
            let along = &corners[rays.axes[axis][lane] as usize * 3 * size..];
            let (height, slowness) = (Float::load(simd, along), rays.shear[2][lane] / rays.shear[axis][lane]);
            let is_level =
                height.equals(Float::load(simd, &along[size..])) & height.equals(Float::load(simd, &along[2 * size..]));
            distance = distance.replace(is_level, (rays.origin[axis][lane] - height) * slowness);
        }
        (sheared.pierced() & distance.gt(0.0) & distance.le(self.hit.distance[lane]), [distance, v * scale, w * scale])
    }
}

/// Which of the triangles in `met` stop the ray in `lane`. Chance is drawn from the bits of the ray and the triangle, so
/// the answer is the same however often and in whatever order they meet.
#[inline(always)]
fn stopping<S: Simd>(
    mesh: &Mesh,
    (rays, lane): (&ShearedRays, usize),
    met: Mask<S>,
    triangles: &[u32],
    weights: [Float<S>; 2],
) -> Mask<S> {
    outlined!(met.simd(), {
        let mut chance = Bits::load(met.simd(), triangles);
        for axis in rays.origin.iter().chain(&rays.shear) {
            chance = hash(chance + axis[lane].to_bits());
        }
        met & Spots::new(met.bits(), |place| mesh.holes_of(triangles[place]), weights).stops(chance)
    })
}

#[inline(always)]
fn main_axis_last<S: Simd>(v: Vector<S>, [along_x, along_y]: [Mask<S>; 2]) -> Vector<S> {
    v.replace(along_y, Vector::new(v.z, v.x, v.y)).replace(along_x, Vector::new(v.y, v.z, v.x))
}

impl<S: Simd, const ANY: bool> Leaves<S> for TriangleSearch<'_, S, ANY> {
    const LEVEL: usize = 1;
    const SHORTENS: bool = !ANY;
    type Prepared = ShearedRays;

    #[inline(always)]
    fn t_max(&self) -> Float<S> {
        let t_max = Float::load(self.simd, &self.hit.distance);
        if ANY { t_max.only(!Mask::from_bits(self.simd, self.found)) } else { t_max }
    }

    #[inline(always)]
    fn prepare(ray: &Ray<S>) -> ShearedRays {
        let size = ray.direction.abs();
        let along = [size.x.equals(size.largest()), size.y.equals(size.largest())];
        let direction = main_axis_last(ray.direction, along);
        let inv_direction = 1.0 / direction.z;
        let axes = main_axis_last(Vector::splat(size.simd(), glam::Vec3::new(0.0, 1.0, 2.0)), along);
        ShearedRays {
            axes: [axes.x.to_integer().array(), axes.y.to_integer().array(), axes.z.to_integer().array()],
            origin: main_axis_last(ray.origin, along).arrays(),
            shear: Vector::new(-direction.x * inv_direction, -direction.y * inv_direction, inv_direction).arrays(),
        }
    }

    #[inline(always)]
    fn test(&mut self, rays: &ShearedRays, visits: &[u32], count: usize) {
        const ROOM: usize = 4 * MAX_LANES;
        let (leaves, size) = (self.leaves, self.leaves.size());
        for first in (0..size).step_by(Mask::<Narrow<S>>::LANES) {
            for visits in visits[..count].chunks(ROOM) {
                // Noting the hits and taking them up afterwards keeps a division and an unpredictable branch out of the loop.
                let (mut hits, mut count) = ([0; ROOM], 0);
                for &visit in visits {
                    let (leaf, lane) = unpack(visit);
                    let sheared = Sheared::new(self.simd.narrow(), rays, lane, &leaves.corners(leaf)[first..], size);
                    // Most rays pierce the triangle that they leave, just behind them. Only `meet` is sure of a plane.
                    let (depth, area) = sheared.distance(rays, lane);
                    let is_ahead = !(depth.to_bits() ^ area.to_bits()).has(1 << 31) | leaves.has(leaf, PLANE);
                    hits[count % ROOM] = visit;
                    count += usize::from((sheared.pierced() & is_ahead).any());
                }
                for &visit in &hits[..count] {
                    let (leaf, lane) = unpack(visit);
                    let (mut met, [distance, v, w]) = self.meet(rays, lane, leaf, first);
                    let first = leaf * size + first;
                    if leaves.has(leaf, HOLES) && met.any() {
                        met = stopping(self.mesh, (rays, lane), met, &leaves.triangles[first..], [v, w]);
                    }
                    self.found |= u32::from(met.any()) << lane;
                    if ANY || !met.any() {
                        continue;
                    }
                    let least = met.select(distance, f32::INFINITY).least();
                    let place = (met & distance.equals(least)).bits().trailing_zeros() as usize;
                    let number = (first + place) as u32;
                    // A tie goes to the later triangle, whichever was tested first.
                    if (least, self.hit.place[lane]) <= (self.hit.distance[lane], number) {
                        (self.hit.distance[lane], self.hit.place[lane]) = (least, number);
                        (self.hit.weights[0][lane], self.hit.weights[1][lane]) = (v.lane(place), w.lane(place));
                    }
                }
            }
        }
    }
}
