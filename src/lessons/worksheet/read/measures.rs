//! Measures, the tables that sweep them, and the claims on them.

use anyhow::{Result, ensure};

use super::entries::{Entries, MAX_ITEMS};
use super::{Reader, in_every_language};
use crate::lessons::kit::{Axes, Relation};
use crate::lessons::worksheet::formula::Formula;
use crate::lessons::worksheet::keys;
use crate::lessons::worksheet::meter::facet_roughness;
use crate::lessons::worksheet::sheet::*;
use crate::lessons::worksheet::state::MAX_SAMPLES;
use crate::parameters::Value;

const SAMPLES: u32 = 16;
/// What numbers of 32 bits can be trusted to.
const ROUNDING: Tolerance = Tolerance::Share(1e-5);
/// So many claims lead, if none has a headline.
const LEADING: usize = 3;

const OF_PICTURE: [&str; 4] = ["at", "from", "size", "samples"];
const OF_MATERIAL: [&str; 3] = ["object", "angle", "light_angle"];

impl Reader<'_> {
    fn quantity_names(&self) -> Vec<&'static str> {
        [self.slider_names(), self.measure_names()].concat()
    }

    pub(super) fn measure(&mut self, entries: &Entries) -> Result<()> {
        let (name, set) = (self.name(entries)?, self.set(entries, "set")?);
        let kind = match (entries.formula("formula", &self.quantity_names())?, entries.one_of("what", keys::WHAT)?) {
            (Some(formula), _) => {
                entries.refuse(&[&["what"][..], &OF_PICTURE, &OF_MATERIAL].concat(), "beside `formula`")?;
                Measuring::Formula(formula)
            }
            (None, what) => match keys::WHAT[what.unwrap_or(0)] {
                "radiance" => self.of_picture(entries, OfPicture::Radiance)?,
                "noise" => self.of_picture(entries, OfPicture::Noise)?,
                "across" => self.of_picture(entries, OfPicture::Across)?,
                "up" => self.of_picture(entries, OfPicture::Up)?,
                "albedo" => self.of_material(entries, OfMaterial::Albedo, &set)?,
                "brdf" => self.of_material(entries, OfMaterial::Brdf, &set)?,
                _ => self.of_material(entries, OfMaterial::Facets, &set)?,
            },
        };
        let (label, unit) = (entries.words("label")?, entries.text("unit")?.unwrap_or_default().leak());
        let is_readout = entries.switch("readout")?.unwrap_or(true);
        for kind in ["quantity", "label"] {
            self.say(format!("{kind}-{name}"), label.clone().unwrap_or_else(|| in_every_language(name)));
        }
        self.sheet.measures.push(Measure { name, unit, is_readout, set, kind });
        Ok(())
    }

    fn of_picture(&self, entries: &Entries, what: OfPicture) -> Result<Measuring> {
        entries.refuse(&OF_MATERIAL, "unless `what` is \"albedo\", \"brdf\" or \"facets\"")?;
        let known = self.slider_names();
        let region = match entries.point("at", &known)? {
            None if matches!(what, OfPicture::Radiance | OfPicture::Noise) => {
                entries.refuse(&["from", "size"], "without `at`").map(|()| None)?
            }
            None => return Err(entries.must_be("at", "the middle of the region, [x, y, z]")),
            Some(at) => {
                let size = match entries.value("size") {
                    Some(list @ Value::List(_)) => entries.point_from("size", &list, &known)?,
                    _ => entries.needed_formula("size", &known).map(|side| [side.clone(), side])?,
                };
                if !size.iter().all(|side| self.sheet.number(side, &self.sheet.start()) > 0.0) {
                    return Err(entries.must_be("size", "more than 0"));
                }
                Some(Box::new(Region { at, from: entries.point("from", &known)?, size }))
            }
        };
        Ok(Measuring::Picture { what, region, samples: entries.count("samples", MAX_SAMPLES)?.unwrap_or(SAMPLES) })
    }

    fn of_material(&self, entries: &Entries, what: OfMaterial, set: &Changes) -> Result<Measuring> {
        entries.refuse(&OF_PICTURE, "for a measure of a material")?;
        let (object, known) = (entries.needed_text("object")?, self.slider_names());
        let check = || {
            let material = self.staged(&self.sheet.changed(&self.sheet.start(), set)?)?.material_of(&object)?;
            ensure!(what != OfMaterial::Facets || facet_roughness(&material).is_some(), "its material has no facets");
            Ok(())
        };
        check().map_err(|error| entries.error("object", format!("{error:#}")))?;
        let angle = entries.formula("angle", &known)?.unwrap_or(Formula::Number(0.0));
        let light_angle = entries.formula("light_angle", &known)?.unwrap_or_else(|| angle.clone());
        Ok(Measuring::Material { what, object, angles: [angle, light_angle] })
    }

    pub(super) fn table(&mut self, entries: &Entries) -> Result<()> {
        let name = self.own_name(entries, "table", self.sheet.tables.iter().map(|table| table.name))?;
        let (path, set) = (entries.needed_text("sweep")?, self.set(entries, "set")?);
        let target = self.target(&path).map_err(|error| entries.error("sweep", error))?;
        let values = entries.numbers("values")?.ok_or_else(|| entries.must_be("values", "a list of numbers"))?;
        for &value in &values {
            let changes = [set.clone(), vec![(target.clone(), Given::Plain(Value::Number(value)))]].concat();
            self.try_out(&changes).map_err(|error| entries.error("values", format!("{error:#}")))?;
        }
        let column = match target {
            Target::Slider(place) => (self.sheet.sliders[place].name, self.sheet.sliders[place].spec.unit),
            Target::Samples => ("samples_a_pixel", ""),
            Target::Key(_) => {
                self.say(format!("quantity-{path}"), in_every_language(&path));
                (&*path.leak(), "")
            }
        };
        let shown = entries.some_of("show", &self.measure_names())?;
        if shown.is_empty() {
            return Err(entries.must_be("show", "a list of the names of measures"));
        }
        let axes = [Some(Axes::Linear), Some(Axes::LogY), Some(Axes::LogLog), None]
            [entries.one_of("plot", keys::AXES)?.unwrap_or(0)];
        for kind in ["table", "plot"] {
            self.say(format!("{kind}-{name}"), entries.needed_words("title")?);
            self.say(format!("{kind}-{name}.tip"), entries.words("about")?.unwrap_or_default());
        }
        self.sheet.tables.push(Sweep { name, set, target, column, values, shown, axes });
        Ok(())
    }

    /// For a table or a claim, which is numbered if it has no name.
    fn own_name(
        &self,
        entries: &Entries,
        kind: &str,
        earlier: impl Iterator<Item = &'static str>,
    ) -> Result<&'static str> {
        let earlier = Vec::from_iter(earlier);
        let name = entries.text("name")?.unwrap_or_else(|| format!("{kind}_{}", earlier.len() + 1));
        if earlier.contains(&name.as_str()) {
            return Err(entries.error("name", format!("another {kind} has the name `{name}`")));
        }
        Ok(name.leak())
    }

    /// Returns those that lead.
    pub(super) fn claims(&mut self, worksheet: &Entries) -> Result<Vec<&'static str>> {
        let all = worksheet.all("claim", keys::CLAIM)?;
        all.iter().try_for_each(|entries| self.claim(entries))?;
        let of_scene = || all.iter().zip(&self.sheet.claims).filter(|(_, claim)| claim.question.is_none());
        let leading =
            Vec::from_iter(of_scene().filter(|(entries, _)| entries.has("headline")).map(|(_, claim)| claim.name));
        Ok(if leading.is_empty() { of_scene().take(LEADING).map(|(_, claim)| claim.name).collect() } else { leading })
    }

    fn claim(&mut self, entries: &Entries) -> Result<()> {
        let name = self.own_name(entries, "claim", self.sheet.claims.iter().map(|claim| claim.name))?;
        let (known, set) = (self.quantity_names(), self.set(entries, "set")?);
        let relations = [("equals", Relation::Near), ("above", Relation::Above), ("below", Relation::Below)];
        let [(key, relation)] = Vec::from_iter(relations.into_iter().filter(|(key, _)| entries.has(key)))[..] else {
            return Err(entries.error("measured", "a claim needs exactly one of `equals`, `above` and `below`"));
        };
        if relation != Relation::Near {
            entries.refuse(&["within"], "without `equals`")?;
        }
        let misspelt = |_| entries.must_be("cases", "a list such as [{ distance = 1 }, { distance = 2 }]");
        let mut cases = Vec::new();
        for case in entries.sections("cases").map_err(misspelt)? {
            let changes = self.changes(&case, set.clone())?;
            cases.push((self.described(&changes[set.len()..]), changes));
            if cases.len() > MAX_ITEMS {
                return Err(case.error("", format!("a claim may have at most {MAX_ITEMS} cases")));
            }
        }
        let questions =
            self.sheet.questions.iter().enumerate().filter(|(_, each)| matches!(each.asks, Asks::Code { .. }));
        let (places, names): (Vec<_>, Vec<_>) = questions.map(|(place, question)| (place, question.name)).unzip();
        let text = entries.needed_words("text")?;
        self.say(format!("headline-{name}"), entries.words("headline")?.unwrap_or_else(|| text.clone()));
        self.say(format!("claim-{name}"), text);
        self.sheet.claims.push(Assertion {
            name,
            cases: if cases.is_empty() { vec![(String::new(), set)] } else { cases },
            measured: entries.needed_formula("measured", &known)?,
            relation,
            expected: entries.needed_formula(key, &known)?,
            within: entries.tolerance()?.unwrap_or(ROUNDING),
            question: entries.one_of("question", &names)?.map(|place| places[place]),
        });
        Ok(())
    }

    fn described(&self, changes: &[(Target, Given)]) -> String {
        let one = |(target, given): &(Target, Given)| {
            let name = match target {
                Target::Slider(place) => self.sheet.sliders[*place].name,
                Target::Samples => "samples",
                Target::Key(path) => path.rsplit('.').find(|part| part.len() > 1).unwrap_or(path),
            };
            format!("{name} = {}", self.sheet.value(given, &self.sheet.start()).to_string().trim_matches('"'))
        };
        Vec::from_iter(changes.iter().map(one)).join(", ")
    }
}
