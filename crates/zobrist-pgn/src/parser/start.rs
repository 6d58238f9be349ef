//! Choosing the position that a game starts from, by its `Variant`, `FEN` and `SetUp` tags.

use std::{mem, ops::Range};

use zobrist::{FenParser, Position, Square};

use super::{Checks, Parser};
use crate::{GameErrorKind, encoding::decode, variant};

impl Parser<'_> {
    /// Reads the movetext at `header_end`, and leaves the lexer at the end of the game.
    pub(super) fn replay_from_start(&mut self, header_end: usize) {
        self.lexer.seek(header_end);
        if self.checks == Checks::Brackets {
            return self.replay(Position::START);
        }
        let usual = self.usual_start();
        let is_header_sound = self.fault.is_none();
        let fen = self.fen_start(&usual);
        self.replay(fen.unwrap_or(usual));

        let has_other_start = fen.is_some() || self.fault.is_some();
        if has_other_start && is_header_sound && !self.is_strict() && !usual.is_chess960() {
            self.reconsider_start(header_end, usual, fen);
        }
    }

    /// The start of a game that has no `FEN` tag.
    fn usual_start(&mut self) -> Position {
        let start = self.typed_from.unwrap_or(Position::START);
        let Some(name) = self.tag_value("Variant") else { return start };
        match variant::is_chess960(&decode(&self.lexer.text()[name.clone()])) {
            Some(true) => start.to_setup().with_chess960(true).validate().unwrap_or(start),
            Some(false) if self.fen_span().is_some() || !self.needs_fen() => start,
            _ => {
                self.fail_at(GameErrorKind::Variant, name);
                start
            }
        }
    }

    fn needs_fen(&self) -> bool {
        let name = self.tag_value("Variant");
        name.is_some_and(|name| variant::needs_fen(&decode(&self.lexer.text()[name])))
    }

    fn fen_span(&self) -> Option<Range<usize>> {
        // Some programs write an empty FEN tag on every game.
        self.tag_value("FEN").filter(|fen| !fen.is_empty())
    }

    fn fen_start(&mut self, usual: &Position) -> Option<Position> {
        let span = self.fen_span()?;
        let parser = FenParser::new().chess960(usual.is_chess960()).strict(self.is_strict());
        let mut parsed = parser.parse(&decode(&self.lexer.text()[span.clone()]));
        // A wild game castles to other squares than Chess960 does, so it must not pass for that.
        if let Ok(start) = &mut parsed
            && start.is_chess960()
            && self.needs_fen()
        {
            let setup = start.to_setup().with_chess960(false).without_stale_rights();
            *start = setup.validate().unwrap_or(*start);
        }
        parsed.map_err(|cause| self.fail_at(GameErrorKind::Fen(cause), span)).ok()
    }

    /// Some programs use the `FEN` tag for a diagram or for the final position. `SetUp "0"` says
    /// so, and without `SetUp` the moves can show it.
    #[cold]
    fn reconsider_start(&mut self, header_end: usize, usual: Position, fen: Option<Position>) {
        let text = self.lexer.text();
        let has_fen_tag = self.tag_value("FEN").is_some();
        match (self.tag_value("SetUp").map(|value| text[value].trim_ascii()), fen) {
            (Some(b"0"), _) if has_fen_tag && !fen.is_some_and(|fen| fen.is_chess960()) => {
                self.replay_again(header_end, usual, |_| true);
            }
            (None, Some(fen)) if self.fault.is_some() => {
                self.replay_again(header_end, usual, |end| has_same_pieces(end, &fen));
            }
            _ => {}
        }
    }

    /// Replays the game just read from another start, and keeps that reading if it has moves, all
    /// legal, that lead to a position that `is_wanted`. The game ends where it did either way.
    fn replay_again(
        &mut self,
        header_end: usize,
        start: Position,
        is_wanted: impl Fn(&Position) -> bool,
    ) {
        let end = self.lexer.span().end;
        let mut again = Parser::without_fast_path(&self.lexer.text()[..end], self.checks);
        (again.tags, again.typed_from) = (self.tags.clone(), self.typed_from);
        again.lexer.seek(header_end);
        again.replay(start);

        let game = &again.record.game;

        if again.fault.is_none()
            && again.lexer.is_at_end()
            && !game.moves().is_empty()
            && is_wanted(game.position())
        {
            mem::swap(&mut self.record, &mut again.record);
            self.unplayed.clear();
            (self.fault, self.irregular_ending) = (None, again.irregular_ending);
        }
    }
}

/// Programs that write a final position are careless with its other fields.
fn has_same_pieces(one: &Position, other: &Position) -> bool {
    Square::ALL.into_iter().all(|square| one.piece_at(square) == other.piece_at(square))
}
