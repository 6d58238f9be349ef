//! A position of any variant, and what can be asked of it.

mod play;
mod validation;

use core::fmt;

pub(crate) use validation::Extras;
use zobrist::{Bitboard, Color, Key, Piece, Role, Setup, Square, cpu};

use crate::{
    Variant, VariantMove, VariantMoveList,
    board::Board,
    move_list::MoveSet,
    rules::{Rules, with_rules},
};

/// How many pieces of each role each side has in hand. There is never a king.
pub(crate) type Pockets = [[u8; 6]; 2];

/// A legal position of one of the variants, with its key. It is `Copy`, and displays as FEN.
///
/// ```
/// use zobrist::Color;
/// use zobrist_variants::Variant;
///
/// let mut position = Variant::Atomic.start();
/// for text in ["Nf3", "a6", "Ne5", "a5", "Nxf7"] {
///     position = position.play(position.parse_move(text)?);
/// }
/// assert_eq!(position.winner(), Some(Color::White));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariantPosition {
    pub(crate) board: Board,
    pub(crate) castling_rooks: Bitboard,
    pub(crate) promoted: Bitboard,
    pub(crate) key: Key,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) pockets: Pockets,
    pub(crate) checks_given: [u8; 2],
    /// It is set only while the capture is legal.
    pub(crate) en_passant: Option<Square>,
    pub(crate) turn: Color,
    pub(crate) variant: Variant,
    pub(crate) chess960: bool,
}

impl VariantPosition {
    /// The rules that hold.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The key of all that [`VariantPosition::repeats`] compares, but for the variant: keep the
    /// keys of two variants apart. Moves update it, so this costs nothing.
    #[inline]
    pub fn key(&self) -> Key {
        self.key
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Every square with a piece on it.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.board.occupied()
    }

    /// The squares of one side's pieces.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        if color == self.turn { self.board.us } else { self.board.them }
    }

    /// The squares of both sides' pieces of one role.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.board.all(role)
    }

    /// The squares of one side's pieces of one role.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.board.us.contains(square) { self.turn } else { !self.turn };
        self.occupied().contains(square).then(|| self.board.role_on(square).of(color))
    }

    /// How many of this piece its side has in hand. Only crazyhouse has any.
    #[inline]
    pub fn pocket(&self, piece: Piece) -> u8 {
        self.pockets[piece.color.index()][piece.role.index()]
    }

    /// The pieces that were pawns. Only crazyhouse keeps track of them.
    #[inline]
    pub fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// How many checks a side has given, up to the 3 that win. Only three-check counts them.
    #[inline]
    pub fn checks_given(&self, color: Color) -> u8 {
        self.checks_given[color.index()]
    }

    /// The squares, of both sides, whose rooks may still castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The target of a legal capture en passant.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move. A drop is neither.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The move number, which starts at 1 and rises after each move of Black's.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether castling follows the rules and the notation of Chess960.
    #[inline]
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The pieces that give check.
    pub fn checkers(&self) -> Bitboard {
        with_rules!(self.variant, R => R::checkers(&self.board, self.turn))
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the two are one position to the repetition rule, which ignores the move counters.
    #[inline]
    pub fn repeats(&self, other: &VariantPosition) -> bool {
        let &VariantPosition { halfmove_clock, fullmove_number, chess960, .. } = self;
        self.key == other.key
            && *self == VariantPosition { halfmove_clock, fullmove_number, chess960, ..*other }
    }

    /// What standard chess can say of the position: all but pockets, promotions and checks.
    pub fn to_setup(&self) -> Setup {
        let pieces = self.occupied().into_iter().filter_map(|at| Some((at, self.piece_at(at)?)));
        pieces
            .fold(Setup::empty(), |setup, (square, piece)| setup.with_piece(square, piece))
            .with_turn(self.turn)
            .with_castling_rooks(self.castling_rooks)
            .with_en_passant(self.en_passant)
            .with_halfmove_clock(self.halfmove_clock)
            .with_fullmove_number(self.fullmove_number)
            .with_chess960(self.chess960)
    }

    /// Every legal move. There is none once the variant's own rule has ended the game.
    #[inline]
    pub fn legal_moves(&self) -> VariantMoveList {
        let mut list = VariantMoveList::new();
        self.append_moves(Bitboard::FULL, &mut list);
        list
    }

    /// Whether the side to move has a legal move.
    pub fn has_legal_moves(&self) -> bool {
        !self.legal_moves().is_empty()
    }

    /// Whether a move is among the legal ones.
    pub fn is_legal(&self, mv: VariantMove) -> bool {
        let mut list = VariantMoveList::new();
        self.append_moves(mv.to().into(), &mut list);
        list.contains(&mv)
    }

    /// Whether a legal move takes a piece.
    #[inline]
    pub fn is_capture(&self, mv: VariantMove) -> bool {
        mv.is_en_passant() || (self.board.them.contains(mv.to()) && !mv.is_null())
    }

    /// Appends the legal moves whose [`VariantMove::to`] is among `targets`.
    pub(crate) fn append_moves(&self, targets: Bitboard, list: &mut VariantMoveList) {
        with_rules!(self.variant, R => self.append_moves_by::<R>(targets, list));
    }

    #[inline(never)]
    pub(crate) fn append_moves_by<R: Rules>(&self, targets: Bitboard, list: &mut VariantMoveList) {
        cpu::tuned(
            #[inline(always)]
            || {
                R::generate(self, &mut {
                    #[inline(always)]
                    |moves: MoveSet| list.append(moves.within(targets))
                });
            },
        );
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantPosition({}, {self})", self.variant)
    }
}
