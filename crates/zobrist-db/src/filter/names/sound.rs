//! How a name sounds, whichever language has transliterated it.
//!
//! ```text
//! Korchnoi, Kortschnoj, Kortchnoy    sound: korCnoi    key: that of krCn
//! ```

use xxhash_rust::xxh3::xxh3_64;

use super::{PlayerName, folding::skeleton};
use crate::filter::text::lower_case;

/// The sound of a [`skeleton`]. `C` stands for every hushing or rasping sound, since one language writes the one as
/// another writes the other.
pub(crate) fn sound(word: &str) -> Vec<u8> {
    let (mut rest, mut sound) = (word.as_bytes(), Vec::with_capacity(word.len() + 1));
    while let Some(&letter) = rest.first() {
        let (length, spoken) = match rest {
            [b's', b'c', b'h', b't', b's', b'c', b'h', ..] => (7, b'C'),
            [b'c', b'h', b't', b'c', b'h', ..] => (5, b'C'),
            [b't' | b'd', b's', b'c', b'h', ..] => (4, b'C'),
            [b's' | b't', b'c', b'h', ..] | [b'd', b'z', b'h', ..] => (3, b'C'),
            [b'c' | b's' | b'z' | b'k', b'h', ..] | [b'c' | b's', b'z', ..] | [b'd', b'j', ..] => {
                (2, b'C')
            }
            [b't', b's' | b'z', ..] => (2, b's'),
            [b'p', b'h', ..] => (2, b'f'),
            [b't' | b'g', b'h', ..] => (2, letter),
            [b'o', b'u', ..] => (2, b'u'),
            b"c" if sound.ends_with(b"i") => (1, b'C'),
            b"e" if sound.len() > 2 => break,
            b"f" | b"ff" => (rest.len(), b'v'),
            [b'h', ..] if !sound.is_empty() => (1, b'C'),
            [b'x', ..] => {
                sound.push(b'k');
                (1, b's')
            }
            [b'q' | b'c', ..] => (1, b'k'),
            [b'w', ..] => (1, b'v'),
            [b'z', ..] => (1, b's'),
            [b'j' | b'y', ..] => (1, b'i'),
            _ => (1, letter),
        };
        sound.push(spoken);
        rest = &rest[length..];
    }
    sound.dedup_by(|a, b| a == b && !a.is_ascii_digit());
    sound
}

/// Whether two skeletons have the same consonants, and at most one vowel in five letters differs.
pub(crate) fn sound_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(sound);
    consonants(a.clone()) == consonants(b.clone())
        && strsim::generic_levenshtein(&a, &b) <= a.len().max(b.len()) / 5
}

fn consonants(mut sound: Vec<u8>) -> Vec<u8> {
    sound.retain(|letter| !matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u'));
    sound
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
    xxh3_64(&consonants(sound(skeleton)))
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
