//! Constants that a comment marks as controls. The source is their only home, so a slider rewrites it.
//!
//! ```wgsl
//! const shininess = 40.0; // slider 1 to 500
//! const tint = vec3f(0.8, 0.3, 0.1); // colour
//! ```

use std::ops::Range;

use glam::DVec3;

use super::tokens::{Token, tokens};
use crate::parameters::{Field, Slot, Spec};

#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub name: String,
    /// Of the number, or of the three.
    span: Range<usize>,
    spec: Spec,
    value: Constant,
}

#[derive(Clone, Debug, PartialEq)]
enum Constant {
    Number(f64),
    Count(u32),
    Color(DVec3),
}

pub fn marked(source: &str) -> Vec<Marked> {
    let on_its_line = |(_, comment): (Token, Range<usize>)| {
        let line = source[..comment.start].rfind('\n').map_or(0, |newline| newline + 1);
        Marked::read(&source[line..comment.start], line, source[comment].strip_prefix("//")?)
    };
    tokens(source).filter(|(token, _)| *token == Token::Comment).filter_map(on_its_line).collect()
}

fn number(text: &str) -> Option<f64> {
    text.trim().trim_end_matches('f').parse().ok().filter(|number: &f64| number.is_finite())
}

impl Marked {
    /// `code` starts at `offset` in the source.
    fn read(code: &str, offset: usize, comment: &str) -> Option<Self> {
        let (declared, given) = code.split_once('=')?;
        let (name, kind) = declared.split_once(':').unwrap_or((declared, ""));
        let (name, given) = (name.trim().strip_prefix("const ")?.trim(), given.trim_end().strip_suffix(';')?);
        let (start, comment) = (offset + declared.len() + 1, comment.to_lowercase().replace("..", " to "));
        let words = Vec::from_iter(comment.split([' ', '\t', ',', ':', ';']).filter(|word| !word.is_empty()));
        let (span, spec, value) = match words[..] {
            ["slider", low, "to", high, ..] | ["slider", "from", low, "to", high, ..] => {
                let (low, high, literal) = (number(low)?, number(high.trim_end_matches('.'))?, given.trim());
                let logarithmic = low > 0.0 && high >= 50.0 * low;
                let spec = Spec { logarithmic, ..Spec::within(-1e30, 1e30).slider(low, high) };
                let start = start + given.len() - given.trim_start().len();
                let (spec, value) = match literal.parse().ok().filter(|_| kind.trim() != "f32" && high > 1.0) {
                    Some(count) => (Spec { valid: [0.0, 1e9], ..spec }, Constant::Count(count)),
                    None => (spec, Constant::Number(number(literal)?)),
                };
                (low < high).then_some((start..start + literal.len(), spec, value))?
            }
            ["colour" | "color", ..] => {
                let (open, close) = (given.find('(')? + 1, given.rfind(')')?);
                let color = match given.get(open..close)?.split(',').map(number).collect::<Option<Vec<_>>>()?[..] {
                    [grey] => DVec3::splat(grey),
                    [red, green, blue] => DVec3::new(red, green, blue),
                    _ => return None,
                };
                (start + open..start + close, Spec::ALBEDO, Constant::Color(color))
            }
            _ => return None,
        };
        Some(Self { name: name.into(), span, spec, value })
    }

    /// Its value, to be edited and then written with [`Marked::written_into`].
    pub fn field(&mut self) -> Field<'_> {
        let slot = match &mut self.value {
            Constant::Number(number) => Slot::Number(number),
            Constant::Count(count) => Slot::Count(count),
            Constant::Color(color) => Slot::Triple(color),
        };
        Field { group: "code", key: "constant", spec: self.spec, default: slot.value(), slot }
    }

    /// `source` is the one that it was read from.
    pub fn written_into(&self, source: &str) -> String {
        let literal = match self.value {
            Constant::Number(number) => format!("{:?}", number as f32),
            Constant::Count(count) => count.to_string(),
            Constant::Color(color) => color.to_array().map(|channel| format!("{:?}", channel as f32)).join(", "),
        };
        [&source[..self.span.start], &literal, &source[self.span.end..]].concat()
    }
}
