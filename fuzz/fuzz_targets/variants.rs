//! Any first line is refused or is a variant's position, and any word after it is refused or is a
//! move. What is read must read back, and keep its key.

#![no_main]

use zobrist::FenParser;
use zobrist_variants::{Variant, VariantPosition};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, moves) = text.split_once('\n').unwrap_or((text, ""));
    for &variant in Variant::ALL {
        let read = variant.parse_fen(fen).map_err(|error| error.to_string());
        let mut position = read.unwrap_or_else(|_| variant.start());
        check(&position);
        for word in moves.split(' ') {
            let Ok(mv) = position.parse_move(word) else {
                assert!(
                    position.suggest_moves(word).iter().all(|&mv| position.try_play(mv).is_ok())
                );
                break;
            };
            position = position.play(mv);
            check(&position);
        }
    }
});

fn check(position: &VariantPosition) {
    let parser = FenParser::new().chess960(position.is_chess960());
    let read = |fen: &str| VariantPosition::from_fen(position.variant(), fen, parser);
    assert_eq!(read(&position.fen()), Ok(*position));
    assert_eq!(position.outcome().and_then(|outcome| outcome.winner()), position.winner());
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(position.san(mv)), Ok(mv));
        assert_eq!(position.parse_move(position.uci(mv).to_string()), Ok(mv));
        let next = position.play(mv);
        assert_eq!(read(&next.fen()), Ok(next));
    }
}
