//! Reducing a name to the words that its spellings have in common.

const TITLES: [&str; 13] =
    ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "Dr", "Prof", "Jr", "Sr"];
/// No name has more, and the work of comparing two grows with the square of their words.
const MOST_WORDS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Word {
    /// Its [`skeleton`], or a whole user name in lower case.
    pub text: String,
    pub has_hyphen_after: bool,
}

impl Word {
    pub fn is_initial(&self) -> bool {
        self.text.len() == 1
    }
}

/// The letters and digits of a text in lower-case ASCII. `ü` becomes `u`, and so does `ue` before a
/// consonant, where it stands for `ü`: `Huebner` is `Hübner`, but `Yue` is not `Yu`. The same goes for
/// `ä`, `ö` and `ø`, and `aa` stands for `å` anywhere.
pub(crate) fn skeleton(text: &str) -> String {
    let text = deunicode::deunicode_with_tofu_cow(text, "");
    let letter_at = |at: usize| text.as_bytes().get(at).map_or(b' ', u8::to_ascii_lowercase);
    let mut letters = String::with_capacity(text.len());
    for at in 0..text.len() {
        let stands_for_accent = match [letter_at(at.wrapping_sub(1)), letter_at(at)] {
            [b'a' | b'o' | b'u', b'e'] => is_consonant(letter_at(at + 1)),
            pair => pair == *b"aa",
        };
        if letter_at(at).is_ascii_alphanumeric() && !stands_for_accent {
            letters.push(letter_at(at).into());
        }
    }
    letters
}

fn is_consonant(letter: u8) -> bool {
    letter.is_ascii_lowercase() && !b"aeiou".contains(&letter)
}

/// Each run of digits in a name, as in `Stockfish 16.1`.
pub(crate) fn numbers(name: &str) -> Vec<String> {
    let runs = name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.take(MOST_WORDS).map(String::from).collect()
}

/// The words of a name, and how many stand before its comma if it has one.
pub(crate) fn split(name: &str) -> (Vec<Word>, Option<usize>) {
    let name = deunicode::deunicode_with_tofu_cow(name, "");
    // What follows a bracket is a title, a federation or a rating.
    let name =
        name.trim_start_matches(['(', '[']).split(['(', '[']).next().unwrap_or_default().trim();
    if is_user_name(name) {
        return (vec![Word { text: name.to_ascii_lowercase(), has_hyphen_after: false }], None);
    }
    let has_lower_case = name.contains(|c: char| c.is_ascii_lowercase());
    let (surname, given) = name.split_once(',').unwrap_or((name, ""));
    let [mut surname, mut given] = [surname, given].map(|part| {
        part.split([' ', '\t', '.', ',', '_']).filter(|part| !part.is_empty()).collect::<Vec<_>>()
    });
    // `Smith, GM` may be initials, so a title goes only if two other parts remain.
    while surname.len() + given.len() > 2 && drop_title(&mut surname, &mut given, has_lower_case) {}

    let mut words: Vec<_> = surname.iter().flat_map(|part| hyphenated(part)).collect();
    let surname_words = (!given.is_empty() && !words.is_empty()).then_some(words.len());
    if surname_words.is_none() && has_lower_case && surname.len() > 1 {
        words = surname.iter().flat_map(|part| initials_or_words(part)).collect();
    }
    let given_words =
        |part: &&str| if has_lower_case { initials_or_words(part) } else { hyphenated(part) };
    words.extend(given.iter().flat_map(given_words));
    words.truncate(MOST_WORDS);
    let count = words.len();
    (words, surname_words.map(|words| words.min(count)))
}

/// `user_12` is one word, which must never be taken for the start of `user_123`.
fn is_user_name(name: &str) -> bool {
    !name.contains([' ', ',']) && name.contains(|c: char| c.is_ascii_digit() || c == '_')
}

/// Removes a title from the start, or a title, federation or rating from the end, and says if it did.
fn drop_title<'a>(
    surname: &mut Vec<&'a str>,
    given: &mut Vec<&'a str>,
    has_lower_case: bool,
) -> bool {
    if surname.len() > 1 && TITLES.contains(&surname[0]) {
        surname.remove(0);
        return true;
    }
    let is_extra = |part: &mut &str| {
        let is_federation = has_lower_case && part.len() == 3 && is_upper_case(part);
        TITLES.contains(part) || is_federation || matches!(part.parse(), Ok(1000..3000))
    };
    if given.is_empty() { surname } else { given }.pop_if(is_extra).is_some()
}

fn is_upper_case(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Among words in lower case, `RJ` is two initials.
fn initials_or_words(part: &str) -> Vec<Word> {
    if part.len() == 2 && is_upper_case(part) {
        hyphenated(&format!("{}-{}", &part[..1], &part[1..]))
    } else {
        hyphenated(part)
    }
}

fn hyphenated(part: &str) -> Vec<Word> {
    let texts = part.split('-').map(skeleton).filter(|text| !text.is_empty());
    let mut words: Vec<_> = texts.map(|text| Word { text, has_hyphen_after: true }).collect();
    if let Some(last) = words.last_mut() {
        last.has_hyphen_after = false;
    }
    words
}
