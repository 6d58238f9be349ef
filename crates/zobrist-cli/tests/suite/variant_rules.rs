//! `--variant` on the commands that take a position and no games.

use serde_json::json;

use crate::support::{json, refusal, stdout, zobrist};

#[test]
fn show_gives_drops_pockets_and_the_winner() {
    let show = |variant, moves| zobrist(["show", "--variant", variant, moves]);
    let report = json(&mut show("crazyhouse", "1. e4 d5 2. exd5 Qxd5"));
    assert_eq!(report["fen"], "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR[Pp] w KQkq - 0 3");
    assert!(report["legal_moves"].as_array().unwrap().contains(&json!("P@e4")));
    assert_eq!(report["winner"], json!(null));
    assert!(stdout(&mut show("zh", "e4 d5 exd5")).contains("1 pawn in hand"));

    let report = json(&mut show("atomic", "Nf3 a6 Ne5 a5 Nxf7#"));
    assert_eq!([&report["status"], &report["winner"]], ["variant_win", "white"]);
    assert_eq!(json(&mut zobrist(["show", "f3 e5 g4 Qh4"]))["winner"], "black");

    let drawing = stdout(show("horde", "e5").args(["--svg", "-"]));
    assert_eq!(drawing.matches(r##"<use href="#wP" x="##).count(), 36);
}

#[test]
fn a_trace_ends_on_the_key_of_the_position() {
    for (variant, fen, moves, kind) in [
        ("crazyhouse", "7k/P6r/8/8/8/8/8/4K3[] w", "a8=N Ra7 Nc7 Rxc7 Kd1 @d2", "pocket"),
        ("threecheck", "4k3/8/8/8/8/8/8/R3K3 w Q - 3+3", "Ra8", "check"),
    ] {
        let report = json(&mut zobrist(["show", "--trace", "--variant", variant, fen, moves]));
        let last = report["trace"]["moves"].as_array().unwrap().last().unwrap();
        let terms = last["terms"].as_array().unwrap();
        assert_eq!(terms.last().unwrap()["key"], report["key"]);
        assert!(terms.iter().any(|term| term["kind"] == kind));
    }
}

#[test]
fn key_reads_a_fen_in_words_or_from_lines() {
    let fen = "4k3/8/8/8/8/8/8/Q3K3 b - - 1+3 0 1";
    let key = stdout(zobrist(["key", "--variant", "threecheck"]).args(fen.split(' ')));
    let lines = format!("{fen}\n4k3/8/8/8/8/8/8/Q3K3 b - - 0 1 +2+0\n");
    let keys = stdout(zobrist(["key", "-", "--variant", "3check"]).write_stdin(lines));
    assert_eq!(keys, key.repeat(2));
}

#[test]
fn perft_counts_divides_and_checks_suites() {
    let perft = |depth| zobrist(["perft", depth, "--variant", "antichess"]);
    let report = json(perft("4").args(["--divide", "--mode", "make", "--threads", "2"]));
    assert_eq!(report["nodes"], 153_299);
    assert_eq!(report["divide"].as_object().unwrap().len(), 20);
    assert_eq!(json(&mut perft("0"))["nodes"], 1);
    let suite = "8/1p6/8/8/8/8/P7/8 w - - ;D1 2 ;D4 3 ;D6 0\n";
    assert_eq!(json(perft("6").args(["--suite", "-"]).write_stdin(suite))["checked"], 1);
}

#[test]
fn what_a_variant_lacks_is_refused_by_name() {
    let cases: [(&[&str], &str); 6] = [
        (&["key", "--variant", "atomic", "--kind", "polyglot"], "drop --kind"),
        (&["perft", "2", "--variant", "atomic", "--hash", "1"], "drop --hash"),
        (&["perft", "2", "--variant", "atomic", "--board", "0x88"], "drop --board"),
        (&["show", "--variant", "antichess", "e4 d5 e5"], "illegal move"),
        (&["show", "--variant", "horde", "4k3/8/8/8/8/8/8/4K3 w"], "the horde has none"),
        (&["show", "4k3/8/8/8/8/8/8/4K3[Q] w"], "--variant crazyhouse reads it"),
    ];
    for (args, message) in cases {
        let error = refusal(&mut zobrist(args));
        assert!(error.contains(message), "{args:?}: {error}");
    }
}

#[test]
fn rights_that_need_chess960_are_not_dropped_in_silence() {
    let mut show = zobrist(["show", "--variant", "crazyhouse", "1r2k3/8/8/8/8/8/8/4K3[P] b q -"]);
    assert!(String::from_utf8_lossy(&show.output().unwrap().stderr).contains("--chess960"));
    let report = json(show.arg("--chess960"));
    assert!(report["legal_moves"].as_array().unwrap().contains(&json!("e8b8")));
}
