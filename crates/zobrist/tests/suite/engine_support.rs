//! What an engine asks of a position beyond its moves.

use std::{collections::HashSet, ops::ControlFlow};

use zobrist::{
    Bitboard, Color, Key, KeyTerm, Move, MoveError, PieceValues, Position, Selection, Square,
    UciMove, attacks,
};

use crate::{fen, fen960, random};

const VALUES: PieceValues = PieceValues::new([100, 325, 325, 500, 975]);

fn for_each_move(seed: u64, mut check: impl FnMut(&Position, Move)) {
    for position in random::positions(seed, 48) {
        let pass = (!position.is_check()).then_some(Move::NULL);
        position.legal_moves().into_iter().chain(pass).for_each(|mv| check(&position, mv));
    }
}

#[test]
fn piece_changes_are_the_difference_between_two_boards() {
    let only_in = |a: &Position, b: &Position| {
        let squares = a.occupied().into_iter().filter(|&at| a.piece_at(at) != b.piece_at(at));
        Vec::from_iter(squares.map(|at| (a.piece_at(at).unwrap(), at)))
    };
    let check = |position: &Position, mv| {
        let (changes, next) = (position.piece_changes(mv), position.play(mv));
        let (mut removed, mut added) = (changes.removed().to_vec(), changes.added().to_vec());
        removed.sort_by_key(|&(_, square)| square);
        added.sort_by_key(|&(_, square)| square);
        assert_eq!((removed, added), (only_in(position, &next), only_in(&next, position)));
    };
    for_each_move(1, check);
    // The king stays, the rook stays, and the two trade places.
    for rank in ["6KR", "4KR2", "5KR1"] {
        let position = fen960(&format!("k7/8/8/8/8/8/8/{rank} w K"));
        check(&position, position.parse_move("O-O").unwrap());
    }
}

#[test]
fn exchanges_come_to_their_exact_worth() {
    for (fen, text, expected) in [
        ("4k3/8/8/4p3/8/8/8/K3R3 w", "Rxe5", 100),
        ("4k3/8/3p4/4p3/8/8/8/K3R3 w", "Rxe5", 100 - 500),
        ("k3r3/8/8/4p3/8/8/4R3/K3R3 w", "Rxe5", 100),
        ("k3r3/4r3/8/4p3/8/8/4R3/K3R3 w", "Rxe5", 100 - 500),
        ("8/8/5k2/4p3/8/3N4/8/K3R3 w", "Rxe5", 100),
        ("8/8/5k2/4p3/8/8/8/K3R3 w", "Rxe5", 100 - 500),
        ("k7/8/3p4/4n3/8/3N4/8/K3R3 w", "Nxe5", 100),
        ("k2r4/8/8/3pP3/8/8/8/K2R4 w - d6", "exd6", 100),
        ("k6r/4P3/8/8/8/8/8/K7 w", "e8=Q", -100),
        ("k7/8/3p4/8/8/3N4/8/K7 w", "Ne5", -325),
    ] {
        let position: Position = fen.parse().unwrap();
        assert_eq!(position.see(position.parse_move(text).unwrap(), &VALUES), expected, "{fen}");
    }
}

#[test]
fn the_threshold_test_agrees_with_the_exchange_value() {
    for_each_move(2, |position, mv| {
        let value = position.see(mv, &VALUES);
        let reached =
            [i32::MIN, value, value + 1, i32::MAX].map(|at| position.see_ge(mv, at, &VALUES));
        assert_eq!(reached, [true, true, false, false], "{mv} in {position}");
        assert!(value == 0 || !(mv.is_castling() || mv.is_null()));
    });
}

#[test]
fn generation_stops_when_asked() {
    for position in random::positions(3, 100) {
        let all = position.legal_moves();
        assert_eq!(position.has_legal_moves(), !all.is_empty());
        for wanted in [1, 10, 25, usize::MAX] {
            let mut seen = Vec::new();
            let flow = position.try_generate(Selection::All, |moves| {
                assert!(seen.len() < wanted, "called after a break");
                seen.extend(moves);
                if seen.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!(flow.is_break(), all.len() >= wanted);
            assert!(all.starts_with(&seen) && seen.len() >= wanted.min(all.len()));
        }
    }
}

#[test]
fn each_side_has_its_own_insufficient_material() {
    for (eighth, first, expected) in [
        ("4k3", "4K3", [true, true]),
        ("4k3", "1N2K3", [true, true]),
        ("4k3", "1N2K1N1", [false, true]),
        ("1n2k3", "1N2K3", [false, false]),
        ("3qk3", "1N2K3", [true, false]),
        ("r3k3", "2B1K3", [true, false]),
        ("1n2k3", "2B1K3", [false, false]),
        ("4kb2", "2B1K3", [true, true]),
        ("2b1k3", "2B1K3", [false, false]),
        ("4k3", "2B1KB2", [false, true]),
    ] {
        let position = fen(&format!("{eighth}/8/8/8/8/8/8/{first} w"));
        let found = Color::ALL.map(|color| position.has_insufficient_material(color));
        assert_eq!(found, expected, "{position}");
        assert_eq!(position.is_insufficient_material(), expected == [true, true]);
    }
}

#[test]
fn a_ray_is_the_two_squares_and_all_between_and_beyond_them() {
    for (a, b) in Square::ALL.into_iter().flat_map(|a| Square::ALL.map(|b| (a, b))) {
        let is_behind = |&c: &Square| attacks::between(a, c).contains(b);
        assert_eq!(attacks::beyond(a, b), Square::ALL.into_iter().filter(is_behind).collect());
        let parts = attacks::beyond(b, a) | a | attacks::between(a, b) | b | attacks::beyond(a, b);
        let share_a_line = attacks::queen(a, Bitboard::EMPTY).contains(b);
        assert_eq!(attacks::ray(a, b), if share_a_line { parts } else { Bitboard::EMPTY });
    }
}

#[test]
fn uci_moves_come_back_through_their_text() {
    for_each_move(4, |position, mv| {
        let uci: UciMove = position.uci(mv).parse().unwrap();
        assert_eq!((uci, uci.to_move(position)), (position.uci_move(mv), Ok(mv)));
    });
    for text in ["N@f3", "P@e4", "a7a8k", "e2e5"] {
        let uci: UciMove = text.parse().unwrap();
        assert_eq!(uci.to_string(), text);
        assert_eq!(uci.to_move(&Position::START), Err(MoveError::Illegal));
    }
    for text in ["", "e4", "e2e2", "e2e9", "a7a8p", "a7a8qq", "X@e4", "é2e4"] {
        assert_eq!(text.parse::<UciMove>(), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn the_listed_terms_make_the_key() {
    for position in random::positions(5, 48) {
        let terms = position.key_terms();
        assert_eq!(terms.iter().fold(Key::default(), |key, term| key ^ term.key()), position.key());
        let indexes = HashSet::<usize>::from_iter(terms.iter().map(|term| term.index()));
        assert!(indexes.len() == terms.len() && indexes.iter().all(|&at| at < KeyTerm::COUNT));
    }
    assert_eq!(KeyTerm::COUNT, 797);
}
