//! Finding the stored copies of a new game.

use super::{Draft, PreparedGame, Replacements, StoredFingerprints};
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
    segments: &'a [Segment],
    /// One for each segment that has been looked in.
    readers: Vec<Option<SegmentReader<'a>>>,
    filter: &'a StoredFingerprints,
    /// The places of the segments that the filter does not cover.
    uncovered: Vec<usize>,
    /// The game that was last looked at.
    found: GameData,
}

impl<'a> Copies<'a> {
    pub fn new(segments: &'a [Segment], filter: &'a StoredFingerprints) -> Copies<'a> {
        let uncovered =
            (0..segments.len()).filter(|&place| !filter.covers(&segments[place])).collect();
        Copies {
            segments,
            readers: segments.iter().map(|_| None).collect(),
            filter,
            uncovered,
            found: GameData::default(),
        }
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
            let mut verdict = None;
            self.for_each(key, &mut |copies, segment, game| {
                verdict = judge(copies.read(Candidate { id: 0, segment, game })?);
                Ok(verdict.is_none())
            })?;
            let in_draft = |number| {
                draft.read_game(number, &mut self.found).ok().and_then(|()| judge(&self.found))
            };
            if let Some(verdict) =
                verdict.or_else(|| draft.with_fingerprint(key).find_map(in_draft))
            {
                return Ok(verdict);
            }
        }
        Ok(Verdict::New)
    }

    /// The segments' live games that are filed under a fingerprint.
    pub fn list(&mut self, key: u64) -> Result<Vec<Candidate>, Error> {
        let (mut listed, segments) = (Vec::new(), self.segments);
        self.for_each(key, &mut |copies, segment, game| {
            listed.push(Candidate {
                id: segments[segment].with_path(copies.reader(segment)?.id(game))?,
                segment,
                game,
            });
            Ok(true)
        })?;
        Ok(listed)
    }

    /// Shows `visit` the place of the segment and the number of each of those games, while it returns `true`.
    #[inline]
    fn for_each(
        &mut self,
        key: u64,
        visit: &mut dyn FnMut(&mut Self, usize, usize) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let may_be_anywhere = self.filter.may_hold(key);
        for number in 0..if may_be_anywhere { self.segments.len() } else { self.uncovered.len() } {
            let place = if may_be_anywhere { number } else { self.uncovered[number] };
            let segment = &self.segments[place];
            let table = self.reader(place)?.fork();
            for game in segment.with_path(table.with_fingerprint(key))? {
                let game = segment.with_path(game)?;
                if !segment.entry.removed.contains(game) && !visit(self, place, game)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn reader(&mut self, place: usize) -> Result<&mut SegmentReader<'a>, Error> {
        Ok(match &mut self.readers[place] {
            Some(reader) => reader,
            unopened => unopened.insert(self.segments[place].reader()?.passing_through()),
        })
    }

    pub fn read(&mut self, candidate: Candidate) -> Result<&GameData, Error> {
        let (segment, mut found) =
            (&self.segments[candidate.segment], std::mem::take(&mut self.found));
        segment.with_path(self.reader(candidate.segment)?.read_game(candidate.game, &mut found))?;
        self.found = found;
        Ok(&self.found)
    }
}
