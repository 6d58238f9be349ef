//! Folders of games and of lists, and the warnings about their files.

use std::fs;

use assert_cmd::Command;
use serde_json::json;
use tempfile::TempDir;

use crate::support::*;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn run(folder: &TempDir, line: &str) -> Command {
    let mut command = zobrist(line.split(' '));
    command.current_dir(folder);
    command
}

fn warnings(mut command: Command) -> String {
    String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap()
}

#[test]
fn every_command_warns_once_of_each_file_however_many_games_have_warnings() {
    let mates = "1. f3 e5 2. g4 Qh4# 1-0\n".repeat(30);
    let folder = folder_with(&[
        ("club/a.pgn", mates.as_bytes()),
        ("club/b.pgn", b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 e5 *"),
        ("club/c.cbh", b"\0\0"),
        ("white.pgn", b"1. e4 *"),
    ]);
    for line in [
        "scan club",
        "explore --db club",
        "games --db club",
        "games --db club --sort date -o out.pgn",
        "find check --db club",
        "players --db club",
        "duplicates club -o clean.pgn",
        "collisions club",
        "book make club -o book.bin",
        "index add db club",
        "novelty white.pgn --db club",
        "novelty club --db white.pgn",
        "repertoire info club --color white",
        "repertoire gaps white.pgn --color white --db club",
        "repertoire compare white.pgn --color white --db club",
    ] {
        let said = warnings(run(&folder, line));
        for once in ["game 1: White is checkmated", "--encoding", "c.cbh is not read"] {
            assert_eq!(said.matches(once).count(), 1, "{line}: {said}");
        }
    }
}

#[test]
fn a_folder_of_lists_names_openings() {
    let folder = folder_with(&[
        ("lists/b.tsv", b"B20\tSicilian Defense\t1. e4 c5"),
        ("lists/more/a.CSV", b"A04;R\xe9ti Opening;1. Nf3"),
        ("lists/README.md", b"# Openings"),
        ("empty/README.md", b""),
    ]);
    assert!(warnings(run(&folder, "index add db --openings lists")).contains("--encoding"));
    for (moves, name) in [("e4 c5", "Sicilian Defense"), ("Nf3", "Réti Opening")] {
        assert_eq!(
            json(&mut run(&folder, &format!("explore {moves} --db db")))["opening"]["name"],
            name
        );
    }
    assert!(refusal(&mut run(&folder, "index add db --openings empty")).contains("no .tsv"));
}

#[test]
fn the_archives_and_lists_in_a_folder_are_inputs_to_the_guard() {
    let folder = folder_with(&[
        ("club/a.pgn", b"1. e4 *"),
        ("club/b.tar.xz", b"games"),
        ("club/c.cbh", b"games"),
        ("lists/b.tsv", b"B20\tSicilian Defense\t1. e4 c5"),
    ]);
    for line in [
        "games --db club -o club/b.tar.xz",
        "games --db club -o club/c.cbh",
        "index add db --openings lists --rejects lists/b.tsv",
    ] {
        assert!(refusal(&mut run(&folder, line)).contains("also an input"), "{line}");
    }
}

#[test]
fn the_positions_of_variations_follow_the_main_line() {
    let folder = folder_with(&[("a.pgn", b"1. e4 (1. d4 d5 (1... Nf6)) e5 (1... c5) *")]);
    stdout(&mut run(&folder, "index add db a.pgn"));
    for source in ["a.pgn", "db"] {
        let line = format!("scan {source} --each position --variations");
        let lines = json_lines(&stdout(&mut run(&folder, &line)));
        let brief: Vec<_> =
            lines.iter().map(|at| json!([at["variation"], at["ply"], at["move"]])).collect();
        let expected = json!([
            [null, 0, "e2e4"],
            [null, 1, "e7e5"],
            [null, 2, null],
            [1, 0, "d2d4"],
            [1, 1, "d7d5"],
            [1, 2, null],
            [2, 1, "g8f6"],
            [2, 2, null],
            [3, 1, "c7c5"],
            [3, 2, null],
        ]);
        assert_eq!(json!(brief), expected);
        assert_eq!(lines[7]["fen"], "rnbqkb1r/pppppppp/5n2/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2");
    }
}
