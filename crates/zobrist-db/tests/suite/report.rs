//! The report on a player.

use zobrist_db::{Collection, Color, GameFilter, Position, Query, Repertoire, Report, ReportLine};

use crate::support::*;

/// So many games of Ann's with White, against an equal.
fn games(count: usize, year: u16, moves: &str) -> String {
    format!(
        "[White \"Ann <b>\"] [WhiteElo \"2000\"] [BlackElo \"2000\"] [Date \"{year}\"] {moves}\n"
    )
    .repeat(count)
}

fn report() -> Report {
    let pgn = [
        games(20, 2015, "1. d4 d5 2. c4 e6 1-0"),
        games(10, 2016, "1. c4 e6 2. d4 d5 1/2-1/2"),
        games(8, 2016, "1. d4 f5 2. g3 0-1"),
        games(2, 2016, "1. d4 g6 0-1"),
        games(3, 2024, "1. d4 d5 2. Bf4 1-0"),
    ];
    collection(&pgn.concat()).report(&GameFilter::new().player("Ann", None)).unwrap()
}

fn listed(lines: &[ReportLine]) -> Vec<(String, u64)> {
    lines.iter().map(|line| (line.line.to_movetext(), line.score.games())).collect()
}

#[test]
fn lines_merge_by_position_and_only_many_losses_are_a_weakness() {
    let report = report();
    assert!(listed(&report.openings).contains(&("1. d4 d5 2. c4 e6".into(), 30)));
    assert_eq!(listed(&report.weak_lines), [("1. d4 f5".into(), 8)]);
    assert_eq!(
        (report.new_since, listed(&report.new_lines)),
        (Some(2023), vec![("1. d4 d5 2. Bf4".into(), 3)])
    );
    // 28 of 43 is 65%, for which FIDE's table has 110.
    assert_eq!(
        (report.weak_lines[0].expected, report.white.performance()),
        (Some(0.5), Some(2111))
    );
    assert!(report.years.iter().map(|year| (year.year, year.score.games())).eq([
        (2015, 20),
        (2016, 20),
        (2024, 3)
    ]));
}

#[test]
fn the_pgn_is_a_repertoire_and_the_page_keeps_text_as_text() {
    let report = report();
    let repertoire = Repertoire::read(collection(&report.to_pgn().unwrap()), Color::White).unwrap();
    assert!(
        repertoire.contains(line("d4 f5").position())
            && repertoire.contains(line("d4 d5 Bf4").position())
    );
    let page = report.to_html();
    assert!(
        page.contains("Ann &lt;b&gt;") && !page.contains("Ann <b>") && page.contains("<polyline")
    );
}

#[test]
fn every_line_has_the_score_that_exploring_it_gives() {
    let mut games = random_games(3, 1500);
    games.retain(|game| game.start == Position::START && game.main_line.nodes.len() < 30);
    let games = Collection::from(index_of(&to_pgn(&games)));
    let report = games.report(&GameFilter::new().player("Réti", None)).unwrap();
    assert!(report.openings.len() > 10);
    for line in report.openings.iter().chain(&report.weak_lines).chain(&report.new_lines) {
        let query =
            Query::reaching(&line.line).filter(GameFilter::new().player("Réti", Some(line.color)));
        assert_eq!(games.explore(&query).unwrap().player_score(), Some(line.score));
    }
}
