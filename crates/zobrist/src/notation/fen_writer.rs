//! Writing FEN.

use core::fmt;

use super::text::{Ascii, text_type};
use crate::{Bitboard, CastlingSide, Color, File, Position, Role, Square, cpu};

text_type! {
    /// A position in Forsyth-Edwards Notation, held without allocation. It derefs to `str`.
    ///
    /// ```
    /// let fen = zobrist::Position::START.fen();
    /// assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    Fen[111]
}

impl Position {
    /// The position in X-FEN, which for standard chess is plain FEN. A castling right is `K` or
    /// `Q` unless that would name another rook, and the en passant square is written only when the
    /// capture is legal.
    pub fn fen(&self) -> Fen {
        self.write_fen(false)
    }

    /// The position in Shredder-FEN, where every castling right is its rook's file.
    pub fn shredder_fen(&self) -> Fen {
        self.write_fen(true)
    }

    fn write_fen(&self, rights_as_files: bool) -> Fen {
        let mut text = cpu::tuned(
            #[inline(always)]
            || self.write_board(),
        );
        text.push_str(self.turn().pick(" w ", " b "));
        self.write_castling(rights_as_files, &mut text);
        text.push(' ');
        match self.en_passant() {
            Some(target) => text.push_square(target),
            None => text.push('-'),
        }
        text.push(' ');
        text.push_number(self.halfmove_clock());
        text.push(' ');
        text.push_number(self.fullmove_number());
        Fen(text)
    }

    /// Counts where each character belongs, so that no branch depends on what stands on a square.
    #[inline(always)]
    fn write_board(&self) -> Ascii<111> {
        // FEN lists the eighth rank first, which is the order of the board as Black sees it.
        let occupied = self.occupied().relative_to(Color::Black);
        let gap_starts = !occupied & (occupied.east() | Bitboard::file(File::A));
        let written = (occupied | gap_starts).0;
        let index_of = |place: Square| {
            let earlier = written & (Bitboard::square(place).0 - 1);
            earlier.count_ones() as usize + place.rank().index()
        };

        let mut text = Ascii::repeated('/', written.count_ones() as u8 + 7);
        for &color in &Color::ALL {
            for &role in &Role::ALL {
                for place in self.pieces(color, role).relative_to(Color::Black) {
                    text.set(index_of(place), role.of(color).to_char());
                }
            }
        }
        for place in gap_starts {
            // The added bit stands for the end of the board.
            let length = (((written >> 1) | 1 << 63) >> place.index()).trailing_zeros() + 1;
            text.set(index_of(place), char::from(b'0' + length as u8));
        }
        text
    }

    fn write_castling(&self, as_files: bool, text: &mut Ascii<111>) {
        if self.castling_rooks().is_empty() {
            return text.push('-');
        }
        for color in Color::ALL {
            for (side, letter) in CastlingSide::ALL.into_iter().zip(['k', 'q']) {
                let Some(rook) = self.castling_rook(color, side) else { continue };
                let is_inner = (self.pieces(color, Role::Rook) & side.beyond(rook)).any();
                let letter = if as_files || is_inner { rook.file().to_char() } else { letter };
                text.push(color.pick(letter.to_ascii_uppercase(), letter));
            }
        }
    }
}

/// Writes [`Position::fen`].
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().fmt(f)
    }
}
