//! From linear radiance to the 8-bit sRGB that a window or a PNG shows:
//! exposure → bloom → ACES → sRGB → dither and grain, or exposure and a plain clip.

use glam::{Mat3, UVec2, Vec3};
use rayon::prelude::*;

use super::{Image, bloom};
use crate::math::{Bits, Float, MAX_LANES, Mask, Rgb, Simd, dispatch, linear_to_srgb};
use crate::transport::sampling::pcg4d;

/// Red, green, blue and an opaque alpha.
pub type Srgb = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// What radiance is multiplied by first.
    pub gain: f32,
    /// Without it, the rest is a plain clip.
    pub tone_mapping: bool,
    /// The share of light that is spread into a halo.
    pub bloom: f32,
    /// The standard deviation of the added noise, in 8-bit levels.
    pub grain: f32,
}

impl Look {
    pub const PLAIN: Self = Self { gain: 1.0, tone_mapping: false, bloom: 0.0, grain: 0.0 };
}

/// Stephen Hill's fit to the ACES reference rendering and output transforms.
#[inline(always)]
pub fn aces<S: Simd>(color: Rgb<S>) -> Rgb<S> {
    const TO_ACES: Mat3 =
        Mat3::from_cols_array(&[0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777]);
    const TO_SRGB: Mat3 =
        Mat3::from_cols_array(&[1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602]);
    // The fit darkens mid grey. This gain keeps it where a plain clip has it.
    const MID_GREY_GAIN: f32 = 1.5;
    let v = (color * MID_GREY_GAIN).transformed(&TO_ACES);
    let curve = (v * (v + 0.024_578_6) - 0.000_090_537) / (v * (0.983_729 * v + 0.432_951) + 0.238_081);
    curve.transformed(&TO_SRGB)
}

pub fn develop(image: &Image, look: &Look) -> Image<Srgb> {
    let bloomed = (look.tone_mapping && look.bloom > 0.0).then(|| bloom::apply(image, look.bloom));
    let image = bloomed.as_ref().unwrap_or(image);
    let mut shown = Image::filled(image.size, [0; 4]);
    let width = image.size.x as usize;
    shown.pixels.par_chunks_mut(width).zip(image.pixels.par_chunks(width)).enumerate().for_each(|(y, (shown, row))| {
        dispatch!(simd => develop_row(simd, row, y as u32, look, shown));
    });
    shown
}

/// One linear colour as a plain clip shows it.
pub fn swatch(color: Vec3) -> Srgb {
    let mut shown = [[0; 4]];
    develop_row(crate::math::portable(), &[color], 0, &Look::PLAIN, &mut shown);
    shown[0]
}

#[inline(always)]
fn develop_row<S: Simd>(simd: S, row: &[Vec3], y: u32, look: &Look, shown: &mut [Srgb]) {
    for (shown, x) in shown.chunks_mut(Mask::<S>::LANES).zip((0..).step_by(Mask::<S>::LANES)) {
        let columns = Bits::lane_numbers(simd) + x;
        let mut color = Rgb::gather(row, columns) * look.gain;
        let mut noise = Float::splat(simd, 0.0);
        if look.tone_mapping {
            // The curve squares its input, and is white long before this.
            color = aces(color.min(1e6));
            // Triangular noise one level wide hides bands; the other two numbers make the grain.
            let zero = Bits::splat(simd, 0);
            let [a, b, c, d] = pcg4d([columns, zero + y, zero, zero]);
            noise = (a - b) + (c - d) * (look.grain * 6f32.sqrt());
        }
        let mut packed = Bits::splat(simd, 0xff00_0000);
        for (channel, shift) in color.components().into_iter().zip([0, 8, 16]) {
            packed |= linear_to_srgb(channel).mul_add(255.0, noise).clamp(0.0, 255.0).round().to_integer() << shift;
        }
        let mut words = [0; MAX_LANES];
        packed.store(&mut words);
        for (pixel, word) in shown.iter_mut().zip(words) {
            *pixel = word.to_le_bytes();
        }
    }
}

/// False colours for a quantity that is not light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Palette {
    /// From 0 to 1: black through purple and orange to pale yellow, ever brighter.
    Heat,
    /// From −1 to 1: blue through black to orange.
    Signed,
}

impl Palette {
    pub fn color(self, value: f32) -> Srgb {
        let (stops, share): ([[u8; 3]; 5], f32) = match self {
            Self::Heat => ([[4, 3, 14], [78, 20, 112], [186, 56, 88], [248, 144, 20], [252, 250, 180]], value),
            Self::Signed => {
                ([[150, 220, 255], [36, 104, 196], [14, 14, 18], [200, 84, 24], [255, 222, 130]], 0.5 + 0.5 * value)
            }
        };
        let along = share.clamp(0.0, 1.0) * 4.0;
        let stop = (along as usize).min(3);
        let [from, to] = [stops[stop], stops[stop + 1]].map(|stop| Vec3::from_array(stop.map(f32::from)));
        let color = from.lerp(to, along - stop as f32) + 0.5;
        [color.x as u8, color.y as u8, color.z as u8, 255]
    }

    /// Shows each pixel's value ÷ `full_scale`.
    pub fn paint(self, values: &Image<f32>, full_scale: f32) -> Image<Srgb> {
        Image::from_fn(values.size, |pixel: UVec2| self.color(values.at(pixel) / full_scale))
    }
}
