//! Where an export goes: a file of PGN, a page to print, or a folder of files.

use std::{fmt, io::Write};

use zobrist_output::OutputFolder;
use zobrist_pgn::{Input, Tags};

use super::{
    Piece,
    export::{BLANK_LINE, Exporter, Format},
    sheet,
};
use crate::{
    Collection, Error, ExportOptions, FoundGame, GameFilter, Matches, Search, SplitBy,
    search::Visit,
};

/// Where [`Collection::export_to`] writes.
#[non_exhaustive]
pub enum Destination<'a> {
    /// One text of PGN.
    Pgn(&'a mut dyn Write),
    /// One page of HTML with this title, which shows each game with a diagram at its match.
    Sheet(&'a mut dyn Write, &'a str),
    /// A PGN file for each value. Games that have none go to `unknown.pgn`.
    Folder(&'a mut OutputFolder, SplitBy),
}

impl Destination<'_> {
    fn start(&mut self) -> Result<Format, Error> {
        let Destination::Sheet(out, title) = self else { return Ok(Format::Pgn) };
        out.write_all(sheet::head(title).as_bytes()).map(|()| Format::Sheet).map_err(Error::Output)
    }

    fn write(&mut self, tags: &Tags, before: u64, text: &str) -> Result<(), Error> {
        let written = match self {
            Destination::Pgn(out) | Destination::Sheet(out, _) => out.write_all(text.as_bytes()),
            Destination::Folder(folder, by) => by
                .titles(tags, before)
                .iter()
                .try_for_each(|title| folder.append(title, "pgn", text.as_bytes())),
        };
        written.map_err(Error::Output)
    }
}

impl fmt::Debug for Destination<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Destination").finish_non_exhaustive()
    }
}

impl Collection {
    /// Writes the games that a search asks for, as its [options](Search::export_options) say, and shows `visit` each.
    ///
    /// ```
    /// use zobrist_db::{Collection, Destination, ExportOptions, GameFilter, Search, Strip};
    ///
    /// let (games, mut pgn) = (Collection::from_pgn("club.pgn", "1. e4 {Best.} e5 2. Nf3 *"), Vec::new());
    /// let options = ExportOptions { strip: vec![Strip::COMMENTS], max_ply: Some(2), ..Default::default() };
    /// let search = Search::all(GameFilter::new()).export_options(options);
    /// games.export_to(&search, Destination::Pgn(&mut pgn), |_| Ok(()))?;
    /// assert!(pgn.ends_with(b"1. e4 e5 *\n\n"));
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn export_to(
        &self,
        search: &Search,
        mut destination: Destination<'_>,
        mut visit: impl FnMut(FoundGame) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        let mut before = 0;
        self.search(search, destination.start()?, &mut |game, text| {
            destination.write(&game.tags, before, &text)?;
            before += 1;
            visit(game)
        })
    }

    /// Writes all the games of some other PGN as the options say, with this collection's variant and names of openings.
    /// Bad games, and those of other variants, go out as they stood.
    pub fn rewrite(
        &self,
        pgn: Input,
        options: &ExportOptions,
        mut destination: Destination<'_>,
    ) -> Result<Matches, Error> {
        let mut games = Collection::new().variant(self.variant).threads(self.threads);
        games.add_input(pgn);
        let search = Search::all(GameFilter::new()).export_options(options.clone());
        let format = destination.start()?;
        let (exporter, mut written) = (Exporter::new(self, &search, format)?, Matches::default());
        games.for_each_piece(
            &|game| exporter.content(game, &mut { Visit::START }),
            &mut |piece| match piece {
                Piece::Other(text) if text.trim().is_empty() || format == Format::Sheet => Ok(()),
                Piece::Other(text) => destination.write(
                    &Tags::new(),
                    written.given,
                    &[text.trim(), BLANK_LINE].concat(),
                ),
                Piece::Game(_, game) => {
                    written.results.count(game.result);
                    written.cut_short += u64::from(game.is_cut_short);
                    written.given += 1;
                    destination.write(&game.tags, written.given - 1, &game.pgn)
                }
            },
        )?;
        Ok(Matches { games: written.given, ..written })
    }
}
