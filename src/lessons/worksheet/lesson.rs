//! A sheet with its scene, its sliders' settings and a student's answers, as a lesson.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use glam::DVec3;

use super::meter::Meter;
use super::read::{Listing, read};
use super::sheet::{Asks, Question, Sheet};
use super::state::{Stage, State};
use crate::lessons::exercise::Verdict;
use crate::lessons::kit::*;
use crate::parameters::{Field, Parameters, Slot, Spec, Value};
use crate::preview::View;
use crate::scene::file::Section;
use crate::scene::{Camera, Code, Display, Object, Scene};
use crate::text::{Language, Text};

#[derive(Clone)]
pub struct Worksheet {
    pub(super) sheet: Arc<Sheet>,
    /// The scene before any slider has touched it. It is the document's, and no part of the lesson's own state.
    base: Arc<Stage>,
    state: State,
    pub student: String,
    /// One for each question. Only code has a draft.
    pub answers: Vec<Code>,
}

impl Question {
    /// A copy for students has none.
    pub fn has_its_answer(&self) -> bool {
        matches!(
            self.asks,
            Asks::Choice { correct: Some(_), .. }
                | Asks::Number { correct: Some(_), .. }
                | Asks::Code { solution: Some(_), .. }
        )
    }

    pub(super) fn blank(&self) -> Code {
        Code::running(if let Asks::Code { start, .. } = &self.asks { start } else { "" })
    }
}

impl Worksheet {
    /// The one that a user's file holds.
    pub fn read(section: Section, scene: Scene, display: Display) -> Result<Self> {
        Self::listed(
            section,
            Stage { scene, display },
            Listing { id: Info::OF_FILE, position: DVec3::ZERO, label: DVec3::ZERO },
        )
    }

    pub(super) fn listed(section: Section, base: Stage, listing: Listing) -> Result<Self> {
        Ok(Self::blank(read(section, &base, listing)?.into(), base.into()))
    }

    fn blank(sheet: Arc<Sheet>, base: Arc<Stage>) -> Self {
        let answers = sheet.questions.iter().map(Question::blank).collect();
        Self { state: sheet.start(), student: String::new(), answers, sheet, base }
    }

    pub fn unanswered(&self) -> Self {
        Self::blank(self.sheet.clone(), self.base.clone())
    }

    pub fn set_scene(&mut self, scene: Scene, display: Display) {
        self.base = Arc::new(Stage { scene, display });
    }

    pub fn questions(&self) -> &[Question] {
        &self.sheet.questions
    }

    /// The files that its texts show.
    pub fn pictures(&self) -> &[String] {
        &self.sheet.pictures
    }

    /// Before any slider has moved it.
    pub fn camera(&self) -> &Camera {
        &self.sheet.camera
    }

    /// Why a key of the scene does not follow the sliders as they now are.
    pub fn fault(&self) -> Option<String> {
        self.sheet.staged(&self.with_code(), &self.state).1.err().map(|error| format!("{error:#}"))
    }

    /// An object that has been renamed since keeps its own material.
    pub(super) fn with_code(&self) -> Stage {
        let mut base = (*self.base).clone();
        for (question, answer) in self.sheet.questions.iter().zip(&self.answers) {
            if let Asks::Code { object, .. } = &question.asks {
                _ = base.put_code(object, &answer.source);
            }
        }
        base
    }

    fn staged(&self) -> Stage {
        self.sheet.staged(&self.with_code(), &self.state).0
    }

    /// Of a built-in worksheet, the garden takes all but the ground. A user's has no exhibit.
    fn is_exhibited(&self, object: &Object) -> bool {
        !self.info().is_of_file() && !object.name.name.starts_with("ground")
    }
}

impl Parameters for Worksheet {
    fn fields(&mut self) -> Vec<Field<'_>> {
        let answer = |key, spec: Spec, default: String, text| Field {
            group: "own",
            key,
            spec: spec.answer(),
            default: Value::Text(default),
            slot: Slot::Text(text),
        };
        let sliders = self.sheet.sliders.iter().zip(&mut self.state.settings);
        let mut fields = Vec::from_iter(sliders.map(|(slider, setting)| slider.field(setting)));
        fields.push(answer("student", Spec::ANY, String::new(), &mut self.student));
        for (question, Code { source, draft }) in self.sheet.questions.iter().zip(&mut self.answers) {
            if let Asks::Code { start, draft_key, .. } = &question.asks {
                fields.push(answer(question.name, Spec::SOURCE, start.clone(), source));
                fields.push(answer(draft_key, Spec::SOURCE, String::new(), draft));
            } else {
                fields.push(answer(question.name, Spec::ANY, String::new(), source));
            }
        }
        fields
    }
}

impl Lesson for Worksheet {
    fn info(&self) -> &'static Info {
        self.sheet.info
    }

    fn exhibit(&self) -> Exhibit {
        if self.info().is_of_file() {
            return Exhibit::default();
        }
        let Scene { objects, sea, beam, .. } = self.staged().scene;
        Exhibit {
            objects: objects.iter().filter(|object| self.is_exhibited(object)).cloned().collect(),
            sea,
            beam,
            fog: None,
        }
    }

    fn backdrop(&self) -> Scene {
        let scene = self.staged().scene;
        if self.info().is_of_file() {
            return scene;
        }
        Scene {
            objects: scene.objects.iter().filter(|object| !self.is_exhibited(object)).cloned().collect(),
            ..Scene::default()
        }
    }

    fn viewpoint(&self) -> Camera {
        self.staged().scene.camera
    }

    fn lighting(&self) -> Lighting {
        let Stage { scene: Scene { sun, sky, fog, sampling, .. }, display } = self.staged();
        Lighting {
            sun,
            sky,
            fog,
            tone_mapping: Some(display.tone_mapping),
            exposure: display.exposure,
            sampling: Some(sampling),
            denoise: display.denoise,
        }
    }

    fn diagram(&self) -> Diagram {
        self.sheet.diagram(&self.state)
    }

    fn measure(&self, effort: Effort) -> Option<Report> {
        let report = self.sheet.report(&mut Meter::new(&self.sheet, &self.with_code(), effort), &self.state);
        (!(effort.cancelled)()).then_some(report)
    }

    /// Those about code are measured on the solution, which must obey the laws too.
    fn claims(&self, seed: u64) -> Vec<Claim> {
        let (sheet, base, effort) = (&*self.sheet, self.unanswered().with_code(), Effort::full(seed));
        let mut meter = Meter::new(sheet, &base, effort);
        let of_scene = sheet.claims.iter().filter(|assertion| assertion.question.is_none());
        let mut claims = Vec::from_iter(of_scene.flat_map(|assertion| sheet.claims_of(assertion, &mut meter)));
        for (place, question) in sheet.questions.iter().enumerate() {
            let Asks::Code { solution: Some(solution), .. } = &question.asks else { continue };
            let mut solved = self.unanswered();
            solved.answers[place] = Code::running(solution);
            let verdicts = solved.verdicts(place, effort).expect("it was compiled when it was read");
            claims.extend(verdicts.into_iter().map(|Verdict { claim, finding, .. }| match finding {
                Some(_) => claim.case(format!("({})", question.name)),
                None => claim,
            }));
        }
        claims
    }

    fn view(&self) -> View {
        self.sheet.view(&self.with_code(), &self.state)
    }

    fn overlay(&self) -> Overlay {
        self.sheet.outlines(&self.viewpoint(), &self.state)
    }

    fn text(&self, language: Language) -> Text {
        language.text().with_own(self.sheet.words)
    }
}

impl Boxed for Worksheet {
    fn boxed(&self) -> Box<dyn Lesson> {
        Box::new(self.clone())
    }

    fn defaults(&self) -> Box<dyn Lesson> {
        Box::new(self.unanswered())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &Self| {
            Arc::ptr_eq(&self.sheet, &other.sheet)
                && (&self.state, &self.student, &self.answers) == (&other.state, &other.student, &other.answers)
        })
    }
}

impl fmt::Debug for Worksheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple(self.info().id).field(&self.state.settings).field(&self.student).field(&self.answers).finish()
    }
}
