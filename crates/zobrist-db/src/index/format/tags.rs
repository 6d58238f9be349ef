//! A game's tags, as codes in columns.
//!
//! A column holds a code for each game, which numbers one of the column's distinct values, or is 0
//! for none. Values stay text, so nothing is lost, and a query reads each distinct one once.
//!
//! ```text
//! [White "Tal"] [Annotator "Euwe"] [ECO "B20"]
//!
//! White   7 -> Tal
//! ECO    12 -> B20
//! shape   1 -> "White" in its column, "Annotator" among the others, "ECO" in its column
//! others  3 -> string 5 -> Euwe
//! ```

use zobrist_pgn::Tags;

use super::{
    Cursor, Decoded, Fault,
    bytes::{put_blob, put_varint, text},
};

/// What has a column of codes. The tags come first, and their order is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    WhiteElo,
    BlackElo,
    Eco,
    Opening,
    TimeControl,
    UtcDate,
    UtcTime,
    EventDate,
    /// The names of the game's tags in their order, each with the place of its value.
    Shape,
    /// The numbers of the strings that are the values of the tags without a column.
    Others,
    /// The name of the file that the game came from, in an index without a file of sources.
    Source,
    /// The packed start position.
    Start,
}

pub(crate) const FIELDS: usize = Field::ALL.len();
pub(crate) const TAG_FIELDS: usize = Field::Shape as usize;

#[rustfmt::skip]
impl Field {
    pub const ALL: [Field; 18] = {
        use Field::*;
        [
            Event, Site, Date, Round, White, Black, WhiteElo, BlackElo, Eco, Opening, TimeControl,
            UtcDate, UtcTime, EventDate, Shape, Others, Source, Start,
        ]
    };

    const NAMES: [&str; FIELDS] = [
        "Event", "Site", "Date", "Round", "White", "Black", "WhiteElo", "BlackElo", "ECO", "Opening",
        "TimeControl", "UTCDate", "UTCTime", "EventDate", "shape", "others", "source", "start",
    ];
}

impl Field {
    /// The name of its section, and of its tag if it is one.
    pub fn name(self) -> &'static str {
        Field::NAMES[self as usize]
    }

    /// The field of the tag with this name, in any case.
    #[inline]
    pub fn of_tag(name: &str) -> Option<Field> {
        Field::ALL[..TAG_FIELDS]
            .iter()
            .copied()
            .find(|field| field.name().eq_ignore_ascii_case(name))
    }

    /// The field whose values this one's codes number. The two sides share theirs.
    pub fn owner(self) -> Field {
        match self {
            Field::Black => Field::White,
            Field::BlackElo => Field::WhiteElo,
            other => other,
        }
    }

    pub fn values_name(self) -> String {
        [self.owner().name(), ".values"].concat()
    }
}

/// Takes tags apart, with buffers that serve game after game.
#[derive(Default)]
pub(crate) struct TagEncoder {
    shape: Vec<u8>,
    others: Vec<u8>,
    fields: Vec<Option<Field>>,
}

impl TagEncoder {
    /// Gives `put` the value of each field that the tags fill. `number` numbers the other values.
    pub fn encode(
        &mut self,
        tags: &Tags,
        mut put: impl FnMut(Field, &[u8]),
        mut number: impl FnMut(&[u8]) -> u32,
    ) {
        let TagEncoder { shape, others, fields } = self;
        fields.clear();
        fields.extend(tags.iter().map(|(name, _)| Field::of_tag(name)));
        // Where a tag comes twice the last counts, so only that one goes in the column.
        let mut is_taken = [false; TAG_FIELDS];
        for field in fields.iter_mut().rev() {
            *field = field.filter(|&field| !std::mem::replace(&mut is_taken[field as usize], true));
        }

        shape.clear();
        others.clear();
        for ((name, value), field) in tags.iter().zip(fields) {
            put_blob(shape, name.as_bytes());
            shape.push(field.map_or(0, |field| field as u8 + 1));
            match *field {
                Some(field) => put(field, value.as_bytes()),
                None => put_varint(others, number(value.as_bytes()).into()),
            }
        }
        put(Field::Shape, shape);
        put(Field::Others, others);
    }
}

/// Reads a game's tags into `tags`, given its value of each field and a way to get a string.
pub(crate) fn decode<'a>(
    value: impl Fn(Field) -> Decoded<&'a [u8]>,
    string: impl Fn(usize) -> Decoded<&'a [u8]>,
    tags: &mut Tags,
) -> Decoded<()> {
    let (mut shape, mut others) = (Cursor(value(Field::Shape)?), Cursor(value(Field::Others)?));
    tags.clear();
    while !shape.is_empty() {
        let name = shape.text()?;
        let bytes = match shape.varint::<usize>()?.checked_sub(1) {
            Some(field) => value(*Field::ALL[..TAG_FIELDS].get(field).ok_or(Fault::Malformed)?)?,
            None => string(others.varint()?)?,
        };
        tags.push(name, text(bytes)?);
    }
    Ok(())
}
