use std::{env, fs};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::*;

const ROOK_ENDING: &str = "8/8/8/4k3/8/8/8/R3K3 w";

fn tablebase(fen: &str) -> Command {
    let mut command = zobrist(["tablebase", fen, "--path"]);
    command.arg(data_path("syzygy"));
    command
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_clock_changes_the_verdict_and_not_wdl() {
    let late = format!("{ROOK_ENDING} - - 95 90");
    let got = json(&mut tablebase(&late));
    assert_eq!((&got["wdl"], &got["dtz"]), (&2.into(), &27.into()));
    assert_eq!(got["verdict"], "cursed_win");
    assert_eq!(got["moves"].as_array().unwrap().len(), 15);
    assert!(stdout(&mut tablebase(&late)).contains("only the fifty-move rule stops White"));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_result_is_told_in_words_and_the_line_ends_in_mate() {
    let text = stdout(tablebase(ROOK_ENDING).args(["Ra4", "--line"]));
    assert!(text.contains("Black to move: White wins.") && text.ends_with("#\n"), "{text}");
    let text = stdout(tablebase(ROOK_ENDING).arg("Rb1 Ke6 Ra1 Ke5 Rb1 Ke6 Ra1"));
    assert!(text.contains("Black to move: a draw by repetition."), "{text}");
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn folders_may_be_repeated_or_joined() {
    let empty = TempDir::new().unwrap();
    let joined = env::join_paths([empty.path(), &data_path("syzygy")]).unwrap();
    let mut command = zobrist(["tablebase", ROOK_ENDING, "--path"]);
    assert_eq!(json(command.arg(empty.path()).arg("--path").arg(joined))["dtz"], 27);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_table_that_only_the_moves_need_is_a_warning() {
    let mut command = tablebase("r3k3/8/8/8/8/8/8/QR4K1 w");
    let got = json(&mut command);
    assert_eq!((&got["wdl"], got["moves"].is_null()), (&2.into(), true));
    let warning = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(warning.contains("missing table KQRvKR.rtbw"), "{warning}");
}

#[test]
fn refusals_name_their_cause() {
    let folder = TempDir::new().unwrap();
    let refuse = |fen| refusal(zobrist(["tablebase", fen, "--path"]).arg(folder.path()));
    assert!(refuse(ROOK_ENDING).contains("missing table KRvK.rtbw; --path holds no .rtbw"));
    assert!(refuse("8/8/8/4k3/8/8/8/R3K3 w Q").contains("castling rights"));
    assert!(refuse("e4").contains("32 pieces"));

    fs::write(folder.path().join("KRvK.rtbw"), "404").unwrap();
    assert!(refuse(ROOK_ENDING).contains("KRvK.rtbw is damaged"));
    assert!(
        refusal(&mut zobrist(["tablebase", ROOK_ENDING, "--path", "nowhere"])).contains("nowhere")
    );
}
