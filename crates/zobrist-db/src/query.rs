//! A question about a position.

use zobrist::{Game, Position};
use zobrist_pgn::{Batch, GameFilter, MissingTags, ReadError, Reader, Record};

use crate::{Exploration, Explorer, FoundGame, Matching, goal::Goal, target::Visit};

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
pub struct Query {
    pub(crate) position: Position,
    /// The positions that led to it, itself included.
    line: Vec<Position>,
    pub(crate) filter: GameFilter,
    pub(crate) move_orders: usize,
    pub(crate) top_games: usize,
    pub(crate) recent_games: usize,
    pub(crate) history: bool,
    pub(crate) variations: bool,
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
        Query {
            position: *line.position(),
            line: line.positions().to_vec(),
            filter: GameFilter::new(),
            move_orders: 5,
            top_games: 5,
            recent_games: 0,
            history: false,
            variations: false,
        }
    }

    /// Looks only in the games that pass a filter.
    pub fn filter(self, filter: GameFilter) -> Query {
        Query { filter, ..self }
    }

    /// Sets the most move orders to report.
    pub fn move_orders(self, move_orders: usize) -> Query {
        Query { move_orders, ..self }
    }

    /// Sets the most top games to report. An index has up to 15 ready.
    pub fn top_games(self, top_games: usize) -> Query {
        Query { top_games, ..self }
    }

    /// Sets the most recent games to report. An index has up to 15 ready.
    pub fn recent_games(self, recent_games: usize) -> Query {
        Query { recent_games, ..self }
    }

    /// Also asks for the results of each month. An index does not have these ready, so the time grows
    /// with the games that reach the position.
    pub fn history(self, history: bool) -> Query {
        Query { history, ..self }
    }

    /// Has an exploration count the moves in variations too. A game then counts once in the results,
    /// and once under each move that any of its lines plays. Opening names, move orders, the history
    /// and the games that are listed still go by main lines alone.
    pub fn variations(self, variations: bool) -> Query {
        Query { variations, ..self }
    }

    /// Answers by replaying every game. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`].
    pub fn explore_pgn<E: From<ReadError>>(
        &self,
        reader: Reader,
        watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Exploration, E> {
        let mut explorer = Explorer::new(self);
        explorer.add_pgn(reader, watch)?;
        Ok(explorer.finish_unnamed())
    }

    /// Judges one game of a PGN file as [`Index::find_games`](crate::Index::find_games) judges its
    /// own. If it matches and passes the filter, it comes back under this id.
    pub fn find_in(&self, record: &Record, id: u64, matching: Matching) -> Option<FoundGame> {
        let mut missing = MissingTags::default();
        let visit = Goal::new(self.position, matching).find_in_game(record.game());
        let visit = self.admit(visit, record, &mut missing)?;
        Some(FoundGame::new(id, record.tags().clone(), record.result(), visit))
    }

    /// The same question about another position.
    pub(crate) fn moved_to(&self, position: Position) -> Query {
        Query { position, line: vec![position], ..self.clone() }
    }

    /// Keeps a visit only if its game passes the filter.
    pub(crate) fn admit(
        &self,
        visit: Option<Visit>,
        record: &Record,
        missing: &mut MissingTags,
    ) -> Option<Visit> {
        visit.filter(|_| self.filter.matches_counting(record.tags(), record.result(), missing))
    }

    pub(crate) fn line(&self) -> &[Position] {
        &self.line
    }
}
