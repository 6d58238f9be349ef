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

use zobrist_db::{Index, IndexWriter, Removal};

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
            writer.remove(&Removal::new().ids(((next - WINDOW) as u64..).take(10))).unwrap();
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
    assert_eq!(file_names(folder.path()).len(), 3);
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
        assert_eq!(file_names(folder.path()).len(), migrated.segments() + 3);
        for index in [survivor, migrated] {
            index.check().unwrap();
            assert!(index.opening_names() == 2 && export(index) == expected);
        }
    }
}
