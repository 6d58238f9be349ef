//! Deciding whom the names in a filter mean among a collection's games.

use zobrist_pgn::GameFilter;

use super::{Collection, part::Part};
use crate::IndexError;

impl Collection {
    /// The filter with its names fitted to these games: a name that is nobody's surname matches given
    /// names instead. PGN is read up to the first game with the surname. A stream cannot be read
    /// twice, so with one among the parts a name stays a surname.
    ///
    /// # Errors
    ///
    /// If an index is damaged.
    ///
    /// ```
    /// use zobrist_db::Collection;
    /// use zobrist_pgn::{GameFilter, GameResult, Tags};
    ///
    /// let mut games = Collection::new();
    /// games.add_bytes("a.pgn", &b"[White \"Shaked, Tal\"] [Black \"Tal, Mikhail\"] *"[..]);
    /// let finds = |typed, name| {
    ///     let filter = games.resolve_names(GameFilter::new().player(typed, None)).unwrap();
    ///     filter.matches(&Tags::from_iter([("White", name)]), GameResult::Draw)
    /// };
    /// assert!(finds("mikhail", "Tal, Mikhail") && !finds("tal", "Shaked, Tal"));
    /// ```
    pub fn resolve_names(&self, filter: GameFilter) -> Result<GameFilter, IndexError> {
        if self.parts.iter().flat_map(Part::sources).any(|source| source.is_stream()) {
            return Ok(filter);
        }
        filter.or_given_names(|surname| self.has_game(surname))
    }

    fn has_game(&self, filter: GameFilter) -> Result<bool, IndexError> {
        for part in &self.parts {
            let has_game = match part {
                Part::Index { index, .. } => index.has_game(&filter)?,
                // The question itself will report what cannot be read.
                Part::Pgn(sources) => self
                    .reader_of(sources)?
                    .filter(filter.clone())
                    .headers()
                    .any(|game| game.is_ok()),
            };
            if has_game {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
