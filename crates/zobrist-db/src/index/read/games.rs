//! Reading whole games: one, many, or all of them to check the index.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::Range,
};

use rayon::prelude::*;
use roaring::RoaringTreemap;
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
        mut visit: impl FnMut(&mut StoredGame) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut readers = BTreeMap::new();
        'ids: for &id in ids {
            for place in self.places_for(variant, id) {
                let segment = &self.segments[place];
                let (reader, game) = match readers.entry(place) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert((segment.reader()?.passing_through(), segment.blank_game()))
                    }
                };
                if segment.with_path(read_by_id(reader, id, game))? {
                    visit(game)?;
                    continue 'ids;
                }
            }
            return Err(Error::NoSuchGame { id });
        }
        Ok(())
    }

    /// Shows `visit` some games of any variant, each of which must exist, a segment at a time.
    pub(crate) fn for_each_game(
        &self,
        ids: &RoaringTreemap,
        visit: &mut dyn FnMut(&GameData) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for (segment, games) in self.segments.iter().zip(self.locate(ids)?) {
            let (mut reader, mut data) = (segment.reader()?.passing_through(), GameData::default());
            for game in games {
                segment.with_path(reader.read_game(game, &mut data))?;
                visit(&data)?;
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

        self.spellings.iter().try_for_each(|stored| {
            stored.0.with_path(stored.0.pages().and_then(|pages| pages.verify_all()))
        })?;
        let (workers, mut work) = (Workers::new(0), Work::new(Task::Checking, self.games()));
        let (manifest, mut ids) = (self.manifest(), RoaringTreemap::new());
        for (place, segment) in self.segments.iter().enumerate() {
            let next_id = manifest.end_of_ids(place);
            let check = |games| segment.read(|reader| check_games(reader, games, next_id));
            let mut all_plies = 0;
            workers.map_in_order(segment.batches(BATCH), check, |checked| {
                let (games, plies) = checked?;
                (work.done, all_plies) = (work.done + games, all_plies + plies);
                observer(work)
            })?;
            let own = segment.read(|reader| reader.ids(segment.entry.live()))?;
            let is_each_id_new = own.into_iter().all(|id| ids.insert(id));
            segment.with_path(ensure(all_plies == segment.entry.plies && is_each_id_new))?;
        }
        let held = self.read_sources()?.held_by(|_| true);
        self.sources.iter().try_for_each(|file| file.with_path(ensure(held == ids)))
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
