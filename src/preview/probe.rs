//! The paths that made one pixel, traced again by the real tracer with a recorder attached.

use glam::{DVec3, UVec2, Vec3};
use rayon::prelude::*;

use super::region::mean_and_variance;
use super::steps::{Step, steps};
use crate::film::standard_error;
use crate::transport::sampling::Pattern;
use crate::transport::*;

/// So many paths are kept step by step.
pub const RECORDED: u32 = 64;
/// Where samples are not independent, the ± comes from this many repeats with other seeds.
pub const REPEATS: u64 = 16;

pub struct PixelProbe {
    pub pixel: UVec2,
    /// Of every sample, in order.
    pub values: Vec<Vec3>,
    pub paths: Vec<Vec<Step>>,
    /// After each sample: the mean, and its standard error.
    pub running: Vec<(DVec3, DVec3)>,
    /// Whether that error is s/√M. If not, it is how much the repeats differ.
    pub is_independent: bool,
}

impl PixelProbe {
    /// `eye` is where the world's camera stands.
    pub fn new(world: &World, eye: DVec3, settings: Settings, size: UVec2, pixel: UVec2, samples: u32) -> Self {
        // Photons for the whole picture would take far too long. Those for one tile are about as dense.
        let (tracer, corner) = (Tracer::new(world, settings), tile_corner(pixel));
        let caustics = tracer.caustics(size, [corner, (corner + TILE_SIDE).min(size) - 1]);
        let trace = |repeat| {
            let tracer = Tracer::new(world, Settings { seed: settings.seed.wrapping_add(repeat), ..settings });
            trace(&tracer, &caustics, size, pixel, samples, repeat == 0)
        };
        let is_independent = settings.pattern == Pattern::Random;
        let mut repeats: Vec<_> = (0..=if is_independent { 0 } else { REPEATS }).into_par_iter().map(trace).collect();
        let (mut sums, mut squares) = (vec![DVec3::ZERO; repeats.len()], DVec3::ZERO);
        let after = |sample: usize| {
            sums.iter_mut().zip(&repeats).for_each(|(sum, (values, _))| *sum += values[sample].as_dvec3());
            squares += repeats[0].0[sample].as_dvec3().powf(2.0);
            let (count, mean) = ((sample + 1) as f64, sums[0] / (sample + 1) as f64);
            let of_own = |squares: f64| f64::from(standard_error(squares.max(0.0) as f32, count as f32));
            match is_independent {
                true => (mean, (squares - mean * sums[0]).map(of_own)),
                false => (mean, mean_and_variance(sums.iter().copied()).1.sqrt() / count),
            }
        };
        let running = (0..samples as usize).map(after).collect();
        let (values, notes) = repeats.swap_remove(0);
        let path = |(notes, sample): (&Notes, u32)| {
            let way_of = |photon: &Arrival| tracer.way_of(&caustics, size, sample, photon);
            notes.iter().flat_map(|notes| steps(notes, eye, way_of)).collect()
        };
        Self { pixel, values, paths: notes.iter().zip(0..).map(path).collect(), running, is_independent }
    }

    /// s/√M, which is the error that the mean would have if the samples were independent.
    pub fn independent_error(&self) -> DVec3 {
        (mean_and_variance(self.values.iter().map(|value| value.as_dvec3())).1 / self.values.len() as f64).sqrt()
    }
}

fn tile_corner(pixel: UVec2) -> UVec2 {
    pixel / TILE_SIDE * TILE_SIDE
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
        let (corner, samples) = (tile_corner(pixel), MAX_BATCH.min(samples.min(photons.samples.end) - first_sample));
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
