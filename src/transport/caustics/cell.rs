//! A rectangle in the unit square from which one light's photons start on one caster.

use glam::Vec2;

/// A cell is cut in two while it expects more trial photons than this.
const TRIALS_A_CELL: f64 = 8.0;

#[derive(Clone, Copy)]
pub struct Cell {
    /// Its place among the integrator's lights.
    pub light: u32,
    pub caster: u32,
    pub corner: Vec2,
    pub size: Vec2,
    /// Of the whole square on its caster.
    pub aspect: f32,
    pub first_guess: f64,
    pub probability: f64,
}

impl Cell {
    /// Adds to `cells` its parts, which also hold the `deposits`. Those are this cell, or halves of its halves.
    pub fn cut(mut self, deposits: &mut [Cell], trials: u32, cells: &mut Vec<Cell>) {
        let (whole, smaller) = split(deposits, |deposit| deposit.size == self.size);
        self.probability += whole.iter().map(|deposit| deposit.probability).sum::<f64>();
        self.first_guess += whole.iter().map(|deposit| deposit.first_guess).sum::<f64>();
        let axis = usize::from(self.size.x * self.aspect <= self.size.y);
        if smaller.is_empty() && (self.probability * f64::from(trials) <= TRIALS_A_CELL || self.size[axis] < 4e-6) {
            return cells.push(self);
        }
        let step = 0.5 * self.size * Vec2::AXES[axis];
        let (first_guess, probability) = (0.5 * self.first_guess, 0.5 * self.probability);
        let half = Self { size: self.size - step, first_guess, probability, ..self };
        let (low, high) = split(smaller, |deposit| deposit.corner[axis] < self.corner[axis] + step[axis]);
        half.cut(low, trials, cells);
        Self { corner: half.corner + step, ..half }.cut(high, trials, cells);
    }
}

/// Those that are wanted, and the others.
fn split(cells: &mut [Cell], is_wanted: impl Fn(&Cell) -> bool) -> (&mut [Cell], &mut [Cell]) {
    let mut wanted = 0;
    for at in 0..cells.len() {
        if is_wanted(&cells[at]) {
            cells.swap(wanted, at);
            wanted += 1;
        }
    }
    cells.split_at_mut(wanted)
}
