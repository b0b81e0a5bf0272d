//! Verdicts in plain words on a BRDF and a sampler that are written in WGSL.

mod laws;
mod pairs;
mod solution;

pub use laws::{numbers, verdicts};
pub use solution::{against_solution, with_constants_of};

use super::kit::{Claim, Figure};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub claim: Claim,
    /// What was found, or what the mistake seems to be: the message `finding-KEY`, which may use `$value` and `$where`.
    pub finding: Option<&'static str>,
    /// Symbols and numbers only.
    pub place: String,
}

impl From<Claim> for Verdict {
    fn from(claim: Claim) -> Self {
        Self { claim, finding: None, place: String::new() }
    }
}

impl Verdict {
    /// `mistake` is asked only if the claim fails.
    fn new(claim: Claim, place: String, holds: &'static str, mistake: impl FnOnce() -> &'static str) -> Self {
        Self { finding: Some(if claim.passed() { holds } else { mistake() }), claim, place }
    }

    pub fn words(&self, text: &Text) -> String {
        let (value, claim) = (Figure::from(self.claim.measured).digits(3), &self.claim);
        match self.finding {
            Some(key) => text.with(&format!("finding-{key}"), &[("value", value), ("where", self.place.clone())]),
            None => format!("{value}, {} {}", text.get("claims-expected"), claim.expectation()),
        }
    }
}
