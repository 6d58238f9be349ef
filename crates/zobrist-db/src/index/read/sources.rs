//! Which sources hold which games.

use std::path::Path;

use roaring::RoaringTreemap;
use serde::Serialize;
use zobrist_pgn::Input;

use crate::{
    Error, Index,
    index::{
        format::{Field, SourceEntry, sources},
        source_paths::{self, parts, place_of},
    },
};

/// The source of the games that came one by one from memory, or from format 1.
pub(crate) const UNKNOWN: &str = "(unknown)";

/// An input that games of an index came from. A game stays for as long as any source holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// Its path from the folder that was added, or else its file name.
    pub name: String,
    /// The name after as much of that folder's path as was typed. No two sources have the same.
    pub path: String,
    /// How many games it holds. Other sources may hold them too.
    pub games: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Sources(pub Vec<SourceEntry>);

impl Index {
    /// The inputs that its games came from, in the order of adding.
    ///
    /// # Errors
    ///
    /// If the list is damaged.
    pub fn sources(&self) -> Result<Vec<Source>, Error> {
        let source = |entry: SourceEntry| Source {
            path: entry.path(),
            games: entry.ids.len(),
            name: entry.name,
        };
        Ok(self.read_sources()?.0.into_iter().map(source).collect())
    }

    pub(crate) fn read_sources(&self) -> Result<Sources, Error> {
        match &self.sources {
            Some(file) => {
                file.with_path(file.pages().and_then(|pages| sources::read(&pages))).map(Sources)
            }
            None => self.sources_in_segments(),
        }
    }

    /// Release 0.1 stored one source with each game, by the path that was typed.
    fn sources_in_segments(&self) -> Result<Sources, Error> {
        let mut by_name = foldhash::HashMap::<String, RoaringTreemap>::default();
        for segment in &self.segments {
            segment.read(|reader| {
                let (ids, mut codes) = (reader.ids(segment.entry.live())?, Vec::new());
                reader.codes(Field::Source, segment.entry.live(), |code| {
                    codes.push(code);
                    Ok(())
                })?;
                let mut ids = ids.into_iter();
                for run in codes.chunk_by(u64::eq) {
                    let name =
                        Some(reader.text(Field::Source, run[0])?).filter(|name| !name.is_empty());
                    let held = by_name.entry(name.unwrap_or(UNKNOWN).into()).or_default();
                    held.extend(ids.by_ref().take(run.len()));
                }
                Ok(())
            })?;
        }
        let source = |(name, ids): (String, _)| {
            let places =
                Vec::from_iter(Path::new(&name).has_root().then(|| place_of(name.as_ref())));
            SourceEntry { folder: String::new(), name, places, ids }
        };
        let mut sources: Vec<_> = by_name.into_iter().map(source).collect();
        sources.sort_by_key(|source| source.ids.min());
        Ok(Sources(sources))
    }
}

impl Sources {
    /// The games that any source holds whose number passes a test.
    pub fn held_by(&self, is_wanted: impl Fn(usize) -> bool) -> RoaringTreemap {
        let mut ids = RoaringTreemap::new();
        for (_, source) in self.0.iter().enumerate().filter(|&(number, _)| is_wanted(number)) {
            ids |= &source.ids;
        }
        ids
    }

    /// The rising numbers of the sources that a user means: those that a path leads to, those in a folder
    /// or archive of this name, or else the only one whose path ends so.
    pub fn find(&self, typed: &str) -> Result<Vec<usize>, Error> {
        let those = |fits: &dyn Fn(&SourceEntry) -> bool| {
            Vec::from_iter(
                (0..self.0.len()).filter(|&n| !self.0[n].ids.is_empty() && fits(&self.0[n])),
            )
        };
        let paths = |numbers: Vec<usize>| numbers.into_iter().map(|n| self.0[n].path()).collect();
        let unknown =
            || Error::NoSuchSource { name: typed.into(), sources: paths(those(&|_| true)) };
        let wanted = parts(typed);
        // A name such as "." has no parts, and must not stand for every source.
        if wanted.is_empty() {
            return Err(unknown());
        }

        let files = Input::find(typed).unwrap_or_default();
        let on_disk = files.iter().map(Input::name).chain([typed]);
        let places: foldhash::HashSet<_> = on_disk.map(|path| place_of(path.as_ref())).collect();
        let by_place = those(&|source| source.is_at(|place| places.contains(place)));
        let by_start = those(&|source| {
            let is_elsewhere = !by_place.is_empty() && !source.places.is_empty();
            !is_elsewhere && source_paths::is_inside(&source.path(), typed)
        });
        let mut found = [by_place, by_start].concat();
        if found.is_empty() {
            found = those(&|source| parts(source.path()).ends_with(&wanted));
            if found.len() > 1 {
                return Err(Error::AmbiguousSource { name: typed.into(), sources: paths(found) });
            }
        }
        found.sort_unstable();
        found.dedup();
        if found.is_empty() { Err(unknown()) } else { Ok(found) }
    }
}
