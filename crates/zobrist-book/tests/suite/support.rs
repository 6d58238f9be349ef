//! Small books, games and positions.

use std::{env, path::PathBuf};

use fastrand::Rng;
use zobrist::{Color, Game, Position};
use zobrist_book::{Book, BookMaker, Entry, MoveBatch, PolyglotMove, Rules, write_entries};
use zobrist_pgn::{Input, Reader, parse_line};

pub fn after(line: &str) -> Position {
    *parse_line(Position::START, line).unwrap().position()
}

pub fn entry(line: &str, mv: &str, weight: u16) -> Entry {
    let position = after(line);
    let mv = PolyglotMove::new(position.parse_move(mv).unwrap()).unwrap();
    Entry { key: position.polyglot_key(), mv, weight, learn: 0 }
}

pub fn bytes_of(entries: impl IntoIterator<Item = Entry>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_entries(entries, &mut bytes).unwrap();
    bytes
}

pub fn book_of(entries: impl IntoIterator<Item = Entry>) -> Book {
    Book::from_bytes("test", bytes_of(entries)).unwrap()
}

pub fn finish(maker: BookMaker) -> Vec<u8> {
    let mut bytes = Vec::new();
    maker.write(&mut bytes).unwrap();
    bytes
}

pub fn book_from_pgn(rules: Rules, pgn: &str) -> Book {
    let reader = Reader::new([Input::from_bytes("test.pgn", pgn.to_owned())]);
    let mut maker = BookMaker::new(rules);
    let mut moves = MoveBatch::new(rules);
    for record in reader.games().map(Result::unwrap) {
        moves.add_game(record.game(), record.tags());
    }
    maker.add_batch(moves).unwrap();
    Book::from_bytes("test", finish(maker)).unwrap()
}

/// A position's moves and weights, as in `e4 2, d4 1`.
pub fn listing(book: &Book, position: &Position) -> String {
    let moves = book.moves(position).unwrap().into_iter();
    let moves = moves.map(|found| format!("{} {}", position.san(found.mv), found.weight));
    moves.collect::<Vec<_>>().join(", ")
}

/// Games with their winners. They choose among few moves at first, so that they share openings.
pub fn random_games(rng: &mut Rng, count: usize) -> Vec<(Game, Option<Color>)> {
    let mut play = || {
        let mut game = Game::new();
        for ply in 0..rng.usize(..60) {
            let Some(mv) = rng.choice(game.position().legal_moves().iter().copied().take(2 + ply))
            else {
                break;
            };
            game.push(mv).unwrap();
        }
        (game, [Some(Color::White), Some(Color::Black), None][rng.usize(..3)])
    };
    (0..count).map(|_| play()).collect()
}

pub fn data_path(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("ZOBRIST_TEST_DATA").expect("ZOBRIST_TEST_DATA")).join(name)
}
