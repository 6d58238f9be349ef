//! Reading whole games: one, many, or all of them to check the index.

use std::ops::Range;

use rayon::prelude::*;
use zobrist_variants::Variant;

use super::Segment;
use crate::{
    Error, Index, StoredGame, Task, Work,
    index::{
        Workers,
        format::{Decoded, GameData, SegmentReader, fault::ensure},
    },
};

/// How many games one thread reads in a row.
const BATCH: usize = 256;

impl Index {
    /// The game with this id, of any variant, if there is one.
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn stored_game(&self, id: u64) -> Result<Option<StoredGame>, Error> {
        let Some((place, number)) = self.find_id(id)? else { return Ok(None) };
        let segment = &self.segments[place];
        let mut game = segment.blank_game();
        segment.read(|mut reader| reader.read_game(number, &mut game.data))?;
        Ok(Some(game))
    }

    /// Shows `visit` the games with some ids, each of which must exist. Rising ids are the fastest.
    pub(crate) fn read_games(
        &self,
        variant: Variant,
        ids: &[u64],
        mut visit: impl FnMut(&StoredGame) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for ids in ids.chunk_by(|&a, &b| self.place_of(variant, a) == self.place_of(variant, b)) {
            let segment =
                self.segment_of(variant, ids[0]).ok_or(Error::NoSuchGame { id: ids[0] })?;
            let (mut reader, mut game) =
                (segment.reader()?.passing_through(), segment.blank_game());
            for &id in ids {
                if segment.with_path(read_by_id(&mut reader, id, &mut game))? {
                    visit(&game)?
                } else {
                    return Err(Error::NoSuchGame { id });
                }
            }
        }
        Ok(())
    }

    /// Verifies every checksum, and replays every game and variation.
    ///
    /// # Errors
    ///
    /// With the first damage.
    pub fn check(&self) -> Result<(), Error> {
        self.check_with(|_| Ok(()))
    }

    /// As [`Index::check`], and tells `observer` how far it has come. That can end the work by failing.
    ///
    /// # Errors
    ///
    /// With the first damage, or with the error of `observer`.
    pub fn check_with(
        &self,
        mut observer: impl FnMut(Work) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let verify = |segment: &Segment| segment.read(|reader| reader.pages.verify_all());
        self.segments.par_iter().map(verify).find_first(Result::is_err).unwrap_or(Ok(()))?;
        self.names.iter().try_for_each(|names| names.read(|names| names.all().map(drop)))?;

        let (workers, mut work) = (Workers::new(0), Work::new(Task::Checking, self.games()));
        let manifest = Index { old_manifest: None, ..self.clone() }.manifest();
        for (place, segment) in self.segments.iter().enumerate() {
            let next_id = manifest.end_of_ids(place);
            let check = |games| segment.read(|reader| check_games(reader, games, next_id));
            let mut all_plies = 0;
            workers.map_in_order(segment.batches(BATCH), check, |checked| {
                let (games, plies) = checked?;
                (work.done, all_plies) = (work.done + games, all_plies + plies);
                observer(work)
            })?;
            segment.with_path(ensure(all_plies == segment.entry.plies))?;
        }
        Ok(())
    }
}

fn read_by_id(reader: &mut SegmentReader<'_>, id: u64, game: &mut StoredGame) -> Decoded<bool> {
    let Some(number) = reader.game_with_id(id)? else { return Ok(false) };
    reader.read_game(number, &mut game.data).map(|()| true)
}

/// Returns how many of the games have not been removed, and their plies. No id may reach `next_id`.
fn check_games(
    reader: SegmentReader<'_>,
    games: Range<usize>,
    next_id: u64,
) -> Decoded<(u64, u64)> {
    let (mut reader, mut data) = (reader.passing_through(), GameData::default());
    let (mut count, mut plies) = (0, 0);
    for game in games {
        let following = if game + 1 < reader.entry.games { reader.id(game + 1)? } else { next_id };
        ensure(reader.id(game)? < following)?;
        if !reader.entry.removed.contains(game) {
            reader.read_game(game, &mut data)?;
            data.check()?;
            (count, plies) = (count + 1, plies + data.line().plies() as u64);
        }
    }
    Ok((count, plies))
}
