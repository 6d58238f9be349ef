//! Tests of the public API.

mod archives;
mod dropping;
mod inputs;
mod limits;
mod saved;
mod splitting;
mod structure;
mod tag_values;
mod tree;
mod variants;
mod warnings;
mod writing;

use zobrist_pgn::{Batch, Input, ReadError, Reader, Record};

fn reader(text: impl AsRef<[u8]>) -> Reader {
    Reader::new([Input::from_bytes("test", text.as_ref().to_vec())])
}

/// Each good game's moves, and `!` with the cause for each bad one.
fn outline_of(reader: Reader) -> Vec<String> {
    let describe = |game: Result<Record, _>| match game {
        Ok(record) => record.game().to_movetext(),
        Err(ReadError::Skipped(game)) => format!("!{}", game.error().kind()),
        Err(error) => error.to_string(),
    };
    reader.games().map(describe).collect()
}

/// The warnings of a whole read.
fn warnings_of(reader: Reader) -> Vec<String> {
    let mut warnings = Vec::new();
    let collect = |batch: Batch<()>| {
        warnings.extend(batch.warnings.iter().map(ToString::to_string));
        Ok::<_, ReadError>(())
    };
    reader.run(|| (), |_, _| {}, collect).unwrap();
    warnings
}

fn outline(text: impl AsRef<[u8]>) -> Vec<String> {
    outline_of(reader(text))
}

fn record(text: impl AsRef<[u8]>) -> Record {
    reader(text).games().next().unwrap().unwrap()
}

/// The outline of each part of a file.
fn parts_of(file: &[u8], part_size: u64) -> Vec<Vec<String>> {
    let (file, size): (&'static [u8], _) = (file.to_vec().leak(), file.len() as u64);
    let part = |number| {
        let input = Input::from_part("test", size, part_size.try_into().unwrap(), number, |at| {
            Ok(Box::new(&file[at as usize..]))
        });
        outline_of(Reader::new([input]).threads(1))
    };
    (0..size.div_ceil(part_size)).map(part).collect()
}
