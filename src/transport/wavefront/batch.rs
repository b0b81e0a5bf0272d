//! The unit of work: a few samples of every pixel of one tile.
//!
//! A path's *slot* is its sample's number in the batch times the tile's area, plus its pixel's
//! place in the tile. Places run in Morton order, so a pack of camera rays is a compact block.

use glam::UVec2;

use crate::math::{Bits, Float, Mask, Rgb, Simd};
use crate::transport::sampling::SampleId;

pub const TILE_SIDE: u32 = 32;
pub const TILE_AREA: usize = (TILE_SIDE * TILE_SIDE) as usize;
/// The most samples a pixel in one batch.
pub const MAX_BATCH: u32 = 8;

/// Interleaves the bits of two coordinates below 65,536.
#[inline]
pub const fn morton(pixel: UVec2) -> u32 {
    const fn spread(mut bits: u32) -> u32 {
        bits = (bits | bits << 8) & 0x00ff_00ff;
        bits = (bits | bits << 4) & 0x0f0f_0f0f;
        bits = (bits | bits << 2) & 0x3333_3333;
        (bits | bits << 1) & 0x5555_5555
    }
    spread(pixel.x) | spread(pixel.y) << 1
}

#[inline]
pub fn place_in_tile(pixel: UVec2) -> usize {
    morton(pixel) as usize % TILE_AREA
}

/// The column and the row of each place.
static PLACES: [[f32; TILE_AREA]; 2] = {
    let mut places = [[0.0; TILE_AREA]; 2];
    let mut index = 0;
    while index < TILE_AREA as u32 {
        let pixel = UVec2::new(index % TILE_SIDE, index / TILE_SIDE);
        places[0][morton(pixel) as usize] = pixel.x as f32;
        places[1][morton(pixel) as usize] = pixel.y as f32;
        index += 1;
    }
    places
};

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub picture: UVec2,
    /// The tile's top left pixel.
    pub corner: UVec2,
    /// The top left and the bottom right pixel that are traced.
    pub region: [UVec2; 2],
    pub first_sample: u32,
    pub samples: u32,
    /// Whether to fill [`Plane::Direct`].
    pub direct: bool,
    /// Whether to fill the planes of the first hit: albedo, normal and depth.
    pub guides: bool,
    /// Whether to fill [`Plane::Unveiled`] and [`Plane::Veil`]. The camera must be in traced fog.
    pub veil: bool,
}

impl Batch {
    pub fn slots(&self) -> usize {
        self.samples as usize * TILE_AREA
    }

    #[inline(always)]
    pub(super) fn pixels<S: Simd>(&self, simd: S, slot: usize) -> [Float<S>; 2] {
        let place = slot % TILE_AREA;
        [
            Float::load(simd, &PLACES[0][place..]) + self.corner.x as f32,
            Float::load(simd, &PLACES[1][place..]) + self.corner.y as f32,
        ]
    }

    #[inline(always)]
    pub(super) fn sample_id<S: Simd>(&self, slot: Bits<S>) -> SampleId<S> {
        SampleId {
            pixel: (slot & (TILE_AREA as u32 - 1)) + morton(self.corner),
            index: (slot >> TILE_AREA.ilog2()) + self.first_sample,
        }
    }

    #[inline(always)]
    pub(super) fn slot<S: Simd>(&self, id: SampleId<S>) -> Bits<S> {
        ((id.index - self.first_sample) << TILE_AREA.ilog2()) | (id.pixel & (TILE_AREA as u32 - 1))
    }

    /// Tiles at the edges reach past the picture.
    #[inline(always)]
    pub fn in_picture<S: Simd>(&self, simd: S, slot: usize) -> Mask<S> {
        let [x, y] = self.pixels(simd, slot);
        let [low, high] = self.region.map(|corner| corner.as_vec2());
        x.ge(low.x) & y.ge(low.y) & x.le(high.x) & y.le(high.y)
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> + use<> {
        let wanted = [true, self.direct, self.guides, self.guides, self.guides, self.veil, self.veil];
        Plane::ALL.into_iter().filter(move |&plane| wanted[plane as usize])
    }
}

/// Three numbers that a path can report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plane {
    Radiance,
    /// The light that reaches the camera directly or by way of the first hit alone.
    Direct,
    Albedo,
    /// Faces the camera.
    Normal,
    /// The distance to the first hit; 1 if there is one; the object's number. All 0 for the sky.
    Depth,
    /// The radiance without what the fog in front of the first hit scatters toward the camera.
    Unveiled,
    /// The closed form's guess at that airlight, which has no noise.
    Veil,
}

impl Plane {
    pub const ALL: [Self; 7] =
        [Self::Radiance, Self::Direct, Self::Albedo, Self::Normal, Self::Depth, Self::Unveiled, Self::Veil];
}

/// What the paths of a batch found, by plane, channel and slot.
#[derive(Default)]
pub struct Samples(pub [[Vec<f32>; 3]; Plane::ALL.len()]);

impl Samples {
    /// Writes `lanes` of a pack whose slots run on from `first_slot`.
    #[inline(always)]
    pub(super) fn put<S: Simd>(&mut self, plane: Plane, first_slot: usize, light: Rgb<S>, lanes: Mask<S>) {
        for (channel, value) in self.0[plane as usize].iter_mut().zip(light.components()) {
            let slots = &mut channel[first_slot..];
            // Hiding the load keeps the compiler from a masked store, which is very slow before Zen 4.
            lanes.select(value, std::hint::black_box(Float::load(lanes.simd(), slots))).store(slots);
        }
    }

    /// A slot that no path writes stays NaN, so the film counts it as invalid. With `airlight`, every
    /// slot has a twin after all the others, for the light of its sample's second path.
    pub(super) fn prepare(&mut self, batch: &Batch, airlight: bool) {
        for plane in batch.planes() {
            for channel in &mut self.0[plane as usize] {
                channel.clear();
                channel.resize(batch.slots(), f32::NAN);
                if airlight && matches!(plane, Plane::Radiance | Plane::Direct) {
                    channel.resize(2 * batch.slots(), 0.0);
                }
            }
        }
    }

    /// Adds the twins to their slots.
    #[inline(always)]
    pub(super) fn join_airlight(&mut self, batch: &Batch) {
        if batch.veil {
            let [radiance, .., unveiled, _] = &mut self.0;
            unveiled.iter_mut().zip(radiance).for_each(|(to, from)| to.copy_from_slice(&from[..batch.slots()]));
        }
        for plane in batch.planes() {
            for channel in &mut self.0[plane as usize] {
                let (slots, twins) = channel.split_at_mut(batch.slots());
                slots.iter_mut().zip(twins).for_each(|(slot, twin)| *slot += *twin);
                channel.truncate(batch.slots());
            }
        }
    }
}
