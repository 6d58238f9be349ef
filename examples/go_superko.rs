//! Counts the games of Go on a board of one row. Positional superko forbids a move that brings back
//! an earlier board, and two passes in a row end the game.
//!
//! `cargo run --release --example go_superko`

use zobrist::any_game::{History, Key, Table};

const MAX_POINTS: usize = 3;
const BLACK: usize = 0;

static STONES: Table<MAX_POINTS, 2> = Table::from_seed(1);

/// Positional superko ignores whose turn it is, so neither the board nor its key holds that.
#[derive(Clone, PartialEq)]
struct Board {
    points: Vec<Option<usize>>,
    key: Key,
}

impl Board {
    /// As in the rules of Tromp and Taylor, captures come first, and suicide is allowed.
    fn play(&self, point: usize, color: usize) -> Board {
        let mut next = self.clone();
        next.points[point] = Some(color);
        next.key ^= STONES.key(point, color);
        next.remove_dead(color ^ 1);
        next.remove_dead(color);
        next
    }

    fn remove_dead(&mut self, color: usize) {
        let is_dead =
            |&point: &usize| self.points[point] == Some(color) && !self.has_liberty(point);
        for point in (0..self.points.len()).filter(is_dead).collect::<Vec<_>>() {
            self.points[point] = None;
            self.key ^= STONES.key(point, color);
        }
    }

    /// Whether there is an empty point at either end of the stone's chain.
    fn has_liberty(&self, point: usize) -> bool {
        let (left, right) = self.points.split_at(point);
        let ends_chain = |other: &&Option<usize>| **other != self.points[point];
        [left.iter().rfind(ends_chain), right.iter().find(ends_chain)].contains(&Some(&None))
    }
}

/// The ways to finish the game from a board, which is the latest in `history`.
fn finishes(board: &Board, color: usize, after_pass: bool, history: &mut History<Board>) -> u64 {
    let mut games = if after_pass { 1 } else { finishes(board, color ^ 1, true, history) };
    for point in (0..board.points.len()).filter(|&point| board.points[point].is_none()) {
        let next = board.play(point, color);
        if !history.contains(next.key, &next) {
            history.push(next.key, next.clone());
            games += finishes(&next, color ^ 1, false, history);
            history.pop();
        }
    }
    games
}

fn count_games(points: usize) -> u64 {
    let empty = Board { points: vec![None; points], key: Key::EMPTY };
    let mut history = History::new();
    history.push(empty.key, empty.clone());
    finishes(&empty, BLACK, false, &mut history)
}

fn main() {
    println!("Board  Games");
    for points in 1..=MAX_POINTS {
        println!("  1×{points} {:6}", count_games(points));
    }
}

/// From Tromp and Farnebäck, "Combinatorics of Go".
#[test]
fn the_counts_are_the_known_ones() {
    assert_eq!([1, 2, 3].map(count_games), [1, 9, 907]);
}
