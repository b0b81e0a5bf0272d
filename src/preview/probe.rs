//! The paths that made one pixel, traced again by the real tracer with a recorder attached.

use glam::{DVec3, UVec2, Vec3};
use rayon::prelude::*;

use crate::scene::parameters::choice;
use crate::transport::World;
use crate::transport::walk::*;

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
    Escape,
    /// By roulette, the bounce limit, or because nothing was left.
    Ended,
}

choice!(Happening {
    Camera = "camera", Reflection = "reflection", Refraction = "refraction", Scattering = "scattering",
    ShadowRay = "shadow_ray", Escape = "escape", Ended = "ended",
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
        let trace = |repeat| {
            trace(
                &Tracer::new(world, Settings { seed: settings.seed.wrapping_add(repeat), ..settings }),
                size,
                pixel,
                samples,
                repeat == 0,
            )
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
        Self { pixel, values, paths: notes.iter().map(|notes| steps(notes, eye)).collect(), running }
    }
}

fn trace(tracer: &Tracer, picture: UVec2, pixel: UVec2, samples: u32, noted: bool) -> (Vec<Vec3>, Vec<Vec<Note>>) {
    let (mut work, mut values) = (Workspace::default(), Vec::new());
    let mut notes = vec![Vec::new(); samples.min(RECORDED) as usize];
    for first_sample in (0..samples).step_by(MAX_BATCH as usize) {
        let (corner, samples) = (pixel / TILE_SIDE * TILE_SIDE, MAX_BATCH.min(samples - first_sample));
        let batch = Batch { picture, corner, region: [pixel; 2], first_sample, samples, direct: false, guides: false };
        work.probe = (noted && first_sample < RECORDED).then(Probe::default);
        tracer.trace(&batch, &mut work, &|| false);
        let slots = (0..samples as usize).map(|sample| sample * TILE_AREA + place_in_tile(pixel));
        values.extend(slots.map(|slot| {
            Vec3::from_array(work.samples.0[Plane::Radiance as usize].each_ref().map(|channel| channel[slot]))
        }));
        for (sample, note) in work.probe.take().map(|probe| probe.0.into_inner()).unwrap_or_default() {
            notes[first_sample as usize + sample].push(note);
        }
    }
    (values, notes)
}

fn steps(notes: &[Note], eye: DVec3) -> Vec<Step> {
    /// How much of an endless ray is drawn, in metres.
    const ENDLESS: f32 = 1e4;
    let (mut steps, mut last) = (Vec::<Step>::new(), None);
    for &note in notes {
        let (Note::Flight { from, direction, distance, light, .. }
        | Note::ShadowRay { from, direction, distance, light }) = note;
        let mut step = Step {
            happening: Happening::ShadowRay,
            object: if let Some(Ending::Surface { object, .. }) = last { Some(object) } else { None },
            from: eye + from.as_dvec3(),
            to: eye + (from + direction * distance.min(ENDLESS)).as_dvec3(),
            throughput: steps.last().map_or(Vec3::ONE, |step| step.throughput),
            contribution: light,
        };
        if let Note::Flight { ending, throughput, .. } = note {
            step.throughput = throughput;
            step.happening = match last.replace(ending) {
                _ if ending == Ending::Roulette => Happening::Ended,
                None => Happening::Camera,
                Some(Ending::Surface { normal, .. }) if normal.dot(direction) < 0.0 => Happening::Refraction,
                Some(Ending::Surface { .. }) => Happening::Reflection,
                Some(_) => Happening::Scattering,
            };
        }
        steps.push(step);
    }
    if let Some(step) = steps.last_mut().filter(|step| step.happening != Happening::Ended) {
        let escaped = last == Some(Ending::Escape);
        let (happening, from) = if escaped { (Happening::Escape, step.from) } else { (Happening::Ended, step.to) };
        // The sky's light belongs to the escape, and not to the turn that led to it.
        let contribution = if escaped { std::mem::take(&mut step.contribution) } else { Vec3::ZERO };
        let closing = Step { happening, object: None, from, contribution, ..step.clone() };
        steps.push(closing);
    }
    steps
}
