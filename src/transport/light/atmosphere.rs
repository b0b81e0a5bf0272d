//! The Earth's atmosphere, after Hillaire 2020: the sky's radiance for a sun of irradiance 1.
//!
//! Single scattering is marched along each view ray. Higher orders are taken as isotropic and
//! summed as a geometric series. Lengths are in metres, and f64, because the planet is so large.

use std::f64::consts::PI;
use std::sync::LazyLock;

use glam::{DVec3, UVec2, Vec2, dvec3};

use crate::math::{Texture, apart, lane};
use crate::transport::medium::phase;

const GROUND: f64 = 6360e3;
const DEPTH: f64 = 100e3;
const EYE: DVec3 = dvec3(0.0, GROUND + 50.0, 0.0);
const GROUND_ALBEDO: f64 = 0.2;
const MIE_G: f32 = 0.8;

/// Coefficients per metre at one place.
struct Air {
    rayleigh: DVec3,
    mie: f64,
    haze_absorption: f64,
    ozone: DVec3,
}

impl Air {
    fn at(point: DVec3) -> Self {
        let height = (point.length() - GROUND).max(0.0);
        let haze = (-height / 1200.0).exp() * 1e-6;
        Self {
            rayleigh: dvec3(5.802, 13.558, 33.1) * 1e-6 * (-height / 8000.0).exp(),
            mie: 3.996 * haze,
            haze_absorption: 0.444 * haze,
            ozone: dvec3(0.650, 1.881, 0.085) * 1e-6 * (1.0 - (height - 25e3).abs() / 15e3).max(0.0),
        }
    }

    fn extinction(&self) -> DVec3 {
        self.rayleigh + self.mie + self.haze_absorption + self.ozone
    }
}

fn rising(sine: f64) -> DVec3 {
    dvec3((1.0 - sine * sine).max(0.0).sqrt(), sine, 0.0)
}

/// The distance to the ground, if the ray meets it.
fn to_ground(from: DVec3, direction: DVec3) -> Option<f64> {
    let middle = -from.dot(direction);
    let half_chord_squared = GROUND * GROUND - from.length_squared() + middle * middle;
    (middle > 0.0 && half_chord_squared > 0.0).then(|| middle - half_chord_squared.sqrt())
}

/// The middle and the length of each step to the ground or to space. The near ones are short.
fn steps(from: DVec3, direction: DVec3, count: u32) -> impl Iterator<Item = (DVec3, f64)> {
    let middle = -from.dot(direction);
    let to_space = middle + ((GROUND + DEPTH).powi(2) - from.length_squared() + middle * middle).max(0.0).sqrt();
    let length = to_ground(from, direction).unwrap_or(to_space);
    let at = move |step: u32| length * (f64::from(step) / f64::from(count)).powi(2);
    (0..count).map(move |step| (from + direction * 0.5 * (at(step) + at(step + 1)), at(step + 1) - at(step)))
}

/// From the ground to space toward a sun at this sine of elevation: by air and haze, and by ozone.
pub fn optical_depths(sine: f64) -> (DVec3, DVec3) {
    steps(EYE.with_y(GROUND), rising(sine.max(0.0)), 256).fold(Default::default(), |(air, ozone), (point, length)| {
        let here = Air::at(point);
        (air + (here.extinction() - here.ozone) * length, ozone + here.ozone * length)
    })
}

/// A function of height and of the sun's elevation, finest near the ground and the horizon.
struct BySunAndHeight(Texture);

impl BySunAndHeight {
    fn new(size: UVec2, value: impl Fn(DVec3, DVec3) -> DVec3 + Sync) -> Self {
        Self(Texture::from_fn(size, |at| {
            let (root, height) = (2.0 * f64::from(at.x) - 1.0, DEPTH * f64::from(at.y).powi(2));
            value(DVec3::Y * (GROUND + 1.0 + height), rising(root * root.abs())).as_vec3a()
        }))
    }

    fn at(&self, point: DVec3, sun: DVec3) -> DVec3 {
        let (sine, height) = (point.normalize().dot(sun), (point.length() - GROUND).max(0.0));
        let across = 0.5 + 0.5 * sine.abs().sqrt().copysign(sine);
        self.0.at(Vec2::new(across as f32, (height / DEPTH).sqrt() as f32)).as_dvec3()
    }
}

struct Tables {
    sunlight: BySunAndHeight,
    scattered_often: BySunAndHeight,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| apart(Tables::new));

impl Tables {
    fn new() -> Self {
        let sunlight = BySunAndHeight::new(UVec2::new(97, 24), |point, sun| match to_ground(point, sun) {
            Some(_) => DVec3::ZERO,
            None => (-steps(point, sun, 32).map(|(at, length)| Air::at(at).extinction() * length).sum::<DVec3>()).exp(),
        });
        let scattered_often = BySunAndHeight::new(UVec2::new(25, 8), |point, sun| {
            const DIRECTIONS: u32 = 40;
            let (mut second_order, mut returned) = (DVec3::ZERO, DVec3::ZERO);
            for index in 0..DIRECTIONS {
                let up = 1.0 - 2.0 * (f64::from(index) + 0.5) / f64::from(DIRECTIONS);
                let direction = rising(up).rotate_y(2.399_963 * f64::from(index));
                let left = march(point, direction, 12, |at, air, weight| {
                    second_order += weight * (air.rayleigh + air.mie) * sunlight.at(at, sun) / (4.0 * PI);
                    returned += weight * (air.rayleigh + air.mie);
                });
                if let Some(ground) = to_ground(point, direction).map(|distance| point + direction * distance) {
                    second_order +=
                        left * sunlight.at(ground, sun) * ground.normalize().dot(sun).max(0.0) * GROUND_ALBEDO / PI;
                }
            }
            second_order / (f64::from(DIRECTIONS) - returned)
        });
        Self { sunlight, scattered_often }
    }
}

/// Calls `gather` with each step's ∫ transmittance ds, and returns the transmittance at the end.
fn march(from: DVec3, direction: DVec3, count: u32, mut gather: impl FnMut(DVec3, &Air, DVec3)) -> DVec3 {
    steps(from, direction, count).fold(DVec3::ONE, |left, (point, length)| {
        let air = Air::at(point);
        let after = left * (-air.extinction() * length).exp();
        gather(point, &air, (left - after) / air.extinction());
        after
    })
}

/// The share of sunlight that reaches the ground.
pub fn sun_transmittance(sine: f64) -> DVec3 {
    let (air, ozone) = optical_depths(sine);
    // The disc takes half a degree to set.
    (-air - ozone).exp() * (0.5 + sine / 0.0093).clamp(0.0, 1.0)
}

/// Radiance by sin(azimuth from the sun ÷ 2) and √sin(elevation), without the sun's disc.
pub fn sky_view(sun_sine: f64) -> Texture {
    let (sun, tables) = (rising(sun_sine), &*TABLES);
    Texture::from_fn(UVec2::new(40, 40), |at| {
        let direction = rising(f64::from(at.y).powi(2)).rotate_y(2.0 * f64::from(at.x).asin());
        let cos = lane(direction.dot(sun));
        let [rayleigh, mie] =
            [phase::rayleigh(cos), phase::henyey_greenstein(cos, MIE_G)].map(|p| f64::from(p.first()));
        let mut radiance = DVec3::ZERO;
        march(EYE, direction, 24, |point, air, weight| {
            let once = (air.rayleigh * rayleigh + air.mie * mie) * tables.sunlight.at(point, sun);
            radiance += weight * (once + (air.rayleigh + air.mie) * tables.scattered_often.at(point, sun));
        });
        radiance.as_vec3a()
    })
}
