//! A reader's filter.

use crate::{AnyPosition, GameFilter, GameResult, MissingTags, Record, Tags};

type Test = fn(&GameFilter, &Tags, GameResult, &mut MissingTags) -> bool;

/// The test is called through a pointer, so that a program that sets no filter is linked without the
/// tables that fold names. They are a third of a download in WebAssembly.
#[derive(Clone, Debug, Default)]
pub(super) struct Sieve(Option<(GameFilter, Test)>);

impl Sieve {
    pub fn new(filter: GameFilter) -> Sieve {
        Sieve((!filter.is_empty()).then_some((filter, GameFilter::matches_counting as Test)))
    }

    pub fn takes_all(&self) -> bool {
        self.0.is_none()
    }

    pub fn passes(&self, record: &Record<impl AnyPosition>, missing: &mut MissingTags) -> bool {
        let test =
            |(filter, test): &(_, Test)| test(filter, record.tags(), record.result(), missing);
        self.0.as_ref().is_none_or(test)
    }
}
