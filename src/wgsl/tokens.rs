//! A source cut into words, numbers and comments, whether it is valid or not.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Comment,
    Word,
    Number,
    Other,
}

/// WGSL ends a line at any of these.
const LINE_BREAKS: [char; 7] = ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Together they cover all of `source`.
pub fn tokens(source: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &source[start..];
        let run = |goes_on: fn(char) -> bool| rest.find(|next| !goes_on(next)).unwrap_or(rest.len());
        let (token, length) = match rest.chars().next()? {
            '/' if rest.starts_with("//") => (Token::Comment, run(|next| !LINE_BREAKS.contains(&next))),
            '/' if rest.starts_with("/*") => (Token::Comment, block_comment(rest.as_bytes())),
            '0'..='9' => (Token::Number, run(|next| "0123456789.xXeEfihu".contains(next))),
            first if first.is_alphabetic() || first == '_' => {
                (Token::Word, run(|next| next.is_alphanumeric() || next == '_'))
            }
            first => (Token::Other, first.len_utf8()),
        };
        start += length;
        Some((token, start - length..start))
    })
}

/// Its length. Such comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
