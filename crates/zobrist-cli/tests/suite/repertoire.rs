//! `zobrist repertoire`, `zobrist novelty` and `zobrist book make --variations`

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{collections::run_in, support::*};

const REPERTOIRE: &str = "[Opening \"Queen's \u{1b}[31mPawn\"]\n\n\
    1. d4 d5 (1... e6 2. c4 d5) 2. c4 (2. e4? dxe4) e6 3. Nc3 (3. Nf3) *\n";
const GAMES: &str = r#"
[White "Me"] [Black "Ann"] [Date "2024.06.30"] 1. d4 d5 2. Nf3 1-0
[White "Me"] [Black "Bo"] [Date "2024.07.01"] 1. d4 d5 2. Nf3 0-1
[White "Ann"] [Black "Me"] [Date "2024.07.02"] 1. d4 f5 1-0
[White "Me"] [Black "Cy"] [Date "2024.07.03"] 1. d4 Nf6 1-0
"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("white.pgn", REPERTOIRE),
        ("mine.pgn", GAMES),
        ("typo.pgn", "1. e4 e5\n(1... c5 2. Nf4) *"),
        ("names.tsv", "A45\tIndian Defense\t1. d4 Nf6"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// What a command prints, with single spaces.
fn words(folder: &TempDir, line: &str) -> String {
    stdout(&mut run_in(folder.path(), line)).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn reports_show_numbered_lines_and_names() {
    let folder = folder();
    for (line, wanted) in [
        (
            "repertoire info white.pgn --color white",
            r"Conflict Queen's \u{1b}[31mPawn 1. d4 d5 2. c4 e6 3. Nc3, Nf3",
        ),
        ("repertoire info white.pgn --colour White", "1. d4 d5 2. c4 e6 1. d4 e6 2. c4 d5"),
        (
            "repertoire compare white.pgn --color white --db mine.pgn --player me",
            "Games 3 We left 2 They left 1",
        ),
        (
            "repertoire compare white.pgn --color white --db mine.pgn",
            "2 +1 =0 -1 1. d4 d5 2. Nf3 2. c4",
        ),
        ("repertoire gaps white.pgn --color white --db mine.pgn", "Games 4 Covered 50.0% Gaps 2"),
        (
            "repertoire gaps white.pgn --color white --db mine.pgn --opponent cy --openings names.tsv",
            "100.0% 1 +1 =0 -0 1. d4 Nf6 A45 Indian Defense",
        ),
        (
            "novelty white.pgn --db mine.pgn",
            "After 1. d4 d5 Novelty 2. c4 Known 2 games: Nf3 2 Last Me - Bo",
        ),
    ] {
        let printed = words(&folder, line);
        assert!(printed.contains(wanted), "{line}: {printed}");
    }
}

#[test]
fn each_report_is_pgn_that_reads_back_strictly() {
    let folder = folder();
    for (line, games, note) in [
        ("repertoire info white.pgn --color white", 1, "Transposition:"),
        ("repertoire compare white.pgn --color white --db mine.pgn --player me", 3, "Leaves"),
        ("repertoire gaps white.pgn --color white --db mine.pgn", 1, "Gap"),
        ("novelty white.pgn --db mine.pgn", 1, "$146"),
    ] {
        words(&folder, &format!("{line} -o report.pgn"));
        let scanned = json(&mut run_in(folder.path(), "scan report.pgn --variations --strict"));
        assert_eq!(scanned["games"], games, "{line}");
        assert!(fs::read_to_string(folder.path().join("report.pgn")).unwrap().contains(note));
    }
    let line = "repertoire info white.pgn --color white -o white.pgn";
    assert!(refusal(&mut run_in(folder.path(), line)).contains("also an input"));
}

#[test]
fn a_bad_variation_is_named_and_only_strict_refuses_it() {
    let folder = folder();
    for line in
        ["repertoire info typo.pgn --color white", "book make typo.pgn --variations -o a.bin"]
    {
        let output = run_in(folder.path(), line).assert().success().get_output().clone();
        assert!(String::from_utf8(output.stderr).unwrap().contains("typo.pgn:2: game 1"));
        let said = refusal(&mut run_in(folder.path(), &format!("{line} --strict")));
        assert!(said.contains("cut 1 variation short"), "{said}");
    }
}

#[test]
fn a_colour_and_some_moves_are_needed() {
    let folder = folder();
    run_in(folder.path(), "repertoire gaps white.pgn --db mine.pgn").assert().code(2);
    let mut empty = run_in(folder.path(), "repertoire info - --color black");
    assert!(refusal(empty.write_stdin("[Event \"New\"] *")).contains("no moves"));
}

#[test]
fn a_game_is_not_its_own_predecessor() {
    let folder = folder();
    words(&folder, "index add db mine.pgn");
    for db in ["mine.pgn", "db"] {
        let found = json(&mut run_in(folder.path(), &format!("novelty mine.pgn --db {db}")));
        let played = found["games"].as_array().unwrap().iter().map(|game| game["played"].clone());
        assert_eq!(played.collect::<serde_json::Value>(), json!([null, null, "f7f5", "g8f6"]));
    }
}

#[test]
fn an_opponent_who_never_met_the_repertoire_is_no_evidence() {
    let folder = folder();
    let line = "repertoire gaps typo.pgn --color white --db mine.pgn --opponent cy";
    assert_eq!(words(&folder, line), "Games 0 Covered no evidence Gaps 0");
}

#[test]
fn a_limit_holds_for_the_written_gaps_too() {
    let folder = folder();
    words(&folder, "repertoire gaps white.pgn --color white --db mine.pgn --limit 1 -o todo.pgn");
    let written = fs::read_to_string(folder.path().join("todo.pgn")).unwrap();
    assert_eq!(written.matches("Gap ").count(), 1);
}

#[test]
fn every_export_with_notes_keeps_a_bad_variation() {
    let folder = folder();
    fs::write(folder.path().join("new.pgn"), "1. d4 (1. d5 {Typo}) d5 2. e3 *\n1. e5 {Bad} *")
        .unwrap();
    words(&folder, "index add db new.pgn");
    for (line, texts) in [
        ("repertoire info new.pgn --color white", ["{Typo}", "{Bad}"]),
        ("repertoire compare white.pgn --color white --db new.pgn", ["{Typo}", "Leaves"]),
        ("novelty new.pgn --db mine.pgn", ["{Typo}) d5 2. e3 $146", "{Bad}"]),
        ("find P@e3 --db new.pgn", ["{Typo}", "e3 { Match }"]),
        ("find P@e3 --db db", ["{Typo}", "e3 { Match }"]),
    ] {
        words(&folder, &format!("{line} -o out.pgn"));
        let written = fs::read_to_string(folder.path().join("out.pgn")).unwrap();
        assert!(texts.iter().all(|text| written.contains(text)), "{line}: {written}");
    }
}

#[test]
fn a_book_of_variations_keeps_lost_lines_and_drops_mistakes() {
    let folder = folder();
    let lost = "[Result \"0-1\"] 1. e4 (1. d4 d5 2. c4) (1. g4?? d5) e5 0-1";
    fs::write(folder.path().join("lost.pgn"), lost).unwrap();
    words(&folder, "index add db lost.pgn");
    for source in ["lost.pgn", "db"] {
        words(&folder, &format!("book make {source} --variations --max-ply 2 -o a.bin"));
        for (line, moves) in [("", 2), (" g4", 1), (" d4", 1), (" d4 d5", 0)] {
            let found = json(&mut run_in(folder.path(), &format!("book probe a.bin{line}")));
            assert_eq!(found["moves"].as_array().unwrap().len(), moves, "{source}:{line}");
        }
    }
}
