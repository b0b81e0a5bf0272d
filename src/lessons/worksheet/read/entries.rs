//! One table of a worksheet, and its values by type. Every error names its line.

use std::ops::{Deref, RangeInclusive};

use anyhow::{Error, Result};
use toml_edit::{Item, TableLike};

use crate::lessons::worksheet::formula::Formula;
use crate::lessons::worksheet::keys::Table;
use crate::lessons::worksheet::sheet::Tolerance;
use crate::parameters::{Value, unknown};
use crate::scene::file::Section;
use crate::text::Language;

/// Of each list in a worksheet.
pub const MAX_ITEMS: usize = 200;
const MAX_TEXT_BYTES: usize = 200_000;

/// In the order of [`Language::ALL`].
pub type Wording = [String; 2];

pub struct Entries<'a>(Section<'a>);

impl<'a> Deref for Entries<'a> {
    type Target = Section<'a>;
    fn deref(&self) -> &Section<'a> {
        &self.0
    }
}

impl<'a> Entries<'a> {
    pub fn new(section: Section<'a>, keys: Table) -> Result<Self> {
        section.read(Vec::new(), &Vec::from_iter(keys.iter().map(|(key, _)| *key)))?;
        Ok(Self(section))
    }

    /// The tables of `[[worksheet.key]]`.
    pub fn all(&self, key: &str, keys: Table) -> Result<Vec<Self>> {
        let misspelt = |_| self.error(key, format!("start each {key} with [[worksheet.{key}]], in double brackets"));
        let sections = self.sections(key).map_err(misspelt)?;
        if let Some(excess) = sections.get(MAX_ITEMS) {
            return Err(excess.error("", format!("a worksheet may have at most {MAX_ITEMS} of `{key}`")));
        }
        sections.into_iter().map(|section| Self::new(section, keys)).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn must_be(&self, key: &str, what: impl std::fmt::Display) -> Error {
        match self.value(key) {
            Some(value) => self.error(key, format!("`{key}` must be {what}, not {:.60}", value.to_string())),
            None => self.error(key, format!("this table needs `{key}`: {what}")),
        }
    }

    /// Refuses keys that the rest of the table makes idle, which would else be passed over in silence.
    pub fn refuse(&self, keys: &[&str], reason: &str) -> Result<()> {
        let idle = keys.iter().find(|key| self.has(key));
        idle.map_or(Ok(()), |key| Err(self.error(key, format!("`{key}` has no meaning {reason}"))))
    }

    fn get<T>(&self, key: &str, what: &str, convert: impl FnOnce(Value) -> Option<T>) -> Result<Option<T>> {
        self.value(key).map(|value| convert(value).ok_or_else(|| self.must_be(key, what))).transpose()
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        let text = |value| if let Value::Text(text) = value { Some(text.replace("\r\n", "\n")) } else { None };
        self.get(key, "text in quotes", text)
    }

    pub fn needed_text(&self, key: &str) -> Result<String> {
        self.text(key)?.ok_or_else(|| self.must_be(key, "text in quotes"))
    }

    pub fn switch(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, "true or false", |value| if let Value::Switch(on) = value { Some(on) } else { None })
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
        let what = format!("a number from {} to {}", range.start(), range.end());
        self.get(key, &what, |value| value.number().filter(|number| range.contains(number)))
    }

    pub fn count(&self, key: &str, most: u32) -> Result<Option<u32>> {
        let is_count = |number: &f64| number.fract() == 0.0 && (1.0..=most.into()).contains(number);
        self.get(
            key,
            &format!("a whole number from 1 to {most}"),
            |value| Some(value.number().filter(is_count)? as u32),
        )
    }

    /// One value counts as a list of one.
    pub fn list(&self, key: &str) -> Result<Option<Vec<Value>>> {
        let list = |value| Some(if let Value::List(list) = value { list } else { vec![value] });
        let is_fit = |list: &Vec<Value>| (1..=MAX_ITEMS).contains(&list.len());
        self.get(key, &format!("a list of 1 to {MAX_ITEMS} values"), |value| list(value).filter(is_fit))
    }

    pub fn numbers(&self, key: &str) -> Result<Option<Vec<f64>>> {
        let finite = |value: &Value| value.number().filter(|number| number.is_finite());
        let numbers = |list: Vec<Value>| list.iter().map(finite).collect::<Option<_>>();
        self.list(key)?.map(|list| numbers(list).ok_or_else(|| self.must_be(key, "a list of numbers"))).transpose()
    }

    /// The place among `known` of the name that `key` has.
    pub fn one_of(&self, key: &str, known: &[&str]) -> Result<Option<usize>> {
        self.text(key)?.map(|name| self.place_of(key, &name, known)).transpose()
    }

    pub fn place_of(&self, key: &str, name: &str, known: &[&str]) -> Result<usize> {
        let place = known.iter().position(|each| *each == name);
        place.ok_or_else(|| self.error(key, unknown("name", name, known.iter().copied())))
    }

    /// The places among `known` of the names that `key` lists.
    pub fn some_of(&self, key: &str, known: &[&str]) -> Result<Vec<usize>> {
        let place = |value| match value {
            Value::Text(name) => self.place_of(key, &name, known),
            _ => Err(self.must_be(key, "a list of names in quotes")),
        };
        self.list(key)?.into_iter().flatten().map(place).collect()
    }

    pub fn formula_from(&self, key: &str, value: &Value, known: &[&str]) -> Result<Formula> {
        match (value, value.number()) {
            (Value::Text(text), _) => Formula::parse(text, known).map_err(|error| self.error(key, error)),
            (_, Some(number)) if number.is_finite() => Ok(Formula::Number(number)),
            _ => Err(self.must_be(key, "a number, or a formula in quotes")),
        }
    }

    pub fn formula(&self, key: &str, known: &[&str]) -> Result<Option<Formula>> {
        self.value(key).map(|value| self.formula_from(key, &value, known)).transpose()
    }

    pub fn needed_formula(&self, key: &str, known: &[&str]) -> Result<Formula> {
        self.formula(key, known)?.ok_or_else(|| self.must_be(key, "a number, or a formula in quotes"))
    }

    pub fn point_from<const N: usize>(&self, key: &str, value: &Value, known: &[&str]) -> Result<[Formula; N]> {
        let parts = if let Value::List(parts) = value { &parts[..] } else { &[] };
        let parts = parts.iter().map(|part| self.formula_from(key, part, known)).collect::<Result<Vec<_>>>()?;
        parts.try_into().map_err(|_| self.must_be(key, format!("a list of {N} numbers or formulas")))
    }

    pub fn point<const N: usize>(&self, key: &str, known: &[&str]) -> Result<Option<[Formula; N]>> {
        self.value(key).map(|value| self.point_from(key, &value, known)).transpose()
    }

    pub fn tolerance(&self) -> Result<Option<Tolerance>> {
        let size = |number: f64| (number >= 0.0 && number.is_finite()).then_some(number);
        self.get("within", "a number, or a share such as \"2%\"", |value| match value {
            Value::Text(text) => {
                Some(Tolerance::Share(size(text.trim().strip_suffix('%')?.trim().parse().ok()?)? / 100.0))
            }
            other => Some(Tolerance::Absolute(size(other.number()?)?)),
        })
    }

    pub fn words(&self, key: &str) -> Result<Option<Wording>> {
        self.table.get(key).map(|item| self.wording(key, item.as_str(), item.as_table_like())).transpose()
    }

    pub fn needed_words(&self, key: &str) -> Result<Wording> {
        self.words(key)?.ok_or_else(|| self.must_be(key, "text in quotes"))
    }

    pub fn list_of_words(&self, key: &str) -> Result<Vec<Wording>> {
        let list = self.table.get(key).and_then(Item::as_array).filter(|list| (2..=MAX_ITEMS).contains(&list.len()));
        let wording = |value: &toml_edit::Value| match value.as_str() {
            None if Value::from_toml(value).number().is_some() => {
                self.wording(key, Some(&Value::from_toml(value).to_string()), None)
            }
            text => self.wording(key, text, value.as_inline_table().map(|table| table as &dyn TableLike)),
        };
        list.ok_or_else(|| self.must_be(key, "a list of two or more texts"))?.iter().map(wording).collect()
    }

    /// A language that is not given takes the words of one that is.
    fn wording(&self, key: &str, plain: Option<&str>, table: Option<&dyn TableLike>) -> Result<Wording> {
        let (codes, entries) = (Language::ALL.map(Language::code), || table.into_iter().flat_map(TableLike::iter));
        let wrong = || self.must_be(key, "text in quotes, or { en = \"…\", zh-CN = \"…\" }");
        for (code, item) in entries() {
            if !codes.contains(&code) {
                let span = table.and_then(|table| table.key(code)?.span());
                return Err(self.source.error(span, unknown("language", code, codes)));
            }
            item.as_str().ok_or_else(wrong)?;
        }
        let any = plain.or_else(|| entries().next()?.1.as_str()).ok_or_else(wrong)?;
        let wording = codes.map(|code| table.and_then(|table| table.get(code)?.as_str()).unwrap_or(any));
        if wording.iter().any(|words| words.len() > MAX_TEXT_BYTES) {
            return Err(self.error(key, format!("`{key}` is longer than the limit of {MAX_TEXT_BYTES} bytes")));
        }
        Ok(wording.map(|words| words.replace("\r\n", "\n")))
    }
}
