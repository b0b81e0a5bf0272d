//! `raygarden lesson` and `raygarden check`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use comfy_table::{Table, presets};
use serde_json::{Map, json};

use super::{arguments, print};
use crate::lessons::kit::{self, Claim, Effort, Figure, Lesson};
use crate::text::{Language, Text};

fn grid(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows([header].into_iter().filter(|header| !header.is_empty()).chain(rows));
    table.trim_fmt()
}

fn title(lesson: &dyn Lesson, language: Language) -> String {
    format!("{}  {}", lesson.info().id, lesson.text(language).get("title"))
}

pub fn lesson(options: &arguments::Lesson, language: Language) -> Result<()> {
    let mut lesson = crate::lessons::find(&options.id)?;
    lesson.assign(options.set.iter().map(String::as_str))?;
    let report = lesson.measure(Effort::full(options.seed)).context("the measurement did not finish")?;
    let parameters = lesson.values();
    if options.json {
        let parameters: Map<_, _> = parameters.into_iter().map(|(key, value)| (key.into(), json!(value))).collect();
        return print(json!({
            "lesson": options.id, "parameters": parameters, "readouts": report.readouts_json(), "tables": report.tables_json(),
        }));
    }

    let text = lesson.text(language);
    print(title(&*lesson, language))?;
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

pub fn check(options: &arguments::Check, language: Language) -> Result<ExitCode> {
    let lessons = match &options.id {
        Some(id) => vec![crate::lessons::find(id)?],
        None => crate::lessons::all(),
    };
    let (mut records, mut counted, mut generic) = (Vec::new(), Vec::new(), Vec::<Claim>::new());
    for lesson in &lessons {
        let mut claims = kit::check(&**lesson, options.seed);
        records.extend(claims.iter().map(|claim| {
            json!({
                "lesson": lesson.info().id, "name": format!("{} {}", claim.name, claim.case).trim_end(),
                "measured": claim.measured.value, "expected": claim.expected, "passed": claim.passed(),
                "standard_error": claim.measured.error, "relation": claim.relation, "tolerance": claim.tolerance,
            })
        }));
        // Each generic check counts once: with the lesson on which it fails, or else with the first.
        for claim in claims.extract_if(.., |claim| claim.is_generic()) {
            match generic.iter_mut().find(|known| known.name == claim.name) {
                None => generic.push(claim.case(format!("({})", lesson.info().id))),
                Some(known) if !claim.passed() => *known = claim.case(format!("({})", lesson.info().id)),
                Some(_) => {}
            }
        }
        claims.sort_by_key(|claim| !lesson.info().main_claims.contains(&claim.name));
        if !options.json {
            print_claims(&title(&**lesson, language), &claims, &lesson.text(language))?;
        }
        counted.extend(claims);
    }
    let (text, all) = (language.text(), || counted.iter().chain(&generic));
    if options.json {
        print(json!({ "claims": records }))?;
    } else {
        print_claims(&text.get("claims-generic"), &generic, &text)?;
        let counts = [("passed", all().filter(|claim| claim.passed()).count()), ("total", all().count())];
        print(text.with("claims-summary", &counts.map(|(name, count)| (name, count.to_string()))))?;
    }
    Ok(ExitCode::from(u8::from(!all().all(Claim::passed))))
}

fn print_claims(title: &str, claims: &[Claim], text: &Text) -> Result<()> {
    let rows = claims.iter().map(|claim| {
        let verdict = text.get(if claim.passed() { "verdict-holds" } else { "verdict-fails" });
        vec![verdict, Figure::from(claim.measured).digits(6), claim.expectation(), claim.statement(text)]
    });
    let header = ["verdict", "measured", "expected", "statement"].map(|column| text.of("claims", column)).to_vec();
    print(format!("{title}\n{}\n", grid(header, rows)))
}
