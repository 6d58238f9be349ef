use zobrist::Position;
use zobrist_book::{Book, BookError, Entry, Overlap, merge};

use crate::support::{after, book_of, entry, listing};

fn merged(books: &[Book], overlap: Overlap) -> Book {
    let mut bytes = Vec::new();
    merge(books, overlap, &mut bytes).unwrap();
    Book::from_bytes("merged", bytes).unwrap()
}

#[test]
fn weights_add_without_wrapping_or_the_first_book_wins() {
    let books = [
        book_of([entry("", "e4", 65_535), entry("", "a3", 1), entry("", "f3", 0)]),
        book_of([entry("", "e4", 65_535), entry("", "d4", 1000), entry("e4", "c5", 3)]),
        book_of([entry("e4", "c5", 4), entry("e4", "e5", 9)]),
    ];
    let added = merged(&books, Overlap::Add);
    assert_eq!(listing(&added, &Position::START), "e4 65535, d4 500, a3 1, f3 0");
    assert_eq!(listing(&added, &after("e4")), "e5 9, c5 7");

    let first = merged(&books, Overlap::FirstWins);
    assert_eq!(listing(&first, &Position::START), "e4 65535, a3 1, f3 0");
    assert_eq!(listing(&first, &after("e4")), "c5 3");
}

#[test]
fn learn_fields_survive() {
    let books = [0, 11, 22].map(|learn| book_of([Entry { learn, ..entry("", "e4", 1) }]));
    assert_eq!(merged(&books, Overlap::Add).moves(&Position::START).unwrap()[0].learn, 11);
    assert_eq!(
        merged(&books[2..], Overlap::FirstWins).moves(&Position::START).unwrap()[0].learn,
        22
    );
}

#[test]
fn a_text_header_is_not_taken_for_moves() {
    let header =
        [*b"\0\0\0\0\0\0\0\0@PG@\n1.0", *b"\0\0\0\0\0\0\0\0\n2\nznorm"].map(Entry::from_bytes);
    let books = [book_of(header), book_of(header)];
    assert_eq!(
        merged(&books, Overlap::Add).entries().map(Result::unwrap).collect::<Vec<_>>(),
        header
    );
}

#[test]
fn an_unsorted_book_is_refused_before_anything_is_written() {
    let mut keys: Vec<u128> = (1..1000).collect();
    keys.swap(500, 501);
    let bytes: Vec<_> = keys.iter().flat_map(|key| (key << 64).to_be_bytes()).collect();
    let mut out = Vec::new();
    let error = merge([&Book::from_bytes("bad", bytes).unwrap()], Overlap::Add, &mut out);
    assert!(matches!(error, Err(BookError::Unsorted { offset: 8016, .. })));
    assert_eq!(out, []);
}
