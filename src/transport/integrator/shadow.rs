//! Shadow rays: the share of a light's radiance that reaches a vertex in a straight line.
//!
//! Opaque objects stop a shadow ray, and media and fog take their share of it. A refracting boundary
//! stops it too. The light that comes that way is a caustic; `gathering.rs` says who finds it.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use crate::math::{Float, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::bsdf::Bsdf;
use crate::transport::geometry::{Geometry, Hit, Ray};
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::medium::{Nesting, Stride};
use crate::transport::world::Occluders;

#[derive(Clone, Copy)]
pub struct ShadowRay<S: Simd> {
    pub ray: Ray<S>,
    /// It is 0 in lanes that have no ray.
    pub t_max: Float<S>,
    /// Those that it is in.
    pub media: Nesting<S>,
    /// Of the walk that it sets out from, until it leaves that medium.
    pub stride: Option<Stride<S>>,
    head_start: Float<S>,
}

impl<S: Simd> ShadowRay<S> {
    #[inline(always)]
    pub fn new((ray, media): (Ray<S>, Nesting<S>), t_max: Float<S>) -> Self {
        Self { ray, t_max, media, stride: None, head_start: Float::splat(t_max.simd(), 0.0) }
    }

    /// Moves the lanes that have met a boundary to just behind it, heading in `direction`.
    #[inline(always)]
    pub fn cross(&mut self, hit: &Hit<S>, beyond: Nesting<S>, direction: Vector<S>) {
        let point = self.ray.at(hit.distance);
        let origin = self.ray.origin.replace(hit.found, hit.normal.mul_add(-hit.margin(point), point));
        self.ray = Ray::new(origin, self.ray.direction.replace(hit.found, direction));
        (self.media, self.stride) = (self.media.replace(hit.found, beyond), None);
        self.head_start = self.ray.head_start(point, hit.normal);
        self.t_max = (self.t_max - hit.distance).only(hit.found);
    }
}

impl Integrator<'_> {
    /// The transmittance from the light, divided by η² here, since paths carry radiance ÷ η².
    ///
    /// Lanes whose `f_cos` is zero get no ray, and are taken out of `sample.valid`.
    #[inline(always)]
    pub(super) fn trace_shadow_ray<S: Simd>(
        &self,
        light: SceneLight,
        sample: &mut LightSample<S>,
        f_cos: Rgb<S>,
        path: &Path<S>,
        bsdf: &Scatterer<S, impl Bsdf<S>>,
    ) -> Rgb<S> {
        sample.valid &= f_cos.is_positive();
        let (simd, transmitted) = (sample.valid.simd(), sample.wi.dot(bsdf.frame.z).lt(0.0));
        let mut ray = path.vertex.spawn_ray(sample.wi, transmitted);
        if bsdf.bulge.is_some() {
            ray.origin = bsdf.normal.mul_add(bsdf.lift(sample.wi) * transmitted.select(-1.0, 1.0), ray.origin);
        }
        if let SceneLight::Lamps(_) = light {
            // It starts off the surface, and must still end where the sample does.
            ray.direction = (path.vertex.point - ray.origin).mul_add(1.0 / sample.distance, ray.direction);
        }
        if !self.world.media.exist() && self.world.fog.is_none() {
            let t_max = sample.distance.only(sample.valid);
            return Rgb::splat(simd, occluded(&self.world.geometry, &ray, t_max).select(0.0, 1.0));
        }
        let mut shadow = ShadowRay::new((ray, path.media), sample.distance.only(sample.valid & !sample.traced));
        match bsdf.place {
            Place::Boundary { beyond, .. } | Place::Sea { beyond, .. } => {
                shadow.media = path.media.replace(transmitted, beyond)
            }
            Place::Medium => shadow.stride = self.stride(path),
            Place::Surface => {}
        }
        self.transmittance(&mut shadow).replace(sample.traced, 1.0)
    }

    #[inline(always)]
    pub(super) fn transmittance<S: Simd>(&self, shadow: &mut ShadowRay<S>) -> Rgb<S> {
        self.transmittance_among(self.world.media.occluders.as_ref(), shadow)
    }

    /// Afterwards `shadow.media` are those at its far end.
    #[inline(always)]
    pub(super) fn transmittance_among<S: Simd>(
        &self,
        occluders: Option<&Occluders>,
        shadow: &mut ShadowRay<S>,
    ) -> Rgb<S> {
        let simd = shadow.t_max.simd();
        outlined!(simd, {
            let (opaque, mut lit) = (occluders.map_or(&self.world.geometry, |all| &all.opaque), shadow.t_max.gt(0.0));
            if lit.any() {
                lit &= !occluded(opaque, &shadow.ray, shadow.t_max);
            }
            shadow.t_max = shadow.t_max.only(lit);
            let transmittance = match occluders {
                _ if !lit.any() => Rgb::splat(simd, 0.0),
                None => self.attenuation(shadow, shadow.t_max, lit),
                Some(all) => self.through_media(&all.clear, shadow),
            };
            transmittance.only(lit)
        })
    }

    /// What the medium or the fog that `shadow` is in leaves of it after `distance`. It is 1 outside `lanes`.
    #[inline(always)]
    pub(super) fn attenuation<S: Simd>(&self, shadow: &ShadowRay<S>, distance: Float<S>, lanes: Mask<S>) -> Rgb<S> {
        let (medium, mut left) = (shadow.media.innermost(), Rgb::splat(lanes.simd(), 1.0));
        if (lanes & medium.gt(0)).any() {
            let medium = self.coefficients(medium, shadow.stride);
            left = medium.transmittance(medium.sigma_a + medium.sigma_s, distance + shadow.head_start);
        }
        if let Some(fog) = &self.world.fog {
            left = left.replace(medium.equals(0), (-fog.optical_depth(&shadow.ray, distance)).exp());
        }
        left.replace(!lanes, 1.0)
    }

    /// Follows the rays from boundary to boundary.
    #[inline(always)]
    fn through_media<S: Simd>(&self, boundaries: &Geometry, shadow: &mut ShadowRay<S>) -> Rgb<S> {
        let media = &self.world.media;
        let mut transmittance = Rgb::splat(shadow.t_max.simd(), 1.0 / media.eta_of(shadow.media).squared());
        while shadow.t_max.gt(0.0).any() {
            let hit = intersect(boundaries, &shadow.ray, shadow.t_max);
            transmittance *= self.attenuation(shadow, hit.distance, shadow.t_max.gt(0.0));
            if !hit.found.any() {
                break;
            }
            let beyond = self.across(shadow.media, hit.object, hit.from_inside);
            let mut refracts = !media.eta_of(beyond).equals(media.eta_of(shadow.media));
            if media.any_disperses {
                refracts |= self.disperses(shadow.media, beyond);
            }
            transmittance = transmittance.only(!(hit.found & refracts));
            shadow.cross(&hit, beyond, shadow.ray.direction);
            shadow.t_max = shadow.t_max.only(transmittance.is_positive());
        }
        transmittance
    }
}

#[inline(always)]
pub(super) fn occluded<S: Simd>(geometry: &Geometry, ray: &Ray<S>, t_max: Float<S>) -> Mask<S> {
    outlined!(t_max.simd(), geometry.occluded(ray, t_max))
}

#[inline(always)]
pub(super) fn intersect<S: Simd>(geometry: &Geometry, ray: &Ray<S>, t_max: Float<S>) -> Hit<S> {
    outlined!(t_max.simd(), geometry.intersect(ray, t_max))
}
