//! Shadow rays: how much of the sun reaches a point.
//!
//! Opaque objects stop a shadow ray. It passes straight through a medium, losing what the
//! boundaries reflect and what the medium takes, but it is not bent. So glass throws a tinted
//! shadow of about the right total brightness, with no caustic and no fireflies.

use super::Walk;
use super::path::Path;
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Geometry, Ray};
use crate::transport::material::fresnel;
use crate::transport::medium::Nesting;
use crate::transport::medium::homogeneous::transmittance;

impl<S: Simd> Walk<'_, S> {
    /// A direction to the sun's disc, if shadow rays are sent.
    #[inline(always)]
    pub(super) fn toward_sun(&self, path: &Path<S>) -> Option<Vector<S>> {
        let sun = self.world.sun.as_ref().filter(|_| self.settings.shadow_rays)?;
        Some(match sun.has_disc() {
            true => sun.sample(self.sampler.sun(self.sample_id(path.slot), path.events)),
            false => Vector::splat(self.simd, sun.direction),
        })
    }

    /// The irradiance ÷ η² on a surface at `origin` that faces `direction`; zero outside `lanes`.
    #[inline(always)]
    pub(super) fn sunlight(
        &self,
        origin: Vector<S>,
        direction: Vector<S>,
        media: Nesting<S>,
        lanes: Mask<S>,
    ) -> Rgb<S> {
        let ray = Ray { origin, direction };
        let full = Rgb::splat(self.simd, self.world.sun.map_or(glam::Vec3::ZERO, |sun| sun.sample_weight()));
        let Some((opaque, clear)) = &self.world.opaque_and_clear else {
            return full.only(self.unblocked(&self.world.geometry, &ray, lanes));
        };
        let lit = self.unblocked(opaque, &ray, lanes);
        (full * outlined!(self.simd, self.passed_by(clear, ray, media, lit))).only(lit)
    }

    #[inline(always)]
    fn unblocked(&self, geometry: &Geometry, ray: &Ray<S>, lanes: Mask<S>) -> Mask<S> {
        outlined!(self.simd, lanes & !geometry.blocks(ray, lanes.select(FAR, 0.0)))
    }

    #[inline(always)]
    fn passed_by(&self, clear: &Geometry, mut ray: Ray<S>, mut media: Nesting<S>, mut lanes: Mask<S>) -> Rgb<S> {
        let mut eta = Float::gather(&self.world.media.eta, media.innermost());
        let mut passed = Rgb::splat(self.simd, 1.0 / eta.squared());
        while lanes.any() {
            let hit = clear.nearest(&ray, lanes.select(FAR, 0.0));
            if !hit.found.any() {
                break;
            }
            let beyond = media.crossed(Bits::gather(&self.world.objects.medium, hit.object), hit.from_inside);
            let eta_beyond = Float::gather(&self.world.media.eta, beyond.innermost());
            // The unbent ray has the angle of the thinner side, whichever way it crosses.
            let (cos, ratio) = (hit.normal.dot(ray.direction).abs(), eta.max(eta_beyond) / eta.min(eta_beyond));
            let mut share = Rgb::splat(self.simd, 1.0 - fresnel::exact(cos, ratio));
            if let Some(around) = self.surroundings(media.innermost(), hit.found) {
                share *= transmittance(around.sigma_a + around.sigma_s, hit.distance);
            }
            passed = passed.replace(hit.found, passed * share);

            let point = ray.at(hit.distance);
            ray.origin = hit.normal.mul_add(-hit.margin(point), point);
            (media, eta) = (beyond, eta_beyond);
            lanes = hit.found & passed.largest().gt(0.0);
        }
        passed
    }
}
