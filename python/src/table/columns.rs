//! The columns that a table can have, and where their values come from.

use arrow_schema::{DataType, Field};
use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist::{Color, Position};
use zobrist_book::Tally;
use zobrist_pgn::{Record, format_line};

/// What a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// A game, at its final position.
    Games,
    Positions,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    GameNumber,
    /// The tag of this name, or of the column's.
    Tag(Option<&'static str>),
    GameText(fn(&Record) -> Option<String>),
    GameCount(fn(&Record) -> Option<i32>),
    Result,
    Ply,
    Key,
    Polyglot,
    OtherKey(fn(&Position) -> u64),
    Turn,
    Fen,
    Packed,
    Uci,
    San,
    Book(fn(Tally) -> i32),
}

const IN_BOTH: Option<Rows> = None;
const IN_GAMES: Option<Rows> = Some(Rows::Games);
const IN_POSITIONS: Option<Rows> = Some(Rows::Positions);

const CATALOG: &[(&str, Option<Rows>, Source)] = &[
    ("game", IN_BOTH, Source::GameNumber),
    ("ply", IN_POSITIONS, Source::Ply),
    ("key", IN_BOTH, Source::Key),
    ("polyglot", IN_BOTH, Source::Polyglot),
    ("pawn_key", IN_BOTH, Source::OtherKey(|position| position.pawn_key().into())),
    ("material_key", IN_BOTH, Source::OtherKey(|position| position.material_key().into())),
    ("turn", IN_BOTH, Source::Turn),
    ("fen", IN_BOTH, Source::Fen),
    ("packed", IN_BOTH, Source::Packed),
    ("move", IN_POSITIONS, Source::Uci),
    ("san", IN_POSITIONS, Source::San),
    ("book_move", IN_POSITIONS, Source::Book(|tally| tally.mv.to_bits().into())),
    ("book_score", IN_POSITIONS, Source::Book(|tally| tally.score as i32)),
    ("result", IN_BOTH, Source::Result),
    ("plies", IN_BOTH, Source::GameCount(|record| Some(record.game().moves().len() as i32))),
    ("white", IN_BOTH, Source::Tag(Some("White"))),
    ("black", IN_BOTH, Source::Tag(Some("Black"))),
    ("white_elo", IN_BOTH, Source::GameCount(|record| rating(record, Color::White))),
    ("black_elo", IN_BOTH, Source::GameCount(|record| rating(record, Color::Black))),
    ("event", IN_BOTH, Source::Tag(Some("Event"))),
    ("site", IN_BOTH, Source::Tag(Some("Site"))),
    ("date", IN_BOTH, Source::GameText(|record| Some(record.tags().date()?.to_string()))),
    ("year", IN_BOTH, Source::GameCount(|record| Some(record.tags().date()?.year().into()))),
    ("speed", IN_BOTH, Source::GameText(|record| Some(record.tags().speed()?.to_string()))),
    ("movetext", IN_GAMES, Source::GameText(|record| Some(format_line(record.game())))),
    ("pgn", IN_GAMES, Source::GameText(|record| Some(record.text().into()))),
];

fn rating(record: &Record, color: Color) -> Option<i32> {
    record.tags().rating(color).map(i32::from)
}

impl Rows {
    /// The named columns or the default ones, and then one for each tag.
    pub fn columns(self, names: Option<Vec<String>>, tags: Vec<String>) -> PyResult<Vec<Column>> {
        let names = names.unwrap_or_else(|| self.defaults().split(' ').map(String::from).collect());
        let named = names.into_iter().map(|name| self.column(name));
        let tags = tags.into_iter().map(|name| match name.contains(char::is_control) {
            true => Err(PyValueError::new_err(format!("{name:?} is not the name of a tag"))),
            false => Ok(Column { name, source: Source::Tag(None) }),
        });
        let columns = named.chain(tags).collect::<PyResult<Vec<_>>>()?;

        for (index, Column { name, .. }) in columns.iter().enumerate() {
            if columns[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(PyValueError::new_err(format!("the column {name:?} comes twice")));
            }
        }
        match columns.is_empty() {
            true => Err(PyValueError::new_err("a table needs at least one column")),
            false => Ok(columns),
        }
    }

    fn defaults(self) -> &'static str {
        match self {
            Rows::Games => "game white black white_elo black_elo event site date result plies",
            Rows::Positions => "game ply key polyglot move result",
        }
    }

    fn column(self, name: String) -> PyResult<Column> {
        let offered = CATALOG.iter().filter(|(_, only, _)| only.is_none_or(|only| only == self));
        match offered.clone().find(|(known, ..)| *known == name) {
            Some(&(_, _, source)) => Ok(Column { name, source }),
            None => {
                let known = offered.map(|&(name, ..)| name).collect::<Vec<_>>().join(", ");
                Err(PyValueError::new_err(format!(
                    "no column {name:?}; choose from {known}, or ask for a tag with tags="
                )))
            }
        }
    }
}

impl Column {
    /// Numbers are signed so that differences do not wrap, and strings are large so that no batch
    /// can overflow their offsets.
    pub fn field(&self) -> Field {
        let (data_type, nullable) = match self.source {
            Source::GameNumber => (DataType::Int64, false),
            Source::Ply => (DataType::Int32, false),
            Source::GameCount(_) | Source::Book(_) => (DataType::Int32, true),
            Source::Key | Source::Polyglot | Source::OtherKey(_) => (DataType::UInt64, false),
            Source::Turn => (DataType::Boolean, false),
            Source::Packed => (DataType::FixedSizeBinary(32), false),
            Source::Result | Source::Fen => (DataType::LargeUtf8, false),
            Source::Tag(_) | Source::GameText(_) | Source::Uci | Source::San => {
                (DataType::LargeUtf8, true)
            }
        };
        Field::new(&self.name, data_type, nullable)
    }
}
