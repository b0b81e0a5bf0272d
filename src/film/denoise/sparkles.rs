//! Light that only a rare path finds, such as a beam's inside wax, comes as lone bright pixels.
//!
//! No filter of fixed size can join them. So each is spread, with all its light, over the smallest part of a pyramid
//! that holds enough of them for a fair mean.

use glam::{IVec2, UVec2, Vec3};

use crate::film::Image;

/// So many sparkles of equal strength make a fair mean.
const ENOUGH: f32 = 50.0;
/// Off the body, a pixel is a sparkle only if one sample of this radiance would be needed to make it.
const STRAY: f32 = 6.0;
/// The widest spread is over about 2 to this power of pixels.
const LEVELS: u32 = 6;

fn around(pixel: UVec2) -> [IVec2; 9] {
    std::array::from_fn(|at| pixel.as_ivec2() + IVec2::new(at as i32 % 3 - 1, at as i32 / 3 - 1))
}

fn brightness(light: Vec3) -> f32 {
    light.element_sum() / 3.0
}

/// `light` with the sparkles on and round `body` spread, and the variance that is left. `variance` is that of its brightness.
pub fn spread(
    light: &Image,
    variance: Option<&Image<f32>>,
    body: &Image<bool>,
    samples: u32,
) -> (Image, Option<Image<f32>>) {
    let levels = light.map(brightness);
    let kept = Image::from_fn(light.size, |pixel| {
        let (own, mut near) = (levels.at(pixel), around(pixel).map(|other| levels.clamped(other)));
        // Where many samples agree, the pixel is a real detail.
        let doubt = variance.map_or(1.0, |variance| (12.0 * variance.at(pixel) / (own * own) - 0.2).clamp(0.0, 1.0));
        let most = 2.0 * *near.select_nth_unstable_by(1, f32::total_cmp).1;
        if own > most && (body.at(pixel) || own * samples as f32 > STRAY) {
            1.0 - doubt * (1.0 - most / own)
        } else {
            1.0
        }
    });
    let sparkles = light.zip(&kept, |light, kept| light * (1.0 - kept));
    let smooth = settled(&sparkles, &sparkles.map(|sparkle| brightness(sparkle).powi(2)), LEVELS);
    let rest = light.zip(&sparkles, |light, sparkle| light - sparkle);
    let variance = variance.map(|variance| variance.zip(&kept, |variance, kept| variance * kept * kept));
    (rest.zip(&smooth, |rest, smooth| rest + smooth), variance)
}

/// `squares` is the variance of each cell. Cells with enough sparkles round them keep their light, and the rest pass it up.
fn settled(light: &Image, squares: &Image<f32>, levels: u32) -> Image {
    let staying = Image::from_fn(light.size, |cell| {
        let sum: f32 = around(cell).into_iter().map(|other| brightness(light.clamped(other))).sum();
        let variance: f32 = around(cell).into_iter().map(|other| squares.clamped(other)).sum();
        if levels == 0 { 1.0 } else { (2.0 * sum * sum / (ENOUGH * variance).max(1e-30) - 1.0).clamp(0.0, 1.0) }
    });
    let mut all = light.zip(&staying, |light, staying| light * staying);
    if levels > 0 {
        let (size, rest) = ((light.size + 1) / 2, light.zip(&all, |light, stays| light - stays));
        let rest_squares = squares.zip(&staying, |squares, staying| squares * (1.0 - staying));
        let four = |cell: UVec2| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| 2 * cell.as_ivec2() + IVec2::from(step));
        let wider = settled(
            &Image::from_fn(size, |cell| four(cell).into_iter().map(|part| rest.clamped(part)).sum::<Vec3>() / 4.0),
            &Image::from_fn(size, |cell| {
                four(cell).into_iter().map(|part| rest_squares.clamped(part)).sum::<f32>() / 16.0
            }),
            levels - 1,
        );
        all = Image::from_fn(light.size, |cell| all.at(cell) + wider.bilinear(0.5 * (cell.as_vec2() + 0.5)));
    }
    Image::from_fn(light.size, |cell| around(cell).into_iter().map(|other| all.clamped(other)).sum::<Vec3>() / 9.0)
}
