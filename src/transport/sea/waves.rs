//! A sum of Gerstner waves on deep water, each with ω = √(g·k).
//!
//! The water that rests at p is at p − chop·Σ a·d·sinφ, at the height Σ a·cosφ, where
//! φ = k·d·p − ω·t + φ₀. Ripples only tilt the normal. A stronger wind scales every length by U².

use std::f64::consts::TAU;

use glam::{DVec2, Vec2};

use crate::math::watch::watch;
use crate::math::{Float, Mask, Simd, Vector};

pub const GRAVITY: f64 = 9.81;
/// In metres a second.
pub const DEFAULT_WIND: f64 = 8.0;
/// A weaker wind raises no waves at all.
const CALM: f64 = 0.1;
/// Wavelength at the default wind, and heading in degrees from +X toward +Z.
const MAIN: [(f64, f64); 6] = [(40.0, 0.0), (23.0, 18.0), (13.0, -24.0), (7.5, 35.0), (4.3, -12.0), (2.5, 47.0)];
const MAIN_STEEPNESS: f64 = 0.12;
/// The same. No two have a common period, so their pattern never repeats.
const RIPPLES: [(f64, f64); 12] = [
    (1.63, -37.3),
    (1.47, 68.9),
    (1.27, 17.6),
    (1.13, 98.7),
    (0.937, -55.1),
    (0.881, -6.8),
    (0.751, 49.3),
    (0.659, -80.2),
    (0.571, 21.9),
    (0.491, -42.1),
    (0.397, 70.3),
    (0.311, -13.1),
];
const RIPPLE_STEEPNESS: f64 = 0.042;
/// The roughness α of all that is finer than the ripples, in a wind and in a calm.
const FINEST_ROUGHNESS: [f32; 2] = [0.03, 0.004];

/// Lengths at this wind, over those at the default.
pub fn scale(wind: f64) -> f64 {
    if wind < CALM { 1.0 } else { (wind / DEFAULT_WIND).powi(2) }
}

pub fn angular_frequency(wavenumber: f64) -> f64 {
    (GRAVITY * wavenumber).sqrt()
}

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub length: f32,
    pub heading: Vec2,
    /// k·a.
    pub steepness: f32,
    /// At the origin, in turns.
    phase: f32,
}

impl Wave {
    #[inline(always)]
    fn sin_cos<S: Simd>(&self, [x, z]: [Float<S>; 2]) -> (Float<S>, Float<S>) {
        let turns = self.heading / self.length;
        x.mul_add(turns.x, z.mul_add(turns.y, self.phase)).sin_cos_turns()
    }

    /// 1 if the wave is several times longer than `detail`, and 0 if it is too short to show.
    #[inline(always)]
    fn resolved<S: Simd>(&self, detail: Float<S>) -> Float<S> {
        detail.mul_add(-5.0 / self.length, 2.0).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug)]
pub struct Waves {
    pub main: Vec<Wave>,
    pub ripples: Vec<Wave>,
    pub chop: f32,
    pub scale: f32,
}

/// The surface at one point.
pub struct Patch<S: Simd> {
    /// Upward, unless the surface has folded over.
    pub normal: Vector<S>,
    /// The area here over the area at rest, seen from above. The surface folds where it is ≤ 0.
    pub jacobian: Float<S>,
    /// The ripples' slope, over its usual size. It frays the edge of foam.
    lace: Float<S>,
    /// α of the waves that are too small to show.
    pub roughness: Float<S>,
    /// How the point moves with its place of rest along X and Z.
    tangents: [Vector<S>; 2],
}

impl<S: Simd> Patch<S> {
    /// Where the Jacobian is below about `bound`. At 0, exactly where the surface has folded.
    #[inline(always)]
    pub fn breaks(&self, bound: f32) -> Mask<S> {
        self.jacobian.le(bound * self.lace.mul_add(0.6, 1.0).max(0.0))
    }

    /// For a line that rises along `direction` from `offset` beside the patch: the distance to the tangent
    /// plane, and how far from the patch's the water there rests. Steep and folded water counts as less so.
    #[inline(always)]
    pub fn met_by(&self, offset: Vector<S>, direction: Vector<S>) -> (Float<S>, [Float<S>; 2]) {
        let [along_x, along_z] = self.tangents;
        let normal = along_z.cross(along_x);
        let normal = Vector { y: normal.y.max(0.3), ..normal };
        let distance = (-offset.dot(normal) / direction.dot(normal).max(0.1)).max(1e-5);
        let met = direction.mul_add(distance, offset) * (1.0 / normal.y);
        (distance, [met.x * along_z.z - met.z * along_z.x, met.z * along_x.x - met.x * along_x.z])
    }
}

impl Waves {
    /// About `origin`. Phases are reduced in f64, so neither distance nor time costs precision.
    pub fn new(wind: f64, chop: f64, time: f64, origin: DVec2) -> Self {
        let (scale, mut offset) = (scale(wind), 0.0);
        let mut wave = |(length, heading): (f64, f64), steepness: f64| {
            let turns_per_metre = DVec2::from_angle(heading.to_radians()) / (length * scale);
            offset += 0.381_966 + 0.17 * offset;
            let frequency = angular_frequency(TAU * turns_per_metre.length()) / TAU;
            Wave {
                length: turns_per_metre.length_recip() as f32,
                heading: turns_per_metre.normalize().as_vec2(),
                steepness: steepness as f32,
                phase: (turns_per_metre.dot(origin) - frequency * time + offset).fract() as f32,
            }
        };
        let main = MAIN.map(|each| wave(each, MAIN_STEEPNESS));
        let ripples = RIPPLES.map(|each| wave(each, RIPPLE_STEEPNESS));
        Self {
            main: main.into_iter().filter(|_| wind >= CALM).collect(),
            ripples: ripples.into_iter().filter(|_| wind >= CALM).collect(),
            chop: chop as f32,
            scale: scale as f32,
        }
    }

    /// Where the water that rests at `rest` is, without the waves that `detail` cannot resolve.
    #[inline(always)]
    pub fn position<S: Simd>(&self, rest: [Float<S>; 2], detail: Float<S>) -> Vector<S> {
        let level = Float::splat(detail.simd(), 0.0);
        let mut point = Vector::new(rest[0], level, rest[1]);
        for wave in &self.main {
            let (sin, cos) = wave.sin_cos(rest);
            let amplitude = wave.resolved(detail) * (wave.steepness * wave.length / TAU as f32);
            let sway = -self.chop * amplitude * sin;
            let lift = amplitude * cos;
            point += Vector::new(sway * wave.heading.x, lift, sway * wave.heading.y);
            watch!(S; self.chop, wave.length, sin, cos, amplitude, sway, lift, point);
        }
        point
    }

    /// From the derivatives of [`Waves::position`]. `detail` is the size of a pixel there.
    #[inline(always)]
    pub fn patch<S: Simd>(&self, rest: [Float<S>; 2], detail: Float<S>) -> Patch<S> {
        let zero = detail * 0.0;
        // The squeeze is symmetric: xx, xz and zz.
        let (mut slope, mut squeeze, mut true_squeeze) = ([zero; 2], [zero; 3], [zero; 3]);
        let mut hidden_variance = zero + FINEST_ROUGHNESS[usize::from(self.main.is_empty())].powi(2);
        let mut slope_of_main = slope;
        for (waves, chop) in [(&self.main, self.chop), (&self.ripples, 0.0)] {
            slope_of_main = slope;
            for wave in waves {
                let ((sin, cos), shown, Vec2 { x, y: z }) = (wave.sin_cos(rest), wave.resolved(detail), wave.heading);
                slope[0] -= shown * sin * (wave.steepness * x);
                slope[1] -= shown * sin * (wave.steepness * z);
                hidden_variance += (1.0 - shown * shown) * (0.5 * wave.steepness.powi(2));
                if chop > 0.0 {
                    for (index, share) in [x * x, x * z, z * z].into_iter().enumerate() {
                        true_squeeze[index] += cos * (chop * wave.steepness * share);
                        squeeze[index] += shown * cos * (chop * wave.steepness * share);
                    }
                }
            }
        }
        let along_x = Vector::new(1.0 - squeeze[0], slope[0], -squeeze[1]);
        let along_z = Vector::new(-squeeze[1], slope[1], 1.0 - squeeze[2]);
        let normal = along_z.cross(along_x);
        Patch {
            normal: normal * (1.0 / normal.length().max(1e-12)),
            jacobian: (1.0 - true_squeeze[0]) * (1.0 - true_squeeze[2]) - true_squeeze[1].squared(),
            lace: (slope[0] - slope_of_main[0] + slope[1] - slope_of_main[1]) * (0.4 / RIPPLE_STEEPNESS as f32),
            roughness: hidden_variance.sqrt(),
            tangents: [Vector { y: slope_of_main[0], ..along_x }, Vector { y: slope_of_main[1], ..along_z }],
        }
    }
}
