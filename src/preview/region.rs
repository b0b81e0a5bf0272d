//! The mean of a rectangle of the picture, and how its noise falls as samples are added.
//!
//! Samples of one pixel are not independent under most patterns, and neighbours share photons. So both
//! errors come from how whole renders with different seeds disagree.

use glam::{DVec3, UVec2};

use super::view::{Exposure, Part};
use crate::film::{Film, Image, Layers};
use crate::transport::{Cancelled, Settings, Tracer, World};

pub const RENDERS: u64 = 8;
/// The samples double until all the renders together have about so many paths, within the second pair of numbers.
const PATHS: u64 = 60_000_000;
const SAMPLES: [u64; 2] = [8, 1024];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Of each pixel in each render.
    pub samples: u32,
    /// Of all the renders.
    pub mean: DVec3,
    /// The standard error of that mean.
    pub error: DVec3,
    /// The standard error of one pixel of one render, as an RMS over the pixels and their channels.
    pub pixel_error: f64,
}

/// Tells `report` of a reading at 1, 2, 4… samples. `region` is its top left and its bottom right pixel.
pub fn measure_region(
    world: &World,
    (exposure, part): (Exposure, Part),
    size: UVec2,
    region: [UVec2; 2],
    cancelled: Cancelled,
    mut report: impl FnMut(Reading),
) {
    let extent = region[1] - region[0] + 1;
    let affordable = (PATHS / RENDERS / extent.as_u64vec2().element_product()).clamp(SAMPLES[0], SAMPLES[1]);
    let most = exposure.samples.min(1 << affordable.ilog2());
    let render = |number| {
        let settings = Settings { seed: exposure.settings.seed.wrapping_add(number), ..exposure.settings };
        let layers = Layers { direct: part != Part::All, ..Layers::default() };
        (Tracer::new(world, settings), Film::new(size, layers).within(region))
    };
    let mut renders: Vec<_> = (0..RENDERS).map(render).collect();
    for samples in std::iter::successors(Some(1), |&samples| (samples < most).then(|| most.min(2 * samples))) {
        let mut pictures = Vec::new();
        for (tracer, film) in &mut renders {
            if !film.expose(tracer, samples, cancelled, &|_| ()) {
                return;
            }
            let whole = part.of(film);
            pictures.push(Image::from_fn(extent, |pixel| whole.at(region[0] + pixel)));
        }
        let (mean, variance) = mean_and_variance(Vec::from_iter(pictures.iter().map(Image::mean)).into_iter());
        let of_pixel =
            |pixel| mean_and_variance(pictures.iter().map(|picture| picture.at(pixel).as_dvec3())).1.as_vec3();
        let pixel_error = (Image::from_fn(extent, of_pixel).mean().element_sum() / 3.0).sqrt();
        report(Reading { samples, mean, error: (variance / RENDERS as f64).sqrt(), pixel_error });
    }
}

/// The variance is that of one of two or more independent values.
pub(super) fn mean_and_variance(values: impl ExactSizeIterator<Item = DVec3> + Clone) -> (DVec3, DVec3) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<DVec3>() / count;
    (mean, values.map(|value| (value - mean) * (value - mean)).sum::<DVec3>() / (count - 1.0))
}
