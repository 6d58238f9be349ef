//! Follows the main line of a Polyglot book, and lists the choices on the way. Without a file, it
//! makes a book of the sample games.
//!
//! `cargo run --release --example probe_book -- [BOOK]`

use std::{env, error::Error};

use zobrist::Game;
use zobrist_book::{Book, BookMaker, BookMove, Rules};
use zobrist_pgn::{Input, Reader};

const SAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/zobrist-cli/assets/sample.pgn.zst");

fn make_book(games: Input, rules: Rules) -> Result<Book, Box<dyn Error>> {
    let (mut maker, mut bytes) = (BookMaker::new(rules), Vec::new());
    for record in Reader::new([games]).games() {
        let record = record?;
        maker.add_game(record.game(), record.result().winner())?;
    }
    maker.write(&mut bytes)?;
    Ok(Book::from_bytes("the sample book", bytes)?)
}

fn main_line(book: &Book) -> Result<Game, Box<dyn Error>> {
    let mut game = Game::new();
    // A book's moves can go round in a circle.
    while let Some(mv) = book.best_move(game.position())?.filter(|_| game.repetitions() == 1) {
        game.push(mv)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let book = match env::args_os().nth(1) {
        Some(path) => Book::open(path)?,
        None => make_book(Input::from_path(SAMPLE), Rules::new())?,
    };
    let game = main_line(&book)?;
    for position in &game.positions()[..game.moves().len()] {
        let describe = |found: &BookMove| format!("{} {}", position.san(found.mv), found.weight);
        let choices: Vec<_> = book.moves(position)?.iter().take(5).map(describe).collect();
        println!("{}  {}", position.polyglot_key(), choices.join(", "));
    }
    println!("\n{}", game.to_movetext());
    Ok(())
}

#[test]
fn the_main_line_scored_best_and_ends_at_a_repetition() {
    let games = "1. e4 e5 0-1\n1. Nf3 Nf6 2. Ng1 Ng8 1/2-1/2\n1. Nf3 d5 1-0\n1. d4 d5 1-0";
    let book = make_book(Input::from_bytes("games", games), Rules::new().min_games(1)).unwrap();
    assert_eq!(main_line(&book).unwrap().to_movetext(), "1. Nf3 Nf6 2. Ng1 Ng8");
}
