//! The colour of a body that glows with its own heat: Planck's law, B(λ) ∝ λ⁻⁵/(e^(c₂/λT) − 1).
//!
//! Below about 1900 K the colour is redder than sRGB can show, and its negative blue is left out.

use std::sync::LazyLock;

use glam::DVec3;

use super::spectrum::response;
use crate::math::LUMINANCE;

/// c₂, in nanometre kelvins.
const SECOND_RADIATION_CONSTANT: f64 = 1.438_777e7;

/// Wavelengths in nm, each with the red, green and blue that it gives.
static OBSERVER: LazyLock<Vec<(f64, DVec3)>> =
    LazyLock::new(|| (380..=760).step_by(10).map(f64::from).map(|nm| (nm, response(nm))).collect());

/// With a luminance of 1.
pub fn color(kelvin: f64) -> DVec3 {
    let planck = |nm: f64| nm.powi(-5) / (SECOND_RADIATION_CONSTANT / (nm * kelvin)).exp_m1();
    let color = OBSERVER.iter().map(|&(nm, response)| response * planck(nm)).sum::<DVec3>().max(DVec3::ZERO);
    color / color.dot(LUMINANCE.as_dvec3())
}
