//! Notes on what the paths of one pixel did, taken while the tracer follows them.

use std::sync::{Mutex, PoisonError};

use glam::Vec3;

use super::Integrator;
use super::path::Path;
use super::scatterer::Place;
use crate::math::{Bits, Float, Mask, Rgb, Simd, Vector, set_bits};
use crate::transport::bsdf::BsdfSample;
use crate::transport::light::{LightSample, SceneLight};
use crate::transport::lobe::{Lobe, Scatters};
use crate::transport::photon_map::{Arrival, Gathered};
use crate::transport::world::SEA;

/// What a ray ended at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// The normal faces the arriving ray.
    Surface {
        object: u32,
        normal: Vec3,
    },
    Scattering,
    Escape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Sun,
    Sky,
    Beam,
    Lamp {
        object: u32,
    },
    /// Those of a caustic.
    Photons,
}

/// How a light was found. Densities are per steradian, and infinite for a delta.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mis {
    pub source: Source,
    pub light_pdf: f32,
    pub bsdf_pdf: f32,
    pub weight: f32,
}

/// Points are given from the camera. `light` is what the step added to the path's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Ray {
        from: Vec3,
        direction: Vec3,
        distance: f32,
        ending: Ending,
        throughput: Vec3,
        light: Vec3,
    },
    ShadowRay {
        from: Vec3,
        direction: Vec3,
        distance: f32,
        light: Vec3,
        f_cos: Vec3,
        mis: Mis,
        /// For a caustic, the photon that stands for all that were gathered.
        photon: Option<Arrival>,
    },
    /// The path has chosen its next direction. `weight` is f·|cosθ|/pdf.
    Scattering {
        lobe: Lobe,
        direction: Vec3,
        weight: Vec3,
        pdf: f32,
    },
    /// The last ray has met a light.
    Emission {
        light: Vec3,
        mis: Mis,
    },
}

/// Each note with the number of its sample, and whether it is of that sample's path into the fog.
#[derive(Default)]
pub struct Probe(Mutex<Vec<(usize, bool, Note)>>);

fn source(light: SceneLight, lamp: u32) -> Source {
    match light {
        SceneLight::Sun(_) => Source::Sun,
        SceneLight::Sky(_) => Source::Sky,
        SceneLight::Beam(_) => Source::Beam,
        SceneLight::Lamps(lamps) => Source::Lamp { object: lamps.object(lamp) },
    }
}

impl Probe {
    pub fn into_notes(self) -> Vec<(usize, bool, Note)> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn note<S: Simd>(&self, path: &Path<S>, lanes: Mask<S>, note: impl Fn(usize) -> Note) {
        let noted =
            |lane| (path.id.index.lane(lane) as usize, path.history.airlight.bits() >> lane & 1 == 1, note(lane));
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(set_bits(lanes.bits()).map(noted));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_rays<S: Simd>(&self, path: &Path<S>, light: Rgb<S>) {
        let vertex = &path.vertex;
        self.note(path, path.active, |lane| Note::Ray {
            from: path.ray.origin.lane(lane),
            direction: path.ray.direction.lane(lane),
            distance: vertex.distance.lane(lane),
            ending: match [vertex.on_surface, vertex.in_medium].map(|mask| mask.bits() >> lane & 1 == 1) {
                [true, _] => Ending::Surface { object: vertex.object.lane(lane), normal: vertex.normal.lane(lane) },
                [_, true] => Ending::Scattering,
                _ => Ending::Escape,
            },
            throughput: path.throughput.lane(lane),
            light: light.lane(lane),
        });
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_shadow_rays<S: Simd>(
        &self,
        integrator: &Integrator,
        path: &Path<S>,
        which: SceneLight,
        sample: &LightSample<S>,
        (f_cos, bsdf_pdf): (Rgb<S>, Float<S>),
        light: Rgb<S>,
    ) {
        let ray = path.vertex.spawn_ray(sample.wi, sample.wi.dot(path.vertex.normal).lt(0.0));
        let weight = integrator.strategy.light_weight(sample.pdf, bsdf_pdf);
        self.note(path, sample.valid & weight.gt(0.0), |lane| {
            let (from, direction, light) = (ray.origin.lane(lane), ray.direction.lane(lane), light.lane(lane));
            let stopped = integrator.world.geometry.first_hit(from, direction).filter(|_| light == Vec3::ZERO);
            let distance = stopped.map_or(f32::MAX, |hit| hit.distance.first()).min(sample.distance.lane(lane));
            let [light_pdf, bsdf_pdf, weight] = [sample.pdf, bsdf_pdf, weight].map(|values| values.lane(lane));
            let mis = Mis { source: source(which, sample.lamp.lane(lane)), light_pdf, bsdf_pdf, weight };
            Note::ShadowRay { from, direction, distance, light, f_cos: f_cos.lane(lane), mis, photon: None }
        });
    }

    /// They are noted as one ray, back to where one of them came from.
    #[cold]
    #[inline(never)]
    pub(super) fn note_photons<S: Simd>(
        &self,
        integrator: &Integrator,
        path: &Path<S>,
        (gathered, channel): (&Gathered, usize),
        sample: &LightSample<S>,
        (f_cos, bsdf_pdf): (Rgb<S>, Float<S>),
        light: Rgb<S>,
    ) {
        let ray = path.vertex.spawn_ray(sample.wi, sample.wi.dot(path.vertex.normal).lt(0.0));
        let weight = integrator.strategy.light_weight(sample.pdf, bsdf_pdf);
        self.note(path, sample.valid, |lane| {
            let (from, direction) = (ray.origin.lane(lane), ray.direction.lane(lane));
            let distance = integrator.world.geometry.first_hit(from, direction).map_or(0.0, |hit| hit.distance.first());
            let [light_pdf, bsdf_pdf, weight] = [sample.pdf, bsdf_pdf, weight].map(|values| values.lane(lane));
            let mis = Mis { source: Source::Photons, light_pdf, bsdf_pdf, weight };
            let photon = Some(integrator.photons.chosen(gathered, lane, channel));
            Note::ShadowRay { from, direction, distance, light: light.lane(lane), f_cos: f_cos.lane(lane), mis, photon }
        });
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_scattering<S: Simd>(
        &self,
        integrator: &Integrator,
        path: &Path<S>,
        place: Place<S>,
        axis: Vector<S>,
        sample: BsdfSample<S>,
    ) {
        let (vertex, medium) = (&path.vertex, path.media.innermost());
        let (g, submerged) = (integrator.world.media.g.floats(medium), path.media.holds(SEA));
        self.note(path, path.active, |lane| {
            let (object, uv) = (vertex.object.lane(lane), vertex.uv.map(|along| along.lane(lane)));
            let triangle = vertex.triangle.lane(lane);
            let scatters = match place {
                Place::Surface => Scatters::Surface { object, triangle, uv, eta: 1.0 },
                Place::Boundary { eta, .. } => Scatters::Surface { object, triangle, uv, eta: eta.lane(lane) },
                Place::Sea { eta, .. } => Scatters::Sea {
                    uv,
                    detail: integrator.sea_detail(vertex.point, path.ray.direction).lane(lane),
                    eta: eta.lane(lane),
                    from_below: submerged.bits() >> lane & 1 == 1,
                },
                Place::Medium if medium.lane(lane) == 0 => Scatters::Fog,
                Place::Medium => Scatters::Medium { g: g.lane(lane) },
            };
            Note::Scattering {
                lobe: Lobe { scatters, point: vertex.point.lane(lane), axis: axis.lane(lane) },
                direction: sample.wi.lane(lane),
                weight: sample.weight.lane(lane),
                pdf: sample.pdf.lane(lane),
            }
        });
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note_emission<S: Simd>(
        &self,
        integrator: &Integrator,
        path: &Path<S>,
        which: SceneLight,
        (lanes, lamp): (Mask<S>, Bits<S>),
        light_pdf: Float<S>,
        light: Rgb<S>,
    ) {
        let (bsdf_pdf, weight) =
            (path.previous.bsdf_pdf, integrator.strategy.bsdf_weight(light_pdf, path.previous.bsdf_pdf));
        self.note(path, lanes, |lane| {
            let [light_pdf, bsdf_pdf, weight] = [light_pdf, bsdf_pdf, weight].map(|values| values.lane(lane));
            let mis = Mis { source: source(which, lamp.lane(lane)), light_pdf, bsdf_pdf, weight };
            Note::Emission { light: light.lane(lane), mis }
        });
    }
}
