//! Any bytes that start as an archive does give games or an error. Seed it with `zobrist-pgn/tests/archives`.

#![no_main]

use zobrist_pgn::{Input, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = Reader::new([Input::from_bytes("fuzz", bytes.to_vec())]).threads(1).games();
    for error in games.take(100).filter_map(Result::err) {
        assert!(error.to_string().contains("fuzz"), "{error}");
    }
});
