//! What the text of a move says, packed so that a lane can use it.

use core::fmt;

use crate::{
    Bitboard, CastlingSide, Color, File, Key, KeyTerm, Move, Position, Role, Square,
    attacks::Mover, notation::read_plain_san,
};

/// A move as nearly all PGN spells it, such as `e4`, `Rfxe1+`, `O-O` or `e8=Q#`, before any position
/// is consulted. A reader can parse each spelling once, and play many with
/// [`replay_games`](crate::replay_games). [`Position::parse_move`] reads every other form.
///
/// ```
/// use zobrist::{PlainSan, Position};
///
/// let san = PlainSan::parse("Nf3").unwrap();
/// assert_eq!(san.to_move(&Position::START), Position::START.parse_move("g1f3").ok());
/// assert_eq!(PlainSan::parse("g1f3"), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlainSan {
    /// Where the piece could start on an empty board, for either side.
    pub(super) origins: Bitboard,
    /// Four fields of 16 bits, which a lane completes by adding the origin, the sides and the victim:
    ///
    /// ```text
    ///  63      58 57   48 47      42 41    32 31    26 25   16 15    0
    /// |          | victim | special | target |  sets  | origin | move  |
    /// ```
    ///
    /// `move` is a [`Move`] from a1. `origin`, `target` and `victim` are places in `TERMS`.
    pub(super) bits: u64,
}

pub(super) const MOVE_ORIGIN_SHIFT: i32 = 6;
pub(super) const ORIGIN_SHIFT: i32 = 16;
pub(super) const TARGET_SHIFT: i32 = 32;
pub(super) const VICTIM_SHIFT: i32 = 48;

/// The sets of a board that the moving piece is in.
pub(super) const IN_PAWNS: u64 = 1 << 26;
pub(super) const IN_KNIGHTS: u64 = 1 << 27;
pub(super) const IN_DIAGONAL: u64 = 1 << 28;
pub(super) const IN_ORTHOGONAL: u64 = 1 << 29;
pub(super) const CHANGES_FILE: u64 = 1 << 42;
pub(super) const CASTLES_OR_PROMOTES: u64 = 1 << 43;

/// The rows of `TERMS`. A lane adds up the rows of the sets that a victim is in, so a queen's is the
/// sum of a bishop's and a rook's, and row 0, for no victim, is all zeros.
pub(super) const ROWS: [u64; 6] = [1, 2, 3, 4, 3 + 4, 5];
pub(super) const ROW_LENGTH: u64 = 64;
/// Black's rows follow White's.
pub(super) const BLACK_ROWS: u64 = 8 * ROW_LENGTH;

/// The key of each piece on each square.
pub(super) static TERMS: [Key; 2 * BLACK_ROWS as usize] = {
    let mut terms = [Key::from_bits(0); 2 * BLACK_ROWS as usize];
    let mut index = 0;
    while index < 2 * 6 * 64 {
        let (color, role, square) = (index / (6 * 64), index / 64 % 6, index % 64);
        let piece = Role::ALL[role].of(Color::ALL[color]);
        let row = color as u64 * BLACK_ROWS + ROWS[role] * ROW_LENGTH;
        terms[row as usize + square] = KeyTerm::Piece(piece, Square::ALL[square]).key();
        index += 1;
    }
    terms
};

/// Where a drop has its role's index plus 1.
const DROP_SHIFT: u32 = 61;

/// What a [`PlainSan`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlainMove {
    /// A piece or a pawn goes to a square.
    Normal {
        /// What moves.
        role: Role,
        /// Where it may stand.
        origins: Bitboard,
        /// Its target.
        to: Square,
        /// What a pawn becomes.
        promotion: Option<Role>,
    },
    /// The king castles.
    Castling(CastlingSide),
    /// A piece comes from a pocket, as in `N@f3`.
    Drop {
        /// What is dropped.
        role: Role,
        /// Its square.
        to: Square,
    },
}

impl PlainSan {
    /// Reads plain SAN, with or without a check mark. Any other text gives `None`.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<PlainSan> {
        let text = text.as_ref();
        if let Some((role, hint, to)) = read_plain_san(text)
            && hint.any()
        {
            return Some(PlainSan::new(Move::normal(role, Square::A1, to), hint));
        }
        let castling =
            |rook| Some(PlainSan::new(Move::castling(Square::A1, rook), Bitboard::EMPTY));
        match *text.strip_suffix(b"+").or(text.strip_suffix(b"#")).unwrap_or(text) {
            [b'O', b'-', b'O'] => castling(Square::H1),
            [b'O', b'-', b'O', b'-', b'O'] => castling(Square::A1),
            [letter, b'@', file, rank] => PlainSan::drop(letter, [file, rank]),
            [file, rank, b'=', letter] => PlainSan::promotion(file, [file, rank], letter),
            [from, b'x', file, rank, b'=', letter] if from != file => {
                PlainSan::promotion(from, [file, rank], letter)
            }
            _ => None,
        }
    }

    /// The move that this names in a position, if exactly one legal move fits.
    #[inline(always)]
    pub fn to_move(self, position: &Position) -> Option<Move> {
        let mv = Move::from_bits(self.bits as u16)?;
        if mv.is_castling() {
            return position.castling_move(CastlingSide::of(Square::E1, mv.to()));
        }
        let found = match mv.promotion() {
            None => position.resolve_plain_san(mv.role(), self.origins, mv.to()),
            Some(_) => None,
        };
        found.or_else(|| self.among_legal_moves(position, mv))
    }

    /// Finds what the quick way leaves: en passant, promotions, and one of two pieces being pinned.
    #[cold]
    fn among_legal_moves(self, position: &Position, mv: Move) -> Option<Move> {
        let origins = self.origins & position.pieces(position.turn(), mv.role());
        let find = |from| position.find_move(from, mv.to(), mv.promotion());
        // In Chess960 a step of the king may end on its own rook, but `Kg1` never castles.
        let mut moves = origins.into_iter().filter_map(find).filter(|mv| !mv.is_castling());
        moves.next().filter(|_| moves.next().is_none())
    }

    /// What it says, for rules other than those of standard chess. The default value says nothing.
    #[inline(always)]
    pub fn meaning(self) -> Option<PlainMove> {
        let Some(mv) = Move::from_bits(self.bits as u16) else {
            let role = *Role::ALL.get((self.bits >> DROP_SHIFT).checked_sub(1)? as usize)?;
            return Some(PlainMove::Drop { role, to: Square::wrapping(self.bits as u8) });
        };
        Some(if mv.is_castling() {
            PlainMove::Castling(CastlingSide::of(Square::E1, mv.to()))
        } else {
            // In a variant, a pawn may advance two squares from other ranks.
            let files = Bitboard(self.origins.0 << 8 | self.origins.0 >> 8)
                .only_if(mv.role() == Role::Pawn);
            PlainMove::Normal {
                role: mv.role(),
                origins: self.origins | files,
                to: mv.to(),
                promotion: mv.promotion(),
            }
        })
    }

    /// Its bits hold no move, so it fits no position of standard chess.
    fn drop(letter: u8, [file, rank]: [u8; 2]) -> Option<PlainSan> {
        let role = Role::ALL.into_iter().position(|role| role.to_char() == char::from(letter))?;
        let bits = Square::from_ascii(file, rank)?.index() as u64 | (role as u64 + 1) << DROP_SHIFT;
        Some(PlainSan { origins: Bitboard::EMPTY, bits })
    }

    fn promotion(from_file: u8, [file, rank]: [u8; 2], letter: u8) -> Option<PlainSan> {
        let role =
            Role::PROMOTIONS.into_iter().find(|role| role.to_char() == char::from(letter))?;
        let mv = Move::promoting(Square::A1, Square::from_ascii(file, rank)?, role)?;
        Some(PlainSan::new(mv, Bitboard::file(File::from_char(from_file.into())?)))
    }

    /// `mv` starts from a1, and `hint` is where the text says that it really starts.
    #[inline(always)]
    fn new(mv: Move, hint: Bitboard) -> PlainSan {
        let (role, to) = (mv.role(), mv.to());
        let changes_file = !hint.contains(to);
        let reach = |color| Mover::new(role, color, changes_file).origins(to);
        let sets =
            [IN_PAWNS, IN_KNIGHTS, IN_DIAGONAL, IN_ORTHOGONAL, IN_DIAGONAL | IN_ORTHOGONAL, 0];
        let (row, square) = (ROWS[role.index()] * ROW_LENGTH, to.index() as u64);
        let bits = u64::from(mv.to_bits())
            | row << ORIGIN_SHIFT
            | (row + square) << TARGET_SHIFT
            | square << VICTIM_SHIFT
            | sets[role.index()]
            | (CHANGES_FILE * u64::from(changes_file))
            | (CASTLES_OR_PROMOTES * u64::from(mv.is_castling() || mv.promotion().is_some()));
        PlainSan { origins: hint & (reach(Color::White) | reach(Color::Black)), bits }
    }
}

/// Names the move by its origin, so that stored moves can be replayed and checked as text is. Compare the moves that
/// come out with those that went in, since the text of a move says less: castling, for one, only names its side.
impl From<Move> for PlainSan {
    #[inline(always)]
    fn from(mv: Move) -> PlainSan {
        let plain = match (mv.castling_side(), mv.promotion()) {
            (Some(CastlingSide::Kingside), _) => Move::castling(Square::A1, Square::H1),
            (Some(CastlingSide::Queenside), _) => Move::castling(Square::A1, Square::A1),
            (None, Some(role)) => Move::promoting(Square::A1, mv.to(), role).unwrap_or(mv),
            (None, None) => Move::normal(mv.role(), Square::A1, mv.to()),
        };
        let san = PlainSan::new(plain, Bitboard::file(mv.from().file()));
        PlainSan { origins: san.origins & mv.from(), ..san }
    }
}

/// A move that fits no position.
impl Default for PlainSan {
    #[inline]
    fn default() -> PlainSan {
        PlainSan { origins: Bitboard::EMPTY, bits: 0 }
    }
}

impl fmt::Debug for PlainSan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mv = Move::from_bits(self.bits as u16).map(|mv| (mv.role(), mv.to(), mv.promotion()));
        f.debug_tuple("PlainSan").field(&mv).field(&self.origins).finish()
    }
}
