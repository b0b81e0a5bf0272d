//! How an error is spread over the picture: between neighbours, and over spatial frequencies.

use glam::{IVec2, UVec2};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;

use crate::film::Image;
use crate::film::display::{Palette, Srgb};

/// The correlation of each pixel's error with those to its right and below it.
pub fn neighbour_correlation(error: &Image<f32>) -> f64 {
    let (mut products, mut squares) = (0.0, 0.0);
    for y in 0..error.size.y - 1 {
        for x in 0..error.size.x - 1 {
            let [here, right, below] = [(x, y), (x + 1, y), (x, y + 1)].map(|pixel| f64::from(error.at(pixel.into())));
            products += here * 0.5 * (right + below);
            squares += here * here;
        }
    }
    products / squares
}

/// The power at each frequency of a square picture, with frequency zero at the first pixel.
fn power(error: &Image<f32>) -> Vec<f32> {
    let side = error.size.x as usize;
    let transform = FftPlanner::new().plan_fft_forward(side);
    let mut rows: Vec<Complex32> = error.pixels.iter().map(|&value| value.into()).collect();
    transform.process(&mut rows);
    let mut columns: Vec<Complex32> = (0..side * side).map(|index| rows[index % side * side + index / side]).collect();
    transform.process(&mut columns);
    (0..side * side).map(|index| columns[index % side * side + index / side].norm_sqr()).collect()
}

/// The mean power spectrum, low frequencies in the middle. White noise gets the palette's middle.
pub fn picture<'a>(errors: impl Iterator<Item = &'a Image<f32>>, size: UVec2) -> Image<Srgb> {
    let mut total = Image::filled(size, 0.0);
    for error in errors {
        total.pixels.iter_mut().zip(power(error)).for_each(|(total, power)| *total += power);
    }
    let mean = total.pixels.iter().sum::<f32>() / total.pixels.len() as f32;
    let wrapped = |pixel: IVec2| total.at((pixel + size.as_ivec2() / 2).rem_euclid(size.as_ivec2()).as_uvec2());
    // A 5×5 mean calms the estimate's own noise.
    let smoothed = |pixel: UVec2| {
        (0..25).map(|tap| wrapped(pixel.as_ivec2() + IVec2::new(tap % 5, tap / 5) - 2)).sum::<f32>() / 25.0
    };
    // The palette runs from half the mean power to 1.4 times it.
    Palette::Heat.paint(&Image::from_fn(size, |pixel| smoothed(pixel) / mean.max(f32::MIN_POSITIVE) - 0.5), 0.9)
}
