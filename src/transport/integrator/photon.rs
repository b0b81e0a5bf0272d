//! Where photons set out.
//!
//! Only light that meets a mirror or a smooth boundary first makes a caustic. So a photon starts at a
//! point on such a body, with the light that an ordinary light sample and a shadow ray find there. The
//! beam is narrow, and its photons start at its source.

use glam::Vec3;

use super::Integrator;
use super::path::{Path, Vertex};
use super::shadow::{ShadowRay, intersect};
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, outlined, set_bits};
use crate::transport::geometry::{FAR, Ray, SurfacePoint};
use crate::transport::light::{Receiver, SceneLight};
use crate::transport::medium::Nesting;
use crate::transport::photon_map::Landing;
use crate::transport::sampling::{DELTA, SampleId};
use crate::transport::world::{SEA, Trait};

/// A pack of photons of one light, before they set out.
pub struct Launch<S: Simd> {
    pub lanes: Mask<S>,
    pub id: SampleId<S>,
    /// The number of the body that each starts on.
    pub caster: Bits<S>,
    /// Where on the unit square, which covers that body or the beam's source.
    pub place: [Float<S>; 2],
    /// The area of the square that each stands for.
    pub share: Float<S>,
}

/// A straight part of a photon's way.
pub struct Stretch {
    /// The same for all photons that have met the same bodies in the same way.
    pub route: u32,
    pub from: Vec3,
    pub direction: Vec3,
    pub length: f32,
    pub power: f32,
}

/// What photons leave behind.
#[derive(Default)]
pub struct Trail {
    pub landings: Vec<Landing>,
    /// For each, the area of the light as it set out that has the same power.
    pub footprints: Vec<f32>,
    /// If set, their ways through haze are noted too.
    pub stretches: Option<Vec<Stretch>>,
    /// If set, every flight is noted: its start, its direction and its length.
    pub flights: Option<Vec<(Vec3, Vec3, f32)>>,
    /// With the flights: the direction and the distance of the light from where the first photon has started.
    pub toward_light: Option<(Vec3, f32)>,
}

impl Trail {
    #[inline(always)]
    pub(super) fn note_flights<S: Simd>(&mut self, ray: [Vector<S>; 2], length: Float<S>, lanes: Mask<S>) {
        if let Some(flights) = &mut self.flights {
            flights
                .extend(set_bits(lanes.bits()).map(|lane| (ray[0].lane(lane), ray[1].lane(lane), length.lane(lane))));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Photon<'a, S: Simd> {
    /// Its throughput is the share of `power` that is left.
    pub path: Path<S>,
    /// Nothing for a line of sight, which is followed from the camera in the same way.
    pub light: Option<SceneLight<'a>>,
    pub power: Rgb<S>,
    /// Of the light where it set out, summed over the channels.
    pub irradiance: Float<S>,
    pub light_pdf: Float<S>,
    pub lamp: Bits<S>,
    /// The direction in which the light was.
    pub toward: Vector<S>,
    /// It has only been refracted by flat faces, so a bent shadow ray may find its way too.
    pub through_panes: Mask<S>,
    /// The reflections and refractions so far.
    pub events: Bits<S>,
    pub route: Bits<S>,
}

impl<'a, S: Simd> Photon<'a, S> {
    #[inline(always)]
    fn new(light: Option<SceneLight<'a>>, lanes: Mask<S>, id: SampleId<S>) -> Self {
        let (simd, zero) = (lanes.simd(), Bits::splat(lanes.simd(), 0));
        let (path, white) = (Path::idle(simd), Rgb::splat(simd, 1.0));
        Self {
            path: Path { active: lanes, id, throughput: white, ..path },
            light,
            power: white,
            irradiance: Float::splat(simd, f32::INFINITY),
            light_pdf: Float::splat(simd, DELTA),
            lamp: zero,
            toward: path.ray.direction,
            through_panes: lanes & light.is_some_and(|light| !matches!(light, SceneLight::Lamps(_))),
            events: zero,
            route: zero,
        }
    }
}

impl Integrator<'_> {
    #[inline(always)]
    pub fn shoot_photons<S: Simd>(&self, light: SceneLight, launch: &Launch<S>, trail: &mut Trail) {
        let (simd, photon) = (launch.lanes.simd(), &mut Photon::new(Some(light), launch.lanes, launch.id));
        // Like a path that has sampled the lights, it takes the sea for a smooth boundary.
        photon.path.previous.bsdf_pdf = Float::splat(simd, 1.0);
        let SceneLight::Beam(beam) = light else {
            self.start_on_caster(light, launch, photon, trail);
            return self.walk_from_caster(photon, trail);
        };
        photon.path.ray = Ray::new(beam.point_at(launch.place), Vector::splat(simd, beam.direction));
        photon.path.media = self.media_at(photon.path.ray.origin, launch.lanes);
        (photon.power, photon.toward) = (Rgb::splat(simd, beam.power()) * launch.share, -photon.path.ray.direction);
        self.walk(photon, None, trail)
    }

    /// Follows camera rays to wherever they would gather photons.
    #[inline(always)]
    pub fn follow_sight<S: Simd>(&self, lanes: Mask<S>, id: SampleId<S>, pixel: [Float<S>; 2], trail: &mut Trail) {
        let sight = &mut Photon::new(None, lanes, id);
        self.leave_camera(&mut sight.path, pixel);
        sight.path.previous.bsdf_pdf = Float::splat(lanes.simd(), 1.0);
        self.walk(sight, None, trail)
    }

    #[inline(always)]
    fn start_on_caster<S: Simd>(
        &self,
        light: SceneLight,
        launch: &Launch<S>,
        photon: &mut Photon<S>,
        trail: &mut Trail,
    ) {
        let (simd, path) = (launch.lanes.simd(), &mut photon.path);
        let (mut surface, mut pending) = (SurfacePoint::none(simd), launch.lanes);
        while let Some((caster, group)) = launch.caster.next_group(&mut pending) {
            surface.take(group, &self.world.casters[caster].point_at(launch.place, group));
        }
        let (ray, hit) = surface.met_along(-surface.normal, launch.lanes);
        (path.vertex, path.vertices) = (Vertex::new(&ray, &hit, launch.lanes), path.vertices + 1);
        path.media = self.media_at(path.vertex.spawn_ray(surface.normal, path.active & false).origin, launch.lanes);

        let mut sample = self.sample_straight(light, &Receiver::in_the_open(surface.point), path, launch.lanes);
        photon.toward = sample.wi;
        let under_sea = sample.valid & self.looks_through_sea(light, path.media);
        self.sample_through_sea(&mut sample, path, under_sea);
        let (mut ray, media) = self.set_out(&path.vertex, path.media, sample.wi);
        if let SceneLight::Lamps(_) = light {
            ray.direction = (surface.point - ray.origin).mul_add(1.0 / sample.distance, ray.direction);
        }
        let mut shadow = ShadowRay::new((ray, media), sample.distance.only(sample.valid & !under_sea));
        let arriving = sample.radiance_over_pdf * self.transmittance(&mut shadow).replace(under_sea, 1.0);
        let area = surface.area * launch.share * surface.normal.dot(sample.wi).abs();
        photon.power = arriving * (area * self.world.media.eta_of(media).squared());
        (photon.irradiance, photon.light_pdf, photon.lamp) = (arriving.total(), sample.pdf, sample.lamp);
        (photon.through_panes, photon.events) =
            (photon.through_panes & !under_sea, photon.events.replace(under_sea, 1));

        path.active &= sample.valid & photon.power.is_positive() & photon.power.total().is_finite();
        if trail.flights.is_some() {
            trail.toward_light = Some((sample.wi.first(), sample.distance.first()));
        }
        let (ray, hit) = surface.met_along(-sample.wi, path.active);
        (path.ray, path.vertex, path.media) = (ray, Vertex::new(&ray, &hit, path.active), media);
    }

    /// Those that a ray upward from `point` leaves without having entered them.
    #[inline(always)]
    fn media_at<S: Simd>(&self, point: Vector<S>, lanes: Mask<S>) -> Nesting<S> {
        let (simd, media) = (lanes.simd(), &self.world.media);
        let mut inside = Nesting::splat(simd, [0; 2]);
        if !media.exist() {
            return inside;
        }
        outlined!(simd, {
            let upward = Vector::splat(simd, Vec3::new(0.01, 1.0, 0.02).normalize());
            let mut probe = ShadowRay::new((Ray::new(point, upward), inside), lanes.select(FAR, 0.0));
            loop {
                let hit = intersect(&media.boundaries, &probe.ray, probe.t_max);
                if !hit.found.any() {
                    return inside;
                }
                let medium = media.inside.words(hit.object);
                let is_sea = medium.equals(SEA) & self.world.sea.is_some();
                let (counted, was_entered) = (media.have(medium, Trait::Counted), probe.media.holds(medium));
                let around = inside.crossed(medium, is_sea & inside.holds(SEA), counted);
                inside = inside.replace(hit.found & (is_sea | (hit.from_inside & !was_entered)), around);
                probe.cross(&hit, probe.media.crossed(medium, hit.from_inside, counted), upward);
            }
        })
    }
}
