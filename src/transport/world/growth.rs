//! Bodies that hold a medium grow by a few rounding errors, so that rays meet their faces in a sure order.
//!
//! Where one stands exactly on something opaque, rays then meet that first and never slip into it. Where
//! two share a face, the smaller one, which counts there, sticks out. A film too thin for a ray to start
//! inside is made thicker and fainter, which leaves its optical depth as it was.

use std::cmp::Reverse;

use glam::{DAffine3, DVec3};

use crate::transport::geometry::{Bounds, Instance, Solid, axis_lengths};
use crate::transport::medium::Homogeneous;

/// As shares of a body's largest coordinate: the least growth, how much further a body grows than one
/// that it overlaps, and the least thickness.
const GROWTH: f64 = 2e-6;
const STEP: f64 = 8e-6;
const THINNEST: f64 = 1.6e-5;
/// Only so many of the largest bodies are looked at for overlaps.
const MOST_CONTAINERS: usize = 256;

pub struct Interior {
    /// Of the instance that it fills.
    pub index: usize,
    pub medium: Homogeneous,
    pub to_world: DAffine3,
}

/// Also sorts `interiors` from the largest to the smallest.
pub fn grow(instances: &mut [Instance], interiors: &mut [Interior]) {
    interiors.sort_by_key(|interior| Reverse(instances[interior.index].bounds.half_area().to_bits()));
    let mut containers: Vec<(Bounds, f64)> = Vec::new();
    for Interior { index, medium, to_world } in interiors {
        let Instance { bounds, object, .. } = instances[*index];
        let (solid, magnitude) =
            (instances[*index].solid().clone(), f64::from(bounds.min.abs().max(bounds.max.abs()).max_element()));
        let overlapping = containers.iter().filter(|(other, _)| other.overlaps(bounds));
        let growth = overlapping.map(|&(_, growth)| growth).fold(GROWTH * magnitude, f64::max);
        containers.extend((containers.len() < MOST_CONTAINERS).then_some((bounds, growth + STEP * magnitude)));

        let local = solid.bounds();
        let size = local.size().as_dvec3() * axis_lengths(to_world);
        let mut scale = 1.0 + (2.0 * growth / size).min(DVec3::splat(1e-3));
        let (thickness, across) = (size.min_element(), size.min_position());
        let is_film = size.cmpgt(DVec3::splat(100.0 * thickness)).bitmask().count_ones() == 2;
        if is_film && !matches!(solid, Solid::Mesh(_)) && thickness < THINNEST * magnitude {
            scale[across] = THINNEST * magnitude / thickness;
            (medium.sigma_a, medium.sigma_s) =
                (medium.sigma_a / scale[across] as f32, medium.sigma_s / scale[across] as f32);
        }
        let centre = DAffine3::from_translation(local.centre().as_dvec3());
        instances[*index] =
            Instance::new(solid, *to_world * centre * DAffine3::from_scale(scale) * centre.inverse(), object);
    }
}
