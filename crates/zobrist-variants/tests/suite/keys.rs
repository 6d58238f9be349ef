use std::collections::{HashMap, HashSet};

use zobrist::{Color, Key, KeyTerm, Position, Role, Square};
use zobrist_variants::{Variant::*, VariantKeyTerm, VariantMove, VariantPosition};

use crate::{fen, play, random_games};

#[test]
fn every_incremental_key_equals_that_of_the_position_read_afresh() {
    for game in random_games(210) {
        for position in game.positions() {
            let passed = position.try_play(VariantMove::NULL);
            for position in [*position].into_iter().chain(passed) {
                let fresh = fen(game.start().variant(), &position.shredder_fen());
                assert_eq!(position.key(), fresh.key(), "{position:?}");
                assert!(position.repeats(&fresh), "{position:?}");
            }
        }
    }
}

#[test]
fn different_positions_have_different_keys() {
    let mut seen = HashMap::<_, VariantPosition>::new();
    for game in random_games(210) {
        for position in game.positions() {
            let first = seen.entry((game.start().variant(), position.key())).or_insert(*position);
            assert!(first.repeats(position), "{first:?} and {position:?}");
        }
    }
}

#[test]
fn without_a_term_of_its_own_a_variant_has_the_key_of_standard_chess() {
    for game in random_games(70).filter(|game| game.start().variant() == KingOfTheHill) {
        for position in game.positions() {
            assert_eq!(position.key(), position.shredder_fen().parse::<Position>().unwrap().key());
        }
    }
    for variant in [Crazyhouse, Atomic, ThreeCheck] {
        assert_eq!(variant.start().key(), Position::START.key());
    }
}

/// The expected values were computed outside this crate, from the description in `docs/variants.md`.
#[test]
fn the_numbers_never_change() {
    let mut terms = Vec::new();
    for piece in Role::ALL[..5].iter().flat_map(|role| Color::ALL.map(|color| role.of(color))) {
        terms.extend((1..=64).map(|count| VariantKeyTerm::Pocket(piece, count)));
    }
    terms.extend(Square::ALL.map(VariantKeyTerm::Promoted));
    for color in Color::ALL {
        terms.extend((1..=3).map(|count| VariantKeyTerm::Check(color, count)));
    }
    assert!(terms.iter().map(|term| term.index()).eq(1024..1734));
    let keys: Vec<_> = terms.iter().map(|term| term.key()).collect();
    let digest =
        keys.iter().fold(0u64, |sum, key| sum.wrapping_mul(31).wrapping_add(key.to_bits()));
    assert_eq!(digest, 0x7e9d_350a_afe0_bc75);
    assert_eq!(HashSet::<&Key>::from_iter(&keys).len(), 710);

    let cases = [
        (Crazyhouse, "4k3/8/8/8/8/8/8/Q~3K3[PPn] w - -", "a5e561a306e5b638"),
        (ThreeCheck, "4k3/8/8/8/8/8/8/Q3K3 w - - 1+2", "b573c2db7d8b8237"),
    ];
    for (variant, text, key) in cases {
        assert_eq!(fen(variant, text).key().to_string(), key);
    }
}

#[test]
fn a_rook_dropped_beyond_a_castling_rook_changes_its_term() {
    let game = play(fen(Crazyhouse, "4k3/8/8/8/8/8/8/4K1R1[R] w G -"), "R@h1");
    let inner = KeyTerm::InnerCastlingRook(Color::White, Square::G1.file());
    assert!(game.position().key_terms().contains(&VariantKeyTerm::Standard(inner)));
    assert_eq!(game.position().key(), fen(Crazyhouse, "4k3/8/8/8/8/8/8/4K1RR b G -").key());
}
