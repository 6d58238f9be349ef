//! Who played in a collection, and how their names are spelled.

use crate::{
    Collection, Error, GameFilter, Index, MissingTags, Player, Query,
    collection::OpenPart,
    filter::{
        Party,
        people::{Census, Pairing},
    },
    search::PgnGame,
};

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
        let query = Query::new(self.variant.start()).filter(self.resolve_names(filter.clone())?);
        let (filter, mut census, mut missing_tags) =
            (&query.filter, Census::default(), MissingTags::default());
        self.for_each_part(self.variant, &mut |part, meter| match part {
            OpenPart::Index { index, bytes, .. } => {
                missing_tags += index.count_players(&query, &mut census)?;
                meter.reach(bytes)
            }
            OpenPart::Pgn(pgn) => {
                let read = |(games, missing): &mut (Vec<_>, _), _, game: PgnGame<'_>| {
                    games.extend(filter.passes(game, missing).then(|| Pairing::of(game.tags())));
                };
                pgn.read(meter, &Default::default, &read, &mut |batch| {
                    missing_tags += batch.output.1;
                    for game in batch.output.0 {
                        census.add(
                            &game,
                            game.names.each_ref().map(|name| filter.accepts_player(name)),
                        );
                    }
                    Ok(())
                })?;
                Ok(())
            }
        })?;
        let aliases = self
            .indexes()
            .map(Index::aliases)
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>, _>>()?;
        let people =
            filter.names_of(Party::Player).into_iter().flatten().filter(|name| name.is_full());
        let known = people.filter_map(|name| {
            Some(name.met()?.matched.into_iter().map(|spelling| spelling.name).collect())
        });
        Ok((census.into_players(&aliases, &Vec::from_iter(known)), missing_tags))
    }
}
