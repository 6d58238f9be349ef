//! Any mix of PGN and indexes answers as one file of the same games.

use std::fs;

use zobrist::Position;
use zobrist_db::{Collection, Error, GameFilter, Matches, Matching, Query, Search};
use zobrist_pgn::{GameTree, Input, Speed};

use crate::support::*;

/// A file with a bad game, an index, a folder of two files, and bytes.
fn mixed(folder: &tempfile::TempDir, games: &[GameTree]) -> Collection {
    let path = |name| folder.path().join(name);
    fs::write(path("first.pgn"), "1. e5 *\n\n".to_owned() + &to_pgn(&games[..50])).unwrap();
    add(&path("index"), &to_pgn(&games[50..150]));
    fs::create_dir(path("club")).unwrap();
    fs::write(path("club/a.pgn"), to_pgn(&games[150..170])).unwrap();
    fs::write(path("club/b.pgn"), to_pgn(&games[170..200])).unwrap();
    let mut collection = Collection::open(["first.pgn", "index", "club"].map(path)).unwrap();
    collection.add_bytes("last", to_pgn(&games[200..]).into_bytes());
    collection
}

fn ids(collection: &Collection, search: &Search) -> (Vec<u64>, Matches) {
    let (games, found) = collection.find(search).unwrap();
    (games.iter().map(|game| game.id).collect(), found)
}

#[test]
fn a_mix_answers_as_one_file_before_and_after_it_is_indexed() {
    let (folder, games) = (tempfile::tempdir().unwrap(), random_games(21, 240));
    let (pgn, wanted) = (to_pgn(&games), *line("d4").position());
    let query = Query::new(wanted).filter(GameFilter::new().speeds([Speed::Blitz])).recent_games(5);
    let is_wanted = |game: &GameTree| {
        game.tags.get("TimeControl") == Some("180+2")
            && replay(game).positions().iter().any(|position| position.repeats(&wanted))
    };
    let expected_ids: Vec<_> = (0..240).filter(|&id| is_wanted(&games[id as usize])).collect();
    let expected = explore_pgn(&pgn, &query);
    assert!(!expected_ids.is_empty() && !expected.missing_tags().is_empty());

    let check = |collection: &Collection| {
        assert_eq!(collection.explore(&query).unwrap(), expected);
        let (ids, found) = ids(collection, &Search::new(query.clone()));
        assert_eq!((&ids, found.missing_tags), (&expected_ids, expected.missing_tags()));

        let (all, mut exported) = (Search::new(query.clone().filter(GameFilter::new())), vec![]);
        let give = |_, game| {
            exported.push(game);
            Ok(())
        };
        collection.for_each_pgn(&all.matching(Matching::Any), give).unwrap();
        assert_eq!(exported.concat(), pgn);
        for id in [0, 49, 50, 149, 150, 239, 240, usize::MAX] {
            let game = collection.game(id as u64).unwrap();
            assert_eq!(game.map(|game| game.to_pgn().unwrap()).as_ref(), exported.get(id));
        }
    };
    let collection = mixed(&folder, &games);
    check(&collection);
    assert_eq!(collection.games(), None);
    let collection = collection.indexed().unwrap();
    check(&collection);
    assert_eq!(collection.games(), Some(240));
}

#[test]
fn a_limit_holds_across_parts_and_may_end_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let collection = mixed(&folder, &random_games(22, 240));
    let all = Search::new(Query::new(Position::START)).matching(Matching::Any);
    for limit in [0, 1, 50, 60, 160] {
        for (stops, counted) in [(false, 240), (true, limit)] {
            let (ids, found) = ids(&collection, &all.clone().limit(limit).stop_at_limit(stops));
            assert_eq!((ids, found.given, found.games), ((0..limit).collect(), limit, counted));
        }
    }
}

#[test]
fn progress_rises_to_the_whole_size_and_names_skipped_games() {
    let folder = tempfile::tempdir().unwrap();
    let collection = mixed(&folder, &random_games(23, 240));
    let (sender, reports) = std::sync::mpsc::channel();
    let observed = collection.clone().observer(move |progress| {
        sender
            .send((progress.bytes, progress.rejected_text.to_vec(), progress.skipped.len()))
            .map_err(Error::stopped)
    });
    observed.find(&Search::new(Query::new(Position::START))).unwrap();
    let (bytes, rejected, skipped): (Vec<_>, Vec<_>, Vec<_>) = reports.try_iter().collect();
    let (rejected, skipped) = (rejected.concat(), skipped.iter().sum::<usize>());
    assert!(bytes.is_sorted() && bytes.last().copied() == collection.bytes());
    assert_eq!((skipped, Vec::<u8>::as_slice(&rejected).trim_ascii()), (1, &b"1. e5 *"[..]));
}

#[test]
fn an_observer_can_end_a_long_search_of_an_index() {
    let collection = Collection::from(index_of(&"1. e4 *\n".repeat(3000)));
    let (search, mut given) = (Search::new(Query::new(Position::START)), 0);
    let outcome =
        collection.observer(|_| Err(Error::stopped("enough"))).for_each_found(&search, |_| {
            given += 1;
            Ok(())
        });
    assert!(outcome.unwrap_err().to_string() == "enough" && given < 3000);
}

#[test]
fn a_stream_answers_once_and_then_says_so() {
    let (mut collection, query) = (Collection::new(), Query::new(Position::START));
    collection.add_input(Input::from_reader("the pipe", &b"1. e4 *"[..]));
    assert_eq!(collection.explore(&query).unwrap().results().games(), 1);
    let error = collection.explore(&query).unwrap_err();
    assert_eq!(error.to_string(), "the pipe can be read only once");
}

#[test]
fn an_index_is_told_from_pgn_even_if_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *");
    assert!(matches!(Collection::open([&folder]).unwrap().inputs(), Err(Error::NotPgn { .. })));
    fs::remove_file(folder.path().join("zobrist.manifest")).unwrap();
    assert!(matches!(Collection::open([&folder]), Err(Error::Damaged { .. })));
}
