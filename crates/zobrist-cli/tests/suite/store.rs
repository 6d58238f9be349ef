//! What the commands say when they list, remove and check the games of an index.

use std::fs;

use tempfile::TempDir;

use crate::{collections::run_in, support::*};

const GAMES: &str = r#"
[White "Ann"] [Date "2024.06.30"] [Event "The Open Championship of the Northern Counties"] 1. e4 e5 1-0
[White "Bo"] [Date "2023.??.??"] 1. e4 c5 (1... e6) 0-1
[White "Cy"] [FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra8+ *
[White "Di"] 1. d4 (1. e4 Ke3) *
"#;

fn indexed() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.pgn"), GAMES).unwrap();
    stdout(&mut run_in(folder.path(), "index add db club.pgn"));
    folder
}

fn stderr(folder: &TempDir, line: &str) -> String {
    let output = run_in(folder.path(), line).assert().success().get_output().clone();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_table_shows_whole_dates_and_events_and_the_next_page() {
    let folder = indexed();
    let table = |rest| stdout(&mut run_in(folder.path(), &format!("games --db db {rest}")));
    let first = table("--sort date --limit 1");
    assert!(first.contains("2024.06.30      1  The Open Championship of the Northern Counties\n"));
    assert!(first.ends_with("1 of 3 games; --limit N lists more, and --offset 1 the next.\n"));
    assert!(table("--offset 1").ends_with("2 to 3 of 3 games.\n"));
    assert!(table("e4").contains("Ply") && !first.contains("Ply"));
    assert!(table("--id 2").contains("Cy") && !table("e4 --id 2").contains("Cy"));
}

#[test]
fn a_dry_run_names_the_games_and_a_wrong_source_or_id_is_pointed_out() {
    let folder = indexed();
    let run = |line| run_in(folder.path(), line);
    let shown = stdout(&mut run("index remove db --since 2024 --dry-run"));
    assert!(shown.contains("Ann") && !shown.contains("Bo"), "{shown}");
    assert!(refusal(&mut run("index remove db --source club")).contains("\"club.pgn\""));
    assert!(refusal(&mut run("index remove db --id 0 --id 9")).contains("nothing was removed"));
    assert_eq!(json(&mut run("index info db"))["games"], 4);
}

#[test]
fn explore_says_when_it_leaves_variations_out() {
    let folder = indexed();
    fs::write(folder.path().join("bare.pgn"), "[Event \"A (1)\"] 1. e4 {(!)} *").unwrap();
    assert_eq!(stderr(&folder, "explore e4 --db bare.pgn"), "");
    for db in ["db", "club.pgn"] {
        assert!(stderr(&folder, &format!("explore e4 --db {db}")).contains("--variations"));
        let found = json(&mut run_in(folder.path(), &format!("explore e4 --variations --db {db}")));
        assert_eq!(
            (found["games"].as_u64(), found["moves"].as_array().unwrap().len()),
            (Some(3), 3)
        );
    }
    let said = stderr(&folder, "explore e4 --variations --db club.pgn");
    assert!(said.contains("1 game with a bad variation"), "{said}");
}

#[test]
fn scan_finds_a_bad_variation_in_an_index_too() {
    let folder = indexed();
    let found = json(&mut run_in(folder.path(), "scan db --variations"));
    assert_eq!(["games", "skipped", "filtered"].map(|name| &found[name]), [3, 1, 0]);
    let said = refusal(&mut run_in(folder.path(), "scan db --variations --strict"));
    assert!(said.contains("db (id 3)") && said.contains("Ke3"), "{said}");
}
