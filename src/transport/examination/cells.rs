//! The sphere in cells: quadrature over them, and Pearson's χ² test of the directions that fell in them.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::math::{Bits, Float, Mask, Portable, Vector, lane, lanes, portable};

pub type Direction = Vector<Portable>;

/// At first there are so many bands of latitude, each of so many cells.
const SIDE: usize = 24;
/// The points of the quadrature, along each side of a cell.
const STEPS: usize = 32;
/// A cell with more than this share of the draws is quartered, so that a narrow lobe is resolved.
const FULL: f64 = 0.01;
const MOST_QUARTERINGS: u32 = 10;
const QUARTERINGS_AT_A_PEAK: u32 = 4;

pub fn direction(cos: f64, turns: f64) -> Direction {
    let (sin, (y, x)) = ((1.0 - cos * cos).sqrt(), (turns * TAU).sin_cos());
    lanes(DVec3::new(sin * x, sin * y, cos).as_vec3())
}

pub fn over_sphere(function: impl Fn(Direction) -> Float<Portable>) -> f64 {
    Cells::new(&[], 1, None).integrals(|wi| [function(wi)]).iter().map(|[cell]| cell).sum()
}

/// The angle from +Z in half turns, and the azimuth in whole ones, so that the sphere is the unit square.
fn on_square(direction: DVec3) -> DVec2 {
    let polar = direction.truncate().length().atan2(direction.z) / PI;
    DVec2::new(polar, (direction.y.atan2(direction.x) / TAU).rem_euclid(1.0))
}

struct Cell {
    corner: DVec2,
    side: f64,
    observed: f64,
}

pub struct Cells {
    cells: Vec<Cell>,
    draws: f64,
}

impl Cells {
    /// `drawn` are those of so many `draws` that gave a direction. The cells are also finer about a `peak`.
    pub fn new(drawn: &[DVec3], draws: usize, peak: Option<DVec3>) -> Self {
        let mut cells = Self { cells: Vec::new(), draws: draws as f64 };
        cells.divide(DVec2::ZERO, 1.0, drawn.iter().map(|&each| on_square(each)).collect(), 0, peak.map(on_square));
        cells
    }

    fn divide(&mut self, corner: DVec2, side: f64, points: Vec<DVec2>, depth: u32, peak: Option<DVec2>) {
        let is_at_peak = peak.is_some_and(|peak| {
            // Near a pole, all azimuths are close.
            let [polar, azimuth] = (peak - corner - 0.5 * side).to_array();
            polar.abs().max((azimuth - azimuth.round()).abs() * (PI * peak.x).sin()) < 1.5 * side
        });
        let parts = match depth {
            0 => SIDE,
            ..=QUARTERINGS_AT_A_PEAK if is_at_peak => 2,
            ..=MOST_QUARTERINGS if points.len() as f64 > FULL * self.draws => 2,
            _ => return self.cells.push(Cell { corner, side, observed: points.len() as f64 }),
        };
        let (side, mut sorted) = (side / parts as f64, vec![Vec::new(); parts * parts]);
        for point in points {
            let [band, sector] = ((point - corner) / side).to_array().map(|place| (place as usize).min(parts - 1));
            sorted[band * parts + sector].push(point);
        }
        for (place, points) in sorted.into_iter().enumerate() {
            let offset = DVec2::new((place / parts) as f64, (place % parts) as f64);
            self.divide(corner + side * offset, side, points, depth + 1, peak);
        }
    }

    /// ∫ dω over each cell, of each number that `function` gives.
    pub fn integrals<const N: usize>(&self, function: impl Fn(Direction) -> [Float<Portable>; N]) -> Vec<[f64; N]> {
        let over_cell = |&Cell { corner, side, .. }: &Cell| {
            let (step, mut sums) = (side / STEPS as f64, [0.0; N]);
            for row in 0..STEPS {
                let (sin, cos) = (PI * (corner.x + (row as f64 + 0.5) * step)).sin_cos();
                let mut of_row = [lane(0.0); N];
                for first in (0..STEPS).step_by(Mask::<Portable>::LANES) {
                    let columns = (Bits::lane_numbers(portable()) + first as u32).to_float() + 0.5;
                    let values =
                        function(Vector::spherical(lane(sin), lane(cos), columns * step as f32 + corner.y as f32));
                    of_row.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
                }
                sums.iter_mut().zip(of_row).for_each(|(sum, row)| *sum += f64::from(row.sum()) * sin);
            }
            sums.map(|sum| sum * PI * TAU * step * step)
        };
        self.cells.iter().map(over_cell).collect()
    }

    /// How many standard deviations the draws are from these chances of each cell. Where the chances add up to less
    /// than 1, the other draws must have given nothing.
    pub fn deviation(&self, chances: &[f64]) -> f64 {
        // Cells that expect few draws are pooled, as the test requires.
        let (mut chi_squared, mut cells, mut pooled, mut surplus) = (0.0, 1.0f64, (0.0, 1.0), 0.0);
        for (&Cell { observed, .. }, chance) in self.cells.iter().zip(chances) {
            let expected = chance * self.draws;
            surplus += observed - expected;
            match expected {
                10.0.. => (chi_squared, cells) = (chi_squared + (observed - expected).powi(2) / expected, cells + 1.0),
                _ => pooled = (pooled.0 + observed, pooled.1 + expected),
            }
        }
        let of_shape = (chi_squared + (pooled.0 - pooled.1).powi(2) / pooled.1 - cells) / (2.0 * cells).sqrt();
        // The count of all the draws is binomial, with a standard deviation of at most ½·√draws.
        let of_total = surplus.abs() / (0.5 * self.draws.sqrt());
        if of_shape.is_nan() { f64::INFINITY } else { of_shape.max(of_total) }
    }
}
