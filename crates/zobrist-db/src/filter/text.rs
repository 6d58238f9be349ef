//! Conditions on the text of one tag.

use zobrist::Color;
use zobrist_pgn::{Eco, EcoRange};

use super::{Name, TagKind};

/// What a [`GameFilter`](crate::GameFilter) asks of the text of one tag. The verdict depends on that
/// text alone, so a store needs it only once for each distinct value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TextTest {
    /// Whoever had this colour has one of the names.
    Name(Party, Color, Vec<Name>),
    /// A part that the value must lack, in lower case.
    WithoutEvent(String),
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
            TextTest::Event(_) | TextTest::WithoutEvent(_) => "Event",
            TextTest::Site(_) => "Site",
            TextTest::Eco(_) => "ECO",
            TextTest::Tag { name, .. } => name,
        }
    }

    /// Whether the value passes, or `None` if it says as little as a missing tag.
    pub fn verdict(&self, value: &str) -> Option<bool> {
        let passes = match self {
            // Each name must see the value, to note it.
            TextTest::Name(_, _, names) => {
                names.iter().filter(|name| name.matches(value)).count() > 0
            }
            TextTest::WithoutEvent(part) => return Some(!holds(value, part)),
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
            TextTest::Event(_) | TextTest::WithoutEvent(_) => TagKind::Event,
            TextTest::Site(_) => TagKind::Site,
            TextTest::Eco(_) => TagKind::Eco,
            TextTest::Tag { .. } => TagKind::OtherTag,
        }
    }
}

pub(crate) fn lower_case(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

pub(crate) fn holds(text: &str, in_lower_case: &str) -> bool {
    if text.is_ascii() {
        text.to_ascii_lowercase().contains(in_lower_case)
    } else {
        lower_case(text).collect::<String>().contains(in_lower_case)
    }
}

pub(crate) fn spells(text: &str, in_lower_case: &str) -> bool {
    if text.is_ascii() {
        text.eq_ignore_ascii_case(in_lower_case)
    } else {
        lower_case(text).eq(in_lower_case.chars())
    }
}
