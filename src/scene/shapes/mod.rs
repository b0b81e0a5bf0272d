//! Meshes made by formula. Each is built once, when a scene first shows it.

mod curtain;
mod land;
mod optics;
mod plants;
mod props;

use std::sync::{Arc, OnceLock};

pub use plants::{leaf_point, twig_point};
pub use props::{cage, unit_sphere};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::math::apart;
use crate::parameters::choice;
use crate::transport::geometry::Mesh;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Leaf,
    Twig,
    Drape,
    Curtain,
    Candle,
    Wedge,
    Prism,
    HalfDisc,
    Ring,
    Conifer,
    Ridge,
    Field,
    Seabed,
}

choice!(Form {
    Leaf = "leaf", Twig = "twig", Drape = "drape", Curtain = "curtain", Candle = "candle", Wedge = "wedge",
    Prism = "prism", HalfDisc = "half_disc", Ring = "ring",
    Conifer = "conifer", Ridge = "ridge", Field = "field", Seabed = "seabed",
});

pub const VARIANTS: u32 = 6;

impl Form {
    /// `variant` seeds whatever is random in the form.
    pub fn mesh(self, variant: u32) -> Arc<Mesh> {
        static BUILT: [[OnceLock<Arc<Mesh>>; VARIANTS as usize]; Form::Seabed as usize + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        let random = &mut Pcg32::seed_from_u64(variant.into());
        let mut build = || match self {
            Self::Leaf => plants::leaf(),
            Self::Twig => plants::twig(),
            Self::Conifer => plants::conifer(random),
            Self::Drape => props::drape(random),
            Self::Curtain => curtain::curtain(random),
            Self::Candle => props::candle(random),
            Self::Wedge => props::wedge(),
            Self::Prism => optics::prism(),
            Self::HalfDisc => optics::half_disc(),
            Self::Ring => optics::ring(),
            Self::Ridge => land::ridge(random),
            Self::Field => land::field(random),
            Self::Seabed => land::seabed(random),
        };
        BUILT[self as usize][(variant % VARIANTS) as usize]
            .get_or_init(|| apart(|| Arc::new(Mesh::new(build()))))
            .clone()
    }
}

/// A wobble of about ±1, whose longest wave has length 1.
struct Wobble(Vec<[f32; 3]>);

impl Wobble {
    /// Each of the `octaves` is about half as long as the one before, and `fade` times as high.
    fn new(random: &mut Pcg32, octaves: i32, fade: f32) -> Self {
        let wave = |index: i32| {
            let octave = 0.5 * index as f32;
            [1.9f32.powf(octave) * random.random_range(0.8..1.2), 0.5 * fade.powf(octave), random.random()]
        };
        Self((0..2 * octaves).map(wave).collect())
    }

    fn at(&self, x: f32) -> f32 {
        self.0
            .iter()
            .map(|[frequency, height, phase]| height * (std::f32::consts::TAU * (frequency * x + phase)).sin())
            .sum()
    }
}
