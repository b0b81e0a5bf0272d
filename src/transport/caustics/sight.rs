//! A few of the points at which the camera gathers photons, through glass and in mirrors too.

use glam::{UVec2, Vec3};

use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, Vector, dispatch};
use crate::transport::integrator::{Integrator, Trail};
use crate::transport::photon_map::Landing;
use crate::transport::sampling::SampleId;

/// So many lines of sight along each side of the picture.
const SIDE: u32 = 16;

pub struct Sight {
    /// By point: x, y and z, the square of the radius that it stands for, and its weight. Padded to whole packs.
    rows: [Vec<f32>; 5],
    /// A typical one's, from the camera.
    pub distance: f32,
}

pub struct Seen {
    /// About what each adds to the picture.
    pub by_landing: Vec<f32>,
    /// Of the picture, that they all light.
    pub share: f32,
    /// A typical one in that share, summed over the channels.
    pub irradiance: f32,
    /// The area round the sight that holds the nearest eighth of them, over the sight's own.
    pub overspill: f32,
}

impl Sight {
    /// `region` is the top left and the bottom right pixel that are traced.
    pub fn new(integrator: &Integrator, region: [UVec2; 2]) -> Self {
        let (mut trail, step) = (Trail::default(), (region[1] - region[0] + 1).as_vec2() / SIDE as f32);
        dispatch!(simd => {
            for first in (0..SIDE * SIDE).step_by(lanes_of(simd)) {
                let index = Bits::lane_numbers(simd) + first;
                let (column, row) = ((index & (SIDE - 1)).to_float(), (index >> SIDE.ilog2()).to_float());
                let corner = region[0].as_vec2() + 0.5 * step - 0.5;
                let pixel = [column.mul_add(step.x, corner.x), row.mul_add(step.y, corner.y)];
                integrator.follow_sight(Mask::splat(simd, true), SampleId { pixel: index, index }, pixel, &mut trail);
            }
        });
        let angle = step.element_product().sqrt().max(1.0) * integrator.world.camera.pixel_size(integrator.picture);
        let (mut rows, mut distances): ([Vec<f32>; 5], _) = (Default::default(), Vec::new());
        for landing in trail.landings.iter().take(4 * (SIDE * SIDE) as usize) {
            let (Vec3 { x, y, z }, distance) = (landing.point, landing.point.length());
            let values = [x, y, z, (angle * distance).powi(2).max(1e-16), landing.scattered_power().min(3.0)];
            rows.iter_mut().zip(values).for_each(|(row, value)| row.push(value));
            distances.push(distance);
        }
        let padded = rows[0].len().next_multiple_of(MAX_LANES);
        rows.iter_mut().zip([0.0, 0.0, 0.0, 1.0, 0.0]).for_each(|(row, filler)| row.resize(padded, filler));
        distances.sort_by(f32::total_cmp);
        Self { rows, distance: distances.get(distances.len() / 4).map_or(1.0, |&distance| distance.max(1e-6)) }
    }

    /// The kernel has long tails, so that photons which land nearer count for more.
    pub fn weigh(&self, landings: &[Landing]) -> Seen {
        let (mut seen, mut received) = (vec![0.0; landings.len()], vec![0.0; self.rows[0].len()]);
        let mut gaps = Vec::with_capacity(landings.len());
        dispatch!(simd => self.weigh_with(simd, landings, [&mut seen, &mut received], &mut gaps));
        let eighth = (!gaps.is_empty()).then(|| *gaps.select_nth_unstable_by(landings.len() / 8, f32::total_cmp).1);
        let overspill = eighth.map_or(1.0, |gap| (gap / (SIDE / 2).pow(2) as f32).clamp(1.0, 1e12));
        let moment = |power: i32| received.iter().map(|&light| f64::from(light).powi(power)).sum::<f64>();
        let covered = moment(1).powi(2) / moment(2).max(f64::MIN_POSITIVE) / f64::from(SIDE * SIDE);
        // The kernel integrates to π, and a point's weight is 3 at most.
        let irradiance = moment(2) / moment(1).max(f64::MIN_POSITIVE) / (3.0 * std::f64::consts::PI);
        Seen { by_landing: seen, share: covered as f32, irradiance: irradiance as f32, overspill }
    }

    /// `gaps` gets each landing's least squared distance from a point, in that point's radii.
    #[inline(always)]
    fn weigh_with<S: Simd>(
        &self,
        simd: S,
        landings: &[Landing],
        [seen, received]: [&mut [f32]; 2],
        gaps: &mut Vec<f32>,
    ) {
        for (landing, seen) in landings.iter().zip(seen) {
            let (mut sum, power) = (Float::splat(simd, 0.0), landing.scattered_power());
            let mut gap = Float::splat(simd, f32::MAX);
            for first in (0..received.len()).step_by(Mask::<S>::LANES) {
                let row = {
                    #[inline(always)]
                    |row: usize| Float::load(simd, &self.rows[row][first..])
                };
                let apart = (Vector::new(row(0), row(1), row(2)) - landing.point).length_squared();
                let light = power * row(4) * row(3) / (row(3) + apart).squared();
                (Float::load(simd, &received[first..]) + light).store(&mut received[first..]);
                (sum, gap) = (sum + light, gap.min(row(4).gt(0.0).select(apart / row(3), f32::MAX)));
            }
            *seen = sum.sum();
            gaps.push(gap.least());
        }
    }
}

#[inline(always)]
fn lanes_of<S: Simd>(_: S) -> usize {
    Mask::<S>::LANES
}
