//! What only large indexes have: totals by class, adds that go on, joins, and one filter of fingerprints.

use std::{fs, path::Path};

use fastrand::Rng;
use zobrist_db::{
    Added, Collection, Error, GameFilter, Index, IndexWriter, Position, Query, Search, Selection,
    Speed, TagEdit,
};

use crate::support::*;

const LITTLE_MEMORY: usize = 1 << 20;

#[test]
fn totals_by_class_answer_as_the_games_do() {
    let mut random = Rng::with_seed(1);
    let mut game = |_| {
        let mut rating = || if random.u8(..20) == 0 { 0 } else { random.u16(1890..2610) };
        let (white, black) = (rating(), rating());
        let (control, day) =
            (random.choice(["60", "180+2", "900", "?"]).unwrap(), random.u8(10..29));
        let moves = random
            .choice(["e4 c5 1-0", "e4 e5 0-1", "e4 1-0", "e3 e6 e4 e5 *", "d4 1/2-1/2"])
            .unwrap();
        format!(
            "[WhiteElo \"{white}\"] [BlackElo \"{black}\"] [TimeControl \"{control}\"] [Date \"2020.01.{day}\"] [ECO \"B{day}\"] {moves}\n"
        )
    };
    let pgn: String = (0..30_000).map(&mut game).collect();
    let (index, all) = (index_of(&pgn), GameFilter::new);
    for filter in [
        all().min_rating(2000).speeds([Speed::Blitz]),
        all().min_rating(2001),
        all().min_rating(2600),
        all().speeds([Speed::Bullet, Speed::Rapid]),
        all().average_ratings([1800..=1999, 2500..=u16::MAX]),
        all().average_ratings([2000..=2100]),
        all().min_rating(2000).max_rating(2400),
    ] {
        for position in [Position::START, *line("e4").position()] {
            let query = Query::new(position).filter(filter.clone()).recent_games(3);
            assert_eq!(index.explore(&query).unwrap(), explore_pgn(&pgn, &query), "{filter:?}");
        }
    }
}

/// Stops after so many batches, unless there are fewer.
fn add_file(index: &Path, file: &Path, batches: usize) -> Result<Added, Error> {
    let seen = std::sync::atomic::AtomicUsize::new(0);
    let stop = move |_: zobrist_db::Progress<'_>| {
        if seen.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < batches {
            Ok(())
        } else {
            Err(Error::stopped("Ctrl-C"))
        }
    };
    let mut writer = IndexWriter::open_or_create(index)?.memory(LITTLE_MEMORY);
    let added = writer
        .add(&Collection::open([file])?.chunk_size(20_000).observer(stop), &GameFilter::new())?;
    writer.commit().map(|_| added)
}

#[test]
fn an_add_that_is_cut_short_shows_nothing_and_goes_on_to_the_same_index() {
    let folder = tempfile::tempdir().unwrap();
    let [file, whole, cut] = ["games.pgn", "whole", "cut"].map(|name| folder.path().join(name));
    let (games, untagged) = (to_pgn(&annotated_games(1, 400)), "1. e4 e5 *\n\n".repeat(30));
    fs::write(&file, format!("{untagged}{games}{untagged}[Variant \"Atomic\"] 1. e4 *\n\n{games}"))
        .unwrap();
    let expected = add_file(&whole, &file, usize::MAX).unwrap();

    for batches in [8, 3, 14] {
        assert!(add_file(&cut, &file, batches).is_err());
        assert_eq!(Index::open(&cut).unwrap().games(), 0);
    }
    let added = add_file(&cut, &file, usize::MAX).unwrap();
    assert!(added.resumed > 100, "{added:?}");
    assert_eq!((added.games, added.duplicates), (expected.games, expected.duplicates));
    let [cut, whole] = [&cut, &whole].map(|path| Index::open(path).unwrap());
    cut.check().unwrap();
    assert_eq!(cut.sources().unwrap(), whole.sources().unwrap());
    assert!(export(cut) == export(whole));
}

#[test]
fn another_change_drops_an_unfinished_add() {
    let folder = tempfile::tempdir().unwrap();
    let [file, index] = ["games.pgn", "index"].map(|name| folder.path().join(name));
    fs::write(&file, to_pgn(&annotated_games(1, 1500))).unwrap();
    assert!(
        add_file(&index, &file, 40).is_err()
            && IndexWriter::open(&index).unwrap().has_unfinished_add()
    );
    fs::write(&file, "1. e4 *").unwrap();
    assert_eq!(add_file(&index, &file, usize::MAX).unwrap().resumed, 0);
    assert_eq!((Index::open(&index).unwrap().games(), file_names(&index).len()), (1, 4));
}

#[test]
fn joining_an_index_gives_what_adding_its_games_does() {
    let folder = tempfile::tempdir().unwrap();
    let [own, other] = ["own", "other"].map(|name| folder.path().join(name));
    let games = annotated_games(2, 600);
    let [first, second] = [&games[..400], &games[300..]].map(|games| to_pgn(games) + "1. e4 *\n\n");
    add(&own, &first);
    let mut writer = IndexWriter::open_or_create(&other).unwrap().memory(LITTLE_MEMORY);
    writer.add(&Collection::from_pgn("second", &second), &GameFilter::new()).unwrap();
    writer
        .edit(&Selection::new().ids([200]), &TagEdit::new().set("Event", "Edited").unwrap())
        .unwrap();
    writer.remove(&Selection::new().ids([250])).unwrap();
    let second = export(writer.commit().unwrap());

    let join = |path: &Path| {
        let mut writer = IndexWriter::open(&own).unwrap();
        let added = writer.add(&Collection::open([path]).unwrap(), &GameFilter::new()).unwrap();
        writer.commit().unwrap().check().unwrap();
        (added.games, added.duplicates)
    };
    assert_eq!([join(&other), join(&other), join(&own)], [(200, 100), (0, 300), (0, 601)]);
    let mut plain = IndexWriter::in_memory();
    add_to(&mut plain, &first);
    plain.add(&Collection::from_pgn("second", &second), &GameFilter::new()).unwrap();
    let (joined, plain) = (Index::open(&own).unwrap(), plain.commit().unwrap());
    assert_eq!(joined.sources().unwrap(), plain.sources().unwrap());
    assert!(export(joined) == export(plain));

    fs::remove_file(own.join("zobrist.manifest")).unwrap();
    assert!(Index::salvage(&own, &mut Vec::new(), |_| Ok(())).unwrap().games >= 601);
}

#[test]
fn the_indexes_of_both_releases_can_be_joined() {
    for name in ["version-1", "version-2"] {
        let (old, mut writer) =
            (Collection::open([Path::new(FIXTURES).join(name)]).unwrap(), IndexWriter::temporary());
        writer.add(&old, &GameFilter::new()).unwrap();
        assert_eq!(writer.add(&old, &GameFilter::new()).unwrap().games, 0);
        assert!(export(writer.commit().unwrap()) == export(old), "{name}");
    }
}

#[test]
fn thousands_of_games_with_one_line_each_find_their_own_copy() {
    let pgn = String::from_iter(
        (0..3000)
            .map(|round| format!("[White \"A\"] [Black \"B\"] [Round \"{round}\"] 1. e4 e5 *\n")),
    );
    for known in [collection(&pgn), index_of(&pgn).into()] {
        let found = known.novelties(&collection(&pgn), &GameFilter::new()).unwrap();
        assert!(
            found.games().iter().all(|game| game.known.as_ref().unwrap().results().games() == 2999)
        );
    }
}

#[test]
fn the_sites_of_online_games_come_back_whole() {
    let pgn = String::from_iter(
        ["a", "ab", "é", "è", ""].map(|end| format!("[Site \"https://x.org/{end}\"] *\n")),
    );
    let games = Collection::from(index_of(&pgn));
    assert_eq!(games.find(&Search::all(GameFilter::new().site("org/a"))).unwrap().1.games, 2);
    assert_eq!(export(games), export_pgn(&pgn));
}
