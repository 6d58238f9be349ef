//! Finding the stored copies of a new game.

use std::mem;

use super::editing::Replacements;
use crate::{
    IndexError,
    build::{Draft, PreparedGame},
    format::{Decoded, game::GameData, segment::SegmentReader},
    index::files::Segment,
};

/// What a new game is to the index.
pub(super) enum Verdict {
    New,
    Duplicate,
    /// It is this stored game, with the notes or the paragraphs that it lacks.
    Annotates(GameData),
}

pub(super) struct Copies<'a> {
    /// Each segment with a reader for its table and one for its games.
    segments: Vec<(&'a Segment, SegmentReader<'a>, SegmentReader<'a>)>,
    /// The game that was last looked at.
    found: GameData,
}

impl<'a> Copies<'a> {
    pub fn new(segments: &'a [Segment]) -> Result<Copies<'a>, IndexError> {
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
    ) -> Result<Verdict, IndexError> {
        draft.link_fingerprints();
        let (keys, new) = (game.fingerprints, &game.data);
        let mut find = |key, has_wanted_notes: &dyn Fn(&GameData) -> bool| {
            self.find(key, draft, replacements, |old| has_wanted_notes(old) && old.is_copy_of(new))
        };
        if find(keys.exact, &|old| {
            old.notes == new.notes || old.joined_notes() == new.joined_notes()
        })? {
            let stored = &self.found;
            let adds_paragraphs = stored.notes != new.notes && stored.notes == *new.joined_notes();
            if adds_paragraphs {
                return Ok(Verdict::Annotates(mem::take(&mut self.found)));
            }
            return Ok(Verdict::Duplicate);
        }
        Ok(match new.notes.is_empty() {
            true if find(keys.annotated, &|_| true)? => Verdict::Duplicate,
            false if find(keys.bare, &|old| old.notes.is_empty())? => {
                Verdict::Annotates(mem::take(&mut self.found))
            }
            _ => Verdict::New,
        })
    }

    /// Whether a game under the fingerprint passes a test. The first that does is left in `found`.
    fn find(
        &mut self,
        key: u64,
        draft: &Draft,
        replacements: &Replacements,
        test: impl Fn(&GameData) -> bool,
    ) -> Result<bool, IndexError> {
        let found = &mut self.found;
        let counts = |game: &GameData| replacements.get(game.id).is_none() && test(game);
        for (segment, table, games) in &mut self.segments {
            table.pages.trim();
            if segment.blame(find_in_segment(table, games, key, found, counts))? {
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
