//! Format 2's fixture, migration from format 1, and what later releases may write.

use std::{fs, path::Path, sync::mpsc};

use zobrist::Position;
use zobrist_db::{
    Collection, Error, GameFilter, Index, IndexWriter, Matching, Query, Search, Selection, Task,
};
use zobrist_pgn::GameTree;

use crate::support::*;

const ANNOTATED: &str = include_str!("../fixtures/annotated.pgn");

#[test]
fn version_2_gives_back_its_games_and_answers_as_their_pgn() {
    let index = Index::open(Path::new(FIXTURES).join("version-2")).unwrap();
    index.check().unwrap();
    assert_eq!(
        (index.format(), index.games(), index.next_id(), index.segments()),
        (2, 306, 308, 2)
    );
    assert_eq!(Selection::new().source("annotated.pgn").ids_in(&index).unwrap()[0], 300);
    assert_eq!(index.opening(line("Nf3 d5 d4").position()).unwrap().unwrap().eco, "D02");

    let all = FIXTURE_GAMES.to_owned() + ANNOTATED;
    let records = reader(&all).games().map(Result::unwrap).enumerate().filter(|(id, _)| *id != 5);
    let (ids, records): (Vec<_>, Vec<_>) = records.unzip();
    let pgn: String = records.iter().map(|record| format!("{}\n\n", record.text())).collect();
    for record in &records[260..] {
        for &position in record.game().positions().iter().step_by(7) {
            for filter in [GameFilter::new(), GameFilter::new().since("1960".parse().unwrap())] {
                let query = Query::new(position).filter(filter).variations(true);
                let [found, expected] = [index.explore(&query).unwrap(), explore_pgn(&pgn, &query)];
                assert_eq!(found.results(), expected.results());
                assert_eq!(found.move_orders(), expected.move_orders());
                let top_ids = found.top_games().iter().map(|game| game.id as usize);
                assert!(top_ids.eq(expected.top_games().iter().map(|game| ids[game.id as usize])));
            }
            assert!(
                !index.find_games(&Query::new(position), Matching::Material).unwrap().is_empty()
            );
        }
    }
    assert!(export(index) == export_pgn(&pgn));

    let mut again = Collection::from_pgn("games.pgn", FIXTURE_GAMES);
    again.add_bytes("annotated.pgn", ANNOTATED.as_bytes());
    let copy = copy_of_fixture("version-2");
    let added = IndexWriter::open(&copy).unwrap().add(&again, &GameFilter::new()).unwrap();
    assert_eq!((added.games, added.updated, added.duplicates), (1, 0, 306));
}

#[test]
fn only_a_commit_migrates_version_1_and_every_id_stays() {
    let folder = copy_of_fixture("version-1");
    let old = Index::open(&folder).unwrap();
    let sizes =
        fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
    assert_eq!(old.bytes(), sizes.sum::<u64>());
    let tal = GameFilter::new().player("tal", None);
    let chosen = Selection::new().filter(tal.clone()).ids_in(&old).unwrap();
    assert_eq!(
        chosen.len() as u64,
        collection(FIXTURE_GAMES).find(&Search::all(tal)).unwrap().1.games
    );

    IndexWriter::open(&folder).unwrap().add_game(&GameTree::default()).unwrap();
    assert_eq!(Index::open(&folder).unwrap().format(), 1);

    let (sender, reports) = mpsc::channel();
    let mut writer = IndexWriter::open(&folder).unwrap().observer(move |work| {
        sender.send(work).unwrap();
        Ok(())
    });
    writer.remove(&Selection::new().ids([290])).unwrap();
    writer.commit().unwrap();
    let last = reports.iter().last().unwrap();
    assert_eq!((last.task, last.done, last.total), (Task::Migrating, 300, 300));

    let new = Index::open(&folder).unwrap();
    assert_eq!((new.format(), new.opening_names()), (2, old.opening_names()));
    assert!(
        (0..300).all(|id| new.game(id).unwrap() == old.game(id).unwrap().filter(|_| id != 290))
    );
    assert_eq!(new.sources().unwrap()[0].name, "(unknown)");
}

#[test]
fn a_later_release_s_sections_are_passed_over_only_if_they_are_optional() {
    const COUNT_OF_SECTIONS: usize = 12;
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *");
    let path = folder.path().join("zobrist.manifest");
    let manifest = fs::read(&path).unwrap();
    let open_with = |version: u8, need: u8| {
        let mut bytes = [&manifest[..manifest.len() - 4], b"\x05later", &[need, 1, 42]].concat();
        (bytes[8], bytes[COUNT_OF_SECTIONS]) = (version, bytes[COUNT_OF_SECTIONS] + 1);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        fs::write(&path, bytes).unwrap();
        Index::open(&folder)
    };
    let found = open_with(2, 0).unwrap().explore(&Query::new(Position::START)).unwrap();
    assert_eq!(found.results().games(), 1);
    assert!(matches!(open_with(2, 1), Err(Error::NewerSection { .. })));
    assert!(matches!(open_with(3, 0), Err(Error::NewerFormat { format: 3, .. })));
}
