//! Recognising the wanted position, structure or pattern as a game goes by.

use std::{cell::RefCell, ops::ControlFlow};

use zobrist::{Bitboard, Color, Game, Move, Position, Rank, Role, Rules};
use zobrist_pgn::MainLineNotes;
use zobrist_query::{Matcher, Pattern};
use zobrist_variants::{VariantMove, VariantPosition};

use super::{
    MainLine, PgnGame, StoredMove, TreeMatch, Visit, annotated::main_line_facts,
    variations::has_variations,
};

/// What a game's position must share with the wanted one.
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

/// What a search looks for in each game. Each thread needs its own.
pub(crate) enum GameMatcher {
    Position(PositionMatcher),
    Pattern(Matcher),
    Variant(VariantMatcher),
    Start,
}

impl GameMatcher {
    pub fn new(position: VariantPosition, matching: Matching) -> GameMatcher {
        match (position.as_standard(), matching) {
            (_, Matching::Any) => GameMatcher::Start,
            (None, _) => GameMatcher::Variant(VariantMatcher { position, matching }),
            (Some(at), Matching::Position) => GameMatcher::Position(PositionMatcher::new(*at)),
            (Some(at), Matching::Pawns) => GameMatcher::Pattern(Pattern::pawns_of(at).matcher()),
            (Some(at), _) => GameMatcher::Pattern(Pattern::material_of(at).matcher()),
        }
    }

    /// As [`GameMatcher::find_in_game`], and lets a pattern see the notes, and the variations if they are wanted.
    pub fn find_in_pgn(&mut self, game: PgnGame<'_>, variations: bool) -> Option<Visit> {
        thread_local!(static NOTES: RefCell<MainLineNotes> = RefCell::default());
        if let (GameMatcher::Pattern(matcher), PgnGame::Standard(record)) = (&mut *self, game) {
            if variations && has_variations(record) {
                return TreeMatch::find(matcher, &record.salvaged_tree(), true)
                    .map(|found| found.visit());
            }
            if matcher.reads_notes() && record.may_have_notes() {
                NOTES.with_borrow_mut(|notes| {
                    notes.read(record);
                    matcher.set_notes(main_line_facts(notes, record.game().start().turn()));
                });
            } else {
                matcher.set_notes([]);
            }
        }
        self.find_in_game(game.main_line())
    }

    pub fn find_in_game(&mut self, line: MainLine<'_>) -> Option<Visit> {
        match (self, line) {
            (GameMatcher::Position(matcher), MainLine::Standard(game)) => {
                first_visit(game, |found, position, ply, mv| matcher.step(found, position, ply, mv))
            }
            (GameMatcher::Variant(matcher), MainLine::Any(game)) => {
                first_visit(game, |found, position, ply, mv| matcher.step(found, position, ply, mv))
            }
            (GameMatcher::Pattern(matcher), MainLine::Standard(game)) => {
                Some(line.visit_at(matcher.find(game)?))
            }
            (GameMatcher::Start, _) => Some(line.visit_at(0)),
            _ => None,
        }
    }
}

#[inline]
fn first_visit<P: Rules>(
    game: &Game<P>,
    step: impl Fn(&mut Option<Visit>, &P, usize, Option<P::Move>) -> ControlFlow<()>,
) -> Option<Visit> {
    let mut found = None;
    for (ply, position) in game.positions().iter().enumerate() {
        if step(&mut found, position, ply, game.moves().get(ply).copied()).is_break() {
            break;
        }
    }
    found
}

pub(crate) struct PositionMatcher {
    position: Position,
    /// The wanted pawns that have not moved. A game that has moved one cannot match any more.
    unmoved_pawns: Bitboard,
    /// Nor can a game with fewer pieces than this.
    fewest_pieces: u32,
}

impl PositionMatcher {
    pub fn new(position: Position) -> PositionMatcher {
        let unmoved = |color| {
            position.pieces(color, Role::Pawn) & Bitboard::rank(Rank::Second.relative_to(color))
        };
        let unmoved_pawns = unmoved(Color::White) | unmoved(Color::Black);
        PositionMatcher { position, unmoved_pawns, fewest_pieces: position.occupied().count() }
    }

    /// Takes in a game's next position, and breaks when the rest can change nothing.
    #[inline(always)]
    pub fn step(
        &self,
        found: &mut Option<Visit>,
        position: &Position,
        ply: usize,
        next_move: Option<Move>,
    ) -> ControlFlow<()> {
        let is_over = if self.matches(position) {
            Visit::note(found, ply, next_move.map(StoredMove::code));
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

/// Pieces can come back in a variant, so no game is given up early.
pub(crate) struct VariantMatcher {
    pub position: VariantPosition,
    pub matching: Matching,
}

impl VariantMatcher {
    /// Only the position itself is looked for again after it has been found.
    #[inline]
    pub fn step(
        &self,
        found: &mut Option<Visit>,
        position: &VariantPosition,
        ply: usize,
        next_move: Option<VariantMove>,
    ) -> ControlFlow<()> {
        if self.matches(position) {
            Visit::note(found, ply, next_move.map(StoredMove::code));
            if self.matching != Matching::Position {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn matches(&self, position: &VariantPosition) -> bool {
        let both = |role| {
            Color::ALL.map(|color| [position, &self.position].map(|each| each.pieces(color, role)))
        };
        match self.matching {
            Matching::Position => position.repeats(&self.position),
            Matching::Pawns => both(Role::Pawn).iter().all(|[one, other]| one == other),
            Matching::Material => Role::ALL
                .into_iter()
                .flat_map(both)
                .all(|[one, other]| one.count() == other.count()),
            Matching::Any => true,
        }
    }
}
