//! A parameter's value on its way to or from a file, a command line or JSON.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Whole(i64),
    Number(f64),
    Switch(bool),
    Text(String),
    List(Vec<Value>),
    /// Something that no parameter takes, by what it is.
    Other(&'static str),
}

impl Value {
    pub fn from_toml(value: &toml_edit::Value) -> Self {
        use toml_edit::Value as Toml;
        match value {
            Toml::Integer(whole) => Self::Whole(*whole.value()),
            Toml::Float(number) => Self::Number(*number.value()),
            Toml::Boolean(switch) => Self::Switch(*switch.value()),
            Toml::String(text) => Self::Text(text.value().clone()),
            Toml::Array(list) => Self::List(list.iter().map(Self::from_toml).collect()),
            Toml::Datetime(_) => Self::Other("a date"),
            Toml::InlineTable(_) => Self::Other("a table"),
        }
    }

    pub fn to_toml(&self) -> toml_edit::Value {
        match self {
            Self::Whole(whole) => (*whole).into(),
            Self::Number(number) => (*number).into(),
            Self::Switch(switch) => (*switch).into(),
            Self::Text(text) => text.into(),
            Self::List(list) => list.iter().map(Self::to_toml).collect(),
            Self::Other(what) => (*what).into(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Other(what) => out.write_str(what),
            Self::Number(number) if number.abs() >= 1e15 => write!(out, "{number:e}"),
            value => value.to_toml().fmt(out),
        }
    }
}
