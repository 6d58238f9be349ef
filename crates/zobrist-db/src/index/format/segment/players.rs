//! Finding a segment's players and their games: by its tables, or else by its columns.

use foldhash::HashMap;
use zobrist::Color;
use zobrist_pgn::Tags;

use crate::index::format::{Decoded, Field, SegmentReader, fault::ensure, players::fide_key};

const SIDES: [Field; 2] = [Field::White, Field::Black];

impl SegmentReader<'_> {
    pub fn has_player_tables(&self) -> bool {
        self.sections.players.is_some()
    }

    /// The rising codes of the names that pass a test. If there are `keys`, each such name must have one.
    pub fn find_names(
        &self,
        keys: Option<&[u64]>,
        is_wanted: &mut dyn FnMut(&str) -> bool,
    ) -> Decoded<Vec<u64>> {
        let codes = match keys.zip(self.sections.players) {
            Some((keys, tables)) => tables.codes(&self.pages, keys)?,
            None => (1..=self.highest_code(Field::White) as u64).collect(),
        };
        let mut wanted = Vec::new();
        for code in codes {
            wanted.extend(is_wanted(self.text(Field::White, code)?).then_some(code));
        }
        Ok(wanted)
    }

    /// The codes of the names that some game gives one of the FIDE ids, and perhaps of another.
    pub fn names_with_fide_ids(&self, ids: &[u64]) -> Decoded<Vec<u64>> {
        if let Some(tables) = self.sections.players {
            return tables.codes(&self.pages, &Vec::from_iter(ids.iter().copied().map(fide_key)));
        }
        let (mut reader, mut fide_ids, mut codes) = (self.fork(), FideIds::default(), Vec::new());
        for game in 0..self.entry.games {
            reader.pages.trim();
            for (id, side) in fide_ids.of(&reader, game)?.into_iter().zip(SIDES) {
                if id.is_some_and(|id| ids.contains(&id)) {
                    codes.push(reader.code(side, game)?);
                }
            }
        }
        Ok(codes)
    }

    pub fn count_games_of(&self, code: u64) -> Decoded<u64> {
        match self.sections.players.filter(|_| self.entry.removed.count() == 0) {
            Some(tables) => Ok(tables.games(&self.pages, code)?.len()),
            None => Ok(self.games_of(&[code])?.len() as u64),
        }
    }

    /// In rising order, the games that have one of some rising codes of names and have not been removed.
    pub fn games_of(&self, codes: &[u64]) -> Decoded<Vec<usize>> {
        let mut games = Vec::new();
        match self.sections.players {
            Some(tables) => {
                for &code in codes {
                    for game in tables.games(&self.pages, code)? {
                        games.push(game? as usize);
                    }
                }
            }
            None if codes.is_empty() => {}
            None => {
                for side in SIDES {
                    let mut game = 0;
                    self.codes(side, 0..self.entry.games, |code| {
                        games.extend(codes.binary_search(&code).is_ok().then_some(game));
                        game += 1;
                        Ok(())
                    })?;
                }
            }
        }
        games.sort_unstable();
        games.dedup();
        games.retain(|&game| !self.entry.removed.contains(game));
        ensure(games.last().is_none_or(|&game| game < self.entry.games)).map(|()| games)
    }
}

/// Reads FIDE ids, which have no column. Only the games whose shape names one are decoded.
#[derive(Default)]
pub(crate) struct FideIds {
    has_id_by_shape: HashMap<u64, bool>,
    tags: Tags,
}

impl FideIds {
    pub fn of(&mut self, segment: &SegmentReader<'_>, game: usize) -> Decoded<[Option<u64>; 2]> {
        let shape = segment.code(Field::Shape, game)?;
        if self.has_id_by_shape.get(&shape) == Some(&false) {
            return Ok([None; 2]);
        }
        segment.tags(game, &mut self.tags)?;
        let has_tag =
            || ["WhiteFideId", "BlackFideId"].iter().any(|name| self.tags.get(name).is_some());
        self.has_id_by_shape.entry(shape).or_insert_with(has_tag);
        Ok(Color::ALL.map(|color| self.tags.fide_id(color)))
    }
}
