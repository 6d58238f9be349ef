//! What a word of movetext means. It is nearly always one move, but spaces get lost, as in
//! `2.Nf3Nc63.Bb5`, and only the position can tell where such a word comes apart.

use zobrist::{Color, Move, MoveError, Position, Rules};

use super::{Lexer, Token, symbols};
use crate::encoding::{LOOKAHEAD, decode, first_char, is_invisible, skip_blanks};

/// No way of writing a move takes more bytes, figurines and dashes included.
const LONGEST_MOVE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning<M> {
    Move(M),
    /// An `N` that is no knight.
    Novelty,
}

impl Lexer<'_> {
    /// The last token as one move.
    pub fn parse_move<P: Rules>(&self, position: &P) -> Result<P::Move, MoveError> {
        parse_move(self.token_text(), position)
    }

    /// Whether the last token has the form of a move, whatever the position.
    pub fn is_move_shaped(&self) -> bool {
        self.clone().read_word(&Position::START) != Err(MoveError::Unreadable)
    }

    /// Reads the last token in `position`. If more is glued to its first move, the token shrinks to
    /// that move, and the rest is read next.
    pub fn read_word<P: Rules>(&mut self, position: &P) -> Result<Meaning<P::Move>, MoveError> {
        match self.parse_move(position) {
            Ok(mv) => Ok(Meaning::Move(mv)),
            Err(MoveError::Ambiguous) => Err(MoveError::Ambiguous),
            Err(_) if self.is_novelty(position) => Ok(Meaning::Novelty),
            Err(cause) => self.split_glued_word(position).map(Meaning::Move).ok_or(cause),
        }
    }

    /// In `Nf3 N e5` the `N` marks a novelty, unless it could be the knight of `Ne5`, split off.
    #[cold]
    fn is_novelty<P: Rules>(&self, position: &P) -> bool {
        let mut ahead = self.clone();
        self.token_text() == b"N"
            && !self.text[..self.start].trim_ascii_end().ends_with(b".")
            && ahead.next() == Token::Word
            && ahead.parse_move(position).is_ok()
            && parse_move(&[b"N", ahead.token_text()].concat(), position)
                .is_err_and(|cause| cause != MoveError::Ambiguous)
    }

    #[cold]
    fn split_glued_word<P: Rules>(&mut self, position: &P) -> Option<P::Move> {
        // Each piece of a word is lexed again with all that follows it, so the length needs a bound.
        let word = Some(self.token_text()).filter(|word| word.len() <= LOOKAHEAD)?;
        let (length, mv) = leading_moves(word, position).find(|&(length, mv)| {
            let rest = &self.text[self.start + length..];
            can_follow_move(rest, word.len() - length, &position.play_unchecked(mv))
        })?;
        self.at = self.start + length;
        Some(mv)
    }
}

fn parse_move<P: Rules>(word: &[u8], position: &P) -> Result<P::Move, MoveError> {
    if word.is_ascii() {
        position.parse_move(word)
    } else {
        position.parse_move(decode(word).replace(is_invisible, "").as_bytes())
    }
}

/// The legal moves that `word` starts with, each with its length, the longest first. A row of dashes
/// is a rule, so null moves do not count.
fn leading_moves<P: Rules>(word: &[u8], position: &P) -> impl Iterator<Item = (usize, P::Move)> {
    let lengths = (1..=word.len().min(LONGEST_MOVE)).rev();
    let moves =
        lengths.filter_map(|length| Some((length, parse_move(&word[..length], position).ok()?)));
    moves.filter(|&(_, mv)| mv != P::Move::from(Move::NULL))
}

/// Whether `rest`, whose first `glued` bytes are part of the word, starts with something that has a
/// meaning in `position`. A number must be the right one, so that a typo such as `e44` is refused.
fn can_follow_move<P: Rules>(rest: &[u8], glued: usize, position: &P) -> bool {
    let is_number = |text: &[u8]| {
        let digits = position.fullmove_number().to_string();
        let dot = text.strip_prefix(digits.as_bytes()).and_then(first_char);
        position.turn() == Color::White && matches!(dot, Some(('.' | '…', _)))
    };
    let rest_of_word = &rest[..glued];
    matches!(rest_of_word, b"N" | b"TN")
        || is_number(skip_blanks(rest))
        || matches!(
            symbols::longest(rest),
            Some((Token::Result(_) | Token::IrregularResult, length)) if length == glued
        )
        || leading_moves(rest_of_word, position).next().is_some()
}
