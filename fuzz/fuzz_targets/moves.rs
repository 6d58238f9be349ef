//! Any word is refused, or is a playable move whose notations read back.

#![no_main]

use zobrist::Position;

const STARTS: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "3r3k/4P3/8/3pP3/2p5/1P6/1p6/R3KBN1 w Q d6",
    "rk5r/pppppppp/8/8/8/8/PPPPPPPP/2R2KR1 w GCha -",
];

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for start in STARTS {
        let mut position: Position = start.parse().unwrap();
        for word in text.split(|&byte| byte == b' ') {
            let Ok(mv) = position.parse_move(word) else {
                let suggestions = position.suggest_moves(&String::from_utf8_lossy(word));
                assert!(suggestions.iter().all(|&mv| position.try_play(mv).is_ok()));
                break;
            };
            assert_eq!(position.parse_move([word, b"!"].concat()), Ok(mv));
            assert_eq!(position.parse_move(position.san(mv).as_str()), Ok(mv));
            assert_eq!(position.parse_strict_uci(&position.uci(mv)), Ok(mv));
            position = position.play(mv);
        }
    }
});
