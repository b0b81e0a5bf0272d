//! Questions.

use anyhow::Result;
use glam::DVec3;

use super::Reader;
use super::entries::Entries;
use crate::lessons::worksheet::keys;
use crate::lessons::worksheet::sheet::{Asks, Question, Tolerance};
use crate::scene::Code;

const WITHIN: Tolerance = Tolerance::Share(0.01);

impl Reader<'_> {
    pub(super) fn question(&mut self, entries: &Entries) -> Result<()> {
        let name = self.name(entries)?;
        let no_kind = || entries.must_be("kind", format!("one of \"{}\"", keys::ASKS.join("\", \"")));
        let kind = keys::ASKS[entries.one_of("kind", keys::ASKS)?.ok_or_else(no_kind)?];
        let own: &[&str] = match kind {
            "choice" => &["options", "correct"],
            "number" => &["correct", "within", "unit"],
            "code" => &["object", "start", "solution"],
            _ => &[],
        };
        let others = keys::QUESTION.iter().map(|(key, _)| *key);
        let others = Vec::from_iter(
            others.filter(|key| !own.contains(key) && !["name", "kind", "text", "points"].contains(key)),
        );
        entries.refuse(&others, &format!("in a question of the kind \"{kind}\""))?;
        let asks = match kind {
            "choice" => {
                let options = entries.list_of_words("options")?;
                let correct = entries.count("correct", options.len() as u32)?.map(|number| number as usize);
                options
                    .iter()
                    .zip(1..)
                    .for_each(|(words, number)| self.say(format!("option-{name}-{number}"), words.clone()));
                Asks::Choice { options: options.len(), correct }
            }
            "number" => {
                let correct = entries.formula("correct", &[])?.map(|formula| formula.value(&|_| DVec3::NAN).x);
                if correct.is_some_and(|number| !number.is_finite()) {
                    return Err(entries.must_be("correct", "a finite number"));
                }
                let (unit, within) =
                    (entries.text("unit")?.unwrap_or_default().leak(), entries.tolerance()?.unwrap_or(WITHIN));
                Asks::Number { unit, correct, within }
            }
            "code" => self.code(entries, name)?,
            _ => Asks::Text,
        };
        let text = entries.needed_words("text")?;
        self.say(format!("own-{name}.tip"), text.clone());
        self.say_with_pictures(format!("own-{name}"), text);
        self.sheet.questions.push(Question { name, points: entries.number("points", 0.0..=1e6)?.unwrap_or(1.0), asks });
        Ok(())
    }

    fn code(&mut self, entries: &Entries, name: &str) -> Result<Asks> {
        let (object, solution) = (entries.needed_text("object")?, entries.text("solution")?);
        let start = entries.text("start")?.unwrap_or_else(|| Code::default().source);
        if !self.is_built_in {
            entries.check_code("start", &start)?;
            solution.iter().try_for_each(|solution| entries.check_code("solution", solution))?;
        }
        self.base.material_of(&object).map_err(|error| entries.error("object", error))?;
        if self
            .sheet
            .questions
            .iter()
            .any(|other| matches!(&other.asks, Asks::Code { object: taken, .. } if *taken == object))
        {
            return Err(
                entries.error("object", format!("another question's code is on `{object}`; give each its own object"))
            );
        }
        let draft_key = self.reserve(entries, format!("{name}_draft"))?;
        for key in [format!("own-{draft_key}"), format!("own-{draft_key}.tip")] {
            self.say(key, crate::text::Language::ALL.map(|language| language.text().tip("code-draft")));
        }
        Ok(Asks::Code { object, start, solution, draft_key })
    }
}
