//! Decides where photons start, so that most of them land where the camera looks.
//!
//! Each light has a unit square for each caster, cut into cells. A few rounds of trial photons move
//! probability toward the cells that matter, and cut those finer. Every cell keeps a share of what it
//! had at first, so the guide changes the noise and never the mean.

use std::ops::Range;

use glam::Vec2;

use super::cell::Cell;
use super::sight::Sight;
use crate::math::{Bits, Float, MAX_LANES, Mask, Simd};
use crate::transport::geometry::Instance;
use crate::transport::integrator::{Integrator, Launch, Trail};
use crate::transport::light::SceneLight;
use crate::transport::photon_map::Landing;
use crate::transport::sampling::{SampleId, Strategy};

/// The shares of the photons that go by the first guess, and by the light that they throw anywhere.
const KEPT: f64 = 0.1;
const FOR_INDIRECT_LIGHT: f64 = 0.15;
/// The share of a cell's probability that goes to each of its four sides.
const SHARED: f64 = 0.05;
/// 2³² divided by the golden ratio.
const GOLDEN: u32 = 0x9e37_79b9;

#[derive(Default)]
pub struct Guide {
    cells: Vec<Cell>,
    /// The probability of all the cells up to and including each.
    running: Vec<f64>,
}

/// One set of photons. They are a golden lattice that runs through all the cells.
#[derive(Clone, Copy)]
pub struct Volley {
    pub count: u32,
    /// It tells the random numbers of different volleys apart.
    pub number: u32,
    /// Uniform in [0, 1), so that each photon is.
    pub shift: [f32; 2],
}

impl Volley {
    fn place(&self, photon: u32) -> f64 {
        (f64::from(photon) + f64::from(self.shift[0])) / f64::from(self.count)
    }
}

impl Guide {
    /// Casters that look large get more. With nothing to start from, it is empty.
    pub fn first_guess(integrator: &Integrator) -> Self {
        let (world, mut cells) = (integrator.world, Vec::new());
        for (light, number) in integrator.lights.iter().zip(0..) {
            let whole = Cell {
                light: number,
                caster: 0,
                corner: Vec2::ZERO,
                size: Vec2::ONE,
                aspect: 1.0,
                first_guess: 1.0,
                probability: 0.0,
            };
            let is_far = match light {
                SceneLight::Beam(_) => {
                    cells.push(whole);
                    continue;
                }
                SceneLight::Sun(sun) if !sun.has_disc() => true,
                SceneLight::Sun(_) | SceneLight::Sky(_) if integrator.strategy == Strategy::Bsdf => continue,
                light => !matches!(light, SceneLight::Lamps(_)),
            };
            // Shadow rays bring far light through the sea.
            let casters =
                || world.casters.iter().zip(0..).filter(|(caster, _)| !(is_far && world.is_sea(caster.object)));
            let look = |caster: &Instance| {
                f64::from(caster.bounds.half_area() / (caster.bounds.half_area() + caster.distance.powi(2))).max(1e-12)
            };
            let total: f64 = casters().map(|(caster, _)| look(caster)).sum();
            cells.extend(casters().map(|(body, caster)| Cell {
                caster,
                aspect: body.layout_aspect(),
                first_guess: look(body) / total,
                ..whole
            }));
        }
        let total: f64 = cells.iter().map(|cell| cell.first_guess).sum();
        cells.iter_mut().for_each(|cell| {
            (cell.first_guess, cell.probability) = (cell.first_guess / total, cell.first_guess / total)
        });
        Self::of(cells)
    }

    fn of(mut cells: Vec<Cell>) -> Self {
        let total: f64 = cells.iter().map(|cell| cell.probability).sum();
        cells.iter_mut().for_each(|cell| cell.probability /= total);
        let running = cells.iter().scan(0.0, |sum, cell| {
            *sum += cell.probability;
            Some(*sum)
        });
        Self { running: running.collect(), cells }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// With only the cells of one light.
    pub fn of_light(&self, light: usize) -> Self {
        Self::of(self.cells.iter().copied().filter(|cell| cell.light as usize == light).collect())
    }

    /// Cut until no cell expects many of `trials` photons. Likely cells first share with the places beside them,
    /// or what matters at the edge of a large and unlikely cell would never be found.
    pub fn refined(&self, trials: u32) -> Self {
        let mut cells = Vec::new();
        for square in self.cells.chunk_by(|a, b| (a.light, a.caster) == (b.light, b.caster)) {
            let mut deposits = square.to_vec();
            for (number, cell) in square.iter().enumerate() {
                for step in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let (corner, probability) = (cell.corner + step * cell.size, SHARED * cell.probability);
                    let is_inside = corner.min_element() >= 0.0 && corner.max_element() < 1.0;
                    if is_inside && cell.probability * f64::from(trials) > 1.0 {
                        deposits[number].probability -= probability;
                        deposits.push(Cell { corner, probability, first_guess: 0.0, ..*cell });
                    }
                }
            }
            let whole = Cell { corner: Vec2::ZERO, size: Vec2::ONE, first_guess: 0.0, probability: 0.0, ..square[0] };
            whole.cut(&mut deposits, trials, &mut cells);
        }
        Self::of(cells)
    }

    /// After seeing where the photons of `volley` have landed. The noise is least if each cell's
    /// probability follows the root of its mean squared contribution.
    pub fn improved(&self, volley: &Volley, landings: &[Landing], seen: &[f32], sight: &Sight) -> Self {
        let mut moments = vec![[0.0; 2]; self.cells.len()];
        for (landing, &seen) in landings.iter().zip(seen) {
            let moments = &mut moments[self.cell_at(volley.place(landing.photon))];
            moments[0] += f64::from(seen).powi(2);
            moments[1] += f64::from(landing.influence(sight.distance)).powi(2);
        }
        let values = |kind: usize| {
            self.cells.iter().zip(&moments).map(move |(cell, moments)| (cell.probability * moments[kind]).sqrt())
        };
        let [seen, anywhere] = [0, 1].map(|kind| values(kind).sum::<f64>());
        if !(seen > 0.0 && anywhere > 0.0 && (seen + anywhere).is_finite()) {
            return Self::of(self.cells.clone());
        }
        let improved = |(cell, (by_sight, by_influence)): (&Cell, (f64, f64))| {
            let wanted = (1.0 - FOR_INDIRECT_LIGHT) * by_sight / seen + FOR_INDIRECT_LIGHT * by_influence / anywhere;
            let confidence = 0.7 * (cell.probability * f64::from(volley.count) / 3.0).min(1.0);
            let probability = cell.probability + confidence * (wanted - cell.probability);
            Cell { probability: probability.max(KEPT * cell.first_guess), ..*cell }
        };
        Self::of(self.cells.iter().zip(values(0).zip(values(1))).map(improved).collect())
    }

    fn cell_at(&self, place: f64) -> usize {
        self.running.partition_point(|&sum| sum <= place).min(self.cells.len() - 1)
    }

    /// Follows these `photons` of a volley.
    #[inline(always)]
    pub fn shoot<S: Simd>(
        &self,
        simd: S,
        integrator: &Integrator,
        volley: &Volley,
        photons: Range<u32>,
        trail: &mut Trail,
    ) {
        let mut at = self.cell_at(volley.place(photons.start));
        for first in photons.clone().step_by(Mask::<S>::LANES) {
            let count = ((photons.end - first) as usize).min(Mask::<S>::LANES);
            let ([mut lights, mut casters], mut rows) = ([[0; MAX_LANES]; 2], [[0.0; 4]; MAX_LANES]);
            for (lane, photon) in (first..).take(count).enumerate() {
                let place = volley.place(photon);
                while self.running[at] <= place && at + 1 < self.cells.len() {
                    at += 1;
                }
                let (cell, inv_probability) = (&self.cells[at], 1.0 / self.cells[at].probability);
                let along = 1.0 - (self.running[at] - place) * inv_probability;
                let across = (photon.wrapping_mul(GOLDEN) as f32 / 2f32.powi(32) + volley.shift[1]).fract();
                let place = cell.corner + cell.size * Vec2::new(along as f32, across);
                rows[lane] = [place.x, place.y, cell.size.element_product() * inv_probability as f32, 0.0];
                (lights[lane], casters[lane]) = (cell.light, cell.caster);
            }
            let [u, v, share, _] = Float::from_quads(
                simd,
                #[inline(always)]
                |lane| rows[lane],
            );
            let id = SampleId { pixel: Bits::splat(simd, volley.number), index: Bits::lane_numbers(simd) + first };
            let (caster, share, mut pending) =
                (Bits::load(simd, &casters), share / volley.count as f32, Mask::first(simd, count));
            while let Some((light, lanes)) = Bits::load(simd, &lights).next_group(&mut pending) {
                let launch = Launch { lanes, id, caster, place: [u.min(1f32.next_down()), v], share };
                integrator.shoot_photons(integrator.lights[light], &launch, trail);
            }
        }
    }
}
