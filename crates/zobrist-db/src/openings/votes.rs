//! Naming a position by what its games' own tags agree on.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::Opening;

/// How many games carry each pair of `ECO` and `Opening` tags.
#[derive(Default)]
pub(crate) struct Votes {
    /// Under the code, a line feed and the name, so that counting a game allocates nothing.
    games: HashMap<String, u64>,
    key: String,
}

impl Votes {
    pub fn add(&mut self, eco: &str, name: &str, games: u64) {
        let [eco, name] = [eco, name].map(|tag| tag.trim().trim_start_matches('?'));
        if eco.is_empty() && name.is_empty() {
            return;
        }
        self.key.clear();
        self.key.extend([eco, "\n", name]);
        match self.games.get_mut(&self.key) {
            Some(count) => *count += games,
            None => drop(self.games.insert(self.key.clone(), games)),
        }
    }

    pub fn merge(&mut self, other: Votes) {
        for (key, games) in other.games {
            *self.games.entry(key).or_default() += games;
        }
    }

    /// The opening that more than half of the tagged games agree on. Failing that, its family (the
    /// name up to a colon or comma) with the lowest code that it has; failing that, the code alone.
    pub fn winner(&self) -> Option<Opening> {
        let family = |name| str::split(name, [':', ',']).next().filter(|name| !name.is_empty());
        let (eco, name) = (self.majority(|eco, name| Some((eco, name))))
            .or_else(|| {
                let winner = self.majority(|_, name| family(name))?;
                let members = self.pairs().filter(|&(_, name, _)| family(name) == Some(winner));
                let codes = members.map(|(eco, ..)| eco).filter(|eco| !eco.is_empty());
                Some((codes.min().unwrap_or_default(), winner))
            })
            .or_else(|| self.majority(|eco, _| (!eco.is_empty()).then_some((eco, ""))))?;
        Some(Opening { eco: eco.into(), name: name.into() })
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.games
            .iter()
            .filter_map(|(key, &games)| key.split_once('\n').map(|(eco, name)| (eco, name, games)))
    }

    fn majority<'a, K: Ord>(&'a self, side: impl Fn(&'a str, &'a str) -> Option<K>) -> Option<K> {
        let mut sides = BTreeMap::new();
        for (eco, name, games) in self.pairs() {
            *sides.entry(side(eco, name)).or_insert(0) += games;
        }
        let total: u64 = sides.values().sum();
        sides.into_iter().find(|&(_, games)| 2 * games > total)?.0
    }
}
