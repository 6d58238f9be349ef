//! Conditions on the text of one tag.

use zobrist::Color;

use super::{missing::Fact, name::Name};
use crate::{EcoRange, tag_values::Eco};

/// What a [`GameFilter`](crate::GameFilter) asks of the text of one tag. The verdict depends on that
/// text alone, so a store needs it only once for each distinct value.
///
/// ```
/// let filter = zobrist_pgn::GameFilter::new().event("olympiad");
/// let test = &filter.text_tests()[0];
/// assert_eq!(test.tag_name(), "Event");
/// assert_eq!(test.verdict("Chess Olympiad"), Some(true));
/// assert_eq!(test.verdict("Hastings"), Some(false));
/// assert_eq!(test.verdict("?"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(hidden)]
pub struct TextTest(pub(super) Condition);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Condition {
    /// The name of whoever had this colour.
    Name(Role, Color, Name),
    /// A part of the value, in lower case.
    Event(String),
    /// A part of the value, in lower case.
    Site(String),
    Eco(Vec<EcoRange>),
    Tag {
        name: String,
        values: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    Player,
    Opponent,
}

impl TextTest {
    /// The name of the tag, to be looked up as [`Tags::get`](crate::Tags::get) does.
    pub fn tag_name(&self) -> &str {
        match &self.0 {
            Condition::Name(_, color, _) => color.pick("White", "Black"),
            Condition::Event(_) => "Event",
            Condition::Site(_) => "Site",
            Condition::Eco(_) => "ECO",
            Condition::Tag { name, .. } => name,
        }
    }

    /// Whether the value passes, or `None` if it says as little as a missing tag.
    pub fn verdict(&self, value: &str) -> Option<bool> {
        let passes = match &self.0 {
            Condition::Name(_, _, name) => name.matches(value),
            Condition::Event(part) | Condition::Site(part) => holds(value, part),
            Condition::Eco(ranges) => {
                let code = Eco::from_tag(value)?;
                ranges.iter().any(|range| range.contains(code))
            }
            Condition::Tag { values, .. } => values.iter().any(|wanted| wanted == value),
        };
        (passes || !matches!(value, "" | "?")).then_some(passes)
    }

    #[inline]
    pub(super) fn fact(&self) -> Fact {
        match self.0 {
            Condition::Name(..) => Fact::Players,
            Condition::Event(_) => Fact::Event,
            Condition::Site(_) => Fact::Site,
            Condition::Eco(_) => Fact::Eco,
            Condition::Tag { .. } => Fact::OtherTag,
        }
    }
}

pub(super) fn lower_case(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn holds(text: &str, in_lower_case: &str) -> bool {
    match text.is_ascii() {
        true => text.to_ascii_lowercase().contains(in_lower_case),
        false => lower_case(text).collect::<String>().contains(in_lower_case),
    }
}
