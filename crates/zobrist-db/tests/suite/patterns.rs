//! A pattern finds the same games in PGN and in an index of either format.

use zobrist_db::{Collection, Error, FoundGame, GameFilter, Matches, Pattern, Search, SortBy};

use crate::support::*;

const QUERIES: [&str; 7] = [
    "P@d4 and p@d5",
    "P@c4 and P@d4 or p@e5 then not q",
    "N = 1 and P < 8 for 3",
    "Q >= 2 or R >= 3",
    "material KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPP",
    "move Ax*+ or repetitions = 2",
    "not P@a2",
];

fn pgn_collection(pgn: &str) -> Collection {
    let mut collection = Collection::new().chunk_size(10_000);
    collection.add_bytes("games", pgn.as_bytes());
    collection
}

fn export(collection: &Collection, search: &Search) -> (Vec<(FoundGame, String)>, Matches) {
    let mut given = Vec::new();
    let found = collection.for_each_pgn(search, |game, pgn| {
        given.push((game, pgn));
        Ok(())
    });
    (given, found.unwrap())
}

fn assert_same_answers(pgn: &str, index: &Collection) {
    let (pgn, mut matches) = (pgn_collection(pgn), 0);
    for query in QUERIES {
        let pattern: Pattern = query.parse().unwrap();
        let all = || Search::pattern(pattern.clone().either_color(), GameFilter::new());
        for search in [
            all().sort(SortBy::Length).memory(20_000),
            all().ids((0..900).step_by(7)).offset(2),
            Search::pattern(pattern.clone(), GameFilter::new().min_rating(2000)),
        ] {
            let expected = export(&pgn, &search);
            assert!(export(index, &search) == expected, "{search:?}");
            matches += expected.1.games;
        }
    }
    assert!(matches > 300);
}

#[test]
fn an_index_of_several_segments_answers_as_pgn() {
    let (games, folder) = (random_games(18, 900), tempfile::tempdir().unwrap());
    for part in games.chunks(700) {
        let mut writer =
            zobrist_db::IndexWriter::open_or_create(folder.path()).unwrap().keep_duplicates(true);
        add_to(&mut writer, &to_pgn(part));
        writer.commit().unwrap();
    }
    assert_same_answers(&to_pgn(&games), &Collection::open([folder.path()]).unwrap().threads(2));
}

#[test]
fn format_1_answers_as_pgn() {
    let index = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1");
    assert_same_answers(include_str!("../fixtures/games.pgn"), &Collection::open([index]).unwrap());
}

#[test]
fn signatures_keep_games_whose_pieces_come_by_promotion() {
    let pgn = "[FEN \"4k3/PP6/8/8/8/8/8/4K3 w - - 0 1\"] 1. a8=Q+ Ke7 2. b8=Q *\n1. e4 *";
    let index = Collection::from(index_of(pgn));
    for (query, ply) in [("material KQQvK", 3), ("not Q", 0), ("P@a7 then material KQPvK", 1)] {
        let (games, _) =
            export(&index, &Search::pattern(query.parse().unwrap(), GameFilter::new()));
        assert_eq!(games.iter().map(|(game, _)| game.ply).collect::<Vec<_>>(), [ply], "{query}");
    }
}

#[test]
fn a_scan_that_finds_nothing_can_be_stopped_on_its_way() {
    let index = Collection::from(index_of(&to_pgn(&random_games(19, 900))));
    let search = Search::pattern("ply < 0".parse().unwrap(), GameFilter::new());
    let stopping =
        index.clone().observer(|progress| Err(Error::stopped(progress.bytes.to_string())));
    let reached: u64 = stopping.find(&search).unwrap_err().to_string().parse().unwrap();
    assert!(reached < index.bytes().unwrap() / 2);
}
