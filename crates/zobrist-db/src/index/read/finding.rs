//! Listing the games that match, without decoding any that the caller does not ask for.

use zobrist_pgn::GameResult;

use super::{Rows, SegmentSearch, ids::interleave};
use crate::{
    Error, Index, Matching, MissingTags, Query, SortBy,
    filter::SortKey,
    index::format::{Decoded, SegmentReader},
    search::{Hit, Visit},
};

/// A game that matches.
#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub id: u64,
    pub result: GameResult,
    /// The default, unless a sort was asked for.
    pub sort_key: SortKey,
    /// It may still need [`Visit::with_next_move`].
    pub visit: Visit,
}

impl Index {
    /// Every game that matches and passes the filter, in the order of the ids, from the columns alone.
    /// `note_missing` hears of the games that lack a tag for the filter. Damage ends the search of its segment.
    pub(crate) fn matches<'a>(
        &'a self,
        query: &'a Query,
        matching: Matching,
        sort: Option<SortBy>,
        mut note_missing: impl FnMut(MissingTags) + Send + 'a,
    ) -> impl Iterator<Item = Result<Match, Error>> + Send + 'a {
        let mut search_segment = move |place: usize| {
            let mut found = Vec::new();
            let searched = self.segments[place]
                .read(|reader| search(reader, query, matching, sort, &mut found));
            let error = searched.map(&mut note_missing).err();
            found.into_iter().map(Ok).chain(error.map(Err))
        };
        let [ordered, edits] = self.places_by_kind(query.position().variant());
        let (edited, error) = match edits.flat_map(&mut search_segment).collect() {
            Ok(edited) => (edited, None),
            Err(error) => (Vec::new(), Some(Err(error))),
        };
        interleave(error.into_iter().chain(ordered.flat_map(search_segment)), edited, |found| {
            found.id
        })
    }

    /// How many games reach a position and pass the filter. The count stops at `most`.
    pub(crate) fn count_up_to(&self, query: &Query, most: usize) -> Result<usize, Error> {
        let mut wanted = most;
        for segment in self.segments_of(query.position().variant()) {
            wanted = segment.read(|reader| {
                let mut search = SegmentSearch::new(reader, query, Matching::Position);
                search.wanted = wanted;
                search.run(|_: &SegmentReader<'_>, _: &mut Rows, _: &[Hit]| Ok(()))?;
                Ok(search.wanted)
            })?;
            if wanted == 0 {
                break;
            }
        }
        Ok(most - wanted)
    }
}

fn search(
    segment: SegmentReader<'_>,
    query: &Query,
    matching: Matching,
    sort: Option<SortBy>,
    found: &mut Vec<Match>,
) -> Decoded<MissingTags> {
    let mut search = SegmentSearch::new(segment, query, matching);
    search.run(|segment: &SegmentReader<'_>, rows: &mut Rows, hits: &[Hit]| {
        list_hits(segment, rows, hits, sort, found)
    })?;
    Ok(search.missing_tags)
}

/// Adds some hits to `found`, with what their columns say.
pub(crate) fn list_hits(
    segment: &SegmentReader<'_>,
    rows: &mut Rows,
    hits: &[Hit],
    sort: Option<SortBy>,
    found: &mut Vec<Match>,
) -> Decoded<()> {
    let keys = sort.map(|sort| rows.sort_keys(segment, hits, sort)).transpose()?;
    let mut results = Vec::with_capacity(hits.len());
    segment.results(hits.iter().map(|hit| hit.game), &mut results)?;
    for (place, hit) in hits.iter().enumerate() {
        found.push(Match {
            id: segment.id(hit.game)?,
            result: results[place],
            sort_key: keys.as_ref().map_or_else(SortKey::default, |keys| keys[place]),
            visit: hit.visit,
        });
    }
    Ok(())
}
