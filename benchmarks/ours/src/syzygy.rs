//! Tablebase probes, without the cache.

use std::{fs, iter};

use fastrand::Rng;
use harness::{ENDGAMES, endgames, time_each};
use zobrist::{Color, Position, Role, Setup, Square};
use zobrist_syzygy::Tablebase;

use crate::parse;

fn tables() -> Tablebase {
    Tablebase::open(harness::syzygy()).unwrap()
}

pub fn time_wdl() {
    let tables = tables();
    time_each(&endgames(parse), |position| tables.probe_wdl(position).unwrap() as u64);
}

pub fn time_dtz() {
    let tables = tables();
    time_each(&endgames(parse), |position| tables.probe_dtz(position).unwrap().plies() as u64);
}

pub fn write_endgames() {
    const COUNT: usize = 10_000;
    let mut files: Vec<_> = tables().tables().map(|name| name.to_string()).collect();
    files.sort();
    let mut rng = Rng::with_seed(0);
    let text: String = iter::repeat(&files)
        .flatten()
        .filter_map(|file| scatter(file.strip_suffix(".rtbw")?, &mut rng))
        // We answer the first kind without a table, and shakmaty refuses some double checks.
        .filter(|p| !p.is_insufficient_material() && !p.checkers().more_than_one())
        .take(COUNT)
        .map(|position| format!("{position}\n"))
        .collect();
    fs::write(ENDGAMES, text).unwrap();
}

/// Puts the pieces of an endgame such as `KRvKN` anywhere, which may not make a legal position.
fn scatter(endgame: &str, rng: &mut Rng) -> Option<Position> {
    let (mut setup, mut squares, mut color) =
        (Setup::empty(), Square::ALL, Color::ALL[rng.usize(..2)]);
    rng.shuffle(&mut squares);
    for (letter, square) in endgame.chars().zip(squares) {
        match Role::from_char(letter) {
            Some(role) => setup = setup.with_piece(square, role.of(color)),
            None => color = !color,
        }
    }
    setup.with_turn(Color::ALL[rng.usize(..2)]).validate().ok()
}
