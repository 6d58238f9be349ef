use std::{fs, process};

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn each_awkward_file_gives_its_games() {
    let expected: Value =
        serde_json::from_slice(&fs::read(case_path("pgn/expected.json")).unwrap()).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let path = case_path(&format!("pgn/{name}.pgn"));
        let totals = json(zobrist(["scan"]).arg(&path));
        assert_eq!(
            [&totals["games"], &totals["skipped"]],
            [&wanted["games"], &wanted["skipped"]],
            "{name}"
        );

        let games = json_lines(&stdout(zobrist(["scan", "--each", "game"]).arg(&path)));
        assert_eq!(
            games.iter().map(|game| game["fen"].clone()).collect::<Value>(),
            wanted["final_fens"],
            "{name}"
        );
        if let Some(names) = wanted.get("white") {
            assert_eq!(
                &games.iter().map(|game| game["tags"]["White"].clone()).collect::<Value>(),
                names,
                "{name}"
            );
        }
    }
}

#[test]
fn each_position_is_listed_with_the_move_played_from_it() {
    let lines = json_lines(&stdout(
        zobrist(["scan", "-", "--each", "position"]).write_stdin("d4 *\ne5 *\ne4 *"),
    ));
    let fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    assert_eq!((lines.len(), &lines[2]["move"]), (4, &"e2e4".into()));
    assert_eq!(
        lines[3],
        json!({ "game": 1, "ply": 1, "key": "823c9b50fd114196", "fen": fen, "move": null })
    );
}

#[test]
fn bad_games_are_reported_counted_and_saved_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let bad = b"[White \"Jos\xe9\"]\r\n\r\n1. e4 e5 2. Ke3 *";
    fs::write(folder.path().join("a.pgn"), [&b"1. d4 *\r\n"[..], bad, b"\r\n"].concat().repeat(25))
        .unwrap();
    let scan = |rejects| {
        refusal(zobrist(["scan", "a.pgn", "--strict", "--rejects", rejects]).current_dir(&folder))
    };

    let messages = scan("bad.pgn");
    let lines: Vec<_> = messages.lines().collect();
    assert!(lines[20].starts_with("warning: a.pgn has text that is not UTF-8"));
    assert_eq!(
        lines[1],
        "warning: a.pgn:8: game 4: illegal move \"Ke3\" for White at move 2 in \
         rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2; did you mean Ke2?"
    );
    assert_eq!(
        lines[21..],
        ["warning: 5 more skipped, 25 in all", "error: skipped 25 games, which --strict forbids"]
    );
    assert_eq!(
        fs::read(folder.path().join("bad.pgn")).unwrap(),
        [&bad[..], b"\n\n"].concat().repeat(25)
    );

    assert!(scan("./a.pgn").contains("is also an input"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn filters_choose_games() {
    let pgn = "[White \"Tal, M\"] [Date \"1960.03.15\"] e4 1-0\n[Black \"Tal, M\"] [Date \"1961\"] e4 e5 0-1\nd4 *";
    let plies = |flags: &str| {
        json(zobrist(["scan", "-"]).args(flags.split(' ')).write_stdin(pgn))["plies"].clone()
    };
    let flags = ["--player tal", "--player tal --color black", "--until 1960", "--result 0-1,*"];
    assert_eq!(flags.map(plies), [3, 2, 1, 3]);
}

#[test]
fn a_closed_pipe_ends_the_listing_quietly() {
    let mut child = process::Command::new(env!("CARGO_BIN_EXE_zobrist"))
        .args([
            "scan",
            "--each",
            "position",
            concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sample.pgn.zst"),
        ])
        .stdout(process::Stdio::piped())
        .stderr(process::Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_public_games_give_their_key_sums() {
    for (name, key_sum) in [("gnuchess", "c41d50898bf51084"), ("lichess-500", "efb284db056dd2cb")] {
        assert_eq!(
            json(zobrist(["scan"]).arg(data_path(&format!("games/{name}.pgn.zst"))))["key_sum"],
            key_sum
        );
    }
}
