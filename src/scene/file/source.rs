//! A scene file's text, and errors that point into it.

use std::fmt::Display;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use toml_edit::{Document, Item, TableLike};

use crate::parameters::{Field, Kinds, Parameters, Value, unknown, unknown_kind};
use crate::text::Language;
use crate::wgsl::Shader;

/// Reads a file, or refuses it if it is longer than `limit`.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let attempt = || {
        let file = std::fs::File::open(path)?;
        let too_large = || format!("it is larger than the limit of {} MB", limit >> 20);
        let size = file.metadata()?.len();
        ensure!(size <= limit, too_large());
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, too_large());
        Ok(bytes)
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Source {
    /// For messages, and to find meshes from.
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub const MAX_BYTES: u64 = 64 << 20;

    pub fn open(path: &Path) -> Result<Self> {
        Self::decode(path, &read_bytes(path, Self::MAX_BYTES)?)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { path: path.to_owned(), text: text.into_owned() };
        if malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).map(|at| at..at);
            return Err(source.error(at, "this is not UTF-8 text; save the file again as UTF-8"));
        }
        Ok(source)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub fn parse(&self) -> Result<Document<&str>> {
        Document::parse(self.text.as_str()).map_err(|error| self.error(error.span(), error.message()))
    }

    pub fn error(&self, span: Option<Range<usize>>, message: impl Display) -> Error {
        let start = self.text.floor_char_boundary(span.map_or(0, |span| span.start));
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) =
            (self.text[..start].matches('\n').count() + 1, self.text[line_start..start].chars().count() + 1);
        let shown: String = self.text[line_start..]
            .lines()
            .next()
            .unwrap_or("")
            .chars()
            .filter(|c| !c.is_control())
            .take(160)
            .collect();
        anyhow!("{}:{line}:{column}: {message}\n  line {line} | {shown}", self.path.display())
    }
}

/// One table of a scene file.
#[derive(Clone)]
pub struct Section<'a> {
    pub source: &'a Source,
    pub table: &'a dyn TableLike,
    pub span: Option<Range<usize>>,
}

impl<'a> Section<'a> {
    pub fn error(&self, key: &str, message: impl Display) -> Error {
        self.source.error(self.table.key(key).and_then(|key| key.span()).or(self.span.clone()), message)
    }

    /// Fails unless `code`, the value of `key`, is WGSL that can run. The error points at its line in the file.
    pub fn check_code(&self, key: &str, code: &str) -> Result<()> {
        let Err(fault) = Shader::of(code) else { return Ok(()) };
        let span = self.table.get(key).and_then(Item::span).unwrap_or_default();
        let written = &self.source.text[span.clone()];
        // A line break right after the opening quotes is no part of the text.
        let skipped = usize::from(written.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']));
        let mut starts = written.match_indices('\n').map(|(newline, _)| span.start + newline + 1);
        let start = (fault.line(code) + skipped).checked_sub(2).and_then(|breaks| starts.nth(breaks));
        let column = fault.span.start - code[..fault.span.start].rfind('\n').map_or(0, |newline| newline + 1);
        let at = start.map_or(span.start, |start| start + column);
        let words = fault.words(code, &Language::English.text());
        Err(self.source.error(Some(at..at), format!("in `{key}`: {words}")))
    }

    pub fn value(&self, key: &str) -> Option<Value> {
        self.table.get(key).map(|item| item.as_value().map_or(Value::Other("a table"), Value::from_toml))
    }

    pub fn section(&self, key: &str) -> Result<Option<Self>> {
        let Some((name, item)) = self.table.get_key_value(key) else { return Ok(None) };
        let table = item
            .as_table_like()
            .ok_or_else(|| self.error(key, format!("`{key}` must be one table: [{key}], or {key} = {{ … }}")))?;
        Ok(Some(Self { source: self.source, table, span: name.span() }))
    }

    /// The tables of `[[key]]`, or of an array of inline tables.
    pub fn sections(&self, key: &str) -> Result<Vec<Self>> {
        let section = |table, span| Self { source: self.source, table, span };
        let found = match self.table.get(key) {
            None => Some(Vec::new()),
            Some(Item::ArrayOfTables(tables)) => {
                Some(tables.iter().map(|table| section(table, table.span())).collect())
            }
            Some(item) => item.as_array().and_then(|list| {
                list.iter().map(|value| Some(section(value.as_inline_table()?, value.span()))).collect()
            }),
        };
        found.ok_or_else(|| self.error(key, format!("start each {key} with [[{key}]], in double brackets")))
    }

    /// Sets the `fields` that this table names. Any other key must be among `others`.
    pub fn read(&self, mut fields: Vec<Field>, others: &[&str]) -> Result<()> {
        for (key, _) in self.table.iter() {
            if let (Some(field), Some(value)) = (fields.iter_mut().find(|field| field.is_named(key)), self.value(key)) {
                if key != field.key && self.table.contains_key(field.key) {
                    return Err(self.error(key, format!("`{key}` is another name for `{}`; keep one", field.key)));
                }
                field.set(&value).map_err(|error| self.error(key, error))?;
            } else if !others.contains(&key) {
                let known = fields.iter().map(|field| field.key).chain(others.iter().copied());
                return Err(self.error(key, unknown("key", key, known)));
            }
        }
        Ok(())
    }

    /// The table `key`, if there is one.
    pub fn optional<P: Parameters + Default>(&self, key: &str) -> Result<Option<P>> {
        let Some(section) = self.section(key)? else { return Ok(None) };
        let mut value = P::default();
        section.read(value.fields(), &[])?;
        Ok(Some(value))
    }

    pub fn read_kind<K: Kinds>(&self) -> Result<K> {
        let Some(Value::Text(kind)) = self.value("kind") else {
            return Err(
                self.error("kind", format!("this table needs a `kind`, one of \"{}\"", K::KINDS.join("\", \"")))
            );
        };
        let mut value = K::of_kind(&kind).ok_or_else(|| self.error("kind", unknown_kind(&kind, K::KINDS)))?;
        let others: &[&str] = if value.presets().is_empty() { &["kind"] } else { &["kind", "preset"] };
        if let Some(name) = self.value("preset").filter(|_| others.contains(&"preset")) {
            let name = if let Value::Text(name) = name { name } else { name.to_string() };
            value.apply_preset(&name).map_err(|error| self.error("preset", error))?;
        }
        self.read(value.fields(), others)?;
        Ok(value)
    }
}
