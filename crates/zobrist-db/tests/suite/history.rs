//! Results by month.

use zobrist::Position;
use zobrist_db::{GameFilter, Index, IndexWriter, Query};

use crate::support::*;

#[test]
fn months_run_from_the_first_game_to_the_last() {
    let pgn = r#"
        [Date "2024.02.29"] 1. e4 0-1
        [Date "2023.12.01"] 1. e4 1-0
        [Date "2023.12.??"] 1. e4 e5 1/2-1/2
        [Date "2020.??.??"] 1. e4 1-0
        [Date "2025.01.01"] 1. d4 1-0
        1. e4 1-0"#;
    let months = |query: &Query| {
        let found = explore_pgn(pgn, query);
        let months = found.history().iter();
        Vec::from_iter(months.map(|m| (m.year, m.month, m.results.white, m.results.games())))
    };
    let query = Query::reaching(&line("e4"));
    assert_eq!(months(&query), []);
    let query = query.history(true);
    assert_eq!(months(&query), [(2023, 12, 1, 2), (2024, 1, 0, 0), (2024, 2, 0, 1)]);
    let query = query.filter(GameFilter::new().since("2024".parse().unwrap()));
    assert_eq!(months(&query), [(2024, 2, 0, 1)]);
}

#[test]
fn an_index_gives_the_months_of_its_pgn_even_where_it_has_totals() {
    let (pgn, mut writer) =
        (to_pgn(&random_games(5, 2500)), IndexWriter::in_memory().memory(4 << 20));
    add_to(&mut writer, &pgn);
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1");
    let query = Query::new(Position::START).history(true);
    for (index, pgn) in [
        (writer.commit().unwrap(), &*pgn),
        (Index::open(released).unwrap(), include_str!("../fixtures/games.pgn")),
    ] {
        let expected = explore_pgn(pgn, &query);
        assert!(!expected.history().is_empty());
        assert_eq!(index.explore(&query).unwrap().history(), expected.history());
    }
}
