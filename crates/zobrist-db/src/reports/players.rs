//! Who played in a collection, and how their names are spelled.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;
use zobrist::Color;

use crate::{Collection, Error, GameFilter, MissingTags, Search};

/// One spelling of a name. [`Collection::players`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Player {
    /// The name as the games spell it.
    pub name: String,
    /// How many games have it, with either colour.
    pub games: u64,
}

impl Collection {
    /// The spellings of the filter's player in the games that pass it, or every name in those games
    /// if it has no player. The one with the most games comes first. Also counts the games that the
    /// filter dropped for lack of a tag.
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter};
    ///
    /// let games = Collection::from_pgn("a.pgn", "[White \"Tal,M\"] [Black \"Keres\"] * [White \"Mikhail Tal\"] *");
    /// let (players, _) = games.players(&GameFilter::new().player("Tal, Mikhail", None))?;
    /// assert_eq!(Vec::from_iter(players.iter().map(|player| &player.name)), ["Mikhail Tal", "Tal,M"]);
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn players(&self, filter: &GameFilter) -> Result<(Vec<Player>, MissingTags), Error> {
        let mut counts = HashMap::<String, u64>::default();
        let matches = self.for_each_found(&Search::all(filter.clone()), |game| {
            let [white, black] = Color::ALL.map(|color| game.tags.player(color));
            for name in white.into_iter().chain(black.filter(|_| black != white)) {
                match counts.get_mut(name) {
                    Some(games) => *games += 1,
                    None => drop(counts.insert(name.into(), 1)),
                }
            }
            Ok(())
        })?;
        let named = counts.into_iter().filter(|(name, _)| !matches!(name.trim(), "" | "?"));
        let wanted = named.filter(|(name, _)| filter.accepts_player(name));
        let mut players: Vec<_> = wanted.map(|(name, games)| Player { name, games }).collect();
        players
            .sort_unstable_by(|a, b| (Reverse(a.games), &a.name).cmp(&(Reverse(b.games), &b.name)));
        Ok((players, matches.missing_tags))
    }
}
