//! The geometry of castling, in standard chess and Chess960 alike.

use crate::{Bitboard, Color, File, Rank, Square, attacks};

/// The side of the board that a king castles towards.
///
/// ```
/// use zobrist::{CastlingSide, Color, Square};
///
/// assert_eq!(CastlingSide::Queenside.king_target(Color::Black), Square::C8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CastlingSide {
    /// Towards the h-file, written `O-O`.
    Kingside,
    /// Towards the a-file, written `O-O-O`.
    Queenside,
}

impl CastlingSide {
    /// Kingside, then queenside.
    pub const ALL: [CastlingSide; 2] = [CastlingSide::Kingside, CastlingSide::Queenside];

    /// Where `color`'s king lands.
    #[inline]
    pub const fn king_target(self, color: Color) -> Square {
        self.home_square(color, File::G, File::C)
    }

    /// Where `color`'s rook lands.
    #[inline]
    pub const fn rook_target(self, color: Color) -> Square {
        self.home_square(color, File::F, File::D)
    }

    /// Where `color`'s rook starts in standard chess.
    #[inline]
    pub(crate) const fn corner(self, color: Color) -> Square {
        self.home_square(color, File::H, File::A)
    }

    #[inline]
    const fn home_square(self, color: Color, kingside: File, queenside: File) -> Square {
        let file = match self {
            CastlingSide::Kingside => kingside,
            CastlingSide::Queenside => queenside,
        };
        Square::new(file, Rank::First.relative_to(color))
    }

    /// The side on which `rook` stands, seen from a `king` on its rank.
    #[inline]
    pub const fn of(king: Square, rook: Square) -> CastlingSide {
        if rook.index() > king.index() { CastlingSide::Kingside } else { CastlingSide::Queenside }
    }

    /// The squares of the rank that lie on this side of `square`.
    #[inline]
    #[doc(hidden)]
    pub fn beyond(self, square: Square) -> Bitboard {
        let below = Bitboard(Bitboard::square(square).0 - 1);
        Bitboard::rank(square.rank())
            & match self {
                CastlingSide::Kingside => !(below | square),
                CastlingSide::Queenside => below,
            }
    }

    /// The one of `squares`, all on one rank, that is nearest to this side's edge.
    #[inline]
    pub(crate) fn outermost(self, squares: Bitboard) -> Option<Square> {
        match self {
            CastlingSide::Kingside => squares.last(),
            CastlingSide::Queenside => squares.first(),
        }
    }
}

/// The squares that one castling move needs to be empty, and those it needs to be unattacked.
pub(crate) struct CastlingPaths {
    pub empty: Bitboard,
    pub safe: Bitboard,
}

impl CastlingPaths {
    #[inline(always)]
    pub fn new(color: Color, king: Square, rook: Square) -> CastlingPaths {
        let side = CastlingSide::of(king, rook);
        let (king_target, rook_target) = (side.king_target(color), side.rook_target(color));
        let safe = attacks::between(king, king_target) | king | king_target;
        let crossed = safe | attacks::between(rook, rook_target) | rook_target;
        CastlingPaths { empty: crossed & !(Bitboard::square(king) | rook), safe }
    }
}
