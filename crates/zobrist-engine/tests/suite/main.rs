//! Tests of the engine through its public interface.

mod gui;
mod problems;
mod search;
mod tablebases;
mod uci;

use std::{env, path::PathBuf};

use zobrist::Game;

/// The game after some moves, separated by spaces.
fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_position(fen.parse().unwrap());
    for text in moves.split_whitespace() {
        game.push_text(text).unwrap();
    }
    game
}

/// A file of the public data, for tests that are ignored without it.
fn data_path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("ZOBRIST_TEST_DATA").expect("ZOBRIST_TEST_DATA")).join(name)
}
