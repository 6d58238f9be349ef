//! A question about a position.

use zobrist::{Game, Position};
use zobrist_pgn::{AnyGame, Batch, GameFilter, MissingTags, ReadError, Reader, Record};

use crate::{
    Exploration, Explorer, FoundGame, Matching, Searchable, either::EitherPosition,
    exploration::Found, goal::Goal, target::Visit,
};

/// A position to look for, and which games to look in. PGN and an index answer it alike.
///
/// ```
/// use zobrist_pgn::GameFilter;
///
/// # use zobrist::Position;
/// # use zobrist_db::{Index, Query};
/// # use zobrist_pgn::{Input, Reader};
/// let pgn = r#"[White "Tal"] 1. e4 1-0 [White "Botvinnik"] 1. c4 1-0"#;
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("games", pgn)]))?;
/// let query = Query::new(Position::START).filter(GameFilter::new().player("tal", None));
/// assert_eq!(index.explore(&query)?.results().games(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query<P = Position> {
    /// The positions that lead to the wanted one, itself included.
    line: Vec<P>,
    pub(crate) question: Question,
}

/// What a [`Query`] asks, whatever the type of its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub position: EitherPosition,
    pub filter: GameFilter,
    pub move_orders: usize,
    pub top_games: usize,
    pub recent_games: usize,
    pub history: bool,
    pub variations: bool,
}

impl Query {
    /// Asks for a position in every game, with five move orders, five top games and no recent ones.
    /// The move counters play no part.
    pub fn new(position: Position) -> Query {
        Query::after(&Game::from_position(position))
    }

    /// Asks for the position at the end of a line. The moves matter in one way only: a position that
    /// a list of openings does not name takes the name of the last one before it that has one.
    pub fn after(line: &Game) -> Query {
        Query::reaching(line)
    }
}

impl<P: Searchable> Query<P> {
    /// As [`Query::after`], for a line of standard chess or of a variant. Only the games of the line's
    /// own variant answer.
    ///
    /// ```
    /// use zobrist_db::{Collection, Progress, Query};
    /// use zobrist_pgn::parse_variant_line;
    /// use zobrist_variants::Variant;
    ///
    /// let mut games = Collection::new();
    /// games.add_bytes("zh.pgn", "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *".as_bytes());
    ///
    /// let line = parse_variant_line(Variant::Crazyhouse.start(), "e4 d5 exd5 Qxd5")?;
    /// let found = games.explore(&Query::reaching(&line), Progress::ignore)?;
    /// assert!(found.moves()[0].mv.is_drop());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reaching(line: &impl AnyGame<Position = P>) -> Query<P> {
        let question = Question {
            position: line.position().either(),
            filter: GameFilter::new(),
            move_orders: 5,
            top_games: 5,
            recent_games: 0,
            history: false,
            variations: false,
        };
        Query { line: line.positions().to_vec(), question }
    }

    /// Looks only in the games that pass a filter.
    pub fn filter(mut self, filter: GameFilter) -> Query<P> {
        self.question.filter = filter;
        self
    }

    /// Sets the most move orders to report.
    pub fn move_orders(mut self, move_orders: usize) -> Query<P> {
        self.question.move_orders = move_orders;
        self
    }

    /// Sets the most top games to report. An index has up to 15 ready.
    pub fn top_games(mut self, top_games: usize) -> Query<P> {
        self.question.top_games = top_games;
        self
    }

    /// Sets the most recent games to report. An index has up to 15 ready.
    pub fn recent_games(mut self, recent_games: usize) -> Query<P> {
        self.question.recent_games = recent_games;
        self
    }

    /// Also asks for the results of each month. An index does not have these ready, so the time grows
    /// with the games that reach the position.
    pub fn history(mut self, history: bool) -> Query<P> {
        self.question.history = history;
        self
    }

    /// Has an exploration count the moves in variations too. A game then counts once in the results,
    /// and once under each move that any of its lines plays. Opening names, move orders, the history
    /// and the games that are listed still go by main lines alone.
    pub fn variations(mut self, variations: bool) -> Query<P> {
        self.question.variations = variations;
        self
    }

    /// Answers by replaying every game. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`].
    pub fn explore_pgn<E: From<ReadError>>(
        &self,
        reader: Reader<P>,
        watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Exploration<P>, E> {
        let mut explorer = Explorer::new(self);
        explorer.add_pgn(reader, watch)?;
        Ok(explorer.finish_unnamed())
    }

    /// Judges one game of a PGN file as [`Index::find_games`](crate::Index::find_games) judges its
    /// own. If it matches and passes the filter, it comes back under this id.
    pub fn find_in(&self, record: &Record<P>, id: u64, matching: Matching) -> Option<FoundGame<P>> {
        let mut missing = MissingTags::default();
        let visit =
            Goal::new(self.question.position, matching).find_in_game(P::either_game(record.game()));
        let visit = self.admit(visit, record, &mut missing)?;
        Some(Found { id, tags: record.tags().clone(), result: record.result(), visit }.typed())
    }

    /// The same question about another position.
    pub(crate) fn moved_to(&self, position: P) -> Query<P> {
        let question = Question { position: position.either(), ..self.question.clone() };
        Query { line: vec![position], question }
    }

    /// Keeps a visit only if its game is of the right variant and passes the filter.
    pub(crate) fn admit(
        &self,
        visit: Option<Visit>,
        record: &Record<P>,
        missing: &mut MissingTags,
    ) -> Option<Visit> {
        visit.filter(|_| {
            self.is_about(record)
                && self.question.filter.matches_counting(record.tags(), record.result(), missing)
        })
    }

    /// A reader of the caller's own may be one of another variant.
    pub(crate) fn is_about(&self, record: &Record<P>) -> bool {
        record.game().start().variant() == self.position().variant()
    }

    pub(crate) fn position(&self) -> &P {
        &self.line[self.line.len() - 1]
    }

    pub(crate) fn line(&self) -> &[P] {
        &self.line
    }
}
