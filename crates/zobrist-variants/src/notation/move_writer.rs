//! Writing moves as SAN and UCI.

use alloc::string::String;

use zobrist::{Bitboard, CastlingSide, Role, Square};

use crate::{VariantMove, VariantMoveList, VariantState};

impl VariantState {
    pub(crate) fn san(&self, mv: VariantMove) -> String {
        let mut text = String::new();
        match mv.castling_side() {
            Some(CastlingSide::Kingside) => text.push_str("O-O"),
            Some(CastlingSide::Queenside) => text.push_str("O-O-O"),
            None if mv.is_null() => return "--".into(),
            None => self.write_piece_move(mv, &mut text),
        }
        let next = self.play_unchecked(mv);
        text.extend(next.winner().map(|_| '#').or_else(|| next.is_check().then_some('+')));
        text
    }

    fn write_piece_move(&self, mv: VariantMove, text: &mut String) {
        let (role, to, is_capture) = (mv.role(), mv.to(), self.is_capture(mv));
        match mv.from() {
            None => text.extend([role.to_char(), '@']),
            Some(from) if role == Role::Pawn => {
                text.extend(is_capture.then_some(from.file().to_char()));
            }
            Some(from) => {
                text.push(role.to_char());
                self.write_origin(mv, from, text);
            }
        }
        text.extend(is_capture.then_some('x'));
        text.extend([to.file().to_char(), to.rank().to_char()]);
        text.extend(mv.promotion().into_iter().flat_map(|role| ['=', role.to_char()]));
    }

    /// Writes as much of the origin as tells the move from those of the piece's twins.
    fn write_origin(&self, mv: VariantMove, from: Square, text: &mut String) {
        let mut rivals = VariantMoveList::new();
        self.append_moves(mv.to().into(), &mut rivals);
        let twins = rivals.iter().filter(|&&rival| rival.kind() == mv.kind() && rival != mv);
        let twins: Bitboard = twins.map(|twin| twin.origin()).collect();
        let shares_file = (twins & Bitboard::file(from.file())).any();
        let shares_rank = (twins & Bitboard::rank(from.rank())).any();
        let needs_file = twins.any() && (shares_rank || !shares_file);
        text.extend(needs_file.then_some(from.file().to_char()));
        text.extend(shares_file.then_some(from.rank().to_char()));
    }
}
