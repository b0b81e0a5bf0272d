//! The halo that a lens puts round bright things: a sum of ever wider blurs, which moves light
//! and adds none.

use glam::{IVec2, UVec2, Vec2, Vec3};

use super::Image;

/// Blurs stop at this many rows, so the halo is the same share of a picture of any size.
const COARSEST_ROWS: u32 = 12;

pub fn apply(image: &Image, share: f32) -> Image {
    let halo = blurs(halved(&halved(image)), 1.0).0;
    let scale = halo.size.as_vec2() / image.size.as_vec2();
    Image::from_fn(image.size, |pixel| image.at(pixel).lerp(halo.bilinear((pixel.as_vec2() + 0.5) * scale), share))
}

/// The weighted mean of `image` and all its coarser blurs, and the sum of their weights.
fn blurs(image: Image, weight: f32) -> (Image, f32) {
    if image.size.y <= COARSEST_ROWS {
        return (image, weight);
    }
    let (coarse, coarse_weight) = blurs(halved(&image), weight * 0.8);
    let (scale, total) = (coarse.size.as_vec2() / image.size.as_vec2(), weight + coarse_weight);
    let mixed = |pixel: UVec2| {
        let at = (pixel.as_vec2() + 0.5) * scale;
        // Four taps round off the corners that one bilinear tap would leave.
        let taps = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|step| coarse.bilinear(at + 0.7 * step));
        image.at(pixel).lerp(taps.into_iter().sum::<Vec3>() / 4.0, coarse_weight / total)
    };
    (Image::from_fn(image.size, mixed), total)
}

fn halved(image: &Image) -> Image {
    Image::from_fn((image.size + 1) / 2, |pixel| {
        let at = |corner| image.clamped(pixel.as_ivec2() * 2 + corner);
        0.25 * (at(IVec2::ZERO) + at(IVec2::X) + at(IVec2::Y) + at(IVec2::ONE))
    })
}
