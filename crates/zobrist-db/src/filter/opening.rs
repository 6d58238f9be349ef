//! The condition on the name of a game's opening.

use std::sync::Arc;

use foldhash::HashMap;
use zobrist::{Key, Position};

use super::text::{holds, lower_case};

#[derive(Clone)]
pub(crate) struct OpeningTest {
    /// A part of the name, in lower case.
    text: String,
    /// Each named position, and whether its name passes. It is there once a collection has been asked.
    named: Option<Arc<HashMap<Key, (Position, bool)>>>,
}

impl OpeningTest {
    pub fn new(text: &str) -> OpeningTest {
        OpeningTest { text: lower_case(text.trim()).collect(), named: None }
    }

    pub fn is_resolved(&self) -> bool {
        self.named.is_some()
    }

    pub fn resolve<'a>(&mut self, names: impl Iterator<Item = (Position, &'a str)>) {
        let named =
            names.map(|(position, name)| (position.key(), (position, holds(name, &self.text))));
        self.named = Some(Arc::new(named.collect()));
    }

    /// Whether a game without the tag can be judged by its moves.
    pub fn has_names(&self) -> bool {
        self.named.as_ref().is_some_and(|named| !named.is_empty())
    }

    /// Judges the tag `Opening`, unless it says nothing.
    pub fn of_tag(&self, value: &str) -> Option<bool> {
        (!matches!(value.trim(), "" | "?")).then(|| holds(value, &self.text))
    }

    /// Judges a main line by its last named position.
    pub fn of_line(&self, positions: &[Position]) -> Option<bool> {
        let named = self.named.as_ref().filter(|named| !named.is_empty())?;
        let verdict = |position: &Position| {
            named.get(&position.key()).filter(|(known, _)| known.repeats(position))
        };
        Some(positions.iter().rev().find_map(verdict).is_some_and(|&(_, passes)| passes))
    }
}

impl PartialEq for OpeningTest {
    fn eq(&self, other: &OpeningTest) -> bool {
        self.text == other.text
    }
}

impl Eq for OpeningTest {}

impl std::fmt::Debug for OpeningTest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text.fmt(f)
    }
}
