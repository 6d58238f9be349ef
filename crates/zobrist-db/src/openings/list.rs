//! Lists of opening names, as Lichess publishes them and as spreadsheets save them.

use csv::{ReaderBuilder, StringRecord, Trim};
use zobrist::{PackedPosition, Position};
use zobrist_pgn::{Input, ReadError, Warning, parse_line};

use super::Names;
use crate::Opening;

const HEADINGS: [&str; 3] = ["eco", "name", "pgn"];
const DELIMITERS: [u8; 3] = *b"\t;,";
/// The headings, or the first opening, must be among so many lines.
const FIRST_LINES: usize = 100;

/// Where the code, the name and the moves are in a row.
type Columns = [usize; 3];
const USUAL_COLUMNS: Columns = [0, 1, 2];

/// A line's number and its text.
type NumberedLine = (u64, String);

/// Why a list of opening names cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the message shows what the fields are")]
pub enum OpeningListError {
    /// A line is bad.
    #[error("{input}:{line}: {reason}")]
    #[non_exhaustive]
    BadLine { input: String, line: u64, reason: String },
    /// The list cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// Reads rows of a code, a name and moves. A row of headings may put them in another order, among
/// other columns, and may have a title above it.
pub(crate) fn read(input: Input) -> Result<(Names, Option<Warning>), OpeningListError> {
    let name = input.name().to_owned();
    let fail = |line, reason| OpeningListError::BadLine { input: name.clone(), line, reason };
    let mut rest = input.lines();
    let mut lines = rest.by_ref().take(FIRST_LINES).collect::<Result<Vec<_>, _>>()?;
    let delimiter = find_delimiter(&lines);
    // Without a delimiter the first lines already hold an error, however large the file is.
    if delimiter.is_some() {
        lines.extend(rest.by_ref().collect::<Result<Vec<_>, _>>()?);
    }

    let rows = rows(&lines, delimiter.unwrap_or(b'\t'));
    let first_headings = rows.iter().position(|(_, row)| headings(row).is_some()).unwrap_or(0);
    let (mut names, mut columns, mut width) = (Names::new(), USUAL_COLUMNS, usize::MAX);
    for (place, (line, row)) in rows.iter().enumerate() {
        if let Some(found) = headings(row) {
            (columns, width) = (found, row.len());
            continue;
        }
        match opening_under_headings(row, columns, width) {
            Ok((position, opening)) => drop(names.insert(position, opening)),
            Err(_) if place < first_headings && names.is_empty() => {}
            Err(reason) => return Err(fail(*line, reason)),
        }
    }
    if names.is_empty() {
        return Err(fail(1, "the list names no opening".into()));
    }
    Ok((names, rest.warning().cloned()))
}

fn find_delimiter(lines: &[NumberedLine]) -> Option<u8> {
    let makes_sense = |row| headings(&row).is_some() || opening(&row, USUAL_COLUMNS).is_ok();
    DELIMITERS
        .into_iter()
        .find(|&mark| rows(lines, mark).into_iter().any(|(_, row)| makes_sense(row)))
}

/// The rows that are not empty, each with the number of its first line.
fn rows(lines: &[NumberedLine], delimiter: u8) -> Vec<(u64, StringRecord)> {
    let text: String = lines.iter().flat_map(|(_, text)| [text, "\n"]).collect();
    let mut format = ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    format.quoting(delimiter != b'\t' || !text.split(['\t', '\n']).any(starts_with_quotation));
    // Text in memory, with rows of any length, leaves the reader no way to fail.
    let rows = format.from_reader(text.as_bytes()).into_records().flatten();
    let numbered = |row: StringRecord| {
        let first = row.position().map_or(0, |start| start.line() as usize - 1);
        (lines[first].0, row)
    };
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).map(numbered).collect()
}

/// Whether a cell is like `"Fried Liver" Attack`, which shows that its list does not quote cells.
fn starts_with_quotation(cell: &str) -> bool {
    let is_closed = cell.matches('"').count().is_multiple_of(2);
    cell.starts_with('"') && is_closed && !cell.trim_end().ends_with('"')
}

fn headings(row: &StringRecord) -> Option<Columns> {
    let [eco, name, moves] =
        HEADINGS.map(|heading| row.iter().position(|cell| cell.eq_ignore_ascii_case(heading)));
    Some([eco?, name?, moves?])
}

/// A row may be longer than the `width` of its headings because the first of those are empty: a line
/// comes without its leading tabs. If the row has no moves under their heading, it is read so.
fn opening_under_headings(
    row: &StringRecord,
    columns: Columns,
    width: usize,
) -> Result<(PackedPosition, Opening), String> {
    let unheaded = row.len().saturating_sub(width);
    match opening(row, columns) {
        found if unheaded == 0 => found,
        // A row's number reads as a line without moves.
        Ok(found) if found.0 != Position::START.canonical().pack() => Ok(found),
        _ => opening(row, columns.map(|column| column + unheaded)),
    }
}

fn opening(row: &StringRecord, columns: Columns) -> Result<(PackedPosition, Opening), String> {
    let cell = |column| row.get(column).filter(|cell| !cell.is_empty());
    let [Some(eco), Some(name), Some(moves)] = columns.map(cell) else {
        return Err(
            "expected a code, a name and moves, with tabs, semicolons or commas between them"
                .into(),
        );
    };
    let game = parse_line(Position::START, moves).map_err(|cause| cause.to_string())?;
    let opening = Opening { eco: eco.into(), name: name.replace('\n', " ") };
    Ok((game.position().canonical().pack(), opening))
}
