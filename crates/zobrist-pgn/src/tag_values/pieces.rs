//! Cutting a value that a person wrote into numbers, words and signs.

use crate::encoding::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece<'a> {
    Digits(&'a str),
    Word(&'a str),
    Sign(char),
}

/// The pieces of `text`, without its blanks: `90min + 30"` gives `90`, `min`, `+`, `30` and `"`.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_blank);
        let first = text.chars().next()?;
        let run = |is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
        let length = match first {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() => run(char::is_alphabetic),
            _ => first.len_utf8(),
        };
        let piece;
        (piece, text) = text.split_at(length);
        Some(match first {
            '0'..='9' => Piece::Digits(piece),
            _ if first.is_alphabetic() => Piece::Word(piece),
            _ => Piece::Sign(first),
        })
    })
}
