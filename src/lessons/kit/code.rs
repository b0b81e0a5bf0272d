//! A lesson's key functions as a student reads them, taken at compile time from the files that define them.

use super::Lesson;
use crate::math::watch::{Watched, watching};

pub struct Code {
    pub functions: &'static [Function],
    /// What the student can drag beside them.
    pub inputs: &'static [Input],
}

pub struct Function {
    pub file: &'static str,
    pub name: &'static str,
    pub source: &'static str,
}

/// Its label is `input-KEY`.
pub struct Input {
    pub key: &'static str,
    pub range: [f64; 2],
    pub start: f64,
    pub is_whole: bool,
}

impl Input {
    pub const fn number(key: &'static str, range: [f64; 2], start: f64) -> Self {
        Self { key, range, start, is_whole: false }
    }

    pub const fn whole(key: &'static str, range: [f64; 2], start: f64) -> Self {
        Self { key, range, start, is_whole: true }
    }
}

macro_rules! function {
    ($file:literal, $name:literal) => {
        $crate::lessons::kit::Function {
            file: $file,
            name: $name,
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)),
        }
    };
}

pub(crate) use function;

#[derive(Debug, PartialEq)]
pub struct Line {
    /// In the file, from 1.
    pub number: u32,
    pub code: String,
    /// The message that explains it; nothing if it only closes a block or gives back what is known.
    pub note: Option<String>,
    pub values: Vec<(&'static str, Vec<f32>)>,
}

impl Code {
    /// The lines of each function, with the values that they take when `lesson` runs them.
    pub fn annotated(&self, lesson: &dyn Lesson, inputs: &[f64]) -> Vec<Vec<Line>> {
        let watched = watching(|| lesson.run_code(inputs));
        self.functions.iter().map(|function| function.annotated(&watched)).collect()
    }
}

impl Function {
    /// From its signature to its last brace, each line with its number.
    pub fn as_written(&self) -> Vec<(u32, &'static str)> {
        let names_it = |line: &str| ['<', '('].iter().any(|after| line.contains(&format!("fn {}{after}", self.name)));
        let lines: Vec<_> = (1..).zip(self.source.lines()).skip_while(|(_, line)| !names_it(line)).collect();
        let indent = lines.first().map_or(0, |(_, line)| indent_of(line));
        let length = lines.iter().position(|(_, line)| line.get(indent..) == Some("}")).map_or(0, |last| last + 1);
        lines[..length].iter().map(|&(number, line)| (number, line.get(indent..).unwrap_or(""))).collect()
    }

    /// Without its types, its comments, and what only serves the lanes.
    fn lines(&self) -> Vec<Line> {
        let written = self.as_written();
        let Some(body) = written.iter().position(|(_, line)| line.ends_with('{')) else { return Vec::new() };
        let signature: String = written[..=body].iter().map(|(_, line)| line.trim()).collect();
        let code = format!("fn {}({}) {{", self.name, parameters(&signature).join(", "));
        let note = Some(format!("code-{}", self.name));
        let (mut lines, mut skipping) = (vec![Line { number: written[0].0, code, note, values: Vec::new() }], false);
        for &(number, line) in &written[body + 1..] {
            let code = line.trim();
            if skipping || code.ends_with(".any() {") {
                skipping = code != "}";
            } else if !(code.is_empty()
                || code.starts_with("//")
                || code.starts_with("watch!")
                || code.contains("::splat("))
            {
                let note = subject(code).map(|subject| format!("code-{}-{subject}", self.name));
                lines.push(Line { number, code: line.into(), note, values: Vec::new() });
            }
        }
        lines
    }

    fn annotated(&self, watched: &[Watched]) -> Vec<Line> {
        let mut lines = self.lines();
        let [first, last] = [lines.first(), lines.last()].map(|line| line.map_or(0, |line| line.number));
        // A compiler writes a path with its own system's separator.
        let is_own = |seen: &&Watched| std::path::Path::new(seen.file).ends_with(self.file);
        for seen in watched.iter().filter(is_own).filter(|seen| (first..last).contains(&seen.line)) {
            let earlier = lines.iter().take_while(|line| line.number < seen.line).count();
            for (name, numbers) in &seen.values {
                let root = name.split('.').next().unwrap_or(name);
                let gives_it = |line: &Line| line.given().any(|given| given == *name || given == root);
                let is_argument = root == *name || root == "self";
                let place = lines[..earlier].iter().rposition(gives_it);
                lines[place.unwrap_or(if is_argument { 0 } else { earlier - 1 })].values.push((name, numbers.clone()));
            }
        }
        lines
    }
}

impl Line {
    /// The names that it gives a value.
    pub fn given(&self) -> impl Iterator<Item = &str> {
        words(left_side(self.code.trim()).unwrap_or(""))
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The names in a signature: the words before a colon, and not those of the generics.
fn parameters(signature: &str) -> Vec<&str> {
    let list = signature.split_once("fn ").and_then(|(_, named)| named.split_once('(')).map_or("", |(_, list)| list);
    let mut before_colons: Vec<_> = list.split(": ").collect();
    before_colons.pop();
    before_colons.into_iter().filter_map(|part| words(part).last()).collect()
}

fn left_side(code: &str) -> Option<&str> {
    let signs: &[&str] = if code.starts_with("for ") { &[" in "] } else { &[" = ", " += ", " *= "] };
    signs.iter().find_map(|sign| Some(code.split_once(sign)?.0))
}

/// Names of values, with their fields.
fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_name = |word: &&str| word.starts_with(char::is_lowercase) && !["let", "mut", "for"].contains(word);
    code.split(|letter: char| !(letter.is_alphanumeric() || "_.".contains(letter))).filter(is_name)
}

/// What a statement is about: the first name that it gives a value, the case that it matches, or the method that it calls.
fn subject(code: &str) -> Option<&str> {
    let first = match code.split_once(" => ") {
        Some((case, _)) => case.rsplit("::").next()?.split('(').next()?,
        None => words(left_side(code).or(code.strip_prefix("self."))?).next()?,
    };
    first.rsplit('.').next()
}
