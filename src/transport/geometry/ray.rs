//! Rays, and what they find.

use crate::math::{Bits, Float, Mask, Simd, Vector};

/// The `t_max` of a ray that nothing has stopped. Finite, so that products with it stay numbers.
pub const FAR: f32 = 1e20;

#[derive(Clone, Copy)]
pub struct Ray<S: Simd> {
    pub origin: Vector<S>,
    pub direction: Vector<S>,
    /// The object on whose surface it starts, if that is known.
    pub start_object: Bits<S>,
    /// It sets out on the inner side of that surface.
    pub starts_inside: Mask<S>,
}

impl<S: Simd> Ray<S> {
    pub const NO_OBJECT: u32 = u32::MAX;
    /// Added to a direction, so that a ray along a box's face gives no NaN.
    pub const LEAN: f32 = 1e-25;

    #[inline(always)]
    pub fn new(origin: Vector<S>, direction: Vector<S>) -> Self {
        let (start_object, starts_inside) =
            (Bits::splat(origin.simd(), Self::NO_OBJECT), Mask::splat(origin.simd(), false));
        Self { origin, direction, start_object, starts_inside }
    }

    /// 1/direction, kept finite.
    #[inline(always)]
    pub fn inv_direction(&self) -> Vector<S> {
        1.0 / (self.direction + Self::LEAN)
    }

    /// How far it would have come from the surface at `point`, had it not started just off it.
    #[inline(always)]
    pub fn head_start(&self, point: Vector<S>, normal: Vector<S>) -> Float<S> {
        (self.origin - point).dot(normal).abs() / self.direction.dot(normal).abs().max(0.1)
    }

    #[inline(always)]
    pub fn at(&self, distance: Float<S>) -> Vector<S> {
        self.direction.mul_add(distance, self.origin)
    }
}

/// The nearest surface found so far.
#[derive(Clone, Copy)]
pub struct Hit<S: Simd> {
    /// How far the search still reaches; not positive in lanes that search no more.
    pub distance: Float<S>,
    pub found: Mask<S>,
    pub object: Bits<S>,
    /// Of a mesh, the number of the triangle.
    pub triangle: Bits<S>,
    /// The ray met the surface from the inside of its shape.
    pub from_inside: Mask<S>,
    /// The true normal. After [`Hit::finish`] it faces the ray.
    pub normal: Vector<S>,
    /// The interpolated normal where `smooth`. After [`Hit::finish`] it is set in every lane.
    pub shading_normal: Vector<S>,
    pub smooth: Mask<S>,
    /// How far the smooth surface that the shading normals describe may stand out of the flat triangle:
    /// on the side of `shading_normal`, and on the other.
    pub bulge: [Float<S>; 2],
    /// The mesh's surface coordinates, or else the weights of the triangle's second and third corner.
    pub uv: [Float<S>; 2],
    /// The size of the numbers that went into the hit, which bounds its rounding error.
    pub magnitude: Float<S>,
}

impl<S: Simd> Hit<S> {
    #[inline(always)]
    pub fn within(t_max: Float<S>) -> Self {
        let simd = t_max.simd();
        let (no, zero) = (Mask::splat(simd, false), Float::splat(simd, 0.0));
        Self {
            distance: t_max,
            found: no,
            object: Bits::splat(simd, 0),
            triangle: Bits::splat(simd, 0),
            from_inside: no,
            normal: Vector::splat(simd, 1.0),
            shading_normal: Vector::splat(simd, 1.0),
            smooth: no,
            bulge: [zero; 2],
            uv: [zero; 2],
            magnitude: zero,
        }
    }

    /// `other` has searched within this one's distance.
    #[inline(always)]
    pub fn take_nearer(&mut self, other: &Self) {
        let nearer = other.found;
        self.found |= nearer;
        self.distance = self.distance.replace(nearer, other.distance);
        self.object = self.object.replace(nearer, other.object);
        self.triangle = other.triangle;
        self.from_inside = self.from_inside.replace(nearer, other.from_inside);
        self.normal = self.normal.replace(nearer, other.normal);
        self.magnitude = self.magnitude.replace(nearer, other.magnitude);
        (self.shading_normal, self.smooth, self.uv) = (other.shading_normal, other.smooth, other.uv);
        self.bulge = other.bulge;
    }

    #[inline(always)]
    pub fn finish(&mut self, ray: &Ray<S>) {
        self.normal = self.normal.times_sign_of(-self.normal.dot(ray.direction));
        if self.smooth.any() {
            let (facing, [above, below]) = (self.shading_normal.dot(self.normal), self.bulge);
            let shading = self.shading_normal.normalized().times_sign_of(facing);
            self.bulge = [facing.lt(0.0).select(below, above), facing.lt(0.0).select(above, below)];
            // At a silhouette it may face away, and zero normals in a file give NaN.
            self.shading_normal = self.normal.replace(self.smooth & shading.dot(ray.direction).lt(0.0), shading);
        } else {
            self.shading_normal = self.normal;
        }
        self.bulge = [self.bulge[0].only(self.smooth), self.bulge[1].only(self.smooth)];
    }

    /// How far off the surface a new ray must start to be clear of the hit's rounding error.
    #[inline(always)]
    pub fn margin(&self, point: Vector<S>) -> Float<S> {
        (point.abs().largest() + self.distance + self.magnitude) * (8.0 * f32::EPSILON)
    }
}
