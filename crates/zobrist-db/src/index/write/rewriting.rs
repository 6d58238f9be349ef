//! Merging segments.

use std::{iter, ops::Range};

use super::{Draft, PreparedGame, draft::estimated_cost};
use crate::{
    Error, IndexWriter, Task, Work,
    index::{
        Workers,
        format::{Field, GameData, ReplayBuffer, fault::ensure},
        read::{Segment, ids::interleave},
    },
};

/// A game's id, the segment that it is in, and its number there.
type Located<'a> = (u64, &'a Segment, usize);

impl IndexWriter {
    /// Merges the segments of one variant into as few as the memory allows, unless they are one already.
    pub(crate) fn merge_all(&mut self, places: Range<usize>) -> Result<(), Error> {
        let is_compact = match &self.index.segments[places.clone()] {
            [Segment { entry, sections, .. }] => {
                let names_sources = sections.values[Field::Source as usize].len > 0;
                entry.removed.count() == 0
                    && !entry.has_edits
                    && sections.is_current()
                    && !names_sources
            }
            all => all.is_empty(),
        };
        if is_compact { Ok(()) } else { self.merge(places, false) }
    }

    /// The last segments of one kind are merged once four or more are none over twice the size of those after
    /// it. That keeps the number of segments, and of times that a game is written, logarithmic.
    pub(crate) fn merge_small_tail(&mut self, places: Range<usize>) -> Result<(), Error> {
        const FEWEST: usize = 4;
        let (segments, room) = (&self.index.segments[places.clone()], self.draft_memory() / 4 * 3);
        let mut tail = 0u64;
        let costs = segments.iter().rev().map(|segment| estimated_cost(&segment.entry));
        let small = costs.take_while(|&cost| {
            let joins = (tail == 0 || cost / 2 <= tail) && tail.saturating_add(cost) <= room;
            tail = tail.saturating_add(cost);
            joins
        });
        match small.count() {
            ..FEWEST => Ok(()),
            count => self.merge(places.end - count..places.end, segments[0].entry.has_edits),
        }
    }

    /// Builds some segments of one variant again, without their removed games. Each game keeps its id. The
    /// drafts must be empty, to leave the memory free. A failure changes nothing.
    fn merge(&mut self, places: Range<usize>, has_edits: bool) -> Result<(), Error> {
        const BATCH: usize = 64;
        let (workers, memory) = (Workers::new(self.storage.threads), self.draft_memory());
        let IndexWriter { index, storage, observer, .. } = self;
        let old = &index.segments[places.clone()];
        let mut work =
            Work::new(Task::Merging, old.iter().map(|segment| segment.entry.live_games()).sum());
        let (ordered, edits) =
            old.split_at(old.partition_point(|segment| !segment.entry.has_edits));
        let edited = edits.iter().flat_map(live_games).collect::<Result<_, _>>()?;
        let mut games = interleave(ordered.iter().flat_map(live_games), edited, |game| game.0);
        let batches = iter::from_fn(|| {
            Some(Vec::from_iter(games.by_ref().take(BATCH))).filter(|batch| !batch.is_empty())
        });

        let (mut draft, mut new, mut lowest_id) = (Draft::default(), Vec::new(), 0);
        workers.map_in_order(batches, prepare, |games| {
            for (segment, game) in games? {
                segment.with_path(ensure((lowest_id..index.next_id).contains(&game.data.id)))?;
                (lowest_id, work.done) = (game.data.id + 1, work.done + 1);
                draft.push(&game);
                if draft.is_full(memory) {
                    new.extend(storage.seal(&mut draft, has_edits, places.start + new.len())?);
                }
            }
            observer(work)
        })?;
        new.extend(storage.seal(&mut draft, has_edits, places.start + new.len())?);
        drop(games);
        index.segments.splice(places, new);
        self.reading.forget_lists();
        Ok(())
    }
}

fn live_games(segment: &Segment) -> impl Iterator<Item = Result<Located<'_>, Error>> {
    let (ids, error) = match segment.read(|reader| reader.ids(segment.entry.live())) {
        Ok(ids) => (ids, None),
        Err(error) => (Vec::new(), Some(Err(error))),
    };
    ids.into_iter()
        .zip(segment.entry.live())
        .map(move |(id, game)| Ok((id, segment, game)))
        .chain(error)
}

fn prepare(games: Vec<Result<Located<'_>, Error>>) -> Result<Vec<(&Segment, PreparedGame)>, Error> {
    let games = games.into_iter().collect::<Result<Vec<_>, _>>()?;
    let (mut buffer, mut prepared) = (ReplayBuffer::default(), Vec::new());
    for games in games.chunk_by(|a, b| std::ptr::eq(a.1, b.1)) {
        let segment = games[0].1;
        let mut reader = segment.reader()?.passing_through();
        for &(.., game) in games {
            let mut data = GameData::default();
            let game = reader
                .read_game(game, &mut data)
                .and_then(|()| PreparedGame::from_stored(data, &mut buffer));
            prepared.push((segment, segment.with_path(game)?));
        }
    }
    Ok(prepared)
}
