//! Text in aligned columns.

use std::io::{self, Write};

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use crate::output::DIM;

pub use Column::{Left, Right};

/// A column's heading, and the side that its cells keep to.
#[derive(Clone, Copy)]
pub enum Column {
    Left(&'static str),
    Right(&'static str),
}

/// Writes rows under their headings. Cells may hold styles.
pub fn write_table<const N: usize>(
    out: &mut dyn Write,
    columns: [Column; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    write_fitted(out, &columns, rows.into_iter().map(Vec::from).collect(), &[])
}

/// As [`write_table`]. The columns with the `optional` headings are left out if they are empty, and otherwise one
/// by one until the rest fit the terminal.
pub fn write_fitted(
    out: &mut dyn Write,
    columns: &[Column],
    mut rows: Vec<Vec<String>>,
    optional: &[&str],
) -> io::Result<()> {
    /// The last column may wrap, as long as so much of it shows.
    const START_OF_LAST: usize = 24;
    let headings = Vec::from_iter(columns.iter().map(|&(Left(text) | Right(text))| text));
    let is_wanted = |&place: &usize| {
        !optional.contains(&headings[place]) || rows.iter().any(|row| !row[place].is_empty())
    };
    let mut shown = Vec::from_iter((0..columns.len()).filter(is_wanted));
    rows.insert(
        0,
        headings
            .iter()
            .map(|text| if text.is_empty() { String::new() } else { format!("{DIM}{text}{DIM:#}") })
            .collect(),
    );
    let widths = Vec::from_iter(
        (0..columns.len())
            .map(|place| rows.iter().map(|row| width(&row[place])).max().unwrap_or(0)),
    );

    let room = terminal_size::terminal_size_of(io::stdout())
        .map_or(usize::MAX, |(width, _)| width.0.into());
    let needed = |&place: &usize| {
        if place + 1 == columns.len() {
            widths[place].min(START_OF_LAST)
        } else {
            widths[place] + 2
        }
    };
    for heading in optional {
        if shown.iter().map(needed).sum::<usize>() > room {
            shown.retain(|&place| headings[place] != *heading);
        }
    }
    for row in &rows {
        let cells = shown.iter().map(|&place| {
            let (cell, padding) = (&row[place], " ".repeat(widths[place] - width(&row[place])));
            match columns[place] {
                Left(_) => format!("{cell}{padding}"),
                Right(_) => format!("{padding}{cell}"),
            }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn width(cell: &str) -> usize {
    strip_str(cell).map(UnicodeWidthStr::width).sum()
}
