//! A board drawn in text.

use core::fmt;

use crate::{Bitboard, Color, File, Move, Position, Rank, Setup, Square};

// Places in the palette of a 256-colour terminal.
const LIGHT: u8 = 137;
const DARK: u8 = 95;
const MOVED_LIGHT: u8 = 142;
const MOVED_DARK: u8 = 100;
const CHECK: u8 = 167;
const WHITE_INK: u8 = 231;
const BLACK_INK: u8 = 16;

/// A position as text, with its ranks and files labelled.
///
/// ```
/// let diagram = zobrist::Position::START.diagram().to_string();
/// assert_eq!(diagram.lines().next(), Some("8  r n b q k b n r"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    setup: Setup,
    viewer: Color,
    colored: bool,
    last_move: Bitboard,
    checked_king: Option<Square>,
}

impl Move {
    /// The squares that a drawing marks for the move, origin first.
    pub(crate) fn marked_squares(self) -> impl Iterator<Item = Square> {
        (!self.is_null()).then(|| [self.from(), self.destination()]).into_iter().flatten()
    }
}

impl Position {
    /// A diagram in FEN letters, seen from White's side.
    pub fn diagram(&self) -> Diagram {
        self.to_setup().diagram().checked_king(self.is_check().then(|| self.king(self.turn())))
    }
}

impl Setup {
    /// A diagram in FEN letters, seen from White's side.
    pub fn diagram(&self) -> Diagram {
        Diagram {
            setup: self.clone(),
            viewer: Color::White,
            colored: false,
            last_move: Bitboard::EMPTY,
            checked_king: None,
        }
    }
}

impl Diagram {
    /// Puts this side at the bottom.
    pub fn seen_by(self, viewer: Color) -> Diagram {
        Diagram { viewer, ..self }
    }

    /// Draws figurines on coloured squares, with ANSI escapes for a 256-colour terminal.
    pub fn colored(self, colored: bool) -> Diagram {
        Diagram { colored, ..self }
    }

    /// Marks the squares of the move that led here, if the diagram is coloured.
    pub fn last_move(self, mv: Option<Move>) -> Diagram {
        self.moved_squares(mv.into_iter().flat_map(Move::marked_squares))
    }

    /// As [`Diagram::last_move`], for a move under other rules.
    pub fn moved_squares(self, squares: impl IntoIterator<Item = Square>) -> Diagram {
        Diagram { last_move: squares.into_iter().collect(), ..self }
    }

    /// Marks a king as in check, if the diagram is coloured. A position's diagram finds that itself.
    pub fn checked_king(self, checked_king: Option<Square>) -> Diagram {
        Diagram { checked_king, ..self }
    }

    fn write_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let piece = self.setup.piece_at(square);
        if !self.colored {
            return write!(f, " {}", piece.map_or('.', |piece| piece.to_char()));
        }
        let is_dark = Bitboard::DARK_SQUARES.contains(square);
        let background = match (self.last_move.contains(square), is_dark) {
            _ if self.checked_king == Some(square) => CHECK,
            (true, true) => MOVED_DARK,
            (true, false) => MOVED_LIGHT,
            (false, true) => DARK,
            (false, false) => LIGHT,
        };
        // Solid figurines in two inks read better than outlined ones. U+FE0E asks for no emoji.
        let ink = piece.map_or(BLACK_INK, |piece| piece.color.pick(WHITE_INK, BLACK_INK));
        write!(f, "\x1b[48;5;{background};38;5;{ink}m")?;
        match piece {
            Some(piece) => write!(f, " {}\u{fe0e} \x1b[0m", piece.role.of(Color::Black).figurine()),
            None => f.write_str("   \x1b[0m"),
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut files, mut ranks) = (File::ALL, Rank::ALL);
        match self.viewer {
            Color::White => ranks.reverse(),
            Color::Black => files.reverse(),
        }
        for rank in ranks {
            write!(f, "{rank} ")?;
            files.iter().try_for_each(|&file| self.write_square(f, Square::new(file, rank)))?;
            writeln!(f)?;
        }
        let padding = if self.colored { " " } else { "" };
        f.write_str("  ")?;
        files.iter().try_for_each(|file| write!(f, " {file}{padding}"))
    }
}
