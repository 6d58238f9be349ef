//! Writing FEN.

use core::fmt;

use super::text::{Ascii, text_type};
use crate::{Bitboard, CastlingSide, Color, Position, Rank, Role};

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

/// For a rank's occupied files, a byte for each: the digit of the gap that starts there.
static GAPS: [u64; 256] = {
    let mut table = [0; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (files, file) = (entry / 8, entry % 8);
        let length = ((files | 1 << 8) >> file).trailing_zeros() as u64;
        if length > 0 && (file == 0 || files >> (file - 1) & 1 == 1) {
            table[files] |= (b'0' as u64 + length) << (8 * file);
        }
        entry += 1;
    }
    table
};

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
        for &rank in Rank::ALL.iter().rev() {
            text.push_nonzero(self.rank_symbols(rank));
            text.push(if rank == Rank::First { ' ' } else { '/' });
        }
        text.push(self.turn().pick('w', 'b'));
        text.push(' ');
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

    /// A byte for each file: a piece's letter, the length of a gap that starts there, or zero.
    /// Working on all eight at once means that no branch depends on what stands on a square.
    #[inline(always)]
    fn rank_symbols(&self, rank: Rank) -> u64 {
        let files = |set: Bitboard| usize::from(set.0.to_le_bytes()[rank.index()]);
        let mut symbols = GAPS[files(self.occupied())];
        for role in Role::ALL {
            symbols += SPREAD[files(self.by_role(role))] * u64::from(role.to_char());
        }
        symbols + SPREAD[files(self.by_color(Color::Black))] * u64::from(b'a' - b'A')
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
