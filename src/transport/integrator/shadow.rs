//! Shadow rays: the share of a light's radiance that reaches a vertex.
//!
//! Opaque objects stop a shadow ray, and media and fog take their share of it. A refracting boundary
//! stops it too, since light does not come through that in a straight line; BSDF sampling finds such
//! light instead. The exception is for lights that BSDF sampling cannot find, and is in `shortcuts/`.

use super::Integrator;
use super::path::Path;
use super::scatterer::{Place, Scatterer};
use super::shortcuts::glass::ShadowThroughGlass;
use crate::math::{Float, Mask, Rgb, Simd, outlined};
use crate::transport::geometry::{Geometry, Ray};
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::medium::Nesting;
use crate::transport::sampling::DELTA;
use crate::transport::world::{Media, SEA};

#[derive(Clone, Copy)]
pub struct ShadowRay<S: Simd> {
    pub ray: Ray<S>,
    /// It is 0 in lanes that have no ray.
    pub t_max: Float<S>,
    /// Those that it is in.
    pub media: Nesting<S>,
    /// Where it may take the shortcut through a refracting boundary, and where it has.
    pub may_refract: Mask<S>,
    pub refracted: Mask<S>,
}

impl Integrator<'_> {
    /// The transmittance from the light, divided by η² here, since paths carry radiance ÷ η².
    ///
    /// Lanes whose `f_cos` is zero get no ray, and are taken out of `sample.valid`. Where the ray takes a
    /// shortcut, `sample.pdf` becomes a delta, because no BSDF sample competes with it.
    #[inline(always)]
    pub(super) fn trace_shadow_ray<S: Simd, B>(
        &self,
        light: SceneLight,
        sample: &mut LightSample<S>,
        f_cos: Rgb<S>,
        path: &Path<S>,
        bsdf: &Scatterer<S, B>,
    ) -> Rgb<S> {
        sample.valid &= f_cos.is_positive();
        let (simd, transmitted) = (sample.valid.simd(), sample.wi.dot(bsdf.normal).lt(0.0));
        if let (Place::Sea { .. }, SceneLight::Sky(_) | SceneLight::Lamps(_)) = (bsdf.place, light) {
            // A wave's normal can face a light that is under the mesh.
            sample.valid &= !transmitted;
        }
        let mut ray = path.vertex.spawn_ray(sample.wi, transmitted);
        if let SceneLight::Lamps(_) = light {
            // It starts off the surface, and must still end where the sample does.
            ray.direction = (path.vertex.point - ray.origin).mul_add(1.0 / sample.distance, ray.direction);
        }
        let t_max = sample.distance.only(sample.valid);
        if !self.world.media.exist() && self.world.fog.is_none() {
            return Rgb::splat(simd, occluded(&self.world.geometry, &ray, t_max).select(0.0, 1.0));
        }
        let media = match bsdf.place {
            Place::Boundary { beyond, .. } => path.media.replace(transmitted, beyond),
            _ => path.media,
        };
        let may_refract = self.takes_shortcut(light, sample, path, bsdf.place);
        let mut shadow = ShadowRay { ray, t_max, media, may_refract, refracted: Mask::splat(simd, false) };
        let transmittance = self.transmittance_from(light, &mut shadow);
        sample.pdf = sample.pdf.replace(shadow.refracted, DELTA);
        transmittance
    }

    #[inline(always)]
    fn transmittance_from<S: Simd>(&self, light: SceneLight, shadow: &mut ShadowRay<S>) -> Rgb<S> {
        let under_sea = self.submerged(shadow.media) & shadow.t_max.gt(0.0);
        match (light, &self.world.sea) {
            (SceneLight::Sun(_), Some(sea)) if self.settings.shortcuts && under_sea.any() => {
                self.sunlight_through_sea(light, sea, shadow)
            }
            _ => self.transmittance(light, shadow),
        }
    }

    #[inline(always)]
    pub(super) fn transmittance<S: Simd>(&self, light: SceneLight, shadow: &mut ShadowRay<S>) -> Rgb<S> {
        let (simd, occluders) = (shadow.t_max.simd(), self.world.media.occluders.as_ref());
        outlined!(simd, {
            let opaque = occluders.map_or(&self.world.geometry, |all| &all.opaque);
            let lit = shadow.t_max.gt(0.0) & !occluded(opaque, &shadow.ray, shadow.t_max);
            let transmittance = match occluders {
                _ if !lit.any() => Rgb::splat(simd, 0.0),
                None => Rgb::splat(simd, self.through_fog(&shadow.ray, shadow.t_max)),
                Some(all) => {
                    // The sun's shortcut deals with the sea by itself.
                    let ignores_sea = matches!(light, SceneLight::Sun(_)) && self.settings.shortcuts;
                    let clear = all.clear_and_sea.as_ref().filter(|_| !ignores_sea).unwrap_or(&all.clear);
                    self.through_media(light, [opaque, clear], shadow, lit)
                }
            };
            transmittance.only(lit)
        })
    }

    #[inline(always)]
    fn through_fog<S: Simd>(&self, ray: &Ray<S>, distance: Float<S>) -> Float<S> {
        match &self.world.fog {
            Some(fog) => (-fog.optical_depth(ray, distance)).exp(),
            None => Float::splat(distance.simd(), 1.0),
        }
    }

    /// Follows the rays in `lanes` from boundary to boundary.
    #[inline(always)]
    fn through_media<S: Simd>(
        &self,
        light: SceneLight,
        [opaque, clear]: [&Geometry; 2],
        shadow: &mut ShadowRay<S>,
        lanes: Mask<S>,
    ) -> Rgb<S> {
        let (all, zero, straight) = (&self.world.media, Float::splat(lanes.simd(), 0.0), shadow.ray.direction);
        let (mut ray, mut media, mut t_max) =
            (Ray::new(shadow.ray.origin, straight), shadow.media, shadow.t_max.only(lanes));
        let mut transmittance = Rgb::splat(lanes.simd(), 1.0 / all.eta_of(media).squared());
        let (mut through_glass, mut last_t_max) = (ShadowThroughGlass::new(light, lanes.simd()), zero);
        let mut head_start = zero;
        loop {
            let (hit, going) = (clear.intersect(&ray, t_max), t_max.gt(0.0));
            if (going & media.innermost().gt(0)).any() {
                let medium = all.coefficients(media.innermost());
                let left = medium.transmittance(medium.sigma_a + medium.sigma_s, hit.distance + head_start);
                transmittance = transmittance.replace(going, transmittance * left);
            }
            transmittance *= (going & media.innermost().equals(0)).select(self.through_fog(&ray, hit.distance), 1.0);
            last_t_max = last_t_max.replace(going & !hit.found, t_max);
            if !hit.found.any() {
                break;
            }
            let medium = all.inside.words(hit.object);
            let beyond = self.across(media, hit.object, hit.from_inside);
            let eta = all.eta_of(beyond) / all.eta_of(media);
            let refracts = hit.found & !eta.equals(1.0);
            let stopped = refracts & (!shadow.may_refract | all.have(medium, Media::ROUGH));
            shadow.refracted |= refracts;

            let crossing = through_glass.cross(&ray, &hit, eta, all.have(medium, Media::STANDS_FREE));
            transmittance = (transmittance * crossing.share).only(!stopped);
            let (point, offset) = (ray.at(hit.distance), crossing.transmitted.select(-1.0, 1.0));
            ray.origin = ray.origin.replace(hit.found, hit.normal.mul_add(hit.margin(point) * offset, point));
            (ray.direction, media) = (crossing.direction, media.replace(crossing.transmitted, beyond));
            head_start = ray.head_start(point, hit.normal);
            t_max = (t_max - hit.distance).only(hit.found & transmittance.is_positive());
        }
        // The straight line has been found free of opaque objects already, but a bent one has not.
        let bent = last_t_max.only(ray.direction.dot(straight).lt(0.9999 * straight.length_squared()));
        if bent.gt(0.0).any() { transmittance.only(!occluded(opaque, &ray, bent)) } else { transmittance }
    }

    #[inline(always)]
    pub(super) fn submerged<S: Simd>(&self, media: Nesting<S>) -> Mask<S> {
        if self.world.sea.is_some() { media.holds(SEA) } else { Mask::splat(media.0[0].simd(), false) }
    }
}

#[inline(always)]
fn occluded<S: Simd>(geometry: &Geometry, ray: &Ray<S>, t_max: Float<S>) -> Mask<S> {
    outlined!(t_max.simd(), geometry.occluded(ray, t_max))
}
