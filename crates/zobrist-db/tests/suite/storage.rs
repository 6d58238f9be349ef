//! An index on disk: adding, locking, merging and damage.

use std::{fs, thread};

use zobrist::Position;
use zobrist_db::{Error, GameFilter, Index, IndexWriter, Query};
use zobrist_pgn::Input;

use crate::support::*;

#[test]
fn only_equal_tags_moves_and_result_make_a_duplicate() {
    let folder = tempfile::tempdir().unwrap();
    let original = "[White \"A\"] [Black \"B\"] 1. e4 e5 1-0\n";
    let added = add(folder.path(), &original.repeat(2));
    assert_eq!((added.games, added.duplicates), (1, 1));

    let cases = [
        ("[Black \"B\"] [White \"A\"] 1. e2e4 {Best by test.} e5 1-0", 0),
        ("[White \"B\"] [Black \"A\"] 1. e4 e5 1-0", 1),
        ("[White \"A\"] [Black \"B\"] 1. e4 e5 0-1", 1),
        ("[White \"A\"] [Black \"B\"] 1. e4 e5 2. f4 1-0", 1),
        ("[White \"A\"] [Black \"B\"] [Round \"2\"] 1. e4 e5 1-0", 1),
    ];
    for (pgn, new) in cases {
        assert_eq!(add(folder.path(), pgn).games, new, "{pgn}");
    }
    let mut writer = IndexWriter::open(folder.path()).unwrap().keep_duplicates(true);
    assert_eq!(add_to(&mut writer, original).games, 1);
}

#[test]
fn duplicates_are_found_in_segments_of_the_same_add() {
    let pgn = to_pgn(&random_games(5, 300));
    let mut writer = IndexWriter::in_memory().memory(200 << 10);
    let added = add_to(&mut writer, &pgn.repeat(2));
    assert_eq!((added.games, added.duplicates), (300, 300));
    assert!(writer.commit().unwrap().segments() > 2);
}

#[test]
fn many_small_adds_leave_few_segments_and_compacting_leaves_one() {
    let (folder, games) = (tempfile::tempdir().unwrap(), random_games(6, 400));
    for few in games.chunks(2) {
        add(folder.path(), &to_pgn(few));
        assert!(Index::open(folder.path()).unwrap().segments() <= 10);
    }
    let before = Index::open(folder.path()).unwrap();
    let after = IndexWriter::open(folder.path()).unwrap().compact().unwrap();
    assert_eq!(
        [&before, &after].map(|index| to_pgn(&all_games(index))),
        [(); 2].map(|()| to_pgn(&games))
    );
    // Windows may keep the name of a removed file until its last reader has gone.
    drop(before);
    assert_eq!((after.segments(), file_names(folder.path()).len()), (1, 4));

    let sizes = fs::read_dir(folder.path()).unwrap().map(|e| e.unwrap().metadata().unwrap().len());
    assert_eq!(after.bytes(), sizes.sum::<u64>());
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_batches() {
    let pgn = to_pgn(&random_games(7, 700));
    let [first, second] = [(1, 1 << 20), (3, 1000)].map(|(threads, chunk_size)| {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = IndexWriter::open_or_create(folder.path()).unwrap().threads(threads);
        writer.add(&collection(&pgn).chunk_size(chunk_size), &GameFilter::new()).unwrap();
        writer.commit().unwrap();
        fs::read(folder.path().join("00000001.segment")).unwrap()
    });
    assert!(first == second);
}

#[test]
fn a_second_writer_is_refused_and_an_abandoned_add_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *");
    let before = file_names(folder.path());

    let mut writer = IndexWriter::open(folder.path()).unwrap().memory(100 << 10);
    add_to(&mut writer, &to_pgn(&random_games(8, 100)));
    assert!(file_names(folder.path()).len() > before.len());
    assert!(matches!(IndexWriter::open(folder.path()), Err(Error::Locked { .. })));
    assert_eq!(Index::open(folder.path()).unwrap().games(), 1);

    drop(writer);
    assert_eq!(file_names(folder.path()), before);
}

#[test]
fn readers_go_on_while_segments_are_merged_away() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *");
    thread::scope(|scope| {
        let adding = scope
            .spawn(|| (0..60).map(|n| add(folder.path(), &format!("[Round \"{n}\"] *"))).count());
        while !adding.is_finished() {
            let index = Index::open(folder.path()).unwrap();
            assert_eq!(
                index.explore(&Query::new(Position::START)).unwrap().results().games(),
                index.games()
            );
        }
    });
}

#[test]
fn leftovers_go_and_other_files_stay() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *");
    for name in ["00000003.segment", "00000009.segment", "zobrist.manifest.new", "notes.txt"] {
        fs::write(folder.path().join(name), "half").unwrap();
    }
    add(folder.path(), "1. d4 *");
    let expected = "00000001.segment 00000002.sources 00000003.segment 00000004.sources notes.txt \
                    zobrist.lock zobrist.manifest";
    assert_eq!(file_names(folder.path()).join(" "), expected);
    Index::open(folder.path()).unwrap().check().unwrap();
}

#[test]
fn no_index_is_made_among_other_files_or_over_a_lost_manifest() {
    for (name, complaint) in
        [("games.pgn", "other files"), ("00000001.segment", "manifest is missing")]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "precious").unwrap();
        let error = IndexWriter::open_or_create(folder.path()).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(file_names(folder.path()), [name]);
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("zobrist.manifest"), b"ZOBRIDX\n\x02\0\0\0 anything").unwrap();
    let errors =
        [Index::open(folder.path()).err(), IndexWriter::open_or_create(folder.path()).err()];
    assert!(errors.iter().all(|error| error.as_ref().unwrap().to_string().contains("of format 2")));
}

#[test]
fn check_finds_any_flipped_bit_and_a_query_never_lies() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(9));
    let mut writer = IndexWriter::open_or_create(folder.path()).unwrap();
    add_to(&mut writer, &to_pgn(&random_games(9, 400)));
    writer.add_openings(Input::from_bytes("list", "A40\tQueen's Pawn\t1. d4")).unwrap();
    let queries = ["", "d4 d5"].map(|moves| Query::reaching(&line(moves)));
    let index = writer.commit().unwrap();
    let answers = queries.each_ref().map(|query| index.explore(query).unwrap());
    drop(index);

    let mut answered = 0;
    for name in ["zobrist.manifest", "00000001.segment", "00000002.openings"] {
        let path = folder.path().join(name);
        let sound = fs::read(&path).unwrap();
        let ends = (0..sound.len()).filter(|&at| at < 16 || sound.len() - at < 100);
        for at in ends.chain((0..sound.len()).step_by(211)) {
            let mut bytes = sound.clone();
            bytes[at] ^= 1 << random.u8(..8);
            fs::write(&path, bytes).unwrap();
            let Ok(index) = Index::open(folder.path()) else { continue };
            assert!(matches!(index.check(), Err(Error::Damaged { .. })), "{name} at {at}");
            for (query, answer) in queries.iter().zip(&answers) {
                answered +=
                    index.explore(query).inspect(|found| assert_eq!(found, answer)).iter().count();
            }
        }
        fs::write(&path, &sound[..sound.len() - 1]).unwrap();
        assert!(matches!(Index::open(folder.path()), Err(Error::Damaged { .. })));
        fs::write(&path, sound).unwrap();
    }
    assert!(answered > 0, "a query verifies only what it reads");
}
