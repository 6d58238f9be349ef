//! Recognising the wanted position as a game goes by.

use std::ops::ControlFlow;

use zobrist::{Bitboard, Color, Game, Move, Position, Rank, Role};

use crate::format::{
    Decoded,
    line::Line,
    move_code::{MoveCode, StoredMove},
};

/// What a game's position must share with the wanted one.
///
/// ```
/// use zobrist_db::Matching;
///
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = "1. e4 d5 2. exd5 *";
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let query = Query::new(*zobrist_pgn::parse_line(Position::START, "1. d4 e5 2. dxe5")?.position());
/// assert_eq!(index.find_games(&query, Matching::Position).count(), 0);
/// assert_eq!(index.find_games(&query, Matching::Material).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matching {
    /// Everything that the repetition rule compares.
    #[default]
    Position,
    /// The squares of each side's pawns.
    Pawns,
    /// How many pieces of each kind each side has on the board.
    Material,
    /// Nothing: every game matches at its start.
    Any,
}

/// How a game meets a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Visit {
    /// When it first does.
    pub ply: usize,
    /// For a position, the last move played from it; otherwise the move played at `ply`.
    pub next_move: Option<MoveCode>,
}

impl Visit {
    /// Takes in that a game is at the wanted position, for the first time or again.
    #[inline(always)]
    pub fn note(found: &mut Option<Visit>, ply: usize, next_move: Option<MoveCode>) {
        let visit = found.get_or_insert(Visit { ply, next_move });
        visit.next_move = next_move.or(visit.next_move);
    }

    /// A search of an index checks moves only for a position, so other visits get theirs later.
    pub fn with_next_move(mut self, line: Line<'_>) -> Decoded<Visit> {
        if self.next_move.is_none() && self.ply < line.plies {
            self.next_move = line.at(self.ply)?.1;
        }
        Ok(self)
    }
}

/// A game of a segment that meets a target.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub game: usize,
    pub visit: Visit,
    /// The number of the line by which it does, if those are wanted.
    pub order: u32,
}

pub(crate) struct Target {
    position: Position,
    /// The wanted pawns that have not moved. A game that has moved one cannot match any more.
    unmoved_pawns: Bitboard,
    /// Nor can a game with fewer pieces than this.
    fewest_pieces: u32,
}

impl Target {
    pub fn new(position: Position) -> Target {
        let unmoved = |color| {
            position.pieces(color, Role::Pawn) & Bitboard::rank(Rank::Second.relative_to(color))
        };
        let unmoved_pawns = unmoved(Color::White) | unmoved(Color::Black);
        Target { position, unmoved_pawns, fewest_pieces: position.occupied().count() }
    }

    pub fn find_in_game(&self, game: &Game) -> Option<Visit> {
        let mut found = None;
        for (ply, position) in game.positions().iter().enumerate() {
            if self.see(&mut found, position, ply, game.moves().get(ply).copied()).is_break() {
                break;
            }
        }
        found
    }

    pub fn find_in_line(&self, line: Line<'_>) -> Decoded<Option<Visit>> {
        let mut found = None;
        line.walk(
            #[inline(always)]
            |step| self.see(&mut found, step.position, step.ply, step.next_move),
        )?;
        Ok(found)
    }

    /// Takes in a game's next position, and breaks when the rest can change nothing.
    #[inline(always)]
    fn see(
        &self,
        found: &mut Option<Visit>,
        position: &Position,
        ply: usize,
        next_move: Option<Move>,
    ) -> ControlFlow<()> {
        let is_over = if self.matches(position) {
            Visit::note(found, ply, next_move.map(Move::code));
            false
        } else {
            (self.unmoved_pawns & !position.by_role(Role::Pawn)).any()
                || position.occupied().count() < self.fewest_pieces
        };
        let cannot_return = found.is_some() && next_move.is_some_and(|mv| mv.role() == Role::Pawn);
        if is_over || cannot_return { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[inline(always)]
    fn matches(&self, position: &Position) -> bool {
        position.key() == self.position.key() && position.repeats(&self.position)
    }
}
