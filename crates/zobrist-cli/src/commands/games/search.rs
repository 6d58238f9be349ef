//! Finding the games that match, in indexes and PGN alike.

use anyhow::Result;
use zobrist_db::{FoundGame, Index, Matching, Query};
use zobrist_pgn::{Reader, Record};

use crate::{
    args::Collection,
    reading::{Monitor, ReadArgs},
};

/// Takes a game, with its PGN if that is wanted.
pub type Give<'a> = &'a mut dyn FnMut(FoundGame, String) -> Result<()>;

/// Gives the first games that match, and counts them all.
pub struct Search<'a> {
    pub query: Query,
    pub matching: Matching,
    pub wants_pgn: bool,
    pub limit: u64,
    pub give: Give<'a>,
    /// How many games the collections so far hold, and how many of them match.
    pub seen: u64,
    pub found: u64,
}

impl Search<'_> {
    pub fn run(
        mut self,
        collections: Vec<Collection>,
        read: &ReadArgs,
        monitor: &mut Monitor,
    ) -> Result<u64> {
        for collection in collections {
            match collection {
                Collection::Index(index) => self.search_index(&index)?,
                Collection::Pgn(inputs) => self.search_pgn(read.reader(inputs), monitor)?,
            }
        }
        monitor.hide();
        Ok(self.found)
    }

    fn search_index(&mut self, index: &Index) -> Result<()> {
        for game in index.find_games(&self.query, self.matching) {
            let mut game = game?;
            if self.found < self.limit {
                let tree = self.wants_pgn.then(|| index.game(game.id)).transpose()?.flatten();
                game.id += self.seen;
                (self.give)(game, tree.map(|tree| tree.to_pgn()).transpose()?.unwrap_or_default())?;
            }
            self.found += 1;
        }
        self.seen += index.games();
        Ok(())
    }

    fn search_pgn(&mut self, reader: Reader, monitor: &mut Monitor) -> Result<()> {
        monitor.next_reader();
        let summary = reader.run(
            || (Vec::new(), 0),
            |(games, id), record| {
                let game = self.query.find_in(record, *id, self.matching);
                games.extend(game.map(|game| (game, self.wants_pgn.then(|| to_pgn(record)))));
                *id += 1;
            },
            |batch| -> Result<()> {
                monitor.watch(&batch)?;
                for (mut game, pgn) in batch.output.0 {
                    if self.found < self.limit {
                        game.id += self.seen + batch.games_before;
                        (self.give)(game, pgn.unwrap_or_default())?;
                    }
                    self.found += 1;
                }
                Ok(())
            },
        )?;
        self.seen += summary.games;
        Ok(())
    }
}

/// A game with its annotations. If a variation is bad, the text goes out as it came, to lose nothing.
fn to_pgn(record: &Record) -> String {
    let exported = record.tree().ok().and_then(|tree| tree.to_pgn().ok());
    exported.unwrap_or_else(|| format!("{}\n\n", record.text()))
}
