//! What answers earn.

use glam::DVec3;

use super::Worksheet;
use super::formula::{Formula, as_typed_plainly};
use super::meter::Meter;
use super::sheet::Asks;
use crate::lessons::exercise::{self, Verdict};
use crate::lessons::kit::Effort;
use crate::text::Text;
use crate::wgsl::Fault;

pub struct Mark {
    pub name: &'static str,
    pub answer: String,
    pub out_of: f64,
    /// Nothing if the teacher must judge it.
    pub earned: Option<f64>,
    pub remark: String,
}

/// As people type it: with its unit, a decimal comma, or as a formula. The error is the key of a message.
pub fn typed_number(typed: &str, unit: &str) -> Result<f64, &'static str> {
    let typed: String = typed.chars().map(as_typed_plainly).collect();
    let typed = typed.trim().strip_suffix(unit).unwrap_or(&typed).trim().trim_start_matches('=');
    let typed = match typed.split_once(',') {
        Some((whole, rest)) if !typed.contains('(') => {
            let whole_part = whole.trim_start_matches(['-', '+']);
            let could_be_thousands =
                rest.len() == 3 && (1..=3).contains(&whole_part.len()) && !whole_part.starts_with('0');
            if could_be_thousands || rest.contains([',', '.']) {
                return Err("answer-comma");
            }
            format!("{whole}.{rest}")
        }
        _ => typed.to_owned(),
    };
    let number = Formula::parse(&typed, &[]).map(|formula| formula.value(&|_| DVec3::NAN).x);
    number.ok().filter(|number| number.is_finite()).ok_or("answer-no-number")
}

impl Worksheet {
    /// On the code that is the answer to a question: the laws, the solution if there is one, and the claims about it.
    pub fn verdicts(&self, question: usize, effort: Effort) -> Result<Vec<Verdict>, Fault> {
        let (sheet, source) = (&*self.sheet, &self.answers[question].source);
        let Asks::Code { start, solution, .. } = &sheet.questions[question].asks else { return Ok(Vec::new()) };
        let mut verdicts = exercise::verdicts(source, effort.seed)?;
        if let Some(solution) = solution.as_ref().filter(|solution| *solution != source && !(effort.cancelled)()) {
            verdicts.extend(exercise::against_solution(source, solution, effort.seed)?);
        }
        // Neither the student's other answers nor where they left the code's sliders may sway the claims.
        let mut alone = self.unanswered();
        alone.answers[question].source = exercise::with_constants_of(source, start);
        let base = alone.with_code();
        let mut meter = Meter::new(sheet, &base, effort);
        for assertion in sheet.claims.iter().filter(|assertion| assertion.question == Some(question)) {
            verdicts.extend(sheet.claims_of(assertion, &mut meter).into_iter().map(Verdict::from));
        }
        Ok(verdicts)
    }

    pub fn is_answered(&self, question: usize) -> bool {
        let (answer, blank) = (&self.answers[question], self.sheet.questions[question].blank());
        answer.source.trim() != blank.source.trim() || !answer.draft.is_empty()
    }

    /// Whether the answer is right, if that is known, and what there is to say about it.
    pub fn judged(&self, question: usize, seed: u64, text: &Text) -> (Option<bool>, String) {
        let answer = &self.answers[question];
        match self.sheet.questions[question].asks {
            _ if !self.is_answered(question) => (Some(false), text.get("answer-none")),
            Asks::Text => (None, String::new()),
            Asks::Choice { correct, .. } => {
                (correct.map(|correct| answer.source.trim() == correct.to_string()), String::new())
            }
            Asks::Number { unit, correct, within } => match typed_number(&answer.source, unit) {
                // The last factor lets a decimal that lies exactly at the limit pass.
                Ok(number) => {
                    (correct.map(|right| (number - right).abs() <= within.about(right) * (1.0 + 1e-9)), String::new())
                }
                Err(key) => (Some(false), text.get(key)),
            },
            Asks::Code { .. } => match self.verdicts(question, Effort::full(seed)) {
                Err(fault) => (Some(false), fault.words(&answer.source, text)),
                Ok(verdicts) => {
                    let failed = verdicts.iter().filter(|verdict| !verdict.claim.passed());
                    let mut remarks = Vec::from_iter(
                        failed.map(|each| format!("{}: {}", each.claim.statement(text), each.words(text))),
                    );
                    let is_right = remarks.is_empty() && answer.source != self.sheet.questions[question].blank().source;
                    remarks.extend((!answer.draft.is_empty()).then(|| text.get("answer-draft")));
                    (Some(is_right), remarks.join("\n"))
                }
            },
        }
    }

    pub fn marks(&self, seed: u64, text: &Text) -> Vec<Mark> {
        let mark = |(place, question): (usize, &super::Question)| {
            let (is_right, remark) = self.judged(place, seed, text);
            let answer = if self.is_answered(place) { self.answers[place].source.clone() } else { String::new() };
            let earned = is_right.map(|is_right| f64::from(is_right) * question.points);
            Mark { name: question.name, answer, out_of: question.points, earned, remark }
        };
        self.sheet.questions.iter().enumerate().map(mark).collect()
    }
}
