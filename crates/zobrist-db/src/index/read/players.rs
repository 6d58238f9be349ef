//! What an index knows of its players.

use super::{Rows, SegmentSearch};
use crate::{
    Error, Index, Matching, MissingTags, Query, Spellings,
    filter::people::{Census, Pairing},
    index::format::{Decoded, Field, SegmentReader, segment::players::FideIds, spellings},
    search::Hit,
};

const BATCH: usize = 1024;

impl Index {
    /// The aliases that [`IndexWriter::add_spellings`](crate::IndexWriter::add_spellings) has stored.
    pub(crate) fn aliases(&self) -> Result<Option<&Spellings>, Error> {
        let Some((file, read)) = self.spellings.as_deref() else { return Ok(None) };
        if read.get().is_none() {
            let spellings =
                file.with_path(file.pages().and_then(|pages| spellings::read(&pages)))?;
            read.get_or_init(|| spellings);
        }
        Ok(read.get())
    }

    /// Counts every game, of any variant, for each name that passes a test. If there are `keys`, each such name must have one.
    /// Only a census that weighs evidence gets more than the numbers of games.
    pub(crate) fn count_names(
        &self,
        keys: Option<&[u64]>,
        is_wanted: &mut dyn FnMut(&str) -> bool,
        census: &mut Census,
    ) -> Result<(), Error> {
        for segment in &self.segments {
            segment.read(|mut reader| {
                let codes = reader.find_names(keys, is_wanted)?;
                if !census.weighs_evidence && reader.has_player_tables() {
                    return codes.iter().try_for_each(|&code| {
                        census.add_games(
                            reader.text(Field::White, code)?,
                            reader.count_games_of(code)?,
                        );
                        Ok(())
                    });
                }
                let (mut rows, mut fide_ids) = (Rows::default(), FideIds::default());
                for games in reader.games_of(&codes)?.chunks(BATCH) {
                    reader.pages.trim();
                    let hits = Vec::from_iter(games.iter().copied().map(Hit::at_start));
                    let is_wanted = |code, _: &str| codes.binary_search(&code).is_ok();
                    count(&reader, &mut rows, &mut fide_ids, &hits, &is_wanted, census)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Counts the games that pass a query's filter, for its player or else for everyone.
    pub(crate) fn count_players(
        &self,
        query: &Query,
        census: &mut Census,
    ) -> Result<MissingTags, Error> {
        let mut missing_tags = MissingTags::default();
        for segment in self.segments_of(query.position().variant()) {
            missing_tags += segment.read(|reader| {
                let (mut search, mut fide_ids) =
                    (SegmentSearch::new(reader, query, Matching::Any), FideIds::default());
                search.run(|reader: &SegmentReader<'_>, rows: &mut Rows, hits: &[Hit]| {
                    count(
                        reader,
                        rows,
                        &mut fide_ids,
                        hits,
                        &|_, name| query.filter.accepts_player(name),
                        census,
                    )
                })?;
                Ok(search.missing_tags)
            })?;
        }
        Ok(missing_tags)
    }

    /// The names that some game gives one of the FIDE ids, and perhaps a few others.
    pub(crate) fn names_with_fide_ids(&self, ids: &[u64]) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for segment in &self.segments {
            segment.read(|reader| {
                for code in reader.names_with_fide_ids(ids)? {
                    names.push(reader.text(Field::White, code)?.to_owned());
                }
                Ok(())
            })?;
        }
        Ok(names)
    }
}

fn count(
    segment: &SegmentReader<'_>,
    rows: &mut Rows,
    fide_ids: &mut FideIds,
    hits: &[Hit],
    is_wanted: &dyn Fn(u64, &str) -> bool,
    census: &mut Census,
) -> Decoded<()> {
    for (hit, entry) in hits.iter().zip(rows.entries(segment, hits, false)?) {
        let codes = [segment.code(Field::White, hit.game)?, segment.code(Field::Black, hit.game)?];
        let names = [segment.text(Field::White, codes[0])?, segment.text(Field::Black, codes[1])?];
        let ratings = entry.keys.ratings.map(|rating| (rating > 0).then_some(rating));
        let pairing = Pairing {
            names,
            ratings,
            fide_ids: fide_ids.of(segment, hit.game)?,
            date: entry.keys.day.date(),
        };
        census.add(&pairing, [0, 1].map(|side| is_wanted(codes[side], names[side])));
    }
    Ok(())
}
