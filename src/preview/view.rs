//! What to trace, and which panes to show of it.

use glam::Vec3;

use crate::film::display::{Look, Palette, Srgb, develop};
use crate::film::{Film, Image, Layers};
use crate::scene::parameters::choice;
use crate::transport::walk::{Plane, Settings};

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

/// What a pane shows. The numbers are those of the view's exposures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Light(usize, Part),
    Difference(usize, usize, Part),
    StandardError(usize),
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
    pub panes: Vec<Pane>,
}

/// A pane's pixels.
pub struct Picture {
    pub shown: Image<Srgb>,
    /// The linear values behind them; nothing if they cannot be estimated.
    pub values: Option<Image>,
    /// For false colours: the palette, and the value at its end.
    pub scale: Option<(Palette, f32)>,
    pub samples: u32,
}

impl View {
    /// The plain picture, refined until its noise is out of sight.
    pub fn plain() -> Self {
        Self {
            exposures: vec![Exposure { settings: Settings::default(), samples: 4096 }],
            panes: vec![Pane { label: "picture", content: Content::Light(0, Part::All) }],
        }
    }

    /// The panes' pixels. Where the noise is the subject, nothing but exposure touches the samples.
    pub fn develop(&self, films: &[Film], look: &Look) -> Vec<Picture> {
        let raw = self.exposures.iter().any(|exposure| exposure.settings.pixel_centres);
        let look = if raw { Look { gain: look.gain, ..Look::PLAIN } } else { *look };
        self.panes.iter().map(|pane| pane.content.develop(films, &look)).collect()
    }

    /// What the panes need exposure number `film` to keep.
    pub fn layers(&self, film: usize) -> Layers {
        let mut layers = Layers::default();
        for pane in &self.panes {
            match pane.content {
                Content::Light(of, part) => layers.direct |= of == film && part != Part::All,
                Content::Difference(a, b, part) => layers.direct |= [a, b].contains(&film) && part != Part::All,
                Content::StandardError(of) => layers.variance |= of == film,
            }
        }
        layers
    }
}

impl Part {
    fn of(self, film: &Film) -> Image {
        match self {
            Self::All => film.mean(),
            Self::Direct => film.plane(Plane::Direct),
            Self::Indirect => film.indirect(),
        }
    }
}

impl Content {
    fn develop(self, films: &[Film], look: &Look) -> Picture {
        // False colours span a fixed share of white, so that a falling error is seen to fall.
        let false_colours = |values: Option<Image>, film: &Film, palette: Palette, share: f32| {
            let full_scale = share / look.gain;
            let brightness =
                values.as_ref().map_or_else(|| Image::filled(film.size(), 0.0), |values| values.map(|color| color.y));
            Picture {
                shown: palette.paint(&brightness, full_scale),
                values,
                scale: Some((palette, full_scale)),
                samples: film.samples(),
            }
        };
        match self {
            Self::Light(film, part) => {
                let values = part.of(&films[film]);
                Picture {
                    shown: develop(&values, look),
                    values: Some(values),
                    scale: None,
                    samples: films[film].samples(),
                }
            }
            Self::Difference(a, b, part) => {
                let difference = part.of(&films[a]).zip(&part.of(&films[b]), |a: Vec3, b| a - b);
                false_colours(Some(difference), &films[b], Palette::Signed, 0.4)
            }
            Self::StandardError(film) => false_colours(films[film].standard_error(), &films[film], Palette::Heat, 0.1),
        }
    }
}
