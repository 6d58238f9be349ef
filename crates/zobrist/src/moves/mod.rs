//! Moves: one, a set that shares a piece or a pawn step, and a list.

mod buffer;
mod list;
mod set;

use core::{fmt, hint, num::NonZeroU16};

pub(crate) use buffer::MoveBuffer;
pub(crate) use list::MAX_MOVES;
pub use list::{MoveList, MoveListIntoIter};
pub use set::MoveSet;

use crate::{Bitboard, CastlingSide, Color, Rank, Role, Square, Uci};

/// Where the fields of a move start, as drawn above [`Move`].
pub(crate) const KIND_SHIFT: u32 = 12;
pub(crate) const FROM_SHIFT: u32 = 6;

/// The top four bits of a move. They name the moving piece too, so that playing a move never has
/// to look it up, and so that the compiler can specialise code that follows the generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(u8);

impl Kind {
    pub const CASTLING: Kind = Kind(7);
    pub const EN_PASSANT: Kind = Kind(8);
    const NULL: Kind = Kind(9);

    /// 1 to 6.
    #[inline(always)]
    pub const fn normal(role: Role) -> Kind {
        Kind(1 + role as u8)
    }

    /// 10 to 13, for the four roles that a pawn can become.
    #[inline(always)]
    pub const fn promotion(role: Role) -> Kind {
        Kind(Kind::NULL.0 + role as u8)
    }

    /// Its place in a set of kinds.
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// The kinds of move that are played differently.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Normal(Role),
    Promotion(Role),
    Castling(CastlingSide),
    EnPassant,
    Null,
}

/// A move, in 16 bits; an `Option<Move>` is no larger.
///
/// Castling goes from the king's square to the rook's, which is unambiguous in Chess960 too.
/// A move displays in that form; [`Position::uci`](crate::Position::uci) and
/// [`Position::san`](crate::Position::san) write the usual notations.
///
/// ```text
///  15    12 11         6 5          0      kind 1 to 6    a pawn, knight, bishop, rook, queen
/// +--------+------------+------------+                    or king moves or captures
/// |  kind  |    from    |     to     |     7, 8, 9        castling, en passant, the null move
/// +--------+------------+------------+     10 to 13       promotion to a knight ... a queen
/// ```
///
/// ```
/// use zobrist::{Move, Position, Role, Square};
///
/// let mv = Position::START.parse_move("Nf3")?;
/// assert_eq!(mv, Move::normal(Role::Knight, Square::G1, Square::F3));
/// assert_eq!(Move::from_bits(mv.to_bits()), Some(mv));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Move(NonZeroU16);

impl Move {
    /// Passes the turn. It is never among the legal moves, but a side that is not in check can
    /// play it. Its squares are both a1, and its role is the king.
    pub const NULL: Move = Move::new(Kind::NULL, Square::A1, Square::A1);

    #[inline(always)]
    pub(crate) const fn new(kind: Kind, from: Square, to: Square) -> Move {
        let bits =
            (kind.0 as u16) << KIND_SHIFT | (from as u16 & 63) << FROM_SHIFT | (to as u16 & 63);
        Move(NonZeroU16::new(bits).expect("no kind is zero"))
    }

    /// A move or capture that is not castling, en passant or a promotion.
    #[inline(always)]
    pub const fn normal(role: Role, from: Square, to: Square) -> Move {
        Move::new(Kind::normal(role), from, to)
    }

    /// A promotion to `role`, or `None` if that is a pawn or a king.
    #[inline]
    pub const fn promoting(from: Square, to: Square, role: Role) -> Option<Move> {
        match role {
            Role::Pawn | Role::King => None,
            _ => Some(Move::new(Kind::promotion(role), from, to)),
        }
    }

    /// An en passant capture; `to` is the empty square where the pawn lands.
    #[inline]
    pub const fn en_passant(from: Square, to: Square) -> Move {
        Move::new(Kind::EN_PASSANT, from, to)
    }

    /// Castling, given the squares where the king and the rook start.
    #[inline]
    pub const fn castling(king: Square, rook: Square) -> Move {
        Move::new(Kind::CASTLING, king, rook)
    }

    /// The move that [`Move::to_bits`] encoded, or `None` for bits that no move has, such as 0.
    /// Check the result with [`Position::is_legal`](crate::Position::is_legal) if it comes from a
    /// transposition table.
    #[inline]
    pub const fn from_bits(bits: u16) -> Option<Move> {
        let kind = Kind((bits >> KIND_SHIFT) as u8);
        let valid = match kind {
            Kind::NULL => bits == Move::NULL.to_bits(),
            _ => kind.0 != 0 && kind.0 <= Kind::promotion(Role::Queen).0,
        };
        match NonZeroU16::new(bits) {
            Some(bits) if valid => Some(Move(bits)),
            _ => None,
        }
    }

    /// [`Move::from_bits`] without a branch. Bits that no move has give a meaningless one.
    #[inline(always)]
    pub(crate) fn from_any_bits(bits: u16) -> Move {
        Move(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MIN))
    }

    /// The move as a number that is never 0. The encoding is stable.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::wrapping((self.to_bits() >> FROM_SHIFT) as u8)
    }

    /// The square that the piece goes to; for castling, the rook's square.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::wrapping(self.to_bits() as u8)
    }

    /// The role of the piece that moves: a pawn for a promotion, the king for castling.
    #[inline(always)]
    pub const fn role(self) -> Role {
        match self.shape() {
            Shape::Normal(role) => role,
            Shape::Promotion(_) | Shape::EnPassant => Role::Pawn,
            Shape::Castling(_) | Shape::Null => Role::King,
        }
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if let Shape::Promotion(role) = self.shape() { Some(role) } else { None }
    }

    /// The side, if this is castling.
    #[inline(always)]
    pub const fn castling_side(self) -> Option<CastlingSide> {
        if self.is_castling() { Some(CastlingSide::of(self.from(), self.to())) } else { None }
    }

    /// Whether this is castling.
    #[inline(always)]
    pub const fn is_castling(self) -> bool {
        matches!(self.kind(), Kind::CASTLING)
    }

    /// Whether this is an en passant capture.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        matches!(self.kind(), Kind::EN_PASSANT)
    }

    /// Whether this is [`Move::NULL`].
    #[inline(always)]
    pub const fn is_null(self) -> bool {
        matches!(self.kind(), Kind::NULL)
    }

    /// Where the moving piece ends up, which for castling is not [`Move::to`].
    #[inline]
    pub const fn destination(self) -> Square {
        match self.castling_side() {
            Some(side) => {
                side.king_target(Color::from_white(matches!(self.to().rank(), Rank::First)))
            }
            None => self.to(),
        }
    }

    /// Nearly every move is normal, so that is tested first and its role takes no branch.
    #[inline(always)]
    pub(crate) const fn shape(self) -> Shape {
        if let Some(role) = Role::from_index(self.kind().0.wrapping_sub(1)) {
            return Shape::Normal(role);
        }
        hint::cold_path();
        match (self.kind(), Role::from_index(self.kind().0.wrapping_sub(Kind::NULL.0))) {
            (Kind::CASTLING, _) => Shape::Castling(CastlingSide::of(self.from(), self.to())),
            (Kind::EN_PASSANT, _) => Shape::EnPassant,
            (Kind::NULL, _) | (_, None) => Shape::Null,
            (_, Some(role)) => Shape::Promotion(role),
        }
    }

    /// Where a pawn lands if this pushes it two squares, found without a branch.
    #[inline(always)]
    pub(crate) fn double_push_target(self) -> Bitboard {
        let is_pawn = self.kind() == Kind::normal(Role::Pawn);
        let from = hint::select_unpredictable(is_pawn, Bitboard::square(self.from()).0, 0);
        // A pawn never moves backwards, so trying two ranks each way saves knowing its colour.
        Bitboard(from << 16 | from >> 16) & self.to()
    }

    /// Where the pawn stands that this move would take en passant.
    #[inline(always)]
    pub(crate) const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }

    /// Whether it only shifts a piece, and perhaps captures on its target.
    #[inline(always)]
    pub(crate) const fn is_normal(self) -> bool {
        self.to_bits() < (Kind::CASTLING.0 as u16) << KIND_SHIFT
    }

    #[inline(always)]
    const fn kind(self) -> Kind {
        Kind((self.to_bits() >> KIND_SHIFT) as u8)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uci::new(*self, self.to()).fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = match self.kind() {
            Kind::CASTLING => " castling",
            Kind::EN_PASSANT => " en passant",
            _ => "",
        };
        write!(f, "Move({} {self}{note})", self.role())
    }
}
