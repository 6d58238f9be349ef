//! Counts the distinct positions in a PGN file, which may be compressed, on every core.
//!
//! `cargo run --release --example distinct_positions -- [FILE]`

use std::{collections::HashSet, env};

use zobrist::Position;
use zobrist_pgn::{Input, ReadError, Reader};

const SAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/zobrist-cli/assets/sample.pgn.zst");

/// The number of positions, and how many of them differ.
fn count(input: Input) -> Result<(usize, usize), ReadError> {
    let (mut total, mut distinct) = (0, HashSet::new());
    Reader::new([input]).run(
        // Each thread collects the keys of a batch of games...
        Vec::new,
        |keys, record| keys.extend(record.game().positions().iter().map(Position::key)),
        // ...and this thread takes the batches in order.
        |batch| {
            batch.skipped.iter().for_each(|game| eprintln!("skipped {game}"));
            total += batch.output.len();
            distinct.extend(batch.output);
            Ok::<_, ReadError>(())
        },
    )?;
    Ok((total, distinct.len()))
}

fn main() -> Result<(), ReadError> {
    let (total, distinct) =
        count(Input::from_path(env::args_os().nth(1).unwrap_or(SAMPLE.into())))?;
    println!("{distinct} distinct positions among {total}");
    Ok(())
}

#[test]
fn a_transposition_counts_once() {
    // The two games share their first position and their last.
    let games = Input::from_bytes("games", "1. d4 d5 2. Nf3 *\n1. Nf3 d5 2. d4 *");
    assert_eq!(count(games).unwrap(), (8, 6));
}
