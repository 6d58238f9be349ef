//! Replaying a game's main line, and passing over its variations.

use zobrist::{Game, Position, cpu};

use super::Parser;
use crate::{
    GameError, GameErrorKind,
    lexer::{Lexer, Meaning, Token, starts_with_tag},
    limits::{MAX_PLIES, MAX_VARIATION_DEPTH},
};

impl Parser<'_> {
    /// Reads up to the end of the game, and leaves the lexer there.
    pub(super) fn replay(&mut self, start: Position) {
        self.record.game.reset(start);
        (self.record.ending, self.irregular_ending) = (None, None);
        let (mut unreplayed_plies, mut counts_from_zero) = (0, false);
        loop {
            // The fast path passes over move numbers, and a game without tags has its first checked.
            let has_begun = !self.tags.is_empty() || !self.record.game.moves().is_empty();
            if self.is_replaying() && has_begun {
                replay_plain_moves(&mut self.lexer, &mut self.record.game);
            }
            let plies = self.record.game.moves().len() + unreplayed_plies;
            let before = self.lexer.span().end;
            let token = self.lexer.next();
            if self.takes_irregular_result(&token) {
                return;
            }
            match token {
                Token::Word => unreplayed_plies += usize::from(!self.replay_word()),
                Token::Number if plies == 0 => {
                    counts_from_zero |= self.lexer.token_text().starts_with(b"0");
                    self.check_first_number();
                }
                Token::Number if plies == 1 || (plies == 2 && counts_from_zero) => {}
                Token::Number if self.restarts_at_move_one() => return self.lexer.seek(before),
                Token::Number | Token::Comment | Token::Mark | Token::Glyph(_) => {}
                Token::Open if self.skip_variation() => {}
                Token::Open => return,
                Token::Close => self.fail(GameErrorKind::MisplacedBracket),
                Token::UnclosedComment => return self.fail(GameErrorKind::UnclosedComment),
                Token::Result(result) => return self.record.ending = Some(result),
                Token::IrregularResult => return self.irregular_ending = Some(self.lexer.span()),
                Token::Tag(_) | Token::BrokenTag if !starts_with_tag(self.lexer.token_text()) => {
                    self.fail(GameErrorKind::BrokenTag);
                }
                Token::Tag(_) | Token::BrokenTag | Token::End => return self.lexer.seek(before),
            }
        }
    }

    /// Plays the word just read, and returns whether the replay goes on.
    fn replay_word(&mut self) -> bool {
        if self.is_replaying() {
            let game = &mut self.record.game;
            match self.lexer.read_word(game.position()) {
                Ok(Meaning::Novelty) => {}
                Ok(_) if game.moves().len() == MAX_PLIES => self.fail(GameErrorKind::TooManyPlies),
                Ok(Meaning::Move(mv)) => game.push_unchecked(mv),
                Err(cause) => {
                    let (text, span) = (self.lexer.text(), self.lexer.span());
                    self.fault = Some(GameError::for_move(cause, text, span, game.position()));
                }
            }
        }
        self.is_replaying()
    }

    /// The tail of a game whose result came too early must not pass for a game of its own.
    fn check_first_number(&mut self) {
        let number = self.lexer.token_text();
        let digits = number.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_first = matches!(&number[..digits], b"0" | b"1");
        if self.tags.is_empty() && self.typed_from.is_none() && !is_first {
            self.fail(GameErrorKind::NoBeginning);
        }
    }

    /// Passes over the variation just opened. Returns `false` if the game ends inside it.
    fn skip_variation(&mut self) -> bool {
        let opened = self.lexer.span().start;
        let (mut depth, mut after_result) = (1, None);
        while depth > 0 {
            let before = self.lexer.span().end;
            let end = match self.lexer.next() {
                Token::Open | Token::Close => {
                    depth = if self.lexer.token_text() == b"(" { depth + 1 } else { depth - 1 };
                    after_result = None;
                    None
                }
                // A variation may end with a result, but moves after one are the next game's.
                Token::Result(_) | Token::IrregularResult => {
                    after_result = Some(self.lexer.span().end);
                    None
                }
                Token::Word | Token::Number => after_result,
                Token::Comment | Token::Mark | Token::Glyph(_) => None,
                Token::UnclosedComment => {
                    self.fail(GameErrorKind::UnclosedComment);
                    return false;
                }
                Token::Tag(_) | Token::BrokenTag if after_result.is_some() => after_result,
                Token::Tag(_) | Token::BrokenTag if !starts_with_tag(self.lexer.token_text()) => {
                    self.fail(GameErrorKind::BrokenTag);
                    None
                }
                Token::Tag(_) | Token::BrokenTag | Token::End => after_result.or(Some(before)),
            };
            if let Some(end) = end {
                self.fail_at(GameErrorKind::UnclosedVariation, opened..end);
                self.lexer.seek(end);
                return false;
            }
            if depth > MAX_VARIATION_DEPTH {
                self.fail(GameErrorKind::TooDeep);
            }
        }
        true
    }
}

/// The loop in which the parser spends its time.
fn replay_plain_moves(lexer: &mut Lexer<'_>, game: &mut Game) {
    cpu::tuned(
        #[inline(always)]
        || while game.moves().len() < MAX_PLIES && lexer.play_plain_move(game).is_some() {},
    );
}
