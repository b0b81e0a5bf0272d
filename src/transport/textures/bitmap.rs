//! A picture of 8 bits a channel, kept as its file has it, and its mipmap (Williams 1983).

use std::sync::LazyLock;

use glam::UVec2;

use crate::math::srgb_to_linear;

/// A texel is loaded as a whole word, so this many bytes follow the last.
const PADDING: usize = 3;

pub struct Bitmap {
    pub(super) size: UVec2,
    /// Grey, grey and alpha, RGB or RGBA.
    pub(super) channels: usize,
    /// Each from the top row down, and half as wide and high as the one before, rounded up.
    pub(super) levels: Vec<Vec<u8>>,
    pub is_opaque: bool,
}

/// Linear light is summed in whole steps, of which white has so many.
const STEPS: u32 = (1 << 14) - 1;

static STEPS_OF_CODE: LazyLock<[u32; 256]> =
    LazyLock::new(|| std::array::from_fn(|code| (srgb_to_linear(code as f32 / 255.0) * STEPS as f32).round() as u32));

static CODE_OF_STEPS: LazyLock<[u8; STEPS as usize + 1]> = LazyLock::new(|| {
    let middles = Vec::from_iter(STEPS_OF_CODE.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    std::array::from_fn(|steps| middles.partition_point(|&middle| (middle as usize) < steps) as u8)
});

impl Bitmap {
    pub fn new(size: UVec2, mut bytes: Vec<u8>) -> Self {
        let channels = bytes.len() / size.element_product() as usize;
        let is_opaque = channels % 2 == 1 || bytes.chunks(channels).all(|texel| texel[channels - 1] == u8::MAX);
        bytes.reserve_exact(PADDING);
        bytes.extend([0; PADDING]);
        Self { size, channels, levels: vec![bytes], is_opaque }
    }

    /// For a picture of colours, which takes a third more memory with one. If it `has_holes`, a texel counts by its alpha.
    pub fn with_mipmap(mut self, has_holes: bool) -> Self {
        let (mut size, by_alpha) = (self.size, has_holes && !self.is_opaque);
        let halved = match (self.channels, by_alpha) {
            (1, _) => halved::<1, false>,
            (2, false) => halved::<2, false>,
            (2, true) => halved::<2, true>,
            (3, _) => halved::<3, false>,
            (_, false) => halved::<4, false>,
            (_, true) => halved::<4, true>,
        };
        while size != UVec2::ONE {
            self.levels.push(halved(&self.levels[self.levels.len() - 1], size));
            size = (size + 1) / 2;
        }
        self
    }

    /// As RGBA from the top row down: the first level whose sides are at most `longest`, or else the last.
    pub fn at_most(&self, longest: u32) -> (UVec2, Vec<[u8; 4]>) {
        let sizes = std::iter::successors(Some(self.size), |&size| Some((size + 1) / 2));
        let (level, size) = sizes
            .take(self.levels.len())
            .enumerate()
            .reduce(|kept, next| if kept.1.max_element() > longest { next } else { kept })
            .expect("it has a level");
        let rgba = |texel: &[u8]| match *texel {
            [grey] => [grey, grey, grey, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => std::array::from_fn(|channel| *texel.get(channel).unwrap_or(&u8::MAX)),
        };
        (size, self.levels[level].chunks_exact(self.channels).take(size.element_product() as usize).map(rgba).collect())
    }

    pub fn has_color(&self) -> bool {
        self.channels > 2 && self.levels[0].chunks_exact(self.channels).any(|texel| texel[0].abs_diff(texel[2]) > 16)
    }
}

/// Each texel is the mean of four, in linear light.
fn halved<const N: usize, const BY_ALPHA: bool>(bytes: &[u8], size: UVec2) -> Vec<u8> {
    let (texels, [width, height]) = (bytes.as_chunks::<N>().0, size.to_array().map(|side| side as usize));
    let (steps_of, code_of) = (&*STEPS_OF_CODE, &*CODE_OF_STEPS);
    let mut half = vec![0; width.div_ceil(2) * height.div_ceil(2) * N + PADDING];
    for (means, row) in half.chunks_exact_mut(width.div_ceil(2) * N).zip((0..height).step_by(2)) {
        let (upper, lower) = (&texels[row * width..][..width], &texels[(row + 1).min(height - 1) * width..][..width]);
        for (mean, left) in means.as_chunks_mut::<N>().0.iter_mut().zip((0..width).step_by(2)) {
            let (right, mut sums, mut total) = ((left + 1).min(width - 1), [0; N], 0);
            for texel in [&upper[left], &upper[right], &lower[left], &lower[right]] {
                let weight = if BY_ALPHA { 16 * u32::from(texel[N - 1]) + 1 } else { 1 };
                (0..N).for_each(|channel| sums[channel] += weight * steps_of[usize::from(texel[channel])]);
                total += weight;
            }
            (0..N)
                .for_each(|channel| mean[channel] = code_of[(((sums[channel] + total / 2) / total) & STEPS) as usize]);
            if BY_ALPHA {
                mean[N - 1] = ((total + 28) / 64) as u8;
            }
        }
    }
    half
}
