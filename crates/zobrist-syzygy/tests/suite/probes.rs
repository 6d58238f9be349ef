//! WDL, DTZ and the cache.

use std::thread;

use fastrand::Rng;
use serde_json::Value;
use zobrist::Position;
use zobrist_syzygy::{ProbeError, Tablebase, Verdict, Wdl};

use crate::{endgames, position, random_position, real_tables, with_clock};

fn sample(tables: &Tablebase, each: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(1);
    let names = endgames(tables);
    let rounds = names.iter().cycle().take(each * names.len());
    rounds.map(|name| random_position(name, &mut rng)).collect()
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn known_positions() {
    let tables = real_tables();
    for line in include_str!("../cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (position, expected) = (position(case["fen"].as_str().unwrap()), &case["expect"]);
        if let Some(cause) = expected["error"].as_str() {
            assert!(tables.probe_wdl(&position).unwrap_err().to_string().contains(cause), "{line}");
            continue;
        }
        let dtz = tables.probe_dtz(&position).unwrap();
        assert_eq!(tables.probe_wdl(&position).unwrap() as i8, expected["wdl"], "{line}");
        assert_eq!(dtz.wdl() as i8, expected["wdl"], "{line}");
        assert_eq!(dtz.plies(), expected["dtz"], "{line}");
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn a_position_is_as_good_as_its_best_move() {
    let tables = real_tables();
    for position in sample(&tables, 40) {
        let moves = tables.rank_moves(&zobrist::Game::from_position(position)).unwrap();
        let Some(best) = moves.first().map(|best| best.dtz()) else { continue };
        let dtz = tables.probe_dtz(&position).unwrap();
        let slack = u32::from(dtz.is_rounded() || best.is_rounded());
        assert_eq!(best.wdl(), tables.probe_wdl(&position).unwrap(), "{position}");
        assert!(best.plies().abs_diff(dtz.plies()) <= slack, "{position}: {best:?}, {dtz:?}");
    }
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn threads_sharing_a_cache_get_the_uncached_results() {
    let (plain, cached) = (real_tables(), real_tables().with_cache(1).unwrap());
    let positions = sample(&plain, 40);
    let compare = || {
        for position in positions.iter().chain(&positions) {
            assert_eq!(cached.probe_wdl(position).unwrap(), plain.probe_wdl(position).unwrap());
            assert_eq!(cached.probe_dtz(position).unwrap(), plain.probe_dtz(position).unwrap());
        }
    };
    thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(compare))));
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_clock_changes_the_verdict_but_nothing_that_is_cached() {
    let tables = real_tables().with_cache(1).unwrap();
    let won = position("8/8/8/4k3/8/8/8/R3K3 w");
    for (clock, verdict) in [
        (95, Verdict::CursedWin),
        (0, Verdict::Win),
        (72, Verdict::Win),
        (74, Verdict::CursedWin),
        (u32::MAX, Verdict::CursedWin),
    ] {
        let position = with_clock(&won, clock);
        assert_eq!(tables.verdict(&position).unwrap(), verdict, "{clock}");
        assert_eq!(tables.probe_wdl(&position).unwrap(), Wdl::Win);
        assert_eq!(tables.probe_dtz(&position).unwrap().plies(), 27);
    }
    let mated = position("R3k3/8/4K3/8/8/8/8/8 b - - 100 90");
    assert_eq!(tables.verdict(&mated).unwrap(), Verdict::Loss);
}

#[test]
#[ignore = "needs ZOBRIST_TEST_DATA"]
fn the_cache_tells_en_passant_from_its_absence() {
    let tables = real_tables().with_cache(1).unwrap();
    for (target, wdl) in [("a3", Wdl::Win), ("-", Wdl::Loss), ("a3", Wdl::Win)] {
        let position = position(&format!("7k/8/8/8/Pp6/4K3/8/8 b - {target}"));
        assert_eq!(tables.probe_wdl(&position).unwrap(), wdl);
    }
}

#[test]
fn what_no_table_holds_is_refused() {
    let tables = Tablebase::default();
    let castling = position("4k2r/8/8/8/8/8/8/4K3 w k -");
    assert!(matches!(tables.probe_dtz(&castling), Err(ProbeError::CastlingRights)));
    assert!(matches!(tables.probe_wdl(&Position::START), Err(ProbeError::TooManyPieces(32))));
}

#[test]
fn a_missing_table_has_its_published_name() {
    for (fen, name) in [
        ("r3k3/8/8/8/8/8/8/1QR3K1 w", "KQRvKR"),
        ("4k3/pp6/8/8/8/8/8/4K2Q w", "KPPvKQ"),
        ("2b1k3/8/8/8/8/8/8/1N2K3 w", "KBvKN"),
        ("1n2k2r/8/8/8/8/8/P7/Q3K3 b", "KQPvKRN"),
        ("1nb1k3/p7/8/8/8/8/7P/4K2R w", "KBNPvKRP"),
    ] {
        let error = Tablebase::default().probe_wdl(&position(fen)).unwrap_err();
        assert_eq!(error.to_string(), format!("missing table {name}.rtbw"));
    }
}
