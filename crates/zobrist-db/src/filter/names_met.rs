//! Noting the spellings that a name has matched, or else those that came nearest.

use std::{
    collections::BTreeSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::names::folding::skeleton;
use crate::lock;

const MOST_MATCHED: usize = 1000;
const MOST_NEAREST: usize = 5;
/// On the scale from 0 to 1 of one minus the share of letters that must change.
const LEAST_LIKENESS: f64 = 0.65;

/// What became of one name of a [`GameFilter`](crate::GameFilter).
///
/// ```
/// use zobrist_db::{GameFilter, GameResult, Tags};
///
/// let filter = GameFilter::new().player("Kasparow", None).noting_names();
/// filter.matches(&Tags::from_iter([("White", "Kasparov, Garry")]), GameResult::Draw);
/// assert_eq!(filter.names_met()[0].nearest, ["Kasparov, Garry"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamesMet {
    /// The name that was asked for.
    pub asked: String,
    /// Whether it was asked for as a whole name.
    pub is_exact: bool,
    /// Up to 1,000 spellings that it matched, sorted. Their games may have failed other conditions.
    pub matched: Vec<String>,
    /// If it matched none, up to five that are like it, the closest first.
    pub nearest: Vec<String>,
}

/// It is shared by the copies of a filter on all threads, and plays no part in comparing filters.
#[derive(Clone, Debug)]
pub(crate) struct NameLog(Arc<Entries>);

#[derive(Debug)]
struct Entries {
    /// The skeleton of each word that was asked for.
    asked: Vec<String>,
    has_match: AtomicBool,
    matched: Mutex<BTreeSet<String>>,
    nearest: Mutex<Vec<(f64, String)>>,
}

impl NameLog {
    pub fn new(asked: &str) -> NameLog {
        let (has_match, matched, nearest) = Default::default();
        NameLog(Arc::new(Entries {
            asked: skeletons(asked).collect(),
            has_match,
            matched,
            nearest,
        }))
    }

    pub fn note(&self, name: &str, is_match: bool) {
        let entries = &self.0;
        if is_match {
            entries.has_match.store(true, Relaxed);
            let mut matched = lock(&entries.matched);
            if matched.len() < MOST_MATCHED && !matched.contains(name) {
                matched.insert(name.into());
            }
        } else if !entries.has_match.load(Relaxed)
            && let likeness @ LEAST_LIKENESS.. = self.likeness(name)
        {
            let mut nearest = lock(&entries.nearest);
            nearest.push((likeness, name.into()));
            nearest.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            nearest.dedup();
            nearest.truncate(MOST_NEAREST);
        }
    }

    pub fn read(&self, asked: &str, is_exact: bool) -> NamesMet {
        let matched: Vec<_> = lock(&self.0.matched).iter().cloned().collect();
        let nearest = lock(&self.0.nearest);
        let nearest = nearest.iter().filter(|_| matched.is_empty()).map(|(_, name)| name.clone());
        NamesMet { asked: asked.into(), is_exact, nearest: nearest.collect(), matched }
    }

    /// Mostly how like some word of `name` the closest word asked for is, and a little how like the
    /// others are. So a misspelled surname is found even beside an initial.
    fn likeness(&self, name: &str) -> f64 {
        const WEIGHT_OF_BEST: f64 = 0.7;
        let mut closest = vec![0.0f64; self.0.asked.len()];
        for word in skeletons(name) {
            for (closest, asked) in closest.iter_mut().zip(&self.0.asked) {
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

/// The skeletons of a name's words, without its initials.
fn skeletons(name: &str) -> impl Iterator<Item = String> {
    name.split([' ', ',', '.', '-']).map(skeleton).filter(|word| word.len() > 1)
}

impl PartialEq for NameLog {
    fn eq(&self, _: &NameLog) -> bool {
        true
    }
}

impl Eq for NameLog {}
