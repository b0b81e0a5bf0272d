//! A probed path as a list of events, from the tracer's notes on it.

use glam::{DVec3, Vec3};

use crate::parameters::choice;
use crate::transport::sampling::DELTA;
use crate::transport::{Arrival, Ending, Lobe, Mis, Note};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Camera,
    Reflection,
    Refraction,
    Scattering,
    ShadowRay,
    /// Those of a caustic are gathered.
    Photons,
    Lamp,
    Escape,
    /// By roulette, the bounce limit, or because nothing was left.
    Ended,
}

choice!(Happening {
    Camera = "camera", Reflection = "reflection", Refraction = "refraction", Scattering = "scattering",
    ShadowRay = "shadow_ray", Photons = "photons", Lamp = "lamp", Escape = "escape", Ended = "ended",
});

/// An event, and the ray that leaves it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub happening: Happening,
    /// Where it happens.
    pub object: Option<u32>,
    pub from: DVec3,
    pub to: DVec3,
    /// At the ray's far end; for a shadow ray, where it starts.
    pub throughput: Vec3,
    pub contribution: Vec3,
    /// The BSDF or the phase function for the ray's direction, per steradian. A delta lobe has [`DELTA`].
    pub bsdf: Option<Vec3>,
    /// The density with which that direction was chosen.
    pub pdf: Option<f32>,
    /// If it has found a light.
    pub mis: Option<Mis>,
    /// What scatters there, and the direction back along the path.
    pub lobe: Option<(Lobe, Vec3)>,
    /// From the light, the way of the photon that stands for all that were gathered.
    pub photon_way: Vec<DVec3>,
}

/// `eye` is where the world's camera stands, and `way_of` follows a photon again.
pub(super) fn steps(notes: &[Note], eye: DVec3, way_of: impl Fn(&Arrival) -> Vec<Vec3>) -> Vec<Step> {
    /// How much of an endless ray is drawn, in metres.
    const ENDLESS: f32 = 1e4;
    let blank = Step {
        happening: Happening::Ended,
        object: None,
        from: eye,
        to: eye,
        throughput: Vec3::ONE,
        contribution: Vec3::ZERO,
        bsdf: None,
        pdf: None,
        mis: None,
        lobe: None,
        photon_way: Vec::new(),
    };
    // What happens at the end of the last ray, and has no ray of its own.
    let (mut steps, mut at_vertex, mut ending, mut chosen) = (Vec::<Step>::new(), blank.clone(), None, None);
    let placed = |point: Vec3| eye + point.as_dvec3();
    let along =
        |from: Vec3, direction: Vec3, distance: f32| [from, from + direction * distance.min(ENDLESS)].map(placed);
    let without_cosine =
        |f_cos: Vec3, at: &Step, wi| f_cos / at.lobe.map_or(1.0, |(lobe, _)| lobe.cosine(wi).max(1e-6));
    for (index, &note) in notes.iter().enumerate() {
        match note {
            Note::Ray { from, direction, distance, ending: new_ending, throughput, light } => {
                let happening = match ending.replace(new_ending) {
                    None => Happening::Camera,
                    Some(Ending::Surface { normal, .. }) if normal.dot(direction) < 0.0 => Happening::Refraction,
                    Some(Ending::Surface { .. }) => Happening::Reflection,
                    Some(_) => Happening::Scattering,
                };
                let ([from, to], (bsdf, pdf)) = (along(from, direction, distance), chosen.take().unzip());
                steps.push(Step { happening, from, to, throughput, contribution: light, bsdf, pdf, ..at_vertex });
                let mut at_its_end = notes[index + 1..].iter().take_while(|note| !matches!(note, Note::Ray { .. }));
                let lobe = at_its_end.find_map(|note| match note {
                    Note::Scattering { lobe, .. } => Some((*lobe, -direction)),
                    _ => None,
                });
                let object = if let Ending::Surface { object, .. } = new_ending { Some(object) } else { None };
                at_vertex = Step { object, from: to, to, throughput, lobe, ..blank.clone() };
                if new_ending == Ending::Escape {
                    (at_vertex.happening, at_vertex.from) = (Happening::Escape, from);
                }
            }
            Note::Scattering { direction, weight, pdf, .. } => {
                let bsdf =
                    if pdf == DELTA { Vec3::splat(DELTA) } else { without_cosine(weight * pdf, &at_vertex, direction) };
                chosen = Some((bsdf, pdf));
            }
            Note::ShadowRay { from, direction, distance, light, f_cos, mis, photon } => {
                // Once the path has turned, lights are sampled from the haze along its next ray.
                let at = if chosen.is_some() {
                    Step { throughput: at_vertex.throughput, ..blank.clone() }
                } else {
                    at_vertex.clone()
                };
                let [from, to] = along(from, direction, distance);
                steps.push(Step {
                    happening: if photon.is_some() { Happening::Photons } else { Happening::ShadowRay },
                    from,
                    to,
                    contribution: light,
                    bsdf: Some(without_cosine(f_cos, &at, direction)),
                    pdf: Some(mis.light_pdf),
                    mis: Some(mis),
                    photon_way: photon.iter().flat_map(&way_of).map(placed).collect(),
                    ..at
                });
            }
            Note::Emission { light, mis } => {
                let happening = if ending == Some(Ending::Escape) { Happening::Escape } else { Happening::Lamp };
                steps.push(Step {
                    happening,
                    contribution: light,
                    pdf: Some(mis.bsdf_pdf),
                    mis: Some(mis),
                    ..at_vertex.clone()
                });
            }
        }
    }
    if steps.last().is_some_and(|step| step.happening != Happening::Escape) {
        steps.push(at_vertex);
    }
    steps
}
