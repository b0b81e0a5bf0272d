//! Why a source is refused, and where.

use std::ops::Range;

use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// In bytes of the source.
    pub span: Range<usize>,
    /// The message is `wgsl-KEY`, which may use `$detail`.
    key: &'static str,
    detail: String,
}

impl Fault {
    pub(super) fn new(key: &'static str, span: Option<Range<usize>>, detail: impl ToString) -> Self {
        Self { span: span.unwrap_or_default(), key, detail: detail.to_string() }
    }

    /// From 1.
    pub fn line(&self, source: &str) -> usize {
        source[..source.floor_char_boundary(self.span.start)].matches('\n').count() + 1
    }

    pub fn cause(&self, text: &Text) -> String {
        text.with(&format!("wgsl-{}", self.key), &[("detail", self.detail.clone())])
    }

    /// The cause, after the line's number.
    pub fn words(&self, source: &str, text: &Text) -> String {
        text.with("wgsl-at-line", &[("line", self.line(source).to_string()), ("cause", self.cause(text))])
    }
}
