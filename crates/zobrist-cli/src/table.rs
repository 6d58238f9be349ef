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
    let headings = columns.map(|(Column::Left(text) | Column::Right(text))| match text {
        "" => String::new(),
        _ => format!("{DIM}{text}{DIM:#}"),
    });
    let rows: Vec<_> = [headings].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| width(&row[i])).max().unwrap_or(0));
    for row in &rows {
        let cells = row.iter().zip(columns).zip(widths).map(|((cell, column), column_width)| {
            let padding = " ".repeat(column_width - width(cell));
            match column {
                Column::Left(_) => format!("{cell}{padding}"),
                Column::Right(_) => format!("{padding}{cell}"),
            }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn width(cell: &str) -> usize {
    strip_str(cell).map(UnicodeWidthStr::width).sum()
}
