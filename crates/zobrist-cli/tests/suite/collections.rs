//! What the commands say about the games that they read.

use std::{fs, path::Path};

use assert_cmd::Command;

use crate::support::*;

pub fn run_in(folder: &Path, line: &str) -> Command {
    let mut command = zobrist(line.split(' '));
    command.current_dir(folder);
    command
}

#[test]
fn games_explains_that_a_filtered_tag_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.pgn"), "1. e4 *\n1. e4 e5 *\n1. d4 *").unwrap();
    stdout(&mut run_in(folder.path(), "index add db club.pgn"));
    for rest in ["club.pgn", "db", "db --json", "club.pgn --pgn", "db -o out.pgn"] {
        let line = format!("games e4 --speed blitz --db {rest}");
        let said = run_in(folder.path(), &line).assert().success().get_output().stderr.clone();
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains("2 games with no readable TimeControl tag"), "{rest}: {said}");
    }
}

#[test]
fn rejects_are_judged_as_the_run_judges_games() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) = (|line| run_in(folder.path(), line), |name| folder.path().join(name));
    fs::write(path("club.pgn"), b"[White \"\xd2\xe0\xeb\xfc\"]\n1. e4 (1. e5) *\n").unwrap();
    for _ in 0..2 {
        let line = "scan club.pgn --variations --encoding windows-1251 --rejects bad.pgn";
        assert_eq!(json(&mut run(line))["skipped"], 1);
    }
    assert!(refusal(&mut run("scan club.pgn --rejects bad.pgn")).contains("holds a good game"));

    // Only in Shift JIS are these two bytes a space.
    fs::write(path("other.pgn"), b"1. e4\x81\x40e5 *\n").unwrap();
    let message = refusal(&mut run("scan club.pgn --encoding shift_jis --rejects other.pgn"));
    assert!(message.contains("holds a good game"), "{message}");
}

#[test]
fn games_that_are_named_in_the_wrong_way_get_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("club")).unwrap();
    let (with_db, without) = ("give games with --db PATH", "takes its paths without --db");
    for (line, status, hint) in [
        ("explore club", 1, with_db),
        ("players club", 1, with_db),
        ("find checkmate club", 1, with_db),
        ("serve club", 2, with_db),
        ("repertoire gaps white.pgn club --color white", 2, with_db),
        ("scan --db club", 2, without),
        ("index info --db club", 2, without),
    ] {
        let said = run_in(folder.path(), line).assert().code(status).get_output().stderr.clone();
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains(hint), "{line}: {said}");
    }
}
