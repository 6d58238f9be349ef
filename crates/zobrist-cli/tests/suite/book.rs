use std::{fs, path::Path};

use assert_cmd::Command;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

use crate::support::{
    assert_expected, cases, data_path, json, position_args, refusal, stdout, zobrist,
};

const GAMES: &str = r#"
[White "Tal"] [Result "1-0"] 1. e4 c5 1-0
[White "Petrosian"] [Result "1/2-1/2"] 1. d4 d5 1/2-1/2
[White "Tal"] [Result "1-0"] 1. e4 e5 2. Ke3 1-0
"#;

/// A folder with `games.pgn`, and `all.bin` made from it.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    stdout(&mut book(&folder, "make games.pgn -o all.bin --min-game 1"));
    folder
}

fn book(folder: &TempDir, args: &str) -> Command {
    let mut command = zobrist(["book"].into_iter().chain(args.split(' ')));
    command.current_dir(folder);
    command
}

fn weights(path: &Path, position: &[&str]) -> Value {
    let found = json(zobrist(["book", "probe"]).arg(path).args(position));
    let moves = found["moves"].as_array().unwrap().iter();
    moves.map(|mv| (mv["uci"].as_str().unwrap(), mv["weight"].clone())).collect()
}

#[test]
fn single_entries_decode_as_the_cases_say() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("one.bin");
    for case in cases("book.jsonl").iter().filter(|case| case["entry"].is_string()) {
        let entry = u128::from_str_radix(case["entry"].as_str().unwrap(), 16).unwrap();
        fs::write(&path, entry.to_be_bytes()).unwrap();
        assert_eq!(weights(&path, &position_args(case)), case["expect"], "{}", case["id"]);
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn published_books_probe_as_the_cases_say() {
    for case in cases("book.jsonl").iter().filter(|case| case["book"].is_string()) {
        let path = data_path(case["book"].as_str().unwrap());
        assert_eq!(weights(&path, &position_args(case)), case["expect"], "{}", case["id"]);
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn make_writes_polyglot_s_entries_through_a_spill() {
    let folder = tempdir().unwrap();
    for case in cases("book.jsonl").iter().filter(|case| case["games"].is_string()) {
        let options = case["options"].as_array().unwrap().iter().filter_map(Value::as_str);
        let games = data_path(case["games"].as_str().unwrap());
        stdout(book(&folder, "make -o made.bin --memory 1").arg(games).args(options));

        let bytes = fs::read(folder.path().join("made.bin")).unwrap();
        let mut entries: Vec<_> = bytes.chunks(16).collect();
        entries.sort();
        let digest: String =
            Sha256::digest(entries.concat()).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_expected(case, &json!({ "entries": entries.len(), "sha256_sorted": digest }));
    }
}

#[test]
fn a_player_s_book_is_made_and_merged() {
    let folder = folder();
    let made = json(&mut book(&folder, "make games.pgn -o tal.bin --min-game 1 --player tal"));
    let counts = json!({ "positions": 1, "entries": 1, "games": 1, "filtered": 1, "skipped": 1 });
    assert_eq!(made, counts);

    let merged = folder.path().join("merged.bin");
    stdout(&mut book(&folder, "merge tal.bin all.bin -o merged.bin"));
    assert_eq!(weights(&merged, &[]), json!({ "e2e4": 4, "d2d4": 1 }));
    assert!(stdout(&mut book(&folder, "probe merged.bin")).contains("e4         4  80.0%"));
    stdout(&mut book(&folder, "merge tal.bin all.bin -o merged.bin --first-wins"));
    assert_eq!(weights(&merged, &[]), json!({ "e2e4": 2 }));
}

#[test]
fn a_dump_starts_with_the_moves_that_were_typed() {
    let pgn = stdout(&mut book(&folder(), "dump all.bin d4"));
    assert!(pgn.ends_with("\n1. d4 d5 { weight 1 } *\n\n"), "{pgn}");
}

#[test]
fn a_failed_run_leaves_the_earlier_book_and_nothing_else() {
    let folder = folder();
    let before = fs::read(folder.path().join("all.bin")).unwrap();
    fs::write(folder.path().join("cut.bin"), &before[..20]).unwrap();
    fs::write(folder.path().join("bad.pgn"), "1. e5 *").unwrap();
    for (args, cause) in [
        ("make games.pgn -o all.bin --strict", "--strict"),
        ("make games.pgn missing.pgn -o all.bin", "missing.pgn"),
        ("make bad.pgn -o all.bin", "no game could be read"),
        ("make games.pgn -o games.pgn", "also an input"),
        ("merge cut.bin -o all.bin", "truncated"),
        ("merge all.bin -o all.bin", "also an input"),
        ("dump all.bin -o all.bin", "also an input"),
    ] {
        assert!(refusal(&mut book(&folder, args)).contains(cause), "{args}");
        assert_eq!(fs::read(folder.path().join("all.bin")).unwrap(), before, "{args}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "{args}");
    }
}

#[test]
fn check_fails_on_damage_and_says_where() {
    let folder = folder();
    assert_eq!(json(&mut book(&folder, "check all.bin"))["problems"], json!([]));

    let e2e5 = 0x463b_9618_1691_fc9c_0324_0001_0000_0000_u128;
    fs::write(folder.path().join("bad.bin"), e2e5.to_be_bytes()).unwrap();
    let output = book(&folder, "check bad.bin").assert().code(1).get_output().stdout.clone();
    assert!(String::from_utf8(output).unwrap().contains("byte 0: e2e5 is illegal in rnbqkbnr/"));
    assert_eq!(weights(&folder.path().join("bad.bin"), &[]), json!({}));
}

#[test]
fn an_empty_book_is_explained() {
    let folder = folder();
    for (args, cause) in [("", "try --min-game 1"), (" --player Euwe", "no game passes")] {
        let made = book(&folder, &format!("make games.pgn -o new.bin{args}")).assert().success();
        let warnings = String::from_utf8_lossy(&made.get_output().stderr);
        assert!(warnings.contains("the book is empty") && warnings.contains(cause), "{warnings}");
    }
}
