//! Deciding whether a game without tags is there already.
//!
//! Nothing tells two such games apart, and self-play gives many equal ones. So they are counted: each
//! that an earlier reading of the input stored stands for one game of this reading, and no more.

use std::{
    ffi::OsString,
    path::{Component, Path},
    sync::Arc,
};

use foldhash::{HashMap, HashSet};

use super::{Copies, PreparedGame, Replacements, Verdict, copies::has_same_notes};
use crate::{Error, index::format::GameData};

/// A longer list of games under one fingerprint is kept, so that equal games take linear time.
const SHORT_LIST: usize = 8;

#[derive(Default)]
pub(crate) struct Untagged {
    input: Arc<str>,
    /// Games from this id on come from this reading.
    first_id: u64,
    /// The inputs that have given this writer games without tags, under their file names.
    earlier_inputs: HashMap<OsString, Vec<Arc<str>>>,
    /// The stored games that already stand for a game of this reading.
    matched: HashSet<u64>,
    /// The games that are left under each fingerprint with a long list, the earliest last.
    long_lists: HashMap<u64, Vec<u64>>,
}

impl Untagged {
    /// Notes which input the next games without tags are from. Returns `true` if the draft must be
    /// sealed first, because it may hold an earlier reading of that input.
    pub fn begin(&mut self, input: &Arc<str>, next_id: u64) -> bool {
        if Arc::ptr_eq(&self.input, input) {
            return false;
        }
        (self.input, self.first_id) = (input.clone(), next_id);
        (self.matched, self.long_lists) = Default::default();
        let file_name = Path::new(&**input).file_name().unwrap_or_default();
        let earlier = self.earlier_inputs.entry(file_name.into()).or_default();
        let is_repeated = earlier.iter().any(|other| is_same_input(other, input));
        earlier.push(input.clone());
        is_repeated
    }

    pub fn judge(
        &mut self,
        game: &PreparedGame,
        copies: &mut Copies<'_>,
        replacements: &Replacements,
    ) -> Result<Verdict, Error> {
        let (keys, new) = (game.fingerprints, &game.data);
        let mut take = |key, has_wanted_notes: &dyn Fn(&GameData) -> bool| {
            self.take(key, copies, |old| has_wanted_notes(old) && old.is_copy_of(new))
        };
        if let Some(old) = take(keys.exact, &|old| has_same_notes(old, new))? {
            return Ok(Verdict::of_same_notes(&old, new));
        }
        if new.notes.is_empty() {
            return Ok(
                take(keys.annotated, &|_| true)?.map_or(Verdict::New, |_| Verdict::Duplicate)
            );
        }
        Ok(match take(keys.bare, &|old| old.notes.is_empty())? {
            None => Verdict::New,
            Some(old) => match replacements.get(old.id) {
                None => Verdict::Annotates(old),
                Some(updated) if updated.notes == new.notes => Verdict::Duplicate,
                Some(_) => Verdict::New,
            },
        })
    }

    /// Matches the earliest stored game under a fingerprint that is still free and passes a test.
    fn take(
        &mut self,
        key: u64,
        copies: &mut Copies<'_>,
        test: impl Fn(&GameData) -> bool,
    ) -> Result<Option<GameData>, Error> {
        let (mut ids, is_long) = match self.long_lists.remove(&key) {
            Some(ids) => (ids, true),
            None => {
                let ids: Vec<_> = copies.list(key)?.into_iter().rev().collect();
                let is_long = ids.len() > SHORT_LIST;
                (ids, is_long)
            }
        };
        let (mut found, mut passed_over) = (None, Vec::new());
        while found.is_none()
            && let Some(id) = ids.pop()
        {
            if id < self.first_id && !self.matched.contains(&id) {
                let old = copies.read(id)?;
                if !is_same_input(&old.source, &self.input) {
                    continue;
                }
                if test(old) {
                    self.matched.insert(id);
                    found = Some(old.clone());
                } else {
                    passed_over.push(id);
                }
            }
        }
        if is_long {
            ids.extend(passed_over.into_iter().rev());
            self.long_lists.insert(key, ids);
        }
        Ok(found)
    }
}

/// Whether one name ends with the other, as `a.pgn` and `club/a.pgn` do. A game of format 1 has no
/// source, and so may be from any input.
fn is_same_input(stored: &str, input: &str) -> bool {
    fn backwards(name: &str) -> impl Iterator<Item = Component<'_>> {
        Path::new(name).components().rev().filter(|part| matches!(part, Component::Normal(_)))
    }
    backwards(stored).zip(backwards(input)).all(|(one, other)| one == other)
}
