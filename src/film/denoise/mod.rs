//! Makes a picture of few samples look clean.
//!
//! It is for the eye alone: nothing that it makes goes back into a film or into a figure.

mod airlight;
mod atrous;
mod edges;
mod planes;
mod sparkles;

use airlight::Airlight;
use atrous::Pass;
use glam::{IVec2, Vec3};
use planes::Planes;

use super::{Film, Image};
use crate::math::dispatch;
use crate::transport::{Cancelled, Plane};

const STEPS: [isize; 4] = [1, 2, 4, 8];
/// Above this many times the screen's white, brightness is filtered as its logarithm. Else glitter would grow a halo.
const KNEE: f32 = 1.25;

/// A noisy picture with its surfaces' colours divided out, and what tells its surfaces apart.
pub struct Guided {
    pub light: Image,
    pub(super) albedo: Image,
    pub normal: Image,
    /// As [`Plane::Depth`].
    pub depth: Image,
    /// Whether pixels of different depths are kept apart.
    depth_divides: bool,
    /// Of the light's mean; nothing if the pixels' own samples cannot tell.
    pub variance: Option<Image<f32>>,
    pub samples: u32,
    /// In traced fog, its light, which `light` then leaves out.
    pub airlight: Option<Box<Airlight>>,
}

impl Guided {
    /// From a film that keeps guides and variance.
    pub fn of(film: &Film) -> Self {
        Self::of_all_but(film, None)
    }

    /// `emitted` is a part of the film's light that is left out.
    pub fn of_all_but(film: &Film, emitted: Option<&Image>) -> Self {
        let plane = if film.keeps(Plane::Unveiled) { Plane::Unveiled } else { Plane::Radiance };
        let (mean, depth) = (film.plane(plane), film.plane(Plane::Depth));
        // The sky counts as white, and the floor keeps black surfaces from dividing by zero.
        let albedo = film.plane(Plane::Albedo).zip(&depth, |albedo, depth| albedo + (1.0 - depth.y) + 0.04);
        let variance = film
            .standard_error_of(plane)
            .map(|error| error.zip(&albedo, |error, albedo| ((error / albedo).element_sum() / 3.0).powi(2)));
        let reflected = emitted.map(|emitted| mean.zip(emitted, |mean, emitted| (mean - emitted).max(Vec3::ZERO)));
        let mut light = reflected.as_ref().unwrap_or(&mean).zip(&albedo, |mean, albedo| mean / albedo);
        let mut normal = film.plane(Plane::Normal);
        if let Some(emitted) = emitted {
            // A lamp is a surface of its own, even where it is flush with a ceiling.
            normal = normal.zip(emitted, |normal, emitted| if emitted == Vec3::ZERO { normal } else { normal + 2.0 });
        }
        let in_fog = plane == Plane::Unveiled;
        if in_fog {
            light = without_fireflies(&light, variance.as_ref());
        }
        Self {
            airlight: in_fog.then(|| Box::new(Airlight::of(film, &mean, &depth))),
            depth_divides: true,
            light,
            albedo,
            normal,
            depth,
            variance,
            samples: film.samples(),
        }
    }

    /// A beam is the one light that no path can aim for, so bodies that scatter it sparkle. `scatters` says which those
    /// are, by their numbers. Returns whether any is in view.
    pub fn spread_sparkles(&mut self, scatters: &[bool]) -> bool {
        let body = self.depth.map(|depth| depth.y > 0.0 && scatters.get(depth.z as usize) == Some(&true));
        let is_seen = body.pixels.contains(&true);
        if is_seen {
            (self.light, self.variance) = sparkles::spread(&self.light, self.variance.as_ref(), &body, self.samples);
        }
        is_seen
    }

    /// For a screen that multiplies radiance by `gain`. Nothing if cancelled.
    pub fn denoised(&self, gain: f32, cancelled: Cancelled) -> Option<Image> {
        let (size, wanted) = (self.light.size, || (!cancelled()).then_some(()));
        let over_knee = |color: Vec3| color.element_sum() * (gain / (3.0 * KNEE));
        let brightness = self.light.zip(&self.albedo, |light, albedo| over_knee(light * albedo).max(1.0));
        let noisy = Planes::new(size, |pixel| {
            let (over, variance) = (brightness.at(pixel), self.variance.as_ref().map_or(0.0, |all| all.at(pixel)));
            let kept = if over > 1.0 { (1.0 + over.ln()) / over } else { 1.0 };
            (self.light.at(pixel) * kept).extend(variance / (over * over)).into()
        });
        wanted()?;
        let surfaces = Planes::new(size, |pixel| {
            self.normal.at(pixel).extend(self.depth.at(pixel).x * f32::from(self.depth_divides)).into()
        });

        wanted()?;
        let (mut light, mut spare) = (noisy.blank(), noisy);
        let first = if self.variance.is_some() { Pass::SmoothVariance } else { Pass::EstimateVariance };
        light.fill(|y, row| dispatch!(simd => first.run(simd, &spare, &surfaces, y, row)));
        for step in STEPS {
            wanted()?;
            spare.fill(|y, row| dispatch!(simd => Pass::Filter(step).run(simd, &light, &surfaces, y, row)));
            std::mem::swap(&mut light, &mut spare);
        }

        wanted()?;
        let (mut picture, mut roughness) = (surfaces, spare);
        let airlight = match &self.airlight {
            Some(airlight) => Some(airlight.denoised(gain, cancelled)?),
            None => None,
        };
        let in_front = |pixel| airlight.as_ref().map_or(Vec3::ZERO, |airlight| airlight.at(pixel));
        picture.set(|pixel| {
            let ((light, variance), albedo) = (light.at(pixel), self.albedo.at(pixel));
            (light * albedo + in_front(pixel)).extend(variance * (albedo.element_sum() / 3.0).powi(2)).into()
        });
        roughness.fill(|y, row| dispatch!(simd => edges::roughness(simd, &picture, y, row)));
        wanted()?;
        light.fill(|y, row| dispatch!(simd => edges::smooth(simd, [&picture, &roughness], self.samples, y, row)));
        wanted().map(|()| {
            Image::from_fn(size, |pixel| {
                let (color, before) = (light.at(pixel).0, brightness.at(pixel));
                let over = over_knee(color);
                if over <= 1.0 {
                    return color;
                }
                // A pixel gets back at most what it had, for the exponential would blow up any error.
                let restored = (over - 1.0).exp().min(before).max(over);
                // The logarithm loses a highlight's light, and far above white its noise cannot be seen. That of fog can.
                let raw_share = (over - 1.0).min(1.0) * f32::from(self.depth_divides && self.airlight.is_none());
                color * (restored + (before - restored) * raw_share) / over
            })
        })
    }
}

/// A bounce that meets the sun's aureole is far brighter than the rest, and the filter would spread it into a blotch.
/// So a pixel whose light is nearly all one sample's is held to little more than its brightest neighbour.
fn without_fireflies(light: &Image, variance: Option<&Image<f32>>) -> Image {
    let brightness = light.map(|light| light.element_sum() / 3.0);
    Image::from_fn(light.size, |pixel| {
        let own = brightness.at(pixel);
        if variance.is_some_and(|variance| variance.at(pixel) < 0.4 * own * own) {
            return light.at(pixel);
        }
        let around = [0, 1, 2, 3, 5, 6, 7, 8].map(|at| pixel.as_ivec2() + IVec2::new(at % 3 - 1, at / 3 - 1));
        let most = 1.5 * around.into_iter().map(|other| brightness.clamped(other)).fold(0.0, f32::max);
        light.at(pixel) * if own > most { most / own } else { 1.0 }
    })
}
