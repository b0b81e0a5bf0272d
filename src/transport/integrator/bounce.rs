//! One bounce of the path tracer, with next-event estimation and multiple importance sampling.
//!
//! It is pbrt's loop, cut at a vertex, because that is where paths wait to be sorted by material.
//! `shading.rs` sets up the BSDF there, and `camera_ray.rs` takes a path to its first vertex.

use super::Integrator;
use super::path::Path;
use super::scatterer::Scatterer;
use crate::math::Simd;
use crate::math::watch::watch;
use crate::transport::bsdf::Bsdf;
use crate::transport::geometry::Geometry;

impl Integrator<'_> {
    /// From one vertex of a path to the next.
    #[inline(always)]
    pub(super) fn bounce<S: Simd>(&self, path: &mut Path<S>, bsdf: &Scatterer<S, impl Bsdf<S>>, scene: &Geometry) {
        let u = self.random_numbers(path, bsdf);
        watch!(S; u.direction);

        // 1. Sample each light, and the photons that mirrors and glass have thrown here.
        for &light in self.lights {
            let mut ray = self.sample_light(light, path, bsdf);
            if !ray.valid.any() {
                continue;
            }
            let f_cos = bsdf.evaluate(ray.wi);
            let bsdf_pdf = bsdf.pdf(ray.wi);
            let transmittance = self.trace_shadow_ray(light, &mut ray, f_cos, path, bsdf);
            let mis = self.strategy.light_weight(ray.pdf, bsdf_pdf);
            let direct = f_cos * transmittance * ray.radiance_over_pdf * mis;
            self.add_light(direct, light, &ray, (f_cos, bsdf_pdf), path);
            watch!(S; ray.wi, ray.radiance_over_pdf, f_cos, bsdf_pdf, transmittance, mis, direct);
        }
        self.add_caustics(path, bsdf);

        // 2. Sample the BSDF.
        let sample = self.sample_bsdf(bsdf, u, path);
        path.throughput *= sample.weight;
        watch!(S; sample.wi, sample.pdf, sample.weight, path.throughput);
        self.spawn_ray(path, bsdf, &sample);

        // 3. End dim paths by chance.
        self.russian_roulette(path);

        // 4. Find the next vertex.
        let t_max = self.sample_free_path(path);
        watch!(S; t_max);
        self.intersect(path, scene, t_max);
        watch!(S; path.vertex.distance);

        // 5. Cross the medium on the way.
        self.cross_medium(path);

        // 6. Add the light that the ray meets.
        self.add_emission(path);
        watch!(S; path.radiance);

        // 7. Stop at the sky or the limit.
        self.apply_bounce_limit(path);
    }
}
