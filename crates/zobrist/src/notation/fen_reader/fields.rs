//! Cutting a FEN into fields.

use core::hint;

use crate::notation::{is_dash, is_space};

/// The text that is still to be read. Fields end at white space, and stop for good at a semicolon.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a str);

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn next(&mut self) -> Option<&'a str> {
        self.skip_gap();
        self.take_field(self.0.bytes().take_while(|&byte| is_plain(byte)).count())
    }

    /// One space is the usual gap, so anything else is left to a cold path.
    #[inline(always)]
    pub fn skip_gap(&mut self) {
        self.0 = self.0.strip_prefix(' ').unwrap_or(self.0);
        if self.0.bytes().next().is_some_and(|byte| !is_plain(byte)) {
            hint::cold_path();
            self.0 = self.0.trim_start_matches(is_gap);
        }
    }

    /// The field that starts here, whose first `plain` bytes are known not to end it.
    #[inline(always)]
    pub fn take_field(&mut self, plain: usize) -> Option<&'a str> {
        let mut end = plain;
        if self.0.as_bytes().get(plain).is_some_and(|&byte| byte != b' ') {
            hint::cold_path();
            let rest = &self.0[plain..];
            end += rest.find(|c| is_gap(c) || c == ';').unwrap_or(rest.len());
        }
        let field;
        (field, self.0) = self.0.split_at(end);
        (end > 0).then_some(field)
    }

    /// The next field, if it starts like a number.
    #[inline(always)]
    pub fn next_number(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let field = ahead.next().filter(|field| field.as_bytes()[0].is_ascii_digit())?;
        *self = ahead;
        Some(field)
    }

    /// Passes over the next fields that are only dashes, and says whether there were any.
    #[inline(always)]
    pub fn skip_dashes(&mut self) -> bool {
        hint::cold_path();
        let (mut ahead, length) = (*self, self.0.len());
        while ahead.next().is_some_and(is_none) {
            *self = ahead;
        }
        self.0.len() < length
    }
}

/// URLs put underscores between the fields.
fn is_gap(c: char) -> bool {
    c == '_' || is_space(c)
}

/// Whether a byte is a character that cannot end a field.
#[inline(always)]
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b'_') & (byte != b';')
}

/// Whether a field is a dash, which stands for nothing.
#[inline(always)]
pub(super) fn is_none(field: &str) -> bool {
    field == "-" || field.chars().all(is_dash)
}
