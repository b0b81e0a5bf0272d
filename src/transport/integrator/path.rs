//! The state of a pack of paths.

use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector};
use crate::transport::geometry::{FAR, Hit, Ray};
use crate::transport::light::Receiver;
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
    /// What the last bounce has added to it by way of further events, such as a caustic's.
    pub detoured: Rgb<S>,
    pub ray: Ray<S>,
    /// The way that `ray` has skipped by starting clear of a boundary, which in a thin film is much of all.
    pub head_start: Float<S>,
    /// Where `ray` ends.
    pub vertex: Vertex<S>,
    /// The last vertex that was no mirror or smooth boundary. A light that the path meets needs it for its MIS weight.
    pub previous: Scattering<S>,
    pub media: Nesting<S>,
    /// How many there are so far, the present one included. It tells their random numbers apart.
    pub vertices: Bits<S>,
    /// Of those, the boundaries between equal indices. A ray goes straight through such a null boundary, as
    /// through Mitsuba's `null` BSDF, so it is no bounce.
    pub null_crossings: Bits<S>,
    /// The scatterings in a medium since the last surface.
    pub walk: Float<S>,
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
    /// As in a [`Hit`].
    pub bulge: [Float<S>; 2],
    pub uv: [Float<S>; 2],
    /// The ray came from the inside of the object.
    pub from_inside: Mask<S>,
    /// How far off the surface a new ray must start to be clear of rounding. It is 0 in a medium.
    pub margin: Float<S>,
    /// In a medium, the weight of the light that `along_ray.rs` samples too.
    pub share: Float<S>,
}

#[derive(Clone, Copy)]
pub struct Scattering<S: Simd> {
    /// As the lights were sampled from it. It is kept only in a world with lamps.
    pub receiver: Receiver<S>,
    /// Of the direction that the path took, per steradian. `DELTA` where no light sample could have taken it.
    pub bsdf_pdf: Float<S>,
}

#[derive(Clone, Copy)]
pub struct History<S: Simd> {
    /// It has met a mirror or a smooth boundary since [`Path::previous`], so any light ahead is a caustic there.
    pub caustic: Mask<S>,
    /// It last scattered in a medium that has an exit lobe, and has not come out yet.
    pub diffused: Mask<S>,
    /// It has been through a diffuse bounce.
    pub indirect: Mask<S>,
    /// Its throughput holds the tint of its one wavelength.
    pub dispersed: Mask<S>,
    /// It is the second path of its sample: the one that scatters in the fog in front of the first surface.
    pub airlight: Mask<S>,
}

impl<S: Simd> History<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let no = Mask::splat(simd, false);
        Self { caustic: no, diffused: no, indirect: no, dispersed: no, airlight: no }
    }
}

impl<S: Simd> Path<S> {
    /// No lane is active.
    #[inline(always)]
    pub fn idle(simd: S) -> Self {
        let (no, zero, origin) = (Mask::splat(simd, false), Bits::splat(simd, 0), Vector::splat(simd, 0.0));
        let (ray, receiver) = (Ray::new(origin, origin), Receiver::in_the_open(origin));
        Self {
            active: no,
            id: SampleId { pixel: zero, index: zero },
            throughput: Rgb::splat(simd, 0.0),
            radiance: Rgb::splat(simd, 0.0),
            detoured: Rgb::splat(simd, 0.0),
            ray,
            head_start: zero.to_float(),
            vertex: Vertex::new(&ray, &Hit::within(zero.to_float()), no),
            previous: Scattering { receiver, bsdf_pdf: Float::splat(simd, DELTA) },
            media: Nesting([zero; 2]),
            vertices: zero,
            null_crossings: zero,
            walk: zero.to_float(),
            history: History::none(simd),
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
            bulge: hit.bulge,
            uv: hit.uv,
            from_inside: hit.from_inside,
            margin: hit.margin(point).only(hit.found),
            share: Float::splat(lanes.simd(), 1.0),
        }
    }

    /// The point at `distance` along `ray`, where a path scatters.
    #[inline(always)]
    pub fn in_medium(ray: &Ray<S>, distance: Float<S>, lanes: Mask<S>) -> Self {
        Self::new(ray, &Hit::within(distance), lanes)
    }

    /// A ray from just off the surface: behind it where `transmitted`, and else on the side of the arrival.
    #[inline(always)]
    pub fn spawn_ray(&self, direction: Vector<S>, transmitted: Mask<S>) -> Ray<S> {
        let origin = self.normal.mul_add(transmitted.select(-self.margin, self.margin), self.point);
        let start_object = self.object.replace(self.margin.equals(0.0), Ray::<S>::NO_OBJECT);
        Ray { origin, direction, start_object, starts_inside: self.from_inside ^ transmitted }
    }
}
