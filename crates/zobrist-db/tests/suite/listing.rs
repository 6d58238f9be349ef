//! Sorts, pages, ids and replays give what plain code gives, on PGN and on indexes alike.

use std::cmp::Reverse;

use fastrand::Rng;
use zobrist::{Color, Position};
use zobrist_db::{Collection, Error, FoundGame, GameFilter, PlayerOutcome, Query, Search, SortBy};
use zobrist_pgn::GameTree;

use crate::support::*;

/// The games as PGN, as an index, and as both by turns.
fn collections(games: &[GameTree]) -> [Collection; 3] {
    let mut mixed = Collection::new().threads(2);
    for (number, part) in games.chunks(games.len() / 4).enumerate() {
        match number % 2 {
            0 => mixed.add_index(index_of(&to_pgn(part))),
            _ => mixed.add_bytes("part", to_pgn(part).into_bytes()),
        }
    }
    let mut pgn = Collection::new().chunk_size(10_000);
    pgn.add_bytes("all", to_pgn(games).into_bytes());
    [pgn, index_of(&to_pgn(games)).into(), mixed]
}

fn export(collection: &Collection, search: &Search) -> (Vec<(FoundGame, String)>, u64) {
    let mut given = Vec::new();
    let found = collection.for_each_pgn(search, |game, pgn| {
        given.push((game, pgn));
        Ok(())
    });
    (given, found.unwrap().games)
}

fn filters() -> [GameFilter; 6] {
    let new = GameFilter::new;
    [
        new(),
        new().player("tal", None).opponent("euwe"),
        new().exact_player("tal, mikhail", None).outcomes([PlayerOutcome::Loss]),
        new().eco("D".parse()).min_rating(2000),
        new().tag("opening", "Indian").tag("UTCTime", "09:15:00"),
        new().event("?"),
    ]
}

/// How many values are unknown, and the value, which is highest for the first game.
fn plain_key(game: &GameTree, sort: Option<SortBy>) -> (usize, impl Ord + use<>) {
    let ratings = Color::ALL.map(|color| game.tags.rating(color));
    let (date, time) = (game.tags.date(), game.tags.get("UTCTime").map(String::from));
    let round: usize = game.tags.get("Round").unwrap().parse().unwrap();
    match sort {
        Some(SortBy::Date) if date.is_none() => (1, (None, None, 0)),
        Some(SortBy::Date) => (0, (date, time, round)),
        Some(SortBy::Rating) => {
            let sum = ratings.iter().flatten().sum::<u16>().into();
            (2 - ratings.iter().flatten().count(), (None, None, sum))
        }
        Some(_) => (0, (None, None, game.main_line.nodes.len())),
        None => (0, (None, None, 0)),
    }
}

#[test]
fn any_search_gives_what_a_plain_sort_gives() {
    let (mut games, mut random) = (random_games(31, 2400), Rng::with_seed(32));
    for game in &mut games {
        game.tags.set("Round", &random.u8(..12).to_string());
        game.tags.set("Event", ["?", "Club"][random.usize(..2)]);
    }
    let (collections, lines) = (collections(&games), Vec::from_iter(games.iter().map(replay)));
    for trial in 0..48 {
        let sort =
            [None, Some(SortBy::Date), Some(SortBy::Rating), Some(SortBy::Length)][trial % 4];
        let filter = if trial < 16 { GameFilter::new() } else { random.choice(filters()).unwrap() };
        let position = if trial < 16 { Position::START } else { *line("d4").position() };
        let (is_reversed, offset) = (random.bool(), random.choice([0, 0, 3, 5000]).unwrap());
        let limit = random.choice([0, 7, 7, usize::MAX, usize::MAX]).unwrap();
        let step = random.choice([1, 1, 1, 3]).unwrap();

        let is_wanted = |&id: &usize| {
            filter.matches(&games[id].tags, games[id].result)
                && lines[id].positions().iter().any(|other| other.repeats(&position))
        };
        let mut ids: Vec<_> = (0..games.len()).step_by(step).filter(is_wanted).collect();
        ids.sort_by_cached_key(|&id| Reverse(plain_key(&games[id], sort).1));
        if is_reversed {
            ids.reverse();
        }
        ids.sort_by_key(|&id| plain_key(&games[id], sort).0);

        let mut search = Search::new(Query::new(position).filter(filter.clone()))
            .reverse(is_reversed)
            .offset(offset as u64)
            .limit(limit as u64)
            .memory(random.choice([1, 100_000, 1 << 30]).unwrap());
        search = sort.into_iter().fold(search, Search::sort);
        if step > 1 {
            search = search.ids((0..3000).step_by(step));
        }
        let [first, others @ ..] = collections.each_ref().map(|games| export(games, &search));
        let page = ids.iter().skip(offset).take(limit);
        let expected = page.map(|&id| (id as u64, games[id].to_pgn().unwrap()));
        assert!(first.0.iter().map(|(game, pgn)| (game.id, pgn.clone())).eq(expected), "{trial}");
        assert_eq!(first.1, ids.len() as u64, "{trial}");
        assert!(others.iter().all(|other| *other == first), "{trial}");
    }
}

#[test]
fn a_replay_visits_the_games_that_pass_in_their_order() {
    let games = random_games(33, 2400);
    let collections = collections(&games);
    for filter in filters().into_iter().take(5) {
        let passing = games.iter().filter(|game| filter.matches(&game.tags, game.result));
        let expected: Vec<_> = passing.map(|game| (replay(game), game.result)).collect();
        let summaries = collections.each_ref().map(|collection| {
            let (mut visited, (sender, reports)) = (Vec::new(), std::sync::mpsc::channel());
            let observed = collection
                .clone()
                .observer(move |progress| sender.send(progress.bytes).map_err(Error::stopped));
            let summary = observed.replay(
                &filter,
                Vec::new,
                |run, replayed| run.push((replayed.standard().unwrap().clone(), replayed.result)),
                |run| {
                    visited.extend(run);
                    Ok(())
                },
            );
            let bytes = Vec::from_iter(reports.try_iter());
            assert!(visited == expected && !visited.is_empty(), "{filter:?}");
            assert!(bytes.is_sorted() && bytes.last().copied() == collection.bytes());
            summary.unwrap()
        });
        assert_eq!(summaries, [summaries[0]; 3]);
        assert_eq!(summaries[0].filtered, (games.len() - expected.len()) as u64);
    }
}
