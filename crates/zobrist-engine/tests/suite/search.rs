use zobrist::{Game, Position};
use zobrist_engine::{Engine, Limits, Report, Score};

use crate::game;

const DRAW: Score = Score::Centipawns(0);

fn search(game: &Game, depth: u32) -> Report {
    Engine::new(1).unwrap().search(game, &Limits::new().depth(depth))
}

fn best_san(game: &Game, report: &Report) -> String {
    game.position().san(report.best_move().unwrap()).to_string()
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves) => moves.signum() * 100_000 - moves,
    }
}

/// By trying everything.
fn mates_within(position: &Position, moves: i32) -> bool {
    moves > 0
        && position.legal_moves().into_iter().map(|mv| position.play(mv)).any(|next| {
            let loses = |&reply: &_| mates_within(&next.play(reply), moves - 1);
            next.is_checkmate() || (!next.is_stalemate() && next.legal_moves().iter().all(loses))
        })
}

/// Games of random moves, cut off at random.
fn random_games(seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let mut game = Game::from_position(Position::chess960_start(rng.u32(..960)).unwrap());
        for _ in 0..rng.u32(..200) {
            let Some(mv) = rng.choice(game.position().legal_moves()) else { break };
            game.push(mv).unwrap();
        }
        game
    })
}

#[test]
fn short_mates_agree_with_brute_force() {
    let (mut engine, mut mates) = (Engine::new(1).unwrap(), 0);
    for game in random_games(1).take(600) {
        let expected = (1..=2).find(|&moves| mates_within(game.position(), moves));
        let limits = Limits::new().depth(3);
        let found = match engine.search(&game, &limits.mate(expected.unwrap_or(2) as u32)).score() {
            Score::Mate(moves @ 1..=2) => Some(moves),
            _ => None,
        };
        assert_eq!(found, expected, "{}", game.position());
        mates += usize::from(expected.is_some());
    }
    assert!(mates > 10);
}

#[test]
fn the_line_of_a_mate_ends_in_it() {
    let game = game("k7/8/2K5/8/8/8/8/7R w", "");
    let report = search(&game, 8);
    let moves = report.lines()[0].moves();
    assert_eq!((report.score(), moves.len()), (Score::Mate(2), 3));
    assert!(moves.iter().fold(*game.position(), |position, &mv| position.play(mv)).is_checkmate());
}

#[test]
fn lines_are_legal_distinct_and_sorted_under_any_settings() {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(2), Engine::new(1).unwrap());
    for game in random_games(3).take(100) {
        engine.set_table_size(rng.usize(..2)).unwrap();
        engine.set_threads(rng.usize(1..3)).unwrap();
        let is_cut_short = rng.bool();
        let nodes = if is_cut_short { rng.u64(..3000) } else { u64::MAX };
        let report = engine.search(&game, &Limits::new().depth(4).nodes(nodes).lines(3));

        let legal = game.position().legal_move_count();
        assert_eq!(report.best_move().is_some(), legal > 0);
        let mut first_moves = std::collections::HashSet::new();
        for line in report.lines() {
            assert!(first_moves.insert(line.moves().first()));
            line.moves().iter().fold(*game.position(), |position, &mv| position.play(mv));
        }
        if !is_cut_short {
            assert_eq!(report.lines().len(), legal.clamp(1, 3));
            assert!(report.lines().is_sorted_by_key(|line| -centipawns(line.score())));
        }
    }
}

#[test]
fn clearing_makes_a_search_repeatable() {
    let (mut engine, limits) = (Engine::new(1).unwrap(), Limits::new().depth(8));
    let first = engine.search(&Game::new(), &limits);
    assert!(engine.search(&Game::new(), &limits).nodes() < first.nodes());
    engine.clear();
    let again = engine.search(&Game::new(), &limits);
    assert_eq!((again.nodes(), again.lines()), (first.nodes(), first.lines()));
}

#[test]
fn the_game_before_the_root_counts_towards_repetition() {
    let (fen, shuffle) = ("6k1/8/8/8/8/8/q7/4K1N1 b", "Kh8 Nf3 Kg8 Ng1 ");
    let twice = game(fen, &format!("{shuffle} Kh8 Nf3 Kg8"));
    let report = search(&twice, 6);
    assert_eq!((best_san(&twice, &report).as_str(), report.score()), ("Ng1", DRAW));
    // A second occurrence is no draw yet.
    assert!(centipawns(search(&game(fen, "Kh8 Nf3 Kg8"), 6).score()) < -300);
}

#[test]
fn perpetual_check_is_a_draw() {
    let game = game("6k1/6p1/8/7Q/8/rr6/q7/7K w", "");
    assert_eq!(search(&game, 10).score(), DRAW);
}

#[test]
fn mate_overrides_the_fifty_move_rule() {
    assert_eq!(search(&game("6k1/8/6K1/8/8/8/8/R7 w - - 99 90", ""), 4).score(), Score::Mate(1));
}

#[test]
fn the_table_does_not_carry_scores_across_the_fifty_move_rule() {
    let mut engine = Engine::new(1).unwrap();
    for (clock, expected) in [(0, Score::Mate(3)), (96, DRAW), (95, Score::Mate(3)), (97, DRAW)] {
        let game = game(&format!("2k5/8/8/3K4/8/8/8/6R1 w - - {clock} 90"), "");
        assert_eq!(engine.search(&game, &Limits::new().depth(14)).score(), expected, "{clock}");
    }
}

#[test]
fn underpromotion_avoids_stalemate() {
    let game = game("8/k1P5/2K5/8/8/8/8/8 w", "");
    let report = search(&game, 10);
    assert_eq!((best_san(&game, &report).as_str(), report.score()), ("c8=R", Score::Mate(2)));
}

#[test]
fn known_draws_score_near_zero() {
    for fen in ["7k/8/8/7P/8/8/4B3/4K3 w", "4k3/8/8/8/8/8/8/1N2K1N1 w", "4k3/4b3/8/8/8/8/8/R3K3 w"]
    {
        assert!(centipawns(search(&game(fen, ""), 6).score()).abs() < 100, "{fen}");
    }
}

#[test]
fn a_bare_king_is_mated() {
    let mut engine = Engine::new(4).unwrap();
    for fen in ["8/8/8/4k3/8/8/8/R3K3 w", "8/8/8/4k3/8/8/8/2B1KB2 w"] {
        let mut game = game(fen, "");
        while game.outcome().is_none() && game.draw_claim().is_none() {
            let report = engine.search(&game, &Limits::new().nodes(20_000));
            game.push(report.best_move().unwrap()).unwrap();
        }
        assert!(game.position().is_checkmate(), "{fen}");
    }
}

#[test]
fn extreme_positions_are_searched() {
    for fen in [
        "QQQQQQQk/QQQQQQQ1/8/8/8/8/8/K7 b",
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w",
        "6nk/6pp/8/8/8/8/QQQQQQQQ/QQQQKQQQ b",
        "4k3/8/8/8/8/8/8/R3K3 w - - 4294967295 4294967295",
    ] {
        let game = game(fen, "");
        let report = Engine::new(1).unwrap().search(&game, &Limits::new().nodes(20_000));
        assert_eq!(report.best_move().is_some(), game.position().legal_move_count() > 0);
    }
}
