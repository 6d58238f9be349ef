//! Changing a store: each change is a new run, and the last runs are merged once they have grown.

use std::{iter::Peekable, path::Path};

use super::{
    Store, drop_replaced, find,
    folder::{self, LockedFolder},
    record::Record,
    run::{Cursor, Run, RunWriter},
};
use crate::Error;

/// A run is merged with the later ones unless it is so many times their size. A look-up reads each run.
const SIZE_RATIO: u64 = 8;

/// A name comes from an engine, so it may be anything.
pub(super) fn stored_name(engine: &str) -> String {
    let name: String =
        engine.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(250).collect();
    if name.is_empty() { "?".into() } else { name }
}

impl Store {
    /// Adds the results that are deeper or longer than the same engine's, and counts them. The records come in order, and
    /// their `engine` is a place in `engines`.
    pub(crate) fn add(
        &mut self,
        engines: &[&str],
        records: &mut dyn Iterator<Item = Result<Record, Error>>,
    ) -> Result<u64, Error> {
        let path = self.folder.clone();
        let folder = LockedFolder::new(&path)?;
        *self = Store::open(&path)?;
        let mut names = self.engines().to_vec();
        let numbers = Vec::from_iter(engines.iter().map(|engine| {
            let name = stored_name(engine);
            names.iter().position(|other| *other == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            })
        }));
        if names.len() > usize::from(u16::MAX) {
            return Err(folder.cannot_write()(std::io::Error::other("it has too many engines")));
        }
        let (change, mut added) = (self.runs.last().map_or(0, |run| *run.changes.end()) + 1, 0);
        folder.write_run(change..=change, &names, false, |writer| {
            let (mut cursors, mut records) = (self.cursors(), records.peekable());
            let (mut new, mut old, mut positions) = (Vec::new(), Vec::new(), 0);
            while take_key(&mut records, &mut new)? {
                new.iter_mut()
                    .for_each(|record| record.engine = numbers[usize::from(record.engine)] as u16);
                find(&mut cursors, new[0].key, &mut old)?;
                positions += u64::from(old.is_empty());
                for result in new.chunk_by_mut(|a, b| a.engine == b.engine) {
                    let mut known = Vec::from_iter(
                        old.iter().copied().filter(|old| old.engine == result[0].engine),
                    );
                    let result = match known.first().copied() {
                        Some(head) if !result[0].exceeds(&head) => continue,
                        Some(head) if head.depth > result[0].depth => {
                            known[0].take_nodes(&result[0]);
                            &known[..]
                        }
                        Some(head) => {
                            result[0].take_nodes(&head);
                            result
                        }
                        None => result,
                    };
                    result
                        .iter()
                        .try_for_each(|&record| writer.push(record))
                        .map_err(folder.cannot_write())?;
                    added += 1;
                }
            }
            Ok(positions)
        })?;
        *self = Store::open(&path)?;
        self.merge_last_runs(&folder).map(|()| added)
    }

    fn merge_last_runs(&mut self, folder: &LockedFolder<'_>) -> Result<(), Error> {
        let (mut first, mut records) = (self.runs.len(), 0);
        while first > 0 && (records == 0 || self.runs[first - 1].records < SIZE_RATIO * records) {
            first -= 1;
            records += self.runs[first].records;
        }
        if let runs @ [oldest, .., latest] = &self.runs[first..] {
            folder.write_run(
                *oldest.changes.start()..=*latest.changes.end(),
                &latest.engines,
                true,
                |writer| {
                    merge(runs, false, writer, folder)?;
                    Ok(runs.iter().fold(0, |sum, run| run.positions.saturating_add(sum)))
                },
            )?;
            *self = Store::open(&self.folder)?;
        }
        Ok(())
    }

    /// Verifies every checksum.
    ///
    /// # Errors
    ///
    /// With the first damage.
    pub fn check(&self) -> Result<(), Error> {
        self.runs
            .iter()
            .flat_map(|run| records_of(run, false))
            .try_for_each(|record| record.map(drop))
    }

    /// Writes a store anew from all of it that can still be read. A damaged block costs at most 42 results.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read or written, or is from a later release.
    pub fn repair(path: impl AsRef<Path>) -> Result<Store, Error> {
        let path = path.as_ref();
        let (folder, mut runs) = (LockedFolder::new(path)?, Vec::new());
        let listed = folder::list(path)?.0;
        for changes in &listed {
            match Run::open(folder::path_of(path, changes), changes.clone()) {
                Err(Error::Damaged { .. }) => {}
                run => runs.push(run?),
            }
        }
        if let Some(last) = listed.last() {
            let engines = runs.last().map_or(&[][..], |run| &run.engines);
            folder.write_run(1..=last.end() + 1, engines, true, |writer| {
                merge(&runs, true, writer, &folder)
            })?;
        }
        drop((runs, folder));
        Store::open(path)
    }
}

/// Makes `group` the records of the next key, and says whether there was one.
fn take_key(
    records: &mut Peekable<impl Iterator<Item = Result<Record, Error>>>,
    group: &mut Vec<Record>,
) -> Result<bool, Error> {
    group.clear();
    while let Some(record) = records.next_if(|next| match (next, group.first()) {
        (Ok(next), Some(first)) => next.key == first.key,
        _ => true,
    }) {
        group.push(record?);
    }
    Ok(!group.is_empty())
}

fn records_of(run: &Run, skips_damage: bool) -> impl Iterator<Item = Result<Record, Error>> {
    let mut cursor = Cursor::new(run);
    (0..run.blocks()).flat_map(move |number| {
        let (records, error) = match cursor.block(number) {
            Ok(block) => (block.to_vec(), None),
            Err(Error::Damaged { .. }) if skips_damage => (Vec::new(), None),
            Err(error) => (Vec::new(), Some(error)),
        };
        records.into_iter().map(Ok).chain(error.map(Err))
    })
}

/// Writes the latest result of each key and engine, and counts the keys.
fn merge(
    runs: &[Run],
    skips_damage: bool,
    writer: &mut RunWriter,
    folder: &LockedFolder<'_>,
) -> Result<u64, Error> {
    let mut sources =
        Vec::from_iter(runs.iter().map(|run| records_of(run, skips_damage).peekable()));
    let (mut merged, mut group, mut keys) = (Vec::new(), Vec::new(), 0);
    // An error has no key, and so comes first.
    let key_of = |record: &Result<Record, Error>| record.as_ref().ok().map(|record| record.key);
    while let Some(key) = sources.iter_mut().filter_map(|source| source.peek().map(key_of)).min() {
        merged.clear();
        for source in &mut sources {
            if source.peek().map(key_of) == Some(key) && take_key(source, &mut group)? {
                // Damage may have left the rest of a line without its head.
                let orphans = group.iter().take_while(|record| record.part != 0).count();
                let older = merged.len();
                merged.extend(&group[orphans..]);
                drop_replaced(&mut merged, older);
            }
        }
        merged.iter().try_for_each(|&record| writer.push(record)).map_err(folder.cannot_write())?;
        keys += u64::from(!merged.is_empty());
    }
    Ok(keys)
}
