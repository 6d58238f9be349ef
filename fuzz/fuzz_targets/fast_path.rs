//! The fast path reads any bytes exactly as the grammar alone does.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // The fast path leaves the last bytes of a text to the grammar.
    zobrist_pgn::assert_paths_agree(&[text, &[b'\n'; 140]].concat());
});
