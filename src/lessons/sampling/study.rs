//! Small pictures of the boxes, split into bands. "Brightness" is their green channel.

use glam::UVec2;
use rayon::prelude::*;

use super::Boxes;
use crate::film::{Film, Image, Layers};
use crate::lessons::kit::{Effort, Estimate, Figure, Lesson, seeds};
use crate::scene::{Scene, Sky};
use crate::transport::Settings;
use crate::transport::World;
use crate::transport::bsdf::HemisphereSampling;
use crate::transport::sampling::Pattern;

/// Pixels by whether their first hit sees the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Band {
    Whole,
    Shadow,
    Sunlit,
}

impl Band {
    pub const ALL: [Self; 3] = [Self::Whole, Self::Shadow, Self::Sunlit];

    pub fn key(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Shadow => "shadow",
            Self::Sunlit => "sunlit",
        }
    }

    pub fn label(self) -> Figure {
        Figure::Label(self.key())
    }
}

pub struct Study<'a> {
    pub boxes: Boxes,
    pub size: UVec2,
    pub effort: Effort<'a>,
    world: World,
    /// Each pixel's band; `Whole` for the sky, which is in neither of the others.
    bands: Image<Band>,
}

impl<'a> Study<'a> {
    pub fn of(lesson: &dyn Lesson, boxes: &Boxes, size: UVec2, effort: Effort<'a>) -> Option<Self> {
        Self::new(lesson.alone(), boxes, size, effort)
    }

    pub fn new(scene: Scene, boxes: &Boxes, size: UVec2, effort: Effort<'a>) -> Option<Self> {
        let sun_only = Scene { sky: Sky::default(), ..scene.clone() }.snapshot();
        let first_hit = Settings { bounces: Some(1), ..boxes.settings(Pattern::Random, 0) };
        let film = effort.expose(&sun_only, first_hit, size, Layers { guides: true, ..Layers::default() }, 1)?;
        let bands = film.mean().zip(&film.plane(crate::transport::Plane::Depth), |sunlight, depth| match depth.y {
            0.0 => Band::Whole,
            _ if sunlight.y > 0.0 => Band::Sunlit,
            _ => Band::Shadow,
        });
        Some(Self { boxes: boxes.clone(), size, effort, world: scene.snapshot(), bands })
    }

    pub fn film(&self, settings: Settings, samples: u32) -> Option<Film> {
        self.effort.expose(
            &self.world,
            settings,
            self.size,
            Layers { variance: true, direct: true, guides: false },
            samples,
        )
    }

    pub fn picture(&self, settings: Settings, samples: u32) -> Option<Image> {
        Some(self.effort.expose(&self.world, settings, self.size, Layers::default(), samples)?.mean())
    }

    pub fn random(&self, seed: u64) -> Settings {
        self.boxes.settings(Pattern::Random, seed)
    }

    /// What the pictures converge to, from samples that none of them uses.
    pub fn reference(&self, samples: u32) -> Option<Image> {
        let seed = seeds(self.effort.seed, "reference").next()?;
        self.picture(
            Settings { hemisphere: HemisphereSampling::Cosine, ..self.boxes.settings(Pattern::Sobol, seed) },
            samples,
        )
    }

    /// Runs `measure` with `count` independent seeds.
    pub fn repeat<T: Send>(
        &self,
        purpose: &str,
        count: usize,
        measure: impl Fn(u64) -> Option<T> + Sync + Send,
    ) -> Option<Vec<T>> {
        seeds(self.effort.seed, purpose).take(count).collect::<Vec<_>>().into_par_iter().map(measure).collect()
    }

    pub fn brightness<'b>(&'b self, image: &'b Image, band: Band) -> impl Iterator<Item = f64> + 'b {
        let pixels = image.pixels.iter().zip(&self.bands.pixels);
        pixels.filter(move |&(_, &of)| band == Band::Whole || of == band).map(|(pixel, _)| pixel.y.into())
    }

    pub fn pixels(&self, band: Band) -> usize {
        self.bands.pixels.iter().filter(|&&of| band == Band::Whole || of == band).count()
    }

    pub fn mean(&self, image: &Image, band: Band) -> f64 {
        self.brightness(image, band).sum::<f64>() / self.pixels(band) as f64
    }

    pub fn rms(&self, image: &Image, band: Band) -> f64 {
        (self.brightness(image, band).map(|value| value * value).sum::<f64>() / self.pixels(band) as f64).sqrt()
    }

    pub fn rms_error(&self, image: &Image, reference: &Image, band: Band) -> f64 {
        self.rms(&image.zip(reference, |value, truth| value - truth), band)
    }

    /// A band's mean, with the ± that its pixels' own variances give. Needs two samples or more.
    pub fn mean_with_error(&self, film: &Film, band: Band) -> Estimate {
        let error = film
            .standard_error()
            .map_or(f64::NAN, |errors| self.rms(&errors, band) / (self.pixels(band) as f64).sqrt());
        Estimate { value: self.mean(&film.mean(), band), error }
    }
}
