//! Single wavelengths: their colours, and how much more or less glass bends them.
//!
//! The eye is the CIE 1931 observer, in the multi-lobe fit of Wyman, Sloan and Shirley 2013. The index
//! follows Cauchy's law, η = A + B/λ², through its value at the Fraunhofer line d and the Abbe number
//! V = (η_d − 1)/(η_F − η_C). Pure colours lie outside sRGB, and their negative channels are left out.

use std::sync::LazyLock;

use glam::{DMat3, DVec3};

use crate::math::{Float, Rgb, Rows, Simd, padded};

/// Each lobe of x̄, ȳ and z̄: its height, its peak in nm, and 1/width below and above that.
const LOBES: [&[[f64; 4]]; 3] = [
    &[[0.362, 442.0, 0.0624, 0.0374], [1.056, 599.8, 0.0264, 0.0323], [-0.065, 501.1, 0.049, 0.0382]],
    &[[0.821, 568.8, 0.0213, 0.0247], [0.286, 530.9, 0.0613, 0.0322]],
    &[[1.217, 437.0, 0.0845, 0.0278], [0.681, 459.0, 0.0385, 0.0725]],
];

/// By columns (IEC 61966-2-1).
const XYZ_TO_RGB: DMat3 =
    DMat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.204, -0.4986, 0.0415, 1.057]);

/// The Fraunhofer lines F, d and C, in nm.
const LINES: [f64; 3] = [486.13, 587.56, 656.27];
const VISIBLE: [f64; 2] = [390.0, 710.0];
const BANDS: usize = 512;

/// The red, green and blue that light of this wavelength gives.
pub fn response(nm: f64) -> DVec3 {
    let lobe = |&[height, peak, below, above]: &[f64; 4]| {
        height * (-0.5 * ((nm - peak) * if nm < peak { below } else { above }).powi(2)).exp()
    };
    XYZ_TO_RGB * DVec3::from_array(LOBES.map(|lobes| lobes.iter().map(lobe).sum()))
}

/// Bands of equal brightness: each one's tint, and the shift at its two ends.
static TABLE: LazyLock<Rows<8>> = LazyLock::new(|| {
    const STEPS: usize = 16_384;
    let wavelength = |step: usize| VISIBLE[0] + (VISIBLE[1] - VISIBLE[0]) * step as f64 / STEPS as f64;
    let [f, d, c] = LINES.map(|nm| nm.powi(-2));
    let shift = |step: usize| ((wavelength(step).powi(-2) - d) / (f - c)) as f32;
    let colors: Vec<DVec3> = (0..STEPS).map(|step| response(wavelength(step)).max(DVec3::ZERO)).collect();
    // Every step goes into one band, so the bands' mean is exactly white.
    let (scale, mut step, mut total) = (BANDS as f64 / colors.iter().sum::<DVec3>(), 0, 0.0);
    let band = |number: usize| {
        let (first, mut tint) = (step, DVec3::ZERO);
        while step < STEPS && (total < 3.0 * (number + 1) as f64 || number + 1 == BANDS) {
            let color = colors[step] * scale;
            (tint, total, step) = (tint + color, total + color.element_sum(), step + 1);
        }
        padded(&[tint.x as f32, tint.y as f32, tint.z as f32, shift(first), shift(step)])
    };
    (0..BANDS).map(band).collect()
});

#[derive(Clone, Copy)]
pub struct Wavelength<S: Simd> {
    /// What white light is multiplied by once only this wavelength is left. Its mean is 1.
    pub tint: Rgb<S>,
    /// (η − η_d)/(η_F − η_C).
    pub shift: Float<S>,
}

impl<S: Simd> Wavelength<S> {
    /// From violet to red, as `u` runs from 0 to 1.
    #[inline(always)]
    pub fn sample(u: Float<S>) -> Self {
        let place = u * BANDS as f32;
        let [red, green, blue, from, to] = TABLE.gather(place.to_integer());
        Self { tint: Rgb::new(red, green, blue), shift: from.lerp(to, place - place.floor()) }
    }
}
