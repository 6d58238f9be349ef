//! A question about a position.

use zobrist::{Game, Rules};
use zobrist_variants::VariantPosition;

use crate::GameFilter;

/// A position to look for, and which games to look in. PGN and an index answer it alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    /// The positions that lead to the wanted one, itself included.
    pub(crate) line: Vec<VariantPosition>,
    pub(crate) filter: GameFilter,
    pub(crate) move_orders: usize,
    pub(crate) top_games: usize,
    pub(crate) recent_games: usize,
    pub(crate) history: bool,
    pub(crate) variations: bool,
}

impl Query {
    /// Asks for a position in every game of its variant, with five move orders, five top games and no
    /// recent ones. The move counters play no part.
    pub fn new(position: impl Into<VariantPosition>) -> Query {
        Query {
            line: vec![position.into()],
            filter: GameFilter::new(),
            move_orders: 5,
            top_games: 5,
            recent_games: 0,
            history: false,
            variations: false,
        }
    }

    /// Asks for the position at the end of a line. The moves matter in one way only: a position that
    /// a list of openings does not name takes the name of the last one before it that has one.
    ///
    /// ```
    /// use zobrist_db::{Collection, Query, Variant, parse_line};
    ///
    /// let games = Collection::from_pgn("zh.pgn", "[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *");
    /// let line = parse_line(Variant::Crazyhouse.start(), "e4 d5 exd5 Qxd5")?;
    /// assert!(games.explore(&Query::reaching(&line))?.moves()[0].mv.is_drop());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reaching<P: Rules + Into<VariantPosition>>(line: &Game<P>) -> Query {
        let positions = line.positions().iter().map(|&position| position.into()).collect();
        Query { line: positions, ..Query::new(*line.position()) }
    }

    /// Looks only in the games that pass a filter.
    pub fn filter(self, filter: GameFilter) -> Query {
        Query { filter, ..self }
    }

    /// Sets the most move orders to report.
    pub fn move_orders(self, move_orders: usize) -> Query {
        Query { move_orders, ..self }
    }

    /// Sets the most top games to report. An index precomputes up to 15.
    pub fn top_games(self, top_games: usize) -> Query {
        Query { top_games, ..self }
    }

    /// Sets the most recent games to report. An index precomputes up to 15.
    pub fn recent_games(self, recent_games: usize) -> Query {
        Query { recent_games, ..self }
    }

    /// Also asks for the results of each month. An index does not precompute these, so the time grows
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

    /// The same question about another position.
    pub(crate) fn moved_to(&self, position: impl Into<VariantPosition>) -> Query {
        Query { line: vec![position.into()], filter: self.filter.clone(), ..*self }
    }

    pub(crate) fn position(&self) -> &VariantPosition {
        &self.line[self.line.len() - 1]
    }
}
