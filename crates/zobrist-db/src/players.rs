//! Who played in a collection, and how their names are spelled.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist::Color;
use zobrist_pgn::{GameFilter, MissingTags, ReadError};
use zobrist_variants::Variant;

use crate::{Collection, IndexError, Progress, Search, Searchable};

/// One spelling of a name. [`Collection::players`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// # Errors
    ///
    /// As for [`Collection::find`].
    ///
    /// ```
    /// use zobrist_db::{Collection, Progress};
    /// use zobrist_pgn::GameFilter;
    ///
    /// let mut games = Collection::new();
    /// games.add_bytes("a.pgn", &b"[White \"Tal,M\"] [Black \"Keres\"] * [White \"Mikhail Tal\"] *"[..]);
    /// let (players, _) = games.players(&GameFilter::new().player("Tal, Mikhail", None), Progress::ignore)?;
    /// assert_eq!(Vec::from_iter(players.iter().map(|player| &player.name)), ["Mikhail Tal", "Tal,M"]);
    /// # Ok::<(), zobrist_db::IndexError>(())
    /// ```
    pub fn players<E: From<ReadError> + From<IndexError>>(
        &self,
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<(Vec<Player>, MissingTags), E> {
        self.players_in(&Search::all(filter.clone()), filter, watch)
    }

    /// As [`Collection::players`], in the games of a variant.
    ///
    /// # Errors
    ///
    /// As for [`Collection::find`].
    pub fn variant_players<E: From<ReadError> + From<IndexError>>(
        &self,
        variant: Variant,
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<(Vec<Player>, MissingTags), E> {
        self.players_in(&Search::variant_games(variant, filter.clone()), filter, watch)
    }

    fn players_in<E: From<ReadError> + From<IndexError>>(
        &self,
        search: &Search<impl Searchable>,
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<(Vec<Player>, MissingTags), E> {
        let mut counts = HashMap::<String, u64>::default();
        let matches = self.find(search, watch, |game| {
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
