//! The paths that made one pixel, traced again by the real tracer with a recorder attached.

use glam::{DVec3, UVec2, Vec3};
use rayon::prelude::*;

use crate::parameters::choice;
use crate::transport::*;

/// So many paths are kept step by step.
pub const RECORDED: u32 = 64;
/// Sobol samples are not independent, so the ± comes from this many differently scrambled repeats.
const REPEATS: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Camera,
    Reflection,
    Refraction,
    Scattering,
    ShadowRay,
    Lamp,
    Escape,
    /// By roulette, the bounce limit, or because nothing was left.
    Ended,
}

choice!(Happening {
    Camera = "camera", Reflection = "reflection", Refraction = "refraction", Scattering = "scattering",
    ShadowRay = "shadow_ray", Lamp = "lamp", Escape = "escape", Ended = "ended",
});

/// An event, and the ray that leaves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub happening: Happening,
    /// Where it happens.
    pub object: Option<u32>,
    pub from: DVec3,
    pub to: DVec3,
    /// At the ray's far end; for a shadow ray, where it starts.
    pub throughput: Vec3,
    pub contribution: Vec3,
    /// If it has found a light.
    pub mis: Option<Mis>,
}

pub struct PixelProbe {
    pub pixel: UVec2,
    /// Of every sample, in order.
    pub values: Vec<Vec3>,
    pub paths: Vec<Vec<Step>>,
    /// After each sample: the mean, and its standard error.
    pub running: Vec<(DVec3, DVec3)>,
}

impl PixelProbe {
    /// `eye` is where the world's camera stands.
    pub fn new(world: &World, eye: DVec3, settings: Settings, size: UVec2, pixel: UVec2, samples: u32) -> Self {
        // Photons for the whole picture would take far too long. Those for one tile are about as dense.
        let corner = pixel / TILE_SIDE * TILE_SIDE;
        let caustics = Tracer::new(world, settings).caustics(size, [corner, (corner + TILE_SIDE).min(size) - 1]);
        let trace = |repeat| {
            let tracer = Tracer::new(world, Settings { seed: settings.seed.wrapping_add(repeat), ..settings });
            trace(&tracer, &caustics, size, pixel, samples, repeat == 0)
        };
        let mut repeats: Vec<_> = (0..=REPEATS).into_par_iter().map(trace).collect();
        let mut sums = vec![DVec3::ZERO; repeats.len()];
        let after = |sample: usize| {
            sums.iter_mut().zip(&repeats).for_each(|(sum, (values, _))| *sum += values[sample].as_dvec3());
            let centre = sums.iter().sum::<DVec3>() / sums.len() as f64;
            let variance = sums.iter().map(|sum| (sum - centre) * (sum - centre)).sum::<DVec3>() / REPEATS as f64;
            (sums[0] / (sample + 1) as f64, variance.sqrt() / (sample + 1) as f64)
        };
        let running = (0..samples as usize).map(after).collect();
        let (values, notes) = repeats.swap_remove(0);
        Self {
            pixel,
            values,
            paths: notes.iter().map(|paths| paths.iter().flat_map(|notes| steps(notes, eye)).collect()).collect(),
            running,
        }
    }
}

/// A sample's notes on its path, and on its second path into the fog.
type Notes = [Vec<Note>; 2];

fn trace(
    tracer: &Tracer,
    caustics: &Caustics,
    picture: UVec2,
    pixel: UVec2,
    samples: u32,
    noted: bool,
) -> (Vec<Vec3>, Vec<Notes>) {
    let (mut work, mut values, mut photons) = (Workspace::default(), Vec::new(), None::<Photons>);
    let mut notes = vec![Notes::default(); samples.min(RECORDED) as usize];
    while let first_sample = values.len() as u32
        && first_sample < samples
    {
        photons.take_if(|photons| photons.samples.end <= first_sample);
        let shoot = || tracer.photons(caustics, picture, first_sample, &|| false).expect("it is not cancelled");
        let photons = photons.get_or_insert_with(shoot);
        let (corner, samples) =
            (pixel / TILE_SIDE * TILE_SIDE, MAX_BATCH.min(samples.min(photons.samples.end) - first_sample));
        let batch = Batch {
            picture,
            corner,
            region: [pixel; 2],
            first_sample,
            samples,
            direct: false,
            guides: false,
            veil: false,
        };
        work.probe = (noted && first_sample < RECORDED).then(Probe::default);
        tracer.trace(&batch, photons, &mut work, &|| false);
        let slots = (0..samples as usize).map(|sample| sample * TILE_AREA + place_in_tile(pixel));
        values.extend(slots.map(|slot| {
            Vec3::from_array(work.samples.0[Plane::Radiance as usize].each_ref().map(|channel| channel[slot]))
        }));
        for (sample, airlight, note) in work.probe.take().map(Probe::into_notes).unwrap_or_default() {
            notes[sample][usize::from(airlight)].push(note);
        }
    }
    (values, notes)
}

fn steps(notes: &[Note], eye: DVec3) -> Vec<Step> {
    /// How much of an endless ray is drawn, in metres.
    const ENDLESS: f32 = 1e4;
    let (mut steps, mut ending) = (Vec::<Step>::new(), None);
    // What happens at the end of the last ray, and has no ray of its own.
    let mut at_vertex = Step {
        happening: Happening::Ended,
        object: None,
        from: eye,
        to: eye,
        throughput: Vec3::ONE,
        contribution: Vec3::ZERO,
        mis: None,
    };
    let along = |from: Vec3, direction: Vec3, distance: f32| {
        [from, from + direction * distance.min(ENDLESS)].map(|point| eye + point.as_dvec3())
    };
    for &note in notes {
        match note {
            Note::Ray { from, direction, distance, ending: new_ending, throughput, light } => {
                let happening = match ending.replace(new_ending) {
                    None => Happening::Camera,
                    Some(Ending::Surface { normal, .. }) if normal.dot(direction) < 0.0 => Happening::Refraction,
                    Some(Ending::Surface { .. }) => Happening::Reflection,
                    Some(_) => Happening::Scattering,
                };
                let [from, to] = along(from, direction, distance);
                steps.push(Step { happening, from, to, throughput, contribution: light, ..at_vertex });
                (at_vertex.from, at_vertex.to, at_vertex.throughput) = (to, to, throughput);
                at_vertex.object = if let Ending::Surface { object, .. } = new_ending { Some(object) } else { None };
                if new_ending == Ending::Escape {
                    (at_vertex.happening, at_vertex.from) = (Happening::Escape, from);
                }
            }
            Note::ShadowRay { from, direction, distance, light, mis } => {
                let ([from, to], happening) = (along(from, direction, distance), Happening::ShadowRay);
                steps.push(Step { happening, from, to, contribution: light, mis: Some(mis), ..at_vertex });
            }
            Note::Emission { light, mis } => {
                let happening = if ending == Some(Ending::Escape) { Happening::Escape } else { Happening::Lamp };
                steps.push(Step { happening, contribution: light, mis: Some(mis), ..at_vertex });
            }
        }
    }
    if steps.last().is_some_and(|step| step.happening != Happening::Escape) {
        steps.push(at_vertex);
    }
    steps
}
