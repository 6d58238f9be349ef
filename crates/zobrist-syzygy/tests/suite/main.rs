//! Tests through the public API. Those on real tables read `$ZOBRIST_TEST_DATA/syzygy`.

mod bytes;
mod damage;
mod directories;
mod probes;
mod root;

use std::{env, path::PathBuf};

use fastrand::Rng;
use zobrist::{Color, Game, Position, Role, Setup, Square};
use zobrist_syzygy::Tablebase;

fn table_directory() -> PathBuf {
    PathBuf::from(env::var_os("ZOBRIST_TEST_DATA").expect("ZOBRIST_TEST_DATA")).join("syzygy")
}

fn real_tables() -> Tablebase {
    Tablebase::open([table_directory()]).unwrap()
}

/// Names such as `KRvKN`, sorted so that seeded tests repeat.
fn endgames(tables: &Tablebase) -> Vec<String> {
    let stem = |file: String| file.strip_suffix(".rtbw").map(str::to_owned);
    let mut names: Vec<_> = tables.tables().filter_map(|name| stem(name.to_string())).collect();
    names.sort();
    names
}

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_position(position(fen));
    for text in moves.split_whitespace() {
        game.push_text(text).unwrap();
    }
    game
}

/// A position of an endgame such as `KRvKN`, with either colouring and side to move.
fn random_position(endgame: &str, rng: &mut Rng) -> Position {
    let (first, second) = endgame.split_once('v').unwrap();
    loop {
        let [strong, turn] = [(); 2].map(|()| Color::ALL[rng.usize(..2)]);
        let mut squares = Square::ALL;
        rng.shuffle(&mut squares);
        let letters =
            first.chars().map(|c| (c, strong)).chain(second.chars().map(|c| (c, !strong)));
        let setup =
            letters.zip(squares).fold(Setup::empty(), |setup, ((letter, color), square)| {
                setup.with_piece(square, Role::from_char(letter).unwrap().of(color))
            });
        if let Ok(position) = setup.with_turn(turn).validate() {
            return position;
        }
    }
}

fn with_clock(position: &Position, clock: u32) -> Position {
    position.to_setup().with_halfmove_clock(clock).validate().unwrap()
}
