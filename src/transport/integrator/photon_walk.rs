//! A photon's way through mirrors and smooth boundaries.
//!
//! It never scatters diffusely, since paths from the camera do that. Wherever such a path could gather
//! it, it leaves a landing: its power on a surface, or its power times a length in haze.

use super::Integrator;
use super::bent_shadow::are_alike;
use super::path::{Path, Vertex};
use super::photon::{Photon, Stretch, Trail};
use super::scatterer::kept_to_its_side;
use super::shadow::ShadowRay;
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, outlined, set_bits};
use crate::transport::bsdf::{Bsdf, BsdfSample};
use crate::transport::geometry::FAR;
use crate::transport::light::SceneLight;
use crate::transport::material::{KindVisitor, Material, MaterialKind, fresnel};
use crate::transport::medium::fog::FogMethod;
use crate::transport::photon_map::Landing;
use crate::transport::sampling::{Dimension, hash};
use crate::transport::world::{Stage, Trait};

/// Roulette spares photons that have this share of their power left.
const SPARED: f32 = 0.125;
/// Past this many events every photon faces roulette, or a trapped one would never end.
const LONG_WAY: f32 = 16.0;
/// Faint haze shows little, so a photon lands in it only with this times its optical depth as the probability.
const HAZE_BOOST: f32 = 10.0;
/// A photon's first reflection off glass is followed so many times more often than it happens.
const REFLECTION_BOOST: f32 = 8.0;
/// The adjoint's factor has no bound at a smooth mesh's outline.
const LARGEST_ADJOINT: f32 = 4.0;

/// The way on from a surface, and where that surface has more than delta lobes.
type Answer<S> = (BsdfSample<S>, Mask<S>);

impl Integrator<'_> {
    /// The faint reflection off glass would be a few bright photons, so it is followed as many dim ones.
    #[inline(always)]
    pub(super) fn walk_from_caster<S: Simd>(&self, photon: &mut Photon<S>, trail: &mut Trail) {
        let path = &photon.path;
        let [u_lobe, u_reflection] = self.sampler.pair(path.id, path.vertices, Dimension::AlongRay);
        let reflectance =
            fresnel::dielectric(-path.ray.direction.dot(path.vertex.shading_normal), self.beyond_boundary(path).1);
        let is_sea = path.vertex.object.equals(self.world.sea_object());
        let splits = reflectance.gt(0.0) & reflectance.lt(1.0) & !is_sea;
        let survival = (REFLECTION_BOOST * reflectance).min(1.0);
        let mut reflected = Photon { power: photon.power * (reflectance / survival), ..*photon };
        reflected.path.active &= splits & u_reflection.lt(survival);
        photon.power *= splits.select(1.0 - reflectance, 1.0);
        self.walk(&mut reflected, Some(u_lobe * 0.0), trail);
        self.walk(photon, Some(splits.select(1.0, u_lobe)), trail);
    }

    /// It starts along its ray, or at its vertex with this number for the choice of a lobe.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(&self, photon: &mut Photon<S>, mut first_lobe: Option<Float<S>>, trail: &mut Trail) {
        outlined!(photon.path.active.simd(), {
            while photon.path.active.any() {
                if first_lobe.is_none() {
                    self.fly(photon, trail);
                }
                if photon.path.active.any() {
                    self.meet_surface(photon, first_lobe.take(), trail);
                }
            }
        })
    }

    /// The trait of a medium whose exit lobe gathers this photon, so that it lands on it and not in it.
    #[inline(always)]
    fn diffusing<S: Simd>(photon: &Photon<S>) -> Trait {
        if let Some(SceneLight::Beam(_)) = photon.light { Trait::DiffusesBeam } else { Trait::Diffuses }
    }

    #[inline(always)]
    fn fly<S: Simd>(&self, photon: &mut Photon<S>, trail: &mut Trail) {
        let far = Float::splat(photon.path.active.simd(), FAR);
        self.intersect(&mut photon.path, &self.world.geometry, far);
        let Path { ray, vertex, active, .. } = &photon.path;
        trail.note_flights([ray.origin, ray.direction], vertex.distance, *active);
        if self.world.media.any_scatters || self.fog_by(FogMethod::Traced).is_some() {
            self.land_in_haze(photon, trail);
        }
        let path = &mut photon.path;
        path.active &= path.vertex.on_surface;
        path.throughput *= self.attenuation(
            &ShadowRay::new((path.ray, path.media), far),
            path.vertex.distance + path.head_start,
            path.active,
        );
        path.vertices += 1;
    }

    #[inline(always)]
    fn land_in_haze<S: Simd>(&self, photon: &Photon<S>, trail: &mut Trail) {
        let (path, media, medium) = (&photon.path, &self.world.media, photon.path.media.innermost());
        let mut sigma_s = media.coefficients(medium).sigma_s.largest();
        if let Some(fog) = self.fog_by(FogMethod::Traced) {
            sigma_s = sigma_s.replace(medium.equals(0), fog.extinction(path.ray.origin).max(1e-12));
        }
        let hazy = path.active & sigma_s.gt(0.0) & !media.have(medium, Self::diffusing(photon));
        // Distances have the density 1/(t + scale)², which follows both the haze and the perspective.
        let scale = (1.0 / sigma_s).min(path.ray.origin.length().max(1.0));
        let length = path.vertex.distance.min(1e4 * scale);
        if let Some(stretches) = &mut trail.stretches {
            let (length, power) = (length.min(20.0 * scale), (photon.power * path.throughput).total());
            stretches.extend(set_bits(hazy.bits()).map(|lane| Stretch {
                route: photon.route.lane(lane),
                from: path.ray.origin.lane(lane),
                direction: path.ray.direction.lane(lane),
                length: length.lane(lane),
                power: power.lane(lane),
            }));
        }
        let is_beam = matches!(photon.light, Some(SceneLight::Beam(_)));
        let (count, covered) = (if is_beam { 4 } else { 1 }, length / (length + scale));
        let chance =
            if is_beam { Float::splat(hazy.simd(), 1.0) } else { (HAZE_BOOST * sigma_s * scale * covered).min(1.0) };
        let [u, u_chance] = self.sampler.pair(path.id, path.vertices, Dimension::FreePath);
        let lanes = hazy & (photon.events.gt(0) | photon.light.is_none()) & u_chance.lt(chance);
        for stratum in 0..if lanes.any() { count } else { 0 } {
            let u = (u + stratum as f32) * covered * (1.0 / count as f32);
            let distance = scale * u / (1.0 - u);
            let stands_for = covered * (distance + scale).squared() / (scale * chance * count as f32);
            let left = self.attenuation(&ShadowRay::new((path.ray, path.media), distance), distance, lanes);
            let vertex = Vertex::in_medium(&path.ray, distance, lanes);
            self.land(photon, &vertex, left * stands_for, sigma_s, lanes, trail);
        }
    }

    #[inline(always)]
    fn meet_surface<S: Simd>(&self, photon: &mut Photon<S>, first_lobe: Option<Float<S>>, trail: &mut Trail) {
        let (simd, media, on_caster) = (photon.path.active.simd(), &self.world.media, first_lobe.is_some());
        let (beyond, eta) = self.beyond_boundary(&photon.path);
        let is_boundary = media.inside.words(photon.path.vertex.object).gt(0);
        let turns = !(is_boundary & eta.equals(1.0));
        let [u_lobe, u_roulette] = self.sampler.pair(photon.path.id, photon.path.vertices, Dimension::Lobe);
        let u_lobe = self.favour_reflection_in_panes(photon, eta, u_lobe);
        let (sample, mut gathers) = self.answer(&photon.path, eta, first_lobe.unwrap_or(u_lobe));
        if !on_caster {
            let enters = !beyond.innermost().equals(photon.path.media.innermost());
            gathers |= enters & media.have(beyond.innermost(), Self::diffusing(photon));
            let lanes = photon.path.active & gathers & (photon.events.gt(0) | photon.light.is_none());
            if lanes.any() {
                self.land(photon, &photon.path.vertex, Rgb::splat(simd, 1.0), eta * 0.0, lanes, trail);
            }
        }
        let path = &mut photon.path;
        // Light that only passes a caster is left to the photons that start on the next one.
        path.active &= sample.is_delta() & (turns | !on_caster);
        if !path.active.any() {
            return;
        }
        self.disperse(path, beyond);
        let Vertex { object, normal, shading_normal, .. } = path.vertex;
        photon.through_panes &= !turns | (sample.transmitted & self.is_flat_glass(object, normal, shading_normal));
        photon.events = photon.events.replace(turns, photon.events + 1);
        photon.route = hash(photon.route + (object << 1) + Bits::splat(simd, 1).replace(sample.transmitted, 2));

        path.throughput *= sample.weight;
        if self.world.has_smooth_meshes {
            // Shading normals make a BSDF differ from its adjoint (Veach 1997, section 5.3).
            let slant = {
                #[inline(always)]
                |direction: Vector<S>| {
                    direction.dot(shading_normal).abs().max(1e-6) / direction.dot(normal).abs().max(1e-6)
                }
            };
            path.throughput *= (slant(path.ray.direction) / slant(sample.wi)).min(LARGEST_ADJOINT);
        }
        let events = photon.events.to_float();
        let survival =
            (path.throughput.largest() * (1.0 / SPARED)).min(events.gt(LONG_WAY).select(1.0 - 2.0 / events, 1.0));
        path.active &= u_roulette.lt(survival) & photon.events.lt(self.settings.bounces.unwrap_or(u32::MAX));
        path.throughput *= 1.0 / survival.max(1e-20);
        path.media = path.media.replace(sample.transmitted, beyond);
        path.leave_vertex(kept_to_its_side(sample.wi, normal, sample.transmitted), sample.transmitted, true);
    }

    /// A shadow ray brings what goes straight through a pane, so half of the photons turn back in it.
    #[inline(always)]
    fn favour_reflection_in_panes<S: Simd>(&self, photon: &mut Photon<S>, eta: Float<S>, u_lobe: Float<S>) -> Float<S> {
        let (direction, normal) = (photon.path.ray.direction, photon.path.vertex.normal);
        let mut lanes = photon.path.active & photon.through_panes & photon.events.gt(0) & eta.lt(1.0);
        if !lanes.any() {
            return u_lobe;
        }
        let reflectance = fresnel::dielectric(-direction.dot(normal), eta);
        lanes &= reflectance.lt(0.5)
            & self.is_flat_glass(photon.path.vertex.object, normal, photon.path.vertex.shading_normal)
            & are_alike(fresnel::refract(direction, normal, eta).normalized(), -photon.toward);
        let reflects = u_lobe.lt(0.5);
        photon.power *= lanes.select(2.0 * reflects.select(reflectance, 1.0 - reflectance), 1.0);
        u_lobe.replace(lanes, reflects.select(0.0, 1.0))
    }

    #[inline(always)]
    fn answer<S: Simd>(&self, path: &Path<S>, eta: Float<S>, u_lobe: Float<S>) -> Answer<S> {
        struct OfKind<'a, S: Simd>(&'a Integrator<'a>, &'a Path<S>, [Float<S>; 2]);
        impl<S: Simd> KindVisitor for OfKind<'_, S> {
            type Output = Option<Answer<S>>;
            #[inline(always)]
            fn visit<M: MaterialKind>(self) -> Self::Output {
                if !M::MAY_BE_SMOOTH {
                    return None;
                }
                let [eta, u_lobe] = self.2;
                let (frame, _, bsdf) = self.0.material_at::<S, M>(self.1, self.1.active, eta);
                // Only a delta lobe is followed, and that needs no numbers for its direction.
                let sample = bsdf.sample([u_lobe; 2], u_lobe);
                Some((
                    BsdfSample { wi: frame.to_world(sample.wi).renormalized(), ..sample },
                    !bsdf.is_delta(eta.simd()),
                ))
            }
        }
        let (simd, mut pending) = (eta.simd(), path.active);
        let mut all = BsdfSample::reflected(path.ray.direction, Rgb::splat(simd, 0.0), Float::splat(simd, 0.0));
        let (stages, mut gathers) = (self.world.objects.stage.words(path.vertex.object), path.active);
        while let Some((stage, group)) = stages.next_group(&mut pending) {
            let answer = match self.world.stage(stage) {
                Some(Stage::Surface(kind)) => Material::visit_kind(kind, OfKind(self, path, [eta, u_lobe])),
                Some(Stage::Sea(sea)) => {
                    let (bsdf, u) =
                        (self.sea_at(sea, path), self.sampler.pair(path.id, path.vertices, Dimension::Direction));
                    Some((bsdf.sample(u, u_lobe), !eta.equals(1.0)))
                }
                _ => None,
            };
            if let Some((sample, has_more)) = answer {
                (all.wi, all.weight) = (all.wi.replace(group, sample.wi), all.weight.replace(group, sample.weight));
                (all.pdf, all.transmitted) =
                    (all.pdf.replace(group, sample.pdf), all.transmitted | (group & sample.transmitted));
                gathers = gathers.replace(group, has_more);
            }
        }
        (all, gathers)
    }

    /// Leaves a landing of `share` times its power, unless a bent shadow ray from there finds the same way.
    /// `sigma_s` is 0 on a surface.
    #[inline(always)]
    fn land<S: Simd>(
        &self,
        photon: &Photon<S>,
        vertex: &Vertex<S>,
        share: Rgb<S>,
        sigma_s: Float<S>,
        mut lanes: Mask<S>,
        trail: &mut Trail,
    ) {
        let (path, wi, mut pdf) = (&photon.path, -photon.path.ray.direction, photon.light_pdf);
        if let Some(light) = photon.light {
            let doubtful = lanes & photon.through_panes;
            if let Some((aimed, bent)) = self.aim(light, vertex, path.media, path.id, photon.toward, doubtful) {
                lanes &= !(bent & are_alike(aimed, wi));
            }
            pdf = self.caustic_pdf(light, pdf, photon.lamp, vertex.point);
        }
        let power = photon.power * path.throughput * share * (1.0 / self.world.media.eta_of(path.media).squared());
        let (outward, medium) = (vertex.normal.replace(vertex.from_inside, -vertex.normal), path.media.innermost());
        let (lanes, footprint) = ((lanes & power.is_positive()).bits(), power.total() / photon.irradiance);
        trail.footprints.extend(set_bits(lanes).map(|lane| footprint.lane(lane)));
        trail.landings.extend(set_bits(lanes).map(|lane| Landing {
            point: vertex.point.lane(lane),
            sigma_s: sigma_s.lane(lane),
            wi: wi.lane(lane),
            pdf: pdf.lane(lane),
            power: power.lane(lane),
            photon: path.id.index.lane(lane),
            outward: outward.lane(lane),
            medium: medium.lane(lane) as u16,
            events: photon.events.lane(lane) as u16,
        }));
    }
}
