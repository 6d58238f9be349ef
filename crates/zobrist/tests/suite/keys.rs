use std::collections::HashMap;

use zobrist::*;

use crate::{fen, fen960, play, random};

#[test]
fn polyglot_keys_match_the_format_description() {
    for (line, key) in [
        ("", "463b96181691fc9c"),
        ("e2e4", "823c9b50fd114196"),
        ("e2e4 d7d5", "0756b94461c50fb0"),
        ("e2e4 d7d5 e4e5", "662fafb965db29d4"),
        ("e2e4 d7d5 e4e5 f7f5", "22a48b5a8e47ff78"),
        ("e2e4 d7d5 e4e5 f7f5 e1e2", "652a607ca3f242c1"),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", "00fdd303c946bdd9"),
        ("a2a4 b7b5 h2h4 b5b4 c2c4", "3c8123ea7b067637"),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", "5c3f9b829b279560"),
    ] {
        let position = *play(Position::START, line).position();
        assert_eq!(Ok(position.polyglot_key()), key.parse());
        assert_eq!(Key::from_scratch(&position).to_string(), key);
    }
}

#[test]
fn only_polyglot_counts_an_en_passant_capture_that_is_illegal() {
    let position = *play(fen("8/8/6pp/6pk/7p/5P2/6P1/K6R w - -"), "g4").position();
    let term = KeyTerm::EnPassant(File::G).key();
    assert_eq!(position.en_passant(), None);
    assert_eq!(position.polyglot_key().to_bits(), (position.key() ^ term).to_bits());
    assert_eq!(position.pack().unpack().unwrap().polyglot_key(), position.polyglot_key());
}

#[test]
fn only_polyglot_confuses_two_castling_rooks_on_one_side() {
    let [inner, outer] = ["G", "H"].map(|file| fen960(&format!("4k3/8/8/8/8/8/8/4K1RR w {file}")));
    assert_ne!(inner.key(), outer.key());
    assert_eq!(inner.polyglot_key(), outer.polyglot_key());
}

/// The values come from a separate script that follows `docs/keys.md`. They must never change.
#[test]
fn stored_formats_are_stable() {
    let position = fen960("4k3/p7/8/8/8/8/1P6/4K1RR w G - 3 70000");
    assert_eq!(position.key128().to_string(), "6dc8ad37c94d4dc64232bb1e1b6dfe7a");
    assert_eq!(position.pawn_key().to_string(), "c316119775649c4b");
    assert_eq!(position.material_key().to_string(), "f4adaa499df23d65");
    let mut packed = [0; 32];
    packed[..11].copy_from_slice(&[0xd0, 2, 0, 0, 0, 0, 1, 0x10, 0xdf, 0x06, 0xb1]);
    packed[24..].copy_from_slice(&[3, 0, 0, 0, 0x70, 0x11, 1, 0]);
    assert_eq!(position.pack().to_bytes(), packed);
    assert_eq!(Move::normal(Role::Knight, Square::G1, Square::F3).to_bits(), 0x2195);
}

#[test]
fn incremental_keys_equal_recomputed_ones() {
    for position in random::positions(10, 600) {
        let null = (!position.is_check()).then_some(Move::NULL);
        let (wide, pawns, material) =
            (position.key128(), position.pawn_key(), position.material_key());
        for mv in position.legal_moves().into_iter().chain(null) {
            let next = position.play(mv);
            assert_eq!(next.key(), Key::from_scratch(&next), "{position} {mv:?}");
            assert_eq!(next.polyglot_key(), PolyglotKey::from_scratch(&next));
            assert_eq!(position.key_after(mv), next.key());
            assert_eq!(wide.after(&position, mv), next.key128());
            assert_eq!(pawns.after(&position, mv), next.pawn_key());
            assert_eq!(material.after(&position, mv), next.material_key());
            let terms = position.key_changes(mv).into_iter().map(|change| change.term().key());
            assert_eq!(terms.fold(position.key(), |key, term| key ^ term), next.key());
        }
        assert_eq!(wide.low(), position.key());
    }
}

#[test]
fn equal_keys_mean_equal_positions_pawns_and_material() {
    let (mut positions, mut pawns, mut materials) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    for position in random::positions(11, 600) {
        let canonical = position.canonical().pack();
        assert_eq!(*positions.entry(position.key()).or_insert(canonical), canonical);
        let squares = Color::ALL.map(|color| position.pieces(color, Role::Pawn));
        assert_eq!(*pawns.entry(position.pawn_key()).or_insert(squares), squares);
        let counts = Color::ALL.map(|c| Role::ALL.map(|role| position.pieces(c, role).count()));
        assert_eq!(*materials.entry(position.material_key()).or_insert(counts), counts);
    }
}
