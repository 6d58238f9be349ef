//! A question about a position, and how PGN files answer it.

use zobrist::Position;
use zobrist_pgn::{Batch, GameFilter, ReadError, Reader};

use crate::{Exploration, collector::Collector};

/// A position to look for, and which games to look in.
///
/// See the [crate](crate) for an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(crate) position: Position,
    pub(crate) filter: GameFilter,
    pub(crate) move_orders: usize,
    pub(crate) top_games: usize,
}

impl Query {
    /// Asks for a position in every game, with five move orders and five games. The move counters
    /// play no part.
    pub fn new(position: Position) -> Query {
        Query { position, filter: GameFilter::new(), move_orders: 5, top_games: 5 }
    }

    /// Looks only in the games that pass a filter.
    pub fn filter(self, filter: GameFilter) -> Query {
        Query { filter, ..self }
    }

    /// Sets the most move orders to report.
    pub fn move_orders(self, move_orders: usize) -> Query {
        Query { move_orders, ..self }
    }

    /// Sets the most games to report.
    pub fn top_games(self, top_games: usize) -> Query {
        Query { top_games, ..self }
    }

    /// Answers by replaying every game. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`].
    pub fn explore_pgn<E: From<ReadError>>(
        &self,
        reader: Reader,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Exploration, E> {
        let mut total = Collector::new(self);
        reader.run(
            || (Collector::new(self), 0),
            |(collector, id), record| {
                collector.add(*id, record.game(), record.tags(), record.result());
                *id += 1;
            },
            |batch| {
                let ((collector, _), batch) = batch.split();
                total.merge(collector, batch.games_before);
                watch(&batch)
            },
        )?;
        Ok(total.finish())
    }
}
