//! What to trace, and which panes to show of it.

use std::sync::Arc;

use glam::{UVec2, Vec3};

use crate::film::display::{Look, Palette, Srgb, develop};
use crate::film::{Film, Image, Layers};
use crate::parameters::{Value, choice};
use crate::scene::{Display, Keys, Sampling, Scene};
use crate::transport::{Plane, Settings, World};

/// One film of a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    pub settings: Settings,
    /// It rests at this many samples a pixel.
    pub samples: u32,
}

/// Which of the light to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    All,
    Direct,
    Indirect,
}

choice!(Part { All = "all", Direct = "direct", Indirect = "indirect" });

/// What the window shows where it has one pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    Picture,
    Direct,
    Indirect,
    StandardError,
    Depth,
    Normal,
    Albedo,
}

choice!(Shown {
    Picture = "picture", Direct = "direct", Indirect = "indirect", StandardError = "standard_error",
    Depth = "depth", Normal = "normal", Albedo = "albedo",
});

/// What a pane shows. The numbers are those of the view's exposures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Light(usize, Part),
    Difference(usize, usize, Part),
    /// The light of the first in two colours: the part that the second has too, and the rest.
    Weights(usize, usize),
    /// From the pixel's own samples, which must be independent.
    StandardError(usize),
    /// From how all the exposures differ, which must have seeds of their own.
    Scatter,
    /// Albedo, normal or depth, of the first exposure.
    Guide(Plane),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pane {
    /// The message `pane-LABEL`, which may use `$samples`.
    pub label: &'static str,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub exposures: Vec<Exposure>,
    /// For the first exposures, the keys in which their scenes differ from the one that is viewed.
    pub changes: Vec<Vec<(String, Value)>>,
    pub panes: Vec<Pane>,
    /// Each traced pixel is shown as a square of about so many points, where single pixels are the subject.
    pub enlargement: Option<f32>,
    /// Whether each of several panes has a row of small figures, with a magnifier.
    pub has_insets: bool,
}

/// A pane's pixels.
#[derive(Clone)]
pub struct Picture {
    pub shown: Image<Srgb>,
    /// The linear values behind them; nothing if they cannot be estimated.
    pub values: Option<Image>,
    /// For false colours: the palette, and the value at its end.
    pub scale: Option<(Palette, f32)>,
    pub samples: u32,
    /// If it is a difference from a pinned picture, the RMS of that where the two overlap.
    pub rms_difference: Option<f64>,
}

impl View {
    /// The plain picture, refined until its noise is out of sight.
    pub fn plain() -> Self {
        Self::showing(Shown::Picture, &Sampling::default())
    }

    pub fn showing(shown: Shown, sampling: &Sampling) -> Self {
        let content = match shown {
            Shown::Picture => Content::Light(0, Part::All),
            Shown::Direct => Content::Light(0, Part::Direct),
            Shown::Indirect => Content::Light(0, Part::Indirect),
            Shown::StandardError => Content::Scatter,
            Shown::Depth => Content::Guide(Plane::Depth),
            Shown::Normal => Content::Guide(Plane::Normal),
            Shown::Albedo => Content::Guide(Plane::Albedo),
        };
        let exposure = |seed| Exposure { settings: sampling.settings(seed), samples: 4096 };
        let exposures = (0..if content == Content::Scatter { 4 } else { 1 }).map(exposure).collect();
        Self::of(exposures, vec![Pane { label: "picture", content }])
    }

    pub fn of(exposures: Vec<Exposure>, panes: Vec<Pane>) -> Self {
        Self { exposures, changes: Vec::new(), panes, enlargement: None, has_insets: true }
    }

    /// One for each exposure. `world` is that of `scene`.
    pub(super) fn worlds(&self, scene: &Scene, world: &Arc<World>) -> Vec<Arc<World>> {
        let of_film = |film: usize| {
            let Some(changes) = self.changes.get(film).filter(|changes| !changes.is_empty()) else {
                return world.clone();
            };
            let mut keys = Keys { scene: &mut scene.clone(), display: &mut Display::default() };
            // A worksheet has tried these when it was read.
            changes.iter().for_each(|(path, value)| _ = keys.set(path, value));
            Arc::new(keys.scene.snapshot())
        };
        (0..self.exposures.len()).map(of_film).collect()
    }

    /// The number of the exposure that a pane is of.
    pub fn film_behind(&self, pane: usize) -> usize {
        match self.panes.get(pane).map(|pane| pane.content) {
            Some(
                Content::Light(film, _)
                | Content::Difference(_, film, _)
                | Content::Weights(film, _)
                | Content::StandardError(film),
            ) => film,
            _ => 0,
        }
    }

    /// That exposure, and the part of its light.
    pub fn behind(&self, pane: usize) -> (Exposure, Part) {
        let part = match self.panes.get(pane).map(|pane| pane.content) {
            Some(Content::Light(_, part) | Content::Difference(.., part)) => part,
            _ => Part::All,
        };
        (self.exposures[self.film_behind(pane)], part)
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.panes[..], [Pane { content: Content::Light(_, Part::All), .. }])
    }

    /// The panes' pixels. Where the noise is the subject, nothing but exposure touches the samples.
    /// `cleaned` is shown in place of the light, whose values stay the raw ones.
    pub(super) fn develop(&self, films: &[Film], look: &Look, cleaned: Option<&Image>) -> Vec<Picture> {
        let raw = self.exposures.iter().any(|exposure| exposure.settings.pixel_centres);
        let look = if raw { Look { gain: look.gain, ..Look::PLAIN } } else { *look };
        self.panes.iter().map(|pane| pane.content.develop(films, &look, cleaned)).collect()
    }

    /// What the panes need exposure number `film` to keep.
    pub fn layers(&self, film: usize) -> Layers {
        // A single picture keeps them all, so that looking at another loses no samples.
        match self.exposures.len() {
            1 => Layers { variance: true, direct: true, guides: true },
            _ => self.fewest_layers(film),
        }
    }

    pub(super) fn fewest_layers(&self, film: usize) -> Layers {
        let mut layers = Layers::default();
        for pane in &self.panes {
            match pane.content {
                Content::Light(of, part) => layers.direct |= of == film && part != Part::All,
                Content::Difference(a, b, part) => layers.direct |= [a, b].contains(&film) && part != Part::All,
                Content::StandardError(of) => layers.variance |= of == film,
                Content::Guide(_) => layers.guides = true,
                Content::Scatter | Content::Weights(..) => {}
            }
        }
        layers
    }
}

impl Part {
    pub fn of(self, film: &Film) -> Image {
        match self {
            Self::All => film.mean(),
            Self::Direct => film.plane(Plane::Direct),
            Self::Indirect => film.indirect(),
        }
    }
}

impl Picture {
    /// False colours of the channel that is furthest from 0. `full_scale` is fixed, so that a falling error is seen to fall.
    fn false_colours(values: Image, palette: Palette, full_scale: f32, samples: u32) -> Self {
        let shown = palette.paint(&values.map(|color| color[color.abs().max_position()]), full_scale);
        Self { shown, values: Some(values), scale: Some((palette, full_scale)), samples, rms_difference: None }
    }

    /// Becomes its difference from `other`. They share their centre and their vertical field of view.
    pub fn subtract(&mut self, other: &Image, look: &Look) {
        let Some(values) = &self.values else { return };
        let (size, other_size) = (values.size.as_vec2(), other.size.as_vec2());
        let there = |pixel: UVec2| (pixel.as_vec2() + 0.5 - 0.5 * size) * (other_size.y / size.y) + 0.5 * other_size;
        let overlaps = |x| (0.0..=other_size.x).contains(&there(UVec2::new(x, 0)).x);
        let other = Image::from_fn(values.size, |pixel| {
            if overlaps(pixel.x) { other.bilinear(there(pixel)) } else { values.at(pixel) }
        });
        let share = (0..values.size.x).filter(|&x| overlaps(x)).count().max(1) as f64 / f64::from(size.x);
        let (rms, difference) = (values.rms_difference(&other) / share.sqrt(), values.zip(&other, |a, b| a - b));
        *self = Self::false_colours(difference, Palette::Signed, 0.4 / look.gain, self.samples);
        self.rms_difference = Some(rms);
    }
}

impl Content {
    fn develop(self, films: &[Film], look: &Look, cleaned: Option<&Image>) -> Picture {
        let plain = |shown: Image<Srgb>, values, film: &Film| Picture {
            shown,
            values,
            scale: None,
            samples: film.samples(),
            rms_difference: None,
        };
        let error =
            |values, film: &Film| Picture::false_colours(values, Palette::Heat, 0.1 / look.gain, film.samples());
        let first = &films[0];
        match self {
            Self::Light(film, part) => {
                let values = part.of(&films[film]);
                plain(develop(cleaned.unwrap_or(&values), look), Some(values), &films[film])
            }
            Self::Difference(a, b, part) => {
                let difference = part.of(&films[a]).zip(&part.of(&films[b]), |a: Vec3, b| a - b);
                Picture::false_colours(difference, Palette::Signed, 0.4 / look.gain, films[b].samples())
            }
            Self::Weights(all, part) => {
                const INKS: [Vec3; 2] = [Vec3::new(1.0, 0.3, 0.02), Vec3::new(0.03, 0.4, 1.0)];
                let (values, grey) = (films[all].mean(), |light: Vec3| light.dot(crate::math::LUMINANCE).max(0.0));
                // Bright light would lose its hue on the screen, and with that its weight.
                let inked = values.zip(&films[part].mean(), |all, part| {
                    (INKS[0] * grey(part) + INKS[1] * grey(all - part)) / (0.6 / look.gain + grey(all))
                });
                plain(develop(&inked, &Look::PLAIN), Some(values), &films[all])
            }
            Self::StandardError(film) => match films[film].standard_error() {
                Some(values) => error(values, &films[film]),
                None => plain(Image::filled(first.size(), [0, 0, 0, 255]), None, &films[film]),
            },
            Self::Scatter => {
                let (means, count): (Vec<Image>, _) = (films.iter().map(Film::mean).collect(), films.len() as f32);
                let deviation = |pixel| {
                    let centre = means.iter().map(|mean| mean.at(pixel)).sum::<Vec3>() / count;
                    (means.iter().map(|mean| (mean.at(pixel) - centre).powf(2.0)).sum::<Vec3>() / (count - 1.0)).sqrt()
                };
                error(Image::from_fn(first.size(), deviation), first)
            }
            Self::Guide(Plane::Depth) => {
                let depths = first.plane(Plane::Depth).map(|depth| Vec3::splat(depth.x / depth.y.max(1e-6)));
                // The horizon would leave no colours for the rest, so the scale ends at the third quartile.
                let mut some: Vec<f32> =
                    depths.pixels.iter().step_by(61).map(|depth| depth.x).filter(|&depth| depth > 0.0).collect();
                some.sort_by(f32::total_cmp);
                let far = some.get(some.len() * 3 / 4).map_or(1.0, |depth| depth.log2().ceil().exp2());
                Picture::false_colours(depths, Palette::Heat, far, first.samples())
            }
            Self::Guide(plane) => {
                let values = first.plane(plane);
                let colors =
                    values.map(|value| if plane == Plane::Normal { (0.5 + 0.5 * value).powf(2.2) } else { value });
                plain(develop(&colors, &Look::PLAIN), Some(values), first)
            }
        }
    }
}
