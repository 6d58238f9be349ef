//! The names in a collection, kept so that each keystroke need not read every game.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::{Mutex, PoisonError},
};

use zobrist_db::{Collection, IndexError, Player, Progress};
use zobrist_pgn::{GameFilter, PlayerName};
use zobrist_variants::Variant;

/// The one with the most games comes first.
type List = Vec<(PlayerName, Player)>;

#[derive(Default)]
pub(crate) struct Players(Mutex<BTreeMap<Option<Variant>, List>>);

impl Players {
    /// The players that may be meant by the start of a name. The first call reads all the games, and
    /// goes on even if its client leaves, because the next keystroke would only begin it again.
    pub fn completing(
        &self,
        games: &Collection,
        variant: Option<Variant>,
        typed: &str,
        most: usize,
    ) -> Result<Vec<Player>, IndexError> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let list = match known.entry(variant) {
            Entry::Occupied(list) => list.into_mut(),
            Entry::Vacant(place) => {
                let players = match variant {
                    Some(variant) => {
                        games.variant_players(variant, &GameFilter::new(), Progress::ignore)
                    }
                    None => games.players(&GameFilter::new(), Progress::ignore),
                };
                let named = |player: Player| (PlayerName::new(&player.name), player);
                place.insert(players?.0.into_iter().map(named).collect())
            }
        };
        let typed = PlayerName::new(typed);
        let meant = list.iter().filter(|(name, _)| name.may_complete(&typed));
        Ok(meant.take(most).map(|(_, player)| player.clone()).collect())
    }
}
