//! The names in a collection, kept so that each keystroke need not read every game.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Mutex, PoisonError},
};

use serde::Serialize;
use zobrist_db::{Collection, Error, GameFilter, Player, PlayerName, Variant};

/// The one with the most games comes first.
type List = Vec<(Vec<PlayerName>, Person)>;

/// The spellings that the collection takes to be one player's.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Person {
    name: String,
    games: u64,
    spellings: Vec<String>,
}

pub(crate) struct Players {
    games: Collection,
    known: Mutex<BTreeMap<Variant, List>>,
}

impl Players {
    pub fn new(games: Collection) -> Players {
        Players { games, known: Mutex::default() }
    }

    /// The players that may be meant by the start of a name. The first call reads all the games, and
    /// goes on even if its client leaves, because the next keystroke would only begin it again.
    pub fn completing(
        &self,
        variant: Variant,
        typed: &str,
        most: usize,
    ) -> Result<Vec<Person>, Error> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let list = match known.entry(variant) {
            Entry::Occupied(list) => list.into_mut(),
            Entry::Vacant(place) => {
                let players = self.games.clone().variant(variant).players(&GameFilter::new());
                place.insert(people(players?.0))
            }
        };
        let typed = PlayerName::new(typed);
        let meant =
            list.iter().filter(|(names, _)| names.iter().any(|name| name.may_complete(&typed)));
        Ok(meant.take(most).map(|(_, person)| person.clone()).collect())
    }
}

fn people(players: Vec<Player>) -> List {
    let mut people = BTreeMap::new();
    for Player { name, games, person: key, .. } in players {
        let new = || (Vec::new(), Person { name: key.clone(), games: 0, spellings: Vec::new() });
        let (names, person) = people.entry(key.clone()).or_insert_with(new);
        names.push(PlayerName::new(&name));
        person.spellings.push(name);
        person.games += games;
    }
    let mut list = Vec::from_iter(people.into_values());
    list.sort_by_key(|(_, person)| !person.games);
    list
}
