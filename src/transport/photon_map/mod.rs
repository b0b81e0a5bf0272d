//! The photons of a few samples, sorted so that a vertex finds those near it (Jensen 1996).
//!
//! The irradiance is Σ Φ·K over the photons, with Epanechnikov's kernel K. Its radius is a share of
//! a pixel, and shrinks with the sample's number, so the picture converges (Knaus and Zwicker 2011).

mod grid;
mod leg;

use std::ops::Range;

use glam::{Vec3, Vec3A};
pub use grid::{Entries, Grid, Kernel};
pub use leg::{Leg, MOST_LEGS};

use super::light::LightSample;
use crate::math::{Bits, Float, MAX_LANES, Mask, Narrow, Rgb, Simd, Vector, set_bits};

/// Where a photon has arrived.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Landing {
    pub point: Vec3,
    /// Of the haze that it is in; 0 on a surface.
    pub sigma_s: f32,
    /// Toward where it came from.
    pub wi: Vec3,
    /// For its MIS weight.
    pub pdf: f32,
    /// Divided by η². In haze it is times the length of its way that this landing stands for.
    pub power: Vec3,
    /// The number of the photon.
    pub photon: u32,
    pub outward: Vec3,
    pub medium: u16,
    /// The reflections and refractions on its way.
    pub events: u16,
}

impl Landing {
    /// About how much it can light the rest of the picture, given the least distance that counts.
    #[inline]
    pub fn influence(&self, near: f32) -> f32 {
        self.scattered_power() / (self.point.length_squared() + near * near)
    }

    #[inline]
    pub fn scattered_power(&self) -> f32 {
        self.power.element_sum() * if self.sigma_s > 0.0 { self.sigma_s } else { 1.0 }
    }
}

/// Enough of a landing to follow its photon's way again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub photon: u32,
    pub point: Vec3,
    /// Toward where it came from.
    pub wi: Vec3,
}

/// Which landings are kept for indirect light, which needs few.
#[derive(Clone, Copy, Default)]
pub struct Thinning {
    pub near: f32,
    /// A landing of this influence is sure to be kept.
    pub sure: f32,
}

impl Thinning {
    #[inline]
    pub fn survival(&self, landing: &Landing) -> f32 {
        (landing.influence(self.near) / self.sure).min(1.0)
    }
}

/// A landing's number has its list above this many bits.
pub const LIST_SHIFT: u32 = 22;

/// Each has a grid and a kernel of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    /// On surfaces, for vertices that the camera sees.
    Sharp,
    /// The same, for photons so far apart that each would show as a bright dot.
    Sparse,
    /// On surfaces, for vertices behind a diffuse bounce.
    Unseen,
    Haze,
}

impl Layer {
    pub const ALL: [Self; 4] = [Self::Sharp, Self::Sparse, Self::Unseen, Self::Haze];
}

pub struct Photons {
    /// The samples that gather these.
    pub samples: Range<u32>,
    pub(super) legs: Vec<Leg>,
    pub(super) landings: Vec<Vec<Landing>>,
    pub(super) thinning: Thinning,
    /// The area that they light over the area in sight; at least 1. A wide lamp's photons cannot be aimed at a close-up.
    pub(super) overspill: f32,
    /// By [`Layer`].
    pub(super) grids: [Grid; 4],
}

/// For a world without caustics.
impl Default for Photons {
    fn default() -> Self {
        let (legs, landings, thinning, grids) = Default::default();
        Self { samples: 0..u32::MAX, legs, landings, thinning, overspill: 1.0, grids }
    }
}

pub struct Query<S: Simd> {
    pub point: Vector<S>,
    /// The bounce limit leaves a photon only so many.
    pub most_events: Bits<S>,
    /// It chooses among the photons.
    pub u: Float<S>,
    /// What they are multiplied by.
    pub gain: Float<S>,
}

/// The light of all the photons at each vertex. For each channel, one of them stands for all: it is
/// chosen in proportion to its light, so that the BSDF need be asked only once.
pub struct Gathered {
    lanes: u32,
    light: [[f32; 4]; MAX_LANES],
    /// The numbers of the chosen photons, from which the choice goes on in the next layer.
    numbers: [[u32; 3]; MAX_LANES],
    /// By channel: its direction and its density.
    chosen: [[[f32; 4]; MAX_LANES]; 3],
    pub channels_differ: bool,
}

impl Gathered {
    #[inline(always)]
    fn nothing() -> Self {
        let (light, numbers) = ([[0.0; 4]; MAX_LANES], [[0; 3]; MAX_LANES]);
        Self { lanes: 0, light, numbers, chosen: [light; 3], channels_differ: false }
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&self, channel: usize, simd: S) -> LightSample<S> {
        let [red, green, blue, _] = Float::from_quads(
            simd,
            #[inline(always)]
            |lane| self.light[lane],
        );
        let [x, y, z, pdf] = Float::from_quads(
            simd,
            #[inline(always)]
            |lane| self.chosen[channel][lane],
        );
        let (valid, wi, radiance_over_pdf) =
            (Mask::from_bits(simd, self.lanes), Vector::new(x, y, z), Rgb::new(red, green, blue));
        LightSample { valid, wi, radiance_over_pdf, pdf, ..LightSample::none(simd) }
    }
}

impl Photons {
    #[inline(always)]
    pub(super) fn has_any(&self, in_medium: bool) -> bool {
        let has = |layer: Layer| !self.grids[layer as usize].is_empty();
        if in_medium { has(Layer::Haze) } else { has(Layer::Sharp) || has(Layer::Sparse) }
    }

    /// The irradiance on a surface with this `outward` normal.
    #[inline(always)]
    pub(super) fn on_surface<S: Simd>(
        &self,
        query: &Query<S>,
        outward: Vector<S>,
        lanes: Mask<S>,
        indirect: Mask<S>,
        found: &mut Option<Gathered>,
    ) {
        let no_limit = Float::splat(lanes.simd(), f32::INFINITY);
        for layer in [Layer::Sharp, Layer::Sparse, Layer::Unseen] {
            let is_thinned = layer == Layer::Unseen;
            let lanes = lanes & if is_thinned { indirect } else { !indirect };
            self.gather(
                &self.grids[layer as usize],
                query,
                Some(outward),
                no_limit,
                lanes,
                found,
                #[inline(always)]
                |landing, lane| {
                    // The other face of a thin body is just as near.
                    let agrees = f32::from(landing.outward.dot(outward.lane(lane)) > 0.5);
                    if is_thinned { agrees / self.thinning.survival(landing) } else { agrees }
                },
            );
        }
    }

    /// The fluence in `medium`, which is even over no more than `grain`.
    #[inline(always)]
    pub(super) fn in_medium<S: Simd>(
        &self,
        query: &Query<S>,
        medium: Bits<S>,
        grain: Float<S>,
        lanes: Mask<S>,
        found: &mut Option<Gathered>,
    ) {
        self.gather(
            &self.grids[Layer::Haze as usize],
            query,
            None,
            grain,
            lanes,
            found,
            #[inline(always)]
            |landing, lane| f32::from(u32::from(landing.medium) == medium.lane(lane)),
        );
    }

    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn gather<S: Simd>(
        &self,
        grid: &Grid,
        query: &Query<S>,
        normal: Option<Vector<S>>,
        grain: Float<S>,
        lanes: Mask<S>,
        found: &mut Option<Gathered>,
        factor: impl Fn(&Landing, usize) -> f32,
    ) {
        let lanes = lanes & grid.may_reach(query.point);
        if !lanes.any() {
            return;
        }
        let (simd, cells) = (lanes.simd().narrow(), grid.cells(query.point, grain, lanes));
        let scale = query.gain * grid.kernel.peak(cells.radius);
        for lane in set_bits(cells.occupied) {
            let (point, radius) = (query.point.lane(lane), cells.radius.lane(lane));
            let earlier = |found: &Gathered| (Vec3A::from_slice(&found.light[lane]), found.numbers[lane]);
            let (mut total, mut chosen) = found.as_ref().map_or((Vec3A::ZERO, [0; 3]), earlier);
            let (scale, mut state) = (scale.lane(lane), query.u.lane(lane).to_bits() ^ radius.to_bits());
            let Range { start, end } = grid.entries_of(cells.bucket.lane(lane));
            for first in (start..end).step_by(Mask::<Narrow<S>>::LANES) {
                let (places, numbers) = grid.entries(simd, first);
                let offset = places - point;
                let (squared, mut near) = (offset.length_squared(), Mask::first(simd, end - first));
                let kernel = squared.mul_add(-1.0 / (radius * radius), 1.0);
                if let Some(normal) = &normal {
                    near &= offset.dot(normal.lane(lane)).abs().le(Kernel::THICKNESS * radius);
                }
                for place in set_bits((near & kernel.gt(0.0)).bits()) {
                    let landing = self.landing(numbers.lane(place));
                    let allowed = f32::from(u32::from(landing.events) <= query.most_events.lane(lane));
                    let weight = scale * kernel.lane(place) * allowed * factor(landing, lane);
                    let light = Vec3A::from(landing.power) * weight;
                    total += light;
                    state = (state ^ (state >> 15)).wrapping_mul(0x2c1b_3c6d).wrapping_add(0x9e37_79b9);
                    let taken = (total * ((state >> 8) as f32 / 16_777_216.0)).cmplt(light).bitmask();
                    for (channel, chosen) in chosen.iter_mut().enumerate() {
                        *chosen =
                            std::hint::select_unpredictable(taken >> channel & 1 == 1, numbers.lane(place), *chosen);
                    }
                }
            }
            if total.element_sum() > 0.0 {
                let found = found.get_or_insert_with(Gathered::nothing);
                let brightest = chosen[total.max_position()];
                found.lanes |= 1 << lane;
                (found.light[lane], found.numbers[lane]) = (total.extend(0.0).to_array(), chosen);
                for channel in 0..3 {
                    let number = if total[channel] > 0.0 { chosen[channel] } else { brightest };
                    let landing = self.landing(number);
                    found.chosen[channel][lane] = landing.wi.extend(landing.pdf).to_array();
                    found.channels_differ |= number != brightest;
                }
            }
        }
    }

    /// The photon that stands for all in one lane and channel.
    pub(super) fn chosen(&self, gathered: &Gathered, lane: usize, channel: usize) -> Arrival {
        let light = Vec3::from_slice(&gathered.light[lane]);
        let channel = if light[channel] > 0.0 { channel } else { light.max_position() };
        let &Landing { photon, point, wi, .. } = self.landing(gathered.numbers[lane][channel]);
        Arrival { photon, point, wi }
    }

    #[inline(always)]
    fn landing(&self, number: u32) -> &Landing {
        &self.landings[(number >> LIST_SHIFT) as usize][(number & ((1 << LIST_SHIFT) - 1)) as usize]
    }
}
