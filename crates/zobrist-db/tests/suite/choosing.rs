//! Opponents, outcomes, conditions on text, and sorts.

use zobrist::Color;
use zobrist_db::{Collection, GameFilter, MissingTags, PlayerOutcome, Search, SortBy, Speed};
use zobrist_pgn::{EcoRange, GameResult, Round, Tags, TimeOfDay};

#[test]
fn player_opponent_and_outcome_must_fit_on_one_side() {
    use PlayerOutcome::{Draw, Loss, Win};
    let tags = Tags::from_iter([("White", "Polgar, Judit"), ("Black", "Polgar, Sofia")]);
    let player = |name| GameFilter::new().player(name, None);
    for (passing, failing) in [
        (player("judit").opponent("sofia"), player("judit").opponent("judit")),
        (player("polgar").opponent("judit"), player("polgar").opponent("susan")),
        (player("judit").outcomes([Win]), player("judit").outcomes([Draw, Loss])),
        (
            player("polgar").opponent("judit").outcomes([Loss]),
            player("polgar").opponent("judit").outcomes([Win]),
        ),
        (
            GameFilter::new().opponent("sofia").player("polgar", Some(Color::White)),
            GameFilter::new().opponent("sofia").player("polgar", Some(Color::Black)),
        ),
        (player("judit").exact_opponent("POLGAR, sofia"), player("judit").exact_opponent("sofia")),
        (GameFilter::new().opponent("susan").opponent("sofia"), GameFilter::new().opponent("x")),
    ] {
        let games =
            Collection::from_pgn("games", r#"[White "Polgar, Judit"] [Black "Polgar, Sofia"] *"#);
        let [passing, failing] =
            [passing, failing].map(|filter| games.resolve_names(filter).unwrap());
        assert!(passing.matches(&tags, GameResult::WhiteWins), "{passing:?}");
        assert!(!failing.matches(&tags, GameResult::WhiteWins), "{failing:?}");
    }
    assert!(!player("polgar").outcomes([Win, Draw, Loss]).matches(&tags, GameResult::Unfinished));
}

#[test]
fn text_conditions_pass_and_fail_where_they_should() {
    let tags = [("Event", "ZÜRICH Open"), ("Site", "Oslo NOR"), ("ECO", "B27a"), ("Board", "12")];
    let (tags, new) = (Tags::from_iter(tags), GameFilter::new);
    let eco = |list: &str| new().eco(list.split(',').map(|range| range.parse().unwrap()));
    for (passing, failing) in [
        (new().event("zürich o"), new().event("oslo")),
        (new().site("O nor"), new().site("open")),
        (eco("B20-B27"), eco("B20-B26")),
        (eco("A,b2"), eco("A,B3,C2")),
        (new().tag("board", "12"), new().tag("Board", "1")),
        (new().tag("Board", "12").tag("BOARD", "1"), new().tag("Board", "12").tag("Site", "Oslo")),
    ] {
        assert!(passing.matches(&tags, GameResult::Draw), "{passing:?}");
        assert!(!failing.matches(&tags, GameResult::Draw), "{failing:?}");
        assert!(!passing.matches(&Tags::new(), GameResult::Draw), "{passing:?}");
    }
    assert_eq!(new().event("a").site("b"), new().site("b").event("x").event("a"));
    assert!(eco("A").eco([]).is_empty());
}

#[test]
fn unknown_text_counts_as_a_missing_tag() {
    let filter = GameFilter::new().event("open").eco("B".parse()).tag("Board", "1");
    let mut missing = MissingTags::default();
    for (event, eco) in [("?", "B20"), ("Open", "?"), ("Club", "?")] {
        let tags = Tags::from_iter([("Event", event), ("ECO", eco)]);
        assert!(!passes(&filter, &tags, &mut missing));
    }
    assert_eq!(
        missing.to_string(),
        "the filters left out 1 game with no readable Event tag, and 1 game with no readable ECO \
         tag, and 2 games with no tag of the given name"
    );
}

#[test]
fn eco_ranges_are_read_as_people_write_them() {
    let read = |text: &str| text.parse::<EcoRange>().map(|range| range.to_string());
    for (text, range) in [
        ("A", "A00-A99"),
        ("b27", "B27-B27"),
        (" B20 – B29", "B20-B29"),
        ("B20-99", "B20-B99"),
        ("C6-D", "C60-D99"),
    ] {
        assert_eq!(read(text).unwrap(), range);
    }
    for text in ["", "F00", "B200", "B29-B20", "B20-", "-B20", "20", "Bé", "B20-9"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn times_and_rounds_are_numbers() {
    let times = ["21:30:05", "9:05", "00:00:01 UTC", "24:00:00", "12:60:00", "12", "1:2:3:4"];
    let seconds = times.map(|text| TimeOfDay::from_tag(text).map(TimeOfDay::seconds));
    assert_eq!(seconds, [Some(77_405), Some(32_700), Some(1), None, None, None, None]);
    let rounds = ["-", "2", "2.9", "2.10", "Round 3", "10", "99999999999"].map(Round::from_tag);
    assert!(rounds.is_sorted_by(|a, b| a < b));
}

#[test]
fn sorts_put_the_highest_first_and_the_unknown_last() {
    let dates = [
        ["2024.01.02", "?", "1"],
        ["2024.01.01", "10:00:00", "1"],
        ["2024.01.01", "00:00:00", "10"],
        ["2024.01.01", "00:00:00", "9"],
        ["2024.01.01", "?", "11"],
        ["2024.??.??", "?", "?"],
        ["2023.12.31", "?", "?"],
        ["????.??.??", "23:00:00", "1"],
    ];
    let dates = dates.map(|[date, time, round]| {
        format!("[Date \"{date}\"] [UTCTime \"{time}\"] [Round \"{round}\"] *\n")
    });
    assert_eq!(order(&dates, SortBy::Date, false), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(order(&dates, SortBy::Date, true), [6, 5, 4, 3, 2, 1, 0, 7]);

    let ratings = [["2000", "2500"], ["2400", "2000"], ["900", "900"], ["?", "2700"], ["0", "?"]];
    let ratings =
        ratings.map(|[white, black]| format!("[WhiteElo \"{white}\"] [BlackElo \"{black}\"] *\n"));
    assert_eq!(order(&ratings, SortBy::Rating, false), [0, 1, 2, 3, 4]);
    assert_eq!(order(&["e4 e5 *\n".into(), "e4 *\n".into()], SortBy::Length, false), [0, 1]);
}

/// The places of some games once they are sorted. They are read backwards, so that a tie shows.
fn order(games: &[String], by: SortBy, is_reversed: bool) -> Vec<usize> {
    let backwards = Collection::from_pgn("games", String::from_iter(games.iter().rev().cloned()));
    let (found, _) =
        backwards.find(&Search::all(GameFilter::new()).sort(by).reverse(is_reversed)).unwrap();
    found.iter().map(|game| games.len() - 1 - game.id as usize).collect()
}

#[test]
fn only_games_that_might_have_passed_count_as_lacking_a_tag() {
    let filter = GameFilter::new().speeds([Speed::Blitz]).min_rating(2000);
    let mut missing = MissingTags::default();
    for (rating, control) in
        [("2100", "?"), ("2100", "?"), ("1900", "?"), ("?", "300"), ("?", "60")]
    {
        let tags = [("WhiteElo", rating), ("BlackElo", rating), ("TimeControl", control)];
        assert!(!passes(&filter, &Tags::from_iter(tags), &mut missing));
    }
    assert_eq!(
        missing.to_string(),
        "the filters left out 1 game with no readable WhiteElo or BlackElo tag, and 2 games with no \
         readable TimeControl tag"
    );
}

fn passes(filter: &GameFilter, tags: &Tags, missing: &mut MissingTags) -> bool {
    let pgn =
        String::from_iter(tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n"))) + "*";
    filter.matches_game(
        (&zobrist_pgn::parse_record(zobrist::Position::START, &pgn).unwrap()).into(),
        missing,
    )
}
