use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::support::*;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sample.pgn.zst");
const BINARY: &str = env!("CARGO_BIN_EXE_zobrist");

/// Runs a command in a folder. No argument may hold a space.
fn run_in(folder: &Path, words: &str) -> assert_cmd::Command {
    let mut command = zobrist(words.split(' '));
    command.current_dir(folder);
    command
}

/// A folder with the sample as `sample.zst`, and an index of it as `db`.
fn indexed_sample() -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(SAMPLE, folder.path().join("sample.zst")).unwrap();
    let added = json(&mut run_in(folder.path(), "index add db sample.zst --keep-duplicates"));
    assert_eq!(added["added"], 3036);
    folder
}

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder.join("db")).unwrap().count()
}

#[test]
fn an_index_answers_as_its_pgn_does_alone_or_mixed() {
    let folder = indexed_sample();
    let ask = |words: String| json(&mut run_in(folder.path(), &words));
    for question in [
        "explore",
        "explore d4 Nf6 c4 e6 Nf3 d5 Nc3 --top 30",
        "explore e4 --since 1980 --result 1-0",
        "games e4 c5 Nf3 --limit 7",
        "games d4 d5 c4 e6 --match pawns",
        "games 4k2r/p7/8/8/8/8/PP6/R3K3 w --match material",
    ] {
        let expected = ask(format!("{question} --db sample.zst --db sample.zst"));
        assert!(expected["games"].as_u64() > Some(0), "{question}");
        assert_eq!(ask(format!("{question} --db db --db sample.zst")), expected);
        assert_eq!(ask(format!("{question} --db sample.zst --db db")), expected);
    }
}

#[test]
fn exported_games_read_back_as_the_same_games() {
    let folder = indexed_sample();
    let run = |words| run_in(folder.path(), words);
    assert_eq!(stdout(&mut run("games --match any --db db -o all.pgn")), "Wrote 3,036 games.\n");
    let key_sums =
        ["scan all.pgn", "scan sample.zst"].map(|scan| json(&mut run(scan))["key_sum"].clone());
    assert_eq!(key_sums[0], key_sums[1]);
    assert_eq!(json(&mut run("index add db all.pgn"))["duplicates"], 3036);

    assert!(refusal(&mut run("games --db all.pgn -o all.pgn")).contains("also an input"));
    assert!(refusal(&mut run("games --db db -o db/zobrist.manifest")).contains("inside an index"));
    let annotated = stdout(run("games e4 --db - --pgn").write_stdin("1. d4 *\n1. e4 {Best.} *"));
    assert!(annotated.ends_with("1. e4 { Best. } *\n\n") && !annotated.contains("d4"));
}

#[test]
fn opening_names_reach_explore() {
    let folder = tempdir().unwrap();
    let run = |words| run_in(folder.path(), words);
    fs::write(folder.path().join("b.tsv"), "eco\tname\tpgn\nB20\tSicilian\t1. e4 c5\n").unwrap();
    let added = json(run("index add db - --openings b.tsv").write_stdin("1. e4 c5 *"));
    assert_eq!((&added["added"], &added["openings"]), (&json!(1), &json!(1)));

    let name = json!({ "eco": "B20", "name": "Sicilian" });
    assert_eq!(json(&mut run("explore e4 --db db"))["moves"][0]["opening"], name);
    assert!(stdout(&mut run("explore e4 c5 a3 --db db")).contains("Opening  B20 Sicilian"));
}

#[test]
fn a_failed_add_adds_nothing() {
    let folder = tempdir().unwrap();
    let run = |words| run_in(folder.path(), words);
    fs::write(folder.path().join("notes.txt"), "Buy some milk today, please").unwrap();
    for add in ["index add db - --strict", "index add db - notes.txt"] {
        assert!(refusal(run(add).write_stdin("1. e4 *\n1. e5 *")).contains("nothing was added"));
        assert_eq!(json(&mut run("index info db"))["games"], 0);
    }
    assert!(refusal(&mut run("index add notes.txt -")).contains("is not an index"));
    assert!(refusal(&mut run("index compact missing")).contains("does not exist"));
    run("index add db - --memory 0").assert().code(2);
}

#[cfg(unix)]
#[test]
fn an_add_that_runs_out_of_room_adds_nothing() {
    let folder = indexed_sample();
    let script =
        "trap '' XFSZ; ulimit -f 100; exec \"$0\" index add db sample.zst --keep-duplicates";
    let mut limited = assert_cmd::Command::new("sh");
    assert!(
        refusal(limited.args(["-c", script, BINARY]).current_dir(&folder)).contains("cannot write")
    );
    assert_eq!(json(&mut run_in(folder.path(), "index check db"))["games"], 3036);
    assert_eq!(file_count(folder.path()), 4);
}

#[test]
fn a_killed_add_adds_nothing_and_frees_the_index() {
    let folder = indexed_sample();
    let run = |words| run_in(folder.path(), words);
    let mut adding = Command::new(BINARY);
    adding.args("index add db - --keep-duplicates --memory 32".split(' ')).current_dir(&folder);
    let mut adding = adding.stdin(Stdio::piped()).spawn().unwrap();
    // It waits for more input, with at least one new segment on the disk.
    let games = stdout(&mut run("games --db db --pgn")).repeat(4);
    adding.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
    while file_count(folder.path()) == 4 {
        assert_eq!(adding.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(refusal(&mut run("index compact db")).contains("another writer"));
    assert_eq!(json(&mut run("explore --db db"))["games"], 3036);

    adding.kill().unwrap();
    adding.wait().unwrap();
    assert_eq!(json(&mut run("index check db"))["games"], 3036);
    assert_eq!(json(&mut run("index add db sample.zst"))["added"], 0);
    assert_eq!(file_count(folder.path()), 4);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn an_index_of_the_gnu_chess_games_is_small_and_gives_each_case_its_answer() {
    let folder = tempdir().unwrap();
    let mut add = run_in(folder.path(), "index add db --keep-duplicates");
    add.arg(data_path("games/gnuchess.pgn.zst")).arg("--openings");
    let added =
        json(add.args(["a", "b", "c", "d", "e"].map(|n| data_path(&format!("openings/{n}.tsv")))));
    assert!(added["bytes"].as_u64().unwrap() <= 200 * 145_716);

    for case in cases("explore.jsonl") {
        let mut got = json(run_in(folder.path(), "explore --db db").args(position_args(&case)));
        let moves = got["moves"].as_array().unwrap().iter();
        got["moves"] = moves.map(|mv| (mv["uci"].as_str().unwrap(), mv["games"].clone())).collect();
        assert_expected(&case, &got);
    }
    let found = json(&mut run_in(folder.path(), "explore Nf3 c5 e4 --db db"));
    assert_eq!(found["opening"], json!({ "eco": "B27", "name": "Sicilian Defense" }));
}
