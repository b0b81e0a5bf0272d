//! Pearson's χ² test of a way of choosing directions, and quadrature over the sphere.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use raygarden::math::{Bits, Float, Mask, Portable, Vector, lane, lanes, portable};

pub type Direction = Vector<Portable>;
pub const DRAWS: usize = 200_000;
const BANDS: usize = 24;
const SECTORS: usize = 24;

pub fn direction(cos: f64, turns: f64) -> Direction {
    let (sin, (y, x)) = ((1.0 - cos * cos).sqrt(), (turns * TAU).sin_cos());
    lanes(DVec3::new(sin * x, sin * y, cos).as_vec3())
}

/// ∫ function dω over one cell of the sphere.
fn over_cell(cell: usize, function: &impl Fn(Direction) -> Float<Portable>) -> f64 {
    const STEPS: usize = 32;
    let pack = |first: usize| {
        let angle = PI * ((cell / SECTORS * STEPS + first / STEPS) as f64 + 0.5) / (BANDS * STEPS) as f64;
        let step = (Bits::lane_numbers(portable()) + (cell % SECTORS * STEPS + first % STEPS) as u32).to_float();
        let directions =
            Vector::spherical(lane(angle.sin()), lane(angle.cos()), (step + 0.5) / (SECTORS * STEPS) as f32);
        f64::from(function(directions).sum()) * angle.sin()
    };
    let sum: f64 = (0..STEPS * STEPS).step_by(Mask::<Portable>::LANES).map(pack).sum();
    sum * PI * TAU / (BANDS * SECTORS * STEPS * STEPS) as f64
}

pub fn over_sphere(function: impl Fn(Direction) -> Float<Portable>) -> f64 {
    (0..BANDS * SECTORS).map(|cell| over_cell(cell, &function)).sum()
}

/// Whether `sample` draws directions with `density`, to five standard deviations of χ². Where the density
/// integrates to less than 1, the other draws must give nothing.
pub fn follows(
    mut sample: impl FnMut([Float<Portable>; 3]) -> Option<Direction>,
    density: impl Fn(Direction) -> Float<Portable>,
) -> bool {
    let mut random = rand_pcg::Pcg32::seed_from_u64(0);
    let mut counts = [0.0; BANDS * SECTORS];
    for drawn in (0..DRAWS).filter_map(|_| sample([(); 3].map(|()| lane(random.random::<f32>().into())))) {
        let drawn = drawn.first().as_dvec3();
        assert!((drawn.length() - 1.0).abs() < 1e-4);
        let band = (drawn.z.clamp(-1.0, 1.0).acos() / PI * BANDS as f64) as usize;
        let sector = ((drawn.y.atan2(drawn.x) / TAU).rem_euclid(1.0) * SECTORS as f64) as usize;
        counts[band.min(BANDS - 1) * SECTORS + sector.min(SECTORS - 1)] += 1.0;
    }
    // Cells that expect few draws are pooled, as the test requires.
    let (mut chi_squared, mut cells, mut pooled, mut surplus) = (0.0, 1.0f64, (0.0, 1.0), 0.0);
    for (cell, observed) in counts.into_iter().enumerate() {
        let expected = over_cell(cell, &density) * DRAWS as f64;
        surplus += observed - expected;
        match expected {
            10.0.. => (chi_squared, cells) = (chi_squared + (observed - expected).powi(2) / expected, cells + 1.0),
            _ => pooled = (pooled.0 + observed, pooled.1 + expected),
        }
    }
    // The count of all the draws is binomial, with a standard deviation of at most ½·√draws.
    let total_agrees = surplus.abs() < 2.5 * (DRAWS as f64).sqrt();
    total_agrees && chi_squared + (pooled.0 - pooled.1).powi(2) / pooled.1 < cells + 5.0 * (2.0 * cells).sqrt()
}
