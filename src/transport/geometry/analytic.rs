//! The cube and the sphere of radius 1, which an instance's transform makes any box or ellipsoid.

use glam::Vec3;

use super::Ray;
use crate::math::{Bits, Float, Mask, Rows, Simd, Vector};

/// Where a line enters and leaves a convex shape. It misses unless `enter ≤ leave`.
#[derive(Clone, Copy)]
pub struct Span<S: Simd> {
    pub enter: Float<S>,
    pub leave: Float<S>,
}

impl<S: Simd> Span<S> {
    /// The distance to the first surface ahead, and where there is one before `t_max`.
    #[inline(always)]
    pub fn first_surface(self, t_max: Float<S>) -> (Float<S>, Mask<S>) {
        let distance = self.starts_inside().select(self.leave, self.enter);
        (distance, self.enter.le(self.leave) & self.leave.gt(0.0) & distance.lt(t_max))
    }

    #[inline(always)]
    pub fn starts_inside(self) -> Mask<S> {
        self.enter.le(0.0)
    }
}

/// The distances to the near and the far face of a box along each of its axes.
#[derive(Clone, Copy)]
pub struct Slabs<S: Simd> {
    near: Vector<S>,
    far: Vector<S>,
}

impl<S: Simd> Slabs<S> {
    /// For a box that lies along the axes, with its centre at `to_centre` from the ray's origin.
    #[inline(always)]
    pub fn new(to_centre: Vector<S>, half_size: Vec3, inv_direction: Vector<S>) -> Self {
        let from_middle = inv_direction.abs() * half_size;
        Self {
            near: to_centre.mul_add(inv_direction, -from_middle),
            far: to_centre.mul_add(inv_direction, from_middle),
        }
    }

    #[inline(always)]
    pub fn of_cube(ray: &Ray<S>) -> Self {
        // The addend keeps a ray along a face from dividing by zero.
        Self::new(-ray.origin, Vec3::ONE, 1.0 / (ray.direction + 1e-30))
    }

    #[inline(always)]
    pub fn span(&self) -> Span<S> {
        Span { enter: self.near.largest(), leave: self.far.smallest() }
    }

    /// Where the face that [`Span::first_surface`] is on lies across x, and where across y.
    #[inline(always)]
    pub fn first_face(&self) -> [Mask<S>; 2] {
        let (span, Self { near, far }) = (self.span(), self);
        let inside = span.starts_inside();
        let across_x = near.x.equals(span.enter).replace(inside, far.x.equals(span.leave));
        [across_x, near.y.equals(span.enter).replace(inside, far.y.equals(span.leave))]
    }
}

/// Measures from the line's closest approach, which keeps its digits for a distant sphere.
#[inline(always)]
pub fn sphere_span<S: Simd>(ray: &Ray<S>) -> Span<S> {
    let inv_length_squared = 1.0 / ray.direction.length_squared();
    let middle = -ray.origin.dot(ray.direction) * inv_length_squared;
    // A miss takes the root of a negative number, and NaN fails every later comparison.
    let half_chord = ((1.0 - ray.at(middle).length_squared()) * inv_length_squared).sqrt();
    Span { enter: middle - half_chord, leave: middle + half_chord }
}

/// A box or an ellipsoid of its own in each lane.
pub struct Analytic<S: Simd> {
    position: Vector<S>,
    /// The rows of the matrix that takes world directions to the shape's own.
    to_local: [Vector<S>; 3],
    is_cube: Mask<S>,
    pub object: Float<S>,
    pub magnitude: Float<S>,
}

impl<S: Simd> Analytic<S> {
    /// Reads rows that [`super::Instance::row`] has made.
    #[inline(always)]
    pub fn gather(rows: &Rows<16>, index: Bits<S>) -> Self {
        let row: [Float<S>; 15] = rows.gather(index);
        let vector = {
            #[inline(always)]
            |first: usize| Vector::new(row[first], row[first + 1], row[first + 2])
        };
        let to_local = [vector(3), vector(6), vector(9)];
        Self { position: vector(0), to_local, is_cube: row[12].gt(0.0), object: row[13], magnitude: row[14] }
    }

    #[inline(always)]
    fn local_ray(&self, ray: &Ray<S>) -> Ray<S> {
        let ([x, y, z], origin, direction) = (self.to_local, ray.origin - self.position, ray.direction);
        Ray::new(
            Vector::new(origin.dot(x), origin.dot(y), origin.dot(z)),
            Vector::new(direction.dot(x), direction.dot(y), direction.dot(z)),
        )
    }

    #[inline(always)]
    pub fn span(&self, ray: &Ray<S>) -> Span<S> {
        let local = self.local_ray(ray);
        let (cube, sphere) = (Slabs::of_cube(&local).span(), sphere_span(&local));
        Span {
            enter: self.is_cube.select(cube.enter, sphere.enter),
            leave: self.is_cube.select(cube.leave, sphere.leave),
        }
    }

    /// The unit normal, of either sign, where `ray` meets it at `distance`.
    #[inline(always)]
    pub fn normal(&self, ray: &Ray<S>, distance: Float<S>) -> Vector<S> {
        let (local, [x, y, z]) = (self.local_ray(ray), self.to_local);
        let point = local.at(distance);
        let of_sphere = x.mul_add(point.x, y.mul_add(point.y, z * point.z));
        let [across_x, across_y] = Slabs::of_cube(&local).first_face();
        let normal = of_sphere.replace(self.is_cube, z.replace(across_y, y).replace(across_x, x));
        (normal * (1.0 / normal.abs().largest())).normalized()
    }
}
