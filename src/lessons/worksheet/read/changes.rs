//! Tables such as `set = { distance = 2, "sun.elevation" = "90 - tilt" }`. Each change is tried as it is read.

use anyhow::{Context, Result};

use super::Reader;
use super::entries::{Entries, MAX_ITEMS};
use crate::lessons::worksheet::formula::Formula;
use crate::lessons::worksheet::setting::Setting;
use crate::lessons::worksheet::sheet::{Asks, Changes, Given, Target};
use crate::lessons::worksheet::state::{Stage, State};
use crate::parameters::{Value, unknown};
use crate::scene::file::Section;

const MAX_CHANGES: usize = 5000;

/// Each value with its whole path and its own table. Written without quotes, a path is tables within tables.
fn flattened<'a>(section: &Section<'a>, prefix: &str) -> Vec<(String, Section<'a>, &'a str)> {
    let mut all = Vec::new();
    for (key, item) in section.table.iter() {
        match item.as_table_like() {
            Some(table) => all.extend(flattened(&Section { table, ..section.clone() }, &format!("{prefix}{key}."))),
            None => all.push((format!("{prefix}{key}"), section.clone(), key)),
        }
    }
    all
}

impl Reader<'_> {
    /// The scene in `state`, with the code that its questions start from.
    pub(super) fn staged(&self, state: &State) -> Result<Stage> {
        let mut base = self.base.clone();
        for question in &self.sheet.questions {
            if let Asks::Code { object, start, .. } = &question.asks {
                base.put_code(object, start)?;
            }
        }
        let (stage, outcome) = self.sheet.staged(&base, state);
        outcome.map(|()| stage)
    }

    /// Fails if the scene does not take `changes`.
    pub(super) fn try_out(&self, changes: &Changes) -> Result<()> {
        if self.is_built_in {
            return Ok(());
        }
        let tried = self.tried.replace(self.tried.get() + 1);
        anyhow::ensure!(tried < MAX_CHANGES, "a worksheet may have at most {MAX_CHANGES} changes and rows in all");
        self.staged(&self.sheet.changed(&self.sheet.start(), changes)?).map(drop)
    }

    pub(super) fn target(&self, path: &str) -> Result<Target> {
        let names = self.slider_names();
        Ok(match names.iter().position(|name| *name == path) {
            Some(place) => Target::Slider(place),
            None if path == "samples" => Target::Samples,
            None if path.contains('.') => Target::Key(path.into()),
            None => {
                anyhow::bail!("{}. A key of the scene has dots, as in sun.elevation", unknown("slider", path, names))
            }
        })
    }

    /// Those of the table `key`, if there is one.
    pub(super) fn set(&self, entries: &Entries, key: &str) -> Result<Changes> {
        entries.section(key)?.map_or(Ok(Vec::new()), |section| self.changes(&section, Vec::new()))
    }

    /// `earlier`, and then those of `section`.
    pub(super) fn changes(&self, section: &Section, mut earlier: Changes) -> Result<Changes> {
        for (path, table, key) in flattened(section, "") {
            let value = table.value(key).expect("it is one of the keys");
            let attempt = || {
                anyhow::ensure!(earlier.len() < MAX_ITEMS, "a table may set at most {MAX_ITEMS} keys");
                let target = self.target(&path)?;
                let given = self.given(&target, value, &earlier)?;
                earlier.push((target, given));
                self.try_out(&earlier)
            };
            attempt().map_err(|error| table.error(key, format!("{error:#}")))?;
        }
        Ok(earlier)
    }

    /// Text is a formula where a number is wanted.
    fn given(&self, target: &Target, value: Value, earlier: &Changes) -> Result<Given> {
        let like = match target {
            _ if !matches!(value, Value::Text(_)) => None,
            Target::Slider(place) => Some(self.sheet.sliders[*place].start.clone()),
            Target::Samples => Some(Setting::Count(1)),
            Target::Key(path) if path.ends_with(".kind") => None,
            Target::Key(path) => {
                let like = |mut stage: Stage| stage.keys().visit(path, |field| Ok(Setting::like(&field.slot)));
                // The key may be one of a kind that an earlier change has chosen.
                let changed = |_| like(self.staged(&self.sheet.changed(&self.sheet.start(), earlier)?)?);
                like(self.base.clone()).or_else(changed).unwrap_or(None)
            }
        };
        let formula = |value: &Value| match value {
            Value::Text(text) => Formula::parse(text, &self.slider_names()),
            other => other.number().map(Formula::Number).with_context(|| format!("{other} is no number or formula")),
        };
        Ok(match (&value, like) {
            (Value::Text(text), Some(Setting::Limit(_))) if text == "none" => Given::Plain(value),
            (Value::Text(_), Some(like)) if like.is_numeric() => Given::Formula(formula(&value)?),
            (Value::List(parts), _) if parts.len() == 3 && parts.iter().any(|part| part.number().is_none()) => {
                Given::Triple([formula(&parts[0])?, formula(&parts[1])?, formula(&parts[2])?])
            }
            _ => Given::Plain(value),
        })
    }

    /// The keys that follow the sliders. They must take what the sliders give at both ends.
    pub(super) fn following(&mut self, entries: &Entries) -> Result<()> {
        self.sheet.set = self.set(entries, "set")?;
        if self.sheet.set.iter().any(|(target, _)| !matches!(target, Target::Key(_))) {
            return Err(entries.error("set", "here only keys of the scene can be set; a slider has its own `start`"));
        }
        let numeric = self.sheet.sliders.iter().enumerate().filter(|(_, slider)| slider.start.is_numeric());
        for (place, slider) in numeric.filter(|(_, slider)| !matches!(slider.start, Setting::Triple(_))) {
            for end in slider.spec.slider {
                let change = vec![(Target::Slider(place), Given::Plain(Value::Number(end)))];
                self.try_out(&change)
                    .map_err(|error| entries.error("set", format!("with {} = {end}: {error:#}", slider.name)))?;
            }
        }
        Ok(())
    }
}
