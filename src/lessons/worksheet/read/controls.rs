//! Sliders, panes and steps.

use anyhow::{Context, Result};

use super::entries::Entries;
use super::{Reader, in_every_language};
use crate::lessons::kit::{Place, Step};
use crate::lessons::worksheet::keys;
use crate::lessons::worksheet::setting::Setting;
use crate::lessons::worksheet::sheet::{Changes, Pane, Shows, Slider, Target};
use crate::lessons::worksheet::state::MAX_SAMPLES;
use crate::parameters::{Spec, Style, Value};

const MAX_PANES: usize = 4;
/// A pane rests at so many samples, unless it names another number.
const PANE_SAMPLES: u32 = 1024;
/// A step's frame is given in a picture of this shape, which is `render`'s.
const ASPECT: f32 = 16.0 / 9.0;

impl Reader<'_> {
    pub(super) fn slider(&mut self, entries: &Entries) -> Result<()> {
        let (name, key, range) = (self.name(entries)?, entries.text("key")?, entries.numbers("range")?);
        let (mut spec, mut start) = match &key {
            Some(path) => {
                entries.refuse(&["whole"], "beside `key`, which has a type of its own")?;
                let of_scene = self.staged(&self.sheet.start()).and_then(|mut stage| {
                    stage.keys().visit(path, |field| {
                        Ok((field.spec, Setting::like(&field.slot).context("text has no slider")?))
                    })
                });
                of_scene.map_err(|error| entries.error("key", format!("{error:#}")))?
            }
            None if matches!(entries.value("start"), Some(Value::Switch(_))) => (Spec::ANY, Setting::Switch(false)),
            None if entries.switch("whole")? == Some(true) => (Spec::within(0.0, 1e9), Setting::Count(0)),
            None => (Spec::within(-1e12, 1e12), Setting::Number(0.0)),
        };
        let is_single = start.is_numeric() && !matches!(start, Setting::Triple(_));
        let is_whole = is_single && !matches!(start, Setting::Number(_));
        let fits = |end: f64| spec.accepts(end) && !(is_whole && end.fract() != 0.0);
        match range.as_deref() {
            Some(&[low, high]) if low < high && fits(low) && fits(high) && start.is_numeric() => {
                spec.slider = [low, high]
            }
            // These keys have no range to slide over but all that is valid.
            None if key.is_some() && !(is_single && (spec.slider[1] >= 1e6 || spec.style == Style::Scale)) => {}
            _ if !start.is_numeric() => entries.refuse(&["range"], "for a switch or a choice")?,
            _ => return Err(entries.must_be("range", format!("[low, high], each {}", start.slot().describe(&spec)))),
        }
        spec.logarithmic = entries.switch("logarithmic")?.unwrap_or(spec.logarithmic && spec.slider[0] >= 0.0);
        spec.unit = entries.text("unit")?.map_or(spec.unit, |unit| unit.leak());
        let mut slider =
            Slider { name, key, spec: Spec { is_clock: false, alias: None, ..spec }, start: start.clone() };
        if let Some(value) = entries.value("start").or(slider.key.is_none().then_some(Value::Number(spec.slider[0]))) {
            slider.field(&mut start).set(&value).map_err(|error| entries.error("start", error))?;
            slider.start = start;
        }
        let label = entries.words("label")?.unwrap_or_else(|| in_every_language(name));
        self.say(format!("own-{name}.tip"), entries.words("tip")?.unwrap_or_else(|| label.clone()));
        self.say(format!("quantity-{name}"), label.clone());
        self.say(format!("own-{name}"), label);
        self.sheet.sliders.push(slider);
        Ok(())
    }

    pub(super) fn panes(&mut self, worksheet: &Entries) -> Result<()> {
        let all = worksheet.all("pane", keys::PANE)?;
        if all.len() == 1 || all.len() > MAX_PANES {
            return Err(
                all[all.len() - 1].error("", format!("panes compare settings, so there must be 2 to {MAX_PANES}"))
            );
        }
        for (entries, number) in all.iter().zip(1..) {
            let place = |number: f64| {
                let place = (number as usize).checked_sub(1).filter(|_| number.fract() == 0.0)?;
                matches!(self.sheet.panes.get(place)?.shows, Shows::Light).then_some(place)
            };
            let shows = match entries
                .numbers("difference")?
                .map(|numbers| Vec::from_iter(numbers.into_iter().map(place)))
                .as_deref()
            {
                None if entries.switch("weights")? == Some(true) => Shows::Weights,
                None => Shows::Light,
                Some(&[Some(first), Some(second)]) => {
                    entries.refuse(&["set", "samples", "weights"], "in a pane that is a difference")?;
                    Shows::Difference([first, second])
                }
                Some(_) => {
                    return Err(entries.must_be("difference", "the numbers of two earlier panes, such as [1, 2]"));
                }
            };
            let (name, samples) =
                (number.to_string().leak(), entries.count("samples", MAX_SAMPLES)?.unwrap_or(PANE_SAMPLES));
            self.say(format!("pane-{name}"), entries.needed_words("label")?);
            self.sheet.panes.push(Pane { name, set: self.set(entries, "set")?, samples, shows });
        }
        Ok(())
    }

    /// As `KEY=VALUE`s between spaces.
    fn assignments(&self, entries: &Entries, key: &str, changes: &Changes) -> Result<&'static str> {
        let assignment = |(target, given): &(Target, _)| match *target {
            Target::Slider(place) => {
                let value = self.sheet.value(given, &self.sheet.start()).to_string().replace(' ', "");
                Ok(format!("{}={value}", self.sheet.sliders[place].name))
            }
            _ => Err(entries.error(key, "a step sets only sliders; give this key a slider")),
        };
        Ok(changes.iter().map(assignment).collect::<Result<Vec<_>>>()?.join(" ").leak())
    }

    pub(super) fn step(&mut self, entries: &Entries, number: usize) -> Result<Step> {
        self.say(format!("step-{number}"), entries.needed_words("text")?);
        let (from, change) = (self.set(entries, "from")?, self.set(entries, "change")?);
        if change.len() != 1 {
            return Err(entries.must_be("change", "one slider and its new value, such as { distance = 2 }"));
        }
        let (from, change) = (self.assignments(entries, "from", &from)?, self.assignments(entries, "change", &change)?);
        let readouts = self.sheet.measures.iter().filter(|measure| measure.is_readout).map(|measure| measure.name);
        let plots =
            Vec::from_iter(self.sheet.tables.iter().filter(|table| table.axes.is_some()).map(|table| table.name));
        let readouts = Vec::from_iter(readouts);
        let shown = Vec::from_iter(entries.some_of("show", &readouts)?.into_iter().map(|place| readouts[place]));
        let place = match entries.numbers("frame")?.as_deref() {
            None => Place::Numbers,
            Some(all @ &[left, top, right, bottom])
                if left < right && top < bottom && all.iter().all(|&side| Spec::SHARE.accepts(side)) =>
            {
                let [left, top, right, bottom] = [left, top, right, bottom].map(|share| 2.0 * share as f32 - 1.0);
                Place::Picture([ASPECT * left, -bottom, ASPECT * right, -top])
            }
            Some(_) => return Err(entries.must_be("frame", "[left, top, right, bottom], each from 0 to 1")),
        };
        let plot = entries.one_of("plot", &plots)?.map(|place| plots[place]);
        Ok(Step { from, change, readouts: shown.leak(), plot, place })
    }
}
