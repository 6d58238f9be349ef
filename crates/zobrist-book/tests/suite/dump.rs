use zobrist::{Color, Position};
use zobrist_book::{Book, Rules};
use zobrist_pgn::{Input, Reader};

use crate::support::{book_from_pgn, book_of, data_path, entry};

fn movetext(book: &Book, max_ply: usize) -> String {
    let pgn = book.to_tree(&Position::START, max_ply).unwrap().to_pgn().unwrap();
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn the_heaviest_move_is_the_main_line() {
    let book = book_of([entry("", "d4", 1), entry("", "e4", 2), entry("d4", "d5", 3)]);
    assert_eq!(
        movetext(&book, 9),
        "1. e4 { weight 2 } (1. d4 { weight 1 } 1... d5 { weight 3 }) *"
    );
    assert_eq!(movetext(&book, 1), "1. e4 { weight 2 } (1. d4 { weight 1 }) *");
    assert_eq!(movetext(&book_of([]), 9), "*");
}

#[test]
fn a_repetition_ends_its_line() {
    let book = book_from_pgn(Rules::new().min_games(1), "1. Nf3 Nf6 2. Ng1 Ng8 *");
    assert!(movetext(&book, usize::MAX).ends_with("2... Ng8 { weight 1, transposes } *"));
}

#[test]
fn a_book_for_one_side_is_followed_through_the_other_s_moves() {
    let book = book_from_pgn(Rules::new().min_games(1).only(Some(Color::Black)), "e4 c5 Nf3 d6 *");
    let expected = "1. e4 { not in the book } 1... c5 { weight 1 } \
        2. Nf3 { not in the book } 2... d6 { weight 1 } *";
    assert_eq!(movetext(&book, 9), expected);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_dump_of_a_published_book_reads_back() {
    let book = Book::open(data_path("books/book_small.bin")).unwrap();
    let tree = book.to_tree(&Position::START, usize::MAX).unwrap();
    let input = Input::from_bytes("dump", tree.to_pgn().unwrap());
    let record = Reader::new([input]).games().next().unwrap().unwrap();
    assert!(record.tree().unwrap().main_line == tree.main_line);
    assert!(record.text().matches("weight").count() > book.entry_count() * 9 / 10);
}
