//! Light that haze scatters toward a ray, from the beam and the lamps.
//!
//! Nearly all of it comes from where the ray crosses the beam or passes a lamp, and a free path seldom
//! ends just there. So a ray also samples the lights at a point of its own: in the
//! beam, or at an even angle as seen from a lamp (Kulla and Fajardo 2012). The balance heuristic weighs
//! that point, of density p per metre, against the scattering, of density σs.

use super::Integrator;
use super::path::{Path, Vertex};
use super::scatterer::in_volume;
use crate::math::{Float, Frame, Mask, Rgb, Simd, Vector, outlined};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::geometry::Ray;
use crate::transport::light::SceneLight;
use crate::transport::medium::fog::{FogMethod, FogPhase};
use crate::transport::medium::homogeneous::free_path_weight;
use crate::transport::medium::phase::HenyeyGreenstein;
use crate::transport::photon_map::{Leg, MOST_LEGS};
use crate::transport::sampling::Dimension;
use crate::transport::world::Trait;

/// After more scatterings in a row the medium is dense, and free paths alone do well.
const LONGEST_WALK: f32 = 2.0;

/// Distances along a ray with the density D/(θ·(D² + (t − nearest)²)), for a lamp at D from it.
struct Equiangular<S: Simd> {
    nearest: Float<S>,
    aside: Float<S>,
    /// The angle that the ray spans as seen from the lamp, in whole turns.
    span: Float<S>,
}

impl<S: Simd> Equiangular<S> {
    #[inline(always)]
    fn new(ray: &Ray<S>, (centre, area): (Vector<S>, Float<S>)) -> Self {
        let nearest = (centre - ray.origin).dot(ray.direction);
        let aside = area.mul_add(0.1, (ray.at(nearest) - centre).length_squared()).sqrt().max(1e-6);
        Self { nearest, aside, span: aside.atan2_turns(-nearest).max(1e-9) }
    }

    #[inline(always)]
    fn sample(&self, u: Float<S>) -> Float<S> {
        let (sin, cos) = (self.span * (1.0 - u)).sin_cos_turns();
        self.nearest + self.aside * cos / sin
    }

    #[inline(always)]
    fn pdf(&self, t: Float<S>) -> Float<S> {
        self.aside / (std::f32::consts::TAU * self.span * (self.aside.squared() + (t - self.nearest).squared()))
    }
}

/// Distances along a ray that are in the beam's legs, with a density that follows their brightness.
struct InBeam<S: Simd> {
    /// For each leg, where the ray enters it, how far it goes in it, and the brightness.
    spans: [[Float<S>; 3]; MOST_LEGS],
    count: usize,
    total: Float<S>,
}

impl<S: Simd> InBeam<S> {
    #[inline(always)]
    fn new(ray: &Ray<S>, legs: &[Leg], lanes: Mask<S>) -> Self {
        let total = Float::splat(lanes.simd(), 0.0);
        let mut all = Self { spans: [[total; 3]; MOST_LEGS], count: 0, total };
        for leg in legs {
            let span @ [_, length, brightness] = leg.crossed_by(ray, lanes);
            if length.gt(0.0).any() {
                (all.spans[all.count], all.count, all.total) =
                    (span, all.count + 1, length.mul_add(brightness, all.total));
            }
        }
        all
    }

    #[inline(always)]
    fn sample(&self, u: Float<S>) -> Float<S> {
        let (mut left, mut t) = (u * self.total, u);
        for &[enter, length, brightness] in &self.spans[..self.count] {
            t = t.replace(left.ge(0.0) & length.gt(0.0), enter + (left / brightness).min(length));
            left -= length * brightness;
        }
        t
    }

    #[inline(always)]
    fn pdf(&self, t: Float<S>) -> Float<S> {
        let mut sum = Float::splat(t.simd(), 0.0);
        for &[enter, length, brightness] in &self.spans[..self.count] {
            sum += brightness.only(t.ge(enter) & t.le(enter + length));
        }
        (sum / self.total).only(self.total.gt(0.0))
    }
}

/// The fog's phase function in air, and a medium's elsewhere.
struct AnyPhase<'a, S: Simd> {
    fog: Option<FogPhase<'a>>,
    in_air: Mask<S>,
    medium: HenyeyGreenstein<S>,
}

impl<S: Simd> Bsdf<S> for AnyPhase<'_, S> {
    #[inline(always)]
    fn evaluate(&self, wi: Vector<S>) -> Rgb<S> {
        let Some(fog) = &self.fog else { return self.medium.evaluate(wi) };
        self.medium.evaluate(wi).replace(self.in_air, fog.evaluate(wi))
    }

    fn sample(&self, _: [Float<S>; 2], _: Float<S>) -> BsdfSample<S> {
        unreachable!("no path goes on from a point along a ray")
    }

    #[inline(always)]
    fn pdf(&self, wi: Vector<S>) -> Float<S> {
        let Some(fog) = &self.fog else { return self.medium.pdf(wi) };
        self.in_air.select(fog.pdf(wi), self.medium.pdf(wi))
    }
}

impl Integrator<'_> {
    /// Whether any ray has a point of its own.
    #[inline(always)]
    pub(super) fn samples_along_rays(&self) -> bool {
        let is_hazy = self.world.media.any_scatters || self.fog_by(FogMethod::Traced).is_some();
        is_hazy && !(self.photons.legs.is_empty() && self.world.lights.lamps.is_empty())
    }

    /// Adds the light at the ray's own point, and returns the weight that is left for a scattering at
    /// `scattered_at`. With `passes_fog`, no free path has cut the ray short, so the fog dims the point.
    #[inline(always)]
    pub(super) fn sample_lights_along_ray<S: Simd>(
        &self,
        path: &mut Path<S>,
        scattered_at: Float<S>,
        passes_fog: bool,
    ) -> Float<S> {
        let (simd, wanted) = (scattered_at.simd(), path.active & path.walk.le(LONGEST_WALK));
        if !self.samples_along_rays() || !wanted.any() {
            return Float::splat(simd, 1.0);
        }
        outlined!(simd, {
            let (ray, lamps, fog) = (path.ray, &self.world.lights.lamps, self.fog_by(FogMethod::Traced));
            let (in_air, medium) = (path.media.innermost().equals(0), self.coefficients(path.media.innermost(), None));
            let lanes = wanted & (medium.sigma_s.is_positive() | (in_air & fog.is_some()));
            let in_beam = InBeam::new(&ray, &self.photons.legs, lanes);
            let lanes = lanes & (in_beam.total.gt(0.0) | !lamps.is_empty());
            if !lanes.any() {
                return Float::splat(simd, 1.0);
            }
            let [u, u_lamp] = self.sampler.pair(path.id, path.vertices, Dimension::AlongRay);
            let (mut beam_share, mut by_lamp) = (Float::splat(simd, 1.0), None);
            if !lamps.is_empty() {
                // One lamp tells how far away the lamps are, and a second is then chosen near the ray.
                let [.., u_first, _] = self.sampler.independent(path.id, path.vertices, Dimension::AlongRay);
                let ahead = (lamps.outline(lamps.choose(ray.origin, u_first, lanes)).0 - ray.origin).dot(ray.direction);
                let lamp = lamps.choose(ray.at(ahead.max(0.0)), u_lamp, lanes);
                (beam_share, by_lamp) =
                    (in_beam.total.gt(0.0).select(0.5, 0.0), Some(Equiangular::new(&ray, lamps.outline(lamp))));
            }
            let mut t = in_beam.sample(u / beam_share);
            if let Some(by_lamp) = &by_lamp {
                t = t.replace(u.ge(beam_share), by_lamp.sample((u - beam_share) / (1.0 - beam_share)));
            }
            // The densities of a scattering and of the ray's own point.
            let densities = {
                #[inline(always)]
                |t: Float<S>| {
                    let (mut sigma, mut pdf) = (medium.sigma_s.average(), beam_share * in_beam.pdf(t));
                    if let Some(fog) = fog {
                        sigma = sigma.replace(in_air, fog.extinction(ray.at(t)));
                    }
                    if let Some(by_lamp) = &by_lamp {
                        pdf += (1.0 - beam_share) * by_lamp.pdf(t);
                    }
                    [sigma, pdf]
                }
            };
            let within_limit = path.bounces().lt(self.settings.bounces.unwrap_or(u32::MAX));
            let reached = lanes & within_limit & t.gt(0.0) & t.lt(path.vertex.distance.min(1e9));
            if reached.any() {
                let [sigma, pdf] = densities(t);
                let mut scattered = medium.sigma_s * medium.transmittance(medium.sigma_a, t);
                scattered *= free_path_weight(medium.sigma_s, path.throughput, t, reached & false);
                if let Some(fog) = fog {
                    let left = if passes_fog { (-fog.optical_depth(&ray, t)).exp() } else { Float::splat(simd, 1.0) };
                    scattered = scattered.replace(in_air, sigma * left);
                }
                self.sample_lights_at(path, Vertex::in_medium(&ray, t, reached), scattered * (1.0 / (sigma + pdf)));
            }
            let [sigma, pdf] = densities(scattered_at);
            (lanes & pdf.gt(0.0)).select(sigma / (sigma + pdf), 1.0)
        })
    }

    /// Step 1 of a bounce, at a point that the path passes.
    #[inline(always)]
    fn sample_lights_at<S: Simd>(&self, path: &mut Path<S>, vertex: Vertex<S>, weight: Rgb<S>) {
        let (medium, frame, before) = (path.media.innermost(), Frame::about(path.ray.direction), path.radiance);
        let (active, vertices, throughput) = (vertex.in_medium, path.vertices + 1, path.throughput * weight);
        let point = &mut Path { active, vertex, vertices, throughput, ..*path };
        point.history.diffused = self.world.media.have(medium, Trait::Diffuses);
        let (fog, g) = (self.world.fog.as_ref().map(FogPhase), self.world.media.g.floats(medium));
        let phase = &in_volume(AnyPhase { fog, in_air: medium.equals(0), medium: HenyeyGreenstein { g } }, frame);
        for &light in self.lights.iter().filter(|light| matches!(light, SceneLight::Beam(_) | SceneLight::Lamps(_))) {
            let mut sample = self.sample_light(light, point, phase);
            if sample.valid.any() {
                let (scattered, phase_pdf) = (phase.evaluate(sample.wi), phase.pdf(sample.wi));
                let transmittance = self.trace_shadow_ray(light, &mut sample, scattered, point, phase);
                let arriving =
                    transmittance * sample.radiance_over_pdf * self.strategy.light_weight(sample.pdf, phase_pdf);
                self.add_light(scattered * arriving, light, &sample, (scattered, phase_pdf), point);
            }
        }
        self.add_caustics(point, phase);
        path.radiance = point.radiance;
        path.detoured = point.detoured.replace(path.bounces().gt(0), path.detoured + (point.radiance - before));
    }
}
