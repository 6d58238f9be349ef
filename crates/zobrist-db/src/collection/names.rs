//! Deciding whom the names in a filter mean among a collection's games.

use super::Part;
use crate::{Collection, Error, GameFilter};

impl Collection {
    /// The filter with its names fitted to these games: a name that is nobody's surname matches given
    /// names instead. PGN is read up to the first game with the surname. A stream cannot be read
    /// twice, so with one among the parts a name stays a surname.
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter, GameResult, Tags};
    ///
    /// let games = Collection::from_pgn("a.pgn", "[White \"Shaked, Tal\"] [Black \"Tal, Mikhail\"] *");
    /// let finds = |typed, name| {
    ///     let filter = games.resolve_names(GameFilter::new().player(typed, None)).unwrap();
    ///     filter.matches(&Tags::from_iter([("White", name)]), GameResult::Draw)
    /// };
    /// assert!(finds("mikhail", "Tal, Mikhail") && !finds("tal", "Shaked, Tal"));
    /// ```
    pub fn resolve_names(&self, filter: GameFilter) -> Result<GameFilter, Error> {
        if self.parts.iter().flat_map(Part::sources).any(|source| source.is_stream()) {
            return Ok(filter);
        }
        filter.or_given_names(|surname| self.has_game(surname))
    }

    fn has_game(&self, filter: GameFilter) -> Result<bool, Error> {
        for part in &self.parts {
            let has_game = match part {
                Part::Index { index, .. } => index.has_game(&filter)?,
                // The question itself will report what cannot be read.
                Part::Pgn(sources) => self
                    .reader_of(sources)?
                    .headers()
                    .flatten()
                    .any(|game| filter.matches(game.tags(), game.result())),
            };
            if has_game {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
