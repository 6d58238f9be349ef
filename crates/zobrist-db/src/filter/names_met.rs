//! What became of a name: the spellings that it took, those that it left out, or else the nearest.

use foldhash::fast::RandomState;
use quick_cache::{UnitWeighter, sync::Cache};
use std::{
    collections::BTreeSet,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::{Name, names::sound::long_words, people::Census};
use crate::{Exclusion, lock};

const MOST_VERDICTS: usize = 1 << 15;
const MOST_NOTED: usize = 1000;
const MOST_NEAREST: usize = 5;
/// On the scale from 0 to 1 of one minus the share of letters that must change.
const LEAST_LIKENESS: f64 = 0.65;

/// What became of one name of a [`GameFilter`](crate::GameFilter).
/// [`Collection::resolve_names`](crate::Collection::resolve_names) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamesMet {
    /// The name that was asked for.
    pub asked: String,
    /// Whether it was asked for as a whole name.
    pub is_exact: bool,
    /// The spellings that it took, the commonest first. Their games may have failed other conditions.
    pub matched: Vec<Spelling>,
    /// The spellings that are like it, but that it did not take, the commonest first.
    pub left_out: Vec<(Spelling, Exclusion)>,
    /// If it matched none, up to five that are like it, the closest first.
    pub nearest: Vec<String>,
}

/// A name as some games spell it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// The name.
    pub name: String,
    /// How many games of the collection have it, unless counting them would have taken another long read.
    pub games: Option<u64>,
}

/// Notes the names that go by, where the games could not be read beforehand. The copies of a filter on all
/// threads share one.
pub(crate) struct NameLog {
    /// The skeleton of each word that was asked for.
    asked: Vec<String>,
    has_match: AtomicBool,
    /// Those that fit, and those that sound alike.
    noted: Mutex<BTreeSet<String>>,
    nearest: Mutex<Vec<(f64, String)>>,
    /// Judging a name takes as long as replaying twenty moves, and names come again.
    verdicts: Cache<String, bool, UnitWeighter, RandomState>,
}

impl NameLog {
    pub fn new(asked: &str) -> NameLog {
        let (has_match, noted, nearest) = Default::default();
        let verdicts = Cache::with(
            MOST_VERDICTS,
            MOST_VERDICTS as u64,
            UnitWeighter,
            RandomState::default(),
            Default::default(),
        );
        NameLog { asked: skeletons(asked), has_match, noted, nearest, verdicts }
    }

    /// Whether a name fits the one that was asked for.
    pub fn judge(&self, asked: &Name, name: &str) -> bool {
        self.verdicts.get(name).unwrap_or_else(|| {
            let fits = asked.fits(name);
            self.note(asked, name, fits);
            self.verdicts.insert(name.into(), fits);
            fits
        })
    }

    fn note(&self, asked: &Name, name: &str, is_match: bool) {
        if is_match || asked.sounds_like(name) {
            self.has_match.fetch_or(is_match, Relaxed);
            let mut noted = lock(&self.noted);
            if noted.len() < MOST_NOTED && !noted.contains(name) {
                noted.insert(name.into());
            }
        }
        if !self.has_match.load(Relaxed) {
            self.offer_as_nearest(name);
        }
    }

    pub fn offer_as_nearest(&self, name: &str) {
        if let likeness @ LEAST_LIKENESS.. = self.likeness(name) {
            let mut nearest = lock(&self.nearest);
            nearest.push((likeness, name.into()));
            nearest.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            nearest.dedup();
            nearest.truncate(MOST_NEAREST);
        }
    }

    /// Adds the nearest names to an answer that has no match. Those that sound alike come first.
    pub fn with_nearest(&self, mut met: NamesMet) -> NamesMet {
        if met.matched.is_empty() {
            met.nearest = met.left_out.drain(..).map(|(spelling, _)| spelling.name).collect();
            let others = lock(&self.nearest)
                .iter()
                .map(|(_, name)| name.clone())
                .filter(|name| !met.nearest.contains(name))
                .collect::<Vec<_>>();
            met.nearest.extend(others);
            met.nearest.truncate(MOST_NEAREST);
        }
        met
    }

    pub fn read(&self, asked: &Name) -> NamesMet {
        let mut census = Census::default();
        for name in lock(&self.noted).iter() {
            census.insert(name);
        }
        let mut met = census.meaning_of(asked);
        // The filter has passed every spelling that fits.
        let fitting = met.left_out.extract_if(.., |(_, reason)| *reason != Exclusion::Spelling);
        met.matched.extend(fitting.map(|(spelling, _)| spelling));
        self.with_nearest(met)
    }

    /// Mostly how like some word of `name` the closest word asked for is, and a little how like the
    /// others are. So a misspelled surname is found even beside an initial.
    fn likeness(&self, name: &str) -> f64 {
        const WEIGHT_OF_BEST: f64 = 0.7;
        let mut closest = vec![0.0f64; self.asked.len()];
        for word in skeletons(name) {
            for (closest, asked) in closest.iter_mut().zip(&self.asked) {
                // Words of very different lengths cannot be alike, and comparing them takes long.
                if asked.len().abs_diff(word.len()) <= asked.len() / 3 {
                    *closest = closest.max(strsim::normalized_levenshtein(asked, &word));
                }
            }
        }
        let mean = closest.iter().sum::<f64>() / closest.len() as f64;
        WEIGHT_OF_BEST * closest.into_iter().fold(0.0, f64::max) + (1.0 - WEIGHT_OF_BEST) * mean
    }
}

fn skeletons(name: &str) -> Vec<String> {
    name.split('-').flat_map(long_words).collect()
}
