//! Counts the distinct positions of Connect Four after each ply, by their 128-bit keys.
//!
//! `cargo run --release --example connect_four`

use std::{collections::HashMap, iter};

use zobrist::any_game::{Key, Table};

const COLUMNS: usize = 7;
const ROWS: usize = 6;
/// Each column has an empty cell on top, so that no line runs on into the next column.
const STRIDE: usize = ROWS + 1;

static DISCS: Table<{ COLUMNS * STRIDE }, 2, 2> = Table::from_seed(1);

#[derive(Clone, Copy, Default)]
struct Board {
    discs: [u64; 2],
    heights: [u8; COLUMNS],
    turn: usize,
    key: Key<2>,
}

impl Board {
    /// The board after a disc is dropped, unless the column is full.
    fn play(mut self, column: usize) -> Option<Board> {
        let row = usize::from(self.heights[column]);
        let cell = (row < ROWS).then_some(column * STRIDE + row)?;
        self.heights[column] += 1;
        self.discs[self.turn] |= 1 << cell;
        self.key ^= DISCS.key(cell, self.turn);
        self.turn ^= 1;
        Some(self)
    }

    /// Two pairs in a row make four, whether up, across or along either diagonal.
    fn is_lost(&self) -> bool {
        let discs = self.discs[self.turn ^ 1];
        [1, STRIDE, STRIDE - 1, STRIDE + 1].into_iter().any(|step| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }
}

fn next_ply(boards: &HashMap<Key<2>, Board>) -> HashMap<Key<2>, Board> {
    let unfinished = boards.values().filter(|board| !board.is_lost());
    let children =
        unfinished.flat_map(|board| (0..COLUMNS).filter_map(|column| board.play(column)));
    children.map(|child| (child.key, child)).collect()
}

/// The number of positions after 0 to `plies` plies.
fn counts(plies: usize) -> Vec<usize> {
    let mut boards = HashMap::from([(Key::EMPTY, Board::default())]);
    let later = (0..plies).map(|_| {
        boards = next_ply(&boards);
        boards.len()
    });
    iter::once(1).chain(later).collect()
}

fn main() {
    println!("Ply  Positions");
    for (ply, count) in counts(8).into_iter().enumerate() {
        println!("{ply:3} {count:10}");
    }
}

/// OEIS A212693.
#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!(counts(8), [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]);
}
