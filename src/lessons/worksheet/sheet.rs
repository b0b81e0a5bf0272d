//! A worksheet as its author wrote it. Its words are messages, under the same keys as a built-in lesson's.

use super::formula::Formula;
use super::setting::Setting;
use crate::lessons::kit::{Axes, Info, Ink, Relation};
use crate::parameters::{Field, Spec, Value};
use crate::scene::Camera;
use crate::text::OwnWords;

pub struct Sheet {
    pub info: &'static Info,
    pub words: &'static OwnWords,
    pub camera: Camera,
    /// The files that its texts show.
    pub pictures: Vec<String>,
    pub sliders: Vec<Slider>,
    /// Keys of the scene that follow the sliders.
    pub set: Changes,
    pub panes: Vec<Pane>,
    pub measures: Vec<Measure>,
    pub tables: Vec<Sweep>,
    pub claims: Vec<Assertion>,
    pub questions: Vec<Question>,
    pub marks: Vec<Stroke>,
}

pub struct Slider {
    pub name: &'static str,
    /// The path of the scene's key, unless only formulas read it.
    pub key: Option<String>,
    pub spec: Spec,
    pub start: Setting,
}

impl Slider {
    pub fn field<'a>(&self, setting: &'a mut Setting) -> Field<'a> {
        let default = self.start.clone().slot().value();
        Field { group: "own", key: self.name, spec: self.spec, default, slot: setting.slot() }
    }
}

pub type Changes = Vec<(Target, Given)>;

#[derive(Clone)]
pub enum Target {
    Slider(usize),
    /// Of each pixel in a measurement.
    Samples,
    Key(String),
}

#[derive(Clone)]
pub enum Given {
    Plain(Value),
    Formula(Formula),
    Triple([Formula; 3]),
}

/// Its label is `pane-NAME`.
pub struct Pane {
    pub name: &'static str,
    pub set: Changes,
    pub samples: u32,
    pub shows: Shows,
}

#[derive(Clone, Copy)]
pub enum Shows {
    Light,
    /// In one colour the light that light sampling has found, and in another the rest.
    Weights,
    /// Of two earlier panes, by their places.
    Difference([usize; 2]),
}

pub struct Measure {
    pub name: &'static str,
    pub unit: &'static str,
    pub is_readout: bool,
    pub set: Changes,
    pub kind: Measuring,
}

pub enum Measuring {
    Formula(Formula),
    /// Of the whole picture, if there is no region.
    Picture {
        what: OfPicture,
        region: Option<Box<Region>>,
        samples: u32,
    },
    /// The angles are those of `wo` and `wi` from the normal, on opposite sides of it.
    Material {
        what: OfMaterial,
        object: String,
        angles: [Formula; 2],
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum OfPicture {
    Radiance,
    Noise,
    /// Where the light's centre is, from the region's, in metres.
    Across,
    Up,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OfMaterial {
    Albedo,
    Brdf,
    Facets,
}

/// A rectangle about a point that faces the meter, so that it depends on no window's shape.
pub struct Region {
    pub at: [Formula; 3],
    /// Where the meter is, if not at the camera.
    pub from: Option<[Formula; 3]>,
    pub size: [Formula; 2],
}

pub struct Sweep {
    pub name: &'static str,
    pub set: Changes,
    pub target: Target,
    /// Its key and its unit.
    pub column: (&'static str, &'static str),
    pub values: Vec<f64>,
    /// Places among the measures.
    pub shown: Vec<usize>,
    pub axes: Option<Axes>,
}

pub struct Assertion {
    pub name: &'static str,
    /// Each with its symbols and numbers.
    pub cases: Vec<(String, Changes)>,
    pub measured: Formula,
    pub relation: Relation,
    pub expected: Formula,
    pub within: Tolerance,
    /// The place of the question whose code it is about.
    pub question: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Tolerance {
    Absolute(f64),
    Share(f64),
}

impl Tolerance {
    pub fn about(self, expected: f64) -> f64 {
        match self {
            Self::Absolute(amount) => amount,
            Self::Share(share) => share * expected.abs(),
        }
    }
}

/// Its text is the message `own-NAME`.
pub struct Question {
    pub name: &'static str,
    pub points: f64,
    pub asks: Asks,
}

/// A copy for students has no right answers.
pub enum Asks {
    /// They count from 1, and their words are `option-NAME-N`.
    Choice {
        options: usize,
        correct: Option<usize>,
    },
    Number {
        unit: &'static str,
        correct: Option<f64>,
        within: Tolerance,
    },
    Text,
    Code {
        object: String,
        start: String,
        solution: Option<String>,
        draft_key: &'static str,
    },
}

/// One mark of the diagram.
pub struct Stroke {
    pub ink: Ink,
    pub points: Vec<[Formula; 2]>,
    pub draws: Draws,
}

pub enum Draws {
    Line,
    Dashed,
    Arrow,
    Area,
    /// Its one point moves with `t`, from 0 to 1.
    Curve,
    Circle(Formula),
    Dot(Formula),
    Tex(&'static str),
    Value {
        before: String,
        value: Formula,
        unit: String,
    },
    Grip(usize),
}
