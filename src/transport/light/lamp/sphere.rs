//! A glowing ball or ellipsoid, sampled by solid angle.
//!
//! Squeezed into a unit ball, it fills a cone of sinθ = 1/d, which is sampled uniformly. Stretching a
//! unit vector ω back by the diagonal matrix A multiplies its density by |Aω|³/det A.

use std::f32::consts::TAU;

use glam::DVec3;

use super::shape::ShapeSample;
use super::tree::Cluster;
use crate::math::{Float, Frame, Mask, Simd, Vector};
use crate::transport::sampling::warp::uniform_cone;

pub fn cluster(radii: DVec3) -> Cluster {
    let mean_outline = std::f64::consts::PI * radii.dot(DVec3::new(radii.y, radii.z, radii.x)) / 3.0;
    Cluster::all_round(radii.max_element(), mean_outline)
}

/// For a receiver at `distance_squared` from the unit ball's centre: whether it is outside, and the cone's 1 − cosθ.
#[inline(always)]
fn cone<S: Simd>(distance_squared: Float<S>) -> (Mask<S>, Float<S>) {
    let sin_squared = 1.0 / distance_squared;
    (distance_squared.gt(1.0), sin_squared / (1.0 + (1.0 - sin_squared).sqrt()))
}

/// `stretch` is |Aω|.
#[inline(always)]
fn solid_angle<S: Simd>(radii: Vector<S>, versine: Float<S>, stretch: Float<S>) -> Float<S> {
    let shares = radii * (1.0 / stretch);
    TAU * versine * shares.x * shares.y * shares.z
}

#[inline(always)]
pub fn sample<S: Simd>(radii: Vector<S>, receiver: Vector<S>, u: [Float<S>; 2]) -> ShapeSample<S> {
    let to_centre = -receiver / radii;
    let (distance_squared, distance) = (to_centre.length_squared(), to_centre.length());
    let (outside, versine) = cone(distance_squared);
    let in_cone = uniform_cone(versine, u);
    let direction = Frame::about(to_centre * (1.0 / distance)).to_world(in_cone);
    let stretched = direction * radii;
    let stretch = stretched.length();
    let half_chord = (1.0 - distance_squared * (in_cone.x.squared() + in_cone.y.squared())).max(0.0).sqrt();
    let to_surface = distance * in_cone.z - half_chord;
    let normal = direction.mul_add(to_surface, -to_centre) / radii;
    let weight = solid_angle(radii, versine, stretch);
    ShapeSample {
        valid: outside & weight.gt(1e-30),
        wi: stretched * (1.0 / stretch),
        distance: to_surface * stretch,
        cos_at_lamp: half_chord / (normal.length() * stretch),
        pdf: 1.0 / weight,
        weight,
    }
}

/// For a direction `wi` that meets it.
#[inline(always)]
pub fn pdf<S: Simd>(radii: Vector<S>, receiver: Vector<S>, wi: Vector<S>) -> Float<S> {
    let squeeze = 1.0 / radii;
    let (outside, versine) = cone((receiver * squeeze).length_squared());
    (1.0 / solid_angle(radii, versine, 1.0 / (wi * squeeze).length())).only(outside)
}
