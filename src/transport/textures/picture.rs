//! Reads pictures with bilinear interpolation. Each lane has a picture and a place in it of its own.

use std::f32::consts::SQRT_2;
use std::sync::Arc;

use super::Bitmap;
use crate::math::{Bits, Float, MAX_LANES, Mask, Simd, set_bits};

/// What lies past a picture's edge.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wrap {
    #[default]
    Repeat = 1,
    Mirror = 2,
    Clamp = 0,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sampler {
    pub wrap: [Wrap; 2],
    /// Texels are sharp squares, as in pixel art.
    pub nearest: bool,
}

/// A picture's flags start with two bits for each [`Wrap`].
const NEAREST: u32 = 1 << 4;
const GREY: u32 = 1 << 5;
const OPAQUE: u32 = 1 << 6;

#[derive(Clone)]
pub struct Picture {
    bitmap: Arc<Bitmap>,
    /// Its width, its height, its last level and its flags.
    row: [f32; 4],
}

/// What the codes of red, green and blue stand for. Alpha is always linear.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Linear,
    Srgb,
}

impl Picture {
    pub fn new(bitmap: Arc<Bitmap>, Sampler { wrap: [across, down], nearest }: Sampler) -> Self {
        let switches = [(nearest, NEAREST), (bitmap.channels < 3, GREY), (bitmap.is_opaque, OPAQUE)];
        let flags = switches.map(|(is_on, flag)| u32::from(is_on) * flag).iter().sum::<u32>();
        let flags = flags | across as u32 | (down as u32) << 2;
        let row = [bitmap.size.x, bitmap.size.y, bitmap.levels.len() as u32 - 1, flags].map(|number| number as f32);
        Self { bitmap, row }
    }

    pub fn height_over_width(&self) -> f32 {
        self.row[1] / self.row[0]
    }

    /// Red, green, blue and alpha at `uv`, which is (0, 0) at the top left. Codes are decoded before they are mixed. They
    /// come from the level whose texels are nearest in size to `footprint`, a length in uv.
    #[inline(always)]
    pub fn read<'a, S: Simd>(
        picture: impl Fn(usize) -> &'a Self,
        lanes: Mask<S>,
        [u, v]: [Float<S>; 2],
        footprint: Float<S>,
        encoding: Encoding,
    ) -> [Float<S>; 4] {
        let simd = lanes.simd();
        let [width, height, last_level, flags] = Float::from_quads(
            simd,
            #[inline(always)]
            |lane| picture(lane).row,
        );
        let (flags, texels_across) = (flags.to_integer(), footprint * (width * height).sqrt());
        let level = (((texels_across * SQRT_2).max(1.0).to_bits() >> 23) - 127).min(last_level.to_integer());
        let shrinking = ((127 - level) << 23).as_float();
        let [width, height] = [((width - 1.0) * shrinking).floor() + 1.0, ((height - 1.0) * shrinking).floor() + 1.0];
        let ([left, right], across) = neighbours(u, width, flags, flags.has(NEAREST));
        let ([upper, lower], down) = neighbours(v, height, flags >> 2, flags.has(NEAREST));
        let [upper, lower] = [upper * width.to_integer(), lower * width.to_integer()];
        let places = [(upper + left).array(), (upper + right).array(), (lower + left).array(), (lower + right).array()];

        let (mut words, levels) = ([[0; MAX_LANES]; 4], level.array());
        for lane in set_bits(lanes.bits()).map(|lane| lane % MAX_LANES) {
            let bitmap = &*picture(lane).bitmap;
            let bytes = bitmap.levels[levels[lane] as usize].as_slice();
            for (words, places) in words.iter_mut().zip(&places) {
                let at = places[lane] as usize * bitmap.channels;
                let word = bytes.get(at..at + 4).and_then(<[u8]>::first_chunk);
                words[lane] = word.map_or(0, |&word| u32::from_le_bytes(word));
            }
        }
        let mut sums = [Float::splat(simd, 0.0); 4];
        for (corner, words) in words.iter().enumerate() {
            let share = [1.0 - across, across][corner % 2] * [1.0 - down, down][corner / 2];
            for (sum, channel) in sums.iter_mut().zip(decoded(Bits::load(simd, words), flags, encoding)) {
                *sum = channel.mul_add(share, *sum);
            }
        }
        sums
    }
}

/// Along one axis: the two texels round `place`, which runs from 0 to 1 over the picture, and the second's share.
#[inline(always)]
fn neighbours<S: Simd>(place: Float<S>, count: Float<S>, wrap: Bits<S>, nearest: Mask<S>) -> ([Bits<S>; 2], Float<S>) {
    let repeats = wrap.has(Wrap::Repeat as u32);
    let inside = place
        .replace(repeats, place - place.floor())
        .replace(wrap.has(Wrap::Mirror as u32), (place - 2.0 * (0.5 * place).round()).abs());
    let (place, last) = (inside.only(inside.is_finite()).clamp(0.0, 1.0).mul_add(count, -0.5), count - 1.0);
    let (before, after, share) = (place.floor(), place.floor() + 1.0, place - place.floor());
    let before = before.replace(before.lt(0.0), last.only(repeats));
    let after = after.replace(after.gt(last), last.only(!repeats));
    ([before.to_integer(), after.to_integer()], share.replace(nearest, share.ge(0.5).select(1.0, 0.0)))
}

#[inline(always)]
fn decoded<S: Simd>(word: Bits<S>, flags: Bits<S>, encoding: Encoding) -> [Float<S>; 4] {
    let word = word.replace(flags.has(GREY), ((word & 0xff) * 0x01_0101) | (word >> 8) << 24);
    let mut channels = [Float::splat(word.simd(), 0.0); 4];
    for (channel, shift) in channels.iter_mut().zip([0, 8, 16, 24]) {
        *channel = ((word >> shift) & 0xff).to_float() * (1.0 / 255.0);
    }
    if encoding == Encoding::Srgb {
        for channel in &mut channels[..3] {
            *channel = channel.decoded_from_srgb();
        }
    }
    channels[3] = channels[3].replace(flags.has(OPAQUE), 1.0);
    channels
}
