//! What standard chess and the variants have in common, so that code can be written once for both.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Deref,
};

use zobrist::{Color, DroppedRights, Game, IllegalMoveError, Key, Move, MoveError, Position};
use zobrist_variants::{Variant, VariantGame, VariantMove, VariantPosition};

use crate::{parser::Grammar, writer};

/// A [`Position`] or a [`VariantPosition`]. It displays as a FEN, and each method does what the
/// type's own method of that name does.
///
/// The types that hold moves, such as [`Record`](crate::Record), have one of the two as a parameter,
/// which is `Position` unless it is given. No other type can implement this.
///
/// ```
/// use zobrist_pgn::{AnyGame, AnyPosition, Input, Reader, Record};
/// use zobrist_variants::Variant;
///
/// fn first_move<P: AnyPosition>(record: &Record<P>) -> String {
///     record.game().start().uci(record.game().moves()[0]).to_string()
/// }
///
/// let pgn = || Input::from_bytes("two", "1. e4 * [Variant \"Racing Kings\"] 1. Kh3 *");
/// assert_eq!(first_move(&Reader::new([pgn()]).games().next().unwrap()?), "e2e4");
/// let race = Reader::new([pgn()]).variant(Variant::RacingKings).games().next().unwrap()?;
/// assert_eq!(first_move(&race), "h2h3");
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait AnyPosition: Grammar + Copy + Debug + Display + Eq + Send + Sync + 'static {
    /// Its moves.
    type Move: Copy + Debug + Display + Eq + Hash + Send + Sync + 'static;
    /// A line of such positions.
    type Game: AnyGame<Position = Self>;
    /// Why a move cannot be played.
    type IllegalMove: Error + Send + Sync + 'static;

    /// Its variant, or `None` for standard chess and Chess960.
    fn variant(&self) -> Option<Variant>;
    /// The position that games of its kind start from, unless a `FEN` tag gives another.
    fn usual_start(&self) -> Self;
    /// The side to move.
    fn turn(&self) -> Color;
    /// The number of the move that is to be played.
    fn fullmove_number(&self) -> u32;
    /// Whether it castles as Chess960 does.
    fn is_chess960(&self) -> bool;
    /// Why it lacks castling rights that the FEN it was read from names, if it does.
    fn dropped_rights(&self, fen: &str) -> Option<DroppedRights>;

    /// Its key.
    fn key(&self) -> Key;
    /// Whether the two are the same for the rule of repetition.
    fn repeats(&self, other: &Self) -> bool;
    /// A legal move in SAN.
    fn san(&self, mv: Self::Move) -> impl Deref<Target = str>;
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
    fn try_play(&self, mv: Self::Move) -> Result<Self, Self::IllegalMove>;
}

/// A [`Game`] or a [`VariantGame`]. [`AnyPosition`] has an example. No other type can implement this.
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait AnyGame: Sealed + Clone + Debug + Eq + Send + Sync + 'static {
    /// Its positions.
    type Position: AnyPosition<Game = Self>;

    /// A game without moves.
    fn from_position(start: Self::Position) -> Self;
    /// Every position, from the start to the current one.
    fn positions(&self) -> &[Self::Position];
    /// The moves that were played.
    fn moves(&self) -> &[MoveOf<Self>];

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// If it cannot be played.
    fn push(
        &mut self,
        mv: MoveOf<Self>,
    ) -> Result<(), <Self::Position as AnyPosition>::IllegalMove>;

    /// The position before the first move.
    fn start(&self) -> &Self::Position {
        &self.positions()[0]
    }

    /// The position after the last move.
    fn position(&self) -> &Self::Position {
        &self.positions()[self.moves().len()]
    }

    /// How many plies come before the last move that was played from a position, if any was.
    ///
    /// ```
    /// use zobrist_pgn::AnyGame;
    ///
    /// let game = zobrist_pgn::parse_line(zobrist::Position::START, "Nf3 Nf6 Ng1 Ng8 e4")?;
    /// assert_eq!(game.last_move_from(game.start()), Some(4));
    /// assert_eq!(game.last_move_from(game.position()), None);
    /// # Ok::<(), zobrist_pgn::GameError>(())
    /// ```
    fn last_move_from(&self, position: &Self::Position) -> Option<usize> {
        self.positions()[..self.moves().len()].iter().rposition(|earlier| earlier.repeats(position))
    }

    /// The moves on one line, as [`format_line`](crate::format_line) writes them.
    fn to_movetext(&self) -> String {
        writer::movetext(self.positions(), self.moves())
    }
}

type MoveOf<G> = <<G as AnyGame>::Position as AnyPosition>::Move;

trait Sealed {}

/// The two families of types give their methods the same names.
macro_rules! forward {
    ($position:ty, $mv:ty, $game:ty, $illegal:ty, { $($own:item)* }) => {
        impl AnyPosition for $position {
            type Move = $mv;
            type Game = $game;
            type IllegalMove = $illegal;

            $($own)*

            #[inline]
            fn turn(&self) -> Color {
                <$position>::turn(self)
            }

            #[inline]
            fn fullmove_number(&self) -> u32 {
                <$position>::fullmove_number(self)
            }

            #[inline]
            fn is_chess960(&self) -> bool {
                <$position>::is_chess960(self)
            }

            #[inline]
            fn key(&self) -> Key {
                <$position>::key(self)
            }

            #[inline]
            fn repeats(&self, other: &Self) -> bool {
                <$position>::repeats(self, other)
            }

            fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
                <$position>::dropped_rights(self, fen)
            }

            fn san(&self, mv: $mv) -> impl Deref<Target = str> {
                <$position>::san(self, mv)
            }

            fn uci(&self, mv: $mv) -> impl Display {
                <$position>::uci(self, mv)
            }

            fn parse_move(&self, text: &[u8]) -> Result<$mv, MoveError> {
                <$position>::parse_move(self, text)
            }

            fn try_play(&self, mv: $mv) -> Result<Self, Self::IllegalMove> {
                <$position>::try_play(self, mv)
            }
        }

        impl Sealed for $game {}

        impl AnyGame for $game {
            type Position = $position;

            fn from_position(start: $position) -> $game {
                <$game>::from_position(start)
            }

            #[inline]
            fn positions(&self) -> &[$position] {
                <$game>::positions(self)
            }

            #[inline]
            fn moves(&self) -> &[$mv] {
                <$game>::moves(self)
            }

            fn push(&mut self, mv: $mv) -> Result<(), $illegal> {
                <$game>::push(self, mv)
            }
        }
    };
}

forward!(Position, Move, Game, IllegalMoveError, {
    #[inline]
    fn variant(&self) -> Option<Variant> {
        None
    }

    #[inline]
    fn usual_start(&self) -> Position {
        Position::START
    }
});

forward!(VariantPosition, VariantMove, VariantGame, MoveError, {
    #[inline]
    fn variant(&self) -> Option<Variant> {
        Some(VariantPosition::variant(self))
    }

    fn usual_start(&self) -> VariantPosition {
        VariantPosition::variant(self).start()
    }
});
