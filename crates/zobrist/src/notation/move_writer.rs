//! Writing moves as SAN and UCI.

use super::text::{Ascii, text_type};
use crate::{Bitboard, CastlingSide, Move, Position, Role, Square};

text_type! {
    /// A move in Standard Algebraic Notation, held without allocation. It derefs to `str`.
    ///
    /// ```
    /// let start = zobrist::Position::START;
    /// assert_eq!(start.san(start.parse_move("g1f3")?), "Nf3");
    /// # Ok::<(), zobrist::MoveError>(())
    /// ```
    San[15]
}

text_type! {
    /// A move as the UCI protocol writes it, held without allocation. It derefs to `str`.
    ///
    /// ```
    /// let position: zobrist::Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// assert_eq!(position.uci(position.parse_move("O-O")?), "e1g1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Uci[7]
}

impl Uci {
    /// `mv` with `to` as its target. This takes fewer instructions than going through a `UciMove`.
    #[inline]
    pub(crate) fn new(mv: Move, to: Square) -> Uci {
        let mut text = Ascii::EMPTY;
        if mv.is_null() {
            text.push_str("0000");
        } else {
            text.push_square(mv.from());
            text.push_square(to);
        }
        if let Some(role) = mv.promotion() {
            text.push(role.to_char().to_ascii_lowercase());
        }
        Uci(text)
    }
}

impl Position {
    /// A move in UCI notation. Castling is `e1g1`, or in Chess960 the king taking its rook.
    #[inline]
    pub fn uci(&self, mv: Move) -> Uci {
        Uci::new(mv, self.uci_target(mv))
    }

    #[inline(always)]
    pub(super) fn uci_target(&self, mv: Move) -> Square {
        if self.is_chess960() { mv.to() } else { mv.destination() }
    }

    /// A legal move in Standard Algebraic Notation, with its check or mate mark. A null move is `--`.
    pub fn san(&self, mv: Move) -> San {
        let mut text = Ascii::EMPTY;
        match mv.castling_side() {
            Some(CastlingSide::Kingside) => text.push_str("O-O"),
            Some(CastlingSide::Queenside) => text.push_str("O-O-O"),
            None if mv.is_null() => text.push_str("--"),
            None => self.write_piece_move(mv, &mut text),
        }
        if self.gives_check(mv) {
            text.push(if self.play_unchecked(mv).has_legal_moves() { '+' } else { '#' });
        }
        San(text)
    }

    #[inline(always)]
    fn write_piece_move(&self, mv: Move, text: &mut Ascii<15>) {
        let (role, from, to, is_capture) = (mv.role(), mv.from(), mv.to(), self.is_capture(mv));
        text.push_if(role != Role::Pawn, role.to_char());
        text.push_if((role == Role::Pawn) & is_capture, from.file().to_char());

        let twins = (self.origins(role, to) & !Bitboard::square(from)).only_if(role != Role::Pawn);
        if twins.any() {
            let is_legal =
                |&twin: &Square| self.board().keeps_king_safe(self.turn(), role, twin, to, to);
            let twins: Bitboard = twins.into_iter().filter(is_legal).collect();
            let shares_file = (twins & Bitboard::file(from.file())).any();
            let shares_rank = (twins & Bitboard::rank(from.rank())).any();
            text.push_if(twins.any() & (shares_rank | !shares_file), from.file().to_char());
            text.push_if(shares_file, from.rank().to_char());
        }

        text.push_if(is_capture, 'x');
        text.push_square(to);
        if let Some(promotion) = mv.promotion() {
            text.push('=');
            text.push(promotion.to_char());
        }
    }
}
