//! Replaying a game's main line, and passing over its variations.

use zobrist::{MoveError, PlainSan, Position, replay_games};

use super::{Checks, Parser};
use crate::{
    GameError, GameErrorKind,
    lexer::{Meaning, Token, starts_with_tag},
    limits::{MAX_PLIES, MAX_VARIATION_DEPTH},
    plain,
};

impl Parser<'_> {
    /// Reads up to the end of the game, and leaves the lexer there.
    pub(super) fn replay(&mut self, start: Position) {
        self.record.game.reset(start);
        self.unplayed.clear();
        (self.record.ending, self.irregular_ending) = (None, None);
        let (mut unreplayed_plies, mut counts_from_zero) = (0, false);
        let mut has_begun = false;
        loop {
            // The fast path passes over move numbers, and a game's first one needs a look.
            if has_begun && self.fault.is_none() {
                unreplayed_plies += self.read_plain_moves();
            }
            let plies = self.record.game.moves().len() + self.unplayed.len() + unreplayed_plies;
            let before = self.lexer.span().end;
            let token = self.lexer.next();
            let is_first = !has_begun;
            has_begun |= matches!(token, Token::Number | Token::Word);
            if self.takes_irregular_result(&token) {
                return;
            }
            match token {
                // A variant's rules may play these later. A word that is not plain fits no position.
                Token::Word
                    if self.checks == Checks::Brackets
                        && !self.is_skipping
                        && self.unplayed.len() < MAX_PLIES =>
                {
                    self.unplayed
                        .push(PlainSan::parse(self.lexer.token_text()).unwrap_or_default());
                }
                Token::Word => unreplayed_plies += usize::from(!self.replay_word()),
                Token::Number if plies == 0 => {
                    counts_from_zero |= self.lexer.token_text() == b"0.";
                    if is_first {
                        self.check_first_number();
                    }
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
                Token::Tag(_) | Token::BrokenTag if !self.is_at_header() => {
                    self.fail(GameErrorKind::BrokenTag);
                }
                Token::Tag(_) | Token::BrokenTag | Token::End => return self.lexer.seek(before),
            }
        }
    }

    /// Whether the tag just read starts a game. A flawed one may as well be a remark among the moves.
    fn is_at_header(&self) -> bool {
        starts_with_tag(self.lexer.token_text())
            || self.next_header == Some(self.lexer.span().start)
    }

    /// Returns how many moves it has only passed over.
    fn read_plain_moves(&mut self) -> usize {
        let (text, at) = (self.lexer.text(), self.lexer.span().end);
        if at < self.plain_from {
            return 0;
        }
        let most = MAX_PLIES - self.record.game.moves().len();
        let (progress, skipped) = if self.is_skipping {
            plain::skip_moves(text, at)
        } else {
            (plain::read_moves(text, at, &mut self.unplayed, most), 0)
        };
        self.lexer.seek(progress.resume_at);
        self.plain_from = progress.looked_to;
        skipped
    }

    /// Plays the moves that the fast path has read, because the position is needed now. If one is
    /// illegal, the fault set here is never seen: the game is read again without the fast path.
    pub(super) fn catch_up(&mut self) {
        if self.is_replaying() && !self.unplayed.is_empty() {
            let plies = self.record.game.moves().len() + self.unplayed.len();
            replay_games([(&mut self.record.game, &self.unplayed[..])]);
            self.unplayed.clear();
            if self.record.game.moves().len() < plies {
                self.fail(GameErrorKind::Move(MoveError::Illegal));
            }
        }
    }

    /// Plays the word just read, and returns whether the replay goes on.
    fn replay_word(&mut self) -> bool {
        self.catch_up();
        if self.is_replaying() {
            let game = &mut self.record.game;
            match self.lexer.read_word(game.position()) {
                Ok(Meaning::Novelty) => {}
                Ok(_) if game.moves().len() == MAX_PLIES => self.fail(GameErrorKind::TooManyPlies),
                Ok(Meaning::Move(mv)) => game.push_unchecked(mv),
                Err(cause) => {
                    let (text, span) = (self.lexer.text(), self.lexer.span());
                    self.fault = Some(GameError::for_move(cause, text, span, *game.position()));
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
                Token::Tag(_) | Token::BrokenTag if !self.is_at_header() => {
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
