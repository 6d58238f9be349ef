//! Finding the stored copies of a new game.

use super::{Draft, PreparedGame, Replacements};
use crate::{
    Error,
    index::{
        format::{GameData, NoteKind, SegmentReader, Version},
        read::Segment,
    },
};

/// What a new game is to the index.
pub(crate) enum Verdict {
    New,
    /// It is the stored game with this id.
    Duplicate(u64),
    /// It is this stored game, with the notes or the paragraphs that it lacks.
    Annotates(GameData),
}

impl Verdict {
    /// What a new game is to one stored game, if it is a copy of that or of one of its former versions.
    pub fn between(stored: &GameData, new: &GameData) -> Option<Verdict> {
        let is_copy = stored.is_copy_of(new);
        if is_copy && (stored.notes == new.notes || stored.joined_notes() == new.joined_notes()) {
            // Release 0.1 did not store the paragraphs of comments.
            let adds_paragraphs = stored.notes != new.notes && stored.notes == *new.joined_notes();
            return Some(if adds_paragraphs {
                Verdict::Annotates(stored.clone())
            } else {
                Verdict::Duplicate(stored.id)
            });
        }
        let version = (!stored.former_versions.is_empty()).then(|| Version::of(new));
        let mut former = stored
            .former_versions
            .iter()
            .filter(|old| version.is_some_and(|new| old.is_copy_of(new)));
        let was_copy = former.clone().next().is_some();
        if former.any(|&old| Some(old) == version)
            || ((is_copy || was_copy) && new.notes.is_empty())
        {
            return Some(Verdict::Duplicate(stored.id));
        }
        // A game that is kept as its text would bring back the tags that an edit has changed.
        let fits_notes = (&stored.start, &stored.moves) == (&new.start, &new.moves)
            && new.notes.kind != NoteKind::Text;
        (stored.notes.is_empty() && (is_copy || (was_copy && fits_notes)))
            .then(|| Verdict::Annotates(stored.clone()))
    }
}

/// A game of a segment, which is numbered among those of its variant.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub id: u64,
    segment: usize,
    game: usize,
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
        let judge = |stored: &GameData| Verdict::between(replacements.latest(stored), &game.data);
        for key in game.fingerprints.of_copies(&game.data) {
            for (segment, table, games) in &mut self.segments {
                table.pages.trim();
                for number in segment.with_path(table.with_fingerprint(key))? {
                    let number = segment.with_path(number)?;
                    if !table.entry.removed.contains(number) {
                        segment.with_path(games.read_game(number, &mut self.found))?;
                        if let Some(verdict) = judge(&self.found) {
                            return Ok(verdict);
                        }
                    }
                }
            }
            let in_draft = |number| {
                draft.read_game(number, &mut self.found).ok().and_then(|()| judge(&self.found))
            };
            if let Some(verdict) = draft.with_fingerprint(key).find_map(in_draft) {
                return Ok(verdict);
            }
        }
        Ok(Verdict::New)
    }

    /// The segments' live games that are filed under a fingerprint.
    pub fn list(&mut self, key: u64) -> Result<Vec<Candidate>, Error> {
        let mut listed = Vec::new();
        for (place, (segment, table, _)) in self.segments.iter_mut().enumerate() {
            table.pages.trim();
            for game in segment.with_path(table.with_fingerprint(key))? {
                let game = segment.with_path(game)?;
                if !table.entry.removed.contains(game) {
                    listed.push(Candidate {
                        id: segment.with_path(table.id(game))?,
                        segment: place,
                        game,
                    });
                }
            }
        }
        Ok(listed)
    }

    pub fn read(&mut self, candidate: Candidate) -> Result<&GameData, Error> {
        let (segment, _, games) = &mut self.segments[candidate.segment];
        segment.with_path(games.read_game(candidate.game, &mut self.found))?;
        Ok(&self.found)
    }
}
