//! Conditions on the text of one tag.

use zobrist::Color;
use zobrist_pgn::{Eco, EcoRange};

use super::{Name, TagKind};

/// What a [`GameFilter`](crate::GameFilter) asks of the text of one tag. The verdict depends on that
/// text alone, so a store needs it only once for each distinct value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TextTest {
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
        match self {
            TextTest::Name(_, color, _) => color.pick("White", "Black"),
            TextTest::Event(_) => "Event",
            TextTest::Site(_) => "Site",
            TextTest::Eco(_) => "ECO",
            TextTest::Tag { name, .. } => name,
        }
    }

    /// Whether the value passes, or `None` if it says as little as a missing tag.
    pub fn verdict(&self, value: &str) -> Option<bool> {
        let passes = match self {
            TextTest::Name(_, _, name) => name.matches(value),
            TextTest::Event(part) | TextTest::Site(part) => holds(value, part),
            TextTest::Eco(ranges) => {
                let code = Eco::from_tag(value)?;
                ranges.iter().any(|range| range.contains(code))
            }
            TextTest::Tag { values, .. } => values.iter().any(|wanted| wanted == value),
        };
        (passes || !matches!(value, "" | "?")).then_some(passes)
    }

    #[inline]
    pub(crate) fn kind(&self) -> TagKind {
        match self {
            TextTest::Name(..) => TagKind::Players,
            TextTest::Event(_) => TagKind::Event,
            TextTest::Site(_) => TagKind::Site,
            TextTest::Eco(_) => TagKind::Eco,
            TextTest::Tag { .. } => TagKind::OtherTag,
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
