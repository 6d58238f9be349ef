//! Plain-text pictures of arrays and bitboards.

use zobrist::{Bitboard, Square};

const PANELS_A_ROW: usize = 4;

/// Draws cells in rows of `width`, the first row lowest, each labelled by its first index.
pub fn array(cells: &[char], width: usize, label: impl Fn(usize) -> String) -> String {
    let rows = cells.chunks(width).enumerate().rev();
    rows.map(|(row, cells)| format!("{:>4}  {}\n", label(row * width), spaced(cells))).collect()
}

/// Draws named bitboards side by side, each above its value.
pub fn bitboards(sets: &[(&str, Bitboard)]) -> String {
    let panel = |&(name, set): &(&str, Bitboard)| {
        let ranks = Square::ALL.chunks(8).rev().map(|rank| bits(set, rank.iter().copied()));
        [name.to_owned()].into_iter().chain(ranks).chain([format!("{:016x}", set.0)]).collect()
    };
    let rows = sets.chunks(PANELS_A_ROW).map(|sets| side_by_side(sets.iter().map(panel)));
    rows.collect::<Vec<_>>().join("\n")
}

/// Draws whether each of `squares` is in `set`.
pub fn bits(set: Bitboard, squares: impl Iterator<Item = Square>) -> String {
    let marks = squares.map(|square| if set.contains(square) { '1' } else { '.' });
    spaced(&marks.collect::<Vec<_>>())
}

/// Joins panels of lines into columns.
pub fn side_by_side(panels: impl IntoIterator<Item = Vec<String>>) -> String {
    let panels: Vec<_> = panels.into_iter().collect();
    let line = |row: usize| {
        let parts = panels.iter().map(|panel| panel.get(row).map_or("", String::as_str));
        let line: String = parts.map(|part| format!("{part:20}")).collect();
        format!("{}\n", line.trim_end())
    };
    (0..panels.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

fn spaced(marks: &[char]) -> String {
    marks.iter().map(char::to_string).collect::<Vec<_>>().join(" ")
}
