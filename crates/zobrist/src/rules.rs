//! What the positions of standard chess and of its variants have in common.

use alloc::vec::Vec;
use core::{
    fmt::{Debug, Display},
    hash::Hash,
    ops::Deref,
};

use crate::{Color, DroppedRights, IllegalMoveError, Key, Move, MoveError, Outcome, Position};

/// A position that knows the rules of its game, and displays as a FEN. [`Position`] has those of
/// standard chess. `zobrist-variants` has a position for any rules, which is why each type converts
/// from the standard one.
///
/// ```
/// use zobrist::{Game, Rules};
///
/// fn last_move<P: Rules>(game: &Game<P>) -> Option<String> {
///     let ply = game.moves().len().checked_sub(1)?;
///     Some(game.positions()[ply].san(game.moves()[ply]).to_string())
/// }
///
/// let mut game = Game::new();
/// game.push_text("g1f3")?;
/// assert_eq!(last_move(&game).unwrap(), "Nf3");
/// # Ok::<(), zobrist::MoveError>(())
/// ```
pub trait Rules: Copy + Debug + Display + Eq + From<Position> + Send + Sync + 'static {
    /// Its moves.
    type Move: Copy + Debug + Display + Eq + Hash + From<Move> + Send + Sync + 'static;
    /// The ways in which its games end.
    type Outcome: From<Outcome>;

    /// The side to move.
    fn turn(&self) -> Color;

    /// The number of the move that is to be played.
    fn fullmove_number(&self) -> u32;

    /// The plies since the last move that cannot be undone, or `None` if any position may come again.
    fn plies_without_progress(&self) -> Option<u32>;

    /// Its key.
    fn key(&self) -> Key;

    /// Whether the two are the same for the rule of repetition.
    fn repeats(&self, other: &Self) -> bool;

    /// Whether the side to move can move.
    fn has_legal_moves(&self) -> bool;

    /// Whether the side to move is checkmated.
    fn is_checkmate(&self) -> bool;

    /// How the rules have ended the game, as far as the position alone shows.
    fn outcome(&self) -> Option<Self::Outcome>;

    /// Why it lacks castling rights that the FEN it was read from names, if it does.
    fn dropped_rights(&self, fen: &str) -> Option<DroppedRights>;

    /// A legal move in SAN.
    fn san(&self, mv: Self::Move) -> impl Deref<Target = str>;

    /// Appends the SAN of each move of a line, with zeros after it. Move `n` leads from position `n` to the next.
    fn write_sans(positions: &[Self], moves: &[Self::Move], sans: &mut Vec<[u8; 8]>) {
        sans.extend(positions.iter().zip(moves).map(|(position, &mv)| {
            let san = position.san(mv);
            core::array::from_fn(|place| san.as_bytes().get(place).copied().unwrap_or(0))
        }));
    }

    /// A legal move in UCI.
    fn uci(&self, mv: Self::Move) -> impl Display;

    /// The legal move that a text stands for, in any notation.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    fn parse_move(&self, text: &[u8]) -> Result<Self::Move, MoveError>;

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move cannot be played.
    fn try_play(&self, mv: Self::Move) -> Result<Self, IllegalMoveError>;

    /// The position after a move that is known to be playable.
    #[must_use = "this returns the next position"]
    fn play_unchecked(&self, mv: Self::Move) -> Self;
}

/// Implements a trait's methods by the inherent methods of the same names.
#[doc(hidden)]
#[macro_export]
macro_rules! forward {
    ($(fn $name:ident(&self $(, $arg:ident: $type:ty)*) -> $output:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $arg: $type)*) -> $output {
            Self::$name(self $(, $arg)*)
        }
    )*};
}

impl Rules for Position {
    type Move = Move;
    type Outcome = Outcome;

    #[inline]
    fn plies_without_progress(&self) -> Option<u32> {
        Some(self.halfmove_clock())
    }

    fn write_sans(positions: &[Position], moves: &[Move], sans: &mut Vec<[u8; 8]>) {
        crate::replay::write_sans(positions, moves, sans);
    }

    forward! {
        fn turn(&self) -> Color;
        fn fullmove_number(&self) -> u32;
        fn key(&self) -> Key;
        fn repeats(&self, other: &Self) -> bool;
        fn has_legal_moves(&self) -> bool;
        fn is_checkmate(&self) -> bool;
        fn outcome(&self) -> Option<Outcome>;
        fn dropped_rights(&self, fen: &str) -> Option<DroppedRights>;
        fn san(&self, mv: Move) -> impl Deref<Target = str>;
        fn uci(&self, mv: Move) -> impl Display;
        fn parse_move(&self, text: &[u8]) -> Result<Move, MoveError>;
        fn try_play(&self, mv: Move) -> Result<Self, IllegalMoveError>;
        fn play_unchecked(&self, mv: Move) -> Self;
    }
}
