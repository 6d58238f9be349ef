//! Writing FEN.

use core::fmt;

use super::text::{Ascii, text_type};
use crate::{CastlingSide, Color, Position, Role};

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
        let mut text = Ascii::EMPTY;
        self.write_board(&mut text);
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

    #[inline(always)]
    fn write_board(&self, text: &mut Ascii<111>) {
        // FEN lists the eighth rank first, which is the order of the board as Black sees it.
        let mut next = 0;
        for place in self.occupied().relative_to(Color::Black) {
            write_gap(next, place.index(), text);
            let square = place.relative_to(Color::Black);
            let color = Color::from_white(self.by_color(Color::White).contains(square));
            text.push(self.board().role_on(square).of(color).to_char());
            next = place.index() + 1;
        }
        write_gap(next, 64, text);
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

/// Writes the empty squares from `start` up to `end`, and each slash that comes before `end`.
#[inline(always)]
fn write_gap(mut start: usize, end: usize, text: &mut Ascii<111>) {
    let digit = |count: usize| char::from(b'0' + count as u8);
    let mut slash = start.next_multiple_of(8).max(8);
    while slash <= end.min(56) {
        text.push_if(slash > start, digit(slash - start));
        text.push('/');
        (start, slash) = (slash, slash + 8);
    }
    text.push_if(end > start, digit(end - start));
}

/// Writes [`Position::fen`].
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().fmt(f)
    }
}
