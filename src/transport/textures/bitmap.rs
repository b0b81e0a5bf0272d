//! A picture of 8 bits a channel, kept as its file has it and read with bilinear interpolation.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::math::srgb_to_linear;

/// What lies past a picture's edge.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Default)]
pub struct Sampler {
    pub wrap: [Wrap; 2],
    /// Texels are sharp squares, as in pixel art.
    pub nearest: bool,
}

/// What each of the 256 codes of red, green and blue stands for.
pub type Encoding = [f32; 256];

pub static LINEAR: LazyLock<Encoding> = LazyLock::new(|| std::array::from_fn(|code| code as f32 / 255.0));
pub static SRGB: LazyLock<Encoding> = LazyLock::new(|| LINEAR.map(srgb_to_linear));

pub struct Bitmap {
    size: UVec2,
    /// Grey, grey and alpha, RGB or RGBA.
    channels: usize,
    /// From the top row down.
    bytes: Vec<u8>,
    pub is_opaque: bool,
}

/// Along one axis: the two texels round `place`, which runs from 0 to 1 over the picture, and the second's share.
#[inline(always)]
fn neighbours(place: f32, count: u32, wrap: Wrap) -> ([usize; 2], f32) {
    // The baseline instruction set has no `floor`, but it can cut a fraction off.
    let fraction = |number: f32| {
        let rest = number - number as i32 as f32;
        if rest < 0.0 { rest + 1.0 } else { rest }
    };
    let inside = match wrap {
        Wrap::Repeat => fraction(place),
        Wrap::Mirror => 1.0 - (2.0 * fraction(0.5 * place) - 1.0).abs(),
        Wrap::Clamp => place,
    };
    let (place, last) = (1f32.min(inside).max(0.0) * count as f32 + 0.5, count - 1);
    let (next, [before, after]) = (place as u32, if wrap == Wrap::Repeat { [last, 0] } else { [0, last] });
    let texels = [next.checked_sub(1).unwrap_or(before), if next > last { after } else { next }];
    (texels.map(|texel| texel as usize), place - next as f32)
}

impl Bitmap {
    pub fn new(size: UVec2, bytes: Vec<u8>) -> Self {
        let channels = bytes.len() / size.element_product() as usize;
        let is_opaque = channels % 2 == 1 || bytes.chunks(channels).all(|texel| texel[channels - 1] == u8::MAX);
        Self { size, channels, bytes, is_opaque }
    }

    pub fn height_over_width(&self) -> f32 {
        self.size.y as f32 / self.size.x as f32
    }

    pub fn has_color(&self) -> bool {
        self.channels > 2 && self.bytes.chunks(self.channels).any(|texel| texel[0].abs_diff(texel[2]) > 16)
    }

    /// Red, green, blue and alpha at `uv`, which is (0, 0) at the top left. Codes are decoded before they are mixed.
    #[inline(always)]
    pub fn at(&self, uv: Vec2, sampler: Sampler, encoding: &Encoding) -> Vec4 {
        let (columns, across) = neighbours(uv.x, self.size.x, sampler.wrap[0]);
        let (rows, down) = neighbours(uv.y, self.size.y, sampler.wrap[1]);
        let texel = {
            #[inline(always)]
            |column: usize, row: usize| {
                let bytes = &self.bytes[(row * self.size.x as usize + column) * self.channels..];
                let (code, step) =
                    (|channel: usize| encoding[usize::from(bytes[channel])], usize::from(self.channels > 2));
                let alpha = if self.is_opaque { 1.0 } else { f32::from(bytes[self.channels - 1]) * (1.0 / 255.0) };
                Vec3::new(code(0), code(step), code(2 * step)).extend(alpha)
            }
        };
        if sampler.nearest {
            return texel(columns[usize::from(across >= 0.5)], rows[usize::from(down >= 0.5)]);
        }
        let upper = texel(columns[0], rows[0]).lerp(texel(columns[1], rows[0]), across);
        upper.lerp(texel(columns[0], rows[1]).lerp(texel(columns[1], rows[1]), across), down)
    }
}
