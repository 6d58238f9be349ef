//! Writing moves as SAN and UCI.

use core::hint::select_unpredictable;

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
        let mark = if self.gives_check(mv) { self.play_unchecked(mv).check_mark() } else { 0 };
        let (mut text, san) = (Ascii::EMPTY, self.unmarked_san(mv).and(mark != 0, mark));
        text.push_packed(san.bytes, san.length as u8);
        San(text)
    }

    /// [`Position::san`] with zeros after it. Knowing the `next` position makes it quicker.
    #[inline(always)]
    pub(crate) fn padded_san(&self, mv: Move, next: &Position) -> [u8; 8] {
        let san = self.unmarked_san(mv);
        if next.is_check() { san.and(true, next.check_mark()) } else { san }.bytes.to_le_bytes()
    }

    /// The side to move must be in check.
    #[inline(always)]
    fn check_mark(&self) -> u8 {
        if self.has_legal_moves() { b'+' } else { b'#' }
    }

    #[inline(always)]
    fn unmarked_san(&self, mv: Move) -> Word {
        match mv.castling_side() {
            Some(CastlingSide::Kingside) => return Word::of(b"O-O"),
            Some(CastlingSide::Queenside) => return Word::of(b"O-O-O"),
            None if mv.is_null() => return Word::of(b"--"),
            None => {}
        }
        let (role, from, to, is_capture) = (mv.role(), mv.from(), mv.to(), self.is_capture(mv));
        let (is_pawn, file) = (role == Role::Pawn, from.file().to_char() as u8);
        let first = select_unpredictable(is_pawn, file, role.to_char() as u8);
        let mut text = Word::of(b"").and(!is_pawn | is_capture, first);

        let twins =
            (self.origins_if_unblocked(role, to) & !Bitboard::square(from)).only_if(!is_pawn);
        if twins.any() {
            let is_legal = |&twin: &Square| {
                self.is_clear(twin, to)
                    && self.board().keeps_king_safe(self.turn(), role, twin, to, to)
            };
            let twins: Bitboard = twins.into_iter().filter(is_legal).collect();
            let shares_file = (twins & Bitboard::file(from.file())).any();
            let shares_rank = (twins & Bitboard::rank(from.rank())).any();
            text = text
                .and(twins.any() & (shares_rank | !shares_file), file)
                .and(shares_file, from.rank().to_char() as u8);
        }
        text = text
            .and(is_capture, b'x')
            .and(true, to.file().to_char() as u8)
            .and(true, to.rank().to_char() as u8);
        match mv.promotion() {
            Some(role) => text.and(true, b'=').and(true, role.to_char() as u8),
            None => text,
        }
    }
}

/// Up to eight characters in one register, the first lowest.
#[derive(Clone, Copy)]
struct Word {
    bytes: u64,
    length: u32,
}

impl Word {
    #[inline(always)]
    fn of(text: &[u8]) -> Word {
        text.iter().fold(Word { bytes: 0, length: 0 }, |word, &byte| word.and(true, byte))
    }

    /// Whether a character is there is often unpredictable, so this decides without a branch.
    #[inline(always)]
    fn and(self, is_there: bool, byte: u8) -> Word {
        let byte = u64::from(byte) * u64::from(is_there);
        Word {
            bytes: self.bytes | byte << (8 * self.length),
            length: self.length + u32::from(is_there),
        }
    }
}
