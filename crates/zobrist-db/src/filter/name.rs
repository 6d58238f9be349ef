//! Whether a name in a game is the one that was asked for.

use std::sync::Arc;

use foldhash::HashSet;

use super::{
    NameLog,
    names::{
        folding::skeleton,
        sound::{long_words, name_keys, word_key, words},
    },
    text::{lower_case, spells},
};
use crate::{NamesMet, PlayerName, Spelling, Spellings};

#[derive(Clone)]
pub(crate) struct Name {
    pub typed: String,
    parsed: PlayerName,
    rule: Rule,
    /// Whether given names alone may match, because the games have no such surname.
    pub matches_given_names: bool,
    /// Whether its words have proved to be one surname.
    pub is_surname: bool,
    /// Further spellings that match as a whole, in lower case.
    wholes: Vec<String>,
    /// The names that a game's name may agree with.
    people: Vec<PlayerName>,
    /// Their possible surnames. Few names hold one, and the others need not be parsed.
    surnames: Vec<String>,
    /// Every name that fits or sounds alike has one of these among its [`name_keys`].
    keys: Vec<u64>,
    pub meaning: Meaning,
}

/// What a name has been found to mean in a collection.
#[derive(Clone)]
pub(crate) enum Meaning {
    /// No collection has been asked, so every spelling that fits matches.
    Open,
    /// The same, since the games are not read beforehand. The spellings are noted as they go by.
    Noted(Arc<NameLog>),
    Spellings(Arc<(HashSet<String>, NamesMet)>),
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
        let mut name = Name { rule: Rule::Words(words), ..Name::whole(name) };
        name.add_person(name.parsed.clone());
        name
    }

    pub fn whole(name: &str) -> Name {
        Name {
            typed: name.into(),
            parsed: PlayerName::new(name),
            rule: Rule::Whole,
            matches_given_names: false,
            is_surname: false,
            wholes: vec![lower_case(name).collect()],
            people: Vec::new(),
            surnames: Vec::new(),
            keys: name_keys(name),
            meaning: Meaning::Open,
        }
    }

    pub fn chosen(name: &str, spellings: &[&str]) -> Name {
        let wholes = spellings.iter().map(|spelling| lower_case(spelling).collect()).collect();
        let matched =
            spellings.iter().map(|&name| Spelling { name: name.into(), games: None }).collect();
        let (mut chosen, left_out, nearest) =
            (Name { wholes, ..Name::whole(name) }, Vec::new(), Vec::new());
        chosen.mean(NamesMet { asked: name.into(), is_exact: true, matched, left_out, nearest });
        chosen
    }

    pub fn is_whole(&self) -> bool {
        self.rule == Rule::Whole
    }

    /// Whether it means one person, and not everyone of a surname.
    pub fn is_full(&self) -> bool {
        !self.is_whole()
            && !self.matches_given_names
            && !self.is_surname
            && self.parsed.has_given_name()
    }

    /// A comma shows that a surname was typed.
    pub fn may_be_given_name(&self) -> bool {
        !self.is_whole() && !self.matches_given_names && !self.typed.contains(',')
    }

    /// Whether it is all of the surname of some spelling, as `Vachier Lagrave` may be.
    pub fn is_surname_of(&self, spelling: &str) -> bool {
        !self.typed.contains(',')
            && spelling
                .split_once(',')
                .is_some_and(|(surname, _)| skeleton(surname) == skeleton(&self.typed))
    }

    /// The keys under which an index has every spelling that may concern it, unless all must be looked at.
    pub fn keys(&self) -> Option<&[u64]> {
        long_words(&self.typed).next().map(|_| &self.keys[..])
    }

    pub fn add_spellings(&mut self, spellings: &Spellings) {
        let asked = self.parsed.clone();
        for spelling in spellings.of(&asked) {
            let person = PlayerName::new(spelling);
            self.keys.extend(name_keys(spelling));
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

    pub fn note_spellings(&mut self) {
        self.meaning = Meaning::Noted(NameLog::new(&self.typed).into());
    }

    pub fn mean(&mut self, met: NamesMet) {
        let spellings =
            HashSet::from_iter(met.matched.iter().map(|spelling| spelling.name.clone()));
        self.keys.extend(spellings.iter().flat_map(|spelling| name_keys(spelling)));
        self.keys.sort_unstable();
        self.keys.dedup();
        self.meaning = Meaning::Spellings((spellings, met).into());
    }

    pub fn met(&self) -> Option<NamesMet> {
        match &self.meaning {
            Meaning::Open => None,
            Meaning::Noted(log) => Some(log.read(self)),
            Meaning::Spellings(found) => Some(found.1.clone()),
        }
    }

    pub fn matches(&self, name: &str) -> bool {
        match &self.meaning {
            Meaning::Open => self.fits(name),
            Meaning::Noted(log) => log.judge(self, name),
            // A census has no profile for `?`.
            Meaning::Spellings(found) => found.0.contains(name) || (name == "?" && self.fits(name)),
        }
    }

    /// Whether a spelling could be this name's, whatever the games say.
    pub fn fits(&self, name: &str) -> bool {
        self.wholes.iter().any(|whole| spells(name, whole))
            || ((self.has_all_words(name, self.matches_given_names) || self.agrees_with(name))
                && (!self.parsed.has_version() || self.parsed.has_numbers_of(name)))
    }

    /// Whether a spelling fits, would fit as a given name, or sounds alike.
    pub fn may_concern(&self, name: &str) -> bool {
        self.fits(name) || self.has_all_words(name, true) || self.sounds_like(name)
    }

    pub fn sounds_like(&self, name: &str) -> bool {
        // Parsing a name takes long, so one of its words must sound right first.
        let is_plain = |word: &&str| {
            word.len() > 1 && !word.contains(|c: char| c.is_ascii_digit() || c == '_')
        };
        !self.is_whole()
            && words(name)
                .filter(is_plain)
                .any(|word| self.keys.contains(&word_key(&skeleton(word))))
            && self.parsed.sounds_like(&PlayerName::new(name))
    }

    fn has_all_words(&self, name: &str, takes_given_names: bool) -> bool {
        let Rule::Words(all) = &self.rule else { return false };
        let has = |text, wanted: &str| words(text).any(|word| spells(word, wanted));
        let surname = || name.split(',').next().unwrap_or(name);
        all.iter().all(|wanted| has(name, wanted))
            && (takes_given_names || all.iter().any(|wanted| has(surname(), wanted)))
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

/// What a name has been found to mean plays no part in comparing filters.
impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        (&self.rule, &self.wholes, &self.people) == (&other.rule, &other.wholes, &other.people)
    }
}

impl Eq for Name {}

/// Equal names print alike, which lets an add recognise its filter again.
impl std::fmt::Debug for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (&self.rule, &self.wholes, &self.people).fmt(f)
    }
}
