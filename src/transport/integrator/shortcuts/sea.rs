//! Sunlight under the sea, by way of the mean surface and a pattern of caustics.

use glam::Vec3;

use crate::math::{Float, Rgb, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::integrator::Integrator;
use crate::transport::integrator::shadow::ShadowRay;
use crate::transport::light::SceneLight;
use crate::transport::material::fresnel;
use crate::transport::medium::Nesting;
use crate::transport::sea::Sea;

impl Integrator<'_> {
    /// Rays under water go up to the height of the swell first, and on to the sun from there.
    #[inline(always)]
    pub(in crate::transport::integrator) fn sunlight_through_sea<S: Simd>(
        &self,
        sun: SceneLight,
        sea: &Sea,
        shadow: &mut ShadowRay<S>,
    ) -> Rgb<S> {
        let simd = shadow.t_max.simd();
        outlined!(simd, {
            let (ray, eta) = (&shadow.ray, Float::splat(simd, sea.water.eta));
            let under = self.submerged(shadow.media) & shadow.t_max.gt(0.0);
            let to_level = (sea.origin.y - ray.origin.y) / ray.direction.y;
            let (level, waves) = (ray.at(to_level.only(under)) - sea.origin, &sea.surface.waves);
            let swell = waves.position([level.x, level.z], Float::splat(simd, waves.scale)).y;
            let distance = (to_level + swell / ray.direction.y).max(1e-6).only(under);
            let in_water = self.transmittance(sun, &mut ShadowRay { t_max: distance, ..*shadow });
            let lit = under & in_water.is_positive();

            let refracted = fresnel::refract(ray.direction, Vector::splat(simd, Vec3::NEG_Y), 1.0 / eta);
            let entry = Ray::new(ray.at(distance), ray.direction.replace(under, refracted));
            // The same power crosses a beam that refraction has widened.
            let admitted = (1.0 - sea.reflectance(refracted.y, eta)) * refracted.y / ray.direction.y;
            let at_rest = entry.origin - sea.origin;
            let caustics = sea.surface.caustics.at([at_rest.x, at_rest.z], distance, lit);

            (shadow.ray, shadow.refracted) = (entry, under);
            shadow.t_max = shadow.t_max.replace(under, lit.select(FAR, 0.0));
            shadow.media = shadow.media.replace(under, Nesting::splat(simd, [0; 2]));
            let in_air = self.transmittance(sun, shadow);
            in_air.replace(under, in_air * in_water * caustics * admitted)
        })
    }
}
