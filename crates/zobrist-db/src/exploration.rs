//! The answer to a query.

use std::{cmp::Reverse, ops::AddAssign};

use zobrist::{Color, Position};
use zobrist_pgn::{AnyPosition, GameResult, MissingTags, Tags};

use crate::{
    MonthStats, Opening, either::Stored, format::move_code::StoredMove,
    performance::rating_difference, ranking::Facts, target::Visit,
};

/// What a collection knows about a position. A game counts once, under the last move that it played
/// from there; one that only ends there counts under no move.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = "1. e4 1-0\n1. e4 0-1\n1. d4 1-0";
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let found = index.explore(&Query::new(Position::START))?;
/// assert_eq!((found.results().games(), found.moves().len()), (3, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration<P: AnyPosition = Position> {
    pub(crate) results: Results,
    pub(crate) opening: Option<Opening>,
    pub(crate) moves: Vec<MoveStats<P>>,
    pub(crate) move_orders: Vec<MoveOrder<P>>,
    pub(crate) top_games: Vec<FoundGame<P>>,
    pub(crate) recent_games: Vec<FoundGame<P>>,
    pub(crate) history: Vec<MonthStats>,
    pub(crate) missing_tags: MissingTags,
    pub(crate) has_variations: bool,
    pub(crate) bad_variations: u64,
}

impl<P: AnyPosition> Exploration<P> {
    /// The results of all the games that reach the position.
    pub fn results(&self) -> Results {
        self.results
    }

    /// The games that reach the position, but that the filter dropped for lack of a tag. They explain
    /// an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// Whether any game of the collection has variations, which count only with
    /// [`Query::variations`](crate::Query::variations).
    pub fn has_variations(&self) -> bool {
        self.has_variations
    }

    /// How many games have a variation that counts only up to a bad move, if variations were asked for.
    pub fn bad_variations(&self) -> u64 {
        self.bad_variations
    }

    /// The name from an index's list of openings. Without such a list, it is what more than half of
    /// the games' `ECO` and `Opening` tags agree on.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// Every move played from the position, most played first.
    pub fn moves(&self) -> &[MoveStats<P>] {
        &self.moves
    }

    /// The commonest ways in which games first reach the position, most played first.
    pub fn move_orders(&self) -> &[MoveOrder<P>] {
        &self.move_orders
    }

    /// The games with the highest-rated players; among equals the latest, then the first stored.
    pub fn top_games(&self) -> &[FoundGame<P>] {
        &self.top_games
    }

    /// The latest games by their date and `UTCTime`; among equals the last stored.
    pub fn recent_games(&self) -> &[FoundGame<P>] {
        &self.recent_games
    }

    /// If [`Query::history`](crate::Query::history) asks for them, the results of every month from the
    /// first game's to the last's. Games whose month is unknown are left out.
    pub fn history(&self) -> &[MonthStats] {
        &self.history
    }
}

impl Exploration {
    /// Takes a game that was counted out of the results, the moves and the recent games.
    pub(crate) fn remove_game(&mut self, game: &FoundGame) {
        let (mut results, mut ratings) = (Results::default(), Ratings::default());
        results.count(game.result);
        ratings.count(Facts::new(&game.tags).ratings);
        self.results = self.results.without(results);
        self.recent_games.retain(|recent| recent.id != game.id);
        if let Some(stats) = self.moves.iter_mut().find(|stats| Some(stats.mv) == game.next_move) {
            stats.results = stats.results.without(results);
            stats.ratings = stats.ratings.without(ratings);
            let other = self.recent_games.iter().find(|other| other.next_move == game.next_move);
            stats.only_game = other.filter(|_| stats.results.games() == 1).cloned();
        }
        self.moves.retain(|stats| stats.results.games() > 0);
        self.moves.sort_by_key(|stats| Reverse(stats.results.games()));
    }
}

/// How many games ended each way.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = "1. e4 1-0\n1. e4 1/2-1/2\n1. d4 *";
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let results = index.explore(&Query::new(Position::START))?.results();
/// assert_eq!((results.white, results.draws, results.unfinished, results.games()), (1, 1, 1, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Results {
    /// White's wins.
    pub white: u64,
    /// Draws.
    pub draws: u64,
    /// Black's wins.
    pub black: u64,
    /// Games without a result.
    pub unfinished: u64,
}

impl Results {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.finished() + self.unfinished
    }

    /// The number of games with a result.
    pub fn finished(self) -> u64 {
        self.white + self.draws + self.black
    }

    pub(crate) fn without(self, other: Results) -> Results {
        Results {
            white: self.white - other.white,
            draws: self.draws - other.draws,
            black: self.black - other.black,
            unfinished: self.unfinished - other.unfinished,
        }
    }

    /// Results cannot be predicted, so this adds without a branch.
    #[inline]
    pub(crate) fn count(&mut self, result: GameResult) {
        self.white += u64::from(result == GameResult::WhiteWins);
        self.draws += u64::from(result == GameResult::Draw);
        self.black += u64::from(result == GameResult::BlackWins);
        self.unfinished += u64::from(result == GameResult::Unfinished);
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
        self.unfinished += other.unfinished;
    }
}

/// The ratings in some games. Players without one are left out.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = r#"[WhiteElo "2600"] [BlackElo "2400"] 1. e4 1-0"#;
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let ratings = index.explore(&Query::new(Position::START))?.moves()[0].ratings;
/// assert_eq!(ratings.average(), Some(2500));
/// assert_eq!(ratings.average_of(zobrist::Color::Black), Some(2400));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ratings {
    /// In how many games White is rated, and Black.
    pub(crate) games: [u64; 2],
    pub(crate) sums: [u64; 2],
}

impl Ratings {
    /// The average over both sides, rounded.
    pub fn average(self) -> Option<u16> {
        rounded_mean(self.sums[0].saturating_add(self.sums[1]), self.games[0] + self.games[1])
    }

    /// The average of one side, rounded.
    pub fn average_of(self, color: Color) -> Option<u16> {
        rounded_mean(self.sums[color.index()], self.games[color.index()])
    }

    fn without(self, other: Ratings) -> Ratings {
        Ratings {
            games: [0, 1].map(|side| self.games[side] - other.games[side]),
            sums: [0, 1].map(|side| self.sums[side] - other.sums[side]),
        }
    }

    /// Takes in White's rating and Black's, where 0 is none.
    #[inline]
    pub(crate) fn count(&mut self, ratings: [u16; 2]) {
        *self += Ratings { games: ratings.map(|r| u64::from(r > 0)), sums: ratings.map(u64::from) };
    }
}

fn rounded_mean(sum: u64, count: u64) -> Option<u16> {
    sum.saturating_add(count / 2).checked_div(count)?.try_into().ok()
}

impl AddAssign for Ratings {
    fn add_assign(&mut self, other: Ratings) {
        for side in 0..2 {
            self.games[side] += other.games[side];
            self.sums[side] = self.sums[side].saturating_add(other.sums[side]);
        }
    }
}

/// A move from the position, and how its games ended.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = "1. d4 1-0\n1. e4 1-0\n1. e4 0-1";
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let found = index.explore(&Query::new(Position::START))?;
/// let favourite = &found.moves()[0];
/// assert_eq!((favourite.mv.to_string(), favourite.results.games()), ("e2e4".into(), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveStats<P: AnyPosition = Position> {
    /// The move.
    pub mv: P::Move,
    /// The results of its games.
    pub results: Results,
    /// The ratings in its games.
    pub ratings: Ratings,
    /// The name of the position that it leads to, found as for [`Exploration::opening`].
    pub opening: Option<Opening>,
    /// The game, if only one played it.
    pub only_game: Option<FoundGame<P>>,
}

impl<P: AnyPosition> MoveStats<P> {
    /// One side's performance rating: its opponents' average, plus what FIDE's table gives for its
    /// score in the finished games.
    pub fn performance(&self, color: Color) -> Option<i32> {
        let Results { white, draws, black, .. } = self.results;
        let (games, opponent) = (self.results.finished(), (!color).index());
        if games == 0 || self.ratings.games[opponent] == 0 {
            return None;
        }
        let average = self.ratings.sums[opponent] as f64 / self.ratings.games[opponent] as f64;
        let percent = 50.0 * (2 * color.pick(white, black) + draws) as f64 / games as f64;
        Some((average + rating_difference(percent.min(100.0))).round() as i32)
    }
}

/// One way of reaching the position.
///
/// ```
/// use zobrist_pgn::{format_line, parse_line};
///
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = "1. Nf3 d5 2. d4 *";
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let found = index.explore(&Query::after(&parse_line(Position::START, "1. d4 d5 2. Nf3")?))?;
/// assert_eq!(format_line(&found.move_orders()[0].line), "1. Nf3 d5 2. d4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveOrder<P: AnyPosition = Position> {
    /// The moves, from the games' own start position.
    pub line: P::Game,
    /// How many games begin so.
    pub games: u64,
}

/// A game that reaches the position.
///
/// ```
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = r#"[White "Tal"] 1. e4 1-0"#;
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let found = index.explore(&Query::new(Position::START))?;
/// let game = &found.top_games()[0];
/// assert_eq!((game.id, game.ply, game.tags.get("White")), (0, 0, Some("Tal")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundGame<P: AnyPosition = Position> {
    /// Its place among the collection's good games, from 0. In an index, removed games leave gaps.
    pub id: u64,
    /// Its tags.
    pub tags: Tags,
    /// Its result.
    pub result: GameResult,
    /// After how many plies it first reaches the position.
    pub ply: usize,
    /// The last move that it played from the position. In a looser match, the move
    /// that it played at `ply`.
    pub next_move: Option<P::Move>,
    /// The position at `ply`, if the game was found by [`Search::pattern`](crate::Search::pattern).
    pub position: Option<P>,
}

/// A [`FoundGame`] of either kind.
#[derive(Clone)]
pub(crate) struct Found {
    pub id: u64,
    pub tags: Tags,
    pub result: GameResult,
    pub visit: Visit,
}

impl Found {
    pub fn typed<P: Stored>(self) -> FoundGame<P> {
        let Found { id, tags, result, visit: Visit { ply, next_move } } = self;
        let next_move = next_move.and_then(P::Move::from_code);
        FoundGame { id, tags, result, ply, next_move, position: None }
    }
}
