//! Games and FENs that stand in the cells of a column.

use arrow_array::{Array, ArrayRef, BooleanArray, cast::AsArray};
use arrow_buffer::NullBuffer;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{ArrowError, DataType};
use arrow_select::nullif::nullif;
use pyo3::{exceptions::PyTypeError, prelude::*};
use zobrist::{DroppedRights, FenParser};
use zobrist_db::{MissingTags, ReplayedGame, Variant, VariantPosition};
use zobrist_pgn::{GameError, parse_record, parse_records};

use super::{
    Plan,
    builder::BatchBuilder,
    columns::{Rows, Source},
    import::arrow_error,
};
use crate::{errors::Raise, reading::BadGame};

/// Which columns of a table hold what.
pub struct Layout {
    /// None if the data is a single column.
    text: Option<usize>,
    /// The columns whose names start with a capital, as those of tags do.
    tags: Vec<(usize, String)>,
}

impl Layout {
    pub fn new(rows: Rows, data_type: &DataType) -> PyResult<Layout> {
        let DataType::Struct(fields) = data_type else {
            return expect_text(data_type).map(|()| Layout { text: None, tags: Vec::new() });
        };
        let wanted: &[&str] = if rows == Rows::Fens { &["fen"] } else { &["pgn", "movetext"] };
        let find = |name: &&str| fields.iter().position(|f| f.name().eq_ignore_ascii_case(name));
        let Some(text) = wanted.iter().find_map(find).or((fields.len() == 1).then_some(0)) else {
            let name = wanted.join("\" or \"");
            let message = format!("the table has no column \"{name}\"; pass the column itself");
            return Err(PyTypeError::new_err(message));
        };
        expect_text(fields[text].data_type())?;
        let names = fields.iter().map(|field| field.name().clone()).enumerate();
        let tags = names.filter(|(index, name)| *index != text && is_tag_name(name)).collect();
        Ok(Layout { text: Some(text), tags })
    }
}

fn is_tag_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn expect_text(data_type: &DataType) -> PyResult<()> {
    match data_type {
        DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View | DataType::Null => Ok(()),
        DataType::Dictionary(_, values) => expect_text(values),
        other => Err(PyTypeError::new_err(format!("expected a column of text, not of {other}"))),
    }
}

/// A column whose values are read as text, whatever their type.
struct Cells<'a> {
    formatter: ArrayFormatter<'a>,
    nulls: Option<NullBuffer>,
}

impl<'a> Cells<'a> {
    fn of(chunk: &'a ArrayRef, column: Option<usize>) -> PyResult<Cells<'a>> {
        const AS_IN_TAGS: FormatOptions<'_> =
            FormatOptions::new().with_date_format(Some("%Y.%m.%d"));
        let array = column.map_or(chunk, |column| chunk.as_struct().column(column));
        let formatter = ArrayFormatter::try_new(array, &AS_IN_TAGS).map_err(arrow_error)?;
        Ok(Cells { formatter, nulls: array.logical_nulls() })
    }

    fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    fn read<'b>(&self, row: usize, buffer: &'b mut String) -> PyResult<Option<&'b str>> {
        if self.is_null(row) {
            return Ok(None);
        }
        buffer.clear();
        self.formatter.value(row).write(buffer).map_err(arrow_error)?;
        Ok(Some(buffer))
    }
}

/// What has become of some rows.
#[derive(Default)]
pub struct Converted {
    pub columns: Vec<ArrayRef>,
    pub bad_games: Vec<BadGame>,
    pub missing_tags: MissingTags,
    /// The rows whose FENs have lost castling rights.
    pub dropped_rights: Vec<(u64, DroppedRights)>,
}

/// Replays the game in each row. Its number is that of the row, so that the two tables join.
pub fn games(
    plan: &Plan,
    layout: &Layout,
    (chunk, first_row): (&ArrayRef, u64),
) -> PyResult<Converted> {
    let movetexts = Cells::of(chunk, layout.text)?;
    let tags =
        layout.tags.iter().map(|(column, name)| Ok((name, Cells::of(chunk, Some(*column))?)));
    let tags = tags.collect::<PyResult<Vec<_>>>()?;
    let mut builder = BatchBuilder::new(plan);
    let (mut converted, mut cell) = (Converted::default(), String::new());
    let mut write = |row: usize, pgn: &mut String| {
        for (name, values) in &tags {
            if let Some(value) = values.read(row, &mut cell)? {
                write_tag(pgn, name, value);
            }
        }
        *pgn += movetexts.read(row, &mut cell)?.unwrap_or_default();
        PyResult::Ok(())
    };
    let mut add = |row: usize, game: Result<ReplayedGame<'_>, GameError>| {
        let reason = match game {
            _ if movetexts.is_null(row) => "the cell is null".into(),
            Err(cause) => cause.to_string(),
            Ok(game) if !plan.filter.matches_game(game, &mut converted.missing_tags) => {
                return Ok(());
            }
            Ok(game) => {
                builder.next_game = row as i64;
                return builder.add_game(game).map_err(Raise::raise);
            }
        };
        converted.bad_games.push(BadGame::in_row(first_row + row as u64, reason));
        Ok(())
    };
    if plan.variant == Variant::Standard {
        parse_records(chunk.len(), write, |row, game| add(row, game.map(Into::into)))?;
    } else {
        for row in 0..chunk.len() {
            let mut pgn = String::new();
            write(row, &mut pgn)?;
            add(
                row,
                parse_record(plan.variant.start(), &pgn)
                    .as_ref()
                    .map(Into::into)
                    .map_err(GameError::clone),
            )?;
        }
    }
    Ok(Converted { columns: builder.finish(first_row as i64), ..converted })
}

fn write_tag(pgn: &mut String, name: &str, value: &str) {
    pgn.extend(["[", name, " \""]);
    let mut rest = value;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        pgn.extend([
            &rest[..at],
            match rest.as_bytes()[at] {
                b'"' => "\\\"",
                b'\\' => "\\\\",
                _ => " ",
            },
        ]);
        rest = &rest[at + 1..];
    }
    pgn.push_str(rest);
    pgn.push_str("\"]\n");
}

/// Gives a row for each FEN, which is null but for `valid` and `error` if the FEN is bad.
pub fn fens(
    plan: &Plan,
    layout: &Layout,
    (chunk, first_row): (&ArrayRef, u64),
) -> PyResult<Converted> {
    let (fens, parser) = (Cells::of(chunk, layout.text)?, FenParser::new().chess960(plan.chess960));
    let (mut positions, mut errors, mut cell) = (Vec::new(), Vec::new(), String::new());
    let (mut dropped_rights, start) = (Vec::new(), plan.variant.start());
    for row in 0..chunk.len() {
        let parsed = match fens.read(row, &mut cell)? {
            Some(fen) => VariantPosition::from_fen(plan.variant, fen, parser)
                .map_err(|cause| cause.to_string())
                .inspect(|position| {
                    if let Some(dropped) = position.dropped_rights(fen) {
                        dropped_rights.push((first_row + row as u64, dropped));
                    }
                }),
            None => Err("the cell is null".into()),
        };
        positions.push(*parsed.as_ref().unwrap_or(&start));
        errors.push(parsed.err());
    }
    let mut builder = BatchBuilder::new(plan);
    builder.add_fens(&positions, &errors);

    let is_bad = BooleanArray::from_iter(errors.iter().map(Option::is_some));
    let columns = plan.columns.iter().zip(builder.finish(0)).map(|(column, values)| {
        let is_whole = matches!(column.source, Source::Valid | Source::Error) || !is_bad.has_true();
        if is_whole { Ok(values) } else { nullif(&values, &is_bad) }
    });
    let columns = columns.collect::<Result<_, ArrowError>>().map_err(arrow_error)?;
    Ok(Converted { columns, dropped_rights, ..Converted::default() })
}
