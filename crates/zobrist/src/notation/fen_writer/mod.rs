//! Writing FEN.

mod board;

use core::fmt;

use board::Ranks;

use super::{
    fen_reader::outermost_rook,
    text::{Ascii, text_type},
};
use crate::{Bitboard, CastlingSide, Color, Position, Role, Setup, Square};

/// The longest FEN has 103 characters, and the board's writer stores eight bytes at a time.
const CAPACITY: usize = 111;

text_type! {
    /// A position in Forsyth-Edwards Notation, held without allocation. It derefs to `str`.
    ///
    /// ```
    /// let fen = zobrist::Position::START.fen();
    /// assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    /// ```
    Fen[CAPACITY]
}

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
        self.fen_from(&self.ranks(), rights_as_files, en_passant)
    }

    #[inline(always)]
    fn ranks(&self) -> Ranks {
        Ranks::new(
            self.occupied(),
            self.by_color(Color::Black),
            Role::ALL.map(|role| self.by_role(role)),
        )
    }

    #[inline(always)]
    fn fen_from(&self, ranks: &Ranks, rights_as_files: bool, en_passant: Option<Square>) -> Fen {
        let mut text = Ascii::EMPTY;
        ranks.write(&mut text);
        text.push(self.turn().pick('w', 'b'));
        text.push(' ');
        self.write_castling(rights_as_files, &mut text);
        text.push(' ');
        write_en_passant(en_passant, &mut text);
        text.push(' ');
        text.push_number(self.halfmove_clock());
        text.push(' ');
        text.push_number(self.fullmove_number());
        Fen(text)
    }

    #[inline(always)]
    fn write_castling(&self, as_files: bool, text: &mut Ascii<CAPACITY>) {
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

impl crate::Game {
    /// The [`Position::fen`] of each position. A move changes two ranks at most, so this is quicker than one by one.
    #[inline]
    pub fn fens(&self) -> impl Iterator<Item = Fen> {
        let mut ranks = self.start().ranks();
        self.positions().iter().enumerate().map(
            #[inline(always)]
            move |(ply, position)| {
                if let Some(mv) = self.moves().get(ply.wrapping_sub(1)) {
                    let (black, by_role) = (
                        position.by_color(Color::Black),
                        Role::ALL.map(|role| position.by_role(role)),
                    );
                    for square in [mv.from(), mv.to()] {
                        ranks.update(square.rank().index(), position.occupied(), black, by_role);
                    }
                }
                position.fen_from(&ranks, false, position.en_passant())
            },
        )
    }
}

/// Writes [`Position::fen`].
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fen().fmt(f)
    }
}

/// Writes X-FEN with the rights and the en passant square as they are set, possible or not. Only a
/// castling right off the back ranks is left out, since FEN cannot name it.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Ascii::EMPTY;
        Ranks::new(self.occupied(), self.by_color(Color::Black), self.by_role).write(&mut text);
        text.push(self.turn.pick('w', 'b'));
        text.push(' ');
        text.push_if((self.castling_rooks & Bitboard::BACK_RANKS).is_empty(), '-');
        for color in Color::ALL {
            let mut rooks = self.castling_rooks & Bitboard::home_rank(color);
            while let Some(rook) = rooks.last() {
                let is_outermost = |side| outermost_rook(self, color, side) == Some(rook);
                let letter = match CastlingSide::ALL.map(is_outermost) {
                    [true, _] => 'k',
                    [_, true] => 'q',
                    _ => rook.file().to_char(),
                };
                text.push(color.pick(letter.to_ascii_uppercase(), letter));
                rooks ^= rook;
            }
        }
        text.push(' ');
        write_en_passant(self.en_passant, &mut text);
        // With up to 16 rights, the counters might not fit the buffer.
        write!(f, "{} {} {}", text.as_str(), self.halfmove_clock, self.fullmove_number)
    }
}

#[inline(always)]
fn write_en_passant(target: Option<Square>, text: &mut Ascii<CAPACITY>) {
    match target {
        Some(target) => text.push_square(target),
        None => text.push('-'),
    }
}
