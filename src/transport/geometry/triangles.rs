//! One ray against a register of triangles, watertight (Woop, Benthin and Wald 2013).
//!
//! The vertices are sheared so that the ray runs along an axis. Two triangles then compute the
//! same number, with opposite signs, for the edge that they share, and no ray slips between them.

use super::bvh::{Leaves, WIDTH, unpack};
use super::{Bounds, MeshData, Ray};
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Simd, Vector, portable, set_bits};
use crate::transport::sampling::hash;
use crate::transport::textures::Textures;

#[repr(C, align(64))]
pub struct TriangleBlock {
    /// By axis, corner and triangle.
    pub corners: [[[f32; WIDTH]; 3]; 3],
    pub triangles: [u32; WIDTH],
}

impl TriangleBlock {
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

    /// The greatest squared slope; infinite if a triangle faces down.
    pub fn steepest(&self) -> f32 {
        let slope = |place: usize| {
            let corner = |corner: usize| glam::Vec3::from(self.corners.each_ref().map(|axis| axis[corner][place]));
            let normal = (corner(1) - corner(0)).cross(corner(2) - corner(0));
            if normal.y > 0.0 { (normal.x / normal.y).powi(2) + (normal.z / normal.y).powi(2) } else { f32::INFINITY }
        };
        (0..WIDTH).map(slope).fold(0.0, f32::max)
    }

    pub fn bounds(&self, first: usize, count: usize) -> Bounds {
        let [x, y, z] = self.corners.each_ref().map(|axis| axis.as_flattened());
        let places = (first..first + count).flat_map(|place| [place, place + WIDTH, place + 2 * WIDTH]);
        Bounds::around(places.map(|at| glam::Vec3A::new(x[at], y[at], z[at])))
    }
}

/// The nearest triangle of each ray.
pub struct TriangleHit {
    pub distance: [f32; MAX_LANES],
    /// The block's number times its width, plus the place in it.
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
    blocks: &'a [TriangleBlock],
    leaf_size: usize,
    has_plane: bool,
    holes: Option<&'a Textures>,
    pub hit: TriangleHit,
    pub found: u32,
}

impl<'a, S: Simd, const ANY: bool> TriangleSearch<'a, S, ANY> {
    #[inline(always)]
    pub fn new(
        blocks: &'a [TriangleBlock],
        leaf_size: usize,
        has_plane: bool,
        holes: Option<&'a Textures>,
        t_max: Float<S>,
    ) -> Self {
        let hit = TriangleHit { distance: t_max.array(), place: [0; _], weights: [[0.0; _]; 2] };
        Self { simd: t_max.simd(), blocks, leaf_size, has_plane, holes, hit, found: 0 }
    }

    /// Which triangles from place `first` on the ray meets ahead, their distances, and the weights.
    #[inline(always)]
    fn meet(&self, rays: &ShearedRays, lane: usize, first: usize) -> (Mask<Narrow<S>>, [Float<Narrow<S>>; 3]) {
        let (corners, width) = (&self.blocks[first / WIDTH].corners, Mask::<Narrow<S>>::LANES);
        let first = first % WIDTH / width * width;
        let mut sheared = [[Float::splat(self.simd.narrow(), 0.0); 3]; 3];
        for axis in [2, 0, 1] {
            let along = &corners[rays.axes[axis][lane] as usize];
            for corner in 0..3 {
                let offset = Float::load(self.simd.narrow(), &along[corner][first..]) - rays.origin[axis][lane];
                sheared[axis][corner] =
                    if axis == 2 { offset } else { sheared[2][corner].mul_add(rays.shear[axis][lane], offset) };
            }
        }
        // Fusing these products would break the symmetry that closes the cracks.
        let [x, y, z] = sheared;
        let u = x[2] * y[1] - y[2] * x[1];
        let v = x[0] * y[2] - y[0] * x[2];
        let w = x[1] * y[0] - y[1] * x[0];
        let inside = u.min(v).min(w).ge(0.0) | u.max(v).max(w).le(0.0);
        let scale = 1.0 / (u + v + w);
        let mut distance = u.mul_add(z[0], v.mul_add(z[1], w * z[2])) * rays.shear[2][lane] * scale;
        // That loses digits with the triangle's size. A ground plane's distance follows exactly from its height.
        for axis in 0..if self.has_plane { 2 } else { 0 } {
            let along = &corners[rays.axes[axis][lane] as usize];
            let (simd, slowness) = (self.simd.narrow(), rays.shear[2][lane] / rays.shear[axis][lane]);
            let height = Float::load(simd, &along[0][first..]);
            let is_level = height.equals(Float::load(simd, &along[1][first..]))
                & height.equals(Float::load(simd, &along[2][first..]));
            distance = distance.replace(is_level, (rays.origin[axis][lane] - height) * slowness);
        }
        (inside & distance.gt(0.0) & distance.le(self.hit.distance[lane]), [distance, v * scale, w * scale])
    }
}

/// Which of the triangles in `met` stop the ray in `lane`. Chance is drawn from the bits of the ray and the triangle, so
/// the answer is the same however often and in whatever order they meet.
#[inline(never)]
fn stopping(
    holes: &Textures,
    rays: &ShearedRays,
    lane: usize,
    met: u32,
    triangles: &[u32],
    [v, w]: [[f32; MAX_LANES]; 2],
) -> u32 {
    let stops = |&place: &usize| match holes.at(triangles[place], [v[place], w[place]]).coverage() {
        ..=0.0 => false,
        1.0.. => true,
        coverage => {
            let words = rays.origin.iter().chain(&rays.shear).map(|axis| axis[lane].to_bits());
            let mixed = words.fold(Bits::splat(portable(), triangles[place]), |mixed, word| hash(mixed + word));
            mixed.to_fraction().first() < coverage
        }
    };
    set_bits(met).filter(stops).map(|place| 1 << place).sum()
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
        let is_whole = self.holes.is_none();
        for first in (0..self.leaf_size).step_by(Mask::<Narrow<S>>::LANES) {
            for visits in visits[..count].chunks(ROOM) {
                // Noting the hits and taking them up afterwards keeps an unpredictable branch out of the loop.
                let (mut hits, mut count) = ([0; ROOM], 0);
                for &visit in visits {
                    let (leaf, lane) = unpack(visit);
                    let met = self.meet(rays, lane, leaf * self.leaf_size + first).0.any();
                    self.found |= u32::from(met & is_whole) << lane;
                    hits[count % ROOM] = visit;
                    count += usize::from(met & !(ANY & is_whole));
                }
                for &visit in &hits[..count] {
                    let (leaf, lane) = unpack(visit);
                    let first = leaf * self.leaf_size + first;
                    let (mut met, [distance, v, w]) = self.meet(rays, lane, first);
                    if let Some(holes) = self.holes {
                        let triangles = &self.blocks[first / WIDTH].triangles[first % WIDTH..];
                        let bits = stopping(holes, rays, lane, met.bits(), triangles, [v.array(), w.array()]);
                        met = Mask::from_bits(met.simd(), bits);
                        self.found |= u32::from(bits != 0) << lane;
                    }
                    if ANY {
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
