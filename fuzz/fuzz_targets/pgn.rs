//! Any bytes read the same in chunks of any size, and every good game can be written back.

#![no_main]

use zobrist_pgn::{Input, ReadError, Reader, Record};

fn read(text: &[u8], chunk_size: usize, strict: bool) -> Option<Vec<Result<Record, String>>> {
    let reader = Reader::new([Input::from_bytes("fuzz", text.to_vec())]);
    let games = reader.chunk_size(chunk_size).strict(strict).games().map(|game| match game {
        Ok(record) => Some(Ok(record)),
        Err(ReadError::Skipped(skipped)) => Some(Err(skipped.to_string())),
        Err(_) => None,
    });
    games.collect()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (chunk_size, strict) = (1 + text.len() % 23, text.len() % 7 == 0);
    let games = read(text, 1 << 20, strict);
    assert_eq!(games, read(text, chunk_size, strict));

    for record in games.into_iter().flatten().flatten() {
        let Ok(tree) = record.tree() else { continue };
        assert!(tree.main_line.nodes.iter().map(|node| &node.mv).eq(record.game().moves()));
        let written = tree.to_pgn().unwrap();
        let again = read(written.as_bytes(), 1 << 20, false).unwrap();
        let [Ok(again)] = &again[..] else { panic!("{written}: {again:?}") };
        let again = again.tree().unwrap();
        assert_eq!((&again.main_line, again.start), (&tree.main_line, tree.start));
        assert_eq!(again.to_pgn().unwrap(), written);
    }
});
