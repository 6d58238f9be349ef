//! Replaying moves that have been read ahead.

use zobrist::{Bitboard, CastlingSide, Game, PlainMove, PlainSan, Role, cpu};

use crate::{
    Variant, VariantMove, VariantPosition, VariantState,
    move_list::{MoveSet, Origin},
    moves::Kind,
    rules::{VariantRules, with_rules},
};

/// Plays moves in a game of any rules, and stops before the first that does not fit exactly one legal move. This is far less work
/// than reading their texts.
///
/// ```
/// use zobrist::{Game, PlainSan};
///
/// let mut game = Game::from(zobrist_variants::Variant::Crazyhouse.start());
/// let moves = ["e4", "d5", "exd5", "Qxd5", "P@e4", "N@e5"].map(|text| PlainSan::parse(text).unwrap());
/// zobrist_variants::replay_game(&mut game, &moves);
/// assert_eq!(game.moves().len(), 5);
/// ```
pub fn replay_game(game: &mut Game<VariantPosition>, moves: &[PlainSan]) {
    game.reserve(moves.len());
    match game.position().variant() {
        Variant::Standard => {
            for san in moves {
                let Some(mv) =
                    game.position().as_standard().and_then(|position| san.to_move(position))
                else {
                    return;
                };
                game.push_unchecked(mv.into());
            }
        }
        variant => with_rules!(variant, R => replay_by::<R>(game, moves)),
    }
}

#[inline(never)]
fn replay_by<R: VariantRules>(game: &mut Game<VariantPosition>, moves: &[PlainSan]) {
    cpu::tuned(
        #[inline(always)]
        || {
            for san in moves {
                let (VariantPosition::Other(position), Some(plain)) =
                    (game.position(), san.meaning())
                else {
                    return;
                };
                let Some(mv) = find::<R>(position, plain) else { return };
                game.push_unchecked(mv);
            }
        },
    )
}

/// Generates only the moves of the pieces that the text may mean.
#[inline(always)]
fn find<R: VariantRules>(position: &VariantState, plain: PlainMove) -> Option<VariantMove> {
    let board = &position.board;
    let (kind, movers, targets) = match plain {
        PlainMove::Normal { role, origins, to, promotion } => {
            let is_en_passant = role == Role::Pawn && position.en_passant == Some(to);
            let kind = if is_en_passant {
                Kind::EN_PASSANT
            } else {
                promotion.map_or(Kind::normal(role), Kind::promotion)
            };
            (kind, board.ours(role) & origins, to.into())
        }
        PlainMove::Castling(side) => {
            let king = board.ours(Role::King);
            let beyond = Bitboard(if side == CastlingSide::Kingside {
                king.0.wrapping_neg()
            } else {
                king.0.wrapping_sub(1)
            });
            (Kind::CASTLING, king, beyond)
        }
        PlainMove::Drop { to, .. } => (Kind::DROP, Bitboard::EMPTY, to.into()),
    };
    let (mut found, mut count) = (VariantMove::NULL, 0);
    R::generate(position, movers, &mut {
        #[inline(always)]
        |moves: MoveSet| {
            let Some(to) = (moves.targets & targets).only_if(moves.kind == kind).first() else {
                return;
            };
            let fits = match moves.origin {
                Origin::Pocket(role) => plain == PlainMove::Drop { role, to },
                _ => movers.contains(moves.move_to(to).origin()),
            };
            if fits {
                (found, count) = (moves.move_to(to), count + 1);
            }
        }
    });
    (count == 1).then_some(found)
}
