//! Counts the positions of tic-tac-toe, with and without its symmetries, and solves it.
//!
//! `cargo run --release --example tic_tac_toe`

use std::collections::HashSet;

use zobrist::{
    Payload, TableSizeError, TranspositionTable,
    any_game::{Key, SymmetricKey, Symmetries, Table},
};

static MARKS: Table<9, 2> = Table::from_seed(1);
static SQUARE: Symmetries<9, 8> = Symmetries::square(3);

/// The rows, columns and diagonals. Each octal digit is a row of the board.
const LINES: [u16; 8] = [0o700, 0o070, 0o007, 0o444, 0o222, 0o111, 0o421, 0o124];

/// The marks tell whose turn it is, so the key need not.
#[derive(Clone, Copy, Default)]
struct Board {
    marks: [u16; 2],
    turn: usize,
    keys: SymmetricKey<8>,
}

impl Board {
    fn play(mut self, cell: usize) -> Board {
        self.marks[self.turn] |= 1 << cell;
        self.keys ^= MARKS.symmetric_key(&SQUARE, cell, self.turn);
        self.turn ^= 1;
        self
    }

    fn is_lost(self) -> bool {
        LINES.iter().any(|line| line & !self.marks[self.turn ^ 1] == 0)
    }

    fn children(self) -> impl Iterator<Item = Board> {
        let is_free = move |cell: &usize| (self.marks[0] | self.marks[1]) >> cell & 1 == 0;
        (0..9).filter(is_free).filter(move |_| !self.is_lost()).map(move |cell| self.play(cell))
    }
}

/// The positions that can arise, when those with the same `key` count as one.
fn count(key: fn(&SymmetricKey<8>) -> Key) -> usize {
    let (mut seen, mut waiting) = (HashSet::new(), vec![Board::default()]);
    while let Some(board) = waiting.pop() {
        if seen.insert(key(&board.keys)) {
            waiting.extend(board.children());
        }
    }
    seen.len()
}

/// For the side to move, 1 is a win, 0 a draw and -1 a loss.
#[derive(Clone, Copy)]
struct Score(i8);

impl Payload for Score {
    fn to_bits(self) -> u64 {
        self.0.cast_unsigned().into()
    }

    fn from_bits(bits: u64) -> Score {
        Score(bits as i8)
    }
}

/// Under the canonical key, one entry serves all eight orientations.
fn solve(board: Board, table: &TranspositionTable<Score>) -> i8 {
    if let Some(Score(score)) = table.probe(board.keys.canonical()) {
        return score;
    }
    let best = board.children().map(|child| -solve(child, table)).max();
    let score = best.unwrap_or(if board.is_lost() { -1 } else { 0 });
    table.store(board.keys.canonical(), Score(score));
    score
}

fn main() -> Result<(), TableSizeError> {
    println!("{} positions", count(SymmetricKey::key));
    println!("{} up to symmetry", count(SymmetricKey::canonical));
    let score = solve(Board::default(), &TranspositionTable::new(1)?);
    println!("With best play, X {}", ["loses", "draws", "wins"][(score + 1) as usize]);
    Ok(())
}

#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!((count(SymmetricKey::key), count(SymmetricKey::canonical)), (5478, 765));
}

#[test]
fn only_the_centre_holds_against_a_corner() {
    let (table, corner) = (TranspositionTable::new(1).unwrap(), Board::default().play(0));
    assert_eq!(solve(Board::default(), &table), 0);
    let scores: Vec<_> = corner.children().map(|reply| solve(reply, &table)).collect();
    assert_eq!(scores, [1, 1, 1, 0, 1, 1, 1, 1]);
}
