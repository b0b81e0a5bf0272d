//! The state of a pack of paths.

use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::{FAR, Hit, Ray};
use crate::transport::light::{Highlight, Receiver};
use crate::transport::medium::Nesting;
use crate::transport::sampling::{DELTA, SampleId};

#[derive(Clone, Copy)]
pub struct Path<S: Simd> {
    /// The lanes that hold a path which is still going. The other fields mean nothing outside them.
    pub active: Mask<S>,
    pub id: SampleId<S>,
    /// The share of the light arriving along `ray` that reaches the camera. Paths carry radiance ÷ η²,
    /// which refraction leaves unchanged, so this is pbrt's β·etaScale.
    pub throughput: Rgb<S>,
    /// The light gathered so far: L.
    pub radiance: Rgb<S>,
    pub ray: Ray<S>,
    /// The way that `ray` has skipped by starting clear of a boundary, which in a thin film is much of all.
    pub head_start: Float<S>,
    /// Where `ray` ends.
    pub vertex: Vertex<S>,
    /// Where the path last scattered, which a light that it meets needs for its MIS weight.
    pub previous: Scattering<S>,
    pub media: Nesting<S>,
    /// How many there are so far, the present one included. It tells their random numbers apart.
    pub vertices: Bits<S>,
    /// Of those, the boundaries between equal indices. A ray goes straight through such a null boundary, as
    /// through Mitsuba's `null` BSDF, so it is no bounce.
    pub null_crossings: Bits<S>,
    pub history: History<S>,
}

/// A point on a surface, or in a medium where a path scatters.
#[derive(Clone, Copy)]
pub struct Vertex<S: Simd> {
    /// If neither, the ray has left the scene.
    pub on_surface: Mask<S>,
    pub in_medium: Mask<S>,
    /// The surface is a boundary between equal indices. It is set once the bounce is counted.
    pub is_null: Mask<S>,
    pub point: Vector<S>,
    /// From the ray's origin.
    pub distance: Float<S>,
    pub object: Bits<S>,
    pub triangle: Bits<S>,
    /// The geometric normal. Both normals face the arriving ray.
    pub normal: Vector<S>,
    pub shading_normal: Vector<S>,
    pub uv: [Float<S>; 2],
    /// The ray came from the inside of the object.
    pub from_inside: Mask<S>,
    /// How far off the surface a new ray must start to be clear of rounding. It is 0 in a medium.
    pub margin: Float<S>,
}

#[derive(Clone, Copy)]
pub struct Scattering<S: Simd> {
    /// As the lights were sampled from it. It is kept only in a world with lamps.
    pub receiver: Receiver<S>,
    /// Of the direction that the path took, per steradian. `DELTA` where no light sample could have taken it.
    pub bsdf_pdf: Float<S>,
}

/// What the approximations in `shortcuts/` need to know of a path's past.
#[derive(Clone, Copy)]
pub struct History<S: Simd> {
    /// A shadow ray has already stood in for this ray's way to the sun, so meeting the sun adds nothing.
    pub sun_counted: Mask<S>,
    /// It last scattered in a medium behind a refracting boundary, and has not come out yet.
    pub behind_boundary: Mask<S>,
    /// It has been through a diffuse bounce.
    pub indirect: Mask<S>,
}

impl<S: Simd> Path<S> {
    /// No lane is active.
    #[inline(always)]
    pub fn idle(simd: S) -> Self {
        let (no, zero, origin) = (Mask::splat(simd, false), Bits::splat(simd, 0), Vector::splat(simd, 0.0));
        let (ray, receiver) = (
            Ray::new(origin, origin),
            Receiver { point: origin, normal: origin, highlight: Highlight::none(simd), indirect: no },
        );
        Self {
            active: no,
            id: SampleId { pixel: zero, index: zero },
            throughput: Rgb::splat(simd, 0.0),
            radiance: Rgb::splat(simd, 0.0),
            ray,
            head_start: zero.to_float(),
            vertex: Vertex::new(&ray, &Hit::within(zero.to_float()), no),
            previous: Scattering { receiver, bsdf_pdf: Float::splat(simd, DELTA) },
            media: Nesting([zero; 2]),
            vertices: zero,
            null_crossings: zero,
            history: History { sun_counted: no, behind_boundary: no, indirect: no },
        }
    }

    /// The scattering events so far, the one at the present vertex included: pbrt's depth.
    #[inline(always)]
    pub fn bounces(&self) -> Bits<S> {
        self.vertices - self.null_crossings
    }

    /// Whether all the light so far has come directly or by one bounce.
    #[inline(always)]
    pub fn is_direct(&self) -> Mask<S> {
        // The present vertex has added nothing yet, and counts as a bounce unless it is a null crossing.
        (self.bounces() + Bits::splat(self.vertices.simd(), 0).replace(self.vertex.is_null, 1)).le(2)
    }
}

impl<S: Simd> Vertex<S> {
    /// Where `hit` has found nothing, a ray that was cut short of [`FAR`] ends in a scattering.
    #[inline(always)]
    pub fn new(ray: &Ray<S>, hit: &Hit<S>, lanes: Mask<S>) -> Self {
        let point = ray.at(hit.distance);
        Self {
            on_surface: hit.found,
            in_medium: lanes & !hit.found & hit.distance.lt(FAR),
            is_null: lanes & false,
            point,
            distance: hit.distance,
            object: hit.object,
            triangle: hit.triangle,
            normal: hit.normal,
            shading_normal: hit.shading_normal,
            uv: hit.uv,
            from_inside: hit.from_inside,
            margin: hit.margin(point).only(hit.found),
        }
    }

    /// A ray from just off the surface: behind it where `transmitted`, and else on the side of the arrival.
    #[inline(always)]
    pub fn spawn_ray(&self, direction: Vector<S>, transmitted: Mask<S>) -> Ray<S> {
        let origin = self.normal.mul_add(transmitted.select(-self.margin, self.margin), self.point);
        let start_object = self.object.replace(self.margin.equals(0.0), Ray::<S>::NO_OBJECT);
        Ray { origin, direction, start_object, starts_inside: self.from_inside ^ transmitted }
    }
}
