//! Schedules the photons of a picture: how many, from where, and with what radius.
//!
//! Runs of samples share one volley of photons. A volley depends only on the world, the picture, the
//! seed and the run's first sample, so threads and passes change nothing.

mod cell;
mod guide;
mod legs;
mod sight;

use std::f32::consts::PI;
use std::ops::Range;

use glam::{UVec2, Vec3};
use guide::{Guide, Volley};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use sight::{Seen, Sight};

use super::integrator::{Integrator, Trail};
use super::light::SceneLight;
use super::medium::fog::FogMethod;
use super::photon_map::{Arrival, Entries, Grid, Kernel, LIST_SHIFT, Landing, Layer, Leg, Photons, Thinning};
use super::sampling::{Pattern, Sampler};
use crate::math::dispatch;

/// The guide takes so many rounds, and up to the second number while few trial photons land in sight.
const ROUNDS: [u32; 2] = [4, 12];
const FEW_IN_SIGHT: f64 = 16.0;
/// A round's photons, and those in a draft.
const TRIALS: [u32; 2] = [2048, 512];
/// The photons of one task.
const CHUNK: u32 = 2048;
/// A volley has at most so many, and each sample adds between these two numbers to it.
const LARGEST_VOLLEY: u32 = 1 << 20;
const PER_SAMPLE: [f32; 2] = [512.0, (LARGEST_VOLLEY / 8) as f32];
const LONGEST_RUN: u32 = 64;
/// The kernel's radius for the first sample, in pixels.
const FIRST_RADIUS: f32 = 0.6;
const SHARP_AFTER: f32 = 32.0;
/// The least radius, as a share of a photon's way. Rounding could lift it off a surface by more than a smaller kernel reaches.
const ROUNDING: f32 = 4e-5;
/// A photon is sparse if it stands for so many times the area of the first kernel, and gets a kernel so much wider.
const SPARSE: f32 = 8.0;
/// A sample's photons for each pixel that they light, and the range of that over the whole picture.
const PER_LIT_PIXEL: f32 = 2.0;
const PER_PIXEL: [f32; 2] = [1.0 / 64.0, 0.5];
/// Caustics that are dimmer than this share of the daylight get fewer photons in proportion.
const FAINT: f32 = 0.25;
/// Keeps the photons' random numbers apart from the paths'.
const PHOTON_SEED: u64 = 0x7068_6f74_6f6e_7321;

/// All that a picture's volleys share.
#[derive(Default)]
pub struct Caustics {
    guide: Guide,
    legs: Vec<Leg>,
    per_sample: u32,
    /// The kernel's radius for the first sample, over the distance from the camera.
    angle: f32,
    /// A typical distance of what the camera sees.
    distance: f32,
    /// Of all the landings on surfaces together.
    influence: f32,
    /// As [`Photons`] has it.
    overspill: f32,
    /// The kernel's radius stops shrinking at this distance.
    near: f32,
}

impl Caustics {
    /// `region` is the top left and the bottom right pixel that are traced.
    pub(super) fn new(integrator: &Integrator, region: [UVec2; 2]) -> Self {
        let (world, sampler) = (integrator.world, Sampler::new(Pattern::Sobol, !PHOTON_SEED));
        let integrator = &Integrator { sampler: &sampler, ..*integrator };
        let (guide, angle) = (Guide::first_guess(integrator), FIRST_RADIUS * integrator.pixel_angle());
        let mut all = Self { guide, angle, ..Self::default() };
        let beam = integrator.lights.iter().position(|light| matches!(light, SceneLight::Beam(_)));
        if let Some(beam) = beam.filter(|_| world.media.any_scatters || integrator.fog_by(FogMethod::Traced).is_some())
        {
            let (volley, mut trail) = (volley(0, 0, 512), Trail { stretches: Some(Vec::new()), ..Trail::default() });
            shoot(&all.guide.of_light(beam), integrator, &volley, 0..volley.count, &mut trail);
            all.legs = legs::legs(
                &trail.stretches.unwrap_or_default(),
                all.kernels(world.reference, 0)[Layer::Haze as usize].angle,
            );
        }
        if world.casters.is_empty() || all.guide.is_empty() {
            return Self { legs: all.legs, ..Self::default() };
        }
        let (sight, mut covered) = (Sight::new(integrator, region), 0.0);
        let trials = TRIALS[usize::from(integrator.settings.draft)];
        for round in 1..=ROUNDS[1] {
            let (guide, volley) = (all.guide.refined(trials), volley(0, round, trials));
            let part = |photons: Range<u32>| {
                let mut trail = Trail::default();
                shoot(&guide, integrator, &volley, photons, &mut trail);
                (trail.landings, trail.footprints)
            };
            let (landings, footprints): (Vec<_>, Vec<_>) = chunks(trials, trials / 4).map(part).unzip();
            let (landings, footprints) = (landings.concat(), footprints.concat());
            let Seen { by_landing: seen, share, irradiance, overspill } = sight.weigh(&landings);
            // A lamp's light is far brighter on a caster than round it, so it gives no measure.
            let daylight = if world.lights.lamps.is_empty() { daylight(&landings, &footprints) } else { 0.0 };
            covered = share * (irradiance / (FAINT * daylight)).min(1.0);
            let on_surfaces = landings.iter().filter(|landing| landing.sigma_s == 0.0);
            all.influence = on_surfaces.map(|landing| landing.influence(sight.distance)).sum();
            (all.guide, all.overspill) = (guide.improved(&volley, &landings, &seen, &sight), overspill);
            let moment = |power: i32| seen.iter().map(|&light| f64::from(light).powi(power)).sum::<f64>();
            if round >= ROUNDS[0] && moment(1).powi(2) >= FEW_IN_SIGHT * moment(2) {
                break;
            }
        }
        let pixels = (region[1] - region[0] + 1).as_vec2().element_product();
        let wanted = pixels * (PER_LIT_PIXEL * covered).clamp(PER_PIXEL[0], PER_PIXEL[1]);
        all.per_sample = wanted.clamp(PER_SAMPLE[0], PER_SAMPLE[1]) as u32;
        (all.angle, all.distance) = (all.angle * (wanted / all.per_sample as f32).max(1.0).sqrt(), sight.distance);
        let nearest_caster = world.casters.iter().map(|caster| caster.distance).fold(f32::MAX, f32::min);
        all.near = (0.01 * all.distance).max(ROUNDING * nearest_caster / all.angle);
        all
    }

    /// The samples that share their photons with `sample`. The first runs are short, so that a picture starts quickly.
    pub fn run_of(&self, sample: u32) -> Range<u32> {
        if self.guide.is_empty() {
            return 0..u32::MAX;
        }
        let longest = (LARGEST_VOLLEY / self.per_sample).min(LONGEST_RUN);
        let length = 1 << sample.min(16).max(sample / 4).clamp(1, longest).ilog2();
        sample / length * length..(sample / length + 1) * length
    }

    /// By [`Layer`].
    fn kernels(&self, reference: bool, first_sample: u32) -> [Kernel; 4] {
        // Once it is well inside a pixel, a smaller one would only add noise, so it shrinks more slowly.
        let taken = 1.0 + first_sample as f32;
        let shrunk =
            taken.powf(-0.25).max(SHARP_AFTER.powf(-0.15) * taken.powf(-0.1)) * if reference { 0.5 } else { 1.0 };
        let seen = Kernel { angle: self.angle * shrunk, near: self.near, per_grain: 1.0, is_ball: false };
        let unseen = Kernel { angle: (5.0 * self.angle).max(0.004) * shrunk, near: self.distance, ..seen };
        // A ball holds fewer photons than a disc, and so must shrink more slowly.
        let shrunk = shrunk.powf(2.0 / 3.0);
        let (angle, near) = ((2.5 * self.angle).max(0.003) * shrunk, 0.5 * self.distance);
        let sparse = Kernel { angle: SPARSE * seen.angle, ..seen };
        [seen, sparse, unseen, Kernel { angle, near, per_grain: 1.5 * shrunk, is_ball: true }]
    }

    fn volley_of(&self, seed: u64, samples: &Range<u32>) -> (Sampler, Volley) {
        (Sampler::new(Pattern::Sobol, seed), volley(seed, samples.start, self.per_sample * samples.len() as u32))
    }

    /// The corners of a photon's way, from the light to where `sample` has gathered it.
    pub(super) fn way_of(&self, integrator: &Integrator, sample: u32, arrival: &Arrival) -> Vec<Vec3> {
        /// How much of the way from a distant light is given, in metres.
        const ENDLESS: f32 = 1e4;
        let (sampler, volley) = self.volley_of(integrator.settings.seed ^ PHOTON_SEED, &self.run_of(sample));
        let (integrator, mut trail) =
            (&Integrator { sampler: &sampler, ..*integrator }, Trail { flights: Some(Vec::new()), ..Trail::default() });
        shoot(&self.guide, integrator, &volley, arrival.photon..arrival.photon + 1, &mut trail);
        let (flights, mut way) = (trail.flights.unwrap_or_default(), vec![arrival.point]);
        // A photon splits where it starts, so its flights are followed back from the one that has landed.
        let mut earlier = flights.iter().rposition(|&(_, direction, _)| direction == -arrival.wi);
        while let Some(at) = earlier {
            let from = *way.push_mut(flights[at].0);
            let (start, direction, length) = flights[at.saturating_sub(1)];
            earlier = at
                .checked_sub(1)
                .filter(|_| (start + direction * length).distance(from) < 1e-3 * (1.0 + from.length()));
        }
        let start = way[way.len() - 1];
        way.extend(trail.toward_light.map(|(direction, distance)| start + direction * distance.min(ENDLESS)));
        way.reverse();
        way
    }

    /// Nothing if it was cancelled first.
    pub(super) fn photons(
        &self,
        integrator: &Integrator,
        sample: u32,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Photons> {
        let (samples, legs) = (self.run_of(sample), self.legs.clone());
        if self.guide.is_empty() {
            return Some(Photons { legs, ..Photons::default() });
        }
        let (world, seed) = (integrator.world, integrator.settings.seed ^ PHOTON_SEED);
        let (sampler, volley) = self.volley_of(seed, &samples);
        let none_yet = Photons { overspill: self.overspill, ..Photons::default() };
        let (integrator, kernels) = (
            &Integrator { sampler: &sampler, photons: &none_yet, ..*integrator },
            self.kernels(world.reference, samples.start),
        );
        let thinning = Thinning { near: self.distance, sure: 8.0 * self.influence / volley.count as f32 };
        // More samples average a dot away, so fewer and fewer photons count as sparse.
        let patience = (samples.start as f32 / SHARP_AFTER).max(1.0).sqrt();
        let sparse_above = SPARSE * PI * self.angle.powi(2) * patience / samples.len() as f32;
        let part = |(list, photons): (usize, Range<u32>)| {
            if cancelled() {
                return None;
            }
            let (mut trail, mut random) =
                (Trail::default(), Pcg32::new(seed ^ (u64::from(volley.number) << 20), list as u64));
            trail.landings.reserve(photons.len());
            shoot(&self.guide, integrator, &volley, photons, &mut trail);
            trail.landings.truncate(1 << LIST_SHIFT);
            let entries = |layer: Layer| {
                let is_wanted = |&((landing, footprint), _): &((&Landing, &f32), u32)| match layer {
                    _ if landing.sigma_s > 0.0 => layer == Layer::Haze,
                    Layer::Unseen => random.random::<f32>() < thinning.survival(landing),
                    _ if *footprint > sparse_above * landing.point.length_squared().max(self.near.powi(2)) => {
                        layer == Layer::Sparse
                    }
                    _ => layer == Layer::Sharp,
                };
                let entry = |((landing, _), number): ((&Landing, &f32), u32)| {
                    let grain = match layer {
                        Layer::Haze => f32::from_bits(world.media.grain[usize::from(landing.medium)]),
                        _ => f32::INFINITY,
                    };
                    (number, landing.point, landing.outward, grain)
                };
                let photons = trail.landings.iter().zip(&trail.footprints).zip((list as u32) << LIST_SHIFT..);
                let photons = photons.filter(is_wanted).map(entry);
                dispatch!(simd => Entries::new(simd, &kernels[layer as usize], photons))
            };
            Some((Layer::ALL.map(entries), trail.landings))
        };
        let (entries, landings): (Vec<_>, Vec<_>) =
            chunks(volley.count, CHUNK).enumerate().map(part).collect::<Option<_>>()?;
        let mut grids = <[Grid; 4]>::default();
        grids.par_iter_mut().enumerate().for_each(|(layer, grid)| {
            *grid = Grid::new(kernels[layer], &entries.iter().map(|part| &part[layer]).collect::<Vec<_>>())
        });
        Some(Photons { samples, legs, landings, thinning, grids, ..none_yet })
    }
}

/// The irradiance of the sun and the sky where these photons set out, or 0.
fn daylight(landings: &[Landing], footprints: &[f32]) -> f32 {
    let powers = landings.iter().zip(footprints).filter(|(_, footprint)| **footprint > 0.0);
    powers.map(|(landing, _)| landing.power.element_sum()).sum::<f32>() / footprints.iter().sum::<f32>().max(1e-30)
}

fn volley(seed: u64, number: u32, count: u32) -> Volley {
    let mut random = Pcg32::seed_from_u64(seed ^ u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    Volley { count, number, shift: [random.random(), random.random()] }
}

fn chunks(count: u32, size: u32) -> impl IndexedParallelIterator<Item = Range<u32>> {
    (0..count.div_ceil(size)).into_par_iter().map(move |chunk| chunk * size..count.min((chunk + 1) * size))
}

fn shoot(guide: &Guide, integrator: &Integrator, volley: &Volley, photons: Range<u32>, trail: &mut Trail) {
    dispatch!(simd => guide.shoot(simd, integrator, volley, photons, trail))
}
