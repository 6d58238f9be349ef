//! Building segments again: to merge them, or to replace some of their games.

use std::ops::Range;

use super::{Draft, PreparedGame, Replacements, draft::estimated_cost};
use crate::{
    Error, IndexWriter, Task, Work,
    index::{
        Workers,
        format::{Decoded, GameData, ReplayBuffer, SegmentReader, fault::ensure},
    },
};

impl IndexWriter {
    pub(crate) fn is_compact(&self, places: Range<usize>) -> bool {
        match &self.index.segments[places] {
            [only] => only.entry.removed.count() == 0 && only.sections.is_current(),
            all => all.is_empty(),
        }
    }

    /// The last segments are merged once four or more are none over twice the size of those after it.
    /// That keeps the number of segments, and of times that a game is written, logarithmic.
    pub(crate) fn start_of_small_tail(&self, places: Range<usize>) -> Option<usize> {
        const FEWEST: usize = 4;
        let (segments, room) = (&self.index.segments[places.clone()], self.draft_memory() / 4 * 3);
        let mut tail = 0u64;
        let costs = segments.iter().rev().map(|segment| estimated_cost(&segment.entry));
        let small = costs.take_while(|&cost| {
            let joins = (tail == 0 || cost / 2 <= tail) && tail.saturating_add(cost) <= room;
            tail = tail.saturating_add(cost);
            joins
        });
        Some(small.count()).filter(|&count| count >= FEWEST).map(|count| places.end - count)
    }

    /// Builds some segments of one variant again, with their replacements and without their removed games. Each game
    /// keeps its id. The draft must be empty, to leave the memory free. A failure changes nothing.
    pub(crate) fn rewrite(&mut self, places: Range<usize>, task: Task) -> Result<(), Error> {
        const BATCH: usize = 64;
        let (workers, memory) = (Workers::new(self.storage.threads), self.draft_memory());
        let IndexWriter { index, replacements, storage, observer, .. } = self;
        let old = &index.segments[places.clone()];
        let mut work = Work::new(task, old.iter().map(|segment| segment.entry.live_games()).sum());
        let (mut draft, mut new, mut lowest_id) = (Draft::default(), Vec::new(), 0);
        for segment in old {
            let prepare = |games| segment.read(|reader| prepare(reader, games, replacements));
            workers.map_in_order(segment.batches(BATCH), prepare, |games| {
                for game in games? {
                    segment
                        .with_path(ensure((lowest_id..index.next_id).contains(&game.data.id)))?;
                    (lowest_id, work.done) = (game.data.id + 1, work.done + 1);
                    draft.push(&game);
                    if draft.is_full(memory) {
                        new.extend(storage.seal(&mut draft, places.start + new.len())?);
                    }
                }
                observer(work)
            })?;
        }
        new.extend(storage.seal(&mut draft, places.start + new.len())?);
        if let Some(first) = old.first() {
            replacements.forget(first.entry.variant, first.entry.first_id..lowest_id);
        }
        index.segments.splice(places, new);
        Ok(())
    }
}

fn prepare(
    reader: SegmentReader<'_>,
    games: Range<usize>,
    replacements: &Replacements,
) -> Decoded<Vec<PreparedGame>> {
    let (removed, mut reader, mut line) =
        (&reader.entry.removed, reader.passing_through(), ReplayBuffer::default());
    let prepare = |game| {
        let mut data = GameData::default();
        reader.read_game(game, &mut data)?;
        PreparedGame::from_stored(replacements.get(data.id).cloned().unwrap_or(data), &mut line)
    };
    games.filter(|&game| !removed.contains(game)).map(prepare).collect()
}
