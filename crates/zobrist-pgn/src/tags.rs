//! A game's tags.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
};

use zobrist::Color;
use zobrist_variants::Variant;

use crate::{Date, GameResult, Speed, TimeControl, tag_values::rating, variant};

/// The tags that every exported game has, in their order, with the values that mean "unknown".
pub(crate) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The tags that may give a game's date, the best first.
const DATE_TAGS: &[&str] = &["Date", "UTCDate", "EventDate"];

/// A game's tags in their order, without escapes. Names are looked up in any case, and where one
/// comes twice the last counts.
///
/// ```
/// use zobrist::Color;
/// use zobrist_pgn::Tags;
///
/// let tags = Tags::from_iter([("White", "Tal, Mikhail"), ("WhiteElo", "2705")]);
/// assert_eq!(tags.get("White"), Some("Tal, Mikhail"));
/// assert_eq!(tags.rating(Color::White), Some(2705));
/// ```
#[derive(Default)]
pub struct Tags {
    /// Holds every name and value. A reader copies a game's header here whole, and allocates nothing.
    text: String,
    /// Where each name and its value lie.
    spans: Vec<[Range<usize>; 2]>,
}

impl Tags {
    /// No tags.
    pub fn new() -> Tags {
        Tags::default()
    }

    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        let is_named = |[other, _]: &&[Range<usize>; 2]| {
            other.len() == name.len()
                && self.text.as_bytes()[other.clone()].eq_ignore_ascii_case(name.as_bytes())
        };
        self.spans.iter().rfind(is_named).map(|[_, value]| &self.text[value.clone()])
    }

    /// The trimmed value of a tag, unless it is blank, `?` or `-`, which say nothing.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.spans.iter().map(|[name, value]| (&self.text[name.clone()], &self.text[value.clone()]))
    }

    /// Appends a tag.
    pub fn push(&mut self, name: &str, value: &str) {
        let spans = [name, value].map(|part| {
            self.text.push_str(part);
            self.text.len() - part.len()..self.text.len()
        });
        self.spans.push(spans);
    }

    /// Gives a tag this value and no other, and moves it to the end.
    pub fn set(&mut self, name: &str, value: &str) {
        let others = self.iter().filter(|(other, _)| !other.eq_ignore_ascii_case(name));
        *self = others.chain([(name, value)]).collect();
    }

    /// Removes every tag, and keeps the allocations.
    pub fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    /// The name of a player.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.get(color.pick("White", "Black"))
    }

    /// A player's rating, from `WhiteElo` or `BlackElo`, perhaps with marks around it, as in
    /// `2450?` or `DWZ=2450`. 0 means none.
    pub fn rating(&self, color: Color) -> Option<u16> {
        rating::parse(self.get(color.pick("WhiteElo", "BlackElo"))?)
    }

    /// A player's number in FIDE's list, from `WhiteFideId` or `BlackFideId`. 0 means none.
    pub fn fide_id(&self, color: Color) -> Option<u64> {
        let text = self.get(color.pick("WhiteFideId", "BlackFideId"))?;
        text.trim().parse().ok().filter(|&id| id > 0)
    }

    /// The date, from `Date`, or else `UTCDate` or `EventDate`, if at least its year is known. A
    /// date whose day and month could be swapped gives only its year.
    pub fn date(&self) -> Option<Date> {
        DATE_TAGS.iter().find_map(|name| Date::from_tag(self.get(name)?))
    }

    /// The speed, from `TimeControl` and from where the game was played. See [`TimeControl`].
    pub fn speed(&self) -> Option<Speed> {
        Some(TimeControl::from_tag(self.get("TimeControl")?)?.speed_in(self))
    }

    /// The result, from `Result`.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::from_tag(self.get("Result")?)
    }

    /// The variant, from `Variant` in any of its usual spellings. Any other game counts as
    /// standard chess, which [`Tags::is_chess960`] can confirm.
    pub fn variant(&self) -> Variant {
        self.get("Variant")
            .and_then(Variant::from_tag)
            .map_or(Variant::Standard, |(variant, _)| variant)
    }

    /// Whether `Variant` names Chess960, alone or with a variant. `None` means that it names a game
    /// that this crate cannot read.
    pub fn is_chess960(&self) -> Option<bool> {
        let name = self.get("Variant").unwrap_or_default();
        variant::is_chess960(name).or_else(|| Some(Variant::from_tag(name)?.1))
    }

    /// Whether an export could have added this tag: it is one of the standard's "unknown" values, or
    /// only repeats the game's result or start. Copies of one game may differ in such tags.
    pub fn is_implied(name: &str, value: &str) -> bool {
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        let names_rules = is("Variant")
            && (variant::is_chess960(value).is_some() || Variant::from_tag(value).is_some());
        ROSTER.iter().any(|&(other, unknown)| is(other) && value == unknown)
            || (is("Result") && !GameResult::is_irregular(value))
            || (is("FEN") || is("SetUp") || names_rules)
    }

    /// The tags that are not [implied](Tags::is_implied), in their order.
    pub fn explicit(&self) -> impl Iterator<Item = (&str, &str)> {
        self.iter().filter(|&(name, value)| !Tags::is_implied(name, value))
    }

    /// Becomes the tags whose names and values stand, without escapes, at these places of `header`.
    pub(crate) fn set_header(
        &mut self,
        header: &str,
        spans: impl Iterator<Item = [Range<usize>; 2]>,
    ) {
        self.clear();
        self.text.push_str(header);
        self.spans.extend(spans);
    }

    /// The text that [`Tags::set_header`] was given, if only brackets, quotes and line ends stand among its tags.
    pub(crate) fn header(&self) -> Option<&str> {
        let mut end = 0;
        for [name, value] in &self.spans {
            let gap = self.text.as_bytes().get(end..name.start)?;
            matches!(gap, b"[" | b"\n[" | b"\r\n[" | b" [").then_some(())?;
            end = value.end + "\"]".len();
        }
        (end == self.text.len()).then_some(&self.text)
    }

    /// Appends a tag whose value is as PGN writes it. A backslash that escapes nothing stays.
    pub(crate) fn push_escaped(&mut self, name: &str, value: &str) {
        if !value.contains('\\') {
            return self.push(name, value);
        }
        let mut plain = String::new();
        let mut chars = value.chars().peekable();
        while let Some(c) = chars.next() {
            plain.push(chars.next_if(|next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c));
        }
        self.push(name, &plain);
    }
}

impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, V)> for Tags {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Tags {
        let mut tags = Tags::new();
        tags.extend(pairs);
        tags
    }
}

impl<N: AsRef<str>, V: AsRef<str>> Extend<(N, V)> for Tags {
    fn extend<I: IntoIterator<Item = (N, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(name, value)| self.push(name.as_ref(), value.as_ref()));
    }
}

impl Clone for Tags {
    fn clone(&self) -> Tags {
        Tags { text: self.text.clone(), spans: self.spans.clone() }
    }

    fn clone_from(&mut self, other: &Tags) {
        self.text.clone_from(&other.text);
        self.spans.clone_from(&other.spans);
    }
}

impl PartialEq for Tags {
    fn eq(&self, other: &Tags) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Tags {}

impl Hash for Tags {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|tag| tag.hash(state));
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
