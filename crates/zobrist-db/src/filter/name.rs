//! Whether a name in a game is the one that was asked for.

use super::{NameLog, names::folding::skeleton, text::lower_case};
use crate::{PlayerName, Spellings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub typed: String,
    rule: Rule,
    /// Whether given names alone may match, because the games have no such surname.
    pub matches_given_names: bool,
    /// The name as it was typed, if it has a version that a game's name must have too.
    versioned: Option<PlayerName>,
    /// Further spellings that match as a whole, in lower case.
    wholes: Vec<String>,
    /// The names that a game's name may agree with.
    people: Vec<PlayerName>,
    /// Their possible surnames. Few names hold one, and the others need not be parsed.
    surnames: Vec<String>,
    pub log: Option<NameLog>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Rule {
    /// Each of these words, in lower case, is a word of the name.
    Words(Vec<String>),
    Whole,
}

impl Name {
    pub fn any_spelling(name: &str) -> Name {
        let words = words(name).map(|word| lower_case(word).collect()).collect();
        let person = PlayerName::new(name);
        let versioned = person.has_version().then(|| person.clone());
        let mut name = Name { rule: Rule::Words(words), versioned, ..Name::whole(name) };
        name.add_person(person);
        name
    }

    pub fn whole(name: &str) -> Name {
        let (typed, wholes) = (name.into(), vec![lower_case(name).collect()]);
        let (matches_given_names, versioned, people, surnames, log) = Default::default();
        let rule = Rule::Whole;
        Name { typed, rule, matches_given_names, versioned, wholes, people, surnames, log }
    }

    pub fn is_whole(&self) -> bool {
        self.rule == Rule::Whole
    }

    /// A comma shows that a surname was typed.
    pub fn may_be_given_name(&self) -> bool {
        !self.is_whole() && !self.matches_given_names && !self.typed.contains(',')
    }

    pub fn add_spellings(&mut self, spellings: &Spellings) {
        let asked = PlayerName::new(&self.typed);
        for spelling in spellings.of(&asked) {
            let person = PlayerName::new(spelling);
            // A bare surname would bring in the whole family.
            if self.rule == Rule::Whole || (person.is_one_word() && !asked.is_one_word()) {
                self.wholes.push(lower_case(spelling).collect());
            } else {
                self.add_person(person);
            }
        }
    }

    fn add_person(&mut self, person: PlayerName) {
        for surname in person.surnames() {
            if !self.surnames.contains(&surname) {
                self.surnames.push(surname);
            }
        }
        self.people.push(person);
    }

    pub fn matches(&self, name: &str) -> bool {
        let is_match = self.wholes.iter().any(|whole| spells(name, whole))
            || ((self.has_all_words(name) || self.agrees_with(name))
                && self.versioned.as_ref().is_none_or(|typed| typed.has_numbers_of(name)));
        if let Some(log) = &self.log {
            log.note(name, is_match);
        }
        is_match
    }

    fn has_all_words(&self, name: &str) -> bool {
        let Rule::Words(all) = &self.rule else { return false };
        let has = |text, wanted: &str| words(text).any(|word| spells(word, wanted));
        let surname = || name.split(',').next().unwrap_or(name);
        all.iter().all(|wanted| has(name, wanted))
            && (self.matches_given_names || all.iter().any(|wanted| has(surname(), wanted)))
    }

    fn agrees_with(&self, name: &str) -> bool {
        if self.people.is_empty() {
            return false;
        }
        let letters = skeleton(name);
        self.surnames.iter().any(|surname| letters.contains(surname)) && {
            let name = PlayerName::new(name);
            self.people.iter().any(|person| person.agrees_with(&name))
        }
    }
}

fn spells(text: &str, in_lower_case: &str) -> bool {
    if text.is_ascii() {
        text.eq_ignore_ascii_case(in_lower_case)
    } else {
        lower_case(text).eq(in_lower_case.chars())
    }
}

/// Hyphens and underscores stay inside a word, so that one user name never matches another.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c == ',' || c == '.').filter(|word| !word.is_empty())
}
