//! The harness that tests a BSDF: the built-in materials in the tests, and students' code in the window.

mod cells;

pub use cells::{Cells, Direction, direction, over_sphere};
use glam::DVec3;
use rand::{RngExt, SeedableRng};

use super::bsdf::Bsdf;
use crate::math::{Bits, Float, MAX_LANES, Mask, Portable, Rgb, lane, portable};

pub const DRAWS: usize = 200_000;
/// A sampler that is further than so many standard deviations from its density does not follow it.
pub const CHANCE: f64 = 5.0;
const LANES: usize = Mask::<Portable>::LANES;

/// What is found for one `wo`.
pub struct Findings {
    /// Where its samples fell, without those of the delta lobes.
    pub cells: Cells,
    /// What its pdf gives each of those cells.
    pub chances: Vec<f64>,
    /// The mean weight of its samples, delta lobes included.
    pub albedo: DVec3,
    /// The variance of one weight, as a mean over the channels.
    pub variance: f64,
    /// The albedo of the other samples alone, and the same by quadrature of `evaluate`.
    pub glossy_albedo: [DVec3; 2],
    /// The part of that quadrature which lies where the pdf is 0, in the largest channel.
    pub unreached: f64,
    /// The share of its samples that have failed.
    pub lost: f64,
    /// The largest relative difference of a sample's weight and pdf from what `evaluate` and `pdf` give. It is infinite
    /// if one is negative or no number, or if a direction is no unit vector.
    pub worst_mismatch: f32,
}

impl Findings {
    pub fn follows_its_pdf(&self) -> bool {
        self.cells.deviation(&self.chances) < CHANCE
    }
}

/// Packs of three independent uniform numbers, [`DRAWS`] in all.
pub fn random_packs(seed: u64) -> impl Iterator<Item = [Float<Portable>; 3]> {
    let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
    (0..DRAWS / LANES).map(move |_| {
        let mut numbers = [[0.0; MAX_LANES]; 3];
        (0..LANES).for_each(|lane| numbers.iter_mut().for_each(|number| number[lane] = random.random()));
        numbers.map(|number| Float::load(portable(), &number))
    })
}

/// `peak` is a direction about which a narrow lobe may lie that the sampler does not find.
pub fn examine(bsdf: &dyn Bsdf<Portable>, peak: Option<DVec3>, seed: u64) -> Findings {
    let ([mut albedo, mut squares, mut glossy], mut lost, mut worst_mismatch) = ([DVec3::ZERO; 3], 0.0, 0f32);
    let (mut drawn, share) = (Vec::new(), 1.0 / DRAWS as f64);
    for [u, v, u_lobe] in random_packs(seed) {
        let sample = bsdf.sample([u, v], u_lobe);
        let (values, densities) = (bsdf.evaluate(sample.wi), bsdf.pdf(sample.wi));
        for lane in 0..LANES {
            let (wi, weight, pdf) = (sample.wi.lane(lane), sample.weight.lane(lane), sample.pdf.lane(lane));
            let mut is_sound = weight.is_finite() && weight.min_element() >= 0.0 && pdf >= 0.0;
            (albedo, squares) = (albedo + weight.as_dvec3() * share, squares + weight.as_dvec3().powf(2.0) * share);
            if pdf == 0.0 {
                lost += share;
            } else if pdf.is_finite() {
                glossy += weight.as_dvec3() * share;
                is_sound &= (wi.length() - 1.0).abs() < 1e-4;
                drawn.push(wi.as_dvec3());
                // At the very horizon, a direction has too few digits to be asked about again.
                if wi.z.abs() > 1e-3 {
                    let of_weight =
                        (values.lane(lane) / pdf - weight).abs().max_element() / weight.max_element().max(0.1);
                    worst_mismatch = worst_mismatch.max(of_weight).max((densities.lane(lane) / pdf - 1.0).abs());
                }
            }
            worst_mismatch = if is_sound { worst_mismatch } else { f32::INFINITY };
        }
    }
    let cells = Cells::new(&drawn, DRAWS, peak);
    let integrals = cells.integrals(|wi| {
        let (value, pdf): (Rgb<Portable>, _) = (bsdf.evaluate(wi), bsdf.pdf(wi));
        [value.r, value.g, value.b, pdf, value.largest().only(pdf.equals(0.0))]
    });
    let total = |place: usize| integrals.iter().map(|cell| cell[place]).sum::<f64>();
    Findings {
        chances: integrals.iter().map(|cell| cell[3]).collect(),
        albedo,
        variance: (squares - albedo * albedo).element_sum().max(0.0) / 3.0,
        glossy_albedo: [glossy, DVec3::from([0, 1, 2].map(total))],
        unreached: total(4),
        lost,
        worst_mismatch,
        cells,
    }
}

/// The share of the light from `wo` that is scattered, as the mean weight of samples on a grid. Delta lobes count.
pub fn directional_albedo(bsdf: &dyn Bsdf<Portable>) -> DVec3 {
    const SIDE: u32 = 512;
    const GOLDEN_TURN: u32 = 0x9e37_79b9;
    let weights = |first: u32| {
        let place = Bits::lane_numbers(portable()) + first;
        let u = [lane(f64::from(first / SIDE)), (place & (SIDE - 1)).to_float()].map(|step| (step + 0.5) / SIDE as f32);
        let weight = bsdf.sample(u, (place * GOLDEN_TURN).to_fraction()).weight;
        DVec3::from(weight.components().map(|channel| f64::from(channel.sum())))
    };
    (0..SIDE * SIDE).step_by(LANES).map(weights).sum::<DVec3>() / f64::from(SIDE * SIDE)
}
