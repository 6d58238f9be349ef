//! Choosing the games to remove or to edit.

use roaring::RoaringTreemap;
use zobrist_variants::Variant;

use crate::{
    Error, GameFilter, Index, TagEdit,
    index::{
        format::{Decoded, SegmentReader},
        read::{Rows, sources::Sources},
    },
    search::Hit,
};

/// The games of an index that meet every condition. Without any condition, there are none.
///
/// Ids and sources name games of any variant. A filter alone chooses among those of standard chess,
/// as it does in a search.
///
/// ```
/// use zobrist_db::{Collection, GameFilter, GameResult, IndexWriter, Selection};
///
/// let mut writer = IndexWriter::in_memory();
/// writer.add(&Collection::from_pgn("a.pgn", "1. e4 *"), &GameFilter::new())?;
/// writer.add(&Collection::from_pgn("b.pgn", "1. d4 1-0\n1. c4 *"), &GameFilter::new())?;
///
/// let unfinished = GameFilter::new().results([GameResult::Unfinished]);
/// assert_eq!(writer.remove(&Selection::new().source("b.pgn").filter(unfinished))?, [2]);
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Selection {
    ids: Option<RoaringTreemap>,
    sources: Vec<String>,
    filter: GameFilter,
    variant: Option<Variant>,
}

/// What a selection means in one index.
pub(crate) struct Chosen {
    pub ids: RoaringTreemap,
    /// Those that no source holds but the named ones.
    pub unheld: RoaringTreemap,
    /// The rising numbers of the named sources.
    sources: Vec<usize>,
}

impl Chosen {
    /// Without any named source, all are meant.
    pub fn has_source(&self, number: usize) -> bool {
        self.sources.is_empty() || self.sources.binary_search(&number).is_ok()
    }
}

impl Selection {
    /// A selection without conditions.
    pub fn new() -> Selection {
        Selection::default()
    }

    /// Only games with these ids, each of which must exist. An empty list leaves no game.
    pub fn ids(self, ids: impl IntoIterator<Item = u64>) -> Selection {
        Selection { ids: Some(ids.into_iter().collect()), ..self }
    }

    /// Only games that a [source](Index::sources) holds. It is named by any path that leads to it or to a
    /// folder or archive around it, or by the end of its path if that is unique. Each further call allows
    /// another source.
    pub fn source(mut self, name: &str) -> Selection {
        self.sources.push(name.into());
        self
    }

    /// Only games that surely pass a filter: one whose unknown month or day might lie outside its
    /// dates does not. A name that is not exact must match just one spelling.
    pub fn filter(self, filter: GameFilter) -> Selection {
        Selection { filter: filter.sure_dates(), ..self }
    }

    /// Only games of this variant.
    pub fn variant(self, variant: Variant) -> Selection {
        Selection { variant: Some(variant), ..self }
    }

    /// Whether there are no conditions.
    pub fn is_empty(&self) -> bool {
        *self == Selection::new()
    }

    /// The ids of the games, in rising order.
    ///
    /// # Errors
    ///
    /// If one of the ids has no game, a source is unknown, a source's or a player's name fits several, or
    /// the index is damaged.
    pub fn ids_in(&self, index: &Index) -> Result<Vec<u64>, Error> {
        Ok(self.choose(index, &|| index.read_sources())?.ids.into_iter().collect())
    }

    /// The ids of those that [`IndexWriter::remove`](crate::IndexWriter::remove) would remove.
    ///
    /// # Errors
    ///
    /// As for [`Selection::ids_in`].
    pub fn ids_to_remove(&self, index: &Index) -> Result<Vec<u64>, Error> {
        Ok(self.choose(index, &|| index.read_sources())?.unheld.into_iter().collect())
    }

    /// The ids of those that [`IndexWriter::edit`](crate::IndexWriter::edit) would change.
    ///
    /// # Errors
    ///
    /// As for [`Selection::ids_in`].
    pub fn ids_to_edit(&self, index: &Index, edit: &TagEdit) -> Result<Vec<u64>, Error> {
        let (chosen, mut ids) = (self.choose(index, &|| index.read_sources())?, Vec::new());
        index.for_each_game(&chosen.ids, &mut |game| {
            ids.extend((edit.apply(game)? != *game).then_some(game.id));
            Ok(())
        })?;
        ids.sort_unstable();
        Ok(ids)
    }

    pub(crate) fn choose(
        &self,
        index: &Index,
        read_sources: &dyn Fn() -> Result<Sources, Error>,
    ) -> Result<Chosen, Error> {
        let all = if self.sources.is_empty() { Sources::default() } else { read_sources()? };
        let mut sources =
            self.sources.iter().map(|name| all.find(name)).collect::<Result<Vec<_>, _>>()?.concat();
        sources.sort_unstable();
        let is_named = |source| sources.binary_search(&source).is_ok();
        let held = (!sources.is_empty()).then(|| all.held_by(is_named));

        let located =
            self.ids.as_ref().or(held.as_ref()).map(|ids| index.locate(ids)).transpose()?;
        let (filter, mut ids) = (self.filter.clone().noting_names(), RoaringTreemap::new());
        for (place, segment) in index.segments.iter().enumerate() {
            if !self.is_empty() && self.wants_variant(segment.entry.variant) {
                let games = located
                    .as_ref()
                    .map_or_else(|| segment.entry.live().collect(), |all| all[place].clone());
                ids.extend(segment.read(|reader| passing_ids(reader, &filter, &games))?);
            }
        }
        if let Some(held) = held {
            ids &= held;
        }
        match filter.names_met().into_iter().find(|met| !met.is_exact && met.matched.len() > 1) {
            Some(met) => Err(Error::AmbiguousName {
                name: met.asked,
                spellings: met.matched.into_iter().map(|spelling| spelling.name).collect(),
            }),
            None => {
                Ok(Chosen { unheld: &ids - all.held_by(|source| !is_named(source)), ids, sources })
            }
        }
    }

    fn wants_variant(&self, variant: Variant) -> bool {
        let names_games = self.ids.is_some() || !self.sources.is_empty();
        self.variant.map_or(names_games || variant == Variant::Standard, |wanted| variant == wanted)
    }
}

fn passing_ids(
    mut segment: SegmentReader<'_>,
    filter: &GameFilter,
    games: &[usize],
) -> Decoded<Vec<u64>> {
    const BATCH: usize = 1024;
    let (mut rows, mut ids) = (Rows::default(), Vec::new());
    for batch in games.chunks(BATCH) {
        segment.pages.trim();
        let mut hits = batch.iter().copied().map(Hit::at_start).collect();
        rows.retain(&segment, filter, &mut hits, |_, _| Ok(()))?;
        ids.extend(segment.ids(hits.iter().map(|hit| hit.game))?);
    }
    Ok(ids)
}
