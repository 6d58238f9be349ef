//! The columns that a table can have.

use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};
use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist::{Color, Position, UciMove};
use zobrist_book::Tally;
use zobrist_db::{Results, VariantPosition};
use zobrist_pgn::{DeepEvaluation, Evaluation, Tags};

/// What a row stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    /// A game, at its final position.
    Games,
    Positions,
    Fens,
    /// A distinct position of some games.
    Distinct,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    Game(OfGame),
    Position(OfPosition),
    /// Something about the move that is played next, which the last position lacks.
    Move(OfMove),
    Note(OfNote),
    /// Something that only standard chess has.
    Standard(OfStandard),
    Valid,
    Error,
    /// Some of the games that reach a distinct position.
    Games(fn(Results) -> u64),
    /// Something about a distinct position's evaluation.
    Evaluation(OfEvaluation),
}

#[derive(Clone, Copy)]
pub enum OfGame {
    Number,
    /// The tag of this name, or of the column's.
    Tag(Option<&'static str>),
    Text(fn(&Tags) -> Option<String>),
    Count(fn(&Tags) -> Option<i32>),
    Result,
    Plies,
    Movetext,
    Pgn,
}

#[derive(Clone, Copy)]
pub enum OfPosition {
    Ply,
    Key,
    Turn,
    Fen,
    Bitboards,
    LegalCount,
    Epd,
    Castling,
    InCheck,
    Number(fn(&VariantPosition) -> Option<i32>),
}

#[derive(Clone, Copy)]
pub enum OfMove {
    Uci,
    San,
    IsCapture,
    Index,
    Book(fn(Tally) -> i32),
}

#[derive(Clone, Copy)]
pub enum OfNote {
    Clock,
    /// The evaluation after the move.
    After(OfEvaluation),
    /// That of the row's own position, which stands on the move before.
    Own(OfEvaluation),
    Comment,
    Nags,
}

#[derive(Clone, Copy)]
pub enum OfEvaluation {
    Centipawns,
    Mate,
    Depth,
}

impl OfEvaluation {
    pub fn of(self, (evaluation, depth): DeepEvaluation) -> Option<i32> {
        match (self, evaluation) {
            (OfEvaluation::Centipawns, Evaluation::Centipawns(number))
            | (OfEvaluation::Mate, Evaluation::Mate(number)) => Some(number),
            (OfEvaluation::Depth, _) => depth.map(i32::from),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum OfStandard {
    Polyglot,
    OtherKey(fn(&Position) -> u64),
    Packed,
    LegalMask,
}

pub const BITBOARDS: usize = 12;

const CATALOG: &[(&str, Source)] = {
    use Source::{Game, Move, Note, Position, Standard};
    &[
        ("game", Game(OfGame::Number)),
        ("ply", Position(OfPosition::Ply)),
        ("valid", Source::Valid),
        ("error", Source::Error),
        ("key", Position(OfPosition::Key)),
        ("polyglot", Standard(OfStandard::Polyglot)),
        ("pawn_key", Standard(OfStandard::OtherKey(|position| position.pawn_key().into()))),
        ("material_key", Standard(OfStandard::OtherKey(|position| position.material_key().into()))),
        ("turn", Position(OfPosition::Turn)),
        ("fen", Position(OfPosition::Fen)),
        ("epd", Position(OfPosition::Epd)),
        ("in_check", Position(OfPosition::InCheck)),
        ("castling", Position(OfPosition::Castling)),
        (
            "ep_square",
            Position(OfPosition::Number(|position| Some(position.en_passant()?.index() as i32))),
        ),
        (
            "halfmove_clock",
            Position(OfPosition::Number(|position| position.halfmove_clock().try_into().ok())),
        ),
        ("packed", Standard(OfStandard::Packed)),
        ("bitboards", Position(OfPosition::Bitboards)),
        ("legal_count", Position(OfPosition::LegalCount)),
        ("legal_mask", Standard(OfStandard::LegalMask)),
        ("move", Move(OfMove::Uci)),
        ("san", Move(OfMove::San)),
        ("is_capture", Move(OfMove::IsCapture)),
        ("move_index", Move(OfMove::Index)),
        ("book_move", Move(OfMove::Book(|tally| tally.mv.to_bits().into()))),
        ("book_score", Move(OfMove::Book(|tally| tally.score as i32))),
        ("clock", Note(OfNote::Clock)),
        ("eval", Note(OfNote::After(OfEvaluation::Centipawns))),
        ("mate", Note(OfNote::After(OfEvaluation::Mate))),
        ("depth", Note(OfNote::After(OfEvaluation::Depth))),
        ("position_eval", Note(OfNote::Own(OfEvaluation::Centipawns))),
        ("position_mate", Note(OfNote::Own(OfEvaluation::Mate))),
        ("comment", Note(OfNote::Comment)),
        ("nags", Note(OfNote::Nags)),
        ("result", Game(OfGame::Result)),
        ("plies", Game(OfGame::Plies)),
        ("white", Game(OfGame::Tag(Some("White")))),
        ("black", Game(OfGame::Tag(Some("Black")))),
        ("white_elo", Game(OfGame::Count(|tags| tags.rating(Color::White).map(i32::from)))),
        ("black_elo", Game(OfGame::Count(|tags| tags.rating(Color::Black).map(i32::from)))),
        ("event", Game(OfGame::Tag(Some("Event")))),
        ("site", Game(OfGame::Tag(Some("Site")))),
        ("date", Game(OfGame::Text(|tags| Some(tags.date()?.to_string())))),
        ("year", Game(OfGame::Count(|tags| Some(tags.date()?.year().into())))),
        ("speed", Game(OfGame::Text(|tags| Some(tags.speed()?.to_string())))),
        ("movetext", Game(OfGame::Movetext)),
        ("pgn", Game(OfGame::Pgn)),
        ("games", Source::Games(|results| results.games())),
        ("white", Source::Games(|results| results.white)),
        ("draws", Source::Games(|results| results.draws)),
        ("black", Source::Games(|results| results.black)),
        ("eval", Source::Evaluation(OfEvaluation::Centipawns)),
        ("mate", Source::Evaluation(OfEvaluation::Mate)),
        ("depth", Source::Evaluation(OfEvaluation::Depth)),
    ]
};

impl Source {
    fn is_in(self, rows: Rows) -> bool {
        match self {
            Source::Position(OfPosition::Ply) | Source::Move(_) | Source::Note(_) => {
                rows == Rows::Positions
            }
            Source::Position(_) | Source::Standard(_) => true,
            Source::Game(OfGame::Movetext | OfGame::Pgn) => rows == Rows::Games,
            Source::Game(_) => matches!(rows, Rows::Games | Rows::Positions),
            Source::Games(_) | Source::Evaluation(_) => rows == Rows::Distinct,
            Source::Valid | Source::Error => rows == Rows::Fens,
        }
    }

    fn is_in_variants(self) -> bool {
        !matches!(self, Source::Standard(_) | Source::Move(OfMove::Index | OfMove::Book(_)))
    }

    /// Numbers are signed so that differences do not wrap, and strings are large so that no batch
    /// can overflow their offsets.
    pub fn data_type(self) -> DataType {
        match self {
            Source::Game(OfGame::Number) | Source::Games(_) => DataType::Int64,
            Source::Position(OfPosition::Key)
            | Source::Standard(OfStandard::Polyglot | OfStandard::OtherKey(_)) => DataType::UInt64,
            Source::Game(OfGame::Count(_) | OfGame::Plies)
            | Source::Position(OfPosition::Ply | OfPosition::LegalCount | OfPosition::Number(_))
            | Source::Move(OfMove::Index | OfMove::Book(_))
            | Source::Evaluation(_)
            | Source::Note(OfNote::After(_) | OfNote::Own(_)) => DataType::Int32,
            Source::Note(OfNote::Clock) => DataType::Float64,
            Source::Position(OfPosition::Turn | OfPosition::InCheck)
            | Source::Move(OfMove::IsCapture)
            | Source::Valid => DataType::Boolean,
            Source::Standard(OfStandard::Packed) => DataType::FixedSizeBinary(32),
            Source::Position(OfPosition::Bitboards) => {
                DataType::FixedSizeList(item(DataType::UInt64), BITBOARDS as i32)
            }
            Source::Standard(OfStandard::LegalMask) => {
                DataType::FixedSizeList(item(DataType::Boolean), UciMove::INDEX_COUNT as i32)
            }
            Source::Note(OfNote::Nags) => DataType::List(item(DataType::Int32)),
            Source::Game(_)
            | Source::Position(OfPosition::Fen | OfPosition::Epd | OfPosition::Castling)
            | Source::Move(OfMove::Uci | OfMove::San)
            | Source::Note(OfNote::Comment)
            | Source::Error => DataType::LargeUtf8,
        }
    }

    fn is_nullable(self, rows: Rows) -> bool {
        match self {
            Source::Game(OfGame::Number | OfGame::Result) | Source::Valid | Source::Games(_) => {
                false
            }
            Source::Position(OfPosition::Number(_)) => true,
            Source::Position(_) | Source::Standard(_) => rows == Rows::Fens,
            _ => true,
        }
    }
}

pub fn item(data_type: DataType) -> FieldRef {
    Arc::new(Field::new_list_field(data_type, true))
}

impl Rows {
    pub fn name(self) -> &'static str {
        match self {
            Rows::Games => "games",
            Rows::Positions => "positions",
            Rows::Fens => "FENs",
            Rows::Distinct => "distinct positions",
        }
    }

    /// The named columns or the default ones, and then one for each tag.
    pub fn columns(
        self,
        names: Option<Vec<String>>,
        tags: Vec<String>,
        is_variant: bool,
    ) -> PyResult<Vec<Column>> {
        let defaults = self.defaults().split(' ').filter(|&name| !is_variant || name != "polyglot");
        let names = names.unwrap_or_else(|| defaults.map(String::from).collect());
        let named = names.into_iter().map(|name| self.column(name, is_variant));
        let tags = tags.into_iter().map(|name| {
            if name.contains(char::is_control) {
                Err(PyValueError::new_err(format!("{name:?} is not the name of a tag")))
            } else {
                Ok(Column { name, source: Source::Game(OfGame::Tag(None)) })
            }
        });
        let columns = named.chain(tags).collect::<PyResult<Vec<_>>>()?;

        for (index, Column { name, .. }) in columns.iter().enumerate() {
            if columns[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(PyValueError::new_err(format!("the column {name:?} comes twice")));
            }
        }
        if columns.is_empty() {
            Err(PyValueError::new_err("a table needs at least one column"))
        } else {
            Ok(columns)
        }
    }

    pub fn field(self, Column { name, source }: &Column) -> Field {
        Field::new(name, source.data_type(), source.is_nullable(self))
    }

    fn defaults(self) -> &'static str {
        match self {
            Rows::Games => "game white black white_elo black_elo event site date result plies",
            Rows::Positions => "game ply key polyglot move result",
            Rows::Distinct => "key epd games white draws black eval mate depth",
            Rows::Fens => "valid key polyglot legal_count",
        }
    }

    fn column(self, name: String, is_variant: bool) -> PyResult<Column> {
        let offered = CATALOG.iter().filter(|(_, source)| source.is_in(self));
        let message = match offered.clone().find(|(known, _)| *known == name) {
            Some((_, source)) if is_variant && !source.is_in_variants() => {
                format!("the column {name:?} is for standard chess only")
            }
            Some(&(_, source)) => return Ok(Column { name, source }),
            None => {
                let known = offered.map(|&(name, _)| name).collect::<Vec<_>>().join(", ");
                let tags = if matches!(self, Rows::Fens | Rows::Distinct) {
                    ""
                } else {
                    ", or ask for a tag with tags="
                };
                format!("no column {name:?}; choose from {known}{tags}")
            }
        };
        Err(PyValueError::new_err(message))
    }
}
