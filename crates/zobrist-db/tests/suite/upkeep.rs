//! Random changes to an index, held against a plain list of games.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use zobrist_db::{
    Collection, Error, GameFilter, GameResult, GameTree, Index, IndexWriter, Query, Search,
    Selection, TagEdit,
};

use crate::support::*;

#[derive(Clone, PartialEq)]
struct Entry {
    /// The game's place in the pool, which its `Number` tag gives too.
    original: usize,
    game: GameTree,
    sources: BTreeSet<usize>,
}

type List = BTreeMap<u64, Entry>;

fn some_ids(list: &List, random: &mut Rng) -> Vec<u64> {
    let share = random.usize(2..40);
    list.keys().copied().filter(|_| random.usize(..share) == 0).collect()
}

/// Makes one change to the writer and to the list.
fn change(
    writer: &mut IndexWriter,
    list: &mut List,
    next_id: &mut u64,
    pool: &[GameTree],
    random: &mut Rng,
) {
    let (source, ids) = (random.usize(..3), some_ids(list, random));
    match random.usize(..8) {
        0..3 => {
            let start = random.usize(..pool.len());
            let places = start..pool.len().min(start + random.usize(1..350));
            let games =
                Collection::from_pgn(&format!("{source}.pgn"), to_pgn(&pool[places.clone()]));
            writer.add(&games, &GameFilter::new()).unwrap();
            for original in places {
                let known =
                    list.iter().find(|(_, entry)| entry.original == original).map(|(&id, _)| id);
                let new =
                    Entry { original, game: pool[original].clone(), sources: BTreeSet::new() };
                list.entry(known.unwrap_or(*next_id)).or_insert(new).sources.insert(source);
                *next_id += u64::from(known.is_none());
            }
        }
        3 => {
            let (result, rating) = (
                random.choice([GameResult::Draw, GameResult::BlackWins]).unwrap(),
                random.u16(1000..3000).to_string(),
            );
            let edit = TagEdit::new()
                .set("Result", result.as_str())
                .unwrap()
                .set("WhiteElo", &rating)
                .unwrap();
            writer.edit(&Selection::new().ids(ids.clone()), &edit).unwrap();
            for id in ids {
                let game = &mut list.get_mut(&id).unwrap().game;
                game.result = result;
                game.tags.set("WhiteElo", &rating);
            }
        }
        4 => {
            let (old, new) = random.choice([("Tal", "Tahl"), ("Tahl", "Tal")]).unwrap();
            writer.rename(old, new).unwrap();
            for Entry { game, .. } in list.values_mut() {
                for side in ["White", "Black"] {
                    if game.tags.get(side) == Some(old) {
                        game.tags.set(side, new);
                    }
                }
            }
        }
        5 => {
            for &id in ids.iter().take(3) {
                let mut game = annotated_games(random.u64(..), 1).remove(0);
                game.tags.set("Replaced", &id.to_string());
                writer.replace(id, &collection(&game.to_pgn().unwrap())).unwrap();
                list.get_mut(&id).unwrap().game = game;
            }
        }
        6 => {
            assert_eq!(writer.remove(&Selection::new().ids(ids.clone())).unwrap(), ids);
            list.retain(|id, _| !ids.contains(id));
        }
        _ => {
            let removed = writer.remove(&Selection::new().source(&format!("{source}.pgn")));
            assert_eq!(removed.is_ok(), list.values().any(|entry| entry.sources.contains(&source)));
            list.retain(|_, entry| {
                entry.sources.remove(&source);
                !entry.sources.is_empty()
            });
        }
    }
}

fn assert_answers_as(index: Index, list: &List) {
    index.check().unwrap();
    let (ids, trees): (Vec<_>, Vec<_>) =
        list.iter().map(|(&id, entry)| (id, entry.game.clone())).unzip();
    let mut sources: Vec<_> =
        index.sources().unwrap().into_iter().map(|source| (source.name, source.games)).collect();
    sources.sort();
    let held = |source| {
        (
            format!("{source}.pgn"),
            list.values().filter(|entry| entry.sources.contains(&source)).count() as u64,
        )
    };
    assert_eq!(sources, Vec::from_iter((0..3).map(held).filter(|&(_, games)| games > 0)));

    let (pgn, stored) = (to_pgn(&trees), Collection::from(index));
    let plain = collection(&pgn);
    assert!(export(stored.clone()) == pgn);
    let tal = GameFilter::new().player("Tal", None);
    for query in [
        Query::reaching(&line("")),
        Query::reaching(&line("d4")),
        Query::reaching(&line("d4")).filter(tal.clone()),
    ] {
        let [found, expected] = [&stored, &plain].map(|games| games.explore(&query).unwrap());
        assert_eq!(
            (found.results(), found.move_orders()),
            (expected.results(), expected.move_orders())
        );
        let moves = |found: &zobrist_db::Exploration| {
            Vec::from_iter(
                found.moves().iter().map(|stats| (stats.mv, stats.results, stats.ratings)),
            )
        };
        assert_eq!(moves(&found), moves(&expected));
        assert!(
            found
                .top_games()
                .iter()
                .map(|game| game.id)
                .eq(expected.top_games().iter().map(|game| ids[game.id as usize]))
        );
    }
    for search in [Search::all(tal), Search::pattern("check".parse().unwrap(), GameFilter::new())] {
        let [(found, _), (expected, _)] =
            [&stored, &plain].map(|games| games.find(&search).unwrap());
        assert!(
            found.iter().map(|game| game.id).eq(expected.iter().map(|game| ids[game.id as usize]))
        );
    }
}

#[test]
fn any_changes_leave_the_games_that_a_plain_list_has() {
    let mut pool = annotated_games(11, 600);
    for (number, game) in pool.iter_mut().enumerate() {
        game.tags.set("Number", &number.to_string());
    }
    for seed in 0..3 {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Rng::with_seed(seed));
        let (mut list, mut before, mut next_id) = (List::new(), None, 0);
        IndexWriter::open_or_create(&folder).unwrap().commit().unwrap();
        for _ in 0..30 {
            let open = |memory| IndexWriter::open(&folder).unwrap().memory(memory);
            match random.usize(..8) {
                0 => match (IndexWriter::undo(&folder), before.take()) {
                    (Ok(_), Some(earlier)) => list = earlier,
                    (outcome, earlier) => {
                        assert!(matches!(outcome, Err(Error::NothingToUndo)) && earlier.is_none())
                    }
                },
                1 => before = open(1 << 30).compact().map(|_| None).unwrap(),
                _ => {
                    let (mut writer, earlier) =
                        (open(random.choice([1 << 20, 1 << 30]).unwrap()), list.clone());
                    change(&mut writer, &mut list, &mut next_id, &pool, &mut random);
                    writer.commit().unwrap();
                    before = if list == earlier { before } else { Some(earlier) };
                }
            }
            assert_answers_as(Index::open(&folder).unwrap(), &list);
        }
    }
}

#[test]
fn an_edit_writes_its_game_and_not_its_segment() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &to_pgn(&annotated_games(1, 2000)));
    let before = Index::open(&folder).unwrap().bytes();
    let mut writer = IndexWriter::open(&folder).unwrap();
    writer
        .edit(&Selection::new().ids([1000]), &TagEdit::new().set("Event", "Hastings").unwrap())
        .unwrap();
    assert!(writer.commit().unwrap().bytes() < before + 8000);
}

#[test]
fn a_game_with_a_bad_variation_takes_tags_and_keeps_its_text() {
    let pgn = "[White \"Tal\"]\n[Result \"1-0\"]\n\n1. e4 (1. e5 {Oops.}) e5 1-0";
    let mut writer = IndexWriter::in_memory();
    add_to(&mut writer, pgn);
    let edit = TagEdit::new()
        .set("Result", "½-½")
        .unwrap()
        .set("Event", "A \"big\" one")
        .unwrap()
        .unset("white")
        .unwrap();
    assert_eq!(writer.edit(&Selection::new().ids([0]), &edit).unwrap(), [0]);
    assert_eq!(add_to(&mut writer, pgn).duplicates, 1);
    assert_eq!(
        export(writer.commit().unwrap()),
        "[Result \"1/2-1/2\"]\n[Event \"A \\\"big\\\" one\"]\n\n1. e4 (1. e5 {Oops.}) e5 1/2-1/2\n\n"
    );
}

#[test]
fn tags_that_pgn_cannot_hold_or_that_the_moves_rest_on_are_refused() {
    for (name, value) in [
        ("fen", "x"),
        ("SetUp", "1"),
        ("VARIANT", "Atomic"),
        ("Result", "2-0"),
        ("A b", "c"),
        ("", "c"),
        ("Event", "a\nb"),
    ] {
        assert!(matches!(TagEdit::new().set(name, value), Err(Error::BadEdit { .. })), "{name}");
    }
    assert!(TagEdit::new().unset("Result").is_err() && TagEdit::new().unset("FEN").is_err());
}

#[test]
fn one_add_takes_every_variant_in_the_order_of_the_file() {
    let pgn = include_str!("../fixtures/variants.pgn");
    let bad = "[Variant \"Atomic\"]\n\n1. e4 e5\n2. Ke3 *\n\n";
    let (lines, mut writer) = (
        std::sync::Arc::new(std::sync::Mutex::new(Vec::new())),
        IndexWriter::in_memory().keep_duplicates(true),
    );
    let seen = lines.clone();
    let games =
        collection(&format!("1. d4 *\n\n{bad}{pgn}")).chunk_size(3000).observer(move |progress| {
            seen.lock().unwrap().extend(
                progress.skipped.iter().map(|game| (game.line(), game.error().text().to_owned())),
            );
            Ok(())
        });
    let added = writer.add(&games, &GameFilter::new()).unwrap();
    assert_eq!((added.skipped, &lines.lock().unwrap()[..]), (1, &[(6, "Ke3".to_owned())][..]));

    let index = writer.commit().unwrap();
    let headers: Vec<_> = reader(pgn).headers().map(Result::unwrap).collect();
    assert_eq!((index.games(), index.segments()), (1 + headers.len() as u64, 8));
    for (id, header) in (1..).zip(headers) {
        let game = index.stored_game(id).unwrap().unwrap();
        assert_eq!((game.tags(), game.variant()), (header.tags(), header.tags().variant()));
    }
}
