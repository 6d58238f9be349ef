//! Taking games out of an index.

use zobrist::Position;
use zobrist_db::{
    Collection, Error, GameFilter, Index, IndexWriter, Matching, Query, Search, Selection,
};
use zobrist_pgn::{GameResult, Input};

use crate::support::*;

fn ids(index: &Index) -> Vec<u64> {
    let query = Query::new(Position::START);
    index.find_games(&query, Matching::Any).unwrap().iter().map(|game| game.id).collect()
}

#[test]
fn every_answer_is_that_of_the_games_that_stay_under_their_old_ids() {
    let (folder, games) = (tempfile::tempdir().unwrap(), annotated_games(1, 1500));
    games.chunks(750).for_each(|half| _ = add(folder.path(), &to_pgn(half)));
    let drawn_by_tal = GameFilter::new().exact_player("tal", None).results([GameResult::Draw]);
    let removals =
        [Selection::new().filter(drawn_by_tal.clone()), Selection::new().ids([0, 750, 1499])];
    let stays = |&id: &u64| {
        let game = &games[id as usize];
        !drawn_by_tal.matches(&game.tags, game.result) && ![0, 750, 1499].contains(&id)
    };
    let kept_ids: Vec<_> = (0..1500).filter(stays).collect();
    let kept: Vec<_> = kept_ids.iter().map(|&id| games[id as usize].clone()).collect();
    let expected = index_of(&to_pgn(&kept));

    let mut writer = IndexWriter::open(&folder).unwrap();
    let removed = removals.iter().rev().flat_map(|removal| writer.remove(removal).unwrap());
    assert_eq!(removed.count(), 1500 - kept.len());
    assert_eq!(Index::open(&folder).unwrap().games(), 1500);
    writer.commit().unwrap();

    let marked = Index::open(&folder).unwrap();
    let compacted = IndexWriter::open(&folder).unwrap().compact().unwrap();
    assert!(compacted.bytes() < marked.bytes());
    for index in [marked, compacted] {
        index.check().unwrap();
        assert_eq!((index.games(), index.plies()), (expected.games(), expected.plies()));
        assert_eq!((ids(&index), index.next_id()), (kept_ids.clone(), 1500));
        assert!((0..1501).all(|id| index.game(id).unwrap().is_some() == kept_ids.contains(&id)));
        for moves in ["", "d4", "d4 d5 c4", "Nf3 Nf6 d4 d5 c4 e6"] {
            let query =
                Query::reaching(&line(moves)).top_games(15).recent_games(15).variations(true);
            let [found, expected] = [&index, &expected].map(|index| index.explore(&query).unwrap());
            assert_eq!(found.results(), expected.results());
            assert_eq!(found.move_orders(), expected.move_orders());
            let moves = |found: &zobrist_db::Exploration| -> Vec<_> {
                found.moves().iter().map(|stats| (stats.mv, stats.results, stats.ratings)).collect()
            };
            assert_eq!(moves(&found), moves(&expected));
            let listed = found.top_games().iter().chain(found.recent_games());
            let expected = expected.top_games().iter().chain(expected.recent_games());
            assert!(listed.map(|game| game.id).eq(expected.map(|game| kept_ids[game.id as usize])));
        }
        assert!(export(index) == to_pgn(&kept));
    }
}

#[test]
fn an_id_is_never_used_again_even_when_nothing_is_left() {
    let folder = tempfile::tempdir().unwrap();
    for next in [0, 2] {
        assert_eq!(add(folder.path(), "1. e4 *\n1. d4 *").games, 2);
        let mut writer = IndexWriter::open(&folder).unwrap();
        assert_eq!(
            writer.remove(&Selection::new().ids([next, next + 1])).unwrap(),
            [next, next + 1]
        );
        assert_eq!(writer.compact().unwrap().segments(), 0);
    }
    assert!(!file_names(folder.path()).iter().any(|name| name.ends_with(".segment")));

    let mut games = Collection::open([&folder]).unwrap();
    games.add_bytes("more.pgn", "1. c4 *".as_bytes());
    let (search, mut found) = (Search::new(Query::new(Position::START)), Vec::new());
    let give = |game: zobrist_db::FoundGame| {
        found.push(game.id);
        Ok::<_, Error>(())
    };
    games.for_each_found(&search, give).unwrap();
    assert!(found == [4] && games.game(4).unwrap().is_some() && games.game(3).unwrap().is_none());
}

#[test]
fn a_removed_game_is_no_duplicate_but_its_kept_twin_is() {
    let mut writer = IndexWriter::in_memory().keep_duplicates(true);
    add_to(&mut writer, "1. e4 *\n1. e4 *");
    let mut writer = writer.keep_duplicates(false);
    for (id, added) in [(0, 0), (1, 1)] {
        writer.remove(&Selection::new().ids([id])).unwrap();
        assert_eq!(add_to(&mut writer, "1. e4 *").games, added);
    }
    assert_eq!(ids(&writer.commit().unwrap()), [2]);
}

#[test]
fn conditions_all_hold_and_an_unknown_id_removes_nothing() {
    let names = ["a.pgn", "./club/a.pgn", "club/b.zip/c.pgn", "clubs.pgn"];
    let inputs = names.map(|name| Input::from_bytes(name, "1. e4 1-0\n1. d4 *"));
    let mut writer = IndexWriter::in_memory().keep_duplicates(true);
    let mut games = Collection::new();
    for input in inputs {
        games.add_input(input);
    }
    writer.add(&games, &GameFilter::new()).unwrap();
    let error = writer.remove(&Selection::new().ids([1, 8])).unwrap_err();
    assert_eq!(error.to_string(), "no game has the id 8");

    let (index, all) = (writer.commit().unwrap(), Selection::new);
    let won = GameFilter::new().results([GameResult::WhiteWins]);
    let cases: [(Selection, &[u64]); 7] = [
        (all(), &[]),
        (all().ids([]).filter(won.clone()), &[]),
        (all().source("./a.pgn"), &[0, 1]),
        (all().source("club/"), &[2, 3, 4, 5]),
        (all().source("club/b.zip").source("a.pgn").filter(won.clone()), &[0, 4]),
        (all().ids([7, 6, 2, 2]).filter(won), &[2, 6]),
        (all().ids([1, 2]).source("a.pgn"), &[1]),
    ];
    for (removal, expected) in cases {
        assert_eq!(removal.ids_in(&index).unwrap(), expected, "{removal:?}");
    }
    for name in ["", ".", "b.pgn", "other/a.pgn"] {
        assert!(
            matches!(all().source(name).ids_in(&index), Err(Error::NoSuchSource { .. })),
            "{name}"
        );
    }
    assert_eq!(index.games(), 8);
}

#[test]
fn the_variations_of_a_removed_game_do_not_count() {
    let mut writer = IndexWriter::in_memory();
    add_to(&mut writer, "1. e4! *\n1. d4 (1. c4) *");
    writer.remove(&Selection::new().ids([1])).unwrap();
    let found =
        writer.commit().unwrap().explore(&Query::reaching(&line("c4")).variations(true)).unwrap();
    assert_eq!((found.results().games(), found.has_variations()), (0, false));
}

#[test]
fn a_writer_that_its_observer_stops_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "1. e4 *\n1. d4 *");
    let files = file_names(folder.path());

    let mut writer =
        IndexWriter::open(&folder).unwrap().observer(|_| Err(Error::stopped("enough")));
    writer.remove(&Selection::new().ids([0])).unwrap();
    assert!(matches!(writer.compact(), Err(Error::Stopped(_))));

    let index = Index::open(&folder).unwrap();
    assert_eq!((ids(&index), file_names(folder.path())), (vec![0, 1], files));
    assert!(matches!(index.check_with(|_| Err(Error::stopped("enough"))), Err(Error::Stopped(_))));
}
