//! Whether a name in a game is the one that was asked for.

use super::text::lower_case;

/// A name that was asked for, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Name {
    Words(Vec<String>),
    Whole(String),
}

impl Name {
    pub fn words(name: &str) -> Name {
        Name::Words(words(name).map(|word| lower_case(word).collect()).collect())
    }

    pub fn whole(name: &str) -> Name {
        Name::Whole(lower_case(name).collect())
    }

    pub fn matches(&self, name: &str) -> bool {
        match self {
            Name::Words(all) => {
                all.iter().all(|wanted| words(name).any(|word| spells(word, wanted)))
            }
            Name::Whole(wanted) => spells(name, wanted),
        }
    }
}

fn spells(text: &str, in_lower_case: &str) -> bool {
    match text.is_ascii() {
        true => text.eq_ignore_ascii_case(in_lower_case),
        false => lower_case(text).eq(in_lower_case.chars()),
    }
}

/// Hyphens and underscores stay inside a word, so that one online handle never matches another.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c == ',' || c == '.').filter(|word| !word.is_empty())
}
