//! Standard chess or a variant.
//!
//! Questions and answers have the type of their position. Between the two, a position is an
//! [`EitherPosition`] and a move is a [`MoveCode`], so that an index has one writer and one search.

use zobrist::{Game, Move, Position};
use zobrist_pgn::{AnyPosition, Reader};
use zobrist_variants::{Variant, VariantGame, VariantMove, VariantPosition};

use crate::format::{
    Decoded,
    line::Line,
    move_code::{MoveCode, StoredMove},
};

/// A position that games can be searched for: a [`Position`] or a [`VariantPosition`]. Only the games
/// of its own variant ever answer. No other type can implement this.
///
/// ```
/// use zobrist::Game;
/// use zobrist_db::{Collection, IndexError, Progress, Query, Searchable};
/// use zobrist_variants::{Variant, VariantGame};
///
/// fn first_moves<P: Searchable>(games: &Collection, line: &P::Game) -> Result<usize, IndexError> {
///     Ok(games.explore(&Query::<P>::reaching(line), Progress::ignore)?.moves().len())
/// }
///
/// let mut games = Collection::new();
/// games.add_bytes("club.pgn", "1. e4 *\n1. d4 *\n[Variant \"Atomic\"] 1. Nf3 *".as_bytes());
/// assert_eq!(first_moves::<zobrist::Position>(&games, &Game::new())?, 2);
/// let atomic = VariantGame::new(Variant::Atomic);
/// assert_eq!(first_moves::<zobrist_variants::VariantPosition>(&games, &atomic)?, 1);
/// # Ok::<(), IndexError>(())
/// ```
#[expect(private_bounds, reason = "the bound seals the trait")]
pub trait Searchable: AnyPosition + Stored {}

impl Searchable for Position {}
impl Searchable for VariantPosition {}

pub(crate) trait Stored: AnyPosition<Move: StoredMove> {
    fn either(&self) -> EitherPosition;

    fn either_game(game: &Self::Game) -> EitherGame<'_>;

    fn from_either(position: EitherPosition) -> Option<Self>;

    /// Has a reader read the games of this position's variant.
    fn select(&self, reader: Reader) -> Reader<Self>;

    /// Makes `game` a whole line, with every move checked.
    fn replay(line: Line<'_>, game: &mut Self::Game) -> Decoded<()>;
}

impl Stored for Position {
    fn either(&self) -> EitherPosition {
        EitherPosition::Chess(*self)
    }

    fn either_game(game: &Game) -> EitherGame<'_> {
        EitherGame::Chess(game)
    }

    fn from_either(position: EitherPosition) -> Option<Position> {
        if let EitherPosition::Chess(position) = position { Some(position) } else { None }
    }

    fn select(&self, reader: Reader) -> Reader {
        reader
    }

    fn replay(line: Line<'_>, game: &mut Game) -> Decoded<()> {
        line.replay_into(game)
    }
}

impl Stored for VariantPosition {
    fn either(&self) -> EitherPosition {
        EitherPosition::Variant(*self)
    }

    fn either_game(game: &VariantGame) -> EitherGame<'_> {
        EitherGame::Variant(game)
    }

    fn from_either(position: EitherPosition) -> Option<VariantPosition> {
        if let EitherPosition::Variant(position) = position { Some(position) } else { None }
    }

    fn select(&self, reader: Reader) -> Reader<VariantPosition> {
        reader.variant(self.variant())
    }

    fn replay(line: Line<'_>, game: &mut VariantGame) -> Decoded<()> {
        line.replay_variant_into(game)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EitherPosition {
    Chess(Position),
    Variant(VariantPosition),
}

#[derive(Clone, Copy)]
pub(crate) enum EitherGame<'a> {
    Chess(&'a Game),
    Variant(&'a VariantGame),
}

impl EitherPosition {
    pub fn variant(&self) -> Option<Variant> {
        match self {
            EitherPosition::Chess(_) => None,
            EitherPosition::Variant(position) => Some(position.variant()),
        }
    }

    pub fn key(&self) -> u64 {
        match self {
            EitherPosition::Chess(position) => position.key().to_bits(),
            EitherPosition::Variant(position) => position.key().to_bits(),
        }
    }

    pub fn can_play(&self, mv: MoveCode) -> bool {
        match self {
            EitherPosition::Chess(position) => {
                Move::from_code(mv).is_some_and(|mv| position.try_play(mv).is_ok())
            }
            EitherPosition::Variant(position) => {
                VariantMove::from_code(mv).is_some_and(|mv| position.try_play(mv).is_ok())
            }
        }
    }
}

impl EitherGame<'_> {
    /// The move that is played after so many plies.
    pub fn move_at(self, ply: usize) -> Option<MoveCode> {
        match self {
            EitherGame::Chess(game) => game.moves().get(ply).map(|mv| mv.code()),
            EitherGame::Variant(game) => game.moves().get(ply).map(|mv| mv.code()),
        }
    }
}
