//! Recognising a player whose name is spelled in several ways.

pub(crate) mod folding;
pub(crate) mod sound;
pub(crate) mod spellings;

use std::collections::BTreeSet;

use folding::{Word, numbers, skeleton, split};
use sound::{sound, sound_alike};

/// A person's name, or a user name, in a form that can be compared with other spellings of it.
///
/// Case, accents, punctuation, titles and federations play no part. The surnames must agree. Given
/// names agree when one starts with the other, and either side may have more of them. If both names
/// have numbers, those must be equal.
///
/// ```
/// use zobrist_db::PlayerName;
///
/// let name = PlayerName::new("Robert Hübner");
/// assert!(name.agrees_with(&PlayerName::new("Huebner,R (GER)")));
/// assert!(!name.agrees_with(&PlayerName::new("Hubner, Thomas")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerName {
    words: Vec<Word>,
    /// How many words stand before a comma, which shows that they are the surname.
    surname_words: Option<usize>,
    numbers: Vec<String>,
}

/// One way to divide a name's words.
struct Reading<'a> {
    surname: &'a [Word],
    given: &'a [Word],
    /// The first word is the surname in `Mestel A Jonathan`, but not in `Robert B Fischer`.
    is_doubtful: bool,
}

impl PlayerName {
    /// Reads a name in any order: `Carlsen, Magnus`, `Magnus Carlsen` or `Carlsen M.`.
    pub fn new(name: &str) -> PlayerName {
        let (words, surname_words) = split(name);
        PlayerName { words, surname_words, numbers: numbers(name) }
    }

    /// Whether this names nobody, as `?`, `NN` and `Anonymous` do.
    pub fn is_unknown(&self) -> bool {
        const NOBODY: [&str; 9] =
            ["", "n", "nn", "anonymous", "unknown", "white", "black", "player", "guest"];
        NOBODY.iter().any(|nobody| letters(&self.words).eq(nobody.bytes()))
    }

    /// Whether the two could name one person.
    pub fn agrees_with(&self, other: &PlayerName) -> bool {
        self.numbers_agree_with(other)
            && self.with_same_surname(other).any(|[ours, theirs]| given_names_agree(ours, theirs))
    }

    fn numbers_agree_with(&self, other: &PlayerName) -> bool {
        self.numbers.is_empty() || other.numbers.is_empty() || self.numbers == other.numbers
    }

    /// Whether a word has a digit, as an engine's version does. A rating after the name is no word.
    pub(crate) fn has_version(&self) -> bool {
        letters(&self.words).any(|byte| byte.is_ascii_digit())
    }

    pub(crate) fn has_numbers_of(&self, other: &str) -> bool {
        self.numbers == numbers(other)
    }

    /// Whether the surnames agree, though the given names may not, as with `Gary` and `Garry`.
    pub(crate) fn shares_surname_with(&self, other: &PlayerName) -> bool {
        // Without a comma or initials, the word that the two share may be a given name.
        let has_comma = self.has_comma() || other.has_comma();
        self.numbers_agree_with(other)
            && self.with_same_surname(other).any(|[ours, theirs]| {
                let have_same_initial =
                    letters(ours).zip(letters(theirs)).next().is_none_or(|(a, b)| a == b);
                has_comma
                    || have_same_initial
                    || [ours, theirs].iter().any(|given| given.iter().all(Word::is_initial))
            })
    }

    /// Whether the given names agree and the surnames are alike, as `Nepomniachtchi` and
    /// `Nepomnyashchy` are. That alone is weak evidence.
    pub(crate) fn resembles(&self, other: &PlayerName) -> bool {
        const LEAST_LIKENESS: f64 = 0.8;
        let surname = |reading: &Reading<'_>| -> String {
            letters(reading.surname).map(char::from).collect()
        };
        let are_alike = |ours: &Reading<'_>, theirs: &Reading<'_>| {
            let [a, b] = [ours, theirs].map(surname);
            // Two user names that look alike are still two users.
            a.bytes().chain(b.bytes()).all(|byte| byte.is_ascii_lowercase())
                && (self.is_one_word()
                    || other.is_one_word()
                    || !ours.given.is_empty() && !theirs.given.is_empty())
                && given_names_agree(ours.given, theirs.given)
                && strsim::jaro_winkler(&a, &b) >= LEAST_LIKENESS
        };
        self.numbers_agree_with(other)
            && self.readings().any(|ours| other.readings().any(|theirs| are_alike(&ours, &theirs)))
    }

    /// Whether the two may be transliterations of one name, as `Korchnoi,V` and `Kortschnoj, Viktor` are.
    pub(crate) fn sounds_like(&self, other: &PlayerName) -> bool {
        let text = |words: &[Word]| String::from_iter(letters(words).map(char::from));
        let are_alike = |ours: &Reading<'_>, theirs: &Reading<'_>| {
            let given_alike = |(a, b): (&Word, &Word)| {
                let is_short = a.is_initial() || b.is_initial();
                sound_alike(&a.text, &b.text)
                    || (is_short && sound(&a.text).first() == sound(&b.text).first())
            };
            sound_alike(&text(ours.surname), &text(theirs.surname))
                && (given_names_agree(ours.given, theirs.given)
                    || ours.given.iter().zip(theirs.given).all(given_alike))
        };
        let is_plain =
            |name: &PlayerName| letters(&name.words).all(|byte| byte.is_ascii_lowercase());
        is_plain(self)
            && is_plain(other)
            && self.readings().any(|ours| other.readings().any(|theirs| are_alike(&ours, &theirs)))
    }

    /// Whether the two have the same words, in any order.
    pub(crate) fn has_words_of(&self, other: &PlayerName) -> bool {
        let [ours, theirs] =
            [self, other].map(|name| BTreeSet::from_iter(name.words.iter().map(|word| &word.text)));
        ours == theirs
    }

    /// How many letters it spells out.
    pub(crate) fn length(&self) -> usize {
        letters(&self.words).count()
    }

    /// Two names with given names share one of these if they agree and have the same numbers.
    pub(crate) fn families(&self) -> impl Iterator<Item = (Vec<u8>, u8, Vec<String>)> {
        self.readings().filter_map(|reading| {
            let numbers = if self.has_version() { self.numbers.clone() } else { Vec::new() };
            Some((letters(reading.surname).collect(), letters(reading.given).next()?, numbers))
        })
    }

    /// Whether it says more than a surname. `Vachier-Lagrave` does not.
    pub(crate) fn has_given_name(&self) -> bool {
        self.readings().any(|reading| !reading.given.is_empty())
    }

    /// Whether somebody who has typed `start` so far may mean this name. Each typed word must start
    /// one of its words, or spell out an initial, and one at least must do the former.
    ///
    /// ```
    /// use zobrist_db::PlayerName;
    ///
    /// let completes = |typed| PlayerName::new("Huebner,R").may_complete(&PlayerName::new(typed));
    /// assert!(completes("hüb") && completes("Hue") && completes("Robert Hub"));
    /// assert!(!completes("Robert") && !completes("Hubner, T") && !completes("bner"));
    /// ```
    pub fn may_complete(&self, start: &PlayerName) -> bool {
        let starts_word = |typed: &Word| {
            // The `ue` that ends `Hue` may yet prove to stand for `ü`.
            let folded =
                typed.text.strip_suffix('e').filter(|rest| rest.ends_with(['a', 'o', 'u']));
            self.words.iter().any(|word| word.text.starts_with(folded.unwrap_or(&typed.text)))
        };
        let spells_initial = |typed: &Word| {
            self.words.iter().any(|word| word.is_initial() && typed.text.starts_with(&word.text))
        };
        start.words.iter().any(starts_word)
            && start.words.iter().all(|typed| starts_word(typed) || spells_initial(typed))
    }

    /// Whether `other` agrees with this name, and says at least as much about the first given name.
    pub(crate) fn is_completed_by(&self, other: &PlayerName) -> bool {
        let length = |given: &[Word]| given.first().map_or(0, |word| word.text.len());
        self.with_same_surname(other)
            .any(|[ours, theirs]| given_names_agree(ours, theirs) && length(theirs) >= length(ours))
    }

    /// Each text that may be the surname. A name that agrees has one of them in its [`skeleton`].
    pub(crate) fn surnames(&self) -> impl Iterator<Item = String> {
        self.readings().map(|reading| {
            let surname: String = letters(reading.surname).map(char::from).collect();
            // A user name has not been folded yet.
            if surname.contains(|c: char| !c.is_ascii_lowercase()) {
                skeleton(&surname)
            } else {
                surname
            }
        })
    }

    pub(crate) fn is_one_word(&self) -> bool {
        self.words.len() == 1
    }

    /// The given names of both sides, for each two readings in which the surnames agree.
    fn with_same_surname<'a>(
        &'a self,
        other: &'a PlayerName,
    ) -> impl Iterator<Item = [&'a [Word]; 2]> {
        let is_sure = self.has_comma() || other.has_comma();
        self.readings().flat_map(move |ours| {
            let agrees = move |theirs: &Reading<'_>| {
                letters(ours.surname).eq(letters(theirs.surname))
                    && (is_sure || ours.is_doubtful == theirs.is_doubtful)
            };
            other.readings().filter(agrees).map(move |theirs| [ours.given, theirs.given])
        })
    }

    fn has_comma(&self) -> bool {
        self.surname_words.is_some()
    }

    /// Without a comma, the surname may be any run of words at either end.
    fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        let (words, count) = (&self.words[..], self.words.len());
        let (first, last) = match self.surname_words {
            Some(words) => (words..words + 1, 0..0),
            None => (1..count + 1, 1..count),
        };
        let is_between_names = move |&at: &usize| !words[at - 1].has_hyphen_after || at == count;
        let surname_first = first.filter(is_between_names).map(|at| {
            let (surname, given) = words.split_at(at);
            let has_name_after_initial =
                |pair: &[Word]| pair[0].is_initial() && !pair[1].is_initial();
            Reading { surname, given, is_doubtful: given.windows(2).any(has_name_after_initial) }
        });
        let surname_last = last.filter(is_between_names).map(|at| {
            let (given, surname) = words.split_at(at);
            Reading { surname, given, is_doubtful: false }
        });
        // `M Carlsen` is no Mr M.
        surname_first.chain(surname_last).filter(|reading| {
            reading.given.is_empty()
                || reading.surname.last().is_some_and(|word| !word.is_initial())
        })
    }
}

/// The letters of some words without gaps, so that `De Firmian` is `DeFirmian`.
fn letters(words: &[Word]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.text.bytes())
}

fn given_names_agree(ours: &[Word], theirs: &[Word]) -> bool {
    let one_by_one = ours
        .iter()
        .zip(theirs)
        .all(|(a, b)| a.text.starts_with(&b.text) || b.text.starts_with(&a.text));
    // `Xiang Zhi` is `Xiangzhi`.
    one_by_one || letters(ours).zip(letters(theirs)).all(|(a, b)| a == b)
}
