use std::collections::HashSet;

use zobrist::{Move, Position};
use zobrist_book::{Book, Entry, PolyglotMove};

use crate::support::{after, book_of, bytes_of, data_path, entry, listing};

#[test]
fn of_all_bit_patterns_just_the_legal_moves_decode() {
    for fen in [
        "r3k2r/8/8/8/8/8/1p6/R1N3K1 b kq -",
        "4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6",
        "4k3/8/8/8/8/8/8/R4KR1 w GA -",
    ] {
        let position: Position = fen.parse().unwrap();
        let decode = |bits| PolyglotMove::from_bits(bits).to_move(&position);
        let decoded: HashSet<_> = (0..=u16::MAX).filter_map(decode).collect();
        assert_eq!(decoded, position.legal_moves().into_iter().collect(), "{fen}");
        for mv in decoded {
            assert_eq!(PolyglotMove::new(mv).unwrap().to_move(&position), Some(mv), "{fen}");
        }
    }
    assert_eq!(PolyglotMove::new(Move::NULL), None);
}

#[test]
fn random_moves_follow_the_weights() {
    let book = book_of([entry("", "e4", 3), entry("", "d4", 1), entry("", "f3", 0)]);
    let picks = |uci: &str| {
        let picked = |&seed: &u64| {
            book.random_move(&Position::START, seed).unwrap().unwrap().to_string() == uci
        };
        (0..4000).filter(picked).count()
    };
    // Five standard deviations either way.
    assert!((2863..3137).contains(&picks("e2e4")));
    assert_eq!((picks("e2e4") + picks("d2d4"), picks("f2f3")), (4000, 0));
}

#[test]
fn a_move_of_weight_zero_is_listed_but_never_played() {
    let book = book_of([entry("", "f3", 0)]);
    assert_eq!(listing(&book, &Position::START), "f3 0");
    assert_eq!(book.best_move(&Position::START).unwrap(), None);
    assert_eq!(book.random_move(&Position::START, 1).unwrap(), None);
}

#[test]
fn the_best_move_need_not_come_first_in_the_file() {
    let bytes = [entry("", "d4", 1), entry("", "e4", 9)].map(Entry::to_bytes).concat();
    let book = Book::from_bytes("test", bytes).unwrap();
    assert_eq!(book.best_move(&Position::START).unwrap().unwrap().to_string(), "e2e4");
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_published_book_is_read_and_written_with_its_learn_fields() {
    let book = Book::open(data_path("books/performance.bin")).unwrap();
    assert_eq!(listing(&book, &after("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")), "O-O 82");
    assert_eq!(book.entries().map(Result::unwrap).next().unwrap().learn, 0xadff_1400);

    let entries: Vec<_> = book.entries().map(Result::unwrap).collect();
    let copy = Book::from_bytes("copy", bytes_of(entries.into_iter().rev())).unwrap();
    assert_eq!(
        copy.entries().map(Result::unwrap).collect::<HashSet<_>>(),
        book.entries().map(Result::unwrap).collect()
    );
}

#[test]
fn a_book_can_be_probed_where_panics_are_caught() {
    let book = book_of([]);
    assert!(std::panic::catch_unwind(|| book.moves(&Position::START).unwrap()).unwrap().is_empty());
}

#[test]
#[cfg(unix)]
fn a_device_is_not_taken_for_an_empty_book() {
    let error = Book::open("/dev/null").unwrap_err();
    assert!(error.to_string().contains("not a regular file"), "{error}");
}
