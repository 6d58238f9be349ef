//! A writer's record of which sources hold which games.

use std::path::Path;

use foldhash::{HashMap, HashSet};
use roaring::RoaringTreemap;

use crate::index::{
    format::SourceEntry,
    read::sources::{Sources, UNKNOWN},
    source_paths::{leads_down, parts},
};

pub(crate) struct Ledger {
    pub sources: Sources,
    pub is_changed: bool,
    /// The sources under their file names, and under their places. A folder may hold a file for each game.
    by_file_name: HashMap<String, Vec<usize>>,
    by_place: HashMap<u64, usize>,
    paths: HashSet<String>,
}

impl Ledger {
    pub fn new(sources: Sources) -> Ledger {
        let (by_file_name, by_place, paths) = Default::default();
        let mut ledger = Ledger {
            sources: Sources::default(),
            is_changed: false,
            by_file_name,
            by_place,
            paths,
        };
        for source in sources.0 {
            ledger.push(source);
        }
        ledger
    }

    /// The number of an input's source, which is a new one if the input has not come before.
    pub fn number(&mut self, input: SourceEntry) -> usize {
        if let Some(&number) = input.places.first().and_then(|place| self.by_place.get(place)) {
            return number;
        }
        let is_same = |&other: &usize| {
            let other = &self.sources.0[other];
            parts(other.path()) == parts(input.path())
                || other.is_at(|place| input.places.first() == Some(place))
        };
        let Some(number) = self.lookalikes(&input).find(is_same) else { return self.push(input) };
        // From now on, no other file of this name passes for it.
        if let Some(&place) = input.places.first() {
            self.by_place.insert(place, number);
            (self.sources.0[number].places, self.is_changed) = (input.places, true);
        }
        number
    }

    pub fn unknown_source(&mut self) -> usize {
        self.number(SourceEntry::new(UNKNOWN, None))
    }

    fn push(&mut self, mut source: SourceEntry) -> usize {
        let (number, name) = (self.sources.0.len(), source.name.clone());
        let namesakes = self.by_file_name.entry(file_name(&source)).or_default();
        namesakes.push(number);
        let mut count = namesakes.len();
        while !self.paths.insert(source.path()) {
            (source.name, count) = (format!("{name} ({count})"), count + 1);
        }
        self.by_place.extend(source.places.first().map(|&place| (place, number)));
        self.sources.0.push(source);
        number
    }

    pub fn hold(&mut self, source: usize, id: u64) {
        self.is_changed |= self.sources.0[source].ids.insert(id);
    }

    /// The sources that an earlier reading of this one may have gone to: itself, the unknown one, and those
    /// that resemble it.
    pub fn earlier_readings(&self, source: usize) -> Vec<usize> {
        let unknown = self.by_file_name.get(UNKNOWN).into_iter().flatten().copied();
        unknown.chain([source]).chain(self.lookalikes(&self.sources.0[source])).collect()
    }

    fn lookalikes(&self, input: &SourceEntry) -> impl Iterator<Item = usize> {
        let namesakes = self.by_file_name.get(&file_name(input)).into_iter().flatten().copied();
        namesakes.filter(|&other| self.sources.0[other].resembles(input))
    }

    /// Takes games from the sources whose numbers pass a test.
    pub fn release(&mut self, ids: &RoaringTreemap, is_wanted: impl Fn(usize) -> bool) {
        for (number, source) in self.sources.0.iter_mut().enumerate() {
            if is_wanted(number) && !source.ids.is_disjoint(ids) {
                source.ids -= ids;
                self.is_changed = true;
            }
        }
    }

    /// Has the sources of some games hold others too. `heirs` has the other's id under each game's.
    pub fn pass_on(&mut self, heirs: &HashMap<u64, u64>) {
        let ids: RoaringTreemap = heirs.keys().copied().collect();
        for source in &mut self.sources.0 {
            let passed = &source.ids & &ids;
            source.ids.extend(passed.iter().map(|id| heirs[&id]));
        }
        self.is_changed |= !ids.is_empty();
    }

    /// Cuts each path that release 0.1 stored, and that names folders above the current one, to its file
    /// name and the fewest folders that tell it from the others.
    pub fn shorten_paths(&mut self) {
        for number in 0..self.sources.0.len() {
            let source = &self.sources.0[number];
            if leads_down(Path::new(&source.name)) {
                continue;
            }
            let others = self.by_file_name.get(&file_name(source)).into_iter().flatten();
            let own = parts(&source.name);
            let shared = |&other: &usize| {
                let other = parts(self.sources.0[other].path());
                own.iter()
                    .rev()
                    .zip(other.iter().rev())
                    .take_while(|(own, other)| own == other)
                    .count()
            };
            let kept = 1 + others.filter(|&&other| other != number).map(shared).max().unwrap_or(0);
            self.sources.0[number].name = own[own.len().saturating_sub(kept)..].join("/");
            self.is_changed = true;
        }
    }
}

fn file_name(source: &SourceEntry) -> String {
    parts(&source.name).pop().unwrap_or_default()
}
