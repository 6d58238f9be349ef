//! Reading moves. The core says what a text means, and the legal moves are held against that.

use alloc::vec::Vec;

use zobrist::{Bitboard, MoveError, MovePattern, Role, Square, SquarePattern};

use crate::{VariantMove, VariantMoveList, VariantState};

/// How many moves to suggest for an illegal one.
const SUGGESTIONS: usize = 4;

/// What a text says about a move.
enum Pattern {
    Standard(MovePattern),
    Drop(Role, Square),
}

impl Pattern {
    fn parse(text: &str) -> Option<Pattern> {
        MovePattern::parse(text).map(Pattern::Standard).or_else(|| Pattern::parse_drop(text))
    }

    /// Reads `N@f3`, or `@f3` for a pawn.
    fn parse_drop(text: &str) -> Option<Pattern> {
        let (piece, target) = text.split_once('@')?;
        // The target reads as a pawn's push, and may have the same marks after it.
        let MovePattern::Squares(push) = MovePattern::parse(target)? else { return None };
        let role = match piece.trim_start().parse::<char>() {
            Ok(figurine @ '♔'..='♟') => Role::ALL[5 - (figurine as usize - '♔' as usize) % 6],
            Ok(letter) => Role::from_char(letter)?,
            Err(_) => piece.trim_start().is_empty().then_some(Role::Pawn)?,
        };
        let is_square = push.origins() == Bitboard::file(push.to().file())
            && (push.role(), push.promotion()) == (Some(Role::Pawn), None);
        is_square.then_some(Pattern::Drop(role, push.to()))
    }

    fn target(&self) -> Option<Square> {
        match self {
            Pattern::Standard(MovePattern::Squares(squares)) => Some(squares.to()),
            Pattern::Standard(_) => None,
            Pattern::Drop(_, to) => Some(*to),
        }
    }

    /// Appends the playable moves that fit to an empty list.
    fn find(&self, position: &VariantState, moves: &mut VariantMoveList) {
        // Castling is generated as a move to the rook's square, whichever square the text names.
        let rooks = position.castling_rooks & position.board.us;
        position.append_moves(self.target().map_or(rooks, |to| rooks | to), moves);
        match self {
            Pattern::Drop(role, _) => moves.retain(|mv| mv.is_drop() && mv.role() == *role),
            Pattern::Standard(MovePattern::Castling(side)) => {
                moves.retain(|mv| mv.castling_side() == Some(*side));
            }
            Pattern::Standard(MovePattern::Squares(squares)) => {
                moves.retain(|mv| fits(squares, *mv));
            }
            Pattern::Standard(other) => {
                moves.clear();
                let passes = *other == MovePattern::Null && position.may_pass();
                moves.extend(passes.then_some(VariantMove::NULL));
            }
        }
    }
}

/// A promotion without its piece fits every choice.
fn fits(squares: &SquarePattern, mv: VariantMove) -> bool {
    let reaches_target = match mv.castling_side() {
        None => mv.to() == squares.to(),
        // `e1g1` is castling, but where the king's target is a step away, the text means the step.
        Some(_) => {
            let leaps = mv.destination() == squares.to() && mv.origin().distance(squares.to()) > 1;
            squares.may_castle_with(mv.to()) && (leaps || mv.to() == squares.to())
        }
    };
    reaches_target
        && mv.from().is_some_and(|from| squares.origins().contains(from))
        && squares.role().is_none_or(|role| role == mv.role())
        && squares.promotion().is_none_or(|role| Some(role) == mv.promotion())
}

impl VariantState {
    pub(crate) fn parse_move(&self, text: &[u8]) -> Result<VariantMove, MoveError> {
        let pattern = str::from_utf8(text).ok().and_then(Pattern::parse);
        let mut moves = VariantMoveList::new();
        pattern.ok_or_else(|| MoveError::of_unreadable(text))?.find(self, &mut moves);
        match *moves {
            [] => Err(MoveError::Illegal),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous),
        }
    }

    pub(crate) fn suggest_moves(&self, text: &str) -> Vec<VariantMove> {
        let Some(pattern) = Pattern::parse(text) else { return Vec::new() };
        let (mut fitting, legal) = (VariantMoveList::new(), self.legal_moves());
        pattern.find(self, &mut fitting);
        if !fitting.is_empty() {
            return fitting.to_vec();
        }
        let is_near = |mv: &VariantMove| {
            legal.len() <= SUGGESTIONS || Some(mv.destination()) == pattern.target()
        };
        legal.iter().copied().filter(is_near).take(SUGGESTIONS).collect()
    }
}
