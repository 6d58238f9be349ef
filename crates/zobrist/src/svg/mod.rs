//! A board drawn in SVG.

use alloc::{format, vec::Vec};
use core::fmt;

use crate::{Bitboard, Color, File, Move, Piece, Position, Rank, Setup, Square};

/// The side of a square, in the units of the drawing.
const SIDE: usize = 100;

// The explorer page's `board.css` has the same colours.
const LIGHT: &str = "#e9e4d4";
const DARK: &str = "#7d9a94";
const LAST_MOVE: &str = r##"fill="#f2c230" fill-opacity=".45""##;
const CHECK: &str = r##"fill="#e0402f" fill-opacity=".8""##;
const LABELS: &str =
    r##"font-family="sans-serif" font-size="19" font-weight="600" fill="#2c423e""##;

/// A position that displays as a whole SVG document, with coordinates and any check marked.
///
/// ```
/// use zobrist::{Color, Position, SvgBoard};
///
/// let e4 = Position::START.parse_move("e4")?;
/// let board = SvgBoard::new(Position::START.play(e4)).last_move(Some(e4)).seen_by(Color::Black);
/// assert!(board.to_string().starts_with("<svg"));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SvgBoard {
    setup: Setup,
    viewer: Color,
    last_move: Vec<Square>,
    checked_king: Option<Square>,
}

impl SvgBoard {
    /// The artwork, for a board of your own: an SVG document that defines each piece in a square
    /// of 100 units, under its [`SvgBoard::piece_id`].
    pub const PIECES: &str = include_str!("pieces.svg");

    /// A piece's `id` in [`SvgBoard::PIECES`]: `wK` for the white king, `bP` for a black pawn.
    pub const fn piece_id(piece: Piece) -> &'static str {
        const IDS: [[&str; 6]; 2] =
            [["wP", "wN", "wB", "wR", "wQ", "wK"], ["bP", "bN", "bB", "bR", "bQ", "bK"]];
        IDS[piece.color.index()][piece.role.index()]
    }

    /// A board seen from White's side.
    pub fn new(position: Position) -> SvgBoard {
        let king = position.is_check().then(|| position.king(position.turn()));
        SvgBoard::from_setup(position.to_setup().with_en_passant(position.en_passant()))
            .checked_king(king)
    }

    /// Any arrangement of pieces, seen from White's side.
    pub fn from_setup(setup: Setup) -> SvgBoard {
        SvgBoard { setup, viewer: Color::White, last_move: Vec::new(), checked_king: None }
    }

    /// Puts this side at the bottom.
    pub fn seen_by(self, viewer: Color) -> SvgBoard {
        SvgBoard { viewer, ..self }
    }

    /// Marks the squares of the move that led here.
    pub fn last_move(self, mv: Option<Move>) -> SvgBoard {
        self.moved_squares(mv.into_iter().flat_map(Move::marked_squares))
    }

    /// As [`SvgBoard::last_move`], for a move under other rules.
    pub fn moved_squares(self, squares: impl IntoIterator<Item = Square>) -> SvgBoard {
        SvgBoard { last_move: squares.into_iter().collect(), ..self }
    }

    /// Marks a king as in check. A position's board finds that itself.
    pub fn checked_king(self, checked_king: Option<Square>) -> SvgBoard {
        SvgBoard { checked_king, ..self }
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (usize, usize) {
        let (file, rank) = (square.file().index(), square.rank().index());
        let (column, row) = self.viewer.pick((file, 7 - rank), (7 - file, rank));
        (SIDE * column, SIDE * row)
    }

    fn write_squares(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<rect width="800" height="800" fill="{LIGHT}"/>"#)?;
        let mut paint = |square, fill: &str| {
            let (x, y) = self.corner(square);
            writeln!(f, r#"<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" {fill}/>"#)
        };
        let dark = format!(r#"fill="{DARK}""#);
        Bitboard::DARK_SQUARES.into_iter().try_for_each(|square| paint(square, &dark))?;
        self.last_move.iter().try_for_each(|&square| paint(square, LAST_MOVE))?;
        if let Some(king) = self.checked_king {
            let (x, y) = self.corner(king);
            writeln!(f, r#"<circle cx="{}" cy="{}" r="48" {CHECK}/>"#, x + SIDE / 2, y + SIDE / 2)?;
        }
        Ok(())
    }

    fn write_coordinates(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "<g {LABELS}>")?;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.corner(Square::new(file, rank));
            writeln!(f, r#"<text x="4" y="{}">{rank}</text>"#, y + 20)?;
            writeln!(f, r#"<text x="{}" y="794" text-anchor="end">{file}</text>"#, x + SIDE - 4)?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for SvgBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SIZE: &str = r#"width="480" height="480" viewBox="0 0 800 800""#;
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {SIZE} role="img">"#)?;
        writeln!(f, "<title>{}</title>", self.setup)?;
        f.write_str(SvgBoard::PIECES)?;
        self.write_squares(f)?;
        self.write_coordinates(f)?;
        for square in Square::ALL {
            if let Some(piece) = self.setup.piece_at(square) {
                let (x, y) = self.corner(square);
                writeln!(f, r##"<use href="#{}" x="{x}" y="{y}"/>"##, SvgBoard::piece_id(piece))?;
            }
        }
        writeln!(f, "</svg>")
    }
}
