//! Listing distinct positions.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use zobrist_db::{Collection, CountedPosition, Evaluation, PositionQuery};

use crate::support::{collection, index_of, random_games, replay, to_pgn};

fn positions(games: &Collection, query: &PositionQuery) -> Vec<CountedPosition> {
    let mut all = Vec::new();
    let keep = |counted| {
        all.push(counted);
        Ok(())
    };
    games.positions(query, keep).unwrap();
    all
}

#[test]
fn the_counts_are_those_of_a_plain_map_in_any_memory() {
    let trees = random_games(34, 400);
    let pgn = to_pgn(&trees);
    for (plies, min_games) in [(0..=usize::MAX, 1), (0..=usize::MAX, 2), (3..=8, 3), (5..=30, 2)] {
        let mut counts = HashMap::new();
        for game in trees.iter().map(replay) {
            let within = game.positions().iter().zip(0..).filter(|(_, ply)| plies.contains(ply));
            let distinct: HashSet<_> = within.map(|(position, _)| position.canonical()).collect();
            distinct.into_iter().for_each(|position| *counts.entry(position).or_insert(0) += 1);
        }
        let mut expected = Vec::from_iter(counts.into_iter().filter(|&(_, n)| n >= min_games));
        expected.sort_by_key(|&(position, games)| (Reverse(games), u64::from(position.key())));

        for (games, memory) in [(collection(&pgn), 1 << 16), (index_of(&pgn).into(), 1 << 30)] {
            let plies = plies.clone();
            let query = PositionQuery { plies, min_games, memory, ..Default::default() };
            let found = positions(&games, &query).into_iter();
            let found = found.map(|counted| (counted.position.key(), counted.results.games()));
            assert!(found.eq(expected.iter().map(|&(position, games)| (position.key(), games))));
        }
    }
}

#[test]
fn a_position_has_the_deepest_evaluation_of_the_moves_that_led_to_it() {
    let games = collection("1. e4 {[%eval 0.50,10]} e5 {[%eval 9]} * 1. e4 {+0.31/18} * 1. e4 *");
    let pattern = "P@e4 and turn black".parse().ok();
    let [found] = positions(&games, &PositionQuery { pattern, ..Default::default() })[..] else {
        panic!("one position fits");
    };
    assert_eq!(found.results.games(), 3);
    assert_eq!(found.evaluation, Some((Evaluation::Centipawns(31), Some(18))));
}
