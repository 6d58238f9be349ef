//! Polyglot books. Each book has an instance of this module to itself, and so the garbage collector
//! frees its memory.

use std::sync::OnceLock;

use bridge::{Answer, Either, Failure, List, export};
use zobrist::Move;
use zobrist_book::Book;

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
        book().entries().len()
    }

    fn book_moves(position: Either) -> impl Answer {
        let found = position.chess().map(|position| book().moves(position)).unwrap_or_default();
        List(found.into_iter().map(|found| (found.mv.to_bits(), found.weight, found.learn)))
    }

    fn best_move(position: Either) -> Option<u16> {
        book().best_move(position.chess()?).map(Move::to_bits)
    }

    fn random_move(position: Either, seed_high: u32, seed_low: u32) -> Option<u16> {
        let seed = u64::from(seed_high) << 32 | u64::from(seed_low);
        book().random_move(position.chess()?, seed).map(Move::to_bits)
    }
}
