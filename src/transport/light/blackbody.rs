//! The colour of a body that glows with its own heat: Planck's law, B(λ) ∝ λ⁻⁵/(e^(c₂/λT) − 1).
//!
//! The eye is the CIE 1931 observer, in the multi-lobe fit of Wyman, Sloan and Shirley 2013. Below
//! about 1900 K the colour is redder than sRGB can show, and its negative blue is left out.

use std::sync::LazyLock;

use glam::{DMat3, DVec3};

use crate::math::LUMINANCE;

/// c₂, in nanometre kelvins.
const SECOND_RADIATION_CONSTANT: f64 = 1.438_777e7;

/// Each lobe of x̄, ȳ and z̄: its height, its peak in nm, and 1/width below and above that.
const LOBES: [&[[f64; 4]]; 3] = [
    &[[0.362, 442.0, 0.0624, 0.0374], [1.056, 599.8, 0.0264, 0.0323], [-0.065, 501.1, 0.049, 0.0382]],
    &[[0.821, 568.8, 0.0213, 0.0247], [0.286, 530.9, 0.0613, 0.0322]],
    &[[1.217, 437.0, 0.0845, 0.0278], [0.681, 459.0, 0.0385, 0.0725]],
];

/// By columns (IEC 61966-2-1).
const XYZ_TO_RGB: DMat3 =
    DMat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.204, -0.4986, 0.0415, 1.057]);

/// Wavelengths in nm, each with the red, green and blue that it gives.
static OBSERVER: LazyLock<Vec<(f64, DVec3)>> = LazyLock::new(|| {
    let response = |nm: f64| {
        let lobe = |&[height, peak, below, above]: &[f64; 4]| {
            height * (-0.5 * ((nm - peak) * if nm < peak { below } else { above }).powi(2)).exp()
        };
        (nm, XYZ_TO_RGB * DVec3::from_array(LOBES.map(|lobes| lobes.iter().map(lobe).sum())))
    };
    (380..=760).step_by(10).map(f64::from).map(response).collect()
});

/// With a luminance of 1.
pub fn color(kelvin: f64) -> DVec3 {
    let planck = |nm: f64| nm.powi(-5) / (SECOND_RADIATION_CONSTANT / (nm * kelvin)).exp_m1();
    let color = OBSERVER.iter().map(|&(nm, response)| response * planck(nm)).sum::<DVec3>().max(DVec3::ZERO);
    color / color.dot(LUMINANCE.as_dvec3())
}
