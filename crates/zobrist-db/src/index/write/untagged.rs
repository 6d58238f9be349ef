//! Deciding whether a game without tags is there already.
//!
//! Nothing tells two such games apart, and self-play gives many equal ones. So they are counted: each
//! that an earlier reading of the input stored stands for one game of this reading, and no more.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::{Copies, PreparedGame, Replacements, Verdict, copies::Candidate, ledger::Ledger};
use crate::Error;

/// A longer list of games under one fingerprint is kept, so that equal games take linear time.
const SHORT_LIST: usize = 8;

/// One reading of an input.
#[derive(Default)]
pub(crate) struct Reading {
    /// The number of its source.
    pub source: usize,
    /// The sources whose games may be from an earlier reading of the input.
    earlier: Vec<usize>,
    /// Games from this id on come from this reading.
    first_id: u64,
    /// The stored games that already stand for a game of this reading.
    matched: HashSet<u64>,
    /// The games that are left under each fingerprint with a long list, the earliest last. They hold
    /// only while no segment moves.
    long_lists: HashMap<u64, Vec<Candidate>>,
}

impl Reading {
    pub fn new(source: usize, earlier: Vec<usize>, next_id: u64) -> Reading {
        Reading { source, earlier, first_id: next_id, ..Reading::default() }
    }

    /// What a checkpoint must keep.
    pub fn state(&self) -> (u64, Vec<u64>) {
        (self.first_id, self.matched.iter().copied().collect())
    }

    pub fn go_on_from(&mut self, first_id: u64, matched: Vec<u64>) {
        (self.first_id, self.matched) = (first_id, matched.into_iter().collect());
    }

    pub fn forget_lists(&mut self) {
        self.long_lists.clear();
    }

    /// Matches a game without tags with the earliest copy that is still free.
    pub fn judge(
        &mut self,
        game: &PreparedGame,
        copies: &mut Copies<'_>,
        replacements: &Replacements,
        ledger: &Ledger,
    ) -> Result<Verdict, Error> {
        for key in game.fingerprints.of_copies(&game.data) {
            let (mut left, is_long) = match self.long_lists.remove(&key) {
                Some(left) => (left, true),
                None => {
                    let mut all = copies.list(key)?;
                    let is_long = all.len() > SHORT_LIST;
                    let is_earlier = |id| {
                        self.earlier.iter().any(|&source| ledger.sources.0[source].ids.contains(id))
                    };
                    all.retain(|old| old.id < self.first_id && is_earlier(old.id));
                    all.sort_unstable_by_key(|old| Reverse(old.id));
                    (all, is_long)
                }
            };
            let (mut verdict, mut passed_over) = (None, Vec::new());
            while verdict.is_none()
                && let Some(old) = left.pop()
            {
                if !self.matched.contains(&old.id) {
                    verdict = Verdict::between(replacements.latest(copies.read(old)?), &game.data);
                    match verdict {
                        Some(_) => drop(self.matched.insert(old.id)),
                        None => passed_over.push(old),
                    }
                }
            }
            if is_long {
                left.extend(passed_over.into_iter().rev());
                self.long_lists.insert(key, left);
            }
            if let Some(verdict) = verdict {
                return Ok(verdict);
            }
        }
        Ok(Verdict::New)
    }
}
