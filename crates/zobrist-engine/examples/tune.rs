//! Fits the evaluation to the results of PGN games, and rewrites `src/eval/weights.rs`.
//!
//! `cargo run --release -p zobrist-engine --features tuner --example tune -- FILE...`

use std::{env, error::Error, fs};

use zobrist_engine::Tuner;
use zobrist_pgn::{GameResult, Input, ReadError, Reader};

const WEIGHTS_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/eval/weights.rs");

fn main() -> Result<(), Box<dyn Error>> {
    let mut tuner = Tuner::new();
    for record in Reader::new(env::args_os().skip(1).map(Input::from_path)).games() {
        match record {
            Ok(record) if record.result() == GameResult::Unfinished => {}
            Ok(record) => tuner.add_game(record.game(), record.result().winner()),
            Err(ReadError::Skipped(skipped)) => eprintln!("skipped {skipped}"),
            Err(error) => return Err(error.to_string().into()),
        }
    }
    if tuner.positions() == 0 {
        return Err("no positions to learn from: name PGN files of finished games".into());
    }
    eprintln!("{} quiet positions", tuner.positions());
    let source =
        tuner.fit(|epoch, error| eprintln!("epoch {epoch:2}: mean squared error {error:.6}"));
    fs::write(WEIGHTS_FILE, source)?;
    eprintln!("wrote {WEIGHTS_FILE}");
    Ok(())
}
