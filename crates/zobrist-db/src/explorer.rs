//! Answering one query from several collections.

use zobrist::Position;
use zobrist_pgn::{Batch, ReadError, Reader, Record};

use crate::{
    Exploration, Index, IndexError, Matching, Opening, Query, Searchable,
    collector::Collector,
    either::Stored,
    format::short_line,
    goal::Goal,
    variations::{branches, has_variations},
};

/// Answers a query from any mix of indexes and PGN, as if they were one collection in that order.
///
/// ```
/// use zobrist::Position;
/// use zobrist_db::{Explorer, Index, IndexError, Query};
/// use zobrist_pgn::{Input, Reader};
///
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("old", "1. e4 1-0")]))?;
/// let query = Query::new(Position::START);
///
/// let mut explorer = Explorer::new(&query);
/// explorer.add_index(&index)?;
/// explorer.add_pgn(Reader::new([Input::from_bytes("new", "1. d4 0-1")]), |_| Ok::<_, IndexError>(()))?;
/// assert_eq!(explorer.finish()?.results().games(), 2);
/// # Ok::<(), IndexError>(())
/// ```
pub struct Explorer<'a, P = Position> {
    query: &'a Query<P>,
    pub(crate) total: Collector<'a>,
    /// How many ids the collections so far take up.
    pub(crate) games: u64,
    with_names: Vec<&'a Index>,
}

impl<'a, P: Searchable> Explorer<'a, P> {
    /// An explorer that has seen no game yet.
    pub fn new(query: &'a Query<P>) -> Explorer<'a, P> {
        Explorer { query, total: Collector::new(&query.question), games: 0, with_names: Vec::new() }
    }

    /// Takes in the games of an index, and its opening names.
    ///
    /// # Errors
    ///
    /// If the part of the index that the query reads is damaged.
    pub fn add_index(&mut self, index: &'a Index) -> Result<(), IndexError> {
        self.total.merge(index.collect(self.total.query)?, self.games);
        self.games += index.next_id();
        self.total.has_variations |= index.has_variations_in(self.query.position().variant());
        self.with_names.extend((index.opening_names() > 0).then_some(index));
        Ok(())
    }

    /// Takes in games by replaying each. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`].
    pub fn add_pgn<E: From<ReadError>>(
        &mut self,
        reader: Reader<P>,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (query, question) = (self.query, self.total.query);
        let reader = if question.variations { reader.salvage(true) } else { reader };
        reader.run(
            || (Collector::new(question), 0, Goal::new(question.position, Matching::Position)),
            |(collector, id, goal), record| {
                let game = P::either_game(record.game());
                let visit = goal.find_in_game(game);
                if let Some(visit) = query.admit(visit, record, &mut collector.missing_tags) {
                    collector.add_game(*id, record.tags(), record.result(), visit);
                    collector.add_order(&short_line::encode(game, visit.ply), 1);
                }
                if question.variations {
                    add_variations(collector, record, query);
                } else {
                    collector.has_variations = collector.has_variations || has_variations(record);
                }
                *id += 1;
            },
            |batch| {
                let ((collector, games, _), batch) = batch.split();
                self.total.merge(collector, self.games);
                self.games += games;
                watch(&batch)
            },
        )?;
        Ok(())
    }

    /// The answer.
    ///
    /// # Errors
    ///
    /// If an index's opening names are damaged.
    pub fn finish(self) -> Result<Exploration<P>, IndexError> {
        let (query, indexes) = (self.query, &self.with_names);
        let mut found = self.total.finish(query.position());
        // The lists name the openings of standard chess alone.
        if !indexes.is_empty() && query.position().variant().is_none() {
            found.opening = last_name(indexes, query.line())?;
            for stats in &mut found.moves {
                let next = query.position().try_play(stats.mv).ok();
                stats.opening = last_name(indexes, next.as_slice())?;
            }
        }
        Ok(found)
    }

    /// The answer, if no index has been added.
    pub(crate) fn finish_unnamed(self) -> Exploration<P> {
        self.total.finish(self.query.position())
    }
}

fn add_variations<P: Searchable>(
    collector: &mut Collector<'_>,
    record: &Record<P>,
    query: &Query<P>,
) {
    let passes =
        query.is_about(record) && collector.query.filter.matches(record.tags(), record.result());
    if !passes {
        collector.has_variations = collector.has_variations || has_variations(record);
    } else if record.text().contains('(') {
        let tree = record.tree().ok();
        collector.has_variations |= tree.as_ref().is_none_or(branches);
        collector.bad_variations += u64::from(tree.is_none());
        collector.add_variations(&tree.unwrap_or_else(|| record.salvaged_tree()), query.position());
    }
}

/// The name of the last position that has one.
pub(crate) fn last_name(
    indexes: &[&Index],
    line: &[impl Stored],
) -> Result<Option<Opening>, IndexError> {
    let line = line.iter().filter_map(|position| Position::from_either(position.either()));
    let names = line.rev().flat_map(|at| indexes.iter().map(move |index| index.opening(&at)));
    names.filter_map(Result::transpose).next().transpose()
}

impl<P: Searchable> std::fmt::Debug for Explorer<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Explorer").field("query", self.query).finish_non_exhaustive()
    }
}
