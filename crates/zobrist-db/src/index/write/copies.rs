//! Finding the stored copies of a new game.

use std::mem;

use super::{Draft, PreparedGame, Replacements};
use crate::{
    Error,
    index::{
        format::{Decoded, GameData, SegmentReader},
        read::Segment,
    },
};

/// What a new game is to the index.
pub(crate) enum Verdict {
    New,
    Duplicate,
    /// It is this stored game, with the notes or the paragraphs that it lacks.
    Annotates(GameData),
}

impl Verdict {
    /// A copy with the same notes may still have their paragraphs, which release 0.1 did not store.
    pub fn of_same_notes(stored: &GameData, new: &GameData) -> Verdict {
        let adds_paragraphs = stored.notes != new.notes && stored.notes == *new.joined_notes();
        if adds_paragraphs { Verdict::Annotates(stored.clone()) } else { Verdict::Duplicate }
    }
}

pub(crate) fn has_same_notes(one: &GameData, other: &GameData) -> bool {
    one.notes == other.notes || one.joined_notes() == other.joined_notes()
}

pub(crate) struct Copies<'a> {
    /// Each segment with a reader for its table and one for its games.
    segments: Vec<(&'a Segment, SegmentReader<'a>, SegmentReader<'a>)>,
    /// The game that was last looked at.
    found: GameData,
}

impl<'a> Copies<'a> {
    pub fn new(segments: &'a [Segment]) -> Result<Copies<'a>, Error> {
        let open = |segment: &'a Segment| {
            segment.reader().map(|reader| (segment, reader.fork(), reader.passing_through()))
        };
        let segments = segments.iter().map(open).collect::<Result<_, _>>()?;
        Ok(Copies { segments, found: GameData::default() })
    }

    pub fn judge(
        &mut self,
        game: &PreparedGame,
        draft: &mut Draft,
        replacements: &Replacements,
    ) -> Result<Verdict, Error> {
        draft.link_fingerprints();
        let (keys, new) = (game.fingerprints, &game.data);
        let mut find = |key, has_wanted_notes: &dyn Fn(&GameData) -> bool| {
            self.find(key, draft, replacements, |old| has_wanted_notes(old) && old.is_copy_of(new))
        };
        if find(keys.exact, &|old| has_same_notes(old, new))? {
            return Ok(Verdict::of_same_notes(&self.found, new));
        }
        if new.notes.is_empty() && find(keys.annotated, &|_| true)? {
            return Ok(Verdict::Duplicate);
        }
        if !new.notes.is_empty() && find(keys.bare, &|old| old.notes.is_empty())? {
            return Ok(Verdict::Annotates(mem::take(&mut self.found)));
        }
        Ok(Verdict::New)
    }

    /// The rising ids of the segments' live games that are filed under a fingerprint.
    pub fn list(&mut self, key: u64) -> Result<Vec<u64>, Error> {
        let mut listed = Vec::new();
        for (segment, table, _) in &mut self.segments {
            table.pages.trim();
            for game in segment.with_path(table.with_fingerprint(key))? {
                let game = segment.with_path(game)?;
                if !table.entry.removed.contains(game) {
                    listed.push(segment.with_path(table.id(game))?);
                }
            }
        }
        Ok(listed)
    }

    /// The game with one of the ids that [`Copies::list`] gave.
    pub fn read(&mut self, id: u64) -> Result<&GameData, Error> {
        let place = self.segments.partition_point(|(segment, ..)| segment.entry.first_id <= id);
        let (segment, _, games) = &mut self.segments[place.saturating_sub(1)];
        let game = segment.with_path(games.game_with_id(id))?.ok_or(Error::NoSuchGame { id })?;
        segment.with_path(games.read_game(game, &mut self.found))?;
        Ok(&self.found)
    }

    /// Whether a game under the fingerprint passes a test. The first that does is left in `found`.
    fn find(
        &mut self,
        key: u64,
        draft: &Draft,
        replacements: &Replacements,
        test: impl Fn(&GameData) -> bool,
    ) -> Result<bool, Error> {
        let found = &mut self.found;
        let counts = |game: &GameData| replacements.get(game.id).is_none() && test(game);
        for (segment, table, games) in &mut self.segments {
            table.pages.trim();
            if segment.with_path(find_in_segment(table, games, key, found, counts))? {
                return Ok(true);
            }
        }
        if draft
            .with_fingerprint(key)
            .any(|game| draft.read_game(game, found).is_ok() && counts(found))
        {
            return Ok(true);
        }
        let replacement = replacements.with_fingerprint(key).find(|game| test(game));
        Ok(replacement.map(|game| found.clone_from(game)).is_some())
    }
}

fn find_in_segment(
    table: &SegmentReader<'_>,
    games: &mut SegmentReader<'_>,
    key: u64,
    found: &mut GameData,
    test: impl Fn(&GameData) -> bool,
) -> Decoded<bool> {
    for game in table.with_fingerprint(key)? {
        let game = game?;
        if !table.entry.removed.contains(game) {
            games.read_game(game, found)?;
            if test(found) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
