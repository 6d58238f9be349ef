//! Filling the columns of one batch, a game at a time.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, Int64Array, UInt64Array,
    builder::{BooleanBuilder, FixedSizeBinaryBuilder, Int32Builder, LargeStringBuilder},
};
use arrow_schema::DataType;
use zobrist::{Game, Move, Position};
use zobrist_book::{Rules, Tally};
use zobrist_pgn::Record;

use super::columns::{Column, Rows, Source};

pub struct BatchBuilder<'a> {
    rows: Rows,
    columns: Vec<(&'a Column, Values)>,
    games: i64,
}

enum Values {
    /// Counted from the start of the batch, whose place is not known until it is finished.
    GameNumbers(Vec<i64>),
    Keys(Vec<u64>),
    Numbers(Int32Builder),
    Flags(BooleanBuilder),
    Bytes(FixedSizeBinaryBuilder),
    Text(LargeStringBuilder),
}

impl<'a> BatchBuilder<'a> {
    pub fn new(rows: Rows, columns: &'a [Column]) -> BatchBuilder<'a> {
        let columns = columns.iter().map(|column| (column, Values::new(column))).collect();
        BatchBuilder { rows, columns, games: 0 }
    }

    pub fn add(&mut self, record: &Record) {
        let all = record.game().positions();
        let positions = if self.rows == Rows::Games { &all[all.len() - 1..] } else { all };
        for (column, values) in &mut self.columns {
            values.add(column, record, positions, self.games);
        }
        self.games += 1;
    }

    pub fn finish(self, games_before: u64) -> Vec<ArrayRef> {
        self.columns.into_iter().map(|(_, values)| values.finish(games_before as i64)).collect()
    }
}

impl Values {
    fn new(column: &Column) -> Values {
        match *column.field().data_type() {
            DataType::Int64 => Values::GameNumbers(Vec::new()),
            DataType::UInt64 => Values::Keys(Vec::new()),
            DataType::Int32 => Values::Numbers(Int32Builder::new()),
            DataType::Boolean => Values::Flags(BooleanBuilder::new()),
            DataType::FixedSizeBinary(size) => Values::Bytes(FixedSizeBinaryBuilder::new(size)),
            _ => Values::Text(LargeStringBuilder::new()),
        }
    }

    /// Adds a value for each of `positions`. A column is chosen once a game, and not once a row.
    fn add(&mut self, column: &Column, record: &Record, positions: &[Position], number: i64) {
        let (rows, each) = (positions.len(), positions.iter());
        match (column.source, self) {
            (Source::GameNumber, Values::GameNumbers(all)) => all.resize(all.len() + rows, number),
            (Source::Key, Values::Keys(keys)) => keys.extend(each.map(|p| p.key().to_bits())),
            (Source::Polyglot, Values::Keys(keys)) => {
                keys.extend(each.map(|p| p.polyglot_key().to_bits()))
            }
            (Source::OtherKey(key), Values::Keys(keys)) => keys.extend(each.map(key)),
            (Source::Ply, Values::Numbers(plies)) => plies.extend((0..rows as i32).map(Some)),
            (Source::GameCount(count), Values::Numbers(numbers)) => match count(record) {
                Some(count) => numbers.append_value_n(count, rows),
                None => numbers.append_nulls(rows),
            },
            (Source::Book(part), Values::Numbers(numbers)) => {
                numbers.extend(tallies(record).map(|tally| tally.map(part)))
            }
            (Source::Turn, Values::Flags(flags)) => {
                each.for_each(|p| flags.append_value(crate::values::is_white(p.turn())))
            }
            (Source::Packed, Values::Bytes(bytes)) => each.for_each(|p| {
                bytes.append_value(p.pack().to_bytes()).expect("the column is as wide as this")
            }),
            (Source::Fen, Values::Text(text)) => each.for_each(|p| text.append_value(p.fen())),
            (Source::Uci, Values::Text(text)) => add_moves(text, record.game(), Position::uci),
            (Source::San, Values::Text(text)) => add_moves(text, record.game(), Position::san),
            (Source::Result, Values::Text(text)) => {
                repeat(text, Some(record.result().as_str()), rows)
            }
            (Source::Tag(name), Values::Text(text)) => {
                repeat(text, record.tags().get(name.unwrap_or(&column.name)), rows)
            }
            (Source::GameText(get), Values::Text(text)) => {
                repeat(text, get(record).as_deref(), rows)
            }
            _ => unreachable!("the values were made for this column"),
        }
    }

    fn finish(self, games_before: i64) -> ArrayRef {
        match self {
            Values::GameNumbers(numbers) => {
                let numbers = numbers.into_iter().map(|number| games_before + number);
                Arc::new(Int64Array::from(numbers.collect::<Vec<_>>()))
            }
            Values::Keys(keys) => Arc::new(UInt64Array::from(keys)),
            Values::Numbers(mut builder) => Arc::new(builder.finish()),
            Values::Flags(mut builder) => Arc::new(builder.finish()),
            Values::Bytes(mut builder) => Arc::new(builder.finish()),
            Values::Text(mut builder) => Arc::new(builder.finish()),
        }
    }
}

fn repeat(text: &mut LargeStringBuilder, value: Option<&str>, rows: usize) {
    match value {
        Some(value) => text.append_value_n(value, rows),
        None => text.append_nulls(rows),
    }
}

/// The move from each position, and nothing for the last.
fn add_moves<T: AsRef<str>>(
    text: &mut LargeStringBuilder,
    game: &Game,
    write: impl Fn(&Position, Move) -> T,
) {
    game.positions().iter().zip(game.moves()).for_each(|(p, &mv)| text.append_value(write(p, mv)));
    text.append_null();
}

/// What a book counts at each position. The rules pass over some plies, so they are asked about
/// one at a time.
fn tallies(record: &Record) -> impl Iterator<Item = Option<Tally>> {
    // As in `book make` and polyglot, only the tag names a winner.
    let winner = record.tags().result().and_then(|result| result.winner());
    let (game, mut ply) = (record.game(), Game::new());
    let played = game.positions().iter().zip(game.moves()).map(move |(&position, &mv)| {
        ply.reset(position);
        ply.push_unchecked(mv);
        Rules::new().tallies(&ply, winner).next().map(|(_, tally)| tally)
    });
    played.chain([None])
}
