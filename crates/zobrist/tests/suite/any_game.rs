//! Hashing for games other than chess.

use std::collections::HashSet;

use fastrand::Rng;
use zobrist::any_game::{Counts, History, Key, SymmetricKey, Symmetries, Table, splitmix64};

/// What the reference `splitmix64.c` gives for the seed 1234567, as Rosetta Code lists it.
const PUBLISHED: [u64; 5] = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
];

#[test]
fn tables_hold_the_published_numbers_in_the_documented_order() {
    static NARROW: Table<2, 2> = Table::from_seed(1234567);
    static WIDE: Table<2, 1, 2> = Table::from_seed(1234567);
    static HAND: Counts<2, 2> = Counts::from_seed(1234567);
    let [a, b, c, d, _] = PUBLISHED;

    assert_eq!(splitmix64(1234567), PUBLISHED);
    assert_eq!(Key::from_seed(1234567).to_words(), [a]);
    let narrow = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(cell, kind)| NARROW.key(cell, kind));
    assert_eq!(narrow.map(u64::from), [a, b, c, d]);
    assert_eq!(u128::from(WIDE.key(1, 0)), u128::from(d) << 64 | u128::from(c));
    assert_eq!([0, 1, 2].map(|count| u64::from(HAND.key(1, count))), [0, c, d]);
}

#[test]
#[should_panic = "out of range"]
fn a_count_above_the_maximum_is_refused() {
    Counts::<2, 2>::from_seed(1).key(0, 3);
}

/// Counts the ways to fill each cell or leave it empty, up to symmetry.
fn distinct_patterns<const CELLS: usize, const N: usize>(board: Symmetries<CELLS, N>) -> usize {
    let table = Table::<CELLS, 1, 2>::from_seed(1);
    let canonical = |pattern: u32| {
        let filled = (0..CELLS).filter(|cell| pattern >> cell & 1 == 1);
        let keys = filled.map(|cell| table.symmetric_key(&board, cell, 0));
        keys.fold(SymmetricKey::EMPTY, |sum, key| sum ^ key).canonical()
    };
    (0..1 << CELLS).map(canonical).collect::<HashSet<_>>().len()
}

#[test]
fn canonical_keys_count_patterns_as_burnsides_lemma_does() {
    // The squares are OEIS A054247.
    assert_eq!(distinct_patterns(Symmetries::<9, 8>::square(3)), 102);
    assert_eq!(distinct_patterns(Symmetries::<16, 8>::square(4)), 8548);
    assert_eq!(distinct_patterns(Symmetries::<6, 4>::rectangle(3)), (64 + 16 + 8 + 8) / 4);
    assert_eq!(distinct_patterns(Symmetries::<6, 2>::mirror(3)), (64 + 16) / 2);
    assert_eq!(distinct_patterns(Symmetries::<3, 4>::rectangle(3)), (8 + 4) / 2);
    assert_eq!(distinct_patterns(Symmetries::new([[0, 1, 2], [1, 2, 0], [2, 0, 1]])), 4);
}

#[test]
fn the_canonical_symmetry_leads_to_the_canonical_board_and_back() {
    static STONES: Table<361, 2> = Table::from_seed(1);
    static GO: Symmetries<361, 8> = Symmetries::square(19);
    const TURN: Key = Key::from_seed(2);
    let mut rng = Rng::with_seed(1);
    let (mut key, mut stones) = (SymmetricKey::EMPTY ^ TURN, Vec::new());
    for _ in 0..200 {
        let (point, color) = (rng.usize(..361), rng.usize(..2));
        key ^= STONES.symmetric_key(&GO, point, color);
        stones.push((point, color));

        let from_scratch = |symmetry| {
            let turned = |&(point, color)| STONES.key(GO.apply(symmetry, point), color);
            stones.iter().map(turned).fold(TURN, |sum, key| sum ^ key)
        };
        assert_eq!(key.key(), from_scratch(0));
        assert_eq!(key.canonical(), from_scratch(key.canonical_symmetry()));
        assert!((0..8).all(|symmetry| GO.undo(symmetry, GO.apply(symmetry, point)) == point));
    }
}

#[test]
#[should_panic = "any two symmetries in a row"]
fn a_missing_rotation_is_refused() {
    Symmetries::new([[0, 1, 2], [1, 2, 0]]);
}

#[test]
#[should_panic = "must have an inverse"]
fn a_map_that_joins_cells_is_refused() {
    Symmetries::new([[0, 1], [0, 0]]);
}

#[test]
fn a_history_agrees_with_a_plain_list_though_keys_collide() {
    let key = |position: u64| Key::<1>::from_seed(position / 3);
    let (mut rng, mut history, mut list) = (Rng::with_seed(1), History::new(), Vec::new());
    for _ in 0..3000 {
        let position = rng.u64(..400);
        let expected = (0..list.len()).rev().filter(|&index| list[index] == position);
        assert!(history.occurrences(key(position), &position).eq(expected));
        assert_eq!(history.contains(key(position), &position), list.contains(&position));
        if rng.u8(..3) == 0 {
            assert_eq!(history.pop(), list.pop());
        } else {
            history.push(key(position), position);
            list.push(position);
        }
        assert_eq!(history.len(), list.len());
    }
}
