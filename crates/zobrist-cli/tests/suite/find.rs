//! `zobrist find`

use serde_json::json;

use crate::support::{self, refusal, stdout, zobrist};

const GAMES: &str = "[White \"Anand\"]\n1. e4 d5 2. exd5 {Takes.} c6 1-0\n\n\
                     [FEN \"4k3/8/8/8/8/2P5/2P5/4K3 b - - 0 40\"]\n40... Kd7 1/2-1/2\n\n\
                     1. e4 d5 2. exd5 *\n\n\
                     1. d4 0-1\n";

fn find(query: &str, flags: &[&str]) -> String {
    stdout(zobrist(["find", query, "--db", "-"]).args(flags).write_stdin(GAMES))
}

/// The counts in the manual were made with python-chess, by a function written for each question.
#[test]
fn each_question_of_the_manual_finds_as_many_games_as_it_says() {
    let folder = tempfile::tempdir().unwrap();
    let index = folder.path().join("sample.index");
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sample.pgn.zst");
    stdout(zobrist(["index", "add", "--keep-duplicates"]).arg(&index).arg(sample));

    let manual = include_str!("../../../../docs/find.md").lines();
    let table = manual.skip_while(|line| !line.starts_with("| Question")).skip(2);
    let rows: Vec<_> = table.take_while(|line| !line.is_empty()).collect();
    assert!(rows.len() >= 20);
    for row in rows {
        let [_, query, games] = row.split('`').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let games: u64 = games.replace(['|', ',', ' '], "").parse().unwrap();
        let words = ["find", query, "--either-color"];
        let from_pgn = support::json(zobrist(words).args(["--db", sample]));
        assert_eq!(from_pgn["games"], games, "{query}");
        assert!(from_pgn == support::json(zobrist(words).arg("--db").arg(&index)), "{query}");
    }
}

#[test]
fn the_table_shows_the_move_of_each_match_and_the_score() {
    let table = find("doubled P", &[]);
    let rows: Vec<_> = table.lines().collect();
    for (row, text) in [(1, "2... c6"), (2, "40... Kd7"), (3, "2... (end)"), (5, "3 games.")] {
        assert!(rows[row].contains(text), "{table}");
    }
    let score =
        "White won 50%, 50% were drawn, and Black won 0%, leaving out 1 game without a result.";
    assert_eq!(rows[6], score);
}

#[test]
fn json_scores_all_the_games_whatever_the_limit() {
    let found: serde_json::Value = find("doubled P", &["--json", "--limit", "1"]).parse().unwrap();
    let counts = ["games", "white", "draws", "black", "unfinished"].map(|name| &found[name]);
    assert_eq!(json!(counts), json!([3, 1, 1, 0, 1]));
    let first = &found["matches"][0];
    assert_eq!(first["fen"], "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2");
    assert_eq!((&first["ply"], &first["move"]["san"]), (&json!(3), &json!("c6")));
}

#[test]
fn an_export_marks_the_place_and_keeps_the_comments() {
    let pgn = find("doubled P", &["--pgn"]).replace("{ ", "{").replace(" }", "}");
    for text in ["2. exd5 {Takes.} {Match} 2... c6", "{Match} 40... Kd7", "2. exd5 {Match} *"] {
        assert!(pgn.contains(text), "{pgn}");
    }
}

#[test]
fn a_bad_query_is_shown_with_its_token_marked() {
    let error = refusal(&mut zobrist(["find", "Q and chekmate"]));
    assert!(error.ends_with("`checkmate`?\n  Q and chekmate\n        ^^^^^^^^\n"), "{error}");
}
