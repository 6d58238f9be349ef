//! Polyglot books. Each book has an instance of this module to itself, and so the garbage collector
//! frees its memory.

use std::sync::OnceLock;

use bridge::{Answer, Failure, List, export};
use zobrist::{Move, Position};
use zobrist_book::Book;

const IN_MEMORY: &str = "a book in memory can always be read";

static BOOK: OnceLock<Book> = OnceLock::new();

fn book() -> &'static Book {
    BOOK.get().expect("the book is opened first")
}

export! {
    fn open_book(name: String, bytes: Vec<u8>) -> Result<(), Failure> {
        let book = Book::from_bytes(&name, bytes).map_err(|cause| Failure::new("DamagedFileError", cause))?;
        BOOK.get_or_init(|| book);
        Ok(())
    }

    fn size() -> usize {
        book().entry_count()
    }

    fn book_moves(position: Position) -> impl Answer {
        let found = book().moves(&position).expect(IN_MEMORY);
        List(found.into_iter().map(|found| (found.mv.to_bits(), found.weight, found.learn)))
    }

    fn best_move(position: Position) -> Option<u16> {
        book().best_move(&position).expect(IN_MEMORY).map(Move::to_bits)
    }

    fn random_move(position: Position, seed_high: u32, seed_low: u32) -> Option<u16> {
        let seed = u64::from(seed_high) << 32 | u64::from(seed_low);
        book().random_move(&position, seed).expect(IN_MEMORY).map(Move::to_bits)
    }
}
