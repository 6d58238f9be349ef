//! Atomic. A capture blows up the capturer, and all but pawns on the squares around its target.
//! Blowing up the enemy king wins, even out of check, and blowing up one's own is illegal. So a king
//! never captures, and kings that touch cannot be checked.

use zobrist::{Bitboard, Color, Role, Square, attacks};

use super::{VariantRules, orthodox_checkers};
use crate::{
    VariantFenError, VariantMove, VariantOutcome, VariantState,
    board::Board,
    generate::{Guard, Sink, en_passant_moves, guarded_moves, king_moves},
    move_list::MoveSet,
};

pub(crate) struct Atomic;

impl VariantRules for Atomic {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let (board, turn) = (&position.board, position.turn);
        let Some((king, enemy_king)) = kings(board) else { return };
        let (shelter, empty) = (attacks::king(enemy_king), !board.occupied());
        let guard =
            if shelter.contains(king) { Guard::idle(king) } else { Guard::new(position, king) };
        if movers.contains(king) {
            king_moves(position, king, empty, shelter, sink);
        }
        guarded_moves(position, guard, movers, empty, sink);

        // A blast can remove a checker or several shields, so captures are tested one by one.
        let is_legal = |from: Square, to: Square, victim: Bitboard| {
            let left = board.occupied() & !(blast(board, to) | from | victim);
            left.contains(king)
                && (!left.contains(enemy_king)
                    || shelter.contains(king)
                    || board.enemies_attacking(turn, king, left).is_empty())
        };
        let captures = &mut {
            #[inline(always)]
            |moves: MoveSet| {
                let mut legal = Bitboard::EMPTY;
                for to in moves.targets {
                    let from = moves.move_to(to).origin();
                    legal |= Bitboard::square(to).only_if(is_legal(from, to, to.into()));
                }
                sink(moves.within(legal));
            }
        };
        guarded_moves(position, Guard::idle(king), movers, board.them, captures);
        en_passant_moves(position, sink, |from, to| {
            is_legal(from, to, Bitboard::square(to).forward(!turn))
        });
    }

    #[inline(always)]
    fn finish_move(position: &mut VariantState, mv: VariantMove, victim: Option<Role>) {
        if victim.is_some() {
            for square in blast(&position.board, mv.to()) | mv.to() {
                position.remove(square);
            }
        }
    }

    fn checkers(board: &Board, turn: Color) -> Bitboard {
        let are_apart = kings(board).is_some_and(|(ours, theirs)| ours.distance(theirs) > 1);
        orthodox_checkers(board, turn).only_if(are_apart)
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        position.board.ours(Role::King).is_empty().then(|| position.won_by(!position.turn))
    }

    fn cannot_win(position: &VariantState, color: Color) -> bool {
        let army = |color| position.by_color(color) & !position.by_role(Role::King);
        let (ours, theirs) = (army(color), army(!color));
        let is_all = |pieces: Bitboard, squares: Bitboard| (pieces & !squares).is_empty();
        if position.pieces(!color, Role::King).is_empty() {
            false
        } else if ours.is_empty() {
            true
        } else if theirs.any() {
            // Any of their pieces may blow up beside their king, unless the two armies never meet.
            let keep_apart = |shade| is_all(ours, shade) && is_all(theirs, !shade);
            is_all(ours | theirs, position.by_role(Role::Bishop))
                && (keep_apart(Bitboard::LIGHT_SQUARES) || keep_apart(Bitboard::DARK_SQUARES))
        } else {
            // A bare king has to be mated, and ours cannot help.
            let strong = position.by_role(Role::Queen) | position.by_role(Role::Pawn);
            let too_few = if is_all(ours, position.by_role(Role::Knight)) { 2 } else { 1 };
            strong.is_empty() && ours.count() <= too_few
        }
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        position.require_king(!position.turn)?;
        if position.board.ours(Role::King).any() {
            position.require_king(position.turn)?;
        }
        Color::ALL.into_iter().try_for_each(|color| position.require_orthodox_army(color))
    }
}

/// Our king and theirs, while both are there.
#[inline(always)]
fn kings(board: &Board) -> Option<(Square, Square)> {
    board.ours(Role::King).first().zip(board.theirs(Role::King).first())
}

/// The pieces around `target` that a capture there blows up.
#[inline(always)]
fn blast(board: &Board, target: Square) -> Bitboard {
    attacks::king(target) & board.occupied() & !board.all(Role::Pawn)
}
