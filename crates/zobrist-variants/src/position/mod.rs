//! A position of any rules.

mod drawing;
mod notation;

use alloc::vec::Vec;
use core::{
    fmt::{self, Display},
    ops::Deref,
};

use VariantPosition::{Other, Standard};
use zobrist::{
    Bitboard, Color, DroppedRights, IllegalMoveError, Key, Move, MoveError, Outcome, Piece,
    Position, Role, Rules, Setup, Square,
};

use crate::{Variant, VariantKeyTerm, VariantMove, VariantMoveList, VariantOutcome, VariantState};

/// Evaluates one expression for whichever type the position holds.
macro_rules! either {
    ($any:expr, $position:ident => $body:expr) => {
        match $any {
            Standard($position) => $body,
            Other($position) => $body,
        }
    };
}
use either;

/// Writes methods that both types of position have.
macro_rules! of_either {
    ($($(#[$doc:meta])* fn $name:ident(&self $(, $arg:ident: $type:ty)*) -> $output:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self $(, $arg: $type)*) -> $output {
            either!(self, position => position.$name($($arg),*))
        }
    )*};
}

/// A position of any rules: standard chess, or one of the seven variants. It displays as a FEN.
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
pub enum VariantPosition {
    /// Standard chess or Chess960. A hot loop matches this once, and works on the faster type.
    Standard(Position),
    /// Any other variant.
    Other(VariantState),
}

impl VariantPosition {
    /// The rules that hold.
    #[inline]
    pub fn variant(&self) -> Variant {
        match self {
            Standard(_) => Variant::Standard,
            Other(state) => state.variant,
        }
    }

    /// The position, if it is one of standard chess or Chess960.
    #[inline]
    pub fn as_standard(&self) -> Option<&Position> {
        if let Standard(position) = self { Some(position) } else { None }
    }

    of_either! {
        /// The key of all that [`VariantPosition::repeats`] compares, but for the variant: keep the
        /// keys of two variants apart. Moves update it, so this costs nothing.
        fn key(&self) -> Key;
        /// The side to move.
        fn turn(&self) -> Color;
        /// Every square with a piece on it.
        fn occupied(&self) -> Bitboard;
        /// The squares of one side's pieces.
        fn by_color(&self, color: Color) -> Bitboard;
        /// The squares of both sides' pieces of one role.
        fn by_role(&self, role: Role) -> Bitboard;
        /// The squares of one side's pieces of one role.
        fn pieces(&self, color: Color, role: Role) -> Bitboard;
        /// The piece on a square.
        fn piece_at(&self, square: Square) -> Option<Piece>;
        /// The squares, of both sides, whose rooks may still castle.
        fn castling_rooks(&self) -> Bitboard;
        /// The target of a legal capture en passant.
        fn en_passant(&self) -> Option<Square>;
        /// The plies since the last capture or pawn move. A drop is neither.
        fn halfmove_clock(&self) -> u32;
        /// The move number, which starts at 1 and rises after each move of Black's.
        fn fullmove_number(&self) -> u32;
        /// Whether castling follows the rules and the notation of Chess960.
        fn is_chess960(&self) -> bool;
        /// The pieces that give check.
        fn checkers(&self) -> Bitboard;
        /// Whether the side to move is in check.
        fn is_check(&self) -> bool;
        /// Whether the side to move has a legal move.
        fn has_legal_moves(&self) -> bool;
        /// Whether `color` lacks the material to win, even with the other side's help. It then cannot
        /// win on time. If both sides do, the game is drawn.
        fn has_insufficient_material(&self, color: Color) -> bool;
        /// What standard chess can say of the position: all but pockets, promotions and checks.
        fn to_setup(&self) -> Setup;
    }

    /// How many of this piece its side has in hand. Only crazyhouse has any.
    #[inline]
    pub fn pocket(&self, piece: Piece) -> u8 {
        match self {
            Standard(_) => 0,
            Other(state) => state.pocket(piece),
        }
    }

    /// The pieces that were pawns. Only crazyhouse keeps track of them.
    #[inline]
    pub fn promoted(&self) -> Bitboard {
        match self {
            Standard(_) => Bitboard::EMPTY,
            Other(state) => state.promoted,
        }
    }

    /// How many checks a side has given, up to the 3 that win. Only three-check counts them.
    #[inline]
    pub fn checks_given(&self, color: Color) -> u8 {
        match self {
            Standard(_) => 0,
            Other(state) => state.checks_given(color),
        }
    }

    /// Whether the two are one position to the repetition rule, which ignores the move counters.
    #[inline]
    pub fn repeats(&self, other: &VariantPosition) -> bool {
        match (self, other) {
            (Standard(position), Standard(other)) => position.repeats(other),
            (Other(state), Other(other)) => state.repeats(other),
            _ => false,
        }
    }

    /// The terms whose XOR is the key: pieces, pockets and checks by side, then promoted pieces,
    /// rights, en passant and the side to move.
    pub fn key_terms(&self) -> Vec<VariantKeyTerm> {
        match self {
            Standard(position) => {
                position.key_terms().into_iter().map(VariantKeyTerm::Standard).collect()
            }
            Other(state) => state.key_terms(),
        }
    }

    /// How the game has ended, if this position shows it.
    /// [`Game::outcome`](zobrist::Game::outcome) also sees repetition.
    pub fn outcome(&self) -> Option<VariantOutcome> {
        match self {
            Standard(position) => position.outcome().map(VariantOutcome::Standard),
            Other(state) => state.outcome(),
        }
    }

    /// The side that has won, if one has.
    pub fn winner(&self) -> Option<Color> {
        match self {
            Standard(position) => position.is_checkmate().then_some(!position.turn()),
            Other(state) => state.winner(),
        }
    }

    /// Every legal move. There is none once the variant's own rule has ended the game.
    #[inline]
    pub fn legal_moves(&self) -> VariantMoveList {
        match self {
            Standard(position) => position.legal_moves().iter().map(|&mv| mv.into()).collect(),
            Other(state) => state.legal_moves(),
        }
    }

    /// The number of legal moves.
    pub fn legal_move_count(&self) -> usize {
        self.as_standard().map_or_else(|| self.legal_moves().len(), Position::legal_move_count)
    }

    /// Whether a move is among the legal ones.
    #[inline]
    pub fn is_legal(&self, mv: VariantMove) -> bool {
        match self {
            Standard(position) => mv.to_standard().is_some_and(|mv| position.is_legal(mv)),
            Other(state) => state.is_legal(mv),
        }
    }

    /// Whether a legal move takes a piece.
    #[inline]
    pub fn is_capture(&self, mv: VariantMove) -> bool {
        match self {
            Standard(position) => mv.to_standard().is_some_and(|mv| position.is_capture(mv)),
            Other(state) => state.is_capture(mv),
        }
    }

    /// The position after a move.
    ///
    /// # Panics
    ///
    /// Where [`VariantPosition::try_play`] gives an error.
    #[must_use = "this returns the next position"]
    #[track_caller]
    pub fn play(&self, mv: VariantMove) -> VariantPosition {
        match self.try_play(mv) {
            Ok(next) => next,
            Err(error) => panic!("{error} in {self}"),
        }
    }

    /// The position after a legal move, or after [`VariantMove::NULL`] by a side that could move
    /// and is not in check.
    ///
    /// # Errors
    ///
    /// For any other move.
    #[inline]
    pub fn try_play(&self, mv: VariantMove) -> Result<VariantPosition, IllegalMoveError> {
        match self {
            Standard(position) => {
                position.try_play(mv.to_standard().ok_or_else(|| mv.to_uci(mv.to()))?).map(Standard)
            }
            Other(state) => state.try_play(mv).map(Other),
        }
    }

    /// The position after a move that [`VariantPosition::try_play`] would accept, such as a
    /// generated one. Any other move gives a meaningless position, on which later calls may give
    /// wrong answers or panic.
    #[inline]
    #[must_use = "this returns the next position"]
    pub fn play_unchecked(&self, mv: VariantMove) -> VariantPosition {
        match self {
            Standard(position) => {
                Standard(position.play_unchecked(mv.to_standard().unwrap_or(Move::NULL)))
            }
            Other(state) => Other(state.play_unchecked(mv)),
        }
    }
}

impl From<Position> for VariantPosition {
    #[inline]
    fn from(position: Position) -> VariantPosition {
        Standard(position)
    }
}

/// Fails with the variant, unless that is standard chess.
impl TryFrom<VariantPosition> for Position {
    type Error = Variant;

    fn try_from(position: VariantPosition) -> Result<Position, Variant> {
        position.as_standard().copied().ok_or(position.variant())
    }
}

impl fmt::Debug for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VariantPosition({}, {self})", self.variant())
    }
}

impl Rules for VariantPosition {
    type Move = VariantMove;
    type Outcome = VariantOutcome;

    #[inline]
    fn plies_without_progress(&self) -> Option<u32> {
        either!(self, position => position.plies_without_progress())
    }

    fn is_checkmate(&self) -> bool {
        self.is_check()
            && matches!(self.outcome(), Some(VariantOutcome::Standard(Outcome::Checkmate { .. })))
    }

    zobrist::forward! {
        fn turn(&self) -> Color;
        fn fullmove_number(&self) -> u32;
        fn key(&self) -> Key;
        fn repeats(&self, other: &Self) -> bool;
        fn has_legal_moves(&self) -> bool;
        fn outcome(&self) -> Option<VariantOutcome>;
        fn dropped_rights(&self, fen: &str) -> Option<DroppedRights>;
        fn san(&self, mv: VariantMove) -> impl Deref<Target = str>;
        fn uci(&self, mv: VariantMove) -> impl Display;
        fn parse_move(&self, text: &[u8]) -> Result<VariantMove, MoveError>;
        fn try_play(&self, mv: VariantMove) -> Result<Self, IllegalMoveError>;
        fn play_unchecked(&self, mv: VariantMove) -> Self;
    }
}
