//! The surface of an instance as a whole: its points, laid out on the unit square, and its thickness.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};

use super::{Hit, Instance, Mesh, Ray, Solid};
use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, Vector, set_bits};
use crate::transport::sampling::warp::uniform_triangle;

#[derive(Clone, Copy)]
pub struct SurfacePoint<S: Simd> {
    pub point: Vector<S>,
    /// Outward.
    pub normal: Vector<S>,
    /// Of any length, and zero on a flat face.
    shading_normal: Vector<S>,
    uv: [Float<S>; 2],
    /// Square metres of the surface per unit of the square's area, here.
    pub area: Float<S>,
    object: Bits<S>,
    triangle: Bits<S>,
    magnitude: Float<S>,
}

impl<S: Simd> SurfacePoint<S> {
    #[inline(always)]
    fn flat(point: Vector<S>, normal: Vector<S>, area: f32) -> Self {
        let (simd, zero) = (point.simd(), Float::splat(point.simd(), 0.0));
        let (shading_normal, object) = (Vector::splat(simd, 0.0), Bits::splat(simd, 0));
        Self {
            point,
            normal,
            shading_normal,
            uv: [zero; 2],
            area: zero + area,
            object,
            triangle: object,
            magnitude: zero,
        }
    }

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self::flat(Vector::splat(simd, 0.0), Vector::splat(simd, Vec3::Y), 0.0)
    }

    #[inline(always)]
    pub fn take(&mut self, lanes: Mask<S>, other: &Self) {
        self.point = self.point.replace(lanes, other.point);
        self.normal = self.normal.replace(lanes, other.normal);
        self.shading_normal = self.shading_normal.replace(lanes, other.shading_normal);
        self.uv = [self.uv[0].replace(lanes, other.uv[0]), self.uv[1].replace(lanes, other.uv[1])];
        self.area = self.area.replace(lanes, other.area);
        self.object = self.object.replace(lanes, other.object);
        self.triangle = self.triangle.replace(lanes, other.triangle);
        self.magnitude = self.magnitude.replace(lanes, other.magnitude);
    }

    /// A ray in `direction` that has just arrived here, and what it has found.
    #[inline(always)]
    pub fn met_along(&self, direction: Vector<S>, found: Mask<S>) -> (Ray<S>, Hit<S>) {
        let Self { point, normal, shading_normal, uv, object, triangle, magnitude, .. } = *self;
        let (from_inside, smooth) = (normal.dot(direction).gt(0.0), shading_normal.length_squared().gt(0.0));
        let nothing = Hit::within(Float::splat(found.simd(), 0.0));
        let mut hit =
            Hit { found, object, triangle, from_inside, normal, shading_normal, smooth, uv, magnitude, ..nothing };
        let ray = Ray::new(point, direction);
        hit.finish(&ray);
        (ray, hit)
    }
}

impl Instance {
    /// About how many times longer than high the square is, as it lies on the surface.
    pub fn layout_aspect(&self) -> f32 {
        match self.solid() {
            Solid::Sphere => 2.0,
            Solid::Cube => 6.0,
            Solid::Mesh(mesh) => mesh.data().triangles.len() as f32,
        }
    }

    #[inline(always)]
    pub fn point_at<S: Simd>(&self, [u, v]: [Float<S>; 2], lanes: Mask<S>) -> SurfacePoint<S> {
        let (simd, across) = (u.simd(), v.mul_add(2.0, -1.0));
        let local = match self.solid() {
            Solid::Sphere => {
                let point = Vector::spherical(across.complement(), across, u);
                SurfacePoint::flat(point, point, 4.0 * PI)
            }
            Solid::Cube => {
                let face = (6.0 * u).floor().min(5.0);
                let (along, side) = ((6.0 * u - face).mul_add(2.0, -1.0), face.to_integer().has(1).select(-1.0, 1.0));
                let on_face = {
                    #[inline(always)]
                    |a: Float<S>, b: Float<S>| {
                        let across_z = Vector::new(a, b, side);
                        across_z
                            .replace(face.lt(4.0), Vector::new(b, side, a))
                            .replace(face.lt(2.0), Vector::new(side, a, b))
                    }
                };
                SurfacePoint::flat(on_face(along, across), on_face(u * 0.0, u * 0.0), 24.0)
            }
            Solid::Mesh(mesh) => on_mesh(mesh, [u, v], lanes),
        };
        let normal_to_world = self.to_local.transpose();
        let normal = local.normal.transformed(&normal_to_world);
        // A mesh can be far larger than the part of it that is here.
        let reach = local.point.abs().transformed(&self.to_world.abs()).largest();
        SurfacePoint {
            point: local.point.transformed(&self.to_world) + self.position,
            normal: normal.normalized(),
            shading_normal: local.shading_normal.transformed(&normal_to_world),
            uv: local.uv,
            area: local.area * normal.length() * self.to_world.determinant().abs(),
            object: Bits::splat(simd, self.object),
            triangle: local.triangle,
            magnitude: local.magnitude.mul_add(self.stretch, reach + self.position.abs().max_element()),
        }
    }

    /// The mean length of a straight way through it: 4 × volume ÷ area (Cauchy).
    pub fn mean_chord(&self) -> f64 {
        let (own_chord, projected_area) = match self.solid() {
            Solid::Sphere | Solid::Cube => (4.0 / 3.0, DVec3::ONE),
            Solid::Mesh(mesh) => {
                let measures = mesh.measures();
                (4.0 * measures.volume.abs() / measures.area(), measures.projected_area)
            }
        };
        // Each face's share of the volume changes with the stretch across it.
        let thinning = DVec3::from_array([0, 1, 2].map(|axis| self.to_local.col(axis).as_dvec3().length()));
        own_chord * projected_area.element_sum() / projected_area.dot(thinning)
    }
}

/// Triangles take up the square from left to right, by area. A terrain's take equal parts, since its
/// small triangles are where it is looked at.
#[inline(always)]
fn on_mesh<S: Simd>(mesh: &Mesh, [u, v]: [Float<S>; 2], lanes: Mask<S>) -> SurfacePoint<S> {
    let (simd, data, count) = (u.simd(), mesh.data(), mesh.data().triangles.len());
    let (mut triangles, mut rests, mut shares) = ([0; MAX_LANES], [0.0; MAX_LANES], [1.0; MAX_LANES]);
    for lane in set_bits(lanes.bits()) {
        let u = f64::from(u.lane(lane));
        let (triangle, [from, to]) = if data.is_terrain {
            let triangle = ((u * count as f64) as usize).min(count - 1);
            (triangle, [triangle, triangle + 1].map(|end| end as f64 / count as f64))
        } else {
            let (running, area) = (&mesh.measures().running_area, mesh.measures().area());
            let triangle = running.partition_point(|&sum| sum <= u * area).min(count - 1);
            (triangle, [triangle.checked_sub(1).map_or(0.0, |last| running[last] / area), running[triangle] / area])
        };
        (triangles[lane], rests[lane], shares[lane]) =
            (triangle as u32, ((u - from) / (to - from)) as f32, (to - from) as f32);
    }
    let [second, third] = uniform_triangle([Float::load(simd, &rests).clamp(0.0, 1.0), v]);
    let (corners, (normals, uv)) =
        (data.by_lane(&data.positions, &triangles, lanes.bits()), data.at_corners(&triangles, lanes, [second, third]));
    let corner = {
        #[inline(always)]
        |corner: usize| {
            let [x, y, z] = &corners[corner];
            Vector::new(Float::load(simd, x), Float::load(simd, y), Float::load(simd, z))
        }
    };
    let edges = [corner(1) - corner(0), corner(2) - corner(0)];
    let twice_area = edges[0].cross(edges[1]);
    SurfacePoint {
        point: edges[0].mul_add(second, edges[1].mul_add(third, corner(0))),
        normal: twice_area.normalized(),
        shading_normal: normals[0] + normals[1] + normals[2],
        uv,
        area: 0.5 * twice_area.length() / Float::load(simd, &shares),
        object: Bits::splat(simd, 0),
        triangle: Bits::load(simd, &triangles),
        magnitude: edges[0].abs().largest().max(edges[1].abs().largest()),
    }
}
