//! Tests of the public API.

mod any_game;
mod claims;
mod engine_support;
mod game;
mod keys;
mod movegen;
mod notation;
mod random;
mod replay;
#[cfg(feature = "serde")]
mod serde;
mod setup;
mod table;

use std::{env, process::Command};

use zobrist::{FenParser, Game, Position, cpu::Tier};

fn fen(text: &str) -> Position {
    text.parse().unwrap()
}

fn fen960(text: &str) -> Position {
    FenParser::new().chess960(true).parse(text).unwrap()
}

fn play(start: Position, line: &str) -> Game {
    let mut game = Game::from_position(start);
    for text in line.split_whitespace() {
        game.push_text(text).unwrap();
    }
    game
}

/// A process picks its tier once, so the lower ones get a run of this whole suite each.
#[test]
fn the_suite_passes_on_every_lower_tier() {
    if let Some(cap) = env::var("ZOBRIST_CPU").ok().and_then(|name| Tier::from_name(&name)) {
        return assert!(Tier::current() <= cap);
    }
    for tier in [Tier::Baseline, Tier::Avx2].into_iter().filter(|&tier| tier < Tier::current()) {
        let mut suite = Command::new(env::current_exe().unwrap());
        let run = suite.env("ZOBRIST_CPU", tier.to_string()).output().unwrap();
        assert!(run.status.success(), "{tier}: {}", String::from_utf8_lossy(&run.stdout));
    }
}
mod svg;
