//! A place in a query, and errors that point at it.

use crate::{Pattern, PatternError, error::shortened};

pub(super) type Parsed<T> = Result<T, PatternError>;

/// How alike a word and a keyword must be, from 0 to 1, for the keyword to be suggested.
const MIN_SIMILARITY: f64 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    query: &'a str,
    /// What has not been read, with any space before it.
    pub unread: &'a str,
    nesting: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(query: &'a str) -> Cursor<'a> {
        Cursor { query, unread: query, nesting: 0 }
    }

    /// The text from the next token on.
    pub fn rest(&self) -> &'a str {
        self.unread.trim_start()
    }

    /// The letters and digits that come next.
    pub fn word(&self) -> &'a str {
        self.until(|c| !c.is_alphanumeric())
    }

    /// All that comes before the next space or bracket.
    pub fn argument(&self) -> &'a str {
        self.until(|c| c.is_whitespace() || c == '(' || c == ')')
    }

    fn until(&self, ends: fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(ends).unwrap_or(rest.len())]
    }

    /// Passes over the next token.
    pub fn skip(&mut self, token: &str) {
        self.unread = &self.rest()[token.len()..];
    }

    pub fn is_at(&self, keyword: &str) -> bool {
        self.word().eq_ignore_ascii_case(keyword)
    }

    /// Reads a keyword, in any case, if it comes next.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.is_at(keyword) && self.symbol(self.word())
    }

    /// Reads a symbol if it comes next.
    pub fn symbol(&mut self, symbol: &str) -> bool {
        self.rest().strip_prefix(symbol).map(|rest| self.unread = rest).is_some()
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == Pattern::MAX_NESTING {
            let message = format!("a query may nest at most {} deep", Pattern::MAX_NESTING);
            return Err(self.error(self.token(), &message));
        }
        self.nesting += 1;
        let inner = read(self)?;
        self.nesting -= 1;
        Ok(inner)
    }

    /// Reads what stands between the `(` that comes next and its `)`.
    pub fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opening = self.token();
        self.skip(opening);
        let inner = self.nested(read)?;
        if self.symbol(")") {
            Ok(inner)
        } else if self.rest().is_empty() {
            Err(self.error(opening, "this `(` is never closed"))
        } else {
            Err(self.expected("`)`", super::JOINERS))
        }
    }

    /// The next word, or else the next character.
    fn token(&self) -> &'a str {
        match self.word() {
            "" => &self.rest()[..self.rest().ceil_char_boundary(1)],
            word => word,
        }
    }

    /// Reports an error at the next token, and suggests the nearest of some keywords.
    pub fn expected(&self, what: &str, keywords: &[&str]) -> PatternError {
        let word = self.word().to_lowercase();
        let similarity = |keyword: &str| match keyword {
            _ if keyword == word => 0.0,
            _ if word.len() >= 4 && keyword.contains(&word) => MIN_SIMILARITY,
            _ => strsim::normalized_damerau_levenshtein(&word, keyword),
        };
        let rated = keywords.iter().rev().map(|keyword| (similarity(keyword), keyword));
        let nearest =
            rated.filter(|rated| rated.0 >= MIN_SIMILARITY).max_by(|a, b| a.0.total_cmp(&b.0));
        let hint = nearest.map(|(_, keyword)| format!("; did you mean `{keyword}`?"));
        self.unexpected(self.token(), what, &hint.unwrap_or_default())
    }

    /// Reports an error at `token`, or at the next one if that is empty.
    pub fn unexpected(&self, token: &str, what: &str, hint: &str) -> PatternError {
        let token = if token.is_empty() { self.token() } else { token };
        let message = match token {
            "" => format!("expected {what}, but the query ends"),
            _ => format!("expected {what}, found `{}`{hint}", shortened(token)),
        };
        self.error(token, &message)
    }

    /// `token` must be a slice of the query.
    pub fn error(&self, token: &str, message: &str) -> PatternError {
        let start = token.as_ptr().addr() - self.query.as_ptr().addr();
        PatternError::new(self.query, start..start + token.len(), message)
    }
}
