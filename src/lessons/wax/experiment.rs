//! Walks photons through the lesson's slab, and tallies where their energy goes.

use glam::Vec3;
use rayon::prelude::*;

use super::Wax;
use crate::lessons::kit::{Effort, Estimate, seeds};
use crate::math::{Float, InstructionSet, MAX_LANES, Mask, Rgb, Simd, dispatch, lane};
use crate::transport::material::fresnel;
use crate::transport::medium::homogeneous::transmittance;
use crate::transport::medium::slab::{Exit, Slab};

/// Independent batches give every figure its ±.
const BATCHES: u32 = 32;
/// The most photons that are walked at once, which bounds the memory.
const CHUNK: u32 = 1 << 15;
/// A photon is dropped once absorption has left less than e^(−this), a millionth, of it.
const SPENT: f64 = 14.0;
/// A radius's bin is the top bits of its float: 64 to a doubling, from 2⁻²⁰ to 2¹² mm.
const BIN_SHIFT: u32 = 17;
const FIRST_BIN: u32 = (127 - 20) << (23 - BIN_SHIFT);
const BINS: usize = 32 << (23 - BIN_SHIFT);

pub fn slab(lesson: &Wax, channel: usize) -> Slab {
    let medium = lesson.medium();
    Slab {
        sigma_s: medium.sigma_s[channel] as f32,
        g: medium.g as f32,
        eta: medium.eta as f32,
        thickness: lesson.thickness as f32,
        longest_path: (SPENT / medium.sigma_a.min_element()) as f32,
    }
}

pub fn specular(lesson: &Wax) -> f64 {
    fresnel::dielectric(lane(1.0), lane(lesson.medium().eta)).first().into()
}

/// Energies by channel, as shares of the beam.
#[derive(Clone)]
pub struct Tally {
    /// By face (top, then bottom) and bin of radius. The specular reflection is not in them.
    by_radius: [Vec<Vec3>; 2],
    pub reflected: [f64; 3],
    pub transmitted: [f64; 3],
    pub absorbed: [f64; 3],
    /// From inside, for each photon of the beam. One that has been absorbed meets no more faces.
    pub boundary_hits: [f64; 3],
    pub total_reflections: [f64; 3],
}

fn bin_edge(bin: usize) -> f64 {
    f32::from_bits((FIRST_BIN + bin as u32) << BIN_SHIFT).into()
}

/// How many photons, of one for each path length, would have come so far.
#[inline(always)]
fn unabsorbed<S: Simd>(simd: S, lengths: &[f32], sigma_a: Vec3) -> glam::DVec3 {
    let mut sum = glam::DVec3::ZERO;
    for pack in lengths.chunks(Mask::<S>::LANES) {
        let mut padded = [0.0; MAX_LANES];
        padded[..pack.len()].copy_from_slice(pack);
        let left =
            transmittance(Rgb::splat(simd, sigma_a), Float::load(simd, &padded)).only(Mask::first(simd, pack.len()));
        sum += Vec3::new(left.r.sum(), left.g.sum(), left.b.sum()).as_dvec3();
    }
    sum
}

impl Tally {
    fn of(lesson: &Wax, photons: u32, seed: u64, effort: Effort) -> Option<Self> {
        let (medium, zero) = (lesson.medium(), [0.0; 3]);
        let by_radius = [(); 2].map(|()| vec![Vec3::ZERO; BINS]);
        let mut tally = Self {
            by_radius,
            reflected: [specular(lesson); 3],
            transmitted: zero,
            absorbed: zero,
            boundary_hits: zero,
            total_reflections: zero,
        };
        // Where channels scatter differently, each photon serves one of them.
        let alike = medium.sigma_s.min_element() == medium.sigma_s.max_element();
        let groups = if alike { vec![Vec3::ONE] } else { Vec3::AXES.to_vec() };
        let (count, mut keys) = (photons.div_ceil(groups.len() as u32), seeds(seed, "photons"));
        for (channel, served) in groups.into_iter().enumerate() {
            let share = served.as_dvec3() / f64::from(count);
            for first in (0..count).step_by(CHUNK as usize) {
                let key = keys.next()?;
                let key = [key as u32, (key >> 32) as u32];
                let fates = slab(lesson, channel).walk(
                    InstructionSet::widest(),
                    CHUNK.min(count - first),
                    key,
                    effort.cancelled,
                )?;
                let energy = share * (1.0 - specular(lesson));
                let left = dispatch!(simd => tally.add(simd, &fates.exits, medium.sigma_a.as_vec3(), energy.as_vec3()));
                let [hits, trapped] = [&fates.boundary_hits, &fates.total_reflections]
                    .map(|lengths| dispatch!(simd => unabsorbed(simd, lengths, medium.sigma_a.as_vec3())));
                for channel in 0..3 {
                    tally.reflected[channel] += energy[channel] * left[0][channel];
                    tally.transmitted[channel] += energy[channel] * left[1][channel];
                    tally.absorbed[channel] += energy[channel] * (left[2][channel] + fates.dropped as f64);
                    tally.boundary_hits[channel] += energy[channel] * hits[channel];
                    tally.total_reflections[channel] += energy[channel] * trapped[channel];
                }
            }
        }
        Some(tally)
    }

    /// Bins the exits, and returns their summed weights: out of the top, out of the bottom, and lost.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, exits: &[Exit], sigma_a: Vec3, energy: Vec3) -> [glam::DVec3; 3] {
        let mut sums = [glam::DVec3::ZERO; 3];
        for pack in exits.chunks(Mask::<S>::LANES) {
            let mut lengths = [0.0; MAX_LANES];
            lengths.iter_mut().zip(pack).for_each(|(length, exit)| *length = exit.path_length);
            let weights = transmittance(Rgb::splat(simd, sigma_a), Float::load(simd, &lengths));
            for (lane, exit) in pack.iter().enumerate() {
                let (face, weight) = (usize::from(!exit.through_top), weights.lane(lane));
                let bin = (exit.radius.to_bits() >> BIN_SHIFT).saturating_sub(FIRST_BIN) as usize;
                self.by_radius[face][bin.min(BINS - 1)] += weight * energy;
                sums[face] += weight.as_dvec3();
                sums[2] += 1.0 - weight.as_dvec3();
            }
        }
        sums
    }

    pub fn escape(&self, channel: usize) -> f64 {
        self.reflected[channel] + self.transmitted[channel]
    }

    /// The energy that leaves a face within `radius` of the beam.
    pub fn within(&self, face: usize, channel: usize, radius: f64) -> f64 {
        let inside = |bin: usize| ((radius - bin_edge(bin)) / (bin_edge(bin + 1) - bin_edge(bin))).clamp(0.0, 1.0);
        self.by_radius[face].iter().enumerate().map(|(bin, energy)| f64::from(energy[channel]) * inside(bin)).sum()
    }

    /// Half the energy that leaves the top face does so within it.
    pub fn median_radius(&self, channel: usize) -> f64 {
        let energies = || self.by_radius[0].iter().map(|energy| f64::from(energy[channel]));
        let mut missing = 0.5 * energies().sum::<f64>();
        for (bin, energy) in energies().enumerate() {
            if energy > missing {
                return bin_edge(bin) + (bin_edge(bin + 1) - bin_edge(bin)) * missing / energy;
            }
            missing -= energy;
        }
        f64::NAN
    }
}

pub struct Experiment(Vec<Tally>);

impl Experiment {
    pub fn run(lesson: &Wax, photons: u32, effort: Effort) -> Option<Self> {
        let seeds: Vec<u64> = seeds(effort.seed, &format!("{:?}", slab(lesson, 0))).take(BATCHES as usize).collect();
        seeds
            .into_par_iter()
            .map(|seed| Tally::of(lesson, photons.div_ceil(BATCHES), seed, effort))
            .collect::<Option<_>>()
            .map(Self)
    }

    /// At least as many as were asked for: every batch has the same number.
    pub fn walked(photons: u32) -> u32 {
        photons.next_multiple_of(BATCHES)
    }

    pub fn pooled(&self, figure: impl Fn(&Tally) -> f64) -> Estimate {
        Estimate::of(self.0.iter().map(figure))
    }

    pub fn channels(&self, figure: impl Fn(&Tally, usize) -> f64) -> [Estimate; 3] {
        [0, 1, 2].map(|channel| self.pooled(|tally| figure(tally, channel)))
    }
}
