//! Writers that are killed at any moment. Each test runs itself again as the victim.

use std::{
    env,
    io::{BufRead, BufReader},
    ops::Range,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use zobrist_db::{Index, IndexWriter, Selection, TagEdit};

use crate::support::*;

const FOLDER: &str = "ZOBRIST_TEST_VICTIM";
const STEP: &str = "a step";

fn folder_of_victim() -> Option<PathBuf> {
    env::var_os(FOLDER).map(PathBuf::from)
}

/// Runs this test on a folder, and kills it so long after it has reported so many steps.
fn kill_after(folder: &Path, steps: usize, delay: Duration) {
    let mut victim = Command::new(env::current_exe().unwrap());
    victim.args([thread::current().name().unwrap(), "--exact", "--nocapture"]).env(FOLDER, folder);
    let mut victim = victim.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
    let reports = lines.by_ref().filter(|line| line.as_ref().unwrap().ends_with(STEP));
    assert_eq!(reports.take(steps).count(), steps);
    thread::sleep(delay);
    victim.kill().unwrap();
    victim.wait().unwrap();
}

#[test]
fn adding_and_removing_are_all_or_nothing() {
    const WINDOW: usize = 30;
    let pgn_of = |ids: Range<usize>| -> String {
        ids.map(|id| to_pgn(&annotated_games(id as u64, 1))).collect()
    };
    if let Some(folder) = folder_of_victim() {
        // Each commit adds ten games and removes the ten oldest.
        for round in 0..1000 {
            let next = Index::open(&folder).unwrap().next_id() as usize;
            let new = pgn_of(next..next + 10);
            let mut writer = IndexWriter::open(&folder).unwrap();
            println!("{STEP}");
            add_to(&mut writer, &new);
            writer.remove(&Selection::new().ids(((next - WINDOW) as u64..).take(10))).unwrap();
            if round % 2 == 0 { writer.commit() } else { writer.compact() }.unwrap();
        }
        return;
    }
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    add(folder.path(), &pgn_of(0..WINDOW));
    for _ in 0..12 {
        kill_after(folder.path(), random.usize(1..4), Duration::from_micros(random.u64(..10_000)));
        let index = Index::open(&folder).unwrap();
        index.check().unwrap();
        let next = index.next_id() as usize;
        assert!(next.is_multiple_of(10) && export(index) == pgn_of(next - WINDOW..next));
    }
    IndexWriter::open(&folder).unwrap().compact().unwrap();
    assert_eq!(file_names(folder.path()).len(), 4);
}

#[test]
fn a_migration_loses_nothing() {
    if let Some(folder) = folder_of_victim() {
        let writer = IndexWriter::open(folder).unwrap().memory(200 << 10);
        let announce = |_| {
            println!("{STEP}");
            Ok(())
        };
        writer.observer(announce).commit().unwrap();
        return;
    }
    let (expected, mut random) = (export_pgn(FIXTURE_GAMES), fastrand::Rng::with_seed(2));
    for steps in [1, 2, 3, 4, 5, 5, 5, 5] {
        let folder = copy_of_fixture("version-1");
        kill_after(folder.path(), steps, Duration::from_micros(random.u64(..5000)));
        let survivor = Index::open(&folder).unwrap();
        let migrated = IndexWriter::open(&folder).unwrap().commit().unwrap();
        assert_eq!(migrated.format(), 2);
        assert_eq!(file_names(folder.path()).len(), migrated.segments() + 4);
        for index in [survivor, migrated] {
            index.check().unwrap();
            assert!(index.opening_names() == 2 && export(index) == expected);
        }
    }
}

#[test]
fn every_correction_and_its_undo_are_all_or_nothing() {
    let pgn = to_pgn(&annotated_games(7, 40));
    let twice = pgn.clone() + &pgn;
    let change = |writer: &mut IndexWriter, games: &zobrist_db::Collection, kind: usize| match kind
    {
        0 => drop(
            writer
                .edit(&Selection::new().ids(0..30), &TagEdit::new().set("Result", "0-1").unwrap())
                .unwrap(),
        ),
        1 => assert!(!writer.rename("Tal", "Tal, Mikhail").unwrap().is_empty()),
        2 => assert!(writer.replace(3, &collection("[White \"New\"] 1. b3 {Other.} *")).unwrap()),
        3 => assert!(writer.dedupe(&games.duplicates(1 << 20).unwrap()).unwrap() > 0),
        _ => assert_eq!(writer.remove(&Selection::new().source("games")).unwrap().len(), 80),
    };
    if let Some(folder) = folder_of_victim() {
        for _ in 0..200 {
            for kind in 0..5 {
                println!("{STEP}");
                let mut writer = IndexWriter::open(&folder).unwrap();
                change(&mut writer, &Index::open(&folder).unwrap().into(), kind);
                writer.commit().unwrap();
                IndexWriter::undo(&folder).unwrap();
            }
        }
        return;
    }
    let fill = |writer: IndexWriter| {
        let mut writer = writer.keep_duplicates(true);
        add_to(&mut writer, &twice);
        writer
    };
    let after = |kind| {
        let mut writer = fill(IndexWriter::in_memory());
        change(&mut writer, &collection(&twice), kind);
        export(writer.commit().unwrap())
    };
    let (changed, mut random) = ([0, 1, 2, 3, 4].map(after), fastrand::Rng::with_seed(3));
    let folder = tempfile::tempdir().unwrap();
    fill(IndexWriter::open_or_create(&folder).unwrap()).compact().unwrap();
    for round in 0..25 {
        kill_after(folder.path(), 1 + round % 5, Duration::from_micros(random.u64(..12_000)));
        let index = Index::open(&folder).unwrap();
        index.check().unwrap();
        if index.can_undo() {
            assert!(changed.contains(&export(index)));
            IndexWriter::undo(&folder).unwrap();
        }
        assert!(export(Index::open(&folder).unwrap()) == twice);
    }
}
