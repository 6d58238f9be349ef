//! Answering one query from several collections.

use zobrist::Position;
use zobrist_pgn::{Batch, ReadError, Reader, Record};

use crate::{
    Exploration, Index, IndexError, Opening, Query,
    collector::Collector,
    format::short_line,
    target::Target,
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
pub struct Explorer<'a> {
    pub(crate) total: Collector<'a>,
    /// How many ids the collections so far take up.
    pub(crate) games: u64,
    with_names: Vec<&'a Index>,
}

impl<'a> Explorer<'a> {
    /// An explorer that has seen no game yet.
    pub fn new(query: &'a Query) -> Explorer<'a> {
        Explorer { total: Collector::new(query), games: 0, with_names: Vec::new() }
    }

    /// Takes in the games of an index, and its opening names.
    ///
    /// # Errors
    ///
    /// If the part of the index that the query reads is damaged.
    pub fn add_index(&mut self, index: &'a Index) -> Result<(), IndexError> {
        self.total.merge(index.collect(self.total.query)?, self.games);
        self.games += index.next_id();
        self.total.has_variations |= index.has_variations();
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
        reader: Reader,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = self.total.query;
        let target = Target::new(query.position);
        let reader = if query.variations { reader.salvage(true) } else { reader };
        reader.run(
            || (Collector::new(query), 0),
            |(collector, id), record| {
                let visit = target.find_in_game(record.game());
                if let Some(visit) = query.admit(visit, record, &mut collector.missing_tags) {
                    collector.add_game(*id, record.tags(), record.result(), visit);
                    collector.add_order(&short_line::encode(record.game(), visit.ply), 1);
                }
                if query.variations {
                    add_variations(collector, record);
                } else {
                    collector.has_variations = collector.has_variations || has_variations(record);
                }
                *id += 1;
            },
            |batch| {
                let ((collector, games), batch) = batch.split();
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
    pub fn finish(self) -> Result<Exploration, IndexError> {
        let (query, indexes) = (self.total.query, &self.with_names);
        let mut found = self.total.finish();
        if !indexes.is_empty() {
            found.opening = last_name(indexes, query.line())?;
            for stats in &mut found.moves {
                stats.opening = last_name(indexes, &[query.position.play_unchecked(stats.mv)])?;
            }
        }
        Ok(found)
    }

    /// The answer, if no index has been added.
    pub(crate) fn finish_unnamed(self) -> Exploration {
        self.total.finish()
    }
}

fn add_variations(collector: &mut Collector<'_>, record: &Record) {
    let passes = collector.query.filter.matches(record.tags(), record.result());
    if !passes {
        collector.has_variations = collector.has_variations || has_variations(record);
    } else if record.text().contains('(') {
        let tree = record.tree().ok();
        collector.has_variations |= tree.as_ref().is_none_or(branches);
        collector.bad_variations += u64::from(tree.is_none());
        collector.add_variations(&tree.unwrap_or_else(|| record.salvaged_tree()));
    }
}

/// The name of the last position that has one.
pub(crate) fn last_name(
    indexes: &[&Index],
    line: &[Position],
) -> Result<Option<Opening>, IndexError> {
    let names = line.iter().rev().flat_map(|position| indexes.iter().map(|i| i.opening(position)));
    names.filter_map(Result::transpose).next().transpose()
}

impl std::fmt::Debug for Explorer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Explorer").field("query", self.total.query).finish_non_exhaustive()
    }
}
