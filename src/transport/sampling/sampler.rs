//! Every random number is a function of the seed, the pixel, the sample and what it is used for.
//! No state is shared, so pictures do not depend on threads, tiles or the order of work.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::pcg::{hash, pcg4d};
use super::sobol;
use crate::math::watch::watch;
use crate::math::{Bits, Float, Simd};

/// How a pixel's samples are arranged. All but `Sobol` arrange the first bounce's direction only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Scrambled Sobol pairs for every choice at a surface.
    Sobol,
    /// Independent numbers.
    Random,
    /// Elevation in this many jittered strata and azimuth by van der Corput, alike in all pixels.
    Stratified(u32),
    /// The stratified pattern, turned by a random angle per pixel.
    Rotated(u32),
    /// Each pixel takes the next so many points of one Sobol sequence, in Morton order, so that
    /// neighbours complement each other (Ahmed and Wonka 2020).
    BlueNoise(u32),
}

/// Which path a number is for.
#[derive(Clone, Copy)]
pub struct SampleId<S: Simd> {
    /// The Morton code of the pixel.
    pub pixel: Bits<S>,
    pub index: Bits<S>,
}

#[derive(Clone, Debug)]
pub struct Sampler {
    pattern: Pattern,
    keys: [u32; 2],
    elevations: Vec<f32>,
    azimuths: Vec<f32>,
}

/// What numbers are used for at one vertex of a path. Vertices are numbered from 1, and the camera is 0.
#[derive(Clone, Copy)]
pub enum Dimension {
    /// The next direction, or at the camera a place in the pixel.
    Direction,
    /// A point on the sun, or at the camera the wavelength.
    Sun,
    /// The choice among a BSDF's lobes, such as reflection and refraction, and roulette.
    Lobe,
    FreePath,
    Sky,
    Lamps,
    /// At the camera, the point on the lens. Later, a way through the waves, or one of several photons.
    Detour,
    /// A point on the ray at which the lights are sampled.
    AlongRay,
}

impl Sampler {
    pub fn new(pattern: Pattern, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        let keys = [random.next_u32(), random.next_u32()];
        let strata = match pattern {
            Pattern::Stratified(count) | Pattern::Rotated(count) => count,
            _ => 0,
        };
        // The jitter and the shift make the pattern unbiased over seeds.
        let shift: f32 = random.random();
        let mut points: Vec<(f32, f32)> = (0..strata)
            .map(|stratum| {
                let elevation = (stratum as f32 + random.random::<f32>()) / strata as f32;
                let van_der_corput = stratum.reverse_bits() as f32 / 2f32.powi(32);
                (elevation.min(1f32.next_down()), (van_der_corput + shift).fract())
            })
            .collect();
        // A picture that is still filling in should not have seen the zenith only.
        points.shuffle(&mut random);
        let (elevations, azimuths) = points.into_iter().unzip();
        Self { pattern, keys, elevations, azimuths }
    }

    /// The two numbers of [`Dimension::Direction`].
    #[inline(always)]
    pub fn direction<S: Simd>(&self, id: SampleId<S>, vertex: Bits<S>) -> [Float<S>; 2] {
        let [u, v] = self.pair(id, vertex, Dimension::Direction);
        if matches!(self.pattern, Pattern::Sobol | Pattern::Random) {
            return [u, v];
        }
        let [elevation, azimuth] = self.first_bounce(id);
        [u.replace(vertex.equals(1), elevation), v.replace(vertex.equals(1), azimuth)]
    }

    /// The first bounce's two numbers: elevation and azimuth, each in [0, 1).
    #[inline(always)]
    pub fn first_bounce<S: Simd>(&self, id: SampleId<S>) -> [Float<S>; 2] {
        let scramble = Bits::splat(id.pixel.simd(), self.keys[0]);
        let first = Bits::splat(id.pixel.simd(), 1);
        let [u, v] = match self.pattern {
            Pattern::Sobol | Pattern::Random => self.pair(id, first, Dimension::Direction),
            Pattern::Stratified(_) => self.shared_point(id.index),
            Pattern::Rotated(_) => {
                let [elevation, azimuth] = self.shared_point(id.index);
                let turned = azimuth + hash(hash(id.pixel + self.keys[0]) + self.keys[1]).to_fraction();
                watch!(S; elevation, azimuth, turned);
                [elevation, turned - turned.floor()]
            }
            Pattern::BlueNoise(count) => {
                let place = shuffle_quadrants(id.pixel, self.keys[1]);
                watch!(S; place);
                sobol::point(place * count + id.index, scramble)
            }
        };
        watch!(S; u, v);
        [u, v]
    }

    #[inline(always)]
    fn shared_point<S: Simd>(&self, index: Bits<S>) -> [Float<S>; 2] {
        [Float::gather(&self.elevations, index), Float::gather(&self.azimuths, index)]
    }

    /// The camera's [`Dimension::Direction`]. Every other pair is shuffled against this one, so it need not be.
    #[inline(always)]
    pub fn in_pixel<S: Simd>(&self, id: SampleId<S>) -> [Float<S>; 2] {
        let camera = Bits::splat(id.index.simd(), 0);
        match self.pattern {
            Pattern::Sobol => sobol::in_order(id.index, self.sobol_key(id, camera, Dimension::Direction)),
            _ => self.pair(id, camera, Dimension::Direction),
        }
    }

    #[inline(always)]
    fn sobol_key<S: Simd>(&self, id: SampleId<S>, vertex: Bits<S>, dimension: Dimension) -> Bits<S> {
        hash((id.pixel + self.keys[0]) * 0x2c1b_3c6d + ((stream(vertex, dimension) * 0x2972_5a3d) ^ self.keys[1]))
    }

    /// Two numbers, which over a pixel's samples are stratified if the pattern is Sobol's.
    #[inline(always)]
    pub fn pair<S: Simd>(&self, id: SampleId<S>, vertex: Bits<S>, dimension: Dimension) -> [Float<S>; 2] {
        if self.pattern == Pattern::Sobol {
            return sobol::point(id.index, self.sobol_key(id, vertex, dimension));
        }
        let [u, v, ..] = self.independent(id, vertex, dimension);
        [u, v]
    }

    /// Four numbers with no pattern. They are cheaper, and deep in a medium a pattern gains nothing.
    #[inline(always)]
    pub fn independent<S: Simd>(&self, id: SampleId<S>, vertex: Bits<S>, dimension: Dimension) -> [Float<S>; 4] {
        let key = Bits::splat(vertex.simd(), self.keys[1]);
        pcg4d([id.pixel + self.keys[0], id.index, stream(vertex, dimension), key])
    }
}

#[inline(always)]
fn stream<S: Simd>(vertex: Bits<S>, dimension: Dimension) -> Bits<S> {
    (vertex << 3) | dimension as u32
}

/// Chooses at random, for each small block of pixels, whether its quadrants pair up across or
/// down. Plain Morton order would always pair them across, and the noise would streak.
#[inline(always)]
fn shuffle_quadrants<S: Simd>(morton: Bits<S>, key: u32) -> Bits<S> {
    let mut shuffled = morton;
    for shift in [0, 2, 4, 6] {
        let swap = hash(hash(morton >> (shift + 2)) + key + shift) & ((morton >> shift) ^ (morton >> (shift + 1))) & 1;
        shuffled ^= (swap * 3) << shift;
    }
    shuffled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::portable;

    fn point(sampler: &Sampler, pixel: u32, index: u32, event: u32) -> [f64; 2] {
        let [pixel, index, event] = [pixel, index, event].map(|value| Bits::splat(portable(), value));
        let id = SampleId { pixel, index };
        if event.first() == 0 { sampler.in_pixel(id) } else { sampler.direction(id, event) }
            .map(|value| value.first().into())
    }

    /// RMS over pixels of the error in the mean of `integrand`, whose true mean is ¼.
    fn error(count: u32, integrand: impl Fn(u32, u32) -> f64) -> f64 {
        let mean = |pixel| (0..count).map(|index| integrand(pixel, index)).sum::<f64>() / f64::from(count);
        ((0..16).map(|pixel| (mean(pixel) - 0.25).powi(2)).sum::<f64>() / 16.0).sqrt()
    }

    #[test]
    fn error_still_falls_past_65536_samples() {
        let sampler = Sampler::new(Pattern::Sobol, 1);
        let triangle = |pixel, index| {
            let [u, v] = point(&sampler, pixel, index, 1);
            f64::from(u8::from(u + v < 0.5f64.sqrt()))
        };
        assert!(error(1 << 20, triangle) < error(1 << 16, triangle) / 4.0);
    }

    #[test]
    fn axes_and_events_do_not_correlate() {
        let count = 1 << 14;
        // The product of two independent uniform numbers has variance 7/144.
        let independent_error = (7.0 / 144.0 / f64::from(count)).sqrt();
        for pattern in [Pattern::Sobol, Pattern::Random, Pattern::Rotated(count), Pattern::BlueNoise(count)] {
            let sampler = Sampler::new(pattern, 2);
            for [(event_a, axis_a), (event_b, axis_b)] in [[(1, 0), (1, 1)], [(0, 0), (1, 0)], [(1, 1), (2, 1)]] {
                let product = |pixel, index| {
                    point(&sampler, pixel, index, event_a)[axis_a] * point(&sampler, pixel, index, event_b)[axis_b]
                };
                assert!(error(count, product) < 2.0 * independent_error, "{pattern:?}");
            }
        }
    }

    #[test]
    fn sobol_points_fill_every_grid() {
        let sampler = Sampler::new(Pattern::Sobol, 3);
        for columns in [1.0, 4.0, 16.0, 128.0, 256.0] {
            let cell = |[u, v]: [f64; 2]| ((u * columns) as u32, (v * 256.0 / columns) as u32);
            let cells: std::collections::HashSet<_> =
                (256..512).map(|index| cell(point(&sampler, 7, index, 2))).collect();
            assert_eq!(cells.len(), 256);
        }
    }
}
