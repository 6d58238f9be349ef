//! Writing FEN.

use core::fmt;

use super::text::{Ascii, text_type};
use crate::{Bitboard, CastlingSide, Color, Position, Role, Square};

text_type! {
    /// A position in Forsyth-Edwards Notation, held without allocation. It derefs to `str`.
    ///
    /// ```
    /// let fen = zobrist::Position::START.fen();
    /// assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    Fen[111]
}

/// For a set of files, a byte for each: 1 if it is in the set.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (files, file) = (entry / 8, entry % 8);
        table[files] |= (files as u64 >> file & 1) << (8 * file);
        entry += 1;
    }
    table
};

/// How to write a rank, given its occupied files.
#[derive(Clone, Copy)]
struct Layout {
    /// A byte for each file: the digit of the gap that starts there.
    gaps: u64,
    /// The bytes to move down by one, then two, then four places, which closes up the gaps.
    shifts: [u64; 3],
    length: u8,
}

static LAYOUTS: [Layout; 256] = {
    let mut table = [Layout { gaps: 0, shifts: [0; 3], length: 0 }; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (files, file) = (entry / 8, entry % 8);
        let (layout, gap) = (&mut table[files], ((files | 1 << 8) >> file).trailing_zeros() as u64);
        if gap == 0 || file == 0 || files >> (file - 1) & 1 == 1 {
            layout.gaps |= if gap == 0 { 0 } else { (b'0' as u64 + gap) << (8 * file) };
            let distance = file - layout.length as usize;
            layout.shifts[0] |= (0xff * (distance as u64 & 1)) << (8 * file);
            layout.shifts[1] |= (0xff * (distance as u64 >> 1 & 1)) << (8 * (file - distance % 2));
            layout.shifts[2] |= (0xff * (distance as u64 >> 2)) << (8 * (file - distance % 4));
            layout.length += 1;
        }
        entry += 1;
    }
    table
};

impl Position {
    /// The position in X-FEN, which for standard chess is plain FEN. A castling right is `K` or
    /// `Q` unless that would name another rook, and the en passant square is written only when the
    /// capture is legal.
    ///
    /// X-FEN does not say that a position is of Chess960, and read as standard chess it may lose
    /// castling rights, and so its key. Read it with [`FenParser::chess960`](crate::FenParser::chess960),
    /// or write [`Position::shredder_fen`].
    pub fn fen(&self) -> Fen {
        self.write_fen(false, self.en_passant())
    }

    /// The position in Shredder-FEN, where every castling right is its rook's file. Any
    /// [`FenParser`](crate::FenParser) reads it back with the same [`Key`](crate::Key).
    pub fn shredder_fen(&self) -> Fen {
        self.write_fen(true, self.en_passant())
    }

    pub(crate) fn write_fen(&self, rights_as_files: bool, en_passant: Option<Square>) -> Fen {
        let mut text = Ascii::EMPTY;
        self.write_board(&mut text);
        text.push(self.turn().pick('w', 'b'));
        text.push(' ');
        self.write_castling(rights_as_files, &mut text);
        text.push(' ');
        match en_passant {
            Some(target) => text.push_square(target),
            None => text.push('-'),
        }
        text.push(' ');
        text.push_number(self.halfmove_clock());
        text.push(' ');
        text.push_number(self.fullmove_number());
        Fen(text)
    }

    /// Works on a byte for each file at once, so that no branch depends on what stands on a square.
    #[inline(always)]
    fn write_board(&self, text: &mut Ascii<111>) {
        let by_rank = |set: Bitboard| set.0.to_le_bytes();
        let (occupied, black) = (by_rank(self.occupied()), by_rank(self.by_color(Color::Black)));
        let by_role = Role::ALL.map(|role| by_rank(self.by_role(role)));
        for rank in (0..8).rev() {
            let spread = |set: &[u8; 8]| SPREAD[usize::from(set[rank])];
            let layout = &LAYOUTS[usize::from(occupied[rank])];
            let mut symbols = layout.gaps + spread(&black) * u64::from(b'a' - b'A');
            for role in Role::ALL {
                symbols += spread(&by_role[role.index()]) * u64::from(role.to_char());
            }
            for (moving, bits) in layout.shifts.into_iter().zip([8, 16, 32]) {
                symbols = (symbols & !moving) | (symbols & moving) >> bits;
            }
            text.push_packed(symbols, layout.length);
            text.push(if rank == 0 { ' ' } else { '/' });
        }
    }

    #[inline(always)]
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
