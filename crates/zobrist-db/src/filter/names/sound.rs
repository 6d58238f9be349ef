//! How a name sounds, whichever language has transliterated it.
//!
//! ```text
//! Korchnoi, Kortschnoj, Kortchnoy    sound: korCnoi    key: that of krCn
//! ```

use xxhash_rust::xxh3::xxh3_64;

use super::{PlayerName, folding::skeleton};
use crate::filter::text::lower_case;

/// The longest spellings come first. `C` stands for every hushing or rasping sound, since one language
/// writes the one as another writes the other.
#[rustfmt::skip]
const SOUNDS: [(&str, &str); 29] = [
    ("schtsch", "C"), ("chtch", "C"), ("shch", "C"), ("tsch", "C"), ("dsch", "C"), ("sch", "C"), ("tch", "C"),
    ("dzh", "C"), ("ch", "C"), ("sh", "C"), ("zh", "C"), ("kh", "C"), ("cz", "C"), ("sz", "C"), ("dj", "C"),
    ("ts", "s"), ("tz", "s"), ("ck", "k"), ("ph", "f"), ("th", "t"), ("gh", "g"), ("ou", "u"),
    ("x", "ks"), ("q", "k"), ("c", "k"), ("w", "v"), ("z", "s"), ("j", "i"), ("y", "i"),
];

/// The sound of a [`skeleton`].
pub(crate) fn sound(word: &str) -> Vec<u8> {
    let (mut rest, mut sound) = (word.as_bytes(), Vec::with_capacity(word.len()));
    while let Some(&letter) = rest.first() {
        let starts = |(text, _): &&(&str, &str)| {
            text.as_bytes()[0] == letter && rest.starts_with(text.as_bytes())
        };
        let (length, spoken) = match rest {
            b"c" if sound.ends_with(b"i") => (1, &b"C"[..]),
            b"e" if sound.len() > 2 => (1, &b""[..]),
            b"f" | b"ff" => (rest.len(), &b"v"[..]),
            [b'h', ..] if !sound.is_empty() => (1, &b"C"[..]),
            _ => SOUNDS
                .iter()
                .find(starts)
                .map_or((1, &rest[..1]), |(text, spoken)| (text.len(), spoken.as_bytes())),
        };
        sound.extend(spoken);
        rest = &rest[length..];
    }
    sound.dedup_by(|a, b| a == b && !a.is_ascii_digit());
    sound
}

/// Whether two skeletons have the same consonants, and at most one vowel in five letters differs.
pub(crate) fn sound_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(sound);
    consonants(&a) == consonants(&b)
        && strsim::generic_levenshtein(&a, &b) <= a.len().max(b.len()) / 5
}

fn consonants(sound: &[u8]) -> Vec<u8> {
    sound.iter().copied().filter(|letter| !b"aeiou".contains(letter)).collect()
}

/// The keys that an index files a name under. Two names that match or sound alike share one, unless one of
/// them has only initials. Indexes store them, so a change here needs a new `players::READING`.
pub(crate) fn name_keys(name: &str) -> Vec<u64> {
    let surnames = Vec::from_iter(PlayerName::new(name).surnames());
    let mut keys = Vec::from_iter(long_words(name).chain(surnames).map(|word| word_key(&word)));
    keys.sort_unstable();
    keys.dedup();
    keys
}

pub(crate) fn word_key(skeleton: &str) -> u64 {
    xxh3_64(&consonants(&sound(skeleton)))
}

/// The skeletons of a name's words, without its initials.
pub(crate) fn long_words(name: &str) -> impl Iterator<Item = String> {
    words(name)
        .map(|word| skeleton(&String::from_iter(lower_case(word))))
        .filter(|word| word.len() > 1)
}

/// Hyphens and underscores stay inside a word, so that one user name never matches another.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c == ',' || c == '.').filter(|word| !word.is_empty())
}
