//! Whether a name in a game is the one that was asked for.

use super::{names_met::Notebook, text::lower_case};
use crate::{PlayerName, Spellings, names::skeleton};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name {
    pub typed: String,
    rule: Rule,
    /// Further spellings that match as a whole, in lower case.
    wholes: Vec<String>,
    /// The names that a game's name may agree with.
    people: Vec<PlayerName>,
    /// Their possible surnames. Few names hold one, and the others need not be parsed.
    surnames: Vec<String>,
    pub notebook: Option<Notebook>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Rule {
    /// Each of these words, in lower case, is a word of the name.
    Words(Vec<String>),
    Whole,
}

impl Name {
    pub fn any_spelling(name: &str) -> Name {
        let words = words(name).map(|word| lower_case(word).collect()).collect();
        let mut name = Name { rule: Rule::Words(words), ..Name::whole(name) };
        name.add_person(PlayerName::new(&name.typed));
        name
    }

    pub fn whole(name: &str) -> Name {
        let (typed, wholes) = (name.into(), vec![lower_case(name).collect()]);
        let (people, surnames) = Default::default();
        Name { typed, rule: Rule::Whole, wholes, people, surnames, notebook: None }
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
            || self.has_all_words(name)
            || self.agrees_with(name);
        if let Some(notebook) = &self.notebook {
            notebook.note(name, is_match);
        }
        is_match
    }

    fn has_all_words(&self, name: &str) -> bool {
        let Rule::Words(all) = &self.rule else { return false };
        all.iter().all(|wanted| words(name).any(|word| spells(word, wanted)))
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
    match text.is_ascii() {
        true => text.eq_ignore_ascii_case(in_lower_case),
        false => lower_case(text).eq(in_lower_case.chars()),
    }
}

/// Hyphens and underscores stay inside a word, so that one user name never matches another.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c == ',' || c == '.').filter(|word| !word.is_empty())
}
