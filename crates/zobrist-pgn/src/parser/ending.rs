//! Recognising the end of a game that has no standard result.

use zobrist::{PlainSan, Position};

use super::Parser;
use crate::{
    GameResult,
    encoding::decode,
    lexer::{Lexer, Meaning, Token},
};

impl Parser<'_> {
    /// Ends the game at the token just read if that starts a copy of a `Result` tag such as `+/-` or
    /// `0-0`, and no move follows. Only the tag tells these from a glyph and from castling.
    pub(super) fn takes_irregular_result(&mut self, token: &Token) -> bool {
        // Every game has a result, so the usual ones must not pay for a look at the tags.
        if matches!(token, Token::Result(_) | Token::Number | Token::Comment | Token::End) {
            return false;
        }
        let (text, start) = (self.lexer.text(), self.lexer.span().start);
        let Some(tagged) = self.tag_value("Result").map(|value| text[value].trim_ascii()) else {
            return false;
        };
        if !text[start..].starts_with(tagged)
            || !GameResult::is_irregular(&decode(tagged))
            || PlainSan::parse(self.lexer.token_text()).is_some()
        {
            return false;
        }
        let mut ahead = self.lexer.clone();
        ahead.seek(start + tagged.len());
        let is_last = match ahead.next() {
            Token::Tag(_) | Token::BrokenTag | Token::End => true,
            _ => ahead.token_text() == b"1.",
        };
        if is_last {
            self.lexer.seek(start + tagged.len());
            self.irregular_ending = Some(start..start + tagged.len());
        }
        is_last
    }

    /// Whether the number just read starts a game that has no tags, after one that has no result.
    /// It may also be a slip in the numbering, so the moves after it are tried both ways.
    pub(super) fn restarts_at_move_one(&mut self) -> bool {
        if self.lexer.token_text() != b"1." {
            return false;
        }
        self.catch_up();
        let as_new_game = self.count_legal_plies(Position::START);
        if as_new_game == 0 || !self.is_replaying() {
            return as_new_game > 0;
        }
        let going_on = self.count_legal_plies(*self.record.game.position());
        let stands_apart = self.tags.is_empty() || self.lexer.is_first_on_line();
        as_new_game > going_on || (as_new_game == going_on && stands_apart)
    }

    /// How many of the moves ahead can be played from `position`, before this game must end.
    fn count_legal_plies(&mut self, mut position: Position) -> usize {
        const FURTHEST_TOKEN: usize = 60;
        let (mut ahead, mut plies) = (self.lexer.clone(), 0);
        for _ in 0..FURTHEST_TOKEN {
            match ahead.next() {
                Token::Word => match ahead.read_word(&position) {
                    Ok(Meaning::Move(mv)) => {
                        (position, plies) = (position.play_unchecked(mv), plies + 1)
                    }
                    Ok(Meaning::Novelty) => {}
                    Err(_) => break,
                },
                Token::Number if could_start_game(&ahead) => break,
                Token::Number | Token::Comment | Token::Mark | Token::Glyph(_) if plies > 0 => {}
                Token::End => {
                    self.lexer.ran_out = true;
                    break;
                }
                _ => break,
            }
        }
        self.lexer.ran_out |= ahead.ran_out;
        plies
    }
}

/// Whether the number just read is `1.`, before a move that could open a game.
fn could_start_game(lexer: &Lexer<'_>) -> bool {
    let mut ahead = lexer.clone();
    lexer.token_text() == b"1."
        && ahead.next() == Token::Word
        && matches!(ahead.read_word(&Position::START), Ok(Meaning::Move(_)))
}
