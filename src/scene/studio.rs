//! The built-in image sky: a photographer's studio, with a key light, a rim light and a fill.

use glam::{UVec2, Vec3, vec3};

use super::bearing;
use crate::film::Image;
use crate::transport::light::Panorama;

/// Elevation and azimuth, half the width and the height at distance 1, and radiance.
const SOFTBOXES: [([f64; 2], [f32; 2], Vec3); 3] = [
    ([42.0, -125.0], [0.26, 0.2], vec3(24.0, 21.5, 18.5)),
    ([24.0, 52.0], [0.06, 0.42], vec3(11.0, 13.0, 16.0)),
    ([14.0, 125.0], [0.45, 0.32], vec3(0.9, 0.88, 0.85)),
];

fn radiance(toward: Vec3) -> Vec3 {
    let walls = vec3(0.085, 0.075, 0.068) * (1.0 + 0.8 * toward.y);
    let softbox = |&([elevation, azimuth], [half_width, half_height], radiance): &([f64; 2], [f32; 2], Vec3)| {
        let axis = bearing(elevation, azimuth).as_vec3();
        let (right, depth) = (axis.cross(Vec3::Y).normalize(), toward.dot(axis).max(1e-3));
        let (across, up) =
            (toward.dot(right) / (depth * half_width), toward.dot(right.cross(axis)) / (depth * half_height));
        // Its corners are round, and it is brightest in the middle.
        let from_middle = (across.powi(8) + up.powi(8)).powf(0.125);
        radiance * ((1.0 - from_middle) * 16.0).clamp(0.0, 1.0) * (1.0 - 0.3 * from_middle.min(1.0).powi(2))
    };
    walls + SOFTBOXES.iter().map(softbox).sum::<Vec3>()
}

pub fn panorama() -> Panorama {
    let size = UVec2::new(1024, 512);
    let image = Image::from_fn(size, |texel| {
        let share = (texel.as_dvec2() + 0.5) / size.as_dvec2();
        radiance(bearing(90.0 - 180.0 * share.y, 360.0 * share.x - 180.0).as_vec3()).extend(0.0)
    });
    Panorama::new(size, image.pixels)
}
