//! Reading a user's file so that it can be written back whole.

use std::io::Write;

use super::{OpenPart, export::BLANK_LINE};
use crate::{
    Collection, Error, GameFilter, GameTree, MissingTags, Position, ReplayedGame, Summary, Variant,
    search::PgnGame,
};

/// A part of a file. The texts of all its pieces, joined, are the file.
#[derive(Clone, Debug)]
pub(crate) enum Piece<T> {
    /// A good game of the collection's variant with its id. It may have bad variations.
    Game(u64, T),
    /// What stands between such games: white space, remarks, bad games and those of other variants.
    Other(String),
}

impl Collection {
    /// Writes the text of the games' files, with the glyphs, comments and variations that `annotate` appends to each
    /// standard game that passes a filter. Nothing else changes, and bad games stay. The observer does not hear of them.
    pub fn annotate(
        &self,
        filter: &GameFilter,
        out: &mut dyn Write,
        annotate: impl Fn(&mut GameTree) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let filter = &*self.resolved(filter)?;
        let text = |game: ReplayedGame<'_>| {
            let record = game.record(Position::START)?;
            if !filter.matches_game(game, &mut MissingTags::default()) {
                return Ok(record.text().into());
            }
            let mut tree = record.salvaged_tree();
            annotate(&mut tree)?;
            record.text_with_notes(&tree).map_err(Error::bad_game)
        };
        let mut write = |(Piece::Game(_, text) | Piece::Other(text)): Piece<String>| {
            out.write_all(text.as_bytes()).map_err(Error::Output)
        };
        self.quietly().variant(Variant::Standard).for_each_piece(&text, &mut write).map(drop)
    }

    /// Gives `take` the pieces of every input in their order, with each game as `map` makes it on any
    /// thread. The observer is told of bad variations too.
    pub(crate) fn for_each_piece<T: Send>(
        &self,
        map: &(dyn Fn(ReplayedGame<'_>) -> Result<T, Error> + Sync),
        take: &mut dyn FnMut(Piece<T>) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        let (games, mut last_input, mut total) =
            (self.clone().variations(false).salvage(true), None, Summary::default());
        let mut parts = games.parts.iter().cloned();
        games.for_each_part(self.variant, &mut |part, meter| {
            let alone = Collection { parts: parts.next().into_iter().collect(), ..games.clone() };
            match part {
                OpenPart::Index { first_id, .. } => {
                    last_input = Some("".into());
                    let take_game = |id, game| {
                        take(Piece::Other(BLANK_LINE.into()))?;
                        take(Piece::Game(first_id + id, game))
                    };
                    total.games += alone.map_games(&GameFilter::new(), map, take_game)?.games;
                }
                OpenPart::Pgn(pgn) => {
                    let visit = |games: &mut Vec<_>, _, game: PgnGame<'_>| {
                        games.push(map(ReplayedGame::read(game)))
                    };
                    let read = pgn.read(meter, &Vec::new, &visit, &mut |batch| {
                        if last_input
                            .replace(batch.input.clone())
                            .is_some_and(|last| last != batch.input)
                        {
                            take(Piece::Other(BLANK_LINE.into()))?;
                        }
                        let mut games = (batch.first_id..).zip(batch.output);
                        batch.other_text.into_iter().try_for_each(|text| {
                            take(Piece::Other(text))?;
                            games.next().map_or(Ok(()), |(id, game)| take(Piece::Game(id, game?)))
                        })
                    })?;
                    total.games += read.games;
                    total.filtered += read.filtered;
                    total.skipped += read.skipped;
                }
            }
            Ok(())
        })?;
        Ok(total)
    }
}
