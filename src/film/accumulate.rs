//! Each pixel's running mean and variance (Welford 1962), kept by tile.
//!
//! A pixel takes its samples strictly in order, so the result depends on neither the number of
//! threads nor how the samples were split into passes.

use std::cell::RefCell;

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use super::Image;
use crate::math::watch::watch;
use crate::math::{Float, Mask, Simd, dispatch};
use crate::transport::{
    Batch, Cancelled, Caustics, MAX_BATCH, Photons, Plane, Samples, TILE_AREA, TILE_SIDE, Tracer, Workspace,
    place_in_tile,
};

pub const MAX_SAMPLES: u32 = 1 << 20;
/// Past this many, a sample moves a 32-bit mean so little that its rounding would add up.
const MANY_SAMPLES: u32 = 4096;

/// Refuses a size that would take more than about 3 GB.
pub fn check_size(size: UVec2) -> anyhow::Result<()> {
    const MAX_SIDE: u32 = 32_768;
    const MAX_PIXELS: u32 = 16_384 * 8192;
    let fits = size.min_element() >= 1 && size.max_element() <= MAX_SIDE && size.x * size.y <= MAX_PIXELS;
    anyhow::ensure!(fits, "each side must be from 1 to {MAX_SIDE} pixels, and the whole at most {MAX_PIXELS}");
    Ok(())
}

/// What a film keeps beside the mean. Each costs time and memory only if asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layers {
    pub variance: bool,
    pub direct: bool,
    /// Albedo, normal and depth, and in traced fog the planes that tell its light apart.
    pub guides: bool,
}

pub struct Film {
    size: UVec2,
    layers: Layers,
    /// The top left and the bottom right pixel that are traced.
    region: [UVec2; 2],
    tiles: Vec<Tile>,
    caustics: Option<Caustics>,
    /// Kept from one pass to the next, until their samples are taken.
    photons: Option<Photons>,
}

#[derive(Default)]
struct Tile {
    /// It is never traced, and reads as black.
    skipped: bool,
    samples: u32,
    invalid: u64,
    /// By plane, channel and place.
    means: [[Vec<f32>; 3]; Plane::ALL.len()],
    /// What rounding has kept out of the mean radiance, once there are many samples (Kahan 1965).
    residues: [Vec<f32>; 3],
    /// The sums of squared deviations, in the same way. Only the radiance has them, veiled or not.
    squares: [[Vec<f32>; 3]; Plane::ALL.len()],
}

/// One pixel's update for its sample number `count`.
#[inline(always)]
pub fn welford<S: Simd>(mean: Float<S>, squares: Float<S>, sample: Float<S>, count: f32) -> (Float<S>, Float<S>) {
    let surprise = sample - mean;
    let new_mean = mean + surprise * (1.0 / count);
    let new_squares = squares + surprise * (sample - new_mean);
    watch!(S; mean, squares, sample, count, surprise, new_mean, new_squares);
    (new_mean, new_squares)
}

/// s/√M, where s² = squares/(M − 1). It is the error of the mean of independent samples only.
pub fn standard_error(squares: f32, count: f32) -> f32 {
    let variance = squares / (count - 1.0);
    let error = (variance / count).sqrt();
    watch!(crate::math::Portable; squares, count, variance, error);
    error
}

fn corner_of(tile: usize, picture: UVec2) -> UVec2 {
    let across = picture.x.div_ceil(TILE_SIDE);
    UVec2::new(tile as u32 % across, tile as u32 / across) * TILE_SIDE
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

impl Film {
    pub fn new(size: UVec2, layers: Layers) -> Self {
        let count = size.x.div_ceil(TILE_SIDE) * size.y.div_ceil(TILE_SIDE);
        let tiles = (0..count).map(|_| Tile::default()).collect();
        Self { size, layers, region: [UVec2::ZERO, size - 1], tiles, caustics: None, photons: None }
    }

    /// Traces only the pixels from `region[0]` to `region[1]`, each as the whole picture would.
    pub fn within(self, region: [UVec2; 2]) -> Self {
        Self { region, ..self }.near(|pixel| pixel.cmpge(region[0]).all() && pixel.cmple(region[1]).all())
    }

    /// Traces only the tiles that hold a `wanted` pixel.
    pub fn near(mut self, wanted: impl Fn(UVec2) -> bool + Sync) -> Self {
        let size = self.size;
        self.tiles.par_iter_mut().enumerate().for_each(|(index, tile)| {
            let pixels = (0..TILE_AREA as u32).map(|at| UVec2::new(at % TILE_SIDE, at / TILE_SIDE));
            tile.skipped = !pixels.map(|pixel| (corner_of(index, size) + pixel).min(size - 1)).any(&wanted);
        });
        self
    }

    /// A new film with `samples` paths through each pixel.
    pub fn exposed(tracer: &Tracer, size: UVec2, layers: Layers, samples: u32) -> Self {
        let mut film = Self::new(size, layers);
        film.expose(tracer, samples, &|| false, &|_| ());
        film
    }

    /// Traces until every pixel has `samples`, telling `progress` of each batch's paths.
    /// If cancelled it returns false, and a later call carries on where it stopped.
    pub fn expose(
        &mut self,
        tracer: &Tracer,
        samples: u32,
        cancelled: Cancelled,
        progress: &(dyn Fn(u64) + Sync),
    ) -> bool {
        let (size, region) = (self.size, self.region);
        let caustics = self.caustics.take().unwrap_or_else(|| tracer.caustics(size, region));
        let shoot =
            |sample: u32| (sample < samples).then(|| tracer.photons(&caustics, size, sample, cancelled)).flatten();
        while self.samples() < samples {
            let Some(photons) = self.photons.take().or_else(|| shoot(self.samples())) else { break };
            let until = photons.samples.end.min(samples);
            // Sorting photons keeps only one thread busy, so the next ones are made beside the paths.
            let (done, next) =
                rayon::join(|| self.expose_with(tracer, &photons, until, cancelled, progress), || shoot(until));
            self.photons = if self.samples() < photons.samples.end { Some(photons) } else { next };
            if !done {
                break;
            }
        }
        self.caustics = Some(caustics);
        self.samples() >= samples
    }

    fn expose_with(
        &mut self,
        tracer: &Tracer,
        photons: &Photons,
        samples: u32,
        cancelled: Cancelled,
        progress: &(dyn Fn(u64) + Sync),
    ) -> bool {
        let (picture, layers, veil) = (self.size, self.layers, self.layers.guides && tracer.is_in_traced_fog());
        let region = self.region;
        self.tiles.par_iter_mut().enumerate().with_max_len(1).all(|(index, tile)| {
            let corner = corner_of(index, picture);
            let extent = (picture - corner).min(UVec2::splat(TILE_SIDE));
            WORKSPACE.with_borrow_mut(|work| {
                while tile.samples < samples && !tile.skipped {
                    let batch = Batch {
                        picture,
                        corner,
                        region,
                        first_sample: tile.samples,
                        samples: (samples - tile.samples).min(MAX_BATCH),
                        direct: layers.direct,
                        guides: layers.guides,
                        veil,
                    };
                    if cancelled() || !tracer.trace(&batch, photons, work, cancelled) {
                        return false;
                    }
                    dispatch!(tracer.instruction_set, simd => tile.add(simd, &batch, &work.samples, layers.variance));
                    progress(u64::from(extent.x * extent.y * batch.samples));
                }
                true
            })
        })
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The samples that every traced pixel has.
    pub fn samples(&self) -> u32 {
        self.tiles.iter().filter(|tile| !tile.skipped).map(|tile| tile.samples).min().unwrap_or(MAX_SAMPLES)
    }

    /// How many samples were not finite, or never written, and so were left out.
    pub fn invalid_samples(&self) -> u64 {
        self.tiles.iter().map(|tile| tile.invalid).sum()
    }

    pub fn mean(&self) -> Image {
        self.plane(Plane::Radiance)
    }

    /// The mean of a plane that this film keeps.
    pub fn plane(&self, plane: Plane) -> Image {
        self.read(|tile| &tile.means[plane as usize], |value, _| value)
    }

    pub fn indirect(&self) -> Image {
        self.mean().zip(&self.plane(Plane::Direct), |all, direct| (all - direct).max(Vec3::ZERO))
    }

    /// Nothing until there are two samples: one says nothing of its own scatter.
    pub fn standard_error(&self) -> Option<Image> {
        self.standard_error_of(Plane::Radiance)
    }

    pub(super) fn standard_error_of(&self, plane: Plane) -> Option<Image> {
        let error = |squares, count| standard_error(squares, count as f32);
        (self.samples() > 1).then(|| self.read(|tile| &tile.squares[plane as usize], error))
    }

    pub fn keeps(&self, plane: Plane) -> bool {
        !self.tiles[0].means[plane as usize][0].is_empty()
    }

    fn read(
        &self,
        channels: impl Fn(&Tile) -> &[Vec<f32>; 3] + Sync,
        convert: impl Fn(f32, u32) -> f32 + Sync,
    ) -> Image {
        let mut image = Image::filled(self.size, Vec3::ZERO);
        let across = self.size.x.div_ceil(TILE_SIDE) as usize;
        let columns: [usize; TILE_SIDE as usize] = std::array::from_fn(|x| place_in_tile(UVec2::new(x as u32, 0)));
        image.pixels.par_chunks_mut(self.size.x as usize).enumerate().with_min_len(TILE_SIDE as usize).for_each(
            |(y, row)| {
                let tiles = &self.tiles[y / TILE_SIDE as usize * across..];
                let row_place = place_in_tile(UVec2::new(0, y as u32));
                for (span, tile) in row.chunks_mut(TILE_SIDE as usize).zip(tiles).filter(|(_, tile)| tile.samples > 0) {
                    let [red, green, blue] = channels(tile).each_ref().map(|channel| &channel[..TILE_AREA]);
                    for (pixel, column) in span.iter_mut().zip(columns) {
                        let place = (row_place | column) % TILE_AREA;
                        *pixel =
                            Vec3::new(red[place], green[place], blue[place]).map(|value| convert(value, tile.samples));
                    }
                }
            },
        );
        image
    }
}

impl Tile {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, batch: &Batch, samples: &Samples, variance: bool) {
        for plane in batch.planes() {
            for channel in 0..3 {
                let (means, squares) =
                    (&mut self.means[plane as usize][channel], &mut self.squares[plane as usize][channel]);
                let with_squares = variance && matches!(plane, Plane::Radiance | Plane::Unveiled);
                means.resize(TILE_AREA, 0.0);
                if with_squares {
                    squares.resize(TILE_AREA, 0.0);
                }
                for (values, count) in
                    samples.0[plane as usize][channel].chunks_exact(TILE_AREA).zip(self.samples + 1..)
                {
                    for place in (0..TILE_AREA).step_by(Mask::<S>::LANES) {
                        let (value, mean) = (Float::load(simd, &values[place..]), Float::load(simd, &means[place..]));
                        let valid = value.is_finite();
                        if !valid.all() && plane != Plane::Unveiled {
                            self.invalid += u64::from((!valid & batch.in_picture(simd, place)).bits().count_ones());
                        }
                        let before = if with_squares { Float::load(simd, &squares[place..]) } else { mean };
                        let value = valid.select(value, mean);
                        let (mut moved, after) = welford(mean, before, value, count as f32);
                        if count > MANY_SAMPLES && plane == Plane::Radiance {
                            let residues = &mut self.residues[channel];
                            residues.resize(TILE_AREA, 0.0);
                            let step =
                                (value - mean).mul_add(1.0 / count as f32, Float::load(simd, &residues[place..]));
                            moved = mean + step;
                            (step - (moved - mean)).store(&mut residues[place..]);
                        }
                        moved.store(&mut means[place..]);
                        if with_squares {
                            after.store(&mut squares[place..]);
                        }
                    }
                }
            }
        }
        self.samples += batch.samples;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::portable;

    fn tile_of(values: &[f32]) -> Tile {
        let size = UVec2::splat(TILE_SIDE);
        let samples = values.len() as u32;
        let batch = Batch {
            picture: size,
            corner: UVec2::ZERO,
            region: [UVec2::ZERO, size - 1],
            first_sample: 0,
            samples,
            direct: false,
            guides: false,
            veil: false,
        };
        let mut found = Samples::default();
        found.0[0] = std::array::from_fn(|_| vec![0.0; batch.slots()]);
        for (sample, &value) in values.iter().enumerate() {
            found.0[0][0][sample * TILE_AREA] = value;
        }
        let mut tile = Tile::default();
        tile.add(portable(), &batch, &found, true);
        tile
    }

    #[test]
    fn a_nan_is_counted_and_leaves_the_pixel_finite() {
        let tile = tile_of(&[2.0, f32::NAN, f32::INFINITY, 2.0]);
        assert_eq!((tile.means[0][0][0], tile.squares[0][0][0], tile.invalid), (2.0, 0.0, 2));
    }

    #[test]
    fn mean_and_standard_error_follow_their_definitions() {
        let tile = tile_of(&[1.0, 2.0, 3.0, 6.0]);
        assert_eq!(tile.means[0][0][0], 3.0);
        assert!((standard_error(tile.squares[0][0][0], 4.0) - (14.0f32 / 3.0 / 4.0).sqrt()).abs() < 1e-6);
    }
}
