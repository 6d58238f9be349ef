use serde_json::json;

use crate::support::{data_path, json, refusal, stdout, zobrist};

const FINE_70: &str = "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w";

#[test]
fn a_mate_is_given_in_words_and_in_san() {
    let text = stdout(&mut zobrist(["search", "1. f3 e5 2. g4", "--depth", "4"]));
    assert!(text.contains("Qh4#, Black mates in 1") && text.contains("2... Qh4#"), "{text}");

    let report = json(&mut zobrist(["search", "1. f3 e5 2. g4", "--depth", "4"]));
    assert_eq!(report["bestmove"], "d8h4");
    assert_eq!(report["score"], json!({ "mate": 1 }));
    assert_eq!((&report["depth"], &report["pv"]), (&json!(4), &json!(["d8h4"])));
}

#[test]
fn a_finished_game_has_no_best_move() {
    assert!(stdout(&mut zobrist(["search", "f3 e5 g4 Qh4"])).contains("checkmate, Black wins"));
    assert!(json(&mut zobrist(["search", "f3 e5 g4 Qh4"]))["bestmove"].is_null());
}

#[test]
fn the_table_saves_nodes_and_can_be_turned_off() {
    let search = ["search", FINE_70, "--depth", "16", "--threads", "1"];
    let with = json(zobrist(search).arg("--compare"));
    let without = json(zobrist(search).args(["--hash", "0"]));
    assert_eq!(without["table"], json!({ "probes": 0, "hits": 0, "cutoffs": 0 }));
    assert_eq!(with["without_table"]["nodes"], without["nodes"]);
    assert!(with["table"]["hits"].as_u64() > Some(0));
    assert!(with["nodes"].as_u64() < without["nodes"].as_u64());
}

#[test]
fn a_suite_is_scored() {
    let suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"best\";\n\n\
                 6k1/5ppp/8/8/8/8/8/R3K3 w - - am Ra8#; id \"avoid\";\n\
                 6k1/5ppp/8/8/8/8/8/R3K3 w - - bm #1;\n";
    let report = json(zobrist(["search", "--suite", "-", "--depth", "3"]).write_stdin(suite));
    assert_eq!((&report["positions"], &report["solved"]), (&json!(3), &json!(2)));
    assert_eq!(report["missed"], json!(["avoid"]));
}

#[test]
fn a_bad_suite_names_its_line() {
    let suite = "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8;\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Qa8;\n";
    let message = refusal(zobrist(["search", "--suite", "-"]).write_stdin(suite));
    assert!(message.contains(":2: \"Qa8\""), "{message}");
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_glance_solves_most_of_win_at_chess() {
    let mut command = zobrist(["search", "--nodes", "20000", "--threads", "1", "--hash", "1"]);
    let report = json(command.arg("--suite").arg(data_path("epd/wacnew.epd")));
    assert!(report["solved"].as_u64() >= Some(200), "{report}");
}
