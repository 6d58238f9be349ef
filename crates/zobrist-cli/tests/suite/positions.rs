use crate::support::*;

#[test]
fn show_gives_each_case_its_answer() {
    for case in cases("positions.jsonl") {
        let mut command = zobrist(["show"]);
        command.args(position_args(&case));
        if case["expect"].get("error").is_some() || case.get("may_refuse").is_some() {
            assert!(refusal(&mut command).starts_with("error: "), "{case}");
        } else {
            let mut got = json(&mut command);
            got["legal_moves"] = got["legal_moves"].as_array().unwrap().len().into();
            assert_expected(&case, &got);
        }
    }
}

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1";

#[test]
fn a_position_can_be_typed_in_many_ways() {
    let unquoted: Vec<_> = AFTER_E4.split(' ').chain(["d5"]).collect();
    let ways: [&[&str]; 5] = [
        &["1.e4 d5"],
        &["1.", "e4", "d5", "*"],
        &[AFTER_E4, "d5"],
        &["d5", "--fen", AFTER_E4],
        &unquoted,
    ];
    for way in ways {
        assert_eq!(stdout(zobrist(["key"]).args(way)), "0756b94461c50fb0\n", "{way:?}");
    }
    assert!(refusal(&mut zobrist(["key", "e4 1-0 e5"])).contains("after the end of the game"));
    zobrist(["key", "--kind", "other"]).assert().code(2);
}

#[test]
fn two_dashes_are_a_null_move_unless_they_only_guard_the_moves() {
    let key = |words: &[&str]| stdout(zobrist(["key"]).args(words));
    assert_eq!(key(&["e4", "--", "e5"]), key(&["e4 Z0 e5"]));
    assert_eq!(key(&["--", "--kind", "polyglot"]), key(&["Z0"]));
    assert_eq!(key(&["-- e5"]), key(&["Z0 e5"]));
    assert_eq!(key(&["e4", "--"]), key(&["e4 Z0"]));
    assert_eq!(key(&["--", "e4", "e5"]), key(&["e4 e5"]));
}

#[test]
fn key_reads_a_position_a_line_and_names_a_bad_one() {
    let lines = format!("\u{feff}{AFTER_E4}\r\n\r\n  {AFTER_E4} ;id \"x\";\r\n");
    assert_eq!(
        stdout(zobrist(["key", "-"]).write_stdin(lines.clone())),
        "823c9b50fd114196\n\n823c9b50fd114196\n"
    );
    let error = refusal(zobrist(["key", "-"]).write_stdin(lines + "8/8 w"));
    assert_eq!(error, "error: standard input:4: bad FEN: the board has 2 ranks, not 8\n");
}

#[test]
fn show_tells_people_of_a_draw_to_claim() {
    let text = stdout(&mut zobrist(["show", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"]));
    assert!(text.starts_with("8  r n b q k b n r\n"));
    assert!(text.contains("White to move, and may claim a draw by threefold repetition"));
}

#[test]
fn the_shredder_fen_reads_back_without_a_flag() {
    let fen = "bqnrkrnb/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w KQkq - 0 1";
    let shown = json(&mut zobrist(["show", "--fen", fen, "--chess960"]));
    let shredder = fen.replace("KQkq", "FDfd");
    assert_eq!(shown["shredder_fen"], shredder);
    assert_eq!(json(&mut zobrist(["show", "--fen", &shredder]))["key"], shown["key"]);
}

#[test]
fn key_answers_comments_and_blank_lines_with_empty_ones() {
    let lines = format!("\n# A\n  ; B\n\u{200e}\n\u{200e}# C\n \n{AFTER_E4}\n#\n");
    assert_eq!(
        stdout(zobrist(["key", "-"]).write_stdin(lines)),
        "\n\n\n\n\n\n823c9b50fd114196\n\n"
    );
}

#[test]
fn rights_that_only_chess960_keeps_bring_one_hint() {
    let hints = |command: &mut assert_cmd::Command| {
        let errors = command.assert().success().get_output().stderr.clone();
        String::from_utf8(errors).unwrap().matches("--chess960").count()
    };
    let fen = "1r2k1r1/pp4pp/8/8/8/8/PP4PP/1R2K1R1 w KQkq - 0 9";
    assert_eq!(hints(&mut zobrist(["show", fen])), 1);
    assert_eq!(hints(zobrist(["key", "-"]).write_stdin(format!("{fen}\n{fen}\n"))), 1);
    assert_eq!(hints(&mut zobrist(["show", fen, "--chess960"])), 0);
    assert_eq!(hints(&mut zobrist(["show", "r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -"])), 0);
    let suite = format!("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - ;D0 1\n{fen} ;D0 1\n{fen} ;D0 1\n");
    assert_eq!(hints(zobrist(["perft", "1", "--suite", "-"]).write_stdin(suite)), 1);
}

#[test]
fn a_full_chess960_array_keeps_its_rights_without_the_flag() {
    let fen = "bqnrkrnb/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w KQkq - 0 1";
    for rules in [&[][..], &["--variant", "atomic"]] {
        let key = |flags: &[&str]| {
            let mut command = zobrist(["key", fen]);
            command.args(rules);
            command.args(flags).assert().success().stderr("").get_output().stdout.clone()
        };
        assert_eq!(key(&[]), key(&["--chess960"]));
    }
}

#[test]
fn a_file_in_place_of_a_position_is_named() {
    let file = case_path("pgn/plain.pgn");
    for (command, has_db) in [("explore", true), ("games", true), ("show", false)] {
        let error = refusal(zobrist([command, "e4"]).arg(&file));
        assert!(error.contains("plain.pgn\" names a file"), "{error}");
        assert_eq!(error.contains("--db"), has_db, "{error}");
    }
}

#[test]
fn key_answers_blank_lines_at_the_end_too() {
    let keys =
        stdout(zobrist(["key", "-"]).write_stdin("4k3/8/8/8/8/8/4P3/4K3 w - -\r\n\r\n \r\n"));
    assert_eq!(keys, "e5eb645e67d2062c\n\n\n");
}
