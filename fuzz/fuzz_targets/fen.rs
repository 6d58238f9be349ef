//! Any text is refused, or is a position that round-trips and can be played from.

#![no_main]

use zobrist::{FenParser, Key, Perft, PerftMode, perft};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for parser in [FenParser::new(), FenParser::new().chess960(true)] {
        let strict = parser.strict(true).parse(text);
        let Ok(position) = parser.parse(text).map_err(|error| error.to_string()) else {
            assert!(strict.is_err());
            continue;
        };
        let strict = FenParser::new().chess960(position.is_chess960()).strict(true);
        assert_eq!(strict.parse(&position.fen()), Ok(position));
        assert_eq!(position.pack().unpack(), Ok(position));
        assert_eq!(perft(&position, 2), Perft::new().mode(PerftMode::Make).run(&position, 2).nodes);
        for mv in position.legal_moves() {
            let next = position.play(mv);
            assert_eq!(next.key(), Key::from_scratch(&next));
        }
    }
});
