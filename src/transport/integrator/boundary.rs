//! What lies on the other side of a surface: its media, and its refractive index for a path's wavelength.

use super::Integrator;
use super::path::{Path, Vertex};
use crate::math::{Bits, Float, Mask, Simd, Vector};
use crate::transport::geometry::Ray;
use crate::transport::light::spectrum::Wavelength;
use crate::transport::medium::Nesting;
use crate::transport::sampling::{Dimension, SampleId};
use crate::transport::world::{SEA, Trait};

impl Integrator<'_> {
    /// The media that a ray is in once it has passed the surface of `object`.
    #[inline(always)]
    pub(super) fn across<S: Simd>(&self, media: Nesting<S>, object: Bits<S>, from_inside: Mask<S>) -> Nesting<S> {
        let medium = self.world.media.inside.words(object);
        // A fold turns the sea's faces over, so they cannot tell its inside.
        let is_sea = medium.equals(SEA) & self.world.sea.is_some();
        let counted = self.world.media.have(medium, Trait::Counted);
        media.crossed(medium, from_inside.replace(is_sea, media.holds(SEA)), counted)
    }

    /// The media behind the surface at the vertex, and their refractive index over that on this side.
    #[inline(always)]
    pub(super) fn beyond_boundary<S: Simd>(&self, path: &Path<S>) -> (Nesting<S>, Float<S>) {
        let beyond = self.across(path.media, path.vertex.object, path.vertex.from_inside);
        (beyond, self.relative_eta(path.media, beyond, path.id))
    }

    #[inline(always)]
    pub(super) fn relative_eta<S: Simd>(&self, here: Nesting<S>, beyond: Nesting<S>, id: SampleId<S>) -> Float<S> {
        let media = &self.world.media;
        let (mut near, mut far) = (media.eta_of(here), media.eta_of(beyond));
        if media.any_disperses {
            let shift = self.wavelength(id).shift;
            near = media.dispersion.floats(here.innermost()).mul_add(shift, near).clamp(0.1, 10.0);
            far = media.dispersion.floats(beyond.innermost()).mul_add(shift, far).clamp(0.1, 10.0);
        }
        far / near
    }

    /// Every path has one, but carries all colours until it meets a boundary that tells them apart.
    #[inline(always)]
    pub(super) fn wavelength<S: Simd>(&self, id: SampleId<S>) -> Wavelength<S> {
        Wavelength::sample(self.sampler.pair(id, Bits::splat(id.index.simd(), 0), Dimension::Sun)[0])
    }

    #[inline(always)]
    pub(super) fn disperses<S: Simd>(&self, here: Nesting<S>, beyond: Nesting<S>) -> Mask<S> {
        let dispersion = &self.world.media.dispersion;
        !dispersion.words(here.innermost()).equals(dispersion.words(beyond.innermost()))
    }

    /// Leaves the path its one wavelength, if the boundary to `beyond` is the first to disperse it.
    #[inline(always)]
    pub(super) fn disperse<S: Simd>(&self, path: &mut Path<S>, beyond: Nesting<S>) {
        if self.world.media.any_disperses {
            let first = self.disperses(path.media, beyond) & !path.history.dispersed;
            path.throughput = path.throughput.replace(first, path.throughput * self.wavelength(path.id).tint);
            path.history.dispersed |= first;
        }
    }

    /// A ray from `vertex` to whichever side `direction` points, and the media that it starts in.
    #[inline(always)]
    pub(super) fn set_out<S: Simd>(
        &self,
        vertex: &Vertex<S>,
        media: Nesting<S>,
        direction: Vector<S>,
    ) -> (Ray<S>, Nesting<S>) {
        let behind = direction.dot(vertex.normal).lt(0.0) & vertex.margin.gt(0.0);
        let ray = vertex.spawn_ray(direction, behind);
        if !behind.any() {
            return (ray, media);
        }
        (ray, media.replace(behind, self.across(media, vertex.object, vertex.from_inside)))
    }

    #[inline(always)]
    pub(super) fn submerged<S: Simd>(&self, media: Nesting<S>) -> Mask<S> {
        if self.world.sea.is_some() { media.holds(SEA) } else { Mask::splat(media.0[0].simd(), false) }
    }
}
