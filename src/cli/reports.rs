//! `raygarden lesson`, and what the reports share.

use std::path::Path;

use anyhow::{Context, Result};
use comfy_table::{Table, presets};
use serde_json::{Map, json};

use super::{arguments, print};
use crate::document::Document;
use crate::lessons::kit::{Boxed, Effort, Figure};
use crate::lessons::worksheet::Worksheet;
use crate::text::Language;

pub fn grid(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows([header].into_iter().filter(|header| !header.is_empty()).chain(rows));
    table.trim_fmt()
}

/// A lesson's id has only digits and dots.
pub fn names_a_file(argument: &str) -> bool {
    argument.contains(|each: char| !each.is_ascii_digit() && each != '.')
        && (argument.contains('.') || Path::new(argument).exists())
}

pub fn lesson(options: &arguments::Lesson, language: Language) -> Result<()> {
    let mut lesson = match names_a_file(&options.id) {
        true => Document::open(Some(Path::new(&options.id)))?
            .worksheet()
            .with_context(|| format!("{} has no worksheet", options.id))?
            .boxed(),
        false => crate::lessons::find(&options.id)?,
    };
    lesson.assign(options.set.iter().map(String::as_str))?;
    if let Some(fault) = lesson.downcast().and_then(Worksheet::fault) {
        anyhow::bail!(fault);
    }
    let report = lesson.measure(Effort::full(options.seed)).context("the measurement did not finish")?;
    let controls = lesson.fields().into_iter().filter(|field| !field.spec.is_answer);
    let parameters = Vec::from_iter(controls.map(|field| (field.key, field.slot.value())));
    if options.json {
        let parameters: Map<_, _> = parameters.into_iter().map(|(key, value)| (key.into(), json!(value))).collect();
        return print(json!({
            "lesson": options.id, "parameters": parameters, "readouts": report.readouts_json(), "tables": report.tables_json(),
        }));
    }

    let text = lesson.text(language);
    print(lesson.numbered_title(language))?;
    let parameters = parameters.into_iter().map(|(key, value)| vec![format!("{key} = {value}")]);
    print(format!("\n{}", grid(Vec::new(), parameters)))?;
    let readout = |(key, unit, figure): &(&str, &str, Figure)| {
        vec![text.of("quantity", key), format!("{} {unit}", figure.show(unit, &text))]
    };
    print(format!("\n{}", grid(Vec::new(), report.readouts.iter().map(readout))))?;
    for table in &report.tables {
        let header = table.columns.iter().map(|(key, unit)| text.quantity(key, unit)).collect();
        let rows = table
            .rows
            .iter()
            .map(|row| row.iter().zip(&table.columns).map(|(figure, (_, unit))| figure.show(unit, &text)).collect());
        print(format!("\n{}\n{}", text.of("table", table.key), grid(header, rows)))?;
    }
    Ok(())
}
