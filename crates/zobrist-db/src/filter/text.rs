//! Conditions on the text of one tag.

use zobrist::Color;
use zobrist_pgn::{Eco, EcoRange};

use super::{Name, TagKind};

/// What a [`GameFilter`](crate::GameFilter) asks of the text of one tag. The verdict depends on that
/// text alone, so a store needs it only once for each distinct value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextTest(pub(crate) Condition);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// The name of whoever had this colour.
    Name(Party, Color, Name),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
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
    pub(crate) fn kind(&self) -> TagKind {
        match self.0 {
            Condition::Name(..) => TagKind::Players,
            Condition::Event(_) => TagKind::Event,
            Condition::Site(_) => TagKind::Site,
            Condition::Eco(_) => TagKind::Eco,
            Condition::Tag { .. } => TagKind::OtherTag,
        }
    }
}

pub(crate) fn lower_case(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn holds(text: &str, in_lower_case: &str) -> bool {
    if text.is_ascii() {
        text.to_ascii_lowercase().contains(in_lower_case)
    } else {
        lower_case(text).collect::<String>().contains(in_lower_case)
    }
}
