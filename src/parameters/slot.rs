//! The types that a parameter can have.

use glam::DVec3;

use super::{Spec, Style, Value};

pub trait Choice {
    fn names(&self) -> &'static [&'static str];
    fn name(&self) -> &'static str;
    fn choose(&mut self, name: &str) -> Option<()>;
}

pub enum Slot<'a> {
    Number(&'a mut f64),
    Count(&'a mut u32),
    /// A count, or `"none"`.
    Limit(&'a mut Option<u32>),
    Switch(&'a mut bool),
    Triple(&'a mut DVec3),
    Text(&'a mut String),
    Choice(&'a mut (dyn Choice + 'static)),
}

pub trait Slotted {
    fn slot(&mut self) -> Slot<'_>;
}

macro_rules! slotted {
    ($($type:ty => $variant:ident),*) => {$(
        impl Slotted for $type {
            fn slot(&mut self) -> Slot<'_> {
                Slot::$variant(self)
            }
        }
    )*};
}

slotted!(f64 => Number, u32 => Count, Option<u32> => Limit, bool => Switch, DVec3 => Triple, String => Text);

const NO_LIMIT: &str = "none";

impl Slot<'_> {
    pub fn value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Number(**number),
            Self::Count(count) => Value::Whole((**count).into()),
            Self::Limit(limit) => limit.map_or(Value::Text(NO_LIMIT.into()), |count| Value::Whole(count.into())),
            Self::Switch(switch) => Value::Switch(**switch),
            Self::Triple(triple) => Value::List(triple.to_array().map(Value::Number).to_vec()),
            Self::Text(text) => Value::Text((*text).clone()),
            Self::Choice(choice) => Value::Text(choice.name().into()),
        }
    }

    pub(super) fn assign(&mut self, value: &Value, spec: &Spec) -> Option<()> {
        let number = |value: &Value| value.number().filter(|&number| spec.accepts(number));
        let count = |value: &Value| number(value).filter(|number| number.fract() == 0.0).map(|number| number as u32);
        match (self, value) {
            (Self::Number(slot), _) => **slot = number(value)?,
            (Self::Count(slot), _) => **slot = count(value)?,
            (Self::Limit(slot), Value::Text(text)) if text == NO_LIMIT => **slot = None,
            (Self::Limit(slot), _) => **slot = Some(count(value)?),
            (Self::Switch(slot), Value::Switch(switch)) => **slot = *switch,
            (Self::Triple(slot), Value::List(list)) => {
                let [x, y, z] = list.as_slice() else { return None };
                **slot = DVec3::new(number(x)?, number(y)?, number(z)?);
            }
            (Self::Triple(slot), _) if spec.style != Style::Point => **slot = DVec3::splat(number(value)?),
            (Self::Text(slot), Value::Text(text)) if spec.style == Style::Source => **slot = text.replace("\r\n", "\n"),
            (Self::Text(slot), Value::Text(text)) => slot.clone_from(text),
            (Self::Text(slot), Value::Whole(_) | Value::Number(_)) if spec.is_answer => **slot = value.to_string(),
            (Self::Choice(slot), Value::Text(name)) => slot.choose(name)?,
            _ => return None,
        }
        Some(())
    }

    /// What would be right, to follow "must be".
    pub fn describe(&self, spec: &Spec) -> String {
        let range = spec.describe_range();
        match self {
            Self::Number(_) => format!("a number {range}"),
            Self::Count(_) => format!("a whole number {range}"),
            Self::Limit(_) => format!("\"{NO_LIMIT}\" or a whole number {range}"),
            Self::Switch(_) => "true or false".into(),
            Self::Triple(_) if spec.style == Style::Point => format!("three numbers [x, y, z] {range}"),
            Self::Triple(_) => format!("one number, or a list of three, {range}"),
            Self::Text(_) => "text in quotes".into(),
            Self::Choice(choice) => format!("one of \"{}\"", choice.names().join("\", \"")),
        }
    }
}
