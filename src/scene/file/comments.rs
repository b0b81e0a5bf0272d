//! Keeps what people have written in a scene file, while the things round it change or go.
//!
//! A comment belongs to a thing if it is among the thing's own lines, or is prose directly above them.
//! The comments that open the file, and commented-out keys and tables, belong to nothing.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use toml_edit::{Document, Item, Table, TableLike};
use toml_parser::lexer::{Token, TokenKind};

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    toml_parser::Source::new(text).lex()
}

fn comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let spans = tokens(text).filter(|token| token.kind() == TokenKind::Comment).map(|token| token.span());
    spans.map(|span| (span.start(), text[span.start()..span.end()].trim_end()))
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1)
}

/// The comments that open the file, and the rest.
pub fn split_heading(text: &str) -> (&str, &str) {
    let (mut end, mut after_gap) = (0, None);
    for line in text.split_inclusive('\n').take_while(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
        let closes_a_paragraph = line.trim().is_empty() && !text[..end].trim().is_empty();
        end += line.len();
        after_gap = closes_a_paragraph.then_some(end).or(after_gap);
    }
    text.split_at(after_gap.unwrap_or(end))
}

/// Takes things out of a text, each with the comments that belong to it.
pub struct Cutter<'a> {
    text: &'a str,
    /// All but the blanks.
    tokens: Vec<Token>,
    cuts: Vec<Range<usize>>,
}

impl<'a> Cutter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: Vec::new(), cuts: Vec::new() }
    }

    fn tokens_from(&mut self, at: usize) -> &[Token] {
        if self.tokens.is_empty() {
            let is_blank = |token: &Token| matches!(token.kind(), TokenKind::Whitespace | TokenKind::Newline);
            self.tokens = tokens(self.text).filter(|token| !is_blank(token)).collect();
        }
        &self.tokens[self.tokens.partition_point(|token| token.span().start() < at)..]
    }

    /// `parent` is a table of the text, as parsed with its spans.
    pub fn cut_key(&mut self, parent: &dyn TableLike, key: &str) {
        match parent.get_key_value(key) {
            Some((key, Item::Value(value))) => match (key.span(), value.span(), value.as_inline_table()) {
                (.., Some(dotted)) if dotted.is_dotted() => {
                    dotted.iter().for_each(|(key, _)| self.cut_key(dotted, key))
                }
                (Some(key), Some(value), _) => self.cut_lines(key.start..value.end),
                _ => {}
            },
            Some((_, Item::Table(table))) => self.cut_table(table),
            Some((_, Item::ArrayOfTables(tables))) => tables.iter().for_each(|table| self.cut_table(table)),
            _ => {}
        }
    }

    /// The items of a list, by their places in it.
    pub fn cut_items(&mut self, list: &Item, unwanted: impl Fn(usize) -> bool) {
        let tables = list.as_array_of_tables().into_iter().flatten().enumerate();
        tables.filter(|(place, _)| unwanted(*place)).for_each(|(_, table)| self.cut_table(table));
        let values = list.as_array().into_iter().flatten().enumerate();
        values
            .filter(|(place, _)| unwanted(*place))
            .filter_map(|(_, value)| value.span())
            .for_each(|span| self.cut_inline(span));
    }

    fn cut_table(&mut self, table: &Table) {
        if let Some(header) = table.span().filter(|_| !table.is_dotted() && !table.is_implicit()) {
            let last = table.get_values().into_iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
            self.cut_lines(header.start..last.unwrap_or(header.end));
        }
        table.iter().for_each(|(key, _)| self.cut_key(table, key));
    }

    fn cut_inline(&mut self, span: Range<usize>) {
        let text = self.text;
        let next = self.tokens_from(span.end).iter().find(|token| token.kind() != TokenKind::Comment);
        let comma = next.filter(|token| token.kind() == TokenKind::Comma).map(|comma| comma.span().start());
        let rest = text[span.end..line_end(text, span.end)].trim_start_matches([' ', '\t', ',']).trim();
        let has_its_lines = text[line_start(text, span.start)..span.start].trim().is_empty()
            && (rest.is_empty() || rest.starts_with('#'));
        self.cuts.extend(comma.map(|at| at..at + 1));
        if has_its_lines { self.cut_lines(span) } else { self.cuts.push(span) }
    }

    fn cut_lines(&mut self, span: Range<usize>) {
        let (text, mut start) = (self.text, line_start(self.text, span.start));
        while start > 0 {
            let above = line_start(text, start - 1);
            let first = self.tokens_from(above).first().filter(|token| token.span().start() < start);
            let line = text[above..start].trim();
            let words = line.trim_start_matches(['#', ' ']);
            let is_parked = words.starts_with(['[', ']', '{', '}'])
                || words.parse::<Document<String>>().is_ok_and(|keys| !keys.is_empty());
            if line.is_empty() {
                start = above;
            }
            if !line.starts_with('#') || is_parked || first.is_none_or(|token| token.kind() != TokenKind::Comment) {
                break;
            }
            start = above;
        }
        self.cuts.push(start..line_end(text, span.end));
    }

    pub fn finish(mut self) -> String {
        self.cuts.sort_by_key(|cut| cut.start);
        let (mut kept, mut at) = (String::with_capacity(self.text.len()), 0);
        for cut in self.cuts {
            kept += &self.text[at..cut.start.max(at)];
            at = at.max(cut.end);
        }
        kept + &self.text[at..]
    }
}

/// Where each top-level key starts, or each item if it is a list, by the key and the item's place.
fn starts(text: &str) -> Result<HashMap<(String, usize), usize>> {
    let (file, mut starts) = (Document::parse(text)?, HashMap::new());
    for (key, item) in file.iter() {
        let spans: Vec<_> = match (item.as_array_of_tables(), item.as_array()) {
            (Some(tables), _) => tables.iter().map(Table::span).collect(),
            (_, Some(values)) => values.iter().map(|value| value.span()).collect(),
            _ => vec![file.key(key).and_then(|key| key.span())],
        };
        starts
            .extend(spans.into_iter().enumerate().filter_map(|(place, span)| Some(((key.into(), place), span?.start))));
    }
    Ok(starts)
}

/// `after`, with every comment of `before` that went with a replaced value put back above the thing that it was in.
/// Items have kept their places in their lists.
pub fn rescue(before: &str, after: String) -> Result<String> {
    let mut deficits = HashMap::<&str, isize>::new();
    comments(before).for_each(|(_, comment)| *deficits.entry(comment).or_default() += 1);
    comments(&after).for_each(|(_, comment)| *deficits.entry(comment).or_default() -= 1);
    let mut kept = comments(&after).map(|(_, comment)| comment).peekable();
    let is_lost = |&(_, comment): &(usize, &str)| {
        let deficit = deficits.get_mut(comment).filter(|deficit| kept.next_if_eq(&comment).is_none() && **deficit > 0);
        deficit.map(|deficit| *deficit -= 1).is_some()
    };
    let lost: Vec<_> = comments(before).filter(is_lost).collect();
    if lost.is_empty() {
        drop(kept);
        return Ok(after);
    }

    let (mut then, now) = (Vec::from_iter(starts(before)?), starts(&after)?);
    then.sort_by_key(|(_, start)| *start);
    // A line break inside a string is no place for a comment.
    let breaks = tokens(&after).filter(|token| token.kind() == TokenKind::Newline).map(|token| token.span().end());
    let lines: Vec<usize> = [0].into_iter().chain(breaks).collect();
    let place = |(at, comment)| {
        let things = then[..then.partition_point(|(_, start)| *start <= at)].last().into_iter();
        let later = then.iter().filter(|(_, start)| *start > at);
        let start = things.chain(later).find_map(|(thing, _)| now.get(thing)).map_or(after.len(), |start| *start);
        (lines[lines.partition_point(|&line| line <= start) - 1], comment)
    };
    let mut lost: Vec<(usize, &str)> = lost.into_iter().map(place).collect();
    lost.sort_by_key(|(line, _)| *line);
    let (mut text, mut at) = (String::new(), 0);
    for (line, comment) in lost {
        text.extend([&after[std::mem::replace(&mut at, line)..line], comment, "\n"]);
    }
    Ok(text + &after[at..])
}

/// Every line ends as on Windows. A line break inside a string is part of its value, and stays.
pub fn with_carriage_returns(text: &str) -> String {
    let piece = |token: Token| match token.kind() {
        TokenKind::Newline => "\r\n",
        _ => &text[token.span().start()..token.span().end()],
    };
    tokens(text).map(piece).collect()
}
