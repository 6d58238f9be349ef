use serde_json::Value;

use crate::support::*;

#[test]
fn two_move_orders_find_the_same_games_in_the_sample() {
    let [first, second] =
        ["1. d4 Nf6 2. c4 e6 3. Nf3 d5 4. Nc3", "1. d4 Nf6 2. Nf3 e6 3. c4 d5 4. Nc3"]
            .map(|line| json(&mut zobrist(["explore", line])));
    assert_eq!(first, second);
    assert_eq!((&first["key"], &first["sample"]), (&"872d3612c75f06df".into(), &true.into()));
    assert!(first["move_orders"].as_array().unwrap().len() > 1);

    assert_eq!(json(&mut zobrist(["explore"]))["games"], 3036);
    assert!(stdout(&mut zobrist(["explore"])).contains("a sample: 3,036 public-domain"));
}

#[test]
fn a_position_without_games_says_whether_a_filter_is_why() {
    assert!(stdout(&mut zobrist(["explore", "h4 h5 Rh3"])).contains("No game reaches"));
    let filtered = stdout(&mut zobrist(["explore", "e4", "--since", "2500"]));
    assert!(filtered.contains("No game that passes the filters reaches"), "{filtered}");
}

#[test]
fn names_cannot_control_the_terminal() {
    let pgn = "[White \"a\x1b[2Jb\"]\n1. e4 1-0";
    let text =
        stdout(zobrist(["explore", "--db", "-"]).env("CLICOLOR_FORCE", "1").write_stdin(pgn));
    assert!(text.contains(r"a\u{1b}[2Jb"), "{text}");
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_gnu_chess_games_give_each_case_its_answer() {
    for case in cases("explore.jsonl").iter().step_by(4) {
        let mut command = zobrist(["explore", "--db"]);
        let mut got =
            json(command.arg(data_path("games/gnuchess.pgn.zst")).args(position_args(case)));
        let games_of = |mv: &Value| (mv["uci"].as_str().unwrap().to_owned(), mv["games"].clone());
        got["moves"] = got["moves"].as_array().unwrap().iter().map(games_of).collect();
        assert_expected(case, &got);
    }
}
