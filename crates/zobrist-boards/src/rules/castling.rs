//! Castling by the rules of Chess960, of which standard chess is one case.

use zobrist::{CastlingSide, Color, Key, KeyTerm, Move, MoveList, Position, Role, Square};

use super::Placement;
use crate::steps::step;

/// The rook that may still castle, by colour and side.
#[derive(Clone, Copy, Debug)]
pub struct CastlingRights([[Option<Square>; 2]; 2]);

impl CastlingRights {
    pub fn of(position: &Position) -> CastlingRights {
        let rooks = |color| CastlingSide::ALL.map(|side| position.castling_rook(color, side));
        CastlingRights(Color::ALL.map(rooks))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != [[None; 2]; 2]
    }

    /// Drops the rights of a king or rook that moves, and of a rook that is captured.
    #[inline]
    pub fn revoke(&mut self, mv: Move, us: Color) {
        if mv.role() == Role::King {
            self.0[us.index()] = [None; 2];
        }
        for right in self.0.as_flattened_mut() {
            right.take_if(|&mut rook| rook == mv.from() || rook == mv.to());
        }
    }

    /// The XOR of all the castling terms.
    pub fn key(self, pieces: &impl Placement) -> Key {
        let mut key = Key::default();
        for color in Color::ALL {
            for (side, rook) in self.rooks(color) {
                key ^= KeyTerm::Castling(color, side).key();
                let outwards = step(if side == CastlingSide::Kingside { 1 } else { -1 }, 0);
                let is_our_rook = |square| pieces.piece_at(square) == Some(Role::Rook.of(color));
                if outwards.ray(rook).any(is_our_rook) {
                    key ^= KeyTerm::InnerCastlingRook(color, rook.file()).key();
                }
            }
        }
        key
    }

    /// Adds the castling moves whose way is clear and unattacked. In Chess960 the rook may have
    /// been shielding the king's target, so they still need the test that every move gets.
    pub fn push_moves(self, pieces: &impl Placement, us: Color, moves: &mut MoveList) {
        for (side, rook) in self.rooks(us) {
            let king = pieces.king(us);
            let king_path = span(king, side.king_target(us));
            let is_clear =
                (king_path.iter().chain(span(rook, side.rook_target(us)))).all(|&square| {
                    square == king || square == rook || pieces.piece_at(square).is_none()
                });
            if is_clear && !king_path.iter().any(|&square| pieces.is_attacked(square, !us)) {
                moves.push(Move::castling(king, rook));
            }
        }
    }

    #[inline]
    fn rooks(self, color: Color) -> impl Iterator<Item = (CastlingSide, Square)> {
        let sides = CastlingSide::ALL.into_iter().zip(self.0[color.index()]);
        sides.filter_map(|(side, rook)| Some((side, rook?)))
    }
}

/// Lifts both pieces before it puts either down, since each may land where the other stood.
pub fn move_king_and_rook(
    pieces: &mut impl Placement,
    us: Color,
    [king_from, rook_from]: [Square; 2],
    [king_to, rook_to]: [Square; 2],
) {
    pieces.remove(Role::King.of(us), king_from);
    pieces.remove(Role::Rook.of(us), rook_from);
    pieces.put(Role::King.of(us), king_to);
    pieces.put(Role::Rook.of(us), rook_to);
}

/// Two squares of one rank, and those between them.
#[inline]
fn span(a: Square, b: Square) -> &'static [Square] {
    &Square::ALL[a.min(b).index()..=a.max(b).index()]
}
