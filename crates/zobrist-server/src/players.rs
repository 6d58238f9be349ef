//! The names in a collection, kept so that each keystroke need not read every game.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Mutex, PoisonError},
};

use zobrist_db::{Collection, Error, GameFilter, Player, PlayerName, Variant};

/// The one with the most games comes first.
type List = Vec<(PlayerName, Player)>;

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
    ) -> Result<Vec<Player>, Error> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let list = match known.entry(variant) {
            Entry::Occupied(list) => list.into_mut(),
            Entry::Vacant(place) => {
                let players = self.games.clone().variant(variant).players(&GameFilter::new());
                let named = |player: Player| (PlayerName::new(&player.name), player);
                place.insert(players?.0.into_iter().map(named).collect())
            }
        };
        let typed = PlayerName::new(typed);
        let meant = list.iter().filter(|(name, _)| name.may_complete(&typed));
        Ok(meant.take(most).map(|(_, player)| player.clone()).collect())
    }
}
