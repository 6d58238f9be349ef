//! The store: what it keeps, and how it bears kills and damage.

use std::{
    collections::HashMap,
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use zobrist::{FenParser, Position};
use zobrist_analysis::{Error, Evaluation, Store};

use crate::support::{after, dump_line, import, positions};

fn score(store: &Store, position: &Position) -> Result<Option<i32>, Error> {
    Ok(store.probe(position)?.map(|found| found.evaluation.centipawns()))
}

fn numbered_dump(positions: &[Position], first: usize) -> String {
    positions
        .iter()
        .zip(first as i32..)
        .map(|(position, number)| dump_line(position, 20, number))
        .collect()
}

#[test]
fn it_keeps_the_deepest_as_a_plain_map_does() {
    let (all, mut random, mut deepest) =
        (positions(1, 4000), fastrand::Rng::with_seed(1), HashMap::new());
    let folder = tempfile::tempdir().unwrap();
    for count in [3000, 1, 20, 3, 200, 0, 40, 2, 2500, 5] {
        let (before, mut dump) = (deepest.clone(), String::new());
        for _ in 0..count {
            let (position, depth) = (random.choice(&all).unwrap(), random.u8(1..30));
            dump += &dump_line(position, depth, -i32::from(depth));
            deepest.insert(position, depth.max(deepest.get(position).copied().unwrap_or(0)));
        }
        let changed =
            deepest.iter().filter(|&(position, depth)| before.get(position) != Some(depth)).count();
        assert_eq!(import(folder.path(), dump).0.added, changed as u64);
        let store = Store::open(&folder).unwrap();
        assert_eq!(store.positions(), deepest.len() as u64);
        for position in &all {
            assert_eq!(
                score(&store, position).unwrap(),
                deepest.get(position).map(|&depth| -i32::from(depth))
            );
        }
    }
    assert!(fs::read_dir(&folder).unwrap().count() <= 4);
}

#[test]
fn a_dump_is_read_however_it_was_saved_and_bad_lines_are_named() {
    let good = numbered_dump(&positions(2, 2), 0);
    let illegal = r#"{"fen":"4k3/8/8/8/8/8/8/4K3 w - -","evals":[{"depth":1,"pvs":[{"cp":0,"line":"e1e3"}]}]}"#;
    let text = format!("junk\n{good}\n{illegal}\n{{\"fen\":\"8/8 w - -\",\"evals\":[]}}");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    for text in texts.map(Vec::from).into_iter().chain([utf16]) {
        let (done, bad_lines) = import(tempfile::tempdir().unwrap().path(), text);
        assert_eq!(
            (done.added, Vec::from_iter(bad_lines.iter().map(|bad| bad.line))),
            (2, vec![1, 5, 6])
        );
        assert_eq!(bad_lines[1].to_string(), "dump:5: its best move \"e1e3\" is illegal");
    }
}

#[test]
fn a_position_of_chess960_keeps_its_rights() {
    let (folder, fen) = (tempfile::tempdir().unwrap(), "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq -");
    import(
        folder.path(),
        format!(r#"{{"fen":"{fen}","evals":[{{"depth":9,"pvs":[{{"mate":7,"line":"e1b1"}}]}}]}}"#),
    );
    let store = Store::open(&folder).unwrap();
    let found = store.probe(&FenParser::new().chess960(true).parse(fen).unwrap()).unwrap().unwrap();
    assert!(found.line[0].is_castling() && found.evaluation == Evaluation::Mate(7));
    assert_eq!(store.probe(&fen.parse().unwrap()).unwrap(), None);
}

#[test]
fn pgn_gives_the_evaluations_that_have_a_depth_and_no_history() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = r#"{"Hi" all} 1. Nf3 {[%eval 0.2,20]} Nf6 {+0.1/18} 2. Ng1 {[%eval 0]} Ng8 {[%eval 0.0,30]} *"#;
    let done = import(folder.path(), pgn).0;
    assert_eq!((done.added, done.without_depth), (2, 1));
    assert_eq!(score(&Store::open(&folder).unwrap(), &after("Nf3 Nf6")).unwrap(), Some(-10));
}

#[test]
fn damage_is_an_error_and_a_repair_keeps_the_rest() {
    let (all, mut random) = (positions(3, 300), fastrand::Rng::with_seed(3));
    for round in 0..40 {
        let folder = tempfile::tempdir().unwrap();
        import(folder.path(), numbered_dump(&all, 0));
        let path = folder.path().join("1-1.evals");
        let mut bytes = fs::read(&path).unwrap();
        let place = if round < 10 { 4 * round } else { random.usize(100..bytes.len()) };
        if round % 4 == 3 {
            bytes.truncate(place)
        } else {
            bytes[place] ^= 1 << random.u8(..8)
        }
        fs::write(&path, &bytes).unwrap();

        let error = Store::open(&folder).and_then(|store| store.check()).unwrap_err();
        assert!(
            error.to_string().contains("1-1.evals") && error.to_string().contains("evals repair"),
            "{error}"
        );
        let right_answers = |store: &Store| {
            let scores = (0..)
                .zip(&all)
                .filter_map(|(number, position)| Some((number, score(store, position).ok()??)));
            scores.inspect(|(number, score)| assert_eq!(number, score)).count()
        };
        Store::open(&folder).iter().for_each(|store| _ = right_answers(store));
        let repaired = Store::repair(&folder).unwrap();
        repaired.check().unwrap();
        assert_eq!(right_answers(&repaired) as u64, repaired.positions());
        assert!(round < 10 || round % 4 == 3 || repaired.positions() >= 300 - 42);
    }
}

#[test]
fn a_missing_file_is_damage() {
    let (folder, all) = (tempfile::tempdir().unwrap(), positions(4, 101));
    import(folder.path(), numbered_dump(&all[..100], 0));
    import(folder.path(), numbered_dump(&all[100..], 100));
    fs::remove_file(folder.path().join("1-1.evals")).unwrap();
    assert!(matches!(Store::open(&folder), Err(Error::Damaged { .. })));
    assert_eq!(score(&Store::repair(&folder).unwrap(), &all[100]).unwrap(), Some(100));
}

/// It runs itself again as the victim.
#[test]
fn a_killed_writer_leaves_each_change_whole_or_out_and_readers_see_the_same() {
    const FOLDER: &str = "ZOBRIST_TEST_VICTIM";
    let all = positions(5, 20_000);
    if let Some(folder) = env::var_os(FOLDER) {
        for first in (Store::open(&folder).unwrap().positions() as usize..all.len()).step_by(10) {
            println!("a step");
            import(Path::new(&folder), numbered_dump(&all[first..first + 10], first));
        }
        return;
    }
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(5));
    let check = || {
        let store = Store::open(&folder).unwrap();
        store.check().unwrap();
        let count = store.positions() as usize;
        assert!(count.is_multiple_of(10));
        for (number, position) in
            all.iter().enumerate().take(count + 10).skip(count.saturating_sub(30))
        {
            assert_eq!(score(&store, position).unwrap(), (number < count).then_some(number as i32));
        }
    };
    for _ in 0..8 {
        let mut victim = Command::new(env::current_exe().unwrap());
        victim
            .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env(FOLDER, folder.path());
        let mut victim = victim.stdout(Stdio::piped()).spawn().unwrap();
        let mut steps = BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok)
            .filter(|line| line.ends_with("a step"));
        steps.by_ref().take(random.usize(2..12)).for_each(|_| check());
        thread::sleep(Duration::from_micros(random.u64(..5000)));
        victim.kill().unwrap();
        victim.wait().unwrap();
        check();
    }
    assert!(Store::open(&folder).unwrap().positions() > 0);
}

#[test]
fn writers_take_turns() {
    let (folder, all) = (tempfile::tempdir().unwrap(), positions(6, 400));
    thread::scope(|scope| {
        for part in all.chunks(100) {
            scope.spawn(|| {
                part.chunks(10).for_each(|some| drop(import(folder.path(), numbered_dump(some, 0))))
            });
        }
    });
    assert_eq!(Store::open(&folder).unwrap().positions(), 400);
}

/// `fixtures/README.md` says how it was made.
#[test]
fn format_1_opens_whole() {
    let store =
        Store::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1")).unwrap();
    store.check().unwrap();
    let castles = store.probe(&after("e4 e5 Nf3 Nc6 Bc4 Bc5")).unwrap().unwrap();
    assert_eq!(
        (castles.evaluation, castles.depth, castles.nodes),
        (Evaluation::Centipawns(31), 35, 5_000_000)
    );
    assert!(castles.line[0].is_castling() && castles.engine == "Lichess");
    let mates = store.probe(&after("f3 e5 g4")).unwrap().unwrap();
    assert_eq!(
        (mates.evaluation, mates.line[0].to_string()),
        (Evaluation::Mate(-1), "d8h4".into())
    );
    assert!(store.probe(&after("e4")).unwrap().unwrap().line.len() > 5);
    assert_eq!(store.positions(), 50);
}
