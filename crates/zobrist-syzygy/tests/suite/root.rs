//! Ranking moves, and playing them out.

use fastrand::Rng;
use zobrist::{DrawClaim, Game, Outcome};
use zobrist_syzygy::{RankedMove, Tablebase, Verdict, Wdl};

use crate::{game, random_position, real_tables, with_clock};

fn ranked(tables: &Tablebase, game: &Game, san: &str) -> RankedMove {
    let mv = game.position().parse_move(san).unwrap();
    tables.rank_moves(game).unwrap().into_iter().find(|ranked| ranked.mv() == mv).unwrap()
}

/// A won position, with the clock at zero or as late as still wins.
fn won_game(tables: &Tablebase, endgame: &str, rng: &mut Rng) -> Game {
    loop {
        let position = random_position(endgame, rng);
        let dtz = tables.probe_dtz(&position).unwrap();
        if dtz.wdl() == Wdl::Win {
            let latest = 100 - dtz.plies() as u32 - u32::from(dtz.is_rounded());
            return Game::from_position(with_clock(&position, latest * rng.u32(..2)));
        }
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn any_choice_among_the_first_rank_mates_before_a_draw_can_be_claimed() {
    let (tables, mut rng) = (real_tables().with_cache(4).unwrap(), Rng::with_seed(2));
    for endgame in ["KBNvK", "KQvKR", "KRvKP", "KPvKP", "KBBvKN", "KNNvKP"].repeat(8) {
        let mut game = won_game(&tables, endgame, &mut rng);
        let (start, winner) = (*game.position(), game.position().turn());
        while game.outcome().is_none() {
            assert_eq!(game.draw_claim(), None, "{start}");
            let mut moves = tables.rank_moves(&game).unwrap();
            moves.retain(|ranked| ranked.rank() == 1);
            game.push(rng.choice(moves).unwrap().mv()).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner }), "{start}");
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_best_line_ends_in_mate() {
    let (tables, mut rng) = (real_tables(), Rng::with_seed(3));
    for endgame in ["KBNvK", "KQvKR", "KPvK", "KNNvKP"].repeat(4) {
        let mut game = won_game(&tables, endgame, &mut rng);
        let winner = game.position().turn();
        for mv in tables.best_line(&game).unwrap() {
            assert_eq!(game.draw_claim(), None);
            game.push(mv).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner }), "{}", game.start());
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_best_line_stops_at_a_draw() {
    let tables = real_tables();
    assert_eq!(tables.best_line(&game("4k3/8/4P3/4K3/8/8/8/8 w", "")).unwrap(), []);

    let mut late = game("8/8/8/4k3/8/8/8/R3K3 w - - 95 90", "");
    tables.best_line(&late).unwrap().into_iter().for_each(|mv| late.push(mv).unwrap());
    assert_eq!((late.moves().len(), late.draw_claim()), (5, Some(DrawClaim::FiftyMoves)));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn only_mate_wins_on_the_hundredth_ply() {
    let (tables, game) = (real_tables(), game("4k3/8/4K3/8/8/8/8/R7 w - - 99 90", ""));
    let moves = tables.rank_moves(&game).unwrap();
    assert_eq!(game.position().san(moves[0].mv()), "Ra8#");
    assert_eq!((moves[0].verdict(), moves[0].rank()), (Verdict::Win, 1));
    assert_eq!((moves[1].verdict(), moves[1].rank()), (Verdict::CursedWin, 2));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_third_occurrence_is_a_draw_for_either_side() {
    let tables = real_tables();
    let after = |moves| game("8/8/8/4k3/8/8/8/R3K3 w", moves);

    let saved = ranked(&tables, &after("Rb1 Ke6 Ra1 Ke5 Rb1 Ke6 Ra1"), "Ke5");
    assert_eq!(
        (saved.verdict(), saved.rank(), saved.draws_by_repetition()),
        (Verdict::Draw, 1, true)
    );

    let allowed = ranked(&tables, &after("Rb1 Ke6 Ra1 Ke5 Rb1 Ke6"), "Ra1");
    assert_eq!((allowed.verdict(), allowed.dtz().wdl()), (Verdict::Draw, Wdl::Win));

    assert_eq!(ranked(&tables, &after("Rb1 Ke6"), "Ra1").rank(), 1);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn after_a_repetition_only_the_quickest_wins_rank_first() {
    let tables = real_tables();
    let distances = |moves| {
        let ranked = tables.rank_moves(&game("8/8/8/4k3/8/8/8/R3K3 w", moves)).unwrap();
        ranked.iter().filter(|m| m.rank() == 1).map(|m| m.dtz().plies()).max().unwrap()
    };
    assert!(distances("") > 27);
    assert_eq!(distances("Rb1 Ke6 Ra1 Ke5"), 27);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn wdl_tables_tell_wins_draws_and_losses_apart_as_dtz_tables_do() {
    let (tables, mut rng) = (real_tables(), Rng::with_seed(14));
    for endgame in ["KRvKN", "KPvKP", "KQvKR"].repeat(30) {
        let mut game = Game::from_position(random_position(endgame, &mut rng));
        // Moves that go back and forth bring in repetition.
        for _ in 0..10 {
            let (moves, ranked) = (tables.probe_wdl_moves(&game), tables.rank_moves(&game));
            let (moves, ranked) = (moves.unwrap(), ranked.unwrap());
            assert!(moves.len() == ranked.len() && moves.iter().rev().is_sorted_by_key(|m| m.1));
            for ranked in &ranked {
                assert!(
                    moves
                        .iter()
                        .any(|&(mv, wdl)| (mv, wdl.into()) == (ranked.mv(), ranked.verdict()))
                );
            }
            let back = game.upcoming_repetitions().next().map(|(mv, _)| mv);
            let Some(mv) = back.or_else(|| rng.choice(&moves).map(|m| m.0)) else { break };
            game.push(mv).unwrap();
        }
    }
}
