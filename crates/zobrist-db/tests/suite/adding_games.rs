//! Games that are added from memory.

use zobrist::Move;
use zobrist_db::{Collection, Error, GameFilter, Index, IndexWriter};
use zobrist_pgn::{GameTree, Line};

use crate::support::*;

#[test]
fn games_from_memory_come_back_and_are_duplicates_of_their_pgn() {
    let (folder, games) = (tempfile::tempdir().unwrap(), random_games(11, 200));
    let mut writer = IndexWriter::open_or_create(&folder).unwrap();
    assert!(games.iter().all(|game| writer.add_game(game).unwrap()));
    assert!(!writer.add_game(&games[7]).unwrap());
    writer.commit().unwrap().check().unwrap();

    assert_eq!(all_games(&Index::open(&folder).unwrap()), games);
    assert!(!IndexWriter::open(&folder).unwrap().add_game(&games[7]).unwrap());
    assert_eq!(add(folder.path(), &to_pgn(&games)).duplicates, 200);
}

#[test]
fn a_game_that_could_not_be_read_back_is_refused() {
    let (mut writer, mut game) = (IndexWriter::in_memory(), GameTree::from_game(&line("e4")));
    for moves in [line("e4").moves().repeat(2), vec![Move::NULL; 65_536]] {
        game.main_line = Line::from_moves(&moves);
        assert!(matches!(writer.add_game(&game), Err(Error::BadGame { .. })));
    }
    game.main_line.nodes.pop();
    assert!(writer.add_game(&game).unwrap());
    assert_eq!(all_games(&writer.commit().unwrap()), [game]);
}

#[test]
fn equal_games_without_tags_are_counted_for_each_input() {
    let mut writer = IndexWriter::in_memory();
    let mut add = |name: &str, pgn: String| {
        let added = writer
            .add(&Collection::from_pgn(name, pgn).chunk_size(64), &GameFilter::new())
            .unwrap();
        (added.games, added.updated, added.duplicates)
    };
    let games = |count| "1. e4 e5 1-0\n\n".repeat(count);
    assert_eq!(add("a/self-play.pgn", games(20)), (20, 0, 0));
    assert_eq!(add("./a/self-play.pgn", games(20)), (0, 0, 20));
    assert_eq!(add("a/self-play.pgn", games(23)), (3, 0, 20));
    assert_eq!(add("b/self-play.pgn", games(2)), (2, 0, 0));
    let annotated = || games(1) + "1. e4 {Best.} e5 1-0";
    assert_eq!(add("b/self-play.pgn", annotated()), (0, 1, 1));
    assert_eq!(add("b/self-play.pgn", annotated()), (0, 0, 2));
}
