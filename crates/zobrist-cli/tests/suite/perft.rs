use crate::support::*;

#[test]
fn make_mode_gives_each_case_its_count_and_key_sum() {
    for case in cases("perft.jsonl") {
        let mut command = zobrist(["perft", &case["depth"].to_string(), "--mode", "make"]);
        assert_expected(&case, &json(command.args(position_args(&case))));
    }
}

#[test]
fn divide_lists_each_move_and_the_tier_can_be_capped() {
    let got = json(zobrist(["perft", "3", "--divide"]).env("ZOBRIST_CPU", "baseline"));
    assert_eq!((&got["nodes"], &got["divide"]["e2e4"]), (&8902.into(), &600.into()));
    assert_eq!(got["cpu"], "baseline");
    zobrist(["perft", "1"]).env("ZOBRIST_CPU", "fast").assert().code(2);
}

#[test]
fn a_suite_fails_on_a_wrong_count_and_on_a_bad_line() {
    let check = |counts: &str| {
        let mut command = zobrist(["perft", "2", "--suite", "-"]);
        command.write_stdin(format!("4k3/8/8/8/8/8/8/4K2R w K - 0 1 {counts}"));
        command
    };
    assert_eq!(json(&mut check(";D1 15 ;D2 66 ;D3 0"))["checked"], 1);
    assert!(refusal(&mut check(";D1 15 ;D2 67")).contains(":1: depth 2 has 66 nodes, not 67"));
    assert!(refusal(&mut check(";D1 many")).contains("does not give a number"));
    assert!(refusal(&mut check(";D3 1197")).contains("no count up to depth 2"));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_public_suites_pass() {
    for (name, positions) in [("perft/standard.epd", 126), ("perft/fischer.epd", 960)] {
        let got = json(zobrist(["perft", "3", "--suite"]).arg(data_path(name)));
        assert_eq!((&got["checked"], &got["failed"]), (&positions.into(), &0.into()));
    }
}

#[test]
fn a_suite_may_hold_comments() {
    let suite = "# One\n; Two\n\n4k3/8/8/8/8/8/8/4K2R w K - - ;D1 15\n";
    assert_eq!(json(zobrist(["perft", "1", "--suite", "-"]).write_stdin(suite))["checked"], 1);
}

#[test]
fn a_count_beyond_64_bits_is_refused() {
    let mut command = zobrist(["perft", "60", "k7/8/8/8/8/8/8/7K w", "--hash", "4"]);
    assert!(refusal(&mut command).contains("too many nodes"));
}
