//! A move in 16 bits.

use core::fmt;

use zobrist::{CastlingSide, Color, Move, Rank, Role, Square, UciMove};

/// A move in any variant. Its bits are a stored format, and will never change:
///
/// ```text
/// 15  12 11     6 5      0
/// [kind] [  to  ] [ from ]
///
/// kind  0 to 5    a pawn, knight, bishop, rook, queen or king moves or captures
///       6         en passant
///       7         castling: `to` is the rook's square
///       8         a drop: `from` is the role, from 0 for a pawn to 4 for a queen
///       9 to 13   a promotion to a knight, bishop, rook, queen or king
/// ```
///
/// The null move is 0. A move displays as in UCI, with castling as the king taking its rook.
///
/// ```
/// use zobrist::{Role, Square};
/// use zobrist_variants::{Variant, VariantMove};
///
/// let position = Variant::Crazyhouse.parse_fen("4k3/8/8/8/8/8/8/4K3[N] w")?;
/// let mv = position.parse_move("N@f3")?;
/// assert_eq!((mv.role(), mv.from(), mv.to()), (Role::Knight, None, Square::F3));
/// assert_eq!(VariantMove::from_bits(mv.to_bits()), Some(mv));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariantMove(u16);

/// The top four bits of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind(u8);

impl Kind {
    pub const EN_PASSANT: Kind = Kind(6);
    pub const CASTLING: Kind = Kind(7);
    pub const DROP: Kind = Kind(8);

    #[inline(always)]
    pub const fn normal(role: Role) -> Kind {
        Kind(role as u8)
    }

    #[inline(always)]
    pub const fn promotion(role: Role) -> Kind {
        Kind(Kind::DROP.0 + role as u8)
    }

    /// The role of a move that is nothing more than a step or a capture.
    #[inline(always)]
    pub fn normal_role(self) -> Option<Role> {
        role_at(self.0)
    }
}

/// A `match` compiles to no load, unlike a look-up in `Role::ALL`.
#[inline(always)]
const fn role_at(index: u8) -> Option<Role> {
    match index {
        0 => Some(Role::Pawn),
        1 => Some(Role::Knight),
        2 => Some(Role::Bishop),
        3 => Some(Role::Rook),
        4 => Some(Role::Queen),
        5 => Some(Role::King),
        _ => None,
    }
}

#[inline(always)]
fn square_at(bits: u16) -> Square {
    Square::from_index(usize::from(bits % 64)).unwrap_or(Square::A1)
}

impl VariantMove {
    /// The move that passes the turn. It is never among the legal moves.
    pub const NULL: VariantMove = VariantMove(0);

    /// `from` is a square's index, or for a drop a role's.
    #[inline(always)]
    pub(crate) const fn new(kind: Kind, from: u8, to: Square) -> VariantMove {
        VariantMove((kind.0 as u16) << 12 | (to as u16) << 6 | from as u16)
    }

    /// The move with these bits, if they have the form of one. It need not be legal anywhere.
    #[inline]
    pub fn from_bits(bits: u16) -> Option<VariantMove> {
        let mv = VariantMove(bits);
        let is_sound = match mv.kind() {
            Kind::DROP => bits % 64 < Role::King as u16,
            kind => kind.0 <= Kind::promotion(Role::King).0 && mv.origin() != mv.to(),
        };
        (is_sound || mv.is_null()).then_some(mv)
    }

    /// The move as a number.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        Kind((self.0 >> 12) as u8)
    }

    /// [`VariantMove::from`], for a move that is known not to be a drop.
    #[inline(always)]
    pub(crate) fn origin(self) -> Square {
        square_at(self.0)
    }

    /// The square that the piece leaves, or `None` for a drop or the null move.
    #[inline]
    pub fn from(self) -> Option<Square> {
        (!self.is_drop() && !self.is_null()).then(|| self.origin())
    }

    /// The target square. For castling it is the rook's.
    #[inline(always)]
    pub fn to(self) -> Square {
        square_at(self.0 >> 6)
    }

    /// Where the piece lands. It differs from [`VariantMove::to`] only for castling.
    #[inline]
    pub fn destination(self) -> Square {
        let color = if self.to().rank() == Rank::First { Color::White } else { Color::Black };
        self.castling_side().map_or(self.to(), |side| side.king_target(color))
    }

    /// The piece that moves or is dropped.
    #[inline(always)]
    pub fn role(self) -> Role {
        match self.kind() {
            Kind::CASTLING => Role::King,
            Kind::DROP => role_at(self.0 as u8 % 64).unwrap_or(Role::Pawn),
            kind => kind.normal_role().unwrap_or(Role::Pawn),
        }
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        role_at(self.kind().0.wrapping_sub(Kind::DROP.0)).filter(|&role| role != Role::Pawn)
    }

    /// The side that the king castles towards, if it does.
    #[inline]
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind() == Kind::CASTLING).then(|| CastlingSide::of(self.origin(), self.to()))
    }

    /// Whether a piece comes from a pocket.
    #[inline(always)]
    pub fn is_drop(self) -> bool {
        self.kind() == Kind::DROP
    }

    /// Whether a pawn captures en passant.
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.kind() == Kind::EN_PASSANT
    }

    /// Whether this is [`VariantMove::NULL`].
    #[inline(always)]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    /// The same move in standard chess, which has no drops and no promotion to a king.
    #[inline]
    pub fn to_standard(self) -> Option<Move> {
        let (from, to) = (self.origin(), self.to());
        match self.kind() {
            _ if self.is_null() => Some(Move::NULL),
            Kind::CASTLING => Some(Move::castling(from, to)),
            Kind::EN_PASSANT => Some(Move::en_passant(from, to)),
            kind => match kind.normal_role() {
                Some(role) => Some(Move::normal(role, from, to)),
                None => Move::promoting(from, to, self.promotion()?),
            },
        }
    }

    /// The move in UCI notation, with `to` as its target.
    pub(crate) fn to_uci(self, to: Square) -> UciMove {
        match self.from() {
            Some(from) => UciMove::Normal { from, to, promotion: self.promotion() },
            None if self.is_null() => UciMove::Null,
            None => UciMove::Drop { role: self.role(), to },
        }
    }
}

impl From<Move> for VariantMove {
    #[inline]
    fn from(mv: Move) -> VariantMove {
        let kind = match mv.promotion() {
            Some(role) => Kind::promotion(role),
            None if mv.is_null() => return VariantMove::NULL,
            None if mv.is_castling() => Kind::CASTLING,
            None if mv.is_en_passant() => Kind::EN_PASSANT,
            None => Kind::normal(mv.role()),
        };
        VariantMove::new(kind, mv.from() as u8, mv.to())
    }
}

impl fmt::Display for VariantMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_uci(self.to()).fmt(f)
    }
}

impl fmt::Debug for VariantMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantMove({self})")
    }
}
