use std::fs;

use fastrand::Rng;
use zobrist::Position;
use zobrist_book::{
    Book, BookError, BookMaker, Entry, PolyglotMove, Problem, Report, Rules, check_file,
};

use crate::support::{after, bytes_of, data_path, entry, finish, random_games};

fn check(bytes: &[u8]) -> Report {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    check_file(&file).unwrap()
}

#[test]
fn each_kind_of_damage_is_reported_with_its_place() {
    let [first, reply] = [entry("", "e4", 1), entry("e4", "c5", 1)];
    let good = bytes_of([first, reply]);
    assert_eq!((check(&good).problem_count, check(&good).reached), (0, 2));
    assert_eq!(check(&[]), Report::default());
    assert_eq!(check(&good[..31]).problems, [Problem::Truncated { offset: 16 }]);
    let swapped = [reply, first].map(Entry::to_bytes).concat();
    assert_eq!(check(&swapped).problems, [Problem::Unsorted { offset: 16 }]);

    let with_reply = |mv| check(&bytes_of([first, Entry { mv, ..reply }])).problems;
    let illegal = Problem::IllegalMove { offset: 16, mv: first.mv, position: after("e4") };
    assert_eq!(with_reply(first.mv), [illegal]);
    for mv in [0x7000 | 0x031c, 0x1000 | 0x031c, 0x0019, 0x0041].map(PolyglotMove::from_bits) {
        assert_eq!(with_reply(mv), [Problem::ImpossibleMove { offset: 16, mv }]);
    }
    assert_eq!(with_reply(PolyglotMove::from_bits(0)), []);
}

#[test]
fn other_files_do_not_open() {
    let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n".repeat(4);
    assert!(matches!(Book::from_bytes("games.pgn", text), Err(BookError::Unsorted { .. })));
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Book::open(&folder), Err(BookError::Read { .. })));
}

#[test]
fn random_damage_never_gives_an_illegal_move() {
    let mut rng = Rng::with_seed(16);
    let games = random_games(&mut rng, 10);
    let mut maker = BookMaker::new(Rules::new().min_games(1));
    games.iter().for_each(|(game, _)| maker.add_game(game, None).unwrap());
    let good = finish(maker);
    let report = check(&good);
    assert_eq!((report.problem_count, report.reached), (0, report.size.positions));

    let mut found = 0;
    for _ in 0..100 {
        let mut bytes = good.clone();
        (0..rng.usize(1..200)).for_each(|_| bytes[rng.usize(..good.len())] = rng.u8(..));
        found += check(&bytes).problem_count;
        let Ok(book) = Book::from_bytes("damaged", bytes) else { continue };
        book.to_tree(&Position::START, usize::MAX).unwrap().to_pgn().unwrap();
        for position in games.iter().flat_map(|(game, _)| game.positions()) {
            let legal = position.legal_moves();
            assert!(book.moves(position).unwrap().iter().all(|found| legal.contains(&found.mv)));
        }
    }
    assert!(found >= 50);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn published_books_are_sound() {
    for name in ["performance.bin", "book_small.bin", "lasker-trap.bin"] {
        let report = check_file(data_path("books").join(name)).unwrap();
        assert_eq!(report.problems, [], "{name}");
        assert!(report.reached > report.size.positions / 2, "{name}");
    }
}

/// A book too large to be read at once. Only the start position's entry has a legal move.
fn large_book() -> (Vec<Entry>, tempfile::NamedTempFile) {
    let (mut rng, e4) = (Rng::with_seed(17), entry("", "e4", 1));
    let other = |_| Entry { key: zobrist::PolyglotKey::from_bits(rng.u64(..)), ..e4 };
    let mut entries: Vec<_> = (0..70_000).map(other).chain([e4]).collect();
    entries.sort_by_key(|entry| entry.key);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, entries.iter().flat_map(|entry| entry.to_bytes()).collect::<Vec<_>>())
        .unwrap();
    (entries, file)
}

#[test]
fn a_large_book_is_read_whole() {
    let (entries, file) = large_book();
    let book = Book::open(&file).unwrap();
    assert!(book.entries().map(Result::unwrap).eq(entries.iter().copied()));
    assert_eq!(book.best_move(&Position::START).unwrap().unwrap().to_string(), "e2e4");
    assert_eq!(check_file(&file).unwrap().reached, 1);
    book.ensure_readable().unwrap();
}

#[test]
fn a_book_that_shrinks_while_it_is_open_is_an_error_and_no_crash() {
    let (_, file) = large_book();
    let book = Book::open(&file).unwrap();
    file.as_file().set_len(8192).unwrap();
    let start = &Position::START;
    for error in [
        book.moves(start).unwrap_err(),
        book.best_move(start).unwrap_err(),
        book.random_move(start, 1).unwrap_err(),
        book.entry(600).unwrap_err(),
        book.entries().last().unwrap().unwrap_err(),
        book.to_tree(start, 9).unwrap_err(),
        zobrist_book::merge([&book], zobrist_book::Overlap::Add, Vec::new()).unwrap_err(),
    ] {
        assert!(error.to_string().ends_with("it has shrunk since it was opened"), "{error}");
    }
}
