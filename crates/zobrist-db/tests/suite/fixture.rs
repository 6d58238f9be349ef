//! Indexes that earlier releases wrote.

use std::{fs, path::Path};

use zobrist_db::{Added, Index, IndexWriter, Query};
use zobrist_pgn::Input;

use crate::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1");
const GAMES: &str = include_str!("../fixtures/games.pgn");
const OPENINGS: &str = include_str!("../fixtures/openings.tsv");

#[test]
fn version_1_gives_back_its_games() {
    let index = Index::open(FOLDER).unwrap();
    index.check().unwrap();
    assert_eq!((index.format(), index.games(), index.segments()), (1, 300, 2));
    let expected: Vec<_> =
        reader(GAMES).games().map(|game| game.unwrap().tree().unwrap()).collect();
    assert_eq!(all_games(&index), expected);
}

#[test]
fn version_1_answers_as_a_new_index_does() {
    let mut writer = IndexWriter::in_memory();
    add_to(&mut writer, GAMES);
    writer.add_openings(Input::from_bytes("openings", OPENINGS)).unwrap();
    let (old, new) = (Index::open(FOLDER).unwrap(), writer.commit().unwrap());

    for game in all_games(&new).iter().skip(260).map(replay) {
        for &position in game.positions().iter().step_by(3) {
            let query = Query::new(position).top_games(15).recent_games(15);
            let found = old.explore(&query).unwrap();
            assert!(found.results().games() > 0);
            assert_eq!(found, new.explore(&query).unwrap());
        }
    }
    assert_eq!(old.opening(line("Nf3 d5 d4").position()).unwrap().unwrap().eco, "D02");
}

#[test]
fn version_1_can_be_extended() {
    let copy = tempfile::tempdir().unwrap();
    for name in file_names(Path::new(FOLDER)) {
        fs::copy(Path::new(FOLDER).join(&name), copy.path().join(&name)).unwrap();
    }
    let added = add(copy.path(), &format!("{GAMES}\n1. h4 *"));
    assert_eq!((added.games, added.duplicates), (1, 300));
}

#[test]
fn games_whose_paragraphs_a_release_joined_get_them_back_and_no_copies() {
    let pgn = include_str!("../fixtures/paragraphs.pgn");
    let copy = copy_of_fixture("version-2-paragraphs");
    let exported = || export(Index::open(copy.path()).unwrap());
    let joined = exported();
    assert!(joined.contains("One idea. Another idea."));

    let counts = |added: Added| (added.games, added.updated, added.duplicates);
    assert_eq!(counts(add(copy.path(), pgn)), (0, 2, 0));
    assert_eq!(counts(add(copy.path(), pgn)), (0, 0, 2));
    assert_eq!(counts(add(copy.path(), &joined)), (0, 0, 1));
    assert!(exported().contains("One idea.\n\nAnother idea."));
    assert_eq!(exported(), export_pgn(pgn));
}
