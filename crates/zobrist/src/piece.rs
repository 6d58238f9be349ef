//! Colours, roles and pieces.

use core::{fmt, ops::Not};

/// One of the two players.
///
/// ```
/// use zobrist::Color;
///
/// assert_eq!(!Color::White, Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The player who moves first.
    White,
    /// The player who moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White and 1 for Black.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` for White and `black` for Black.
    #[inline(always)]
    pub const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Color::White => white,
            Color::Black => black,
        }
    }

    /// Turns the `const WHITE: bool` of a specialised function back into a colour.
    #[inline(always)]
    pub(crate) const fn from_white(white: bool) -> Color {
        if white { Color::White } else { Color::Black }
    }

    /// What a step towards the opponent adds to a square's index.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        self.pick(8, -8)
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        self.pick(Color::Black, Color::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.pick("White", "Black"))
    }
}

/// A kind of piece, without its colour.
///
/// ```
/// use zobrist::Role;
///
/// assert_eq!(Role::from_char('n'), Some(Role::Knight));
/// assert_eq!(Role::Knight.to_char(), 'N');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[repr(u8)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    /// Every role, from pawn to king.
    pub const ALL: [Role; 6] =
        [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// What a pawn can become, best first.
    pub const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

    /// The place in [`Role::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The role at this place in [`Role::ALL`]. Unlike a table, this compiles to no load.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) const fn from_index(index: u8) -> Option<Role> {
        if index > Role::King as u8 {
            return None;
        }
        // SAFETY: the enum is `repr(u8)`, and its variants run from 0 to the king.
        Some(unsafe { core::mem::transmute::<u8, Role>(index) })
    }

    /// The role that an English letter of either case stands for.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Role> {
        match letter.to_ascii_uppercase() {
            'P' => Some(Role::Pawn),
            'N' => Some(Role::Knight),
            'B' => Some(Role::Bishop),
            'R' => Some(Role::Rook),
            'Q' => Some(Role::Queen),
            'K' => Some(Role::King),
            _ => None,
        }
    }

    /// The upper-case English letter.
    #[inline]
    pub const fn to_char(self) -> char {
        b"PNBRQK"[self.index()] as char
    }

    /// The piece of this role and the given colour.
    #[inline]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A role with a colour. It displays as its FEN letter.
///
/// ```
/// use zobrist::{Color, Piece, Role};
///
/// assert_eq!(Piece::from_char('q'), Some(Role::Queen.of(Color::Black)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whose piece it is.
    pub color: Color,
    /// What kind of piece it is.
    pub role: Role,
}

impl Piece {
    /// The piece that a FEN letter stands for: upper case is White's.
    #[inline]
    pub const fn from_char(letter: char) -> Option<Piece> {
        match Role::from_char(letter) {
            Some(role) => Some(role.of(Color::from_white(letter.is_ascii_uppercase()))),
            None => None,
        }
    }

    /// The FEN letter.
    #[inline]
    pub const fn to_char(self) -> char {
        self.color.pick(self.role.to_char(), self.role.to_char().to_ascii_lowercase())
    }

    /// The Unicode chess symbol.
    pub const fn figurine(self) -> char {
        self.color.pick(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚'])
            [self.role.index()]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_char().fmt(f)
    }
}
