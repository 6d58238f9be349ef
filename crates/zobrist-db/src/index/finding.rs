//! Listing the games that match, without decoding any that the caller does not ask for.

use zobrist_pgn::{GameFilter, GameResult, MissingTags, SortBy, SortKey, Tags};
use zobrist_variants::Variant;

use super::{Index, IndexError, files::Segment, rows::Rows, search::Search};
use crate::{
    FoundGame, Matching, Query,
    exploration::Found,
    format::{Decoded, segment::SegmentReader},
    query::Question,
    target::{Hit, Visit},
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
    /// Every game that matches the query's position and passes its filter, in the order of the ids.
    /// Damage is reported as an item.
    ///
    /// ```
    /// use zobrist::Position;
    /// use zobrist_db::{Index, Matching, Query};
    /// use zobrist_pgn::{Input, Reader, parse_line};
    ///
    /// let pgn = Input::from_bytes("games", "1. d4 d5 *\n1. Nf3 Nc6 2. e4 e5 *");
    /// let index = Index::from_pgn(Reader::new([pgn]))?;
    /// let query = Query::after(&parse_line(Position::START, "1. e4 e5")?);
    ///
    /// assert_eq!(index.find_games(&query, Matching::Position).count(), 0);
    /// let found = index.find_games(&query, Matching::Pawns).next().unwrap()?;
    /// assert!(index.game(found.id)?.unwrap().to_pgn()?.contains("1. Nf3 Nc6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_games<'a>(
        &'a self,
        query: &'a Query,
        matching: Matching,
    ) -> impl Iterator<Item = Result<FoundGame, IndexError>> + Send + 'a {
        let matches = self.matches(&query.question, matching, None, drop);
        matches.map(move |found| self.found_game(None, &found?).map(Found::typed))
    }

    /// As [`Index::find_games`], from the columns alone. `note_missing` hears of the games that lack
    /// a tag for the filter. Damage ends the search of its segment.
    pub(crate) fn matches<'a>(
        &'a self,
        query: &'a Question,
        matching: Matching,
        sort: Option<SortBy>,
        mut note_missing: impl FnMut(MissingTags) + Send + 'a,
    ) -> impl Iterator<Item = Result<Match, IndexError>> + Send + 'a {
        self.segments_of(query.position.variant()).iter().flat_map(move |segment| {
            let mut found = Vec::new();
            let searched = segment.read(|reader| search(reader, query, matching, sort, &mut found));
            let error = searched.map(&mut note_missing).err();
            found.into_iter().map(Ok).chain(error.map(Err))
        })
    }

    /// Whether any game, of any variant, passes a filter.
    pub(crate) fn has_game(&self, filter: &GameFilter) -> Result<bool, IndexError> {
        const BATCH: usize = 1024;
        for segment in &self.segments {
            let (mut reader, mut rows) = (segment.reader()?, Rows::default());
            for games in segment.batches(BATCH) {
                reader.pages.trim();
                let live = games.filter(|&game| !segment.entry.removed.contains(game));
                let hit = |game| Hit { game, visit: Visit { ply: 0, next_move: None }, order: 0 };
                let mut hits = live.map(hit).collect();
                segment.blame(rows.retain(&reader, filter, &mut hits, |_, _| Ok(())))?;
                if !hits.is_empty() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn found_game(&self, variant: Option<Variant>, found: &Match) -> Result<Found, IndexError> {
        let read = |segment: &Segment| {
            segment.read(|reader| {
                reader.game_with_id(found.id)?.map(|n| describe(&reader, n, found)).transpose()
            })
        };
        let game = self.segment_of(variant, found.id).map(read).transpose()?.flatten();
        game.ok_or(IndexError::NoSuchGame { id: found.id })
    }
}

fn search(
    segment: SegmentReader<'_>,
    query: &Question,
    matching: Matching,
    sort: Option<SortBy>,
    found: &mut Vec<Match>,
) -> Decoded<MissingTags> {
    let mut search = Search::new(segment, query, matching);
    search.run(|segment: &SegmentReader<'_>, rows: &mut Rows, hits: &[Hit]| {
        list_hits(segment, rows, hits, sort, found)
    })?;
    Ok(search.missing_tags)
}

/// Adds some hits to `found`, with what their columns say.
pub(super) fn list_hits(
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

fn describe(segment: &SegmentReader<'_>, game: usize, found: &Match) -> Decoded<Found> {
    let visit = found.visit.with_next_move(segment.line(game)?)?;
    let mut tags = Tags::new();
    segment.tags(game, &mut tags)?;
    Ok(Found { id: found.id, tags, result: found.result, visit })
}
