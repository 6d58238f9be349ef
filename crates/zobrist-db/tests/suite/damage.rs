//! An index whose files are lost or cut short.

use std::fs::{self, File};

use zobrist::Position;
use zobrist_db::{Index, IndexError, IndexWriter, Matching, Query};
use zobrist_pgn::Input;

use crate::support::*;

#[test]
fn a_file_that_shrinks_under_an_open_index_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = IndexWriter::open_or_create(folder.path()).unwrap();
    add_to(&mut writer, &to_pgn(&random_games(1, 300)));
    writer.add_openings(Input::from_bytes("list", "A40\tQueen's Pawn\t1. d4")).unwrap();
    let (index, query) = (writer.commit().unwrap(), Query::new(Position::START));
    index.explore(&query).unwrap();

    for name in ["00000001.segment", "00000002.openings"] {
        File::options().write(true).open(folder.path().join(name)).unwrap().set_len(10).unwrap();
    }
    for error in [
        index.explore(&query).err(),
        index.find_games(&query, Matching::Any).find_map(Result::err),
        index.game(299).err(),
        index.opening(&Position::START).err(),
        index.check().err(),
    ] {
        let error = error.unwrap();
        assert!(matches!(error, IndexError::Damaged { .. }));
        assert!(error.to_string().contains("has become shorter"), "{error}");
    }
}

#[test]
fn segments_without_a_manifest_are_a_damaged_index() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!Index::exists(&folder));
    add(folder.path(), "1. e4 *");
    fs::remove_file(folder.path().join("zobrist.manifest")).unwrap();
    assert!(Index::exists(&folder));
    for error in [Index::open(&folder).err(), IndexWriter::open_or_create(&folder).err()] {
        assert!(matches!(error, Some(IndexError::Damaged { .. })));
    }
    assert_eq!(file_names(folder.path()), ["00000001.segment", "zobrist.lock"]);
}

#[test]
fn a_writer_removes_nothing_from_a_damaged_index() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("zobrist.manifest");
    add(folder.path(), "1. e4 *");
    let outdated = fs::read(&manifest).unwrap();
    add(folder.path(), "1. d4 *");
    IndexWriter::open(&folder).unwrap().compact().unwrap();
    fs::write(&manifest, outdated).unwrap();

    assert!(matches!(IndexWriter::open(&folder), Err(IndexError::Damaged { .. })));
    assert!(folder.path().join("00000003.segment").exists());
}
