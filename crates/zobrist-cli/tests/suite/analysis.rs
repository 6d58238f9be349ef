//! `analyse` with our own engine as another program, and the commands that show the store.

use std::{fs, path::Path};

use serde_json::json;

use crate::support::{json, stdout, zobrist};

fn in_folder(folder: &Path, words: &str) -> assert_cmd::Command {
    let mut command = zobrist(words.split(' ').chain(["--evals", "store"]));
    command.current_dir(folder);
    command
}

#[test]
fn what_an_engine_has_found_shows_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words| in_folder(folder.path(), words);
    fs::write(folder.path().join("mine.pgn"), "1. f3 e5 2. g4 Nc6 3. a3 * 1. f3 e5 2. g4 Qh4# 0-1")
        .unwrap();
    fs::write(folder.path().join("white.pgn"), "1. f3 e5 2. g4 d6 3. e4 *").unwrap();
    let done = json(
        run("analyse mine.pgn --depth 6").args(["--engine", env!("CARGO_BIN_EXE_zobrist-uci")]),
    );
    assert_eq!(done["searched"], 6);
    assert_eq!(
        json(&mut run("analyse mine.pgn --depth 6"))["known"],
        6,
        "it is the built-in engine too"
    );

    assert_eq!(
        json(&mut run("explore f3 e5 --db mine.pgn"))["moves"][0]["eval"],
        json!({"mate": -1})
    );
    assert!(stdout(&mut run("explore f3 e5 g4 --db mine.pgn")).contains("#-1 with Qh4#"));
    assert!(
        stdout(&mut run("positions mine.pgn --min-ply 3 --max-ply 3 --format csv"))
            .ends_with(",#-1,6\n")
    );
    assert_eq!(json(&mut run("mistakes mine.pgn"))["repeated"][1]["uci"], "g2g4");

    let bad_moves = &json(&mut run("repertoire info white.pgn --color white"))["bad_moves"];
    assert_eq!(bad_moves.as_array().unwrap().last().unwrap()["judgement"], "blunder");
    let gaps = &json(&mut run("repertoire gaps white.pgn --color white --db mine.pgn"))["gaps"];
    assert!(
        gaps.as_array()
            .unwrap()
            .iter()
            .any(|gap| gap["san"] == "Nc6" && gap["answer"]["uci"].is_string())
    );
}

#[test]
fn a_damaged_store_only_warns_where_it_is_not_needed() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("store")).unwrap();
    fs::write(folder.path().join("store/1-1.evals"), [0; 99]).unwrap();
    let explored = in_folder(folder.path(), "explore").assert().success();
    assert!(String::from_utf8_lossy(&explored.get_output().stderr).contains("evals repair"));
    in_folder(folder.path(), "evals info").assert().code(1);
    assert_eq!(json(&mut in_folder(folder.path(), "evals repair"))["positions"], 0);
}

#[test]
#[cfg(unix)]
fn an_interrupt_keeps_the_results_and_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sample.pgn.zst");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_zobrist"));
    command.args(["analyse", sample, "--depth", "9", "-o", "out.pgn", "--evals", "store"]);
    let child = command.current_dir(&folder).stderr(std::process::Stdio::piped()).spawn().unwrap();
    while json(&mut in_folder(folder.path(), "evals info"))["positions"] == 0 {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_cmd::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .assert()
        .success();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_ne!(json(&mut in_folder(folder.path(), "evals check"))["positions"], 0);
}

#[cfg(unix)]
#[test]
fn an_installed_engine_wins_over_a_file_of_its_name_in_the_current_folder() {
    let (folder, installed) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_BIN_EXE_zobrist-uci")));
    fs::write(folder.path().join("mine.pgn"), "1. e4 *").unwrap();
    std::os::unix::fs::symlink("/bin/false", folder.path().join("zobrist-uci")).unwrap();
    std::os::unix::fs::symlink(installed, folder.path().join("unpacked")).unwrap();
    for engine in ["zobrist-uci", "unpacked"] {
        let mut command =
            in_folder(folder.path(), &format!("analyse mine.pgn --depth 1 --engine {engine}"));
        assert_eq!(json(command.env("PATH", installed.parent().unwrap()))["games"], 1);
    }
}
