//! Random games, compared with what python-chess says of each position.
//!
//! `reference.tsv` is the output of `benchmarks/variants_reference.py 140 80 1`. To compare more,
//! give the path of another run's output in `ZOBRIST_VARIANTS_REFERENCE`.

use std::{env, fs};

use zobrist::{Color, FenParser};
use zobrist_variants::{VariantGame, VariantOutcome, VariantPosition};

/// The same text as the script's `describe`.
fn describe(game: &VariantGame) -> String {
    let position = game.position();
    let spell = |&mv| format!("{}={}", position.uci(mv), position.san(mv));
    let mut moves: Vec<_> = position.legal_moves().iter().map(spell).collect();
    moves.sort();
    let outcome = game.outcome();
    assert_eq!(position.winner(), outcome.and_then(VariantOutcome::winner));
    let flags = [
        position.is_check(),
        position.has_insufficient_material(Color::White),
        position.has_insufficient_material(Color::Black),
        game.repetitions() > 1,
    ];
    format!(
        "{position}|{}|{}|{}|{}",
        moves.join(" "),
        outcome.map_or("ongoing", VariantOutcome::name),
        position.winner().map_or('-', |winner| winner.pick('w', 'b')),
        flags.map(|flag| u8::from(flag).to_string()).join("|")
    )
}

/// The high half of Adler-32.
fn checksum(text: &str) -> String {
    let add = |(low, high), byte| ((low + byte) % 65_521, (high + low + byte) % 65_521);
    format!("{:x}", text.bytes().map(u32::from).fold((1, 0), add).1)
}

#[test]
fn moves_fens_san_and_outcomes_are_those_of_python_chess() {
    let games = match env::var_os("ZOBRIST_VARIANTS_REFERENCE") {
        Some(path) => fs::read_to_string(path).unwrap(),
        None => include_str!("reference.tsv").to_owned(),
    };
    assert!(!games.is_empty());
    for line in games.lines() {
        let [variant, chess960, fen, moves, checksums] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("not a game: {line}");
        };
        let parser = FenParser::new().chess960(chess960 == "1");
        let start = VariantPosition::from_fen(variant.parse().unwrap(), fen, parser);
        let mut game = VariantGame(zobrist::Game::from(start.expect(line)));
        let mut moves = moves.split_whitespace();
        for expected in checksums.split(' ') {
            let ours = describe(&game);
            assert_eq!(checksum(&ours), expected, "{variant}: {ours}");
            if let Some(text) = moves.next() {
                game.push_text(text).expect(&ours);
            }
        }
    }
}
