//! An index whose files are lost, cut short, swapped or forged.

use std::{
    fs::{self, File},
    path::Path,
};

use zobrist::Position;
use zobrist_db::{Error, Index, IndexWriter, Matching, Query};
use zobrist_pgn::Input;

use crate::{
    forgery::{forge, use_fully},
    support::*,
};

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
        index.find_games(&query, Matching::Any).err(),
        index.game(299).err(),
        index.opening(&Position::START).err(),
        index.check().err(),
    ] {
        let error = error.unwrap();
        assert!(matches!(error, Error::Damaged { .. }));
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
        assert!(matches!(error, Some(Error::Damaged { .. })));
    }
    assert_eq!(file_names(folder.path()), ["00000001.segment", "00000002.sources", "zobrist.lock"]);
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
    let files = file_names(folder.path());

    assert!(matches!(IndexWriter::open(&folder), Err(Error::Damaged { .. })));
    assert_eq!(file_names(folder.path()), files);
}

#[test]
fn a_segment_of_the_same_size_from_another_index_is_found() {
    let [one, other] = ["1. e4 *", "1. d4 *"].map(|pgn| {
        let folder = tempfile::tempdir().unwrap();
        add(folder.path(), pgn);
        folder
    });
    let [own, foreign] = [&one, &other].map(|folder| folder.path().join("00000001.segment"));
    let (sound, mut foreign) = (fs::read(&own).unwrap(), fs::read(foreign).unwrap());
    assert_eq!(sound.len(), foreign.len());
    let opened = Index::open(&one).unwrap();

    fs::write(&own, &foreign).unwrap();
    assert!(
        Index::open(&one).unwrap_err().to_string().contains("not the file that the manifest names")
    );
    assert!(matches!(opened.check(), Err(Error::Damaged { .. })));

    // A copy that stopped halfway leaves the new file's pages before the old file's end.
    *foreign.last_chunk_mut::<4>().unwrap() = *sound.last_chunk().unwrap();
    fs::write(&own, &foreign).unwrap();
    assert!(Index::open(&one).unwrap_err().to_string().contains("fails the checksum"));
}

#[test]
fn forged_files_give_errors_and_no_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["version-1", "version-2", "version-2-variants", "version-2-edits"] {
        let mut is_sound = |changes: usize| {
            let (folder, mut bytes) = (tempfile::tempdir().unwrap(), vec![0; 4 * changes]);
            random.fill(&mut bytes);
            forge(&Path::new(FIXTURES).join(name), folder.path(), &bytes);
            use_fully(folder.path())
        };
        assert!(is_sound(0));
        assert!((1..=20).filter(|&changes| is_sound(changes)).count() < 20);
    }
}
