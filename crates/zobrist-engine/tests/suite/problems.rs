use std::fs;

use zobrist_engine::{Engine, Limits, Problem, ProblemError, Score};

use crate::data_path;

fn problem(epd: &str) -> Result<Problem, ProblemError> {
    Problem::new(&epd.parse().unwrap())
}

#[test]
fn each_kind_of_answer_is_judged() {
    let (mating, mated) = ("2k5/8/8/3K4/8/8/8/6R1 w - -", "2k5/8/2K5/8/8/8/8/6R1 b - -");
    for (position, answer, expected) in [
        (mating, "bm #3;", true),
        (mating, "dm 3;", true),
        (mating, "bm #2;", false),
        (mating, "bm #-3;", false),
        (mating, "bm Kd6 Kc6;", true),
        (mating, "bm Rg2; dm 3;", false),
        (mating, "am Rg2;", true),
        (mating, "am Kd6, Kc6;", false),
        (mated, "bm #-2;", true),
        (mated, "bm #2;", false),
    ] {
        let problem = problem(&format!("{position} {answer}")).unwrap();
        let report = problem.search(&mut Engine::new(1).unwrap(), &Limits::new().depth(14));
        assert_eq!(problem.is_solved_by(&report), expected, "{answer}");
    }
}

#[test]
fn unreadable_answers_are_refused() {
    let refusal = |answer| problem(&format!("2k5/8/8/3K4/8/8/8/6R1 w - - {answer}")).unwrap_err();
    assert_eq!(refusal("id \"x\";"), ProblemError::NoAnswer);
    assert_eq!(refusal("bm #x;"), ProblemError::Mate("#x".into()));
    assert!(matches!(refusal("am Qd4;"), ProblemError::Move(text, _) if text == "Qd4"));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn no_mate_is_claimed_faster_than_the_published_one() {
    let (mut engine, mut found) = (Engine::new(1).unwrap(), 0);
    for line in fs::read_to_string(data_path("epd/mates2000.epd")).unwrap().lines().take(200) {
        let published: i32 = line.split(['#', ';']).nth(1).unwrap().parse().unwrap();
        let report = problem(line).unwrap().search(&mut engine, &Limits::new().nodes(20_000));
        if let Score::Mate(moves) = report.score() {
            assert!(
                moves.signum() == published.signum() && moves.abs() >= published.abs(),
                "{line}"
            );
            found += 1;
        }
    }
    assert!(found >= 50, "{found}");
}
