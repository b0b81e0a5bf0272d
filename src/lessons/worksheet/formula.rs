//! Arithmetic as a teacher writes it: `pi * L * (r / d)^2 * cos(tilt)`.
//!
//! Every value has three channels, and a plain number is the same in all. Angles are in degrees, as in a scene.

use std::f64::consts::PI;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use crate::parameters::unknown;
use crate::scene::component;

/// It also bounds how deep the parser goes.
const MAX_CHARACTERS: usize = 500;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const OF_ONE: [(&str, Unary); 11] = [
    ("sqrt", f64::sqrt),
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("abs", f64::abs),
    ("floor", f64::floor),
    ("sin", sin),
    ("cos", |degrees| sin(degrees + 90.0)),
    ("tan", |degrees| degrees.to_radians().tan()),
    ("asin", |sine| sine.asin().to_degrees()),
    ("acos", |cosine| cosine.acos().to_degrees()),
    ("atan", |tangent| tangent.atan().to_degrees()),
];

/// It is exact at right angles, so that a table shows 0 and not 10⁻¹⁶.
fn sin(degrees: f64) -> f64 {
    let sine = degrees.to_radians().sin();
    if degrees % 90.0 == 0.0 { sine.round() } else { sine }
}

/// What is no number stays so, for a failed measurement must not pass for the other argument.
const OF_TWO: [(&str, Binary); 3] = [
    ("min", |a, b| if b < a || b.is_nan() { b } else { a }),
    ("max", |a, b| if b > a || b.is_nan() { b } else { a }),
    ("atan2", |y, x| y.atan2(x).to_degrees()),
];

#[derive(Clone, Debug)]
pub enum Formula {
    Number(f64),
    /// With the channel that is taken of it, if any.
    Name(String, Option<usize>),
    Unary(Unary, Box<Formula>),
    Binary(Binary, Box<[Formula; 2]>),
}

impl Formula {
    /// It may use only the names that are `known`.
    pub fn parse(text: &str, known: &[&str]) -> Result<Self> {
        ensure!(text.chars().count() <= MAX_CHARACTERS, "a formula may have at most {MAX_CHARACTERS} characters");
        let text: String = text.chars().map(as_typed_plainly).collect();
        let mut parser = Parser { rest: &text, known };
        let formula = parser.sum()?;
        let rest = parser.rest.trim();
        ensure!(rest.is_empty(), "an operator such as * is missing before `{rest}`");
        Ok(formula)
    }

    pub fn value(&self, of_name: &dyn Fn(&str) -> DVec3) -> DVec3 {
        match self {
            Self::Number(number) => DVec3::splat(*number),
            Self::Name(name, None) => of_name(name),
            Self::Name(name, Some(channel)) => DVec3::splat(of_name(name)[*channel]),
            Self::Unary(function, operand) => operand.value(of_name).map(function),
            Self::Binary(function, operands) => {
                let [a, b] = operands.each_ref().map(|operand| operand.value(of_name));
                DVec3::from([0, 1, 2].map(|channel| function(a[channel], b[channel])))
            }
        }
    }

    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name, _) => vec![name],
            Self::Unary(_, operand) => operand.names(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }
}

/// Chinese keyboards give wide digits and signs, and text that was copied has the printer's.
pub fn as_typed_plainly(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - 0xfee0).unwrap_or(character),
        '。' => '.',
        '−' | '–' => '-',
        '×' | '·' => '*',
        '÷' => '/',
        other => other,
    }
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|each| each.is_alphanumeric() || each == '_')
}

struct Parser<'a> {
    rest: &'a str,
    known: &'a [&'a str],
}

impl<'a> Parser<'a> {
    fn takes(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).inspect(|&rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<()> {
        ensure!(self.takes(sign), "a `{sign}` is missing before `{}`", self.rest.trim());
        Ok(())
    }

    fn run(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|next| !goes_on(next)).unwrap_or(self.rest.len()));
        taken
    }

    fn chain(&mut self, operators: [(char, Binary); 2], operand: fn(&mut Self) -> Result<Formula>) -> Result<Formula> {
        let mut formula = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|&(sign, _)| self.takes(sign)) {
            formula = Formula::Binary(operator, [formula, operand(self)?].into());
        }
        Ok(formula)
    }

    fn sum(&mut self) -> Result<Formula> {
        self.chain([('+', |a, b| a + b), ('-', |a, b| a - b)], Self::product)
    }

    fn product(&mut self) -> Result<Formula> {
        self.chain([('*', |a, b| a * b), ('/', |a, b| a / b)], Self::power)
    }

    /// −x² is −(x²), as in print.
    fn power(&mut self) -> Result<Formula> {
        if self.takes('-') {
            return Ok(Formula::Unary(|x| -x, self.power()?.into()));
        }
        self.takes('+');
        let base = self.atom()?;
        let base = if self.takes('%') { Formula::Unary(|x| x / 100.0, base.into()) } else { base };
        Ok(if self.takes('^') { Formula::Binary(f64::powf, [base, self.power()?].into()) } else { base })
    }

    fn atom(&mut self) -> Result<Formula> {
        self.rest = self.rest.trim_start();
        if self.takes('(') {
            let inner = self.sum()?;
            return self.expect(')').map(|()| inner);
        }
        if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return self.number();
        }
        let name = self.run(|next| next.is_alphanumeric() || next == '_');
        ensure!(!name.is_empty(), "a number or a name is missing before `{}`", self.rest);
        if self.takes('(') {
            return self.call(name);
        } else if ["pi", "π"].contains(&name) {
            return Ok(Formula::Number(PI));
        }
        ensure!(self.known.contains(&name), unknown("name", name, self.known.iter().copied().chain(["pi"])));
        let part = self.takes('.').then(|| self.run(char::is_alphanumeric));
        let channel = part.map(|part| component(part).context("after a dot comes r, g or b, or x, y or z"));
        Ok(Formula::Name(name.into(), channel.transpose()?))
    }

    fn number(&mut self) -> Result<Formula> {
        let start = self.rest;
        self.run(|next| next.is_ascii_digit() || next == '.');
        if let Some(exponent) = self.rest.strip_prefix(['e', 'E']) {
            self.rest = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            self.run(|next| next.is_ascii_digit());
        }
        let written = &start[..start.len() - self.rest.len()];
        written.parse().map(Formula::Number).ok().with_context(|| format!("`{written}` is no number"))
    }

    fn call(&mut self, name: &str) -> Result<Formula> {
        let formula = if let Some(&(_, function)) = OF_ONE.iter().find(|known| known.0 == name) {
            Formula::Unary(function, self.sum()?.into())
        } else if let Some(&(_, function)) = OF_TWO.iter().find(|known| known.0 == name) {
            let first = self.sum()?;
            self.expect(',')?;
            Formula::Binary(function, [first, self.sum()?].into())
        } else {
            bail!(unknown("function", name, OF_ONE.map(|each| each.0).into_iter().chain(OF_TWO.map(|each| each.0))));
        };
        self.expect(')').map(|()| formula)
    }
}
