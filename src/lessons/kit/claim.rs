//! A statement checked by computation. One definition serves the panel, `check` and the tests.

use glam::{UVec2, Vec3};
use serde::Serialize;

use super::{Estimate, Figure, Lesson};
use crate::film::{Film, Image, Layers};
use crate::text::Text;
use crate::transport::{Plane, Settings, Tracer};

/// How many standard errors count as chance. A true claim then fails for about one seed in
/// 50,000 when its error comes from 32 repeats, and more rarely with more.
const STANDARD_ERRORS: f64 = 5.0;

const GENERIC: [&str; 4] = ["same_seed_same_bits", "no_invalid_pixel", "picture_not_black", "normals_face_the_ray"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// Within the tolerance of the expected value.
    Near,
    /// Above or below it by more than the tolerance.
    Above,
    Below,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// The statement is the message `claim-NAME`.
    pub name: &'static str,
    /// Tells apart claims that share a statement. Symbols and numbers only: it is not translated.
    pub case: String,
    pub measured: Estimate,
    pub expected: f64,
    pub relation: Relation,
    pub tolerance: f64,
}

impl Claim {
    fn new(name: &'static str, measured: Estimate, relation: Relation, expected: f64, allowance: f64) -> Self {
        let tolerance = allowance + STANDARD_ERRORS * measured.error;
        Self { name, case: String::new(), measured, expected, relation, tolerance }
    }

    /// Equal but for chance and `allowance`, which covers rounding or a stated approximation.
    pub fn near(name: &'static str, measured: impl Into<Estimate>, expected: f64, allowance: f64) -> Self {
        Self::new(name, measured.into(), Relation::Near, expected, allowance)
    }

    /// Equal but for chance to a figure that is quoted to `decimals` places.
    pub fn rounds_to(name: &'static str, measured: impl Into<Estimate>, expected: f64, decimals: i32) -> Self {
        Self::near(name, measured, expected, 0.5 * 10f64.powi(-decimals))
    }

    /// [`Claim::rounds_to`] for red, green and blue.
    pub fn channels(
        name: &'static str,
        case: &str,
        measured: [impl Into<Estimate>; 3],
        expected: [f64; 3],
        decimals: i32,
    ) -> Vec<Self> {
        let claim = |((measured, expected), channel)| {
            Self::rounds_to(name, measured, expected, decimals).case(format!("{case} {channel}").trim_start())
        };
        measured.into_iter().zip(expected).zip(["R", "G", "B"]).map(claim).collect()
    }

    pub fn exactly(name: &'static str, measured: f64, expected: f64) -> Self {
        Self::near(name, measured, expected, 0.0)
    }

    pub fn above(name: &'static str, measured: impl Into<Estimate>, bound: f64) -> Self {
        Self::new(name, measured.into(), Relation::Above, bound, 0.0)
    }

    pub fn below(name: &'static str, measured: impl Into<Estimate>, bound: f64) -> Self {
        Self::new(name, measured.into(), Relation::Below, bound, 0.0)
    }

    pub fn case(self, case: impl ToString) -> Self {
        Self { case: case.to_string(), ..self }
    }

    /// Whether it is one of those that every lesson has, which are about the tracer and not the lesson.
    pub fn is_generic(&self) -> bool {
        GENERIC.contains(&self.name)
    }

    /// A measurement that is not a number fails.
    pub fn passed(&self) -> bool {
        let excess = self.measured.value - self.expected;
        self.tolerance.is_finite()
            && match self.relation {
                Relation::Near => excess.abs() <= self.tolerance,
                Relation::Above => excess > self.tolerance,
                Relation::Below => excess < -self.tolerance,
            }
    }

    pub fn statement(&self, text: &Text) -> String {
        format!("{} {}", text.of("claim", self.name), self.case).trim_end().into()
    }

    /// The expected value and the tolerance, such as `1 ± 0.02` or `> 3 + 0.1`.
    pub fn expectation(&self) -> String {
        let (relation, sign) = match self.relation {
            Relation::Near => ("=", "±"),
            Relation::Above => (">", "+"),
            Relation::Below => ("<", "−"),
        };
        let expected = Figure::from(self.expected).digits(6);
        match self.tolerance {
            0.0 => format!("{relation} {expected}"),
            tolerance => format!("{relation} {expected} {sign} {}", Figure::from(tolerance).digits(2)),
        }
    }
}

/// A lesson's own claims, then those that every lesson has.
pub fn check(lesson: &dyn Lesson, seed: u64) -> Vec<Claim> {
    let lesson = lesson.defaults();
    let mut claims = lesson.claims(seed);
    // A teacher's scene may well be dark.
    if lesson.info().is_of_file() {
        return claims;
    }

    let (world, size) = (lesson.alone().snapshot(), UVec2::new(150, 90));
    let tracer = Tracer::new(&world, Settings { seed, ..Settings::default() });
    let film = Film::exposed(&tracer, size, Layers::default(), 4);
    let mut in_passes = Film::new(size, Layers::default());
    for samples in [1, 4] {
        in_passes.expose(&tracer, samples, &|| false, &|_| ());
    }
    let count = |image: Image<bool>| image.pixels.iter().filter(|&&is| is).count() as f64;
    let bits = |color: Vec3| color.to_array().map(f32::to_bits);
    let differing = count(film.mean().zip(&in_passes.mean(), |a, b| bits(a) != bits(b)));
    let negative = count(film.mean().map(|color| color.min_element() < 0.0));

    let centred = Tracer::new(&world, Settings { seed, pixel_centres: true, ..Settings::default() });
    let normals = Film::exposed(&centred, size, Layers { guides: true, ..Layers::default() }, 1).plane(Plane::Normal);
    let ray = |pixel: UVec2| world.camera.through(size, pixel.as_vec2() + 0.5);
    let facing_away = count(Image::from_fn(size, |pixel| normals.at(pixel).dot(ray(pixel)) > 1e-6));

    let [same_bits, valid, not_black, facing] = GENERIC;
    claims.extend([
        Claim::exactly(same_bits, differing, 0.0),
        Claim::exactly(valid, film.invalid_samples() as f64 + negative, 0.0),
        Claim::above(not_black, film.mean().mean().y, 0.001),
        Claim::exactly(facing, facing_away, 0.0),
    ]);
    claims
}
