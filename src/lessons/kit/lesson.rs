//! The trait that a lesson implements.

use std::any::Any;
use std::fmt::Debug;

use anyhow::{Context, Result};
use glam::{DVec3, UVec2};

use super::{Claim, Code, Diagram, Exhibit, Lighting, Overlay, Report, Step, open_ground};
use crate::film::{Film, Image, Layers};
use crate::parameters::{Parameters, Preset, Spec, parse_assignment};
use crate::preview::View;
use crate::scene::{Camera, Object, Scene};
use crate::text::{Language, Text};
use crate::transport::World;
use crate::transport::{Cancelled, Settings, Tracer};

pub struct Info {
    pub id: &'static str,
    /// Lessons that name the same exhibit share it, and the parameters of the group of that name.
    pub exhibit: &'static str,
    /// Where the exhibit stands unless a scene moves it.
    pub position: DVec3,
    /// Where its label floats, from there.
    pub label: DVec3,
    /// The text of each is `step-N`.
    pub steps: &'static [Step],
    /// The two or three claims that lead. Each also has the message `headline-NAME`.
    pub main_claims: &'static [&'static str],
    /// Named sets of values, each with a button. The text is `preset-NAME`.
    pub presets: &'static [Preset],
    pub code: Code,
}

impl Info {
    /// The id of the worksheet that a scene file holds.
    pub const OF_FILE: &str = "worksheet";

    pub fn is_of_file(&self) -> bool {
        self.id == Self::OF_FILE
    }
}

/// A worksheet that is read again has the same id, but is another lesson.
impl PartialEq for Info {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// How hard to work on a report. The window asks for each level in turn.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// From 0, which must take well under a second, to [`Effort::FULL`].
    pub level: usize,
    pub seed: u64,
    pub cancelled: Cancelled<'a>,
}

impl Effort<'_> {
    pub const FULL: usize = 2;

    pub fn full(seed: u64) -> Self {
        Self { level: Self::FULL, seed, cancelled: &|| false }
    }

    pub fn pick<T: Copy>(&self, by_level: [T; 3]) -> T {
        by_level[self.level]
    }

    /// The mean of `scene` at the tracer's defaults. Nothing if cancelled.
    pub fn picture(&self, scene: &Scene, size: UVec2, samples: u32) -> Option<Image> {
        let settings = Settings { seed: self.seed, ..Settings::default() };
        Some(self.expose(&scene.snapshot(), settings, size, Layers::default(), samples)?.mean())
    }

    /// Nothing if cancelled.
    pub fn expose(&self, world: &World, settings: Settings, size: UVec2, layers: Layers, samples: u32) -> Option<Film> {
        let mut film = Film::new(size, layers);
        film.expose(&Tracer::new(world, settings), samples, self.cancelled, &|_| ()).then_some(film)
    }
}

/// A lesson is its parameters; everything else is a function of them.
pub trait Lesson: Parameters + Boxed + Debug + Send + Sync {
    fn info(&self) -> &'static Info;

    /// What it adds to the shared scene, about its own origin.
    fn exhibit(&self) -> Exhibit;

    fn viewpoint(&self) -> Camera;

    fn lighting(&self) -> Lighting;

    fn diagram(&self) -> Diagram;

    /// Calls the functions that [`Info::code`] shows, on this thread and with portable lanes.
    fn run_code(&self, _inputs: &[f64]) {}

    /// The numbers, from the exhibit alone. Nothing if cancelled.
    fn measure(&self, effort: Effort) -> Option<Report>;

    /// Measured at fixed settings, whatever the parameters are.
    fn claims(&self, seed: u64) -> Vec<Claim>;

    fn view(&self) -> View {
        View::plain()
    }

    fn overlay(&self) -> Overlay {
        Overlay::default()
    }

    /// What the exhibit stands on when it is out of the garden.
    fn ground(&self) -> Option<Object> {
        Some(open_ground())
    }

    /// All that is about the exhibit then, but its lighting.
    fn backdrop(&self) -> Scene {
        Scene { objects: self.ground().into_iter().collect(), ..Scene::default() }
    }

    /// The exhibit by itself, at the lesson's viewpoint and in its lighting.
    fn alone(&self) -> Scene {
        let mut scene = Scene { camera: self.viewpoint(), ..self.backdrop() };
        self.exhibit().add_to(&mut scene, 0);
        self.lighting().apply(&mut scene);
        scene
    }

    fn text(&self, language: Language) -> Text {
        language.text().within(self.info().id, self.info().exhibit)
    }
}

impl dyn Lesson {
    /// A file's own worksheet has no number.
    pub fn numbered_title(&self, language: Language) -> String {
        let title = self.text(language).get("title");
        if self.info().is_of_file() { title } else { format!("{}  {title}", self.info().id) }
    }

    /// Applies each `KEY=VALUE`.
    pub fn assign<'a>(&mut self, assignments: impl IntoIterator<Item = &'a str>) -> Result<()> {
        assignments.into_iter().try_for_each(|assignment| {
            parse_assignment(assignment)
                .and_then(|(key, value)| self.set(key, &value))
                .with_context(|| format!("--set {assignment}"))
        })
    }

    /// Its parameters, if it is an `L`.
    pub fn as_a<L: Lesson>(&mut self) -> Option<&mut L> {
        (self as &mut dyn Any).downcast_mut()
    }

    pub fn downcast<L: Lesson>(&self) -> Option<&L> {
        (self as &dyn Any).downcast_ref()
    }

    /// Takes the values of those parameters that run on by themselves.
    pub fn set_clocks_by(&mut self, other: &dyn Lesson) {
        self.take_values(other, |spec| spec.is_clock);
    }

    /// Of the parameters that are `wanted`.
    pub fn take_values(&mut self, other: &dyn Lesson, wanted: fn(&Spec) -> bool) {
        for (mut own, other) in
            self.fields().into_iter().zip(other.boxed().fields()).filter(|(own, _)| wanted(&own.spec))
        {
            _ = own.set(&other.slot.value());
        }
    }

    /// With every control at its default. A student's answers stay.
    pub fn restarted(&self) -> Box<dyn Lesson> {
        let mut lesson = self.defaults();
        lesson.take_values(self, |spec| spec.is_answer);
        lesson
    }
}

/// What `Clone`, `Default` and `PartialEq` give, behind `dyn`.
pub trait Boxed: Any {
    fn boxed(&self) -> Box<dyn Lesson>;
    fn defaults(&self) -> Box<dyn Lesson>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<L: Lesson + Clone + Default + PartialEq> Boxed for L {
    fn boxed(&self) -> Box<dyn Lesson> {
        Box::new(self.clone())
    }

    fn defaults(&self) -> Box<dyn Lesson> {
        Box::<L>::default()
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Clone for Box<dyn Lesson> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

impl PartialEq for dyn Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}
