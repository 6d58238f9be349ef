//! Choosing the games to remove.

use std::path::{Component, Path};

use zobrist_variants::Variant;

use crate::{
    Error, GameFilter, Index,
    index::{
        format::{Decoded, Fault, Field, SegmentReader},
        read::Rows,
    },
    search::Hit,
};

/// The games that [`IndexWriter::remove`](crate::IndexWriter::remove) is to take out: those that meet
/// every condition. Without any condition, there are none.
///
/// Ids and sources name games of any variant. A filter alone chooses among those of standard chess,
/// as it does in a search.
///
/// ```
/// use zobrist_db::{Collection, GameFilter, GameResult, IndexWriter, Removal};
///
/// let mut writer = IndexWriter::in_memory();
/// writer.add(&Collection::from_pgn("a.pgn", "1. e4 *"), &GameFilter::new())?;
/// writer.add(&Collection::from_pgn("b.pgn", "1. d4 1-0\n1. c4 *"), &GameFilter::new())?;
/// let index = writer.commit()?;
///
/// let unfinished = GameFilter::new().results([GameResult::Unfinished]);
/// assert_eq!(Removal::new().source("b.pgn").filter(unfinished).dry_run(&index)?, [2]);
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Removal {
    /// The ids rise, and each comes once.
    ids: Option<Vec<u64>>,
    sources: Vec<String>,
    filter: GameFilter,
    variant: Option<Variant>,
}

impl Removal {
    /// A removal without conditions.
    pub fn new() -> Removal {
        Removal::default()
    }

    /// Only games with these ids, each of which must exist. An empty list leaves no game to remove.
    pub fn ids(self, ids: impl IntoIterator<Item = u64>) -> Removal {
        let mut ids: Vec<_> = ids.into_iter().collect();
        ids.sort_unstable();
        ids.dedup();
        Removal { ids: Some(ids), ..self }
    }

    /// Only games from the input that was added under this name, or from one inside the folder or zip
    /// archive of this name. Each further call allows another source.
    pub fn source(mut self, name: &str) -> Removal {
        self.sources.push(name.into());
        self
    }

    /// Only games that surely pass a filter: one whose unknown month or day might lie outside its
    /// dates stays. A name that is not exact must match just one spelling.
    pub fn filter(self, filter: GameFilter) -> Removal {
        Removal { filter: filter.sure_dates(), ..self }
    }

    /// Only games of this variant.
    pub fn variant(self, variant: Variant) -> Removal {
        Removal { variant: Some(variant), ..self }
    }

    /// Whether there are no conditions.
    pub fn is_empty(&self) -> bool {
        *self == Removal::new()
    }

    /// The ids of the games that would be removed, in rising order.
    ///
    /// # Errors
    ///
    /// If one of the ids has no game, a name matches several spellings, or the index is damaged.
    pub fn dry_run(&self, index: &Index) -> Result<Vec<u64>, Error> {
        let mut ids = Vec::new();
        for (segment, games) in index.segments.iter().zip(self.choose(index)?) {
            segment.read(|reader| {
                games.iter().try_for_each(|&n| reader.id(n).map(|id| ids.push(id)))
            })?;
        }
        ids.sort_unstable();
        Ok(ids)
    }

    /// The games of each segment, by their numbers.
    pub(crate) fn choose(&self, index: &Index) -> Result<Vec<Vec<usize>>, Error> {
        let filter = self.filter.clone().noting_names();
        let mut chosen = vec![Vec::new(); index.segments.len()];
        for &id in self.ids.iter().flatten() {
            let (place, game) = index.locate(id)?;
            chosen[place].push(game);
        }
        for (segment, games) in index.segments.iter().zip(&mut chosen) {
            if !self.wants_variant(segment.entry.variant) {
                games.clear();
            } else if self.ids.is_none() && !self.is_empty() {
                games.extend(
                    (0..segment.entry.games).filter(|&n| !segment.entry.removed.contains(n)),
                );
            }
            *games = segment.read(|reader| self.narrow(reader, &filter, games))?;
        }
        match filter.names_met().into_iter().find(|met| !met.is_exact && met.matched.len() > 1) {
            Some(met) => Err(Error::AmbiguousName { name: met.asked, spellings: met.matched }),
            None => Ok(chosen),
        }
    }

    /// Those of the games that have one of the sources and pass the filter.
    fn narrow(
        &self,
        mut segment: SegmentReader<'_>,
        filter: &GameFilter,
        games: &[usize],
    ) -> Decoded<Vec<usize>> {
        const BATCH: usize = 1024;
        let (mut rows, mut kept) = (Rows::default(), Vec::new());
        let mut verdicts = vec![None; 1 + segment.highest_code(Field::Source)];
        for batch in games.chunks(BATCH) {
            segment.pages.trim();
            let (mut hits, mut games) = (Vec::new(), batch.iter().copied());
            segment.codes(Field::Source, games.clone(), |code| {
                let is_wanted = match verdicts.get_mut(code as usize).ok_or(Fault::Malformed)? {
                    Some(verdict) => *verdict,
                    unknown => {
                        *unknown.insert(self.wants_source(segment.text(Field::Source, code)?))
                    }
                };

                hits.extend(games.next().filter(|_| is_wanted).map(Hit::at_start));
                Ok(())
            })?;
            rows.retain(&segment, filter, &mut hits, |_, _| Ok(()))?;
            kept.extend(hits.iter().map(|hit| hit.game));
        }
        Ok(kept)
    }

    fn wants_variant(&self, variant: Variant) -> bool {
        let names_games = self.ids.is_some() || !self.sources.is_empty();
        self.variant.map_or(names_games || variant == Variant::Standard, |wanted| variant == wanted)
    }

    fn wants_source(&self, source: &str) -> bool {
        fn parts(name: &str) -> Vec<Component<'_>> {
            Path::new(name).components().filter(|&part| part != Component::CurDir).collect()
        }
        // A name such as "." has no parts, and must not stand for every source.
        let holds_it = |wanted: Vec<_>| !wanted.is_empty() && parts(source).starts_with(&wanted);
        self.sources.is_empty() || self.sources.iter().any(|wanted| holds_it(parts(wanted)))
    }
}
