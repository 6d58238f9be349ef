use std::collections::{HashMap, HashSet};

use zobrist::Position;
use zobrist_db::{Collection, Collisions, GameFilter};

fn count(pgn: &str, memory: usize) -> Collisions {
    Collection::from_pgn("games", pgn).collisions(&GameFilter::new(), memory).unwrap().0
}

/// Random games, and the key of each of their positions by the first four fields of its FEN.
fn random_games() -> (String, HashMap<String, u128>) {
    let (mut rng, mut pgn, mut keys) = (fastrand::Rng::with_seed(4), String::new(), HashMap::new());
    for _ in 0..400 {
        let mut position = Position::START;
        for ply in 0.. {
            let fields: Vec<_> = position.fen().as_str().split(' ').map(str::to_owned).collect();
            keys.insert(fields[..4].join(" "), position.key128().to_bits());
            let Some(mv) = rng.choice(position.legal_moves()).filter(|_| ply < 40) else { break };
            pgn += &format!("{} ", position.san(mv));
            position = position.play(mv);
        }
        pgn += "*\n";
    }
    (pgn, keys)
}

#[test]
fn every_width_matches_a_hash_set_whatever_the_memory() {
    let (pgn, keys) = random_games();
    let found = count(&pgn, 1 << 30);
    assert_eq!(found.positions(), keys.len() as u64);
    for bits in (1..=32).chain([63, 64, 65, 127, 128]) {
        let cut: HashSet<_> = keys.values().map(|key| key << (128 - bits)).collect();
        assert_eq!(found.at(bits), (keys.len() - cut.len()) as u64, "{bits} bits");
    }
    for memory in [0, 100_003] {
        assert_eq!(count(&pgn.repeat(2), memory), found);
    }
}

#[test]
fn a_barred_en_passant_capture_and_the_counters_make_no_new_position() {
    let pgn = "[FEN \"4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1\"]\n1... d5 2. Kd1 Kh8 3. Ke1 Kg8 *";
    assert_eq!(count(pgn, 1 << 30).positions(), 5);
}

#[test]
fn the_expectation_holds_from_one_bit_to_128() {
    let three = count("1. e4 e5 *", 1 << 30);
    // Three coins show one face in a quarter of all throws, and two faces otherwise.
    assert!((three.expected_at(1) - 1.25).abs() < 1e-12);
    for bits in [20, 21, 22, 64, 128] {
        let pairs = three.expected_at(bits) * f64::from(bits).exp2();
        assert!((pairs - 3.0).abs() < 1e-5, "{bits} bits: {pairs}");
    }
    let none = count("", 1 << 30);
    assert_eq!((none.positions(), none.at(1), none.expected_at(1)), (0, 0, 0.0));
}
