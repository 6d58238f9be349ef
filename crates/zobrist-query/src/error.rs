//! What is wrong with a query, and where.

use std::{error::Error, fmt, ops::Range};

/// How many characters an excerpt shows before the token, of the token, and after it.
const CONTEXT: usize = 32;

/// A query that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    message: String,
    span: Range<usize>,
    column: usize,
    excerpt: String,
}

impl PatternError {
    pub(crate) fn new(query: &str, span: Range<usize>, message: &str) -> PatternError {
        let before = &query[..span.start];
        let column = 1 + before.chars().count();
        let lead = match before.char_indices().nth_back(CONTEXT) {
            Some((at, _)) => format!("…{}", printable(&before[at..])),
            None => printable(before),
        };
        let (token, after) = (shortened(&query[span.clone()]), shortened(&query[span.end..]));
        let (indent, marks) = (lead.chars().count(), "^".repeat(token.chars().count().max(1)));
        let excerpt = format!("{lead}{token}{after}\n{:indent$}{marks}", "");
        PatternError { message: message.into(), span, column, excerpt }
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the query that are at fault. It is empty if the query ends too soon.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Two lines: the query around the token, and carets under the token.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}

/// The start of a user's text, safe for a terminal.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((at, _)) => printable(&text[..at]) + "…",
        None => printable(text),
    }
}

fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}: {}", self.column, self.message)
    }
}

impl Error for PatternError {}
