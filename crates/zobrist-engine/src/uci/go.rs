//! The arguments of `go`.

use std::time::Duration;

use zobrist::Position;

use super::options::Options;
use crate::{Clock, Limits};

/// The words that take a number. The times are in milliseconds.
const NUMERIC: [&str; 9] =
    ["wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime"];

#[derive(Default)]
pub struct Go {
    numbers: Vec<(&'static str, u64)>,
    search_moves: Vec<String>,
    says_infinite: bool,
    pub is_pondering: bool,
}

impl Go {
    /// Reads what it can, and complains of the rest.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>, complain: impl Fn(String)) -> Go {
        let (mut go, mut words, mut is_listing_moves) = (Go::default(), words.peekable(), false);
        while let Some(word) = words.next() {
            match (word, NUMERIC.into_iter().find(|&name| name == word)) {
                (_, Some(name)) => {
                    let number = words.next_if(|word| read_number(word).is_some());
                    if number.is_none() {
                        complain(format!("go: {name} needs a number"));
                    }
                    // The limit stays, as the least there is, so that the search still ends.
                    go.numbers.push((name, number.and_then(read_number).unwrap_or(0)));
                }
                ("infinite", _) => go.says_infinite = true,
                ("ponder", _) => go.is_pondering = true,
                ("searchmoves", _) => is_listing_moves = true,
                _ if is_listing_moves => go.search_moves.push(word.to_owned()),
                _ => complain(format!("go: ignored {word:.40}")),
            }
        }
        go
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.numbers.iter().rev().find(|(given, _)| *given == name).map(|&(_, number)| number)
    }

    fn small_number(&self, name: &str) -> Option<u32> {
        self.number(name).map(|number| number.try_into().unwrap_or(u32::MAX))
    }

    fn duration(&self, name: &str) -> Option<Duration> {
        self.number(name).map(Duration::from_millis)
    }

    /// Whether only `stop` ends the search.
    pub fn is_infinite(&self) -> bool {
        self.says_infinite || self.numbers.is_empty()
    }

    /// Whether a book may answer: the GUI wants any good move, and not an analysis.
    pub fn is_for_play(&self) -> bool {
        !self.is_infinite() && self.search_moves.is_empty() && self.number("mate").is_none()
    }

    pub fn limits(
        &self,
        position: &Position,
        options: &Options,
        complain: impl Fn(String),
    ) -> Limits {
        let moves = self.search_moves.iter().filter_map(|word| {
            let parsed = position.parse_move(word);
            parsed.map_err(|error| complain(format!("searchmoves: {word:.40}: {error}"))).ok()
        });
        let mut limits = Limits::new().lines(options.lines).moves(moves);
        if self.is_infinite() {
            return limits;
        }
        limits.nodes = self.number("nodes").unwrap_or(u64::MAX);
        limits.mate = self.small_number("mate");
        limits.time = self.duration("movetime");
        limits.clock = self.clock(position, options.move_overhead);
        // With no other limit, a search for a mate that is not there must still end.
        let lone_mate = limits.mate.filter(|_| self.numbers.len() == 1);
        let mate_depth = lone_mate.map(|moves| moves.saturating_mul(4).saturating_add(8));
        limits.depth(self.small_number("depth").or(mate_depth).unwrap_or(u32::MAX))
    }

    fn clock(&self, position: &Position, overhead: Duration) -> Option<Clock> {
        let [time, increment] = position.turn().pick(["wtime", "winc"], ["btime", "binc"]);
        let has_other_limit =
            ["depth", "nodes", "mate", "movetime"].iter().any(|name| self.number(name).is_some());
        // A GUI that leaves out our own time still expects a move.
        let guess = || self.duration("wtime").or(self.duration("btime")).unwrap_or_default();
        let remaining = self.duration(time).or_else(|| (!has_other_limit).then(guess))?;
        let clock = Clock::new(remaining)
            .increment(self.duration(increment).unwrap_or_default())
            .moves_to_go(self.small_number("movestogo").unwrap_or(0));
        Some(clock.overhead(overhead))
    }
}

/// Negative clocks become zero, and fractions and huge numbers are cut to fit.
fn read_number(word: &str) -> Option<u64> {
    word.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as u64)
}
