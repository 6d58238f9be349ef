//! Dumps, games and stores to test with.

use std::{collections::HashSet, path::Path};

use zobrist::Position;
use zobrist_analysis::{BadLine, Imported, Store};
use zobrist_db::{Collection, Input, parse_line};

pub fn after(moves: &str) -> Position {
    *parse_line(Position::START, moves).unwrap().position()
}

/// Distinct positions that have a legal move.
pub fn positions(seed: u64, count: usize) -> Vec<Position> {
    let (mut random, mut seen, mut position) =
        (fastrand::Rng::with_seed(seed), HashSet::new(), Position::START);
    let walk = std::iter::repeat_with(|| {
        let mut moves = Vec::from_iter(position.legal_moves());
        moves.sort();
        let mv = random.choice(moves).filter(|_| position.fullmove_number() < 60);
        position = mv.map_or(Position::START, |mv| position.play(mv));
        position.canonical()
    });
    walk.filter(|position| position.has_legal_moves() && seen.insert(*position))
        .take(count)
        .collect()
}

pub fn dump_line(position: &Position, depth: u8, centipawns: i32) -> String {
    let (fen, best) = (position.fen(), position.legal_moves().into_iter().min().unwrap());
    let search =
        format!(r#"{{"depth":{depth},"knodes":7,"pvs":[{{"cp":{centipawns},"line":"{best}"}}]}}"#);
    format!(r#"{{"fen":"{fen}","evals":[{search}]}}"#) + "\n"
}

pub fn import(folder: &Path, text: impl AsRef<[u8]>) -> (Imported, Vec<BadLine>) {
    let (mut store, mut bad_lines) = (Store::open(folder).unwrap(), Vec::new());
    let mut import = store.import(1 << 10, 2).unwrap();
    let mut observer = |_, bad: &[BadLine]| {
        bad_lines.extend_from_slice(bad);
        Ok(())
    };
    import
        .add(Input::from_bytes("dump", text.as_ref().to_vec()), &Collection::new(), &mut observer)
        .unwrap();
    (import.commit().unwrap(), bad_lines)
}
