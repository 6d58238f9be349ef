//! The 16-byte record, and the move in it.

use std::fmt;

use zobrist::{Move, PolyglotKey, Position, Role, Square};

/// Some programs keep a text header in entries under this key. Their other fields mean nothing.
pub(crate) const HEADER_KEY: PolyglotKey = PolyglotKey::from_bits(0);

/// One record of a book, as it is stored.
///
/// ```
/// use zobrist::Position;
/// use zobrist_book::{Entry, PolyglotMove};
///
/// let mv = PolyglotMove::new(Position::START.parse_move("e4")?).unwrap();
/// let entry = Entry { key: Position::START.polyglot_key(), mv, weight: 7, learn: 0 };
/// assert_eq!(entry.to_bytes(), 0x463b96181691fc9c_031c_0007_00000000_u128.to_be_bytes());
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The key of the position.
    pub key: PolyglotKey,
    /// The move, which nothing has checked.
    pub mv: PolyglotMove,
    /// How often to play it, relative to the position's other moves. 0 means never.
    pub weight: u16,
    /// What a program has learned about the move, in a format of its own.
    pub learn: u32,
}

impl Entry {
    /// The bytes in a record.
    pub const SIZE: usize = 16;

    /// Reads a record.
    pub const fn from_bytes(bytes: [u8; Entry::SIZE]) -> Entry {
        let bits = u128::from_be_bytes(bytes);
        Entry {
            key: PolyglotKey::from_bits((bits >> 64) as u64),
            mv: PolyglotMove((bits >> 48) as u16),
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    /// The record: key, move, weight and learn field, each with its highest byte first.
    pub const fn to_bytes(self) -> [u8; Entry::SIZE] {
        let (key, mv, weight) =
            (self.key.to_bits() as u128, self.mv.0 as u128, self.weight as u128);
        (key << 64 | mv << 48 | weight << 32 | self.learn as u128).to_be_bytes()
    }
}

/// A move as books store it: `promotion << 12 | from << 6 | to`, with knight to queen as 1 to 4.
///
/// Castling goes from the king's square to the rook's, in Chess960 too, so only a position can tell
/// whether `e1h1` is castling.
///
/// ```
/// use zobrist::Position;
/// use zobrist_book::PolyglotMove;
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K".parse()?;
/// let castling = position.parse_move("O-O")?;
/// let stored = PolyglotMove::new(castling).unwrap();
/// assert_eq!((stored.to_bits(), stored.to_string()), (0x0107, "e1h1".into()));
/// assert_eq!(stored.to_move(&position), Some(castling));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolyglotMove(u16);

impl PolyglotMove {
    /// What the format tells readers to ignore.
    pub(crate) const NONE: PolyglotMove = PolyglotMove(0);

    /// Encodes a move. The format has no null move, so that gives `None`.
    #[inline]
    pub fn new(mv: Move) -> Option<PolyglotMove> {
        let promotion = mv.promotion().map_or(0, Role::index);
        let bits = promotion << 12 | mv.from().index() << 6 | mv.to().index();
        (!mv.is_null()).then_some(PolyglotMove(bits as u16))
    }

    /// The move with these bits, whether or not they make sense.
    pub const fn from_bits(bits: u16) -> PolyglotMove {
        PolyglotMove(bits)
    }

    /// The move as a number.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The legal move that this stands for, if there is one. Castling is also understood as `e1g1`.
    pub fn to_move(self, position: &Position) -> Option<Move> {
        let (from, to, promotion) = self.parts()?;
        position.find_move(from, to, promotion)
    }

    /// Whether any position could have this move.
    pub(crate) fn is_possible(self) -> bool {
        let Some((from, to, promotion)) = self.parts() else { return false };
        let files = from.file().index().abs_diff(to.file().index());
        let (from_rank, to_rank) = (from.rank().index(), to.rank().index());
        let ranks = from_rank.abs_diff(to_rank);
        match promotion {
            Some(_) => files <= 1 && matches!((from_rank, to_rank), (6, 7) | (1, 0)),
            None => from != to && (files == ranks || matches!(files * ranks, 0 | 2)),
        }
    }

    /// `None` if the top four bits name no piece.
    fn parts(self) -> Option<(Square, Square, Option<Role>)> {
        let bits = usize::from(self.0);
        let promotion = match bits >> 12 {
            0 => None,
            role @ 1..=4 => Some(Role::ALL[role]),
            _ => return None,
        };
        Some((Square::ALL[bits >> 6 & 63], Square::ALL[bits & 63], promotion))
    }
}

impl fmt::Display for PolyglotMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            Some((from, to, Some(role))) => write!(f, "{from}{to}{}", role.to_char()),
            Some((from, to, None)) => write!(f, "{from}{to}"),
            None => write!(f, "{:#06x}", self.0),
        }
    }
}
