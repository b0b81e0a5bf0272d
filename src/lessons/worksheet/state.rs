//! One setting of a worksheet's sliders, and the scene that this gives.

use anyhow::{Context, Result, bail};
use glam::DVec3;

use super::formula::Formula;
use super::setting::Setting;
use super::sheet::{Changes, Given, Sheet, Target};
use crate::parameters::Value;
use crate::scene::{Display, Keys, Scene};

pub const MAX_SAMPLES: u32 = 65_536;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// One for each slider.
    pub settings: Vec<Setting>,
    /// These overrule the sliders and what follows them.
    pub keys: Vec<(String, Value)>,
    pub samples: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub scene: Scene,
    pub display: Display,
}

impl Stage {
    pub fn keys(&mut self) -> Keys<'_> {
        Keys { scene: &mut self.scene, display: &mut self.display }
    }
}

/// One number, unless the channels differ.
fn as_value(channels: DVec3) -> Value {
    match channels.to_array() {
        [red, green, blue] if red != green || green != blue => {
            Value::List([red, green, blue].map(Value::Number).into())
        }
        [number, ..] => Value::Number(number),
    }
}

impl Sheet {
    pub fn start(&self) -> State {
        State {
            settings: self.sliders.iter().map(|slider| slider.start.clone()).collect(),
            keys: Vec::new(),
            samples: None,
        }
    }

    /// Of a slider. It is no number for any other name.
    pub fn named(&self, name: &str, state: &State) -> DVec3 {
        let place = self.sliders.iter().position(|slider| slider.name == name);
        place.map_or(DVec3::NAN, |place| state.settings[place].in_formulas())
    }

    pub fn number(&self, formula: &Formula, state: &State) -> f64 {
        formula.value(&|name| self.named(name, state)).x
    }

    pub fn value(&self, given: &Given, state: &State) -> Value {
        match given {
            Given::Plain(value) => value.clone(),
            Given::Formula(formula) => as_value(formula.value(&|name| self.named(name, state))),
            Given::Triple(parts) => {
                Value::List(parts.iter().map(|part| Value::Number(self.number(part, state))).collect())
            }
        }
    }

    pub fn changed(&self, state: &State, changes: &Changes) -> Result<State> {
        let mut state = state.clone();
        for (target, given) in changes {
            let value = self.value(given, &state);
            match (target, value.number()) {
                (&Target::Slider(place), _) => self.sliders[place].field(&mut state.settings[place]).set(&value)?,
                (Target::Key(path), _) => state.keys.push((path.clone(), value)),
                (Target::Samples, Some(count))
                    if (1.0..=MAX_SAMPLES.into()).contains(&count) && count.fract() == 0.0 =>
                {
                    state.samples = Some(count as u32)
                }
                (Target::Samples, _) => bail!("`samples` must be a whole number from 1 to {MAX_SAMPLES}, not {value}"),
            }
        }
        Ok(state)
    }

    /// Every key of the scene that `state` sets, in order.
    pub fn keys(&self, state: &State) -> Vec<(String, Value)> {
        let sliders = self.sliders.iter().zip(state.settings.clone());
        let sliders = sliders.filter_map(|(slider, mut setting)| Some((slider.key.clone()?, setting.slot().value())));
        let following = self.set.iter().filter_map(|(target, given)| match target {
            Target::Key(path) => Some((path.clone(), self.value(given, state))),
            _ => None,
        });
        sliders.chain(following).chain(state.keys.iter().cloned()).collect()
    }

    /// With the first key that could not be set, if any. The others are set all the same.
    pub fn staged(&self, base: &Stage, state: &State) -> (Stage, Result<()>) {
        let (mut stage, mut outcome) = (base.clone(), Ok(()));
        stage.scene.camera = self.camera.clone();
        for (path, value) in self.keys(state) {
            outcome = outcome.and(stage.keys().set(&path, &value).with_context(|| format!("`{path}`")));
        }
        (stage, outcome)
    }
}
