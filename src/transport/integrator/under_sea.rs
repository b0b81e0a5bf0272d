//! The sun and the sky as they shine down through the sea's real waves.
//!
//! Light from the direction s arrives from the direction ω if the facet that it crosses has the one
//! normal m that refracts s into ω. So the irradiance is an integral over m of (1 − F)·(s·m)/(ω·m) times
//! the density of such facets where ω meets the surface. Where the waves bring many ω into line, that
//! is the bright net on the bed. A few m are drawn about the normal of the long waves, and one is
//! followed by a shadow ray (Talbot et al. 2005). Newton's method finds where each meets the waves.

use glam::Vec3;

use super::Integrator;
use super::path::Path;
use super::shadow::ShadowRay;
use crate::math::{Bits, Float, Frame, Mask, Simd, Vector, outlined};
use crate::transport::geometry::{FAR, Ray};
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::material::fresnel;
use crate::transport::material::microfacet::Ggx;
use crate::transport::medium::Nesting;
use crate::transport::sampling::Dimension;
use crate::transport::sea::{Sea, cell_size};
use crate::transport::world::SEA;

const CANDIDATES: u32 = 6;
/// They spread so much wider than the short waves' slopes, since the long waves' normal varies among them too.
const SPREAD: f32 = 1.7;
/// Waves that are short beside this share of the depth focus before the light arrives.
const FOCUSING: f32 = 0.1;

/// Where light enters the sea on its way to a point.
struct Entry<S: Simd> {
    /// From the point.
    wi: Vector<S>,
    distance: Float<S>,
    /// Of the irradiance above the sea.
    share: Float<S>,
    /// The height there, and a little more, so that it is above the sea's mesh.
    height: Float<S>,
}

impl Integrator<'_> {
    #[inline(always)]
    pub(super) fn looks_through_sea<S: Simd>(&self, light: SceneLight, media: Nesting<S>) -> Mask<S> {
        self.submerged(media) & (matches!(light, SceneLight::Sun(_) | SceneLight::Sky(_)) && !self.world.reference)
    }

    /// Replaces the samples in `lanes`, whose vertices are under the sea.
    #[inline(always)]
    pub(super) fn sample_through_sea<S: Simd>(&self, sample: &mut LightSample<S>, path: &Path<S>, lanes: Mask<S>) {
        let (Some(sea), true) = (&self.world.sea, lanes.any()) else { return };
        outlined!(lanes.simd(), {
            let entry = self.find_entry(sea, path, sample.wi, lanes);
            let within_limit = path.bounces().lt(self.settings.bounces.unwrap_or(u32::MAX));
            let lit = lanes & within_limit & sample.wi.y.gt(0.0) & entry.share.gt(0.0);
            let mut below = ShadowRay::new(self.set_out(&path.vertex, path.media, entry.wi), entry.distance.only(lit));
            let mut origin = below.ray.at(entry.distance);
            let in_water = self.transmittance_among(self.world.media.under_sea.as_ref(), &mut below);

            origin.y = entry.height;
            let start_object = Bits::splat(lanes.simd(), self.world.sea_object());
            let ray = Ray { start_object, ..Ray::new(origin, sample.wi) };
            let media = below.media.crossed(Bits::splat(lanes.simd(), SEA), lanes, lanes);
            let mut above = ShadowRay::new((ray, media), (lit & in_water.is_positive()).select(FAR, 0.0));
            let arriving = sample.radiance_over_pdf * self.transmittance(&mut above) * in_water * entry.share;

            sample.valid = sample.valid.replace(lanes, lit & arriving.is_positive());
            sample.radiance_over_pdf = sample.radiance_over_pdf.replace(lanes, arriving);
            (sample.wi, sample.distance) =
                (sample.wi.replace(lanes, entry.wi), sample.distance.replace(lanes, entry.distance));
            sample.traced |= lanes;
        })
    }

    #[inline(always)]
    fn find_entry<S: Simd>(&self, sea: &Sea, path: &Path<S>, toward: Vector<S>, lanes: Mask<S>) -> Entry<S> {
        let (simd, waves, point) = (toward.simd(), &sea.surface.waves, path.vertex.point - sea.origin);
        let (up, eta) = (Vector::splat(simd, Vec3::Y), Float::splat(simd, sea.water.eta));
        let mut wi = -fresnel::refract(-toward, up, eta);
        let mut distance = (-point.y / wi.y).max(1e-5);
        let mut surface = wi.mul_add(distance, point);
        // The camera sees no net of light by way of a diffuse bounce.
        let pixel = self.sea_detail(surface + sea.origin, wi);
        let fine = pixel.max(FOCUSING * distance.only(path.history.indirect));
        let (mut rest, coarse) = ([surface.x, surface.z], pixel.max(FOCUSING * distance));
        let mut swell = waves.patch(rest, coarse);
        for step in 0..3 {
            surface = waves.position(rest, cell_size(waves, rest));
            if step > 0 {
                swell = waves.patch(rest, coarse);
                wi = -fresnel::refract(-toward, swell.normal.times_sign_of(swell.normal.y), eta);
            }
            let moved;
            (distance, moved) = swell.met_by(point - surface, wi);
            if step < 2 {
                rest = [rest[0] + moved[0], rest[1] + moved[1]];
            }
        }
        let (normal, spread) = (swell.normal.times_sign_of(swell.normal.y), Ggx { alpha: SPREAD * swell.roughness });
        let cell = cell_size(waves, rest);
        let meet = {
            #[inline(always)]
            |wi: Vector<S>| {
                let moved = swell.met_by(point - surface, wi).1;
                let rest = [rest[0] + moved[0], rest[1] + moved[1]];
                let (distance, moved) = swell.met_by(point - waves.position(rest, cell), wi);
                (distance, [rest[0] + moved[0], rest[1] + moved[1]])
            }
        };

        let [u, v] = self.sampler.pair(path.id, path.vertices, Dimension::Detour);
        let [.., u_choice] = self.sampler.independent(path.id, path.vertices, Dimension::Detour);
        let (frame, z) = (Frame::about(normal), Vector::splat(simd, Vec3::Z));
        let (mut total, mut candidates) = (eta * 0.0, [(wi, eta); CANDIDATES as usize]);
        // Where no wave that focuses is resolved, one candidate is as good as many.
        let has_net = lanes & fine.lt(FOCUSING * distance) & !path.history.indirect;
        let (stratum, count) =
            (has_net.select(1.0 / CANDIDATES as f32, 1.0), if has_net.any() { CANDIDATES as usize } else { 1 });
        for (candidate, number) in candidates[..count].iter_mut().zip(0..) {
            let u = [(u + number as f32) * stratum, v + 0.381_966 * number as f32];
            let local = spread.sample_visible_normal(z, u);
            let (m, pdf) = (frame.to_world(local), spread.visible_normal_pdf(z, local));
            let (wi, cos) = (-fresnel::refract(-toward, m, eta), toward.dot(m));
            let patch = waves.patch(meet(wi).1, fine);
            let on_waves = Frame::about(patch.normal);
            let facets = Ggx { alpha: patch.roughness }.visible_normal_pdf(on_waves.to_local(wi), on_waves.to_local(m));
            let weight = (1.0 - sea.reflectance(cos, eta)) * cos / wi.dot(m) * facets / pdf;
            *candidate = (wi, total);
            total += weight
                .only((has_net | (number == 0)) & weight.gt(0.0) & cos.gt(0.0) & wi.y.gt(0.05) & !sea.is_foam(&patch));
        }
        for &(candidate, before) in &candidates[..count] {
            wi = wi.replace(before.le(u_choice * total) & before.lt(total), candidate);
        }
        let (distance, rest) = meet(wi);
        let height = waves.position(rest, cell).y + 0.05 * cell + sea.origin.y;
        Entry { wi, distance, share: total * stratum, height }
    }
}
