use assert_cmd::cargo::cargo_bin_cmd;

use crate::support::stdout;

#[test]
fn the_engine_speaks_on_standard_streams() {
    let input = "uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3\n";
    let text = stdout(cargo_bin_cmd!("zobrist-uci").write_stdin(input));
    assert!(text.contains("uciok\n") && text.ends_with("bestmove d8h4\n"), "{text}");
}

#[test]
fn the_signature_is_the_same_on_every_cpu_tier() {
    let signature = |tier| {
        let text =
            stdout(cargo_bin_cmd!("zobrist-uci").args(["bench", "6"]).env("ZOBRIST_CPU", tier));
        text.lines().last().unwrap().split_once(" nodes ").unwrap().0.parse::<u64>().unwrap()
    };
    assert_eq!(signature("baseline"), signature("avx512"));
}
